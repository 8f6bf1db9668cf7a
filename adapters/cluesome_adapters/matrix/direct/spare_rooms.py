"""Empty direct rooms, made ahead of need because a server allows about one a minute."""

import logging
import time

from cluesome_adapters.matrix.client.api import Homeserver, Refused
from cluesome_adapters.matrix.client.json_fields import text
from cluesome_adapters.matrix.client.settings import Settings
from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.crypto.encryption import MEGOLM
from cluesome_adapters.matrix.messages.writing import topic
from cluesome_adapters.matrix.rooms.room import SPARE_MARK, Room
from cluesome_adapters.matrix.rooms.roster import Roster
from cluesome_chat.adapter import Throttled

log = logging.getLogger(__name__)

_PAUSE_AFTER_FAILURE = 60


class SpareRooms:
    def __init__(
        self, server: Homeserver, settings: Settings, roster: Roster, store: Store
    ) -> None:
        self._server, self._settings, self._roster, self._store = server, settings, roster, store
        # Stored, because an invite that timed out may still have reached its person.
        self._owners: dict[str, str] = store.all("offer")
        self.next_creation = 0.0
        """By the monotonic clock, when the server will allow another room."""

    @property
    def are_too_few(self) -> bool:
        free = [room for room in self._unused() if room.id not in self._owners]
        return len(free) < self._settings.spare_rooms

    def was_offered_to(self, user: str) -> bool:
        return user in self._owners.values()

    def find(self, user: str) -> Room | None:
        """An empty room that is theirs already, or else one that is nobody's."""
        rooms = [room for room in self._unused() if self._owners.get(room.id, user) == user]
        return max(rooms, key=lambda room: room.id in self._owners, default=None)

    def give(self, room: Room, user: str) -> None:
        self._owners[room.id] = user
        self._store.put("offer", room.id, user)
        self._store.commit()

    async def create(self) -> None:
        games = self._settings.rooms
        state = {
            "m.room.encryption": {"algorithm": MEGOLM},
            "m.room.history_visibility": {"history_visibility": "invited"},
        }
        request = {
            "preset": "private_chat",
            "creation_content": {SPARE_MARK: True},
            # With several game rooms, there is no telling yet which one its person may see.
            "topic": topic(self._roster.link_to_game(games[0]) if len(games) == 1 else ""),
            "initial_state": [{"type": kind, "content": value} for kind, value in state.items()],
            "power_level_content_override": {"invite": 100},
        }
        try:
            room_id = text(await self._server.post("createRoom", request), "room_id")
        except Throttled as throttled:
            self.next_creation = time.monotonic() + throttled.seconds
            log.debug("the server allows no new room for %.0f seconds", throttled.seconds)
        except (OSError, Refused) as error:
            self.next_creation = time.monotonic() + _PAUSE_AFTER_FAILURE
            log.warning("cannot make a direct room: %s", error)
        else:
            log.info("made a spare direct room")
            await self._roster.changed.until(lambda: room_id in self._roster.rooms, 10)

    def _unused(self) -> list[Room]:
        roster = self._roster
        return [room for room in roster.rooms.values() if room.is_unused_spare(roster.bot)]
