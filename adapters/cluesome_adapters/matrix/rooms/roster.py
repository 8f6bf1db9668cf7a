"""The bot's game rooms, its direct rooms and their members."""

import logging
from collections import ChainMap
from collections.abc import Iterable, Mapping, Set

from attrs import evolve

from cluesome_adapters.matrix.client.ids import link_to, localpart, server_name
from cluesome_adapters.matrix.client.json_fields import Json
from cluesome_adapters.matrix.client.settings import Settings
from cluesome_adapters.matrix.client.signal import Signal
from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.rooms.room import Room
from cluesome_chat.adapter import Link, Person

log = logging.getLogger(__name__)


class Roster:
    """The joined rooms and their members. Each change is reported to the `Link`."""

    def __init__(
        self, settings: Settings, store: Store, link: Link, seats: Mapping[str, str]
    ) -> None:
        self._settings, self._store, self._link = settings, store, link
        self.bot = settings.user
        self.seats = seats
        """The game room of each seated player."""
        self._rooms: dict[str, Room] = {}
        self.rooms: Mapping[str, Room] = self._rooms
        """Every room that the bot is in, by id."""
        self.games: Mapping[str, Room] = {}
        """The game rooms that the bot is in and may speak in, by their names in the config."""
        self.muted: Set[str] = set()
        """The names of those in which it may not. Their games wait, as after a kick."""
        self.refused: Set[str] = set()
        """The ids of game rooms that count as muted because the server forbade a message."""
        self.unreachable: Set[str] = set(store.all("unreachable"))
        """Those who declined or ignored an invite to a direct room, and have none."""
        self.changed = Signal()
        self._targets: dict[str, tuple[str, list[str]]] = {
            name: store.get("room", name) or (name if name.startswith("!") else "", [])
            for name in settings.rooms
        }
        self._direct_rooms: dict[str, list[Room]] = {}
        self._people: dict[str, Person] = {}

    def apply(self, changes: Iterable[tuple[str, Json]]) -> None:
        """Take state events with their room ids. One call for many events saves work."""
        for room_id, event in changes:
            if room_id not in self._rooms:
                self._rooms[room_id] = Room(room_id)
            self._rooms[room_id].apply(event)
        self._refresh()

    def remove(self, room_id: str) -> None:
        self._rooms.pop(room_id, None)
        self._refresh()

    def set_refused(self, room_ids: Set[str]) -> None:
        self.refused = room_ids
        self._refresh()

    def set_unreachable(self, users: Set[str]) -> None:
        if changed := users ^ self.unreachable:
            for user in changed:  # Stored, so that a game of days does not tell them at each start.
                self._store.put("unreachable", user, user in users or None)
            self.unreachable = users
            self._refresh()

    def target(self, name: str) -> tuple[str, list[str]]:
        """The id that a configured room has now, if known, and servers to join it through."""
        return self._targets[name]

    def set_target(self, name: str, room_id: str, servers: list[str]) -> None:
        self._save_target(name, room_id, servers)
        self._refresh()

    def configured_name(self, room_id: str) -> str | None:
        return next((name for name, (id_, _) in self._targets.items() if id_ == room_id), None)

    def is_game(self, room_id: str) -> bool:
        return self.configured_name(room_id) is not None

    def game_name(self, room: Room) -> str | None:
        return next((name for name, game in self.games.items() if game is room), None)

    def link_to_game(self, name: str) -> str:
        if name.startswith("#"):
            return link_to(name)
        return f"{link_to(self._targets[name][0])}?via={server_name(self.bot)}"

    def partner(self, room: Room) -> str | None:
        """The one other member of a direct room."""
        if len(room.joined) + len(room.invited) > 2 or self.is_game(room.id):
            return None
        others = room.members - {self.bot}
        return others.pop() if len(others) == 1 and room.could_be_direct else None

    def direct_room(self, user: str) -> Room | None:
        """A room with only the bot and this user. One that they have joined and use is best."""
        usual = self.usual_room(user)
        rooms = self._direct_rooms.get(user, [])
        return max(rooms, key=lambda room: (user in room.joined, room is usual), default=None)

    def joined_room(self, user: str) -> Room | None:
        """Their direct room, unless they are only invited to it."""
        room = self.direct_room(user)
        return room if room and user in room.joined else None

    def usual_room(self, user: str) -> Room | None:
        """The direct room last used with them, if they are still in it. Others may be too."""
        room = self.rooms.get(self._store.get("direct", user))
        return room if room and user in room.members and not room.successor else None

    def use(self, user: str, room: Room) -> None:
        if self._store.get("direct", user) != room.id:
            self._store.put("direct", user, room.id)

    def display_names(self, heard_in: Room) -> Mapping[str, str]:
        return ChainMap(heard_in.joined, *(room.joined for room in self.games.values()))

    def table_of(self, user: str) -> str | None:
        """The game room where they have a seat, or else any that they are in."""
        rooms, seat = self.person(user).rooms, self.seats.get(user)
        return seat if seat in rooms else min(rooms, default=None)

    def person(self, user: str, heard_in: Room | None = None) -> Person:
        games = {name: room for name, room in self.games.items() if user in room.joined}
        # Display names are per room. The one at their table comes first, a direct room's last.
        sources = sorted(games.values(), key=lambda room: room is not heard_in)
        source = games.get(self.seats.get(user, "")) or next(iter(sources), heard_in)
        moderated = [name for name, room in games.items() if room.is_moderator(user)]
        return Person(
            id=user,
            name=source.name_of(user) if source and user in source.joined else localpart(user),
            rooms=frozenset(games),
            moderates=frozenset(self._targets if user in self._settings.admins else moderated),
            verified=True,
            reachable=user not in self.unreachable or self.joined_room(user) is not None,
        )

    def _save_target(self, name: str, room_id: str, servers: list[str]) -> None:
        self._targets[name] = room_id, servers
        self._store.put("room", name, [room_id, servers])

    def _refresh(self) -> None:
        joined = {name: room for name in self._targets if (room := self._follow(name))}
        self.muted = {
            name
            for name, room in joined.items()
            if room.id in self.refused or not room.may_speak(self.bot)
        }
        before = self.games
        self.games = {name: room for name, room in joined.items() if name not in self.muted}
        self._direct_rooms = {}
        for room in self.rooms.values():
            if self.bot in room.joined and (partner := self.partner(room)):
                self._direct_rooms.setdefault(partner, []).append(room)
        self._report(before)
        self.changed.fire()

    def _follow(self, name: str) -> Room | None:
        visited = set()
        room = self.rooms.get(self._targets[name][0])
        while room and room.successor and room.id not in visited:
            visited.add(room.id)
            log.info("%s was upgraded: following it to %r", name, room.successor[0])
            self._save_target(name, *room.successor)
            room = self.rooms.get(room.successor[0])
        return room if room and self.bot in room.joined else None

    def _report(self, before: Mapping[str, Room]) -> None:
        lost = {name for name, room in before.items() if self.games.get(name) is not room}
        gained = {name for name, room in self.games.items() if before.get(name) is not room}
        users = {user for room in self.games.values() for user in room.joined} - {self.bot}
        known, self._people = self._people, {user: self.person(user) for user in users}
        for name in lost:
            self._link.parted(name)
        for name in gained:
            members = [self._people[user] for user in self.games[name].joined if user != self.bot]
            self._link.joined(name, members)
        for user in sorted(known.keys() | users):
            old = known.get(user) or evolve(self._people[user], rooms=frozenset())
            new = self._people.get(user) or evolve(self.person(user), name=old.name)
            # Nobody has come or gone merely because the bot did.
            if new != old and (old.rooms | new.rooms) - lost - gained:
                self._link.seen(new)
