"""The IRC adapter's readers of network text, for `benchmarks.fuzz`."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path

from cluesome_adapters.irc.adapter import IrcAdapter
from cluesome_adapters.irc.channels.roster import Roster
from cluesome_adapters.irc.listener import Listener
from cluesome_adapters.irc.protocol import wire
from cluesome_adapters.irc.session import services
from cluesome_adapters.irc.session.client import Client
from tests.support.link import RecordingLink, build

PLAYERS = [f"p{number}" for number in range(50)]
LINE = ["@", ":", " ", " :", ";", "=", "\\", "\\s", "!", "x", "1", "PRIVMSG"]
TEXT = [
    *("\x01", "ACTION ", "PING ", "\x02", "\x03", "\x04", "\x1b[", "\t"),
    *("1", "F", ",", ";", " ", "Cluesome", "@", ":", "!", "x"),
]
QUIT = ["a", ".", " ", "*", "-", "a.a", "changing host", "ping timeout", "Server "]
MODES = ["+", "-", "v", "o", "b", "m", "k", " ", " p1", " Cluesome", " *"]
BAN = ["*", "?", "[", "]", "!", "@", "p", "*p", "$a:", "m:", "$#", "\\"]
NOTICE = ["you are ", "now ", "is not ", "a ", "your nickname ", "password ", "wait ", "1", " "]
SAID = ["\n", "; ", ". ", ", ", " ", "x", "字", "😀"]


def at_a_table(start):
    """A reader that gives a line with this start to a listener whose 50 players are seated."""
    settings = build(IrcAdapter, {"host": "127.0.0.1", "rooms": ["#game"]}, Path())._settings
    listing = [f":s 352 Cluesome #game {n} h s {n} H@ :0" for n in ("Cluesome", *PLAYERS)]
    entering = [*listing, ":s 315 Cluesome #game :end", ":s 368 Cluesome #game :end"]
    entering = list(map(wire.parse, entering))

    async def read(text):
        client, link, seats = Client(settings, "Cluesome", lambda: None), RecordingLink(None), {}
        roster = Roster(settings, client.features.fold, seats, set())
        listener = Listener(client, link, roster, began="")
        for line in entering:
            listener.handle(line)
        seats["#game"] = link.rooms["#game"]
        listener.handle(wire.parse(start + text))
        moderation = listener.channel("#game").moderation
        return [moderation.mutes(member) for member in roster.in_room("#game")]

    return lambda text: asyncio.run(read(text))


def read_nickserv(text):
    return services._ACCEPTED.search(text), services._REFUSED.search(text)


def readers() -> dict[str, tuple[Callable[[str], object], Sequence[str], int]]:
    """By name: a function of a text, the tokens that it treats specially, and its longest input."""
    longest = wire.LONGEST_LINE
    return {
        "IRC line": (lambda text: wire.parse(wire.decode(text.encode())), LINE, longest),
        "IRC channel message": (at_a_table(":p0!p0@h PRIVMSG #game :"), TEXT, longest),
        "IRC private message": (at_a_table(":p0!p0@h PRIVMSG Cluesome :"), TEXT, longest),
        "IRC quit": (at_a_table(":p0!p0@h QUIT :"), QUIT, longest),
        "IRC modes": (at_a_table(":p0!p0@h MODE #game "), MODES, longest),
        "IRC ban": (at_a_table(":p0!p0@h MODE #game +b "), BAN, longest),
        "IRC refusal": (at_a_table(":s 404 Cluesome #game :"), NOTICE, longest),
        "IRC NickServ notice": (read_nickserv, NOTICE, longest),
        "IRC splitting": (lambda text: wire.split(text, 400), SAID, 50_000),
    }
