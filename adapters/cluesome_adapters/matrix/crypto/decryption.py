"""Reading encrypted room events, with the checks that the Matrix specification asks for.

Megolm cannot tell when a member passes on another's key as their own.
"""

import json

from cachetools import FIFOCache

from cluesome_adapters.matrix.client.json_fields import Json, table, text
from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.crypto.olm import InboundKey, Olm

# Clients change keys every 100 messages by default, so this is usually all of a key's messages.
_MOST_INDEXES = 100
_MOST_WITHHELD = 1000


class Decryption:
    def __init__(self, store: Store, olm: Olm) -> None:
        self._store, self._olm = store, olm
        self._withheld = FIFOCache[tuple[str, str], str](_MOST_WITHHELD)

    def receive(self, event: Json) -> None:
        """Take a to-device event, which may bring a room key or say why none is coming."""
        sender = text(event, "sender")
        if event.get("type") == "m.room_key.withheld":
            session_id = text(event, "content", "session_id")
            self._withheld[sender, session_id] = text(event, "content", "code")
        elif key := self._olm.decrypt(event):
            self._keep(key, sender)

    def withheld_code(self, event: Json) -> str:
        """Why the sender says that the bot gets no key to this event, such as `m.unverified`."""
        return self._withheld.get((text(event, "sender"), text(event, "content", "session_id")), "")

    def decrypt(self, room_id: str, event: Json) -> Json | None:
        """The event as its sender wrote it, or None if it is a replay or has no key from them."""
        name, sender = f"{room_id} {text(event, 'content', 'session_id')}", text(event, "sender")
        key = self._load(room_id, name)
        # A key stored by release 1.0 has no record, and goes to the first sender that it fits.
        use = self._store.get("megolm_use", name) or {"senders": [sender], "events": {}}
        if key is None or sender not in use["senders"]:
            return None
        try:
            plaintext, index = key.decrypt(text(event, "content", "ciphertext"))
            inner = json.loads(plaintext)
        except (ValueError, RecursionError):
            return None
        if text(inner, "room_id") != room_id:
            return None
        events = _with_event(use["events"], index, text(event, "event_id"))
        if events is None:
            return None
        self._store.put("megolm_use", name, use | {"events": events})
        content = table(inner, "content")
        if relation := table(event, "content", "m.relates_to"):
            content["m.relates_to"] = relation
        return event | {"type": text(inner, "type"), "content": content}

    def _load(self, room_id: str, name: str) -> InboundKey | None:
        pickle = self._store.get("megolm", name)
        try:
            return InboundKey.from_pickle(pickle, room_id) if pickle else None
        except ValueError:
            raise self._store.damaged("a room key cannot be read") from None

    def _keep(self, key: InboundKey, sender: str) -> None:
        name = f"{key.room_id} {key.id}"
        known = self._load(key.room_id, name)
        if known is None or key.first_index < known.first_index:
            self._store.put("megolm", name, key.pickle())
        # Any member can pass on another's key as their own. If only the first sender counted,
        # that would silence its real owner.
        use = self._store.get("megolm_use", name) or {"senders": [], "events": {}}
        self._store.put("megolm_use", name, use | {"senders": sorted({*use["senders"], sender})})


def _with_event(events: dict[str, str], index: int, event_id: str) -> dict[str, str] | None:
    """A key's latest event ids by index, with this one added. None if the index may be a repeat."""
    if events.get(str(index), event_id) != event_id:
        return None
    events = events | {str(index): event_id}
    latest = sorted(events, key=int)[-_MOST_INDEXES:]
    return {kept: events[kept] for kept in latest} if str(index) in latest else None
