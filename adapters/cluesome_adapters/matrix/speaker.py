"""Putting events into rooms, and having the keys for that ready beforehand."""

import asyncio
import contextlib
import logging
import uuid

from cluesome_adapters.matrix.api import SETBACKS, Homeserver, path
from cluesome_adapters.matrix.bell import Bell
from cluesome_adapters.matrix.encryption import Encryption
from cluesome_adapters.matrix.room import Room
from cluesome_adapters.matrix.roster import Roster
from cluesome_adapters.matrix.writing import render
from cluesome_chat.adapter import Message

log = logging.getLogger(__name__)


class Speaker:
    def __init__(self, server: Homeserver, roster: Roster, encryption: Encryption) -> None:
        self._server, self._roster, self._encryption = server, roster, encryption
        self._receipts: dict[str, str] = {}
        self._receipt_due = Bell()

    async def say(self, room: Room, message: Message) -> None:
        kind, content = "m.room.message", render(message, self._roster.bot)
        if room.encrypted:
            # Whoever slips into a direct room at the last moment still gets no key.
            readers = {message.person} if message.person else self._readers(room)
            kind = "m.room.encrypted"
            content = await self._encryption.encrypt(room.id, readers, content)
        transaction = message.id or uuid.uuid4().hex
        await self._server.put(path("rooms", room.id, "send", kind, transaction), content)
        if self._encryption.is_spent(room.id):
            self._roster.changed.ring()

    def mark_read(self, room_id: str, event_id: str) -> None:
        self._receipts[room_id] = event_id
        self._receipt_due.ring()

    async def send_receipts(self) -> None:
        while True:
            await self._receipt_due.until(lambda: self._receipts)
            room_id = next(iter(self._receipts))
            endpoint = path("rooms", room_id, "receipt", "m.read", self._receipts.pop(room_id))
            with contextlib.suppress(*SETBACKS):
                await self._server.post(endpoint, {})

    async def share_keys_early(self) -> None:
        """While people are seated, spare their messages the wait for a key exchange."""
        roster = self._roster
        while True:
            rings = roster.changed.rings
            games = [roster.games.get(name) for name in set(roster.seats.values())]
            for room in games + [roster.direct_room(user) for user in roster.seats]:
                try:
                    if room and room.encrypted:
                        await self._encryption.prepare(room.id, self._readers(room))
                except SETBACKS as error:
                    log.debug("cannot share keys early: %s", error)
            # Changes come in runs, as when a lobby fills.
            await asyncio.sleep(0.2)
            await roster.changed.after(rings)

    def _readers(self, room: Room) -> set[str]:
        return room.members - {self._roster.bot}
