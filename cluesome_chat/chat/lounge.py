"""All the tables: which one an input belongs to, and what is kept once it has been stored."""

from collections.abc import Iterable, Sequence

from attrs import Factory, define, evolve

from cluesome_chat.adapter import Heard, Person
from cluesome_chat.chat import flood, memory
from cluesome_chat.chat.commands import COMMANDS, Needs
from cluesome_chat.chat.dispatch import dispatch, parse
from cluesome_chat.chat.party import Party, Table
from cluesome_chat.chat.request import Request
from cluesome_chat.chat.scene import Scene, World
from cluesome_chat.chat.speech import text
from cluesome_chat.chat.text import clean
from cluesome_chat.game.settings import Settings

_NOWHERE = Table("", (), Settings())
_LONGEST_MESSAGE = 2000


@define
class Lounge:
    world: World
    tables: dict[str, Table] = Factory(dict)
    _table_of_room: dict[str, Table] = Factory(dict)
    _guard: flood.FloodGuard = Factory(flood.FloodGuard)

    @property
    def parties(self) -> dict[str, Party]:
        return self.world.parties

    def arrange(self, wanted: Iterable[Table]) -> None:
        """Lay out the configured tables, except that a running game keeps the rooms it has."""
        by_name = {table.name: table for table in wanted}
        free = {room for table in by_name.values() for room in table.rooms}
        running = [party for party in self.parties.values() if not party.game.over]
        claims = [Table(party.table, party.rooms, party.game.settings) for party in running]
        self.tables = {}
        for claim in (*claims, *by_name.values()):
            rooms = tuple(room for room in claim.rooms if room in free)
            if rooms and claim.name not in self.tables:
                free.difference_update(rooms)
                self.tables[claim.name] = evolve(by_name.get(claim.name, claim), rooms=rooms)
        self._table_of_room = {r: table for table in self.tables.values() for r in table.rooms}
        self.world.seated_at = {
            person: party.table
            for party in running
            if party.table in self.tables
            for person in _seated(party)
        }

    def table_of(self, room: str) -> Table | None:
        return self._table_of_room.get(room)

    def tables_of(self, rooms: Iterable[str]) -> list[Table]:
        return list(dict.fromkeys(filter(None, map(self.table_of, sorted(rooms)))))

    def table_for(self, heard: Heard) -> Table:
        if heard.room is not None:
            return self.table_of(heard.room) or _NOWHERE
        if (name := self.world.seated_at.get(heard.person.id)) is not None:
            return self.tables[name]
        theirs = self.tables_of(heard.person.rooms)
        return theirs[0] if len(theirs) == 1 else _NOWHERE

    def scene(self, table: Table, now: float) -> Scene:
        party = self.parties.get(table.name)
        return Scene(self.world, table, now, party, party)

    def hear(self, scene: Scene, heard: Heard, their_backlog: int, backlog: int) -> None:
        """The backlogs count messages that wait for allowance: those they caused, and all."""
        if heard.kind != "text":
            return
        said = clean(heard.text[:_LONGEST_MESSAGE])
        name, argument = parse(said, self.world.prefix, heard.addressed)
        request = Request(scene, heard, said if heard.replaces else argument)
        for_the_bot = request.private or name in COMMANDS
        if not (said or heard.replaces) or not (for_the_bot or request.seat_if_any is not None):
            return
        crowded = backlog >= flood.MOST_WAITING_IN_ALL and request.seat_if_any is None
        swamped = crowded or their_backlog >= flood.MOST_REPLIES_WAITING
        verdict = self._guard.judge(heard.person.id, scene.now, swamped)
        if verdict == "warn" and not swamped:
            limit = text("I take {} messages a second and skip the rest.", flood.PER_SECOND)
            request.whisper(limit)
        elif verdict == "warn" and backlog < 2 * flood.MOST_WAITING_IN_ALL:
            request.whisper(
                text("I skipped that, as too many replies are waiting; try again soon.")
            )
        elif verdict == "take" and len(heard.text) > _LONGEST_MESSAGE and request.private:
            request.tell(text("A message may have {} characters; shorten it.", _LONGEST_MESSAGE))
        elif verdict == "take":
            if name in COMMANDS and COMMANDS[name].needs is Needs.CLUES:
                self._reopen_last_game(scene)
            dispatch(request, name)
            memory.empty_pockets_of_dealt_slips(scene)

    def meet(self, person: Person, was: str = "") -> list[Table]:
        """Note where someone is now, and return the tables that this may concern."""
        people = self.world.people
        earlier = [people.pop(key) for key in {person.id, was} if key in people]
        if person.rooms:
            people[person.id] = person
        return self.tables_of(person.rooms.union(*(known.rooms for known in earlier)))

    def set_members(self, room: str, members: Sequence[Person]) -> None:
        for person in [known for known in self.world.people.values() if room in known.rooms]:
            self.meet(evolve(person, rooms=person.rooms - {room}))
        for person in members:
            self.meet(person)

    def keep(self, scene: Scene) -> None:
        """Take on what a scene changed. Call it only once that is safely stored."""
        if scene.forgotten:
            self.parties.update({t: p.forgetting(scene.forgotten) for t, p in self.parties.items()})
        latest = self.parties.get(scene.table.name)
        if scene.party is None or scene.party is scene.before or scene.before is not latest:
            return
        self.parties[scene.table.name] = scene.party
        for person in _seated(latest) if latest else ():
            self.world.seated_at.pop(person, None)
        self.world.seated_at.update(dict.fromkeys(_seated(scene.party), scene.table.name))

    def _reopen_last_game(self, scene: Scene) -> None:
        """A new lobby does not cut short the two minutes for appeals."""
        if scene.party and not scene.game.circle:
            last = self.world.archive.last_played(scene.table.name)
            if last and scene.now < (last.game.deadline or 0):
                scene.before = scene.party = last


def _seated(party: Party) -> list[str]:
    return [] if party.game.over else [party.players[seat].id for seat in party.game.seniority]
