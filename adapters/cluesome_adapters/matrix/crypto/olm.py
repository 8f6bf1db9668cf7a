"""The bot's Olm device. It makes no requests, and is the only module that imports nio.

nio offers its Olm machine only as a part of its client, so all of this is nio's internals. That is
why setup.cfg holds nio to one minor version.

We do not use the client of nio 0.26, because it blocks the loop while it shares a key, waits for
every member's server, and has no fallback key or cross-signing.
"""

import logging
from datetime import datetime
from typing import NamedTuple

from nio import OlmEvent, ToDeviceEvent
from nio import crypto as nio

from cluesome_adapters.matrix.client.json_fields import Json, text
from cluesome_adapters.matrix.client.store import Store

# nio's warnings quote decrypted content.
logging.getLogger("nio").setLevel(logging.CRITICAL + 1)

ONE_TIME_KEY = "signed_curve25519"


class Device(NamedTuple):
    user: str
    id: str
    ed25519: str
    curve25519: str


class InboundKey:
    """A Megolm session with which someone else's messages are read."""

    def __init__(self, session: nio.InboundGroupSession) -> None:
        self._session = session
        self.id: str = session.id
        self.room_id: str = session.room_id
        self.first_index: int = session.first_known_index

    @classmethod
    def from_pickle(cls, pickle: str, room_id: str) -> "InboundKey":
        return cls(nio.InboundGroupSession.from_pickle(pickle.encode(), "", "", room_id))

    def pickle(self) -> str:
        return str(self._session.pickle().decode())

    def decrypt(self, ciphertext: str) -> tuple[str, int]:
        """The plaintext and its index in the session. Raises `ValueError` if it does not fit."""
        plaintext, index = self._session.decrypt(ciphertext)
        return plaintext, index


class OutboundKey:
    """A Megolm session with which the bot's messages are written."""

    def __init__(self) -> None:
        # Bypass nio's wrapper, which has its own rules for when to rotate.
        self._session = nio.OutboundGroupSession()._session
        self.id: str = self._session.session_id

    @property
    def messages_sent(self) -> int:
        return int(self._session.message_index)

    def export(self) -> str:
        """The secret that opens the next message and all later ones."""
        return str(self._session.session_key.to_base64())

    def encrypt(self, plaintext: str) -> str:
        return str(self._session.encrypt(plaintext.encode()).to_base64())


class Olm:
    def __init__(self, store: Store, user: str, device_id: str) -> None:
        self.user, self.device_id = user, device_id
        self._storage = _Storage(store)
        self._machine = nio.Olm(user, device_id, self._storage)
        self.ed25519: str = self._machine.account.identity_keys["ed25519"]
        self.curve25519: str = self._machine.account.identity_keys["curve25519"]
        self.most_one_time_keys: int = self._machine.account.max_one_time_keys

    def make_first_keys(self) -> Json:
        """What a new device uploads: its identity, and a full set of one-time keys."""
        self._machine.account.shared = False
        return self._published(self._machine.share_keys())

    def make_one_time_keys(self, still_on_server: int) -> Json:
        self._machine.account.shared = True
        self._machine.uploaded_key_count = still_on_server
        return self._published(self._machine.share_keys())

    def make_fallback_key(self) -> Json:
        """The key that the server hands out once the one-time keys are gone."""
        account = self._machine.account._account
        account.generate_fallback_key()
        ((key_id, key),) = account.fallback_key.items()
        signed: Json = {"key": key.to_base64(), "fallback": True}
        signature = self._machine.sign_json(signed)
        signed["signatures"] = {self.user: {f"ed25519:{self.device_id}": signature}}
        return self._published({"fallback_keys": {f"{ONE_TIME_KEY}:{key_id}": signed}})

    def add_device(self, user: str, device_id: str, keys: Json) -> Device | None:
        """Take in one device from a key query, unless it is malformed or not properly signed."""
        ed25519 = text(keys, "keys", f"ed25519:{device_id}")
        device = Device(user, device_id, ed25519, text(keys, "keys", f"curve25519:{device_id}"))
        if (text(keys, "user_id"), text(keys, "device_id")) != (user, device_id):
            return None
        if not device.curve25519 or not self._is_signed_by(device, keys):
            return None
        # Bypass `DeviceStore.add`, which scans every device.
        known = self._machine.device_store[user]
        if device_id in known and known[device_id].ed25519 != ed25519:
            return None
        identity = {"ed25519": ed25519, "curve25519": device.curve25519}
        known[device_id] = nio.OlmDevice(user, device_id, identity)
        return device

    def session_id(self, device: Device) -> str:
        """The id of the session in which the bot writes to a device, or "" if there is none."""
        return next(iter(self._storage.session_ids.get(device.curve25519, [])), "")

    def needs_session(self, device: Device) -> bool:
        """Whether there is no session, or nio has found that the device's messages fit none."""
        return not self.session_id(device) or self._known(device) in self._machine.wedged_devices

    def open_session(self, device: Device, one_time_key: Json) -> bool:
        if not self._is_signed_by(device, one_time_key):
            return False
        try:
            key = text(one_time_key, "key")
            session = nio.OutboundSession(self._machine.account, device.curve25519, key)
        except ValueError:
            return False
        self._storage.save_session(device.curve25519, session)
        if self._known(device) in self._machine.wedged_devices:
            self._machine.wedged_devices.remove(self._known(device))
        return True

    def encrypt(self, device: Device, kind: str, content: Json) -> Json:
        session = self._storage.get(device.curve25519)
        return dict(self._machine._olm_encrypt(session, self._known(device), kind, content))

    def decrypt(self, event: Json) -> InboundKey | None:
        """Read a to-device event, and return the room key in it, if there is one."""
        self._storage.received = None
        try:
            if isinstance(parsed := ToDeviceEvent.parse_event(event), OlmEvent):
                self._machine.decrypt_event(parsed)
                # Opening a session uses up a one-time key after nio has saved the account.
                self._machine.save_account()
        except Exception:  # nio raises errors of many kinds at a malformed event.
            return None
        return self._storage.received

    def _published(self, keys: Json) -> Json:
        self._machine.account.mark_keys_as_published()
        self._machine.save_account()
        return keys

    def _known(self, device: Device) -> nio.OlmDevice:
        return self._machine.device_store[device.user][device.id]

    def _is_signed_by(self, device: Device, value: Json) -> bool:
        try:
            return bool(self._machine.verify_json(value, device.ed25519, device.user, device.id))
        except (TypeError, ValueError):
            return False


