"""The ways of Solanum, ircu, Ergo and OFTC, from their replies."""

import asyncio

import pytest

from cluesome_adapters.irc import adapter as irc_adapter
from cluesome_adapters.irc import channel, listener, services, voices
from cluesome_chat.adapter import Fatal
from tests.irc.scripted import ERGO, IRCU, OFTC, PLAIN, SOLANUM, ScriptedServer
from tests.support.clients import until
from tests.support.link import RecordingLink, message

SASL = {"sasl_user": "bot", "sasl_password": "pw"}


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(channel, "OP_SECONDS", 0)
    monkeypatch.setattr(channel, "VOICE_REST_SECONDS", 0)
    monkeypatch.setattr(voices, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(services, "REGAIN_SECONDS", 0)
    monkeypatch.setattr(irc_adapter, "COMMANDS_SECONDS", 0)


@pytest.mark.parametrize("numeric", ["707", "439"])
async def test_a_limit_on_targets_gets_advice_only_if_it_keeps_someone_from_acting(
    numeric, tmp_path
):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        for nick, must_act in (("ada", False), ("bo", True)):
            await server.adapter.send(message("x", person=server.people[nick].id, notify=must_act))
            await server.tell(f":s {numeric} Cluesome {nick} :Targets changing too fast")
        ((person, advice, room),) = link.advice
        assert (person.name, "Send me !hand" in advice, room) == ("bo", True, "#game")


@pytest.mark.parametrize("numeric", ["404", "415", "439", "477", "707"])
async def test_a_lost_channel_line_holds_the_game(numeric, tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        await server.tell(f":s {numeric} Cluesome #game :Cannot send message to channel")
        assert "#game" not in link.rooms


@pytest.mark.parametrize(
    ("software", "harmless", "muting", "lifting"),
    [
        (SOLANUM, "+z", "+m", "-m"),
        (SOLANUM, "+zq bo!*@*", "+q $~a", "+v Cluesome"),
        (OFTC, "+z", "+q clue*!*@*", "-q clue*!*@*"),
        (ERGO, "+n", "+U", "+o Cluesome"),
    ],
)
async def test_op_moderation_holds_the_game(software, harmless, muting, lifting, tmp_path):
    server = ScriptedServer(software)
    async with server.playing(tmp_path) as link:
        for modes, plays in ((harmless, True), (muting, False), (lifting, True)):
            await server.tell(f":op!o@h MODE #game {modes}")
            assert ("#game" in link.rooms) == plays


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


async def test_a_voice_outlasts_its_seat_unless_it_overrides_moderation(tmp_path, monkeypatch):
    server = ScriptedServer(SOLANUM, "@")
    async with server.playing(tmp_path):
        server.received.clear()
        monkeypatch.setattr(voices, "SETTLE_SECONDS", 60)
        for players in [], [server.people["ada"]], [], [server.people["ada"]]:
            server.adapter.seat("#game", players)
            await server.tell()
        assert server.sent("MODE") == []
        await server.tell(":op!o@h MODE #game +m")
        assert server.sent("MODE") == ["MODE #game -v-v-v ada bo cy"]


@pytest.mark.parametrize(("software", "lines"), [(SOLANUM, 1), (ERGO, 0)])
async def test_voice_comes_at_once_only_where_slips_need_it(software, lines, tmp_path, monkeypatch):
    monkeypatch.setattr(voices, "SETTLE_SECONDS", 60)
    server = ScriptedServer(software, "@")
    async with server.playing(tmp_path):
        assert len(server.sent("MODE #game +v")) == lines


async def test_a_voice_from_before_a_kick_is_still_taken_back(tmp_path):
    server = ScriptedServer(SOLANUM, "@")
    async with server.playing(tmp_path) as link:
        server.replies["WHO #game"] = server.replies["WHO #game"].replace("H :", "H+ :")
        await server.tell(":op!o@h KICK #game Cluesome", ":op!o@h INVITE Cluesome #game")
        await until(lambda: link.rooms)
        await server.tell(":op!o@h MODE #game +q ada!*@*")
        assert server.sent("MODE #game -") == ["MODE #game -v ada"]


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


@pytest.mark.parametrize(("software", "loses"), [(SOLANUM, True), (IRCU, False), (ERGO, False)])
async def test_only_solanum_may_lose_messages_and_only_without_voice(software, loses, tmp_path):
    server = ScriptedServer(software)
    async with server.playing(tmp_path):
        await server.tell(":op!o@h MODE #game +v ada")
        assert not server.adapter.may_lose(server.people["ada"].id)
        assert server.adapter.may_lose(server.people["bo"].id) == loses


@pytest.mark.parametrize(("software", "warnings"), [(SOLANUM, 1), (IRCU, 1), (ERGO, 0)])
async def test_the_lack_of_op_is_told_once_and_only_where_it_matters(software, warnings, tmp_path):
    server = ScriptedServer(software)
    async with server.playing(tmp_path) as link:
        for players in (link.rooms["#game"], [], link.rooms["#game"]):
            server.adapter.seat("#game", players)
            await server.tell()
        assert len(link.advice) == warnings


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


async def test_a_guest_with_an_absent_players_nick_is_asked_to_log_in_three_times(tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        await server.tell(":bo!bo@h ACCOUNT Bo")
        server.adapter.seat("#game", [link.sightings[-1][0]])
        await server.tell(":bo!bo@h QUIT :bye", ":bo!x@y JOIN #game")
        await server.tell(*[":bo!x@y PRIVMSG #game :hello"] * 5)
        assert len(link.advice) == 3


async def test_a_forward_is_left_and_an_invite_is_followed(tmp_path):
    server = ScriptedServer(SOLANUM)
    usual = server.replies
    server.replies = usual | {
        "JOIN": ":s 470 Cluesome #game #away :Forwarding\n:Cluesome!c@h JOIN #away",
        "WHO #game": ":s 315 Cluesome #game :end",
    }
    async with server.listening(tmp_path) as adapter:
        link = RecordingLink(tmp_path)
        task = asyncio.create_task(adapter.run(link))
        await until(lambda: server.sent("PART #away"))
        server.replies = usual
        await server.tell(":op!o@h INVITE Cluesome :#away")
        assert server.sent("JOIN") == ["JOIN #game"]
        await server.tell(":op!o@h INVITE Cluesome :#GAME")
        assert "#game" in link.rooms
        task.cancel()
        await asyncio.wait([task])


@pytest.mark.parametrize(
    ("software", "chosen", "sent"),
    [(SOLANUM, "", "-Rg"), (ERGO, "", "+B-R"), (OFTC, "", "-g"), (IRCU, "x", "+x")],
)
async def test_modes_and_commands_go_before_the_join(software, chosen, sent, tmp_path):
    server = ScriptedServer(software)
    commands = ["/msg X@services.test LOGIN bot pw", "AWAY :a bot"]
    async with server.playing(tmp_path, user_modes=chosen, connect_commands=commands):
        assert server.received[server.received.index("CAP END") + 1 :][:4] == [
            f"MODE Cluesome {sent}",
            "PRIVMSG X@services.test :LOGIN bot pw",
            "AWAY :a bot",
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


@pytest.mark.parametrize(
    ("replies", "ok", "text"),
    [
        ({}, True, "may drop answers"),
        ({"MODE #game qb": ":s 728 x #game q $~a op 1"}, False, "cannot speak"),
        ({"MODE Cluesome": ":s 221 Cluesome +Ri"}, False, "user mode +R"),
    ],
)
async def test_check_on_solanum(replies, ok, text, tmp_path):
    async with ScriptedServer(SOLANUM, replies=replies).listening(tmp_path) as adapter:
        findings = await adapter.check(tmp_path)
    assert [finding.ok for finding in findings if text in finding.text] == [ok]
