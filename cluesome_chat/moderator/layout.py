"""Which rooms belong to which table."""

from collections.abc import Iterable

from attrs import evolve

from cluesome_chat.game.settings import Settings
from cluesome_chat.ids import RoomId, connection_of, local_part
from cluesome_chat.match import Match, Table


class Layout:
    """The configured tables, except that a running game keeps the rooms that it has."""

    def __init__(self, configured: Iterable[Table] = (), running: Iterable[Match] = ()) -> None:
        by_name = {table.name: table for table in configured}
        free = {room for table in by_name.values() for room in table.rooms}
        claims = [Table(match.table, match.rooms, match.game.settings) for match in running]
        self.tables: dict[str, Table] = {}
        for claim in (*claims, *by_name.values()):
            rooms = tuple(room for room in claim.rooms if room in free)
            if rooms and claim.name not in self.tables:
                free.difference_update(rooms)
                self.tables[claim.name] = evolve(by_name.get(claim.name, claim), rooms=rooms)
        self._by_room = {room: table for table in self.tables.values() for room in table.rooms}

    def table_of(self, room: RoomId) -> Table | None:
        return self._by_room.get(room)

    def tables_of(self, rooms: Iterable[RoomId]) -> list[Table]:
        tables = (self._by_room[room] for room in sorted(rooms) if room in self._by_room)
        return list({table.name: table for table in tables}.values())

    def no_table(self, rooms: Iterable[RoomId] = ()) -> Table:
        """A placeholder for a message with no table, in the language of these rooms if possible."""
        likely = self.tables_of(rooms) or self.tables.values()
        language = next((table.settings for table in likely), Settings()).language
        return Table("", (), Settings(language=language))

    def has_no_room_for(self, match: Match) -> bool:
        table = self.tables.get(match.table)
        return table is None or set(table.rooms).isdisjoint(match.rooms)

    def renamed(self, rooms: Iterable[RoomId]) -> list[RoomId]:
        """What these rooms are called now, if their connection has been given a new name."""
        connections = set(map(connection_of, self._by_room))
        lost = {local_part(room) for room in rooms if connection_of(room) not in connections}
        return [room for room in self._by_room if local_part(room) in lost]
