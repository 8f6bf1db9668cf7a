"""Lines in and out, with no server."""

import asyncio
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluesome_adapters.irc.adapter import IrcAdapter
from cluesome_adapters.irc.channels.roster import Roster
from cluesome_adapters.irc.listener import Listener
from cluesome_adapters.irc.protocol import wire
from cluesome_adapters.irc.protocol.features import Features
from cluesome_adapters.irc.session.client import Client
from cluesome_chat.adapter import Person
from tests.support.link import RecordingLink, build


@given(st.lists(st.text("aé字😀 ;,", min_size=1, max_size=300), max_size=8), st.integers(40, 450))
def test_splitting_fits_the_bytes_and_loses_nothing(lines, limit):
    parts = wire.split("\n".join(lines), limit)
    assert all(len(part.encode()) <= limit for part in parts)
    assert all(part.startswith("… ") for part in parts[1:])
    assert re.sub("[… ]", "", "".join(parts)) == "".join(lines).replace(" ", "")


def test_splitting_falls_between_entries():
    parts = wire.split("; ".join(f"a wrong answer ({name})" for name in range(60)), 400)
    assert [part[-2:] for part in parts[:-1]] == [");"] * 3


@pytest.mark.parametrize(
    ("sent", "text"),
    [
        ("\x02bold\x0f \x034,12red\x03 \x04FF0000hex \x1b[31mansi", "bold red hex ansi"),
        ("\x0304, 2", ", 2"),
        ("a\x10rQUIT\x100", "arQUIT0"),
    ],
)
def test_formatting_is_stripped(sent, text):
    assert wire.plain(sent) == text


def test_an_overlong_line_is_cut_before_its_modes_or_masks_are_read():
    line = wire.parse("@time=1 :op!o@h MODE #game +b " + "*p" * 4000)
    assert (line.tags, len(" ".join(line.params))) == ({"time": "1"}, 1023)


def test_case_folding_and_modes_are_as_the_server_says():
    features = Features()
    assert features.fold("A[^") == "a{~"
    features.load(["CASEMAPPING=ascii", "WHOX", "PREFIX=(qov)~@+", "CHANMODES=b,k,l,n"])
    assert features.fold("A[^") == "a[^"
    assert "%" in features.who_command("#a")
    changes = features.mode_changes(["+bnlq-lkv", "*!*@*", "5", "Ada", "key", "Bo"])
    ranks = [change for change in changes if change.mode in features.ranks]
    assert ranks == [(True, "q", "Ada"), (False, "v", "Bo")]


WORDS = [b"#game", b"Cluesome", b"Ada", b"ada", b":", b"+ov", b"*", b"a.net b.net", b"\x01", b""]
COMMANDS = b"PRIVMSG JOIN PART KICK QUIT NICK MODE ACCOUNT CHGHOST PING CAP INVITE"
COMMANDS += b" 004 315 324 352 354 367 368 396 404 470 707 716 728 900"
LINE = st.binary(max_size=60) | st.tuples(
    st.sampled_from([b"", b":Ada!a@h", b":Bo!a@h", b":Cluesome!c@h", b"@account=x;time :Ada!a@h"]),
    st.sampled_from(COMMANDS.split()),
    st.lists(st.sampled_from(WORDS) | st.binary(max_size=8), max_size=8).map(b" ".join),
).map(b" ".join)
JOINED = [b":Cluesome!c@h JOIN #game", b":s 352 me #game a h s Ada H :0", b":s 315 me #game"]


class Socket(list):
    write = list.append

    def is_closing(self):
        return False


@given(st.lists(LINE, max_size=25))
def test_no_bytes_break_the_input_path_or_come_back_as_a_command(tmp_path_factory, lines):
    async def feed():
        table = {"host": "127.0.0.1", "rooms": ["#game"]}
        settings = build(IrcAdapter, table, tmp_path_factory.getbasetemp())._settings
        client, link = Client(settings, "Cluesome", lambda: None), RecordingLink(None)
        client.capabilities = {"account-tag", "extended-join"}
        client._reader, client._writer = asyncio.StreamReader(), Socket()
        seated = Person(
            id="x", name="Ada", rooms=frozenset(["#game"]), verified=False, note="ada!a@h"
        )
        roster = Roster(settings, client.features.fold, {"#game": [seated]}, set())
        listener = Listener(client, link, roster, began="")
        client._reader.feed_data(b"\r\n".join([*JOINED, *lines, b"END", b""]))
        try:
            while (line := await client.next_line()).command != "END":
                listener.handle(line)
        except ConnectionError as error:
            assert "bouncer has reconnected" in str(error)
        assert not any(re.search("[\0-\x1f]", heard.text) for heard in link.messages)
        assert all(re.fullmatch(rb"[^\0-\x1f]*\r\n", sent) for sent in client._writer)

    asyncio.run(feed())
