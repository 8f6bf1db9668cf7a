"""Encrypting and decrypting between devices, with no server."""

import asyncio
import copy
import json
import uuid
from contextlib import ExitStack, closing
from datetime import timedelta

import pytest

from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.crypto import decryption, devices
from cluesome_adapters.matrix.crypto.encryption import MEGOLM, Encryption
from cluesome_common import backoff
from tests.support.clients import until
from tests.support.key_server import KeyServer, Login, encrypted_room

ROOM = encrypted_room()


class Peer:
    def __init__(self, server, store, user, device_id):
        self.server, self.store, self.user, self.device_id = server, store, user, device_id
        self.place = user, device_id
        self.restart()

    def restart(self):
        self.keys = Encryption(Login(self.server, *self.place), self.store, *self.place)

    async def write(self, body, *readers, room=ROOM):
        content = await self.keys.encrypt(room, {peer.user for peer in readers}, {"body": body})
        return {"event_id": f"${uuid.uuid4()}", "sender": self.user, "content": content}

    def read(self, event, room=ROOM):
        self.keys.take({"to_device": {"events": self.server.mail.pop(self.place, [])}})
        clear = self.keys.decryption.decrypt(room.id, event)
        return clear and clear["content"]["body"]

    def notice_changes(self, *peers):
        self.keys.take({"device_lists": {"changed": [peer.user for peer in peers]}})

    async def pass_on(self, key, reader, room=ROOM):
        """Send `reader` a room key as if it were this device's own, and for this room."""
        forged = copy.copy(key)
        forged.room_id, forged.holders = room.id, {}
        await self.keys._devices.learn([reader.user])
        await self.keys._share(forged, [reader.user])


@pytest.fixture
def server():
    return KeyServer()


@pytest.fixture
def peer(server, tmp_path, monkeypatch):
    monkeypatch.setattr(Store, "commit", lambda store: None)  # Spares the waits for the disk.

    async def make(user, device_id="DEVICE"):
        store = Store()
        store.open(tmp_path)
        stores.enter_context(closing(store))
        made = Peer(server, store, user, device_id)
        await made.keys.publish_device()
        return made

    with ExitStack() as stores:
        yield make


@pytest.fixture
async def bot(peer):
    bot = await peer("@bot:home")
    job = asyncio.create_task(bot.keys.share_late_keys())
    yield bot
    assert job.cancel()
    await asyncio.wait([job])


@pytest.fixture
async def ada(peer):
    return await peer("@ada:home")


def session(event):
    return event["content"]["session_id"]


async def test_two_devices_read_each_other_across_a_restart(bot, ada):
    for word in "lighthouse", "灯台":
        event = await bot.write(word, ada)
        assert event["content"]["algorithm"] == MEGOLM
        assert word not in json.dumps(event, ensure_ascii=False)
        assert ada.read(event) == word
        assert bot.read(await ada.write(word, bot)) == word
        bot.restart()


async def test_a_replay_is_refused_even_after_a_restart(bot, ada):
    first, second = [await ada.write(word, bot) for word in ("one", "two")]
    assert [bot.read(second), bot.read(first)] == ["two", "one"]
    bot.restart()
    assert bot.read(first | {"event_id": "$again"}) is None
    assert bot.read(first) == "one"


async def test_a_replay_is_refused_after_its_index_is_forgotten(bot, ada, monkeypatch):
    monkeypatch.setattr(decryption, "_MOST_INDEXES", 2)
    events = [await ada.write(word, bot) for word in "abc"]
    assert [bot.read(event) for event in events] == ["a", "b", "c"]
    assert bot.read(events[0] | {"event_id": "$again"}) is None


async def test_one_players_ciphertext_is_not_heard_as_anothers(bot, ada, peer):
    eve = await peer("@eve:home")
    event = await ada.write("zoo", bot)
    stolen = event | {"event_id": "$stolen", "sender": eve.user}
    assert bot.read(stolen) is None
    # Getting her copy of the key in first must not silence Ada either.
    ada.restart()
    event = await ada.write("igloo", bot)
    await eve.pass_on(await ada.keys.prepare(ROOM, [bot.user]), bot)
    bot.server.mail[bot.place].reverse()
    assert bot.read(event) == "igloo"
    assert bot.read(event | {"event_id": "$stolen", "sender": eve.user}) is None


async def test_a_message_is_not_heard_in_another_room(bot, ada):
    other = encrypted_room("!other")
    event = await ada.write("zoo", bot)
    await ada.pass_on(await ada.keys.prepare(ROOM, [bot.user]), bot, other)
    assert bot.read(event, other) is None
    assert bot.read(event) == "zoo"


@pytest.mark.parametrize(
    ("settings", "keys"),
    [
        ({}, 1),
        ({"rotation_period_msgs": 2}, 3),
        ({"rotation_period_msgs": 0}, 5),
        ({"rotation_period_ms": 0}, 5),
        ({"rotation_period_ms": 3_600_000, "rotation_period_msgs": "many"}, 1),
    ],
)
async def test_keys_change_as_the_room_asks(bot, ada, settings, keys):
    events = [await bot.write("zoo", ada, room=encrypted_room(**settings)) for _ in range(5)]
    assert [ada.read(event) for event in events] == ["zoo"] * 5
    assert len(set(map(session, events))) == keys


