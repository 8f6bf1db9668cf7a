"""Logging in, on scripted servers."""

import asyncio

import pytest

from cluesome_chat.adapter import Fatal
from tests.irc.scripted import ERGO, IRCU, OFTC, PLAIN, SOLANUM, ScriptedServer
from tests.support.link import RecordingLink

SASL = {"sasl_user": "bot", "sasl_password": "pw"}


async def test_a_guest_with_an_absent_players_nick_is_asked_to_log_in_three_times(tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        await server.tell(":bo!bo@h ACCOUNT Bo")
        server.adapter.seat("#game", [link.sightings[-1][0]])
        await server.tell(":bo!bo@h QUIT :bye", ":bo!x@y JOIN #game")
        await server.tell(*[":bo!x@y PRIVMSG #game :hello"] * 5)
        assert len(link.advice) == 3


@pytest.mark.parametrize(
    ("software", "chosen", "sent"),
    [(SOLANUM, "", "-Rg"), (ERGO, "", "+B-R"), (OFTC, "", "-g"), (IRCU, "x", "+x")],
)
async def test_modes_and_commands_go_before_the_join(software, chosen, sent, tmp_path):
    server = ScriptedServer(software)
    commands = ["/msg X@services.test LOGIN bot pw", "AWAY :a bot"]
    async with server.playing(tmp_path, user_modes=chosen, connect_commands=commands):
        assert server.received[server.received.index("CAP END") + 1 :][:5] == [
            f"MODE Cluesome {sent}",
            "PRIVMSG X@services.test :LOGIN bot pw",
            "AWAY :a bot",
            "ISON Cluesome",
            "JOIN #game",
        ]


@pytest.mark.parametrize(
    ("keys", "replies", "error"),
    [
        (SASL, {"AUTHENTICATE": ":s 906 * :SASL authentication aborted"}, ConnectionError),
        (SASL, {"AUTHENTICATE": ":s 904 * :SASL authentication failed"}, ConnectionError),
        (SASL, {"AUTHENTICATE P": "AUTHENTICATE +", "AUTHENTICATE A": ":s 904 * :failed"}, Fatal),
        ({"nickserv_password": "pw"}, {"PRIVMSG": ":s 440 Cluesome :down"}, ConnectionError),
        (
            {"nickserv_password": "pw"},
            {"PRIVMSG": ":NickServ!s@s NOTICE Cluesome :Identify failed as Cluesome."},
            Fatal,
        ),
    ],
)
async def test_only_a_refused_login_is_fatal(keys, replies, error, tmp_path):
    async with ScriptedServer(replies=replies).listening(tmp_path, **keys) as adapter:
        with pytest.raises(error):
            await asyncio.wait_for(adapter.run(RecordingLink(tmp_path)), 10)


async def test_oftc_is_given_the_password_before_the_nick(tmp_path):
    server = ScriptedServer(OFTC)
    server.replies["CAP END"] = server.replies["CAP END"].replace("Cluesome", "Cluesome_")
    server.replies["PRIVMSG NickServ :IDENTIFY pw Cluesome"] = (
        ":Cluesome_!c@h NICK Cluesome\n"
        ":NickServ!s@s NOTICE Cluesome :You are successfully identified as \x02Cluesome\x02."
    )
    async with server.playing(tmp_path, nickserv_password="pw"):
        assert len(server.sent("PRIVMSG NickServ")) == 1


async def test_services_without_regain_are_asked_to_ghost(tmp_path):
    server = ScriptedServer()
    server.replies["CAP END"] = server.replies["CAP END"].replace("Cluesome", "Cluesome_")
    server.replies["PRIVMSG NickServ :IDENTIFY"] = (
        ":NickServ!s@s NOTICE Cluesome_ :Your nickname is not registered.\n"
        ":NickServ!s@s NOTICE Cluesome_ :Password accepted - you are now recognized."
    )
    server.replies["JOIN"] = ":Cluesome_!c@h JOIN #game"
    async with server.playing(tmp_path, nickserv_password="pw"):
        assert server.sent(("PRIVMSG", "NICK", "JOIN"))[1:] == [
            "PRIVMSG NickServ :IDENTIFY Cluesome pw",
            "PRIVMSG NickServ :REGAIN Cluesome",
            "PRIVMSG NickServ :GHOST Cluesome",
            "NICK Cluesome",
            "JOIN #game",
        ]


async def test_a_nick_change_and_capabilities_are_followed_at_any_time(tmp_path):
    welcome = ":s CAP * NEW :extended-join x\n:s 001 Old :hi\n:Old!c@h NICK Cluesome\n:s 376 x :end"
    server = ScriptedServer(PLAIN, replies={"CAP END": welcome})
    async with server.playing(tmp_path) as link:
        await server.tell(":s CAP * NEW :account-tag", ":dot!d@h JOIN #game Dot :Dot")
        await server.tell("@account=Dot :dot!d@h PRIVMSG Cluesome :one")
        await server.tell(":s CAP * DEL :account-tag", ":dot!d@h PRIVMSG Cluesome :two")
        assert [heard.person.id for heard in link.messages] == ["account:dot"] * 2
        assert server.sent("CAP")[-3:] == [
            "CAP END",
            "CAP REQ :extended-join",
            "CAP REQ :account-tag",
        ]


@pytest.mark.parametrize("sign", [":s 001 Cluesome :hi", ":Cluesome!c@h JOIN #game"])
async def test_a_second_welcome_or_join_ends_the_session(sign, tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        server.send(sign)
        with pytest.raises(ConnectionError, match="reconnected"):
            await asyncio.wait_for(link.task, 10)
