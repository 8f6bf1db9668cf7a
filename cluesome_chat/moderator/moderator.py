"""Routing each input to its table, and holding every table's state in memory.

The runtime reports each input, and gets back the `Action`s that it calls for. For each, it runs the
action on a transaction from `begin`, stores that, and only then calls `keep` and speaks.
"""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve, frozen

from cluesome_chat.commands.request import Request
from cluesome_chat.game import clocks, delays, flow, rulings
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.settings import PaceName
from cluesome_chat.ids import PersonId, RoomId
from cluesome_chat.match import Match, Player, Table
from cluesome_chat.moderator.hearing import Backlog, Hearing
from cluesome_chat.moderator.layout import Layout
from cluesome_chat.reading.commands import parse
from cluesome_chat.tables import pockets, presence
from cluesome_chat.tables.members import Incoming, Member
from cluesome_chat.tables.state import Archive, ModeratorState, Networks
from cluesome_chat.tables.transaction import Transaction
from cluesome_chat.wording import replies, status
from cluesome_chat.wording.outgoing import Outgoing

_ANSWERING = (None, "answer", "bet", "pass")  # The commands that answer. None is plain text.


@frozen
class Action:
    table: Table
    steps: Callable[[Transaction], None]
    message: Incoming | None = None  # None if no player asked for it.

    def run(self, tx: Transaction) -> None:
        self.steps(tx)
        pockets.follow_the_game(tx)


@frozen
class Schedule:
    """When a table next needs the runtime."""

    tick_at: float | None
    must_be_alive: Sequence[RoomId]  # Their connections must answer a ping before the tick.


