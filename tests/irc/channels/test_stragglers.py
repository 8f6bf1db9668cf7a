"""Whom the game waits for after an outage, through the installed command on real servers."""

import asyncio
import signal

import pytest

from tests.support.irc import ROOM, Inspircd, IrcNetwork, Ngircd, bot_on
from tests.support.script import NAMES, fill_lobby

pytestmark = pytest.mark.server


@pytest.mark.parametrize(
    ("kind", "players_first"), [(Ngircd, True), (Inspircd, False)], ids=["ngircd", "inspircd"]
)
async def test_players_whom_a_stopping_server_drops_first_have_not_left(
    kind, players_first, tmp_path
):
    """ngIRCd drops its oldest connections first, and InspIRCd its newest."""
    with kind(tmp_path / "server") as server:
        network = IrcNetwork(server)
        clients = await network.clients(NAMES[:5], ROOM) if players_first else []
        with bot_on(network, tmp_path) as bot:
            await bot.ready()
            host, *others = clients or await network.clients(NAMES[:5], ROOM)
            await fill_lobby([host, *others])
            await asyncio.to_thread(server.stop)
            await bot.logged("connecting again")
            bot.stop()
            await asyncio.to_thread(server.start)
            for client in others:
                await client.connect()
            bot.start()
            await others[0].expect("^Ada: I am holding")
            await host.connect()
            await host.expect("I am back")
            await host.expect("Waiting for Ada to !start")
        await network.close()


async def test_nobody_waits_for_those_who_left_earlier(irc, tmp_path):
    with bot_on(irc, tmp_path) as bot:
        await bot.ready()
        ada, *leavers = await irc.clients(NAMES[:5], ROOM)
        await fill_lobby([ada, *leavers])
        for leaver in leavers:
            await leaver.close()
        await ada.say("!status")
        await ada.expect("Away: ")
        bot.stop(signal.SIGKILL)
        bot.start()
        await ada.expect("I am back")
        assert "cut off" not in ada.seen


@pytest.mark.parametrize("seated_as", ["Alice", None], ids=["account", "guest"])
async def test_the_wait_ends_however_the_last_one_logs_in(seated_as, irc_with_services, tmp_path):
    network = irc_with_services
    await network.register("Alice")
    with bot_on(network, tmp_path) as bot:
        await bot.ready()
        (bo,) = await network.clients(["Bo"], ROOM)
        (ada,) = await network.clients(["Ada"], ROOM, account=seated_as)
        await fill_lobby([bo, ada])
        bot.stop()
        await ada.close()
        bot.start()
        await bo.expect("^Ada: I am holding")
        (ada,) = await network.clients(["Ada"], ROOM, account=None if seated_as else "Alice")
        if seated_as:
            ada.send("PRIVMSG NickServ :IDENTIFY Alice secret-Alice")
        await bo.expect("I am back")
