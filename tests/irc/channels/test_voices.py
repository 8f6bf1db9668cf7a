"""Who gets voice, on scripted servers."""

import pytest

from cluesome_adapters.irc.channels import channel
from tests.irc.scripted import ERGO, OFTC, PLAIN, SOLANUM, ScriptedServer


@pytest.mark.parametrize(
    ("software", "entry"),
    [(SOLANUM, "728 Cluesome #game q bo!*@* op 1"), (OFTC, "344 Cluesome #game bo!*@* op 1")],
)
async def test_with_quiets_only_those_who_were_heard_get_voice(software, entry, tmp_path):
    lists = {"MODE #game qb": f":s {entry}\n:s 368 Cluesome #game :End of Channel Ban List"}
    server = ScriptedServer(software, "@", lists)
    async with server.playing(tmp_path):
        await server.tell(":ada!ada@h PRIVMSG #game :!join", ":bo!bo@h PRIVMSG #game :!join")
        await server.tell(":op!o@h MODE #game +z", ":cy!cy@h PRIVMSG #game :to ops alone, perhaps")
        assert server.sent("MODE #game +") == ["MODE #game +v ada"]


@pytest.mark.parametrize(
    "replies",
    [
        {"MODE #game qb": ":s 482 Cluesome #game :The lists are hidden"},
        {"MODE #game": ":s 324 Cluesome #game +mnt"},
        {"MODE #game": ":s 324 Cluesome #game +Rnt"},
    ],
    ids=["unknown", "moderated", "accounts only"],
)
async def test_nobody_gets_voice_who_may_be_meant_to_be_silent(replies, tmp_path):
    server = ScriptedServer(SOLANUM, "@", replies)
    async with server.playing(tmp_path):
        assert server.sent("MODE #game +") == []


async def test_a_line_from_before_a_ban_proves_nothing(tmp_path):
    server = ScriptedServer(SOLANUM)
    async with server.playing(tmp_path):
        await server.tell(":ada!ada@h PRIVMSG #game :spam", ":op!o@h MODE #game +q *!*@192.0.2.7")
        await server.tell(":bo!bo@h PRIVMSG #game :thanks", ":op!o@h MODE #game +o Cluesome")
        assert server.sent("MODE #game +") == ["MODE #game +v bo"]


async def test_voices_fill_their_lines_and_then_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(channel, "VOICE_REST_SECONDS", 60)
    server = ScriptedServer((PLAIN[0], "MODES=2"), "@")
    async with server.playing(tmp_path):
        server.adapter.seat("#game", [])
        await server.tell()
        lines = server.sent(("MODE #game +", "MODE #game -"))
        assert lines == ["MODE #game +v+v ada bo", "MODE #game +v cy"]


async def test_a_voice_that_overrides_moderation_is_taken_back_at_once(tmp_path, monkeypatch):
    server = ScriptedServer(ERGO, "@")
    async with server.playing(tmp_path):
        server.received.clear()
        monkeypatch.setattr(channel, "WELCOME_SECONDS", 60)
        await server.tell(":op!o@h MODE #game +m")
        assert server.sent("MODE") == ["MODE #game -v-v-v ada bo cy"]


@pytest.mark.parametrize(("software", "lines"), [(SOLANUM, 1), (ERGO, 0)])
async def test_voice_comes_at_once_only_where_slips_need_it(software, lines, tmp_path, monkeypatch):
    monkeypatch.setattr(channel, "WELCOME_SECONDS", 60)
    server = ScriptedServer(software, "@")
    async with server.playing(tmp_path):
        assert len(server.sent("MODE #game +v")) == lines


@pytest.mark.parametrize(
    ("mask", "is_banned"),
    [
        ("B?[1]!*@*", True),
        ("m:*!bo@h", True),
        ("*!bo@*$#elsewhere", True),
        ("$a:bobby", True),
        ("R:Bob*", True),
        ("$a:bo", False),
        ("bo1!*@*", False),
    ],
)
async def test_a_new_ban_takes_back_the_voice_that_would_override_it(mask, is_banned, tmp_path):
    server = ScriptedServer(SOLANUM, "@")
    async with server.playing(tmp_path) as link:
        await server.tell(":bo!bo@h NICK bo[1]", ":bo[1]!bo@h ACCOUNT Bobby")
        server.adapter.seat("#game", [link.sightings[-1][0]])
        await server.tell()
        server.received.clear()
        await server.tell(f":op!o@h MODE #game +b {mask}")
        assert server.sent("MODE") == (["MODE #game -v bo[1]"] if is_banned else [])