def fingerprint_of(pickle: str) -> str:
    """The Ed25519 key of a stored device. Raises `ValueError` if that cannot be read."""
    return str(nio.OlmAccount.from_pickle(pickle.encode()).identity_keys["ed25519"])


def key_revision(store: Store) -> int:
    """How many times the device's keys have changed."""
    return int(store.get("device", "revision") or 0)


class _Storage:
    """What nio's machine takes for its store, its session store and its room key store.

    Sessions are read from disk as needed, so that neither starting nor memory grows with them.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self.received: InboundKey | None = None
        self.session_ids: dict[str, list[str]] = {}
        """By the other device's Curve25519 key, with the last used first."""
        for session_id, saved in sorted(store.all("olm").items(), key=lambda row: row[1]["used"]):
            self.session_ids.setdefault(saved["peer"], []).insert(0, session_id)

    def load_account(self) -> nio.OlmAccount | None:
        pickle = self._store.get("device", "account")
        try:
            return nio.OlmAccount.from_pickle(pickle.encode()) if pickle else None
        except ValueError:
            raise self._store.damaged("the device's keys cannot be read") from None

    def save_account(self, account: nio.OlmAccount) -> None:
        self._put("device", "account", account.pickle().decode())

    def __getitem__(self, peer: str) -> list[nio.Session]:
        return [self._load_session(session_id) for session_id in self.session_ids.get(peer, [])]

    def get(self, peer: str) -> nio.Session | None:
        return self._load_session(self.session_ids[peer][0]) if peer in self.session_ids else None

    def save_session(self, peer: str, session: nio.Session) -> None:
        others = [other for other in self.session_ids.get(peer, []) if other != session.id]
        self.session_ids[peer] = [session.id, *others]
        saved = {
            "peer": peer,
            "pickle": session.pickle().decode(),
            "created": session.creation_time.timestamp(),
            "used": session.use_time.timestamp(),
        }
        self._put("olm", session.id, saved)

    def save_inbound_group_session(self, session: nio.InboundGroupSession) -> None:
        self.received = InboundKey(session)

    def add(self, *session: object) -> None:
        """Do nothing, since nio next calls one of the two save methods above."""

    def load_sessions(self) -> "_Storage":
        return self

    def load_inbound_group_sessions(self) -> "_Storage":
        return self

    def load_device_keys(self) -> nio.DeviceStore:
        """Other people's devices are asked for afresh on each connection."""
        return nio.DeviceStore()

    def load_outgoing_key_requests(self) -> Json:
        return {}

    def _load_session(self, session_id: str) -> nio.Session:
        saved = self._store.get("olm", session_id)
        created, used = map(datetime.fromtimestamp, (saved["created"], saved["used"]))
        try:
            return nio.Session.from_pickle(saved["pickle"].encode(), created, use_time=used)
        except ValueError:
            raise self._store.damaged("a session's keys cannot be read") from None

    def _put(self, kind: str, key: str, value: object) -> None:
        self._store.put(kind, key, value)
        self._store.put("device", "revision", key_revision(self._store) + 1)