async def test_a_reader_gets_nothing_from_before_they_came_or_after_they_left(bot, ada, peer):
    bo = await peer("@bo:home")
    events = [
        await bot.write("before", ada),
        await bot.write("during", ada, bo),
        await bot.write("after", ada),
    ]
    assert [bo.read(event) for event in events] == [None, "during", None]
    assert [ada.read(event) for event in events] == ["before", "during", "after"]


async def test_a_new_device_reads_and_one_that_was_logged_out_does_not(bot, ada, peer, server):
    assert ada.read(await bot.write("one", ada)) == "one"
    phone = await peer(ada.user, "PHONE")
    del server.devices[ada.user][ada.device_id]
    bot.notice_changes(ada)
    event = await bot.write("two", ada)
    assert (ada.read(event), phone.read(event)) == (None, "two")


async def test_a_device_whose_identity_was_swapped_gets_no_key(bot, ada, peer):
    await bot.write("one", ada)
    impostor = await peer(ada.user)
    bot.notice_changes(ada)
    assert impostor.read(await bot.write("two", ada)) is None


async def test_malformed_or_unsigned_keys_spoil_nothing_for_others(bot, ada, server):
    for name in "FORGED", "BAD_KEY", "NO_KEY":
        server.add_silent_device(ada.user, name)
    listed = server.devices[ada.user]
    listed["FORGED"]["algorithms"] = ["unsigned"]
    listed["ODD"] = listed["FORGED"] | {"device_id": "ODD", "keys": {"curve25519:ODD": "x"}}
    listed["LIST"] = []
    server.add_silent_device(ada.user, "MISNAMED", owner="@bo:home")
    for key in server.one_time_keys[ada.user, "BAD_KEY"].values():
        key["signatures"] = listed["BAD_KEY"]["signatures"]
    server.one_time_keys[ada.user, "NO_KEY"].clear()
    event = await bot.write("zoo", ada)
    assert list(server.mail) == [ada.place]
    assert ada.read(event) == "zoo"


async def test_a_broken_session_is_replaced(bot, ada, monkeypatch):
    monkeypatch.setattr("nio.crypto.Olm._unwedging_interval", timedelta(0))
    assert ada.read(await bot.write("one", ada)) == "one"
    assert bot.read(await ada.write("two", bot)) == "two"
    bot.store.clear("olm")
    bot.restart()
    await bot.write("opens a session whose start is lost", ada)
    bot.server.mail.clear()
    ada.restart()
    assert bot.read(await ada.write("three", bot)) is None
    assert ada.read(await bot.write("four", ada)) == "four"
    ada.restart()
    assert bot.read(await ada.write("five", bot)) == "five"


async def test_a_missing_key_count_is_zero_and_a_used_fallback_key_is_replaced(bot, server):
    async def top_up(batch):
        bot.keys.take(batch)
        await bot.keys.top_up_keys()
        return len(server.one_time_keys[bot.place]), server.fallback_keys[bot.place]

    first = server.fallback_keys[bot.place]
    assert await top_up({}) == (50, first)
    for batch in {}, {"device_one_time_keys_count": {}}:
        server.one_time_keys[bot.place].clear()
        assert await top_up(batch) == (50, first)
    assert await top_up({"device_unused_fallback_key_types": ["signed_curve25519"]}) == (50, first)
    assert await top_up({"device_unused_fallback_key_types": []}) != (50, first)


async def test_a_hanging_server_delays_no_other_servers_keys(bot, peer, server, monkeypatch):
    monkeypatch.setattr(devices, "WAIT_SECONDS", 0.02)
    bo, lurker = await peer("@bo:well"), await peer("@lurker:ill")
    server.hanging.add("ill")
    event = await bot.write("zoo", bo, lurker)
    await until(lambda: bo.read(event))
    assert lurker.read(event) is None
    await bot.write("under a new key", bo)
    server.hanging.clear()
    await until(lambda: lurker.read(event))


async def test_a_failed_server_is_asked_again_and_not_waited_for(bot, peer, server, monkeypatch):
    monkeypatch.setattr(devices, "WAIT_SECONDS", 600)
    monkeypatch.setattr(backoff, "FIRST_SECONDS", 0.01)
    lurker = await peer("@lurker:ill")
    server.failing.add("ill")
    first = await asyncio.wait_for(bot.write("one", lurker), 30)
    server.hanging.add("ill")
    await asyncio.sleep(0.03)
    second = await asyncio.wait_for(bot.write("two", lurker), 30)
    server.hanging.clear()
    server.failing.clear()
    await until(lambda: lurker.read(first) and lurker.read(second))


async def test_other_tasks_get_a_turn_at_each_step_for_each_device(bot, server):
    users = {f"@u{n}:home" for n in range(110)}
    for user in users:
        server.add_silent_device(user, "DEVICE")
    writing, turns = asyncio.create_task(bot.keys.encrypt(ROOM, users, {})), 0
    while not writing.done():
        await asyncio.sleep(0)
        turns += 1
    assert {user for user, _ in server.mail} == users
    assert turns >= len(["verify", "open a session", "encrypt"]) * len(users)
