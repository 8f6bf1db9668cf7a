"""Connecting, and what passes over the connection, on real servers."""

import asyncio
import ssl

import pytest

from cluesome_adapters.irc.session import client as irc_client
from cluesome_chat.adapter import Message, Span
from tests.irc.helpers import adapter_for, refusal
from tests.support.clients import until
from tests.support.irc import ROOM, IrcNetwork, Ngircd
from tests.support.link import message, running
from tests.support.proxy import Proxy

pytestmark = pytest.mark.server


async def test_tls_is_verified_and_a_failed_login_is_fatal(
    irc_with_services, tmp_path, monkeypatch
):
    def as_in_python_3_13(cafile, create=ssl.create_default_context):
        context = create(cafile=cafile)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_in_python_3_13)
    network, server = irc_with_services, irc_with_services.server
    await network.register("BotAccount")
    tls = {"tls": True, "port": server.tls_port}
    assert "ca_file" in await refusal(adapter_for(network, tmp_path, **tls), tmp_path)
    login = tls | {"ca_file": str(server.ca_file), "sasl_user": "BotAccount"}
    wrong = adapter_for(network, tmp_path, **login, sasl_password="x" * 281)
    assert "Check sasl_user and sasl_password" in await refusal(wrong, tmp_path)
    right = adapter_for(network, tmp_path, **login, sasl_password="secret-BotAccount")
    findings = await right.check(tmp_path)
    assert all(finding.ok for finding in findings)
    for news in ("certificate verified", "logged in as BotAccount", "joined #game", "has op"):
        assert any(news in finding.text for finding in findings)


async def test_sasl_that_the_server_lacks_is_tried_again(irc, tmp_path):
    adapter = adapter_for(irc, tmp_path, sasl_user="bot", sasl_password="x")
    assert "offers no SASL" in await refusal(adapter, tmp_path, ConnectionError)


async def test_server_password_and_channel_key(tmp_path):
    with Ngircd(tmp_path / "ngircd", "[Global]\nPassword = open sesame\n") as server:
        network = IrcNetwork(server)
        (op,) = await network.clients(["Op"], ROOM, password=":open sesame")
        op.send(f"MODE {ROOM} +k key")
        await op.expect_raw(r"\+k")
        assert "Check password" in await refusal(adapter_for(network, tmp_path), tmp_path)
        keyless = adapter_for(network, tmp_path, password="open sesame")
        assert "room_keys" in (await keyless.check(tmp_path))[-1].text
        keyed = adapter_for(network, tmp_path, password="open sesame", room_keys={"#Game": "key"})
        async with running(keyed, tmp_path) as link:
            assert [person.name for person in link.rooms[ROOM]] == ["Op"]
            assert "neither op nor voice" in (await keyed.check(tmp_path))[-1].text
            assert ROOM in link.rooms
        await network.close()


async def test_a_nick_in_use_is_avoided_and_then_taken_back(irc, tmp_path):
    ada, ghost = await irc.clients(["Ada", "Cluesome"], ROOM)
    adapter = adapter_for(irc, tmp_path)
    async with running(adapter, tmp_path):
        (part,) = adapter.split(message("Answer ", Span("contact", "in private"), room=ROOM))
        assert part.text == "Answer in private (/msg Cluesome_)"
        lines = tuple((Span("text", line),) for line in ("One.", "Type !pick 1", "Three."))
        assert (
            adapter.split(Message(lines=lines, room=ROOM))[0].text == "One. Type !pick 1 | Three."
        )
        await ghost.close()
        await ada.expect_raw(":Cluesome_!.* NICK :?Cluesome$")


async def test_keepalive_notices_a_half_open_connection(irc, tmp_path, monkeypatch):
    monkeypatch.setattr(irc_client, "QUIET_SECONDS", 0.2)
    monkeypatch.setattr(irc_client, "PING_SECONDS", 2)
    async with (
        Proxy(irc.server.port) as proxy,
        running(adapter_for(irc, tmp_path, port=proxy.port), tmp_path) as link,
    ):
        await until(lambda: link.spent > 8)
        proxy.stall()
        with pytest.raises(ConnectionError, match="stopped answering"):
            await asyncio.wait_for(link.task, 30)


async def test_channel_history_is_not_heard(irc_with_services, tmp_path):
    ada, bo = await irc_with_services.clients(["Ada", "Bo"], None)
    ada.send(f"JOIN {ROOM}\r\nMODE {ROOM} +H 10:1h\r\nPRIVMSG {ROOM} :!join\r\nPING done")
    await ada.expect_raw("PONG")
    bo.send(f"JOIN {ROOM}")
    await bo.expect_raw("PRIVMSG #game :!join")
    async with running(adapter_for(irc_with_services, tmp_path), tmp_path) as link:
        ada.send(f"PRIVMSG {ROOM} :live")
        await link.hears("live")
        assert len(link.messages) == 1


async def test_unruly_bytes_leave_it_connected_and_ctcp_is_no_answer(irc, tmp_path):
    adapter = adapter_for(irc, tmp_path)
    async with running(adapter, tmp_path) as link:
        (ada,) = await irc.clients(["Ada"], ROOM)
        ada.send(b"PRIVMSG Cluesome :caf\xe9\r\nPRIVMSG Cluesome :\x01ACTION waves\x01")
        ada.send(b"NOTICE Cluesome :no\r\nPRIVMSG #game :cluesome, \x02join\x10nQUIT")
        assert (await link.hears("joinnQUIT")).addressed
        assert [heard.text for heard in link.messages] == ["café", "joinnQUIT"]
        await adapter.send(message("x\r\nQUIT\0 \x01VERSION\x01", room=ROOM))
        assert (await ada.expect("VERSION")).text == "x QUIT VERSION"


async def test_lines_are_filled_to_the_last_byte(irc, tmp_path):
    adapter = adapter_for(irc, tmp_path)
    async with running(adapter, tmp_path):
        (ada,) = await irc.clients(["Ada"], ROOM)
        for part in adapter.split(message("x" * 500 + "字" * 300 + "END", room=ROOM)):
            await adapter.send(part)
        await ada.expect("END")
        assert ada.seen.replace("\n… ", "") == "x" * 500 + "字" * 300 + "END"
        assert max(len(line.encode()) for line in ada.raw) == 510


async def test_a_blocked_private_message_gets_advice_in_the_room(irc_with_services, tmp_path):
    adapter = adapter_for(irc_with_services, tmp_path)
    async with running(adapter, tmp_path) as link:
        ada, bo = await irc_with_services.clients(["Ada", "Bo"], ROOM)
        ada.send("MODE Ada +g\r\nPRIVMSG #game :ada")
        bo.send("MODE Bo +R\r\nPRIVMSG #game :bo")
        people = [(await link.hears(name)).person for name in ("ada", "bo")]
        adapter.seat(ROOM, people)
        for person in people:
            await adapter.send(message("hand", person=person.id))
        await until(lambda: len(link.advice) == 2)
        (_, first, room), (_, second, _) = link.advice
        assert ("/accept Cluesome" in first, "/mode Bo -R" in second, room) == (True, True, ROOM)
