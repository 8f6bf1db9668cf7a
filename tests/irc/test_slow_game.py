"""A game at the slow pace, through the installed command on ngIRCd."""

import contextlib
import re
from collections import Counter

import pytest

from tests.support.irc import ROOM, bot_on
from tests.support.script import NAMES

pytestmark = pytest.mark.server

PLAYERS = NAMES[:5]


async def test_five_people_who_are_never_connected_together_finish_a_game(irc, tmp_path):
    @contextlib.asynccontextmanager
    async def visit(name):
        (client,) = await irc.clients([name], ROOM)
        yield client
        await client.close()

    async def write_slips(name):
        async with visit(name) as client:
            await client.say("!join")
            await client.whisper("; ".join(f"secret {name} {n}" for n in range(4)))
            await client.expect("Got all 4", private=True)

    async def prepare_clue(name):
        async with visit(name) as client:
            hand = await client.expect("Your hand", private=True)
            await client.whisper("!pick 1")
            await client.whisper(f"!clue hint by {name}")
            await client.expect(f"hint by {name}|is ready", private=name != first_giver)
        return re.search(r"1 (secret \w+ \d)", hand.text)[1]

    async def answer(name, giver, text):
        async with visit(name) as client:
            await client.expect(f"hint by {giver}", private=True)
            await client.whisper(text)
            await client.expect(f"Got it: {text}", private=True)

    with bot_on(irc, tmp_path, game={"pace": "slow", "slow_seconds": 120}) as bot:
        await bot.ready()
        (onlooker,) = await irc.clients(["Onlooker"], ROOM)
        for name in PLAYERS:
            await write_slips(name)
        async with visit("Ada") as host:
            await host.say("!start")
            first_giver = re.search(r"The circle: (\w+)", (await host.expect("The circle")).text)[1]
        # The first giver comes last, so that every other clue waits for its turn.
        givers = sorted(PLAYERS, key=lambda name: name == first_giver)
        slips = {name: await prepare_clue(name) for name in givers}

        scores = Counter()
        for turn in range(5):
            prompt = await onlooker.expect(r'"hint by \w+"')
            giver = re.search(r'"hint by (\w+)"', prompt.text)[1]
            author = slips[giver].split()[1]
            solver, *others = (name for name in PLAYERS if name not in (giver, author))
            await answer(solver, giver, slips[giver])
            if turn == 1:
                await onlooker.whisper("!help")  # Its answer shows that the bot saw them leave.
                await onlooker.expect(".", private=True)
                bot.stop()
                bot.start()
                await bot.ready(2)
            for name in others:
                await answer(name, giver, "a miss")
            scores.update({giver: 2, solver: 2, author: 1})
        await onlooker.expect("Game over")
        (game,) = bot.games()
    assert {player["name"]: player["score"] for player in game["players"]} == scores
    assert "cut off" not in onlooker.seen
