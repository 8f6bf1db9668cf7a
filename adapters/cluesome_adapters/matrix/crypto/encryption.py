"""End-to-end encryption for the bot's device: its published keys, and the keys to its messages."""

import asyncio
import json
import logging
import time
import uuid
from collections.abc import Collection, Iterable
from contextlib import closing
from weakref import WeakValueDictionary

from cluesome_adapters.matrix.client.api import REQUEST_ERRORS, Homeserver, path
from cluesome_adapters.matrix.client.json_fields import Json, number, tables, texts
from cluesome_adapters.matrix.client.signal import Signal
from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.crypto.decryption import Decryption
from cluesome_adapters.matrix.crypto.devices import RETRY_SECONDS, Devices
from cluesome_adapters.matrix.crypto.olm import ONE_TIME_KEY, Device, Olm, OutboundKey, key_revision
from cluesome_adapters.matrix.rooms.room import Room

log = logging.getLogger(__name__)

MEGOLM = "m.megolm.v1.aes-sha2"
_DEVICES_PER_REQUEST = 100
_TOP_UP_AFTER = 10
_LATE_SECONDS = 3600


class RoomKey:
    """The key to the bot's messages in one room, and who may have it."""

    def __init__(self, room_id: str) -> None:
        self.room_id = room_id
        self.session = OutboundKey()
        self.made_at = time.monotonic()
        self.secrets: dict[str, str] = {}
        """The exported key from each reader's arrival, so that sent late it still opens all."""
        self.holders: dict[Device, str] = {}
        """The devices that were sent it, and the Olm session in which each was."""
        self.late_readers: set[str] = set()
        """Those whose server had not answered when a message was sent."""


