"""Making direct rooms, some of them ahead of need, since Synapse allows about one a minute."""

import logging
import time

from cluesome_adapters.matrix.client.api import ApiError, Homeserver
from cluesome_adapters.matrix.client.json_fields import Json, text
from cluesome_adapters.matrix.client.settings import Settings
from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.crypto.encryption import MEGOLM
from cluesome_adapters.matrix.rooms.room import SPARE_MARK, Room
from cluesome_adapters.matrix.rooms.roster import Roster
from cluesome_chat.adapter import Link, Throttled

log = logging.getLogger(__name__)

_PAUSE_AFTER_FAILURE = 60


def welcome(link: Link, game: str) -> str:
    # What to do comes first, since a phone shows only the first few words of a topic.
    return link.translate(
        "Send me four words, phrases or names here for others to clue, like: "
        "igloo; piece of cake; Marie Curie; tuba. Later, send your answers here too. "
        "Welcome to Cluesome, where the aim is a clue that somebody gets but most people miss. "
        "Some games are played differently, and then I will say so.",
        room=game,
    )


class SpareRooms:
    def __init__(
        self, server: Homeserver, settings: Settings, roster: Roster, store: Store, link: Link
    ) -> None:
        self._server, self._settings, self._roster = server, settings, roster
        self._store, self._link = store, link
        # Stored, because an invite that timed out may still have reached its person.
        self._owners: dict[str, str] = store.all("offer")
        self.next_creation = 0.0
        """By the monotonic clock, when the server will allow another room."""

    @property
    def are_too_few(self) -> bool:
        return len(self.unused_by("")) < self._settings.spare_rooms

    def was_offered_to(self, user: str) -> bool:
        return user in self._owners.values()

    def unused_by(self, owner: str) -> list[Room]:
        """The empty rooms that are kept for this person or, given "", for nobody yet."""
        rooms = (r for r in self._roster.rooms.values() if r.is_unused_spare(self._roster.bot))
        return [room for room in rooms if self._owners.get(room.id, room.made_for) == owner]

    def give(self, room_id: str, user: str) -> None:
        self._owners[room_id] = user
        self._store.put("offer", room_id, user)
        self._store.commit()

    async def restock(self) -> None:
        games = self._settings.rooms
        # With several game rooms, there is no telling yet which one its person may see.
        topic = self._topic(games[0], has_link=len(games) == 1)
        try:
            await self._create({"topic": topic, "creation_content": {SPARE_MARK: True}}, 20)
            log.info("made a spare direct room")
        except Throttled as throttled:
            log.debug("the server allows no new room for %.0f seconds", throttled.seconds)
        except (OSError, ApiError) as error:
            self.next_creation = time.monotonic() + _PAUSE_AFTER_FAILURE
            log.warning("cannot make a direct room: %s", error)

    async def create_for(self, user: str, game: str, seconds: float) -> str:
        """Make a room and invite them in one request. If that fails, the room may still be made."""
        request = {
            "topic": self._topic(game, has_link=True),
            "creation_content": {SPARE_MARK: user},
            "invite": [user],
            "is_direct": True,
        }
        return await self._create(request, seconds)

    async def _create(self, request: Json, seconds: float) -> str:
        state = {
            "m.room.encryption": {"algorithm": MEGOLM},
            "m.room.history_visibility": {"history_visibility": "invited"},
        }
        request |= {
            "preset": "private_chat",
            "initial_state": [{"type": kind, "content": value} for kind, value in state.items()],
            "power_level_content_override": {"invite": 100},
        }
        try:
            room_id = text(await self._server.post("createRoom", request, seconds), "room_id")
        except Throttled as throttled:
            self.next_creation = time.monotonic() + throttled.seconds
            raise
        # A sync can show a room that is half made. The topic is set last.
        rooms = self._roster.rooms
        await self._roster.changed.until(lambda: room_id in rooms and rooms[room_id].topic, 10)
        return room_id

    def _topic(self, game: str, *, has_link: bool) -> str:
        """The welcome, and advice for a client that cannot decrypt and so sees only the topic."""
        where = self._link.translate("The game is in {link}", room=game)
        where = f" {where.format(link=self._roster.link_to_game(game))}" if has_link else ""
        way_in = self._link.translate(
            "If your app cannot read or write here, open an unencrypted chat with me.", room=game
        )
        return f"{welcome(self._link, game)}{where}\n{way_in}"
