"""Logging in to Atheme, and what it then does for the bot."""

import hashlib
import ssl

import pytest

from tests.irc.helpers import adapter_for, play_to_the_end, refusal
from tests.support.irc import BOT, ROOM, Atheme, Inspircd, IrcNetwork, bot_on, make_certificate
from tests.support.link import running
from tests.support.script import NAMES, Script

pytestmark = pytest.mark.server
PASSWORD = f"secret-{BOT}"


async def give_the_bot_access(network, flags):
    """Register the bot's nick, and the room. Returns the room's founder."""
    await network.register(BOT, "Founder")
    (founder,) = await network.clients(["Founder"], ROOM, account="Founder")
    founder.send(f"PRIVMSG ChanServ :REGISTER {ROOM}")
    founder.send(f"PRIVMSG ChanServ :FLAGS {ROOM} {BOT} {flags}")
    await founder.expect_raw(f"Flags .* were set on .{BOT}")
    return founder


async def test_a_game_after_a_nickserv_login_past_our_own_ghost(irc_with_services, tmp_path):
    network = irc_with_services
    founder = await give_the_bot_access(network, "+o")
    wrong = adapter_for(network, tmp_path, nickserv_password="wrong")
    assert "nickserv_password" in await refusal(wrong, tmp_path)
    await network.clients([BOT], ROOM, account=BOT)
    with bot_on(network, tmp_path, nickserv_password=PASSWORD, chanserv_op=True) as bot:
        await bot.ready()
        await founder.expect_raw(rf":ChanServ!.* MODE {ROOM} \+o :?{BOT}$")
        await play_to_the_end(Script(await network.clients(NAMES[:5], ROOM)), bot)
    assert f"connected as {BOT}_" in bot.log


async def test_a_game_after_a_login_by_certificate(irc_with_services, tmp_path):
    network, server = irc_with_services, irc_with_services.server
    founder = await give_the_bot_access(network, "+oO")
    make_certificate(tmp_path, "bot")
    certificate = (tmp_path / "bot.pem").read_text()
    (tmp_path / "both.pem").write_text(certificate + (tmp_path / "bot.key").read_text())
    keys = {"tls": True, "port": server.tls_port, "ca_file": str(server.ca_file), "sasl_user": BOT}
    keys["client_cert"] = str(tmp_path / "both.pem")
    adapter = adapter_for(network, tmp_path, **keys)
    assert "fingerprint" in await refusal(adapter, tmp_path)

    fingerprint = hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate)).hexdigest()
    (owner,) = await network.clients(["Owner"], None, account=BOT)
    owner.send(f"PRIVMSG NickServ :CERT ADD {fingerprint}")
    await owner.expect_raw("Added fingerprint")
    assert (await adapter.check(tmp_path))[-1].text == f"the bot has op in {ROOM}"
    with bot_on(network, tmp_path, **keys) as bot:
        await bot.ready()
        await founder.expect_raw(rf":ChanServ!.* MODE {ROOM} \+o :?{BOT}$")
        await play_to_the_end(Script(await network.clients(NAMES[:5], ROOM)), bot)


async def test_services_that_are_down_at_the_start_are_waited_for(tmp_path):
    with Inspircd(tmp_path / "inspircd") as server:
        network = IrcNetwork(server)
        with Atheme(server) as services:
            await network.register(BOT)
        by_nickserv = adapter_for(network, tmp_path, nickserv_password=PASSWORD)
        assert "may be down" in await refusal(by_nickserv, tmp_path, ConnectionError)
        with bot_on(network, tmp_path, sasl_user=BOT, sasl_password=PASSWORD) as bot:
            await bot.logged("may be down")
            with services:
                await bot.ready()


async def test_a_default_mode_that_blocks_guests_is_lifted(tmp_path):
    with Inspircd(tmp_path / "inspircd") as server:
        network = IrcNetwork(server)
        (guest,) = await network.clients(["Guest"], ROOM)
        adapter = adapter_for(network, tmp_path, bind_address="127.0.0.2", username="games")
        async with running(adapter, tmp_path) as link:
            await guest.whisper("an answer")
            await link.hears("an answer")
            guest.send(f"WHO {BOT}")
            await guest.expect_raw(rf" 352 .* games 127\.0\.0\.2 .* {BOT} HB ")
        await network.close()
