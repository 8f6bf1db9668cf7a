"""Config, text in and out, and arbitrary events. None of it needs a server."""

import json
import tempfile
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluesome_adapters.matrix.connection import Connection
from cluesome_adapters.matrix.direct_rooms import Undelivered
from cluesome_adapters.matrix.encryption import Encryption
from cluesome_adapters.matrix.inbox import MESSAGE_TYPES
from cluesome_adapters.matrix.reading import read
from cluesome_adapters.matrix.room import STATE_TYPES
from cluesome_adapters.matrix.settings import read_settings
from cluesome_adapters.matrix.store import Store
from cluesome_adapters.matrix.writing import render, split
from cluesome_chat.adapter import Message, Span
from cluesome_chat.runtime.config.file import ConfigFile
from cluesome_chat.runtime.config.options import TableOptions
from tests.support.link import RecordingLink, message

BOT, ADA, ROOM = "@bot:localhost", "@ada:localhost", "!game"
PILL = f'<a href="https://matrix.to/#/{BOT}">Cluesome</a>'


def configure(**keys):
    table = {"homeserver": "localhost", "user": BOT, "password": "p", "rooms": [ROOM]} | keys
    source = ConfigFile(Path("config.toml"), "")
    return read_settings(TableOptions(source, (), table)), source.problems


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("localhost", "https://localhost"),
        ("HTTPS://localhost:8448/", "https://localhost:8448"),
        ("http://127.0.0.1:8008/chat/", "http://127.0.0.1:8008/chat"),
    ],
)
def test_a_homeserver_may_be_written_loosely(written, meant):
    config, problems = configure(homeserver=written)
    assert (config.homeserver, problems) == (meant, [])


@pytest.mark.parametrize(
    ("keys", "fix"),
    [
        ({"homeserver": "ftp://localhost"}, "https://host"),
        ({"homeserver": "localhost:port"}, "https://host"),
        ({"homeserver": "http://chat.invalid"}, "allow_plaintext"),
        ({"user": "bot"}, "@name:server"),
        ({"admins": ["ada"]}, "@name:server"),
        ({"rooms": ["#game"]}, "#name:server"),
        ({"avatar": "face.txt"}, "not an image"),
        ({"avatar": "missing.png"}, "no file"),
        ({"password": ""}, "access_token"),
    ],
)
def test_a_bad_setting_is_reported_with_its_fix(keys, fix):
    (problem,) = configure(**keys)[1]
    assert fix in str(problem)


@pytest.mark.parametrize(
    ("body", "html", "text", "addressed"),
    [
        ("**zoo**", "<strong>zoo</strong>", "zoo", False),
        ("**zoo**", None, "**zoo**", False),
        ("R&B\nzoo", "R&amp;B<br />\nzoo", "R&B\nzoo", False),
        ("- a\n- b", "<ul>\n<li>a</li>\n<li>b</li>\n</ul>", "a\nb", False),
        ("1984.", '<ol start="1984"><li></li></ol>', "1984.", False),
        ("> <@a:b> x\n> y\n\nzoo", None, "zoo", False),
        ("> <@a:b> x\n\nzoo", "<mx-reply><blockquote>x</blockquote></mx-reply>zoo", "zoo", False),
        ("> my own quote", None, "> my own quote", False),
        ("cluesome: join", None, "join", True),
        ("Cluesome, !join", None, "!join", True),
        (f"{BOT} join", None, "join", True),
        ("Cluesome: join", f"{PILL}: join", "join", True),
        ("Cluesome join", f"{PILL} join", "join", True),
        ("Cluesome", PILL, "Cluesome", False),
        ("Cluesome is fun", None, "Cluesome is fun", False),
        ("Cluesome:", None, "Cluesome:", False),
        ("Ada: hi", f'<a href="https://matrix.to/#/{ADA}">Ada</a>: hi', "Ada: hi", False),
    ],
)
def test_reading(body, html, text, addressed):
    content = {"body": body, "format": "org.matrix.custom.html", "formatted_body": html}
    assert read(content, BOT, ["Cluesome"]) == (text, addressed)


def test_in_private_the_bots_name_is_an_answer_like_any_other():
    assert read({"body": "Cluesome, the game"}, BOT, []) == ("Cluesome, the game", False)


def test_rendering():
    first = (Span("strong", "Go!"), Span("quote", " <b>@room</b> "), Span("mention", "Ada", ADA))
    lines = (first, (Span("contact", "in private"),))
    assert render(Message(lines=lines, notify=True), BOT) == {
        "msgtype": "m.text",
        "body": f"Go! <b>@room</b> Ada\nin private ({BOT})",
        "format": "org.matrix.custom.html",
        "formatted_body": "<strong>Go!</strong> &lt;b&gt;@room&lt;/b&gt; "
        f'<a href="https://matrix.to/#/{ADA}">Ada</a><br>'
        f'in private (<a href="https://matrix.to/#/{BOT}">{BOT}</a>)',
        "m.mentions": {"user_ids": [ADA]},
    }


