"""What no installable server does: Solanum's target limit, a netsplit, a bouncer's playback."""

import asyncio
import contextlib

from cluesome_adapters.irc.adapter import IrcAdapter
from tests.support.clients import until
from tests.support.link import build, message, running

WELCOME = "@time=2030-01-01T12:00:00.000Z :s 001 Cluesome :hi\r\n:s 422 Cluesome :no motd"
MEMBERS = "".join(f":s 352 Cluesome #game {n} h s {n} H :0\r\n" for n in ("ada", "bo", "cy"))


@contextlib.asynccontextmanager
async def scripted(folder, on_joining=""):
    """Yields the adapter, its link, a way to send it lines, and the lines that it sent."""
    received, writers = [], []
    replies = {
        "CAP LS": ":s CAP * LS * :batch\r\n:s CAP * LS :server-time",
        "CAP REQ": ":s CAP * ACK :batch server-time",
        "CAP END": WELCOME,
        "JOIN": ":Cluesome!c@h JOIN #game\r\n" + on_joining,
        "WHO": MEMBERS + ":s 315 Cluesome #game :end",
    }

    def send(lines):
        writers[0].write(lines.encode() + b"\r\n")

    async def serve(reader, writer):
        writers.append(writer)
        while line := (await reader.readline()).decode().strip():
            received.append(line)
            send("".join(reply for start, reply in replies.items() if line.startswith(start)))
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        table = {"host": "127.0.0.1", "port": port, "tls": False, "rooms": ["#game"]}
        adapter = build(IrcAdapter, table, folder)
        async with running(adapter, folder) as link:
            adapter.seat("#game", link.rooms["#game"])
            yield adapter, link, send, received


async def test_the_target_limit_gets_advice_after_a_line_that_may_be_lost(tmp_path):
    async with scripted(tmp_path) as (_, link, send, received):
        send(":s 707 Cluesome bo :Targets changing too fast")
        await until(lambda: any(line.startswith("PRIVMSG #game") for line in received))
        person, advice, room = link.advice[-1]
        assert (person.name, "Send me !hand" in advice, room) == ("bo", True, "#game")
        send(":s 707 Cluesome #game :Targets changing too fast")
        await until(lambda: "#game" not in link.rooms)


async def test_a_netsplit_holds_the_game_until_its_players_are_back(tmp_path):
    async with scripted(tmp_path) as (_, link, send, _):
        before = link.rooms["#game"]
        send(":ada!ada@h QUIT :hub.test leaf.test\r\n:bo!bo@h QUIT :*.net *.split")
        send(":ada!ada@h JOIN #game\r\n:cy!cy@h PRIVMSG #game :one is back")
        await link.hears("one is back")
        assert "#game" not in link.rooms
        send(":bo!bo@h JOIN #game")
        assert set(await until(lambda: link.rooms.get("#game"))) == set(before)
        send(":cy!cy@h QUIT\r\n:ada!ada@h PRIVMSG #game :still on")
        await link.hears("still on")
        assert "#game" in link.rooms


async def test_a_seat_moves_from_a_ghost_only_when_it_times_out(tmp_path):
    async with scripted(tmp_path) as (_, link, send, _):
        ada = link.rooms["#game"][0]
        send(":ada_!ada@h JOIN #game\r\n:bo_!bo@h JOIN #game\r\n:bo!bo@h QUIT :Quit: Ping timeout")
        send(":ada!ada@h QUIT :Ping timeout: 240 seconds\r\n:cy!cy@h PRIVMSG #game :done")
        await link.hears("done")
        assert [(person.name, was) for person, was in link.sightings if was] == [("ada_", ada.id)]


async def test_playback_is_not_heard(tmp_path):
    playback = (
        ":ada!ada@h PRIVMSG #game :[11:00] !join\r\n:ada!ada@h PRIVMSG Cluesome :[11:00] !end\r\n"
        "@time=2030-01-01T12:00:01.000Z :ada!ada@h PRIVMSG Cluesome :early but live"
    )
    async with scripted(tmp_path, playback) as (_, link, send, _):
        send("@time=2030-01-01T11:00:00.000Z :ada!ada@h PRIVMSG Cluesome :!leave")
        send("@batch=1 :ada!ada@h PRIVMSG #game :!join\r\n:ada!ada@h PRIVMSG @#game :to ops")
        send(":ada!ada@h PRIVMSG #game :live")
        await link.hears("live")
        assert [heard.text for heard in link.messages] == ["early but live", "live"]


async def test_nothing_is_sent_to_a_nick_whose_player_has_gone(tmp_path):
    async with scripted(tmp_path) as (adapter, link, send, received):
        ada = link.rooms["#game"][0]
        send(":ada!ada@h QUIT :bye\r\n:bo!bo@h NICK ada\r\n:ada!bo@h PRIVMSG #game :it is me")
        assert (await link.hears("it is me")).person.id != ada.id
        await adapter.send(message("secret", person=ada.id))
        await adapter.send(message("last", room="#game"))
        await until(lambda: "PRIVMSG #game :last" in received)
        assert "secret" not in str(received)
