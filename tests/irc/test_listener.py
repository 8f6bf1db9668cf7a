"""Who is heard, and as whom, when a server does what the tests cannot provoke."""

import asyncio

import pytest
from attrs import evolve

from cluesome_adapters.irc import listener
from tests.irc.scripted import IRCU, SOJU, ScriptedServer
from tests.support.clients import until
from tests.support.link import RecordingLink, message

ACCOUNTS = {"CAP LS": ":s CAP * LS :extended-join account-notify"}


async def test_a_netsplit_holds_the_game_until_its_players_are_back(tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        await server.tell(":ada!ada@h QUIT :hub.test leaf.test", ":bo!bo@h QUIT :*.net *.split")
        await server.tell(":ada!ada@h JOIN #game")
        assert "#game" not in link.rooms
        await server.tell(":bo!bo@h JOIN #game")
        assert set(link.rooms["#game"]) == set(server.people.values())
        await server.tell(":cy!cy@h QUIT")
        assert "#game" in link.rooms


async def test_a_seat_moves_from_a_ghost_only_when_it_times_out(tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        await server.tell(
            ":ada_!ada@h JOIN #game",
            ":bo_!bo@h JOIN #game",
            ":bo!bo@h QUIT :Quit: Ping timeout",
            ":ada!ada@h QUIT :Ping timeout: 240 seconds",
        )
        moves = [(person.name, was) for person, was in link.sightings if was]
        assert moves == [("ada_", server.people["ada"].id)]


async def test_playback_is_not_heard(tmp_path):
    playback = (
        ":Cluesome!c@h JOIN #game\n"
        ":ada!ada@h PRIVMSG #game :[11:00] !join\n:ada!ada@h PRIVMSG Cluesome :[11:00] !end\n"
        "@time=2030-01-01T12:00:01.000Z :ada!ada@h PRIVMSG Cluesome :early but live"
    )
    server = ScriptedServer(replies={"JOIN": playback})
    async with server.playing(tmp_path) as link:
        await server.tell(
            "@time=2030-01-01T11:00:00.000Z :ada!ada@h PRIVMSG Cluesome :!leave",
            "@batch=1 :ada!ada@h PRIVMSG #game :!join",
            ":ada!ada@h PRIVMSG @#game :to ops",
            ":ada!ada@h PRIVMSG #game :live",
        )
        assert [heard.text for heard in link.messages] == ["early but live", "live"]


async def test_a_line_without_end_is_not_kept_in_memory(tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        server.send(":ada!ada@h PRIVMSG #game :" + "x" * 100_000)
        with pytest.raises(ConnectionError, match="longer than IRC allows"):
            await asyncio.wait_for(link.task, 30)


async def test_services_and_bouncers_are_not_heard(tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        senders = ["*status!znc@znc.in", "?log!znc@znc.in", "NickServ!s@services.", "MrServ!m@h"]
        await server.tell(*(f":{sender} PRIVMSG Cluesome :Unknown command!" for sender in senders))
        assert [heard.person.name for heard in link.messages] == ["MrServ"]


async def test_only_an_action_in_the_channel_is_heard_of_all_ctcp(tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        await server.tell(
            ":ada!ada@h PRIVMSG #game :\x01ACTION \x02flaps\x02 both arms\x01",
            ":ada!ada@h PRIVMSG #game :\x01TIME\x01",
            ":ada!ada@h PRIVMSG Cluesome :\x01ACTION waves\x01",
        )
        heard = [(heard.kind, heard.text, heard.room) for heard in link.messages]
        assert heard == [("action", "flaps both arms", "#game")]


async def test_ctcp_is_answered_two_at_a_time_and_echoes_no_words(tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        spent = link.spent
        for query in ("PING buy now", "PING 17 5", "VERSION", *["VERSION"] * 5):
            await server.tell(f":ada!ada@h PRIVMSG Cluesome :\x01{query}\x01")
        ping, version = server.sent("NOTICE")
        assert ping == "NOTICE ada :\x01PING 17 5\x01"
        assert version.startswith("NOTICE ada :\x01VERSION cluesome-chat ")
        assert link.spent == spent + 2


async def test_nothing_is_sent_to_a_nick_whose_player_has_gone(tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        ada = server.people["ada"]
        server.send(":ada!ada@h QUIT :bye", ":bo!bo@h NICK ada", ":ada!bo@h PRIVMSG #game :me")
        assert (await link.hears("me")).person.id != ada.id
        await server.adapter.send(message("secret", person=ada.id))
        await server.tell()
        assert server.sent("PRIVMSG") == []


async def test_private_messages_go_where_an_account_last_spoke(tmp_path):
    server = ScriptedServer(replies=ACCOUNTS)
    async with server.playing(tmp_path):
        for line in (
            ":ada!ada@h ACCOUNT Alice",
            ":phone!p@h JOIN #game Alice :Alice",
            ":phone!p@h PRIVMSG #game :hello",
            ":tablet!t@h JOIN #game Alice :Alice",
        ):
            await server.tell(line)
            await server.adapter.send(message("hand", person="account:alice"))
        await server.tell()
        assert [line.split()[1] for line in server.sent("PRIVMSG")] == ["ada"] * 2 + ["phone"] * 2


@pytest.mark.parametrize("reason", ["Changing host", "Changing hostname", "Registered"])
async def test_a_cloak_shown_as_a_quit_and_a_join_keeps_the_seat(reason, tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        await server.tell(f":ada!ada@h QUIT :{reason}", ":ada!ada@cloak JOIN #game")
        ((person, _),) = link.sightings
        assert person == evolve(server.people["ada"], note="ada!ada@cloak")


async def test_a_quit_that_only_looks_like_a_cloak_is_a_quit(tmp_path, monkeypatch):
    monkeypatch.setattr(listener, "REJOIN_SECONDS", 0)
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        server.send(":ada!ada@h QUIT :Changing host")
        await until(lambda: link.sightings)
        server.send(":ada!thief@elsewhere JOIN #game", ":ada!thief@elsewhere PRIVMSG #game :me")
        assert (await link.hears("me")).person.id != server.people["ada"].id


def seat_absent_account(server):
    dot = evolve(server.people["ada"], id="account:dot", name="Dot", verified=True, note="")
    server.adapter.seat("#game", [evolve(dot, rooms=frozenset())])


async def test_until_an_account_speaks_its_messages_go_to_the_nick_that_has_the_seat(tmp_path):
    server = ScriptedServer(replies=ACCOUNTS)
    async with server.playing(tmp_path):
        seat_absent_account(server)
        await server.tell(*(f":{nick}!d@h JOIN #game Dot :Dot" for nick in ("a", "Dot", "z")))
        await server.adapter.send(message("hand", person="account:dot"))
        await server.tell()
        assert server.sent("PRIVMSG") == ["PRIVMSG Dot :hand"]


async def test_a_player_who_is_back_must_log_in_before_being_heard(tmp_path):
    server = ScriptedServer(replies=ACCOUNTS)
    async with server.playing(tmp_path) as link:
        seat_absent_account(server)
        await server.tell(":dot!d@h JOIN #game * :Dot")
        assert link.advice == []
        await server.tell(":dot!d@h PRIVMSG #game :join")
        assert "Log in" in link.advice[0][1]
        await server.tell(":dot!d@h ACCOUNT Dot", ":dot!d@h PRIVMSG Cluesome :!hand")
        assert [(m.person.id, m.text) for m in link.messages] == [("account:dot", "!hand")]


async def test_an_account_is_asked_for_where_the_server_does_not_announce_it(tmp_path):
    replies = {
        "WHO dot": (
            ":s 354 Cluesome 616 #game d h dot H Dot\n:s 354 Cluesome 1 #game d h dot H Another"
        )
    }
    server = ScriptedServer((IRCU[0], "WHOX"), replies=replies)
    async with server.playing(tmp_path) as link:
        seat_absent_account(server)
        await server.tell(":dot!d@h JOIN #game")
        assert link.sightings[-1][0].id == "account:dot"


async def test_sojus_word_that_it_has_lost_its_network_ends_the_connection(tmp_path):
    server = ScriptedServer(SOJU)
    async with server.playing(tmp_path) as link:
        await server.tell(
            ":BouncerServ!joker@h NOTICE Cluesome :disconnected from net",
            ":ada!ada@h PRIVMSG #game :Disconnected from upstream network",
        )
        server.send(":BouncerServ!BouncerServ@BouncerServ NOTICE Cluesome :disconnected from net")
        with pytest.raises(ConnectionError, match="the bouncer says"):
            await asyncio.wait_for(link.task, 30)


async def test_no_game_goes_on_behind_a_soju_that_is_still_cut_off(tmp_path):
    replies = {"ISON": ":s 421 * ISON :Disconnected from upstream network"}
    server = ScriptedServer(SOJU, replies=replies)
    async with server.listening(tmp_path) as adapter:
        link = RecordingLink(tmp_path)
        with pytest.raises(ConnectionError, match="lost its network"):
            await asyncio.wait_for(adapter.run(link), 30)
    assert (link.rooms, server.sent("JOIN")) == ({}, [])


async def test_advice_is_translated_before_it_is_filled_in(tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        link.translate = lambda sentence, room, person="": room + ": {bot} kommt nicht durch"
        await server.tell(":s 716 Cluesome bo :is in +g mode")
        assert [advice for _, advice, _ in link.advice] == ["#game: Cluesome kommt nicht durch"]
