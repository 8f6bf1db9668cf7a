"""Servers that allow few private conversations, with the refusals that the real ones send."""

import math
from types import SimpleNamespace

import pytest

from cluesome_adapters.irc import listener
from cluesome_adapters.irc.session import client, conversations
from cluesome_chat.adapter import Throttled
from tests.irc.scripted import IRCU, NGIRCD, PLAIN, SOJU, SOLANUM, UNREAL, ScriptedServer
from tests.support.link import message

WAIT_12 = ":s 439 Cluesome {} :Message target change too fast. Please wait 12 seconds"
DROPPED = ":s 707 Cluesome {} :Targets changing too fast, message dropped"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(conversations, "time", clock)
    return clock


def to(server, nick, urgent=False):
    return message("x", person=server.people[nick].id, urgent=urgent)


def delays(server, nick):
    """Those of an urgent message and of any other."""
    return tuple(server.adapter.delay(to(server, nick, urgent)) for urgent in (True, False))


@pytest.mark.parametrize(
    ("software", "rank", "refusal", "wait", "cure"),
    [
        (UNREAL, "@", WAIT_12, 12, "max-concurrent-conversations"),
        (SOJU, "@", WAIT_12, 12, "lift the limit"),
        (IRCU, "", WAIT_12, 12, "opped"),
        (SOLANUM, "", DROPPED, 60, "opped"),
    ],
)
async def test_a_refused_hand_is_offered_again_after_the_wait(
    software, rank, refusal, wait, cure, clock, tmp_path, caplog, monkeypatch
):
    monkeypatch.setattr(client, "ECHO_SECONDS", 0)
    echoes = {"CAP LS": ":s CAP * LS :echo-message"} if software is SOJU else {}
    server = ScriptedServer(software, rank, {"PRIVMSG bo": refusal.format("bo")} | echoes)
    async with server.playing(tmp_path):
        assert delays(server, "bo") == (0, 0)
        await server.adapter.send(to(server, "ada", urgent=True))
        with pytest.raises(Throttled):
            await server.adapter.send(to(server, "bo", urgent=True))
        assert delays(server, "bo") == delays(server, "cy") == (wait, math.inf)
        assert delays(server, "ada") == (0, 0)
        assert server.adapter.delay(message("x", room="#game")) == 0
        clock.now += wait
        assert delays(server, "bo") == (0, math.inf)
        del server.replies["PRIVMSG bo"]
        await server.adapter.send(to(server, "bo", urgent=True))
        assert delays(server, "bo") == (0, 0)
    assert caplog.text.count(cure) == 1


@pytest.mark.parametrize("urgent", [True, False])
async def test_an_unknown_servers_first_refusal_makes_the_game_repeat_a_lost_hand(
    urgent, tmp_path, caplog, monkeypatch
):
    monkeypatch.setattr(listener, "REPEAT_SECONDS", 60)
    server = ScriptedServer(SOJU, "@")
    async with server.playing(tmp_path) as link:
        await server.adapter.send(to(server, "bo", urgent))
        await server.tell(WAIT_12.format("bo"))
        assert ("#game" not in link.rooms) == urgent
        assert delays(server, "bo") == (12, math.inf)
    assert caplog.text.count("lift the limit") == 1


async def test_other_messages_leave_two_conversations_for_urgent_ones(clock, tmp_path):
    server = ScriptedServer(UNREAL)
    async with server.playing(tmp_path):
        await server.tell(WAIT_12.format("ada"))
        clock.now = 12 + 29
        assert delays(server, "ada") == (0, math.inf)
        clock.now += 1
        assert delays(server, "ada") == (0, 0)
        await server.adapter.send(to(server, "ada"))
        assert delays(server, "bo") == (0, math.inf)
        await server.adapter.send(to(server, "bo", urgent=True))
        assert delays(server, "cy") == (0, math.inf)


async def test_a_quiet_day_saves_up_only_a_few_conversations(clock, tmp_path):
    server = ScriptedServer(UNREAL)
    async with server.playing(tmp_path):
        await server.tell(WAIT_12.format("ada"))
        clock.now = 86400
        await server.adapter.send(to(server, "ada"))
        assert delays(server, "bo") == (0, 0)
        await server.adapter.send(to(server, "bo"))
        assert delays(server, "cy") == (0, math.inf)


@pytest.mark.parametrize(("software", "helps"), [(UNREAL, False), (IRCU, True), (SOLANUM, True)])
@pytest.mark.parametrize("remedy", [":bo!bo@h PRIVMSG Cluesome :hi", ":s MODE #game +o Cluesome"])
async def test_op_or_writing_first_helps_except_on_unrealircd(software, helps, remedy, tmp_path):
    server = ScriptedServer(software)
    async with server.playing(tmp_path):
        await server.tell(WAIT_12.format("bo"), remedy)
        assert delays(server, "bo") == ((0, 0) if helps else (12, math.inf))


@pytest.mark.parametrize(
    ("software", "told"),
    [(UNREAL, [("ada", "only a few")]), (SOLANUM, [("ada", "no op"), ("cy", "Send me !hand")])],
)
async def test_the_room_is_told_once_and_a_giver_only_what_helps(software, told, tmp_path):
    server = ScriptedServer(software)
    async with server.playing(tmp_path) as link:
        await server.tell(WAIT_12.format("ada"))
        server.adapter.split(to(server, "bo"))
        server.adapter.split(to(server, "cy", urgent=True))
        await server.tell()
        for (person, advice, room), (nick, phrase) in zip(link.advice, told, strict=True):
            assert (person.name, phrase in advice, room) == (nick, True, "#game")


@pytest.mark.parametrize(
    ("software", "refusals", "pings"),
    [(NGIRCD, 0, 0), (PLAIN, 0, 0), (PLAIN, 1, 1), (UNREAL, 0, 1)],
)
async def test_confirming_a_hand_costs_a_send_only_under_a_known_limit(
    software, refusals, pings, tmp_path
):
    server = ScriptedServer(software)
    async with server.playing(tmp_path):
        await server.tell(*[WAIT_12.format("bo")] * refusals)
        before = len(server.sent("ISON"))
        await server.adapter.send(to(server, "ada", urgent=True))
        await server.tell()
        assert len(server.sent("ISON")) - before == pings