@settings(max_examples=60)
@given(st.text() | st.text("<>&\"'a/ #;@😀", max_size=30), st.sampled_from([1, 400]))
def test_a_players_text_stays_text_and_fits(text, times):
    whole = message(Span("quote", text * times), room=ROOM)
    parts = split(whole, BOT)
    contents = [render(part, BOT) for part in parts]
    assert len({part.id for part in parts}) == len(parts)
    assert "".join(content["body"] for content in contents).replace("\n", "") == (
        whole.text.replace("\n", "")
    )
    for content in contents:
        tags = set()
        parser = HTMLParser()
        parser.handle_starttag = lambda tag, _, tags=tags: tags.add(tag)
        parser.feed(content["formatted_body"])
        assert tags <= {"br"}
        assert (content["msgtype"], content["m.mentions"]) == ("m.notice", {})
        assert len(json.dumps(content)) < 45_000


def event(kind, sender, **fields):
    return {"type": kind, "sender": sender, "unsigned": {"age": 0}} | fields


def batch(*events, room_id=ROOM):
    return {"rooms": {"join": {room_id: {"timeline": {"events": list(events)}}}}}


def connect(store, folder):
    store.open(folder)
    link = RecordingLink(folder)
    keys = Encryption(None, store, BOT, "DEVICE")
    connection = Connection(configure()[0], None, store, keys, link, {}, Undelivered())
    joins = [
        event("m.room.member", user, state_key=user, content={"membership": "join"})
        for user in (ADA, BOT)
    ]
    connection.handle(batch(*joins), {}, True)
    return connection, link


WORDS = st.sampled_from(
    [BOT, ADA, ROOM, "join", "leave", "invite", "m.text", "m.replace", "\ud800", "<![", "12", ""]
)
FIELDS = st.sampled_from(
    [
        *("body", "msgtype", "formatted_body", "m.relates_to", "m.new_content", "rel_type"),
        *("event_id", "redacts", "membership", "displayname", "users", "replacement_room"),
        *("ciphertext", "session_id", "sender_key", "algorithm", "room_version", "age", ADA),
    ]
)
ANYTHING = st.recursive(
    WORDS | st.none() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(FIELDS, inner, max_size=3),
    max_leaves=4,
)
CONTENTS = st.dictionaries(FIELDS, ANYTHING, max_size=4)
PLAUSIBLE = {"msgtype": "m.text", "body": "\ud800", "format": "org.matrix.custom.html"}
EVENTS = st.builds(
    lambda kind, serial, state, content, damage: (
        event(kind, ADA, event_id=f"${serial}", content=PLAUSIBLE | content) | state | damage
    ),
    st.sampled_from(MESSAGE_TYPES) | st.sampled_from(STATE_TYPES),
    st.integers(0, 99),
    st.sampled_from([{}, {}, {"state_key": ""}, {"state_key": ADA}, {"state_key": BOT}]),
    CONTENTS,
    st.dictionaries(
        st.sampled_from(["type", "sender", "content", "state_key", "unsigned", "origin_server_ts"]),
        ANYTHING,
        max_size=1,
    ),
)


@settings(max_examples=60)
@given(st.lists(EVENTS | ANYTHING, min_size=3, max_size=8))
def test_no_event_stops_the_bot(events):
    with tempfile.TemporaryDirectory() as folder, closing(Store()) as store:
        connection, link = connect(store, Path(folder))
        news = batch(*events) | {"to_device": {"events": events}}
        news["rooms"]["invite"] = {"!other": {"invite_state": {"events": events}}}
        connection.handle(news, {ROOM: [item for item in events if isinstance(item, dict)]}, False)
        store.commit()
    for heard in link.messages:
        assert (heard.text + heard.replaces).encode() and heard.person.name.encode()
    assert len({heard.id for heard in link.messages}) == len(link.messages)


def test_a_flood_of_unreadable_messages_is_not_hoarded(tmp_path):
    with closing(Store()) as store:
        connection, link = connect(store, tmp_path)
        content = {"ciphertext": "x", "session_id": "y"}
        flood = [
            event("m.room.encrypted", ADA, event_id=f"${n}", content=content) for n in range(6000)
        ]
        connection.handle(batch(*flood), {}, False)
        assert len(store.all("locked")) == 100
        assert len(link.advice) == 1
        assert not connection.mark_read("$0")
