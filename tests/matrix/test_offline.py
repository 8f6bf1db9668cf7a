"""Config and arbitrary events. Neither needs a server."""

import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluesome_adapters.matrix.client.settings import read_settings
from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.connection import Connection
from cluesome_adapters.matrix.crypto.encryption import Encryption
from cluesome_adapters.matrix.messages.inbox import MESSAGE_TYPES
from cluesome_adapters.matrix.rooms.players import Players
from cluesome_adapters.matrix.rooms.room import STATE_TYPES
from cluesome_chat.runtime.config.file import ConfigFile
from cluesome_chat.runtime.config.options import TableOptions
from tests.support.link import RecordingLink

BOT, ADA, ROOM = "@bot:localhost", "@ada:localhost", "!game"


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


def event(kind, sender, **fields):
    return {"type": kind, "sender": sender, "unsigned": {"age": 0}} | fields


def batch(*events, room_id=ROOM):
    return {"rooms": {"join": {room_id: {"timeline": {"events": list(events)}}}}}


JOINS = [
    event("m.room.member", user, state_key=user, content={"membership": "join"})
    for user in (ADA, BOT)
]


def connect(store, folder):
    store.open(folder)
    link = RecordingLink(folder)
    keys = Encryption(None, store, BOT, "DEVICE")
    connection = Connection(configure()[0], None, store, keys, link, Players())
    connection.handle(batch(*JOINS), {}, True)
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
        assert (heard.text + heard.replaces + heard.id).encode() and heard.person.name.encode()
    assert len({heard.id for heard in link.messages}) == len(link.messages)


def test_a_deletion_by_another_player_is_not_taken_for_the_senders(tmp_path):
    with closing(Store()) as store:
        connection, link = connect(store, tmp_path)
        content = {"msgtype": "m.text", "body": "igloo"}
        said = event("m.room.message", ADA, event_id="$1", content=content)
        deleted = event("m.room.redaction", "@eve:localhost", event_id="$2", redacts="$1")
        connection.handle(batch(said, deleted), {}, False)
    assert [heard.person.id for heard in link.messages] == [ADA, "@eve:localhost"]


def test_an_early_direct_message_is_heard_when_the_timeline_has_its_senders_join(tmp_path):
    with closing(Store()) as store:
        connection, link = connect(store, tmp_path)
        content = {"msgtype": "m.text", "body": "igloo"}
        early = event("m.room.message", ADA, event_id="$1", content=content)
        connection.handle(batch(*JOINS, room_id="!direct"), {"!direct": [early]}, False)
    assert [(heard.text, heard.room) for heard in link.messages] == [("igloo", None)]


def test_a_flood_of_unreadable_messages_is_not_hoarded(tmp_path):
    with closing(Store()) as store:
        connection, link = connect(store, tmp_path)
        content = {"ciphertext": "x", "session_id": "y"}
        flood = [
            event("m.room.encrypted", ADA, event_id=f"${n}", content=content) for n in range(6000)
        ]
        connection.handle(batch(*flood), {}, False)
        assert len(store.all("locked")) == 1000
        assert len(link.advice) == 1
        assert not connection.mark_read("$0")