class Moderator:
    def __init__(self, archive: Archive, networks: Networks, draw: Callable[[], int]) -> None:
        running = {match.table: match for match in archive.running()}
        self._state = ModeratorState(archive, networks, draw, matches=running)
        self._configured: Sequence[Table] = ()
        self._layout = Layout()
        self._hearing = Hearing()
        self._untold: set[RoomId] = set()  # Rooms whose game was closed while we were not in them.

    def configure(self, tables: Sequence[Table], prefix: str) -> list[Action]:
        """Apply a config, and return the actions for running games whose rooms have changed."""
        state, before = self._state, self._layout
        self._configured, state.prefix = tables, prefix
        for table in tables:
            # Load it now, even if a game is on, so that no command waits for the disk.
            if last := state.archive.last_played(table.name):
                state.matches.setdefault(table.name, last)
        self._arrange()
        return self._follow_the_rooms(before)

    def _follow_the_rooms(self, before: Layout) -> list[Action]:
        actions = []
        for match in self._running():
            earlier, table = before.tables.get(match.table), self._layout.tables.get(match.table)
            if self._layout.has_no_room_for(match):
                actions.append(_closing(match))
                unreached = [room for room in match.rooms if not self.is_up(room)]
                self._untold.update(self._layout.renamed(unreached))
            elif earlier and table and earlier.rooms != table.rooms:
                actions.append(Action(table, presence.reconcile))
        return actions

    # Inputs

    def room_joined(self, room: RoomId, members: Sequence[Member]) -> list[Action]:
        self._state.rooms_up.add(room)
        for member in [known for known in self._state.members.values() if room in known.rooms]:
            self._remember(evolve(member, rooms=member.rooms - {room}))
        for member in members:
            self._remember(member)
        tables = self._layout.tables_of([room])
        actions = self._on_games(tables, partial(presence.room_back, room=room))
        if room in self._untold and not actions:
            actions = [Action(table, lambda tx: tx.announce(status.CLOSED)) for table in tables]
        self._untold.discard(room)
        return actions

    def room_parted(self, room: RoomId) -> list[Action]:
        self._state.rooms_up.discard(room)
        return self._on_games(self._layout.tables_of([room]), presence.room_lost)

    def member_seen(self, member: Member, was: PersonId | None = None) -> list[Action]:
        tables = self._layout.tables_of(self._remember(member, was))
        return self._on_games(tables, lambda tx: presence.member_changed(tx, member, was))

    def knows(self, member: Member) -> bool:
        return self._state.members.get(member.id) == member

    def message_heard(self, message: Incoming, backlog: Backlog, now: float) -> Action:
        table = self._table_for(message, now)
        return Action(table, lambda tx: self._hearing.hear(tx, message, backlog), message)

    def time_passed(self, table: str) -> list[Action]:
        return self._on_game(table, lambda tx: tx.apply(clocks.tick))

    def time_lost(self, table: str) -> list[Action]:
        """Treat a time in which the bot could not act as an outage."""
        match = self.match_at(table)
        if match and not match.game.over and self._layout.has_no_room_for(match):
            return [_closing(match)]
        return self._on_game(table, presence.start_over)

    def prompt_sent(self, table: str, number: int) -> list[Action]:
        return self._on_game(table, lambda tx: tx.apply(flow.prompt_sent, number))

    def players_waited(self, table: str, seconds: float) -> list[Action]:
        return self._on_game(table, lambda tx: tx.apply(delays.give_back, seconds))

    # Transactions

    def begin(self, action: Action, now: float) -> Transaction:
        message = action.message
        if message is None:
            return self._transaction(action.table, now)
        on_last_game = self._on_last_game(action.table, message, now)
        return on_last_game or self._transaction(action.table, now, message.sender.id)

    def _transaction(self, table: Table, now: float, sender: PersonId | None = None) -> Transaction:
        match = self.match_at(table.name)
        return Transaction(self._state, table, now, match, match, sender)

    def _on_last_game(self, table: Table, message: Incoming, now: float) -> Transaction | None:
        """A ruling or a late answer goes to the game just over, even if a new lobby is open."""
        last = self.match_at(table.name)
        if last and last.game.phase is Phase.LOBBY:
            last = self._state.archive.last_played(table.name)
        if not (last and last.game.over and rulings.appeals_are_open(last.game, now)):
            return None
        tx = Transaction(self._state, table, now, last, last, message.sender.id)
        return tx if self._hearing.is_about_last_clue(tx, message) else None

    def follow_ups(self, tx: Transaction) -> list[Action]:
        """Update the slow games of those who have just taken or left a live seat."""
        if tx.after is tx.before:
            return []
        before, after = _live_players(tx.before), _live_players(tx.after)
        theirs = {self._state.seated_at.get((person, "slow")) for person in before ^ after}
        names = sorted(filter(None, theirs - {tx.table.name}))
        return [action for name in names for action in self._on_game(name, presence.reconcile)]

    def keep(self, tx: Transaction) -> list[Table]:
        """Apply a committed transaction in memory, and return the tables whose seats changed."""
        state = self._state
        if tx.forgotten:
            state.matches = {t: m.forgetting(tx.forgotten) for t, m in state.matches.items()}
            state.closed_lobbies = {
                t: m.forgetting(tx.forgotten) for t, m in state.closed_lobbies.items()
            }
        latest = self.match_at(tx.table.name)
        if tx.after is None or tx.after is tx.before or tx.before is not latest:
            return []
        self._set_latest(tx.after)
        for seat in _seats(latest) if latest else ():
            state.seated_at.pop(seat, None)
        state.seated_at.update(_seats(tx.after))
        if tx.after.game.over and tx.table not in self._configured:
            self._arrange()
            return self.tables
        return [tx.table] if _seating(tx.after) != _seating(latest) else []

    def apology(self, action: Action, now: float, disk: bool) -> list[Outgoing]:
        """What to say when an action failed, or could not be written to disk."""
        tx = self._transaction(action.table, now)
        if action.message:
            line = replies.MOVE_NOT_SAVED if disk else replies.MOVE_FAILED
            Request(tx, action.message).reply_by_name(line)
        else:
            tx.announce(replies.STEP_NOT_SAVED if disk else replies.STEP_FAILED)
        return tx.outgoing()

    # Questions

    @property
    def prefix(self) -> str:
        return self._state.prefix

    @property
    def tables(self) -> list[Table]:
        return list(self._layout.tables.values())

    def match_at(self, table: str) -> Match | None:
        return self._state.matches.get(table)

    def language_in(self, room: RoomId) -> str:
        table = self._layout.table_of(room) or self._layout.no_table()
        return self._transaction(table, now=0).language

    def language_of(self, person: PersonId) -> str:
        if names := self._state.tables_seating(person):
            return self.language_in(self._layout.tables[names[0]].rooms[0])
        if member := self._state.members.get(person):
            return self.language_in(min(member.rooms))
        return self._layout.no_table().settings.language

    def is_up(self, room: RoomId) -> bool:
        return room in self._state.rooms_up

    def seating(self, table: Table) -> list[tuple[Player, bool]]:
        """A running game's players, host first, and whether each is seated and connected."""
        return _seating(self.match_at(table.name))

    def schedule(self, table: Table) -> Schedule:
        match, rooms_up = self.match_at(table.name), list(filter(self.is_up, table.rooms))
        if match is None:
            return Schedule(None, ())
        game = match.game
        all_are_in = game.phase is Phase.ANSWERING and not game.unanswered() and not game.countdown
        tick_at = clocks.next_tick(game) if rooms_up else None
        only_a_reminder = tick_at == clocks.remind_at(game)
        return Schedule(tick_at, () if all_are_in or only_a_reminder else rooms_up)

    def _set_latest(self, match: Match) -> None:
        """Make it the table's latest, unless it ended with no clue given."""
        state, table = self._state, match.table
        if match.came_to_nothing:
            state.closed_lobbies[table] = match
            state.matches.pop(table, None)
            if last := state.archive.last_played(table):
                state.matches[table] = last
            return
        state.matches[table] = match
        if match.game.clues:
            state.closed_lobbies.pop(table, None)

    def _running(self) -> list[Match]:
        return [match for match in self._state.matches.values() if not match.game.over]

    def _arrange(self) -> None:
        running = self._running()
        self._layout = Layout(self._configured, running)
        self._state.seated_at = {}
        for match in running:
            if match.table in self._layout.tables:
                self._state.seated_at.update(_seats(match))

    def _table_for(self, message: Incoming, now: float) -> Table:
        if message.room is not None:
            return self._layout.table_of(message.room) or self._layout.no_table()
        person, theirs = message.sender.id, self._layout.tables_of(message.sender.rooms)
        if name := self._state.seated_at.get((person, "live")):
            return self._layout.tables[name]
        for table in theirs:
            tx = self._on_last_game(table, message, now)
            if tx and tx.match.seat_of(person) is not None:
                return table
        if name := self._state.seated_at.get((person, "slow")):
            return self._layout.tables[name]
        if len(theirs) > 1 and parse(message.text, self.prefix, ())[0] in _ANSWERING:
            theirs = [table for table in theirs if self._is_onlooker(person, table)]
        return theirs[0] if len(theirs) == 1 else self._layout.no_table(message.sender.rooms)

    def _is_onlooker(self, person: PersonId, table: Table) -> bool:
        match = self.match_at(table.name)
        return bool(match and match.game.running and match.seat_of(person) is None)

    def _remember(self, member: Member, was: PersonId | None = None) -> frozenset[RoomId]:
        """Note where someone is now, and return the rooms that they are or were in."""
        members = self._state.members
        earlier = [members.pop(person) for person in {member.id, was} if person in members]
        if member.rooms:
            members[member.id] = member
        return member.rooms.union(*(known.rooms for known in earlier))

    def _on_game(self, name: str, run: Callable[[Transaction], None]) -> list[Action]:
        table = self._layout.tables.get(name)
        return self._on_games([table], run) if table else []

    def _on_games(self, tables: list[Table], run: Callable[[Transaction], None]) -> list[Action]:
        return [Action(table, run) for table in tables if table.name in self._state.matches]


def _closing(match: Match) -> Action:
    return Action(Table(match.table, match.rooms, match.game.settings), presence.close)


def _seats(match: Match) -> dict[tuple[PersonId, PaceName], str]:
    return {(person, match.game.settings.pace): match.table for person in match.seated}


def _live_players(match: Match | None) -> set[PersonId]:
    return set(match.seated) if match and match.game.settings.pace == "live" else set()


def _seating(match: Match | None) -> list[tuple[Player, bool]]:
    if match is None or match.game.over:
        return []
    there = [seat.connected and not seat.left for seat in match.game.seats]
    seats = sorted(range(len(match.players)), key=lambda seat: seat != match.game.host)
    return [(match.players[seat], there[seat]) for seat in seats]
