"""Kicks, bans, mutes and voices, on real servers."""

import asyncio
import re

import pytest

from cluesome_adapters.irc.channels import channel
from tests.irc.helpers import adapter_for
from tests.support.clients import until
from tests.support.irc import ROOM, Inspircd, IrcNetwork
from tests.support.link import message, running

pytestmark = pytest.mark.server


async def test_a_kick_and_a_ban_are_waited_out(irc, tmp_path):
    (op,) = await irc.clients(["Op"], ROOM)
    async with running(adapter_for(irc, tmp_path), tmp_path) as link:
        op.send(f"MODE {ROOM} +b Cluesome!*@*\r\nKICK {ROOM} Cluesome")
        await until(lambda: ROOM not in link.rooms)
        attempts = link.spent
        await until(lambda: link.spent > attempts)
        await asyncio.sleep(0.3)
        assert ROOM not in link.rooms
        op.send(f"MODE {ROOM} -b Cluesome!*@*")
        await until(lambda: ROOM in link.rooms)


async def test_being_muted_holds_the_game(irc, tmp_path):
    (op,) = await irc.clients(["Op"], ROOM)
    adapter = adapter_for(irc, tmp_path)
    async with running(adapter, tmp_path) as link:
        op.send(f"MODE {ROOM} +m")
        await op.expect_raw(r"\+m")
        await adapter.send(message("unheard", room=ROOM))
        await until(lambda: ROOM not in link.rooms)
        assert op.lines == []
        assert "cannot speak" in (await adapter.check(tmp_path))[-1].text


@pytest.mark.parametrize("cure", ["-u", "+o Cluesome"])
async def test_an_auditorium_holds_the_game_until_the_players_can_be_seen(cure, tmp_path, caplog):
    auditorium = '<module name="auditorium"><auditorium opcansee="yes">'
    with Inspircd(tmp_path / "server", auditorium) as server:
        network = IrcNetwork(server)
        (op,) = await network.clients(["Op"], ROOM)
        adapter = adapter_for(network, tmp_path)
        async with running(adapter, tmp_path) as link:
            op.send(f"MODE {ROOM} +u")
            await until(lambda: ROOM not in link.rooms)
            (ada,) = await network.clients(["Ada"], ROOM)
            verdict = (await adapter.check(tmp_path))[-1]
            assert (verdict.ok, "mode +u" in verdict.text) == (False, True)
            assert "mode +u" in caplog.text
            op.send(f"MODE {ROOM} {cure}")
            await until(lambda: ROOM in link.rooms)
            await ada.say("!join")
            assert (await link.hears("!join")).person.name == "Ada"
        await network.close()


async def test_players_get_voice_and_lose_only_the_voice_that_we_gave(irc, tmp_path, monkeypatch):
    monkeypatch.setattr(channel, "WELCOME_SECONDS", 0.2)
    op, *_ = await irc.clients(["Op", "Ada", "Bo"], ROOM)
    op.send(f"MODE {ROOM} +v Bo")
    adapter = adapter_for(irc, tmp_path)
    async with running(adapter, tmp_path) as link:
        adapter.seat(ROOM, [person for person in link.rooms[ROOM] if person.name != "Op"])
        op.send(f"MODE {ROOM} +o Cluesome")
        await op.expect_raw(r":Cluesome!.* MODE #game \+v Ada$")
        adapter.seat(ROOM, [])
        await op.expect_raw(r":Cluesome!.* MODE #game -v Ada$")


async def test_voice_never_undoes_the_channels_moderation(irc_with_services, tmp_path):
    (op,) = await irc_with_services.clients(["Op"], ROOM)
    players = await irc_with_services.clients(["Ada", "Bo", "Cy", "Dot", "Eve"], ROOM)
    ada, _, cy, dot, eve = players
    adapter = adapter_for(irc_with_services, tmp_path)

    async def operator_sets(modes):
        op.send(f"MODE {ROOM} {modes}\r\nPRIVMSG {ROOM} :{modes}")
        await link.hears(modes)

    async def gets_voice(client):
        await client.say("!join")
        await op.expect_raw(rf":Cluesome!.* MODE #game \+v :?{client.name}$")

    op.send(f"MODE {ROOM} +b m:*!bo@127.0.0.0/8")  # A range, which the bot cannot read.
    await op.expect_raw(r"\+b")
    async with running(adapter, tmp_path) as link:
        adapter.seat(ROOM, link.rooms[ROOM])
        await operator_sets("+o Cluesome")
        await players[1].say("!join")
        await gets_voice(ada)
        await gets_voice(cy)
        await operator_sets("-v Ada")
        await operator_sets("+b m:Cy!*@*")
        await op.expect_raw(":Cluesome!.* MODE #game -v :?Cy$")
        ada.send(f"PART {ROOM}\r\nJOIN {ROOM}\r\nPRIVMSG {ROOM} :again")
        await link.hears("again")
        await gets_voice(dot)
        await operator_sets("+m-bb m:Cy!*@* m:*!bo@127.0.0.0/8")
        await eve.whisper("!join")
        await adapter.ping()
        await adapter.send(message("the end", room=ROOM))
        await op.expect("the end")
        assert sum(bool(re.search(r":Cluesome!.* \+v", line)) for line in op.raw) == 3