class Encryption:
    def __init__(self, server: Homeserver, store: Store, user: str, device_id: str) -> None:
        self._server, self._store = server, store
        self.device_id = device_id
        if store.get("device", "id") != device_id:
            store.clear("device")
            store.clear("olm")
            store.put("device", "id", device_id)
        self._olm = Olm(store, user, device_id)
        self.fingerprint = self._olm.ed25519
        self.decryption = Decryption(store, self._olm)
        self._devices = Devices(server, store, self._olm)
        self._keys: dict[str, RoomKey] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._late_keys: dict[RoomKey, float] = {}
        """Keys with late readers, and when to give up on those."""
        self._late_key_added = Signal()
        self._may_lack_one_time_keys = self._lacks_fallback_key = False

    @property
    def revision(self) -> int:
        return key_revision(self._store)

    def take(self, batch: Json) -> bool:
        """Take the keys and key counts from a sync. Returns whether anyone's devices changed."""
        # A server may leave out a count of zero.
        count = number(batch, "device_one_time_keys_count", ONE_TIME_KEY)
        self._may_lack_one_time_keys = self._is_too_few(count)
        if "device_unused_fallback_key_types" in batch:
            unused = texts(batch, "device_unused_fallback_key_types")
            self._lacks_fallback_key = ONE_TIME_KEY not in unused
        for event in tables(batch, "to_device", "events"):
            self.decryption.receive(event)
        users = texts(batch, "device_lists", "changed") + texts(batch, "device_lists", "left")
        for user in users:
            self._devices.note_change(user)
        return bool(users)

    async def publish_device(self) -> None:
        await self._upload(self._olm.make_first_keys() | self._olm.make_fallback_key())

    async def top_up_keys(self) -> None:
        """Replace the one-time keys and the fallback key that others have used up."""
        if self._lacks_fallback_key:
            await self._upload(self._olm.make_fallback_key())
            self._lacks_fallback_key = False
        if self._may_lack_one_time_keys:
            # The sync's count may be older than the last upload.
            reply = await self._server.post("keys/upload", {})
            count = number(reply, "one_time_key_counts", ONE_TIME_KEY)
            if self._is_too_few(count):
                await self._upload(self._olm.make_one_time_keys(count))
            self._may_lack_one_time_keys = False

    async def encrypt(self, room: Room, readers: Collection[str], content: Json) -> Json:
        key = await self.prepare(room, readers)
        if late := self._devices.pending(readers):
            key.late_readers.update(late)
            self._late_keys[key] = time.monotonic() + _LATE_SECONDS
            self._late_key_added.fire()
        event = {"type": "m.room.message", "content": content, "room_id": room.id}
        return {
            "algorithm": MEGOLM,
            "ciphertext": key.session.encrypt(json.dumps(event, separators=(",", ":"))),
            "session_id": key.session.id,
            "sender_key": self._olm.curve25519,
            "device_id": self.device_id,
        }

    async def prepare(self, room: Room, readers: Collection[str]) -> RoomKey:
        """See that the room's current key is held by the readers' devices, and by no others."""
        async with self._locks.setdefault(room.id, asyncio.Lock()):
            await self._devices.learn(readers)
            key = self._keys.get(room.id)
            if key is None or self.is_spent(room) or self._has_other_holders(key, readers):
                key = self._keys[room.id] = RoomKey(room.id)
            key.secrets = dict.fromkeys(readers, key.session.export()) | key.secrets
            await self._share(key, readers)
            return key

    async def cannot_read(self, user: str) -> bool:
        """Whether their server has said that no device of theirs can decrypt."""
        await self._devices.learn([user])
        return not self._devices.pending([user]) and not self._devices.of(user)

    def is_spent(self, room: Room) -> bool:
        """Whether the room's settings call for a new key."""
        key = self._keys.get(room.id)
        return key is not None and (
            key.session.messages_sent >= room.rotation_messages
            or time.monotonic() - key.made_at >= room.rotation_seconds
        )

    async def share_late_keys(self) -> None:
        """Once a slow server answers, let its users read what was sent in the meantime."""
        with closing(self._devices):
            while True:
                await self._late_key_added.until(lambda: self._late_keys)
                seen = self._devices.answered.count
                for key in list(self._late_keys):
                    try:
                        await self._share_late(key)
                    except REQUEST_ERRORS as error:
                        log.debug("cannot share a key late: %s", error)
                if self._late_keys:
                    await self._devices.answered.after(seen, RETRY_SECONDS)

    async def _share_late(self, key: RoomKey) -> None:
        users = set(key.late_readers)
        await self._devices.learn(users)
        ready = users.difference(self._devices.pending(users))
        await self._share(key, ready)
        key.late_readers -= ready
        if not key.late_readers or self._late_keys[key] < time.monotonic():
            del self._late_keys[key]

    def _is_too_few(self, one_time_keys: int) -> bool:
        return one_time_keys < self._olm.most_one_time_keys - _TOP_UP_AFTER

    async def _upload(self, keys: Json) -> None:
        # Saved first: a key that the server hands out must never be one that a crash has lost.
        self._store.commit()
        await self._server.post("keys/upload", keys)

    def _has_other_holders(self, key: RoomKey, readers: Collection[str]) -> bool:
        """Whether a reader has left, or has logged a device out."""
        return bool(key.secrets.keys() - readers) or any(
            device not in self._devices.of(device.user) for device in key.holders
        )

    async def _share(self, key: RoomKey, readers: Iterable[str]) -> None:
        # Sending it again in a new session makes a device whose old one broke switch over.
        devices = [
            device
            for user in readers
            for device in self._devices.of(user)
            if self._olm.session_id(device) != key.holders.get(device, "")
        ]
        for start in range(0, len(devices), _DEVICES_PER_REQUEST):
            await self._send_key(key, devices[start : start + _DEVICES_PER_REQUEST])

    async def _send_key(self, key: RoomKey, devices: list[Device]) -> None:
        messages: Json = {}
        sessions = {}
        for device in devices:
            content = {
                "algorithm": MEGOLM,
                "room_id": key.room_id,
                "session_id": key.session.id,
                "session_key": key.secrets[device.user],
            }
            encrypted = self._olm.encrypt(device, "m.room_key", content)
            messages.setdefault(device.user, {})[device.id] = encrypted
            sessions[device] = self._olm.session_id(device)
            # A request that fails may still have delivered the key.
            key.holders.setdefault(device, "")
            await asyncio.sleep(0)
        # Saved first: a ratchet that went back after a crash would reuse its keys.
        self._store.commit()
        endpoint = path("sendToDevice", "m.room.encrypted", uuid.uuid4().hex)
        await self._server.put(endpoint, {"messages": messages})
        key.holders |= sessions
