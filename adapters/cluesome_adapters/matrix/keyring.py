"""Where nio's Olm machine keeps its keys: the store interface that it calls, over our `Store`."""

from datetime import datetime

from nio.crypto import DeviceStore, InboundGroupSession, OlmAccount, Session, SessionStore

from cluesome_adapters.matrix.store import Store


class Keyring:
    def __init__(self, store: Store, device_id: str) -> None:
        self._store = store
        if store.get("device", "id") != device_id:
            for kind in "device", "olm":
                store.clear(kind)
            store.put("device", "id", device_id)

    @property
    def revision(self) -> int:
        """How many times this device's keys have changed."""
        return int(self._store.get("device", "revision") or 0)

    def room_key(self, room_id: str, session_id: str) -> InboundGroupSession | None:
        pickle = self._store.get("megolm", f"{room_id} {session_id}")
        return pickle and InboundGroupSession.from_pickle(pickle.encode(), "", "", room_id)

    def _put(self, kind: str, key: str, value: object) -> None:
        self._store.put(kind, key, value)
        self._store.put("device", "revision", self.revision + 1)

    # The rest is called by nio.

    def load_account(self) -> OlmAccount | None:
        pickle = self._store.get("device", "account")
        return pickle and OlmAccount.from_pickle(pickle.encode())

    def save_account(self, account: OlmAccount) -> None:
        self._put("device", "account", account.pickle().decode())

    def load_sessions(self) -> SessionStore:
        sessions = SessionStore()
        for saved in self._store.all("olm").values():
            created, used = map(datetime.fromtimestamp, (saved["created"], saved["used"]))
            session = Session.from_pickle(saved["pickle"].encode(), created, use_time=used)
            sessions.add(saved["peer"], session)
        return sessions

    def save_session(self, curve_key: str, session: Session) -> None:
        saved = {
            "peer": curve_key,
            "pickle": session.pickle().decode(),
            "created": session.creation_time.timestamp(),
            "used": session.use_time.timestamp(),
        }
        self._put("olm", session.id, saved)

    def load_inbound_group_sessions(self) -> "Keyring":
        """Room keys are read from disk as needed, so that memory does not grow with them."""
        return self

    def add(self, session: InboundGroupSession) -> None:
        """nio follows this with `save_inbound_group_session`."""

    def save_inbound_group_session(self, session: InboundGroupSession) -> None:
        known = self.room_key(session.room_id, session.id)
        if known is None or session.first_known_index < known.first_known_index:
            self._put("megolm", f"{session.room_id} {session.id}", session.pickle().decode())

    def load_device_keys(self) -> DeviceStore:
        return DeviceStore()

    def save_device_keys(self, devices: object) -> None:
        """Other people's devices are asked for afresh on each connection."""

    def load_outgoing_key_requests(self) -> dict[str, object]:
        return {}

    def is_device_verified(self, device: object) -> bool:
        """Every device that the server lists for a member may read the room."""
        return True

    def is_device_blacklisted(self, device: object) -> bool:
        return False
