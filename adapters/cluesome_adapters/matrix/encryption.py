"""End-to-end encryption for the bot's device, on nio's Olm machine."""

import asyncio
import contextlib
import json
import logging
import math
import time
import uuid
from collections.abc import Collection

from nio import KeysClaimResponse, KeysQueryResponse, OlmEvent, ToDeviceEvent
from nio.crypto import Olm, OlmDevice

from cluesome_adapters.matrix.api import Homeserver, path
from cluesome_adapters.matrix.keyring import Keyring
from cluesome_adapters.matrix.shapes import Json, number, table, tables, text, texts
from cluesome_adapters.matrix.store import Store

log = logging.getLogger(__name__)

# nio's warnings quote decrypted content.
logging.getLogger("nio").setLevel(logging.CRITICAL + 1)

MEGOLM = "m.megolm.v1.aes-sha2"
_ONE_TIME_KEY = "signed_curve25519"
# One dead server, or one device out of keys, must not slow every message to the room.
_FEDERATION_MILLISECONDS = 3000
_RETRY_SECONDS = 60


class Encryption:
    def __init__(self, server: Homeserver, store: Store, user: str, device_id: str) -> None:
        self._server, self._store = server, store
        self.device_id = device_id
        self.keyring = Keyring(store, device_id)
        self._olm = Olm(user, device_id, self.keyring)
        self._lock = asyncio.Lock()
        self._next_query: dict[str, float] = {}
        self._next_claim: dict[str, float] = {}

    @property
    def fingerprint(self) -> str:
        return str(self._olm.account.identity_keys["ed25519"])

    @property
    def is_short_of_keys(self) -> bool:
        count = self._olm.uploaded_key_count
        return count is not None and count < self._olm.account.max_one_time_keys - 10

    async def publish(self, *, with_device: bool = False) -> None:
        """Top up the one-time keys with which others open a session."""
        account = self._olm.account
        account.shared = not with_device
        keys = self._olm.share_keys()
        # Saved first: a key that the server hands out must never be one that a crash has lost.
        account.mark_keys_as_published()
        self._olm.save_account()
        self._store.commit()
        self._olm.uploaded_key_count = None
        await self._server.post("keys/upload", keys)

    def absorb(self, batch: Json) -> bool:
        """Take the keys and key counts from a sync. Returns whether anyone's devices changed."""
        if "device_one_time_keys_count" in batch:
            count = number(batch, "device_one_time_keys_count", _ONE_TIME_KEY)
            self._olm.uploaded_key_count = count
        for event in tables(batch, "to_device", "events"):
            # nio raises errors of many kinds at a malformed event.
            with contextlib.suppress(Exception):
                if isinstance(parsed := ToDeviceEvent.parse_event(event), OlmEvent):
                    self._olm.decrypt_event(parsed)
        if tables(batch, "to_device", "events"):
            # Opening a session uses up a one-time key after nio has saved the account.
            self._olm.save_account()
        users = texts(batch, "device_lists", "changed") + texts(batch, "device_lists", "left")
        for user in users:
            self._next_query.pop(user, None)
        return bool(users)

    def decrypt(self, room_id: str, event: Json) -> Json | None:
        """The event as its sender wrote it, or None if no key that has arrived opens it."""
        key = self.keyring.room_key(room_id, text(event, "content", "session_id"))
        if key is None:
            return None
        try:
            inner = json.loads(key.decrypt(text(event, "content", "ciphertext"))[0])
        except (ValueError, RecursionError):
            return None
        content = table(inner, "content")
        if relation := table(event, "content", "m.relates_to"):
            content["m.relates_to"] = relation
        return event | {"type": text(inner, "type"), "content": content}

    async def encrypt(self, room_id: str, readers: Collection[str], content: Json) -> Json:
        await self.prepare(room_id, readers)
        event = {"type": "m.room.message", "content": content}
        return dict(self._olm.group_encrypt(room_id, event))

    async def prepare(self, room_id: str, readers: Collection[str]) -> None:
        """See that the room's current key is held by the readers' devices, and by no others."""
        while not self._is_prepared(room_id, readers):
            async with self._lock:
                await self._query(readers)
                await self._claim(readers)
                await self._share(room_id, readers)

    async def can_read(self, user: str) -> bool:
        async with self._lock:
            await self._query([user])
        return bool(self._devices([user]))

    def is_spent(self, room_id: str) -> bool:
        session = self._olm.outbound_group_sessions.get(room_id)
        return session is not None and bool(session.expired)

    def _is_prepared(self, room_id: str, readers: Collection[str]) -> bool:
        session = self._olm.outbound_group_sessions.get(room_id)
        return (
            session is not None
            and session.shared
            and not session.expired
            and not self._unknown(readers)
            and not self._sessionless(readers)
            and session.users_shared_with == self._reachable(readers)
        )

    def _devices(self, users: Collection[str]) -> list[OlmDevice]:
        known = self._olm.device_store
        devices = (device for user in users for device in known.active_user_devices(user))
        # nio shares no key with a device that has our id, whoever owns it.
        return [device for device in devices if device.id != self.device_id]

    def _unknown(self, users: Collection[str]) -> list[str]:
        now = time.monotonic()
        return [user for user in users if self._next_query.get(user, 0) <= now]

    def _sessionless(self, users: Collection[str]) -> list[OlmDevice]:
        now, sessions = time.monotonic(), self._olm.session_store
        return [
            device
            for device in self._devices(users)
            if (device in self._olm.wedged_devices or not sessions.get(device.curve25519))
            and self._next_claim.get(device.curve25519, 0) <= now
        ]

    def _reachable(self, users: Collection[str]) -> set[tuple[str, str]]:
        return {
            (device.user_id, device.id)
            for device in self._devices(users)
            if self._olm.session_store.get(device.curve25519)
        }

    async def _query(self, readers: Collection[str]) -> None:
        if not (users := self._unknown(readers)):
            return
        # Still due, but now `absorb` can show that a change came while the request was out.
        self._next_query |= dict.fromkeys(users, 0)
        wanted: Json = {user: [] for user in users}
        request = {"device_keys": wanted, "timeout": _FEDERATION_MILLISECONDS}
        reply = await self._server.post("keys/query", request)
        for user in users:
            failed = user.partition(":")[2] in table(reply, "failures")
            if not failed:
                self._learn_devices(user, table(reply, "device_keys", user))
            if user in self._next_query:
                self._next_query[user] = time.monotonic() + _RETRY_SECONDS if failed else math.inf

    def _learn_devices(self, user: str, devices: Json) -> None:
        # nio raises at a malformed device, which would hide the ones after it.
        sound = {}
        for device_id, keys in devices.items():
            signer = text(keys, "keys", f"ed25519:{device_id}")
            curve_key = text(keys, "keys", f"curve25519:{device_id}")
            is_whole = curve_key and text(keys, "user_id") and text(keys, "device_id")
            with contextlib.suppress(Exception):
                if is_whole and self._olm.verify_json(keys, signer, user, device_id):
                    sound[device_id] = keys | {"unsigned": {}}
        self._olm.handle_response(KeysQueryResponse({user: sound}, {}))

    async def _claim(self, readers: Collection[str]) -> None:
        if not (devices := self._sessionless(readers)):
            return
        wanted: Json = {}
        for device in devices:
            wanted.setdefault(device.user_id, {})[device.id] = _ONE_TIME_KEY
        request = {"one_time_keys": wanted, "timeout": _FEDERATION_MILLISECONDS}
        reply = await self._server.post("keys/claim", request)
        for device in devices:
            self._next_claim[device.curve25519] = time.monotonic() + _RETRY_SECONDS
            key = table(reply, "one_time_keys", device.user_id, device.id)
            if device in self._olm.wedged_devices:
                # Fresh room keys, sent over the new session, make the device switch to it.
                self._olm.wedged_devices.remove(device)
                for session in self._olm.outbound_group_sessions.values():
                    session.users_shared_with.discard((device.user_id, device.id))
            try:
                self._olm.handle_response(KeysClaimResponse({device.user_id: {device.id: key}}, {}))
            except Exception:
                log.info("device %r of %s has no usable key", device.id, device.user_id)

    async def _share(self, room_id: str, readers: Collection[str]) -> None:
        session = self._olm.outbound_group_sessions.get(room_id)
        if not session or session.expired or session.users_shared_with - self._reachable(readers):
            self._olm.create_outbound_group_session(room_id)
            session = self._olm.outbound_group_sessions[room_id]
        # nio would start afresh for each newcomer if the session were marked as shared.
        session.shared = False
        parcels = list(self._olm.share_group_session_parallel(room_id, list(readers)))
        # Saved first: a ratchet that went back after a crash would reuse its keys.
        self._store.commit()
        for devices, parcel in parcels:
            endpoint = path("sendToDevice", "m.room.encrypted", uuid.uuid4().hex)
            await self._server.put(endpoint, parcel)
            session.users_shared_with |= devices
        session.shared = True
