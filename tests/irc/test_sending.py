"""Where messages go and what they cost, on scripted servers."""

import asyncio
import math

import pytest

from cluesome_adapters.irc import listener
from cluesome_adapters.irc.session import client
from tests.irc.scripted import ERGO, IRCU, SOLANUM, UNREAL, ScriptedServer
from tests.support.clients import until
from tests.support.link import message


@pytest.mark.parametrize(("software", "loses"), [(SOLANUM, True), (IRCU, False), (ERGO, False)])
async def test_only_solanum_may_lose_messages_and_only_without_voice(software, loses, tmp_path):
    server = ScriptedServer(software)
    async with server.playing(tmp_path):
        await server.tell(":op!o@h MODE #game +v ada")
        assert not server.adapter.may_lose(server.people["ada"].id)
        assert server.adapter.may_lose(server.people["bo"].id) == loses


async def test_ircu_charges_by_length_and_takes_cprivmsg_from_an_op(tmp_path):
    server = ScriptedServer(IRCU)
    async with server.playing(tmp_path):
        adapter, hand = server.adapter, message("hand", person=server.people["ada"].id)
        costs = [adapter.cost(message("x" * n, room="#game")) for n in (104, 105, 400)]
        assert costs == [1, 1.5, 2.5]
        await adapter.send(hand)
        await server.tell(":op!o@h MODE #game +o Cluesome")
        await adapter.send(hand)
        await server.tell()
        assert server.sent(("PRIVMSG", "CPRIVMSG", "MODE #game +v")) == [
            "PRIVMSG ada :hand",
            "CPRIVMSG ada #game :hand",
        ]


async def test_unrealircd_charges_a_guest_by_length(tmp_path):
    server = ScriptedServer(UNREAL)
    async with server.playing(tmp_path):
        lines = [message("x" * n, room="#game") for n in (1, 164, 165, 400)]
        assert list(map(server.adapter.cost, lines)) == [1, 1, 1.5, 2.5]
        await server.tell(":s 900 Cluesome Cluesome!c@h Cluesome :You are now logged in")
        assert list(map(server.adapter.cost, lines)) == [1, 1, 1, 1]


ECHOES = {"CAP LS": ":s CAP * LS :echo-message"}


async def test_a_prompt_is_not_sent_until_the_server_has_echoed_it(tmp_path, monkeypatch):
    monkeypatch.setattr(client, "ECHO_SECONDS", 60)
    server = ScriptedServer(UNREAL, replies=ECHOES)
    async with server.playing(tmp_path) as link:
        spent = link.spent
        await server.adapter.send(message("news", room="#game"))
        sending = asyncio.create_task(server.adapter.send(message("Go", room="#game", urgent=True)))
        await server.tell(":Cluesome!c@h PRIVMSG #game :news", ":ada!ada@h PRIVMSG #game :Go")
        assert not sending.done()
        await server.tell(":Cluesome!c@h PRIVMSG #game :Go")
        assert sending.done()
        assert (link.spent, len(link.messages)) == (spent, 1)


async def test_a_late_echo_counts_before_the_answer_that_follows_it(tmp_path, monkeypatch):
    monkeypatch.setattr(client, "ECHO_SECONDS", 0)
    server = ScriptedServer(UNREAL, replies=ECHOES)
    async with server.playing(tmp_path) as link:
        del server.replies["ISON"]
        server.received.clear()
        sending = asyncio.create_task(server.adapter.send(message("Go", room="#game", urgent=True)))
        await until(lambda: server.sent("ISON"))
        link.heard = lambda heard: link.messages.append((heard.text, sending.done()))
        await server.tell(":Cluesome!c@h PRIVMSG #GAME :Go", ":ada!ada@h PRIVMSG Cluesome :igloo")
        assert link.messages == [("igloo", True)]


async def test_no_echo_is_awaited_for_cprivmsg_as_ircu_sends_none(tmp_path, monkeypatch):
    monkeypatch.setattr(client, "ECHO_SECONDS", 0)
    server = ScriptedServer(IRCU, "@", ECHOES)
    async with server.playing(tmp_path):
        server.received.clear()
        await server.adapter.send(message("hand", person=server.people["ada"].id, urgent=True))
        await server.tell()
        assert server.sent(("CPRIVMSG", "ISON")) == ["CPRIVMSG ada #game :hand"]


async def test_a_message_to_an_offline_player_is_left_out(tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path):
        hand = message("hand", person=server.people["ada"].id, urgent=True)
        await server.tell(":ada!ada@h QUIT :until tomorrow")
        assert server.adapter.delay(hand) == math.inf
        await server.tell(":ada!ada@h JOIN #game")
        assert server.adapter.delay(hand) == 0


async def test_with_no_echo_only_the_reply_to_its_own_ping_confirms_it(tmp_path, monkeypatch):
    monkeypatch.setattr(client, "ECHO_SECONDS", 0)
    server = ScriptedServer(UNREAL, replies=ECHOES)
    async with server.playing(tmp_path):
        reply = server.replies.pop("ISON")
        server.received.clear()
        earlier = asyncio.create_task(server.adapter.ping())
        sending = asyncio.create_task(server.adapter.send(message("Go", room="#game", urgent=True)))
        await until(lambda: len(server.sent("ISON")) == 2)
        await server.tell(reply)
        assert (earlier.done(), sending.done()) == (True, False)
        await server.tell(reply)
        assert sending.done()


async def test_a_server_that_holds_our_lines_back_is_not_taken_for_dead(tmp_path, monkeypatch):
    waits = []

    async def wait_out_at_once(seconds, answered):
        waits.append(seconds)
        await server.tell(reply if len(waits) == 3 else ":ada!ada@h PRIVMSG #game :hello")
        return answered.is_set()

    server = ScriptedServer(UNREAL)
    async with server.playing(tmp_path):
        reply = server.replies.pop("ISON")
        monkeypatch.setattr(client, "is_set_within", wait_out_at_once)
        await server.adapter.ping()
    assert sum(waits) == 30


@pytest.mark.parametrize(("reason", "cost"), [("Excess Flood", 2), ("Ping timeout", 1)])
async def test_a_flood_kill_halves_the_pace(reason, cost, tmp_path, caplog):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        server.send(f"ERROR :Closing Link: Cluesome by s ({reason})")
        await until(link.task.done)
    assert server.adapter.cost(message("x", room="#game")) == cost
    assert ("Lower send_rate" in caplog.text) == (cost > 1)


@pytest.mark.parametrize(("lines", "cost"), [(8, 2), (7, 1)])
async def test_a_hang_up_in_a_long_burst_is_taken_for_a_flood_kill(lines, cost, tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        for _ in range(lines):
            await server.adapter.send(message("x", room="#game"))
        server.hang_up()
        await until(link.task.done)
    assert server.adapter.cost(message("x", room="#game")) == cost


async def test_a_nick_outside_the_channel_is_soon_trusted_with_no_secret(tmp_path, monkeypatch):
    monkeypatch.setattr(listener, "_VISITOR_WITH_SECRETS_SECONDS", 0)
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        await server.tell(":ada!ada@h PART #game")
        for sender in ":ada!ada@h", "@account=Dot :dot!dot@h", ":zed!zed@h":
            await server.tell(f"{sender} PRIVMSG Cluesome :!hand")
            await server.adapter.send(message("reply", person=link.messages[-1].person.id))
        await server.tell()
        assert server.sent("PRIVMSG") == ["PRIVMSG zed :reply"]
