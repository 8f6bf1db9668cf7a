"""A channel that bans a word, through the installed command on InspIRCd."""

import re

import pytest

from tests.support.irc import ROOM, Inspircd, IrcNetwork, bot_on
from tests.support.script import NAMES, fill_lobby

pytestmark = pytest.mark.server


async def test_a_banned_word_in_a_guess_or_a_clue_is_left_out_and_play_goes_on(tmp_path):
    async def pick(turn):
        called = await host.expect(rf"Turn {turn} of \d+: \w+")
        giver = clients[re.search(r"of \d+: (\w+)", called.text)[1]]
        hand = await giver.expect("Your hand.*To pick one", private=True)
        slip, author = re.search(r"1 (secret \w+ \d) \((\w+)\)", hand.text).groups()
        await giver.whisper("1")
        await host.expect("sits out")
        return giver, slip, [c for c in clients.values() if c.name not in (giver.name, author)]

    with Inspircd(tmp_path / "server", '<module name="chanfilter">') as server:
        network = IrcNetwork(server)
        (op,) = await network.clients(["Op"], ROOM)
        op.send(f"MODE {ROOM} +g *darn*")
        await op.expect_raw(r"\+g")
        with bot_on(network, tmp_path) as bot:
            await bot.ready()
            clients = {client.name: client for client in await network.clients(NAMES[:5], ROOM)}
            host = clients["Ada"]
            await fill_lobby(list(clients.values()))
            await host.say("!start")

            giver, slip, (right, *others) = await pick(1)
            await giver.say("!clue first")
            await host.expect("Answer now")
            await right.whisper(slip)
            for other in others:
                await other.whisper("darn it all")
            await host.expect(rf"It was {slip}\. Right: {right.name}\. Wrong: \[blocked\] \(")

            giver, *_ = await pick(2)
            await giver.whisper("!clue not a darn")
            await giver.whisper("stop")
            await host.expect(r'Answer now.*"\[blocked\]"')
        await network.close()
