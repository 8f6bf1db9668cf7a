"""The loop that every input goes round: work out a scene, commit it, and only then speak."""

import asyncio
import logging
import secrets
import sqlite3
import time
from collections.abc import Callable, Sequence

from cluesome_chat.adapter import Heard, Person
from cluesome_chat.chat import presence
from cluesome_chat.chat.lounge import Lounge
from cluesome_chat.chat.party import Party, Player, Table, connection_of
from cluesome_chat.chat.request import Request
from cluesome_chat.chat.scene import Scene, World
from cluesome_chat.chat.speech import Say, text
from cluesome_chat.game import flow
from cluesome_chat.runtime import logs
from cluesome_chat.runtime.config.loading import Config
from cluesome_chat.runtime.connection import Connection
from cluesome_chat.runtime.outbox import Letter
from cluesome_chat.runtime.storage.store import Store
from cluesome_chat.runtime.timers import Timers

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5


class Bot:
    def __init__(
        self, store: Store, draw: Callable[[], int] = lambda: secrets.randbits(64)
    ) -> None:
        self.connections: dict[str, Connection] = {}
        running = {party.table: party for party in store.running()}
        self.lounge = Lounge(World(store, draw, parties=running))
        self._store = store
        self._wanted: tuple[Table, ...] = ()
        self._loop = asyncio.get_running_loop()
        self._epoch = time.time() - self._loop.time()
        self._timers = Timers(self.now, self._ring)
        self._behind: set[str] = set()  # Tables where a step that nobody can repeat has failed.
        self._stopping = False

    @property
    def prefix(self) -> str:
        return self.lounge.world.prefix

    def now(self) -> float:
        """The time of day, except that it never jumps."""
        return self._epoch + self._loop.time()

    async def configure(self, config: Config) -> None:
        """Start with a config or change to it, leaving unchanged connections alone."""
        for name, connection in list(self.connections.items()):
            wanted = config.connections.get(name)
            if not wanted or wanted.values != connection.config.values or connection.task.done():
                await connection.stop()
                del self.connections[name]
        for name in config.connections.keys() - self.connections.keys():
            wanted = config.connections[name]
            self.connections[name] = Connection(name, wanted, config.data_dir_of(name), self)
        self.lounge.world.prefix, self._wanted = config.prefix, config.tables
        for table in config.tables:
            if table.name not in self.lounge.parties and (last := self._store.latest(table.name)):
                self.lounge.parties[table.name] = last
        self._arrange()

    async def stop(self) -> None:
        self._stopping = True
        self._timers.clear()
        if flushes := [asyncio.create_task(c.outbox.flushed()) for c in self.connections.values()]:
            for unfinished in (await asyncio.wait(flushes, timeout=2))[1]:
                unfinished.cancel()
        await asyncio.gather(*(connection.stop() for connection in self.connections.values()))

    def joined(self, room: str, members: Sequence[Person]) -> None:
        self.lounge.world.rooms_up.add(room)
        self.lounge.set_members(room, members)
        if table := self.lounge.table_of(room):
            self._on_game(table, lambda scene: presence.room_back(scene, room))

    def parted(self, room: str) -> None:
        self.lounge.world.rooms_up.discard(room)
        if (table := self.lounge.table_of(room)) and not self._stopping:
            self._on_game(table, presence.room_lost)

    def seen(self, person: Person, was: str) -> None:
        for table in self.lounge.meet(person, was):
            self._on_game(table, lambda scene: presence.person_moved(scene, person, was))

    def heard(self, heard: Heard, connection: Connection) -> None:
        message = heard.id and f"{connection.name}/{heard.id}"
        if message and self._store.has_handled(message):
            return
        person = heard.person
        if person != self.lounge.world.people.get(person.id):
            self.seen(person, "")
        table = self.lounge.table_for(heard)
        theirs = sum(other.outbox.backlog(person.id) for other in self.connections.values())
        backlogs = theirs, connection.outbox.backlog()
        trouble = self._step(
            table, lambda s: self.lounge.hear(s, heard, *backlogs), person.id, message
        )
        if trouble:
            scene = self.lounge.scene(table, self.now())
            Request(scene, heard).tell(text(f"{trouble}, so that move was not taken; try again."))
            self._speak(table, scene.says(), person.id)

    def _ring(self, name: str, when: float) -> None:
        def tick(scene: Scene) -> None:
            scene.now = max(scene.now, when)
            scene.play(flow.tick)

        if table := self.lounge.tables.get(name):
            self._on_game(table, presence.start_over if name in self._behind else tick, retry=True)

    def _on_game(self, table: Table, action: Callable[[Scene], None], retry: bool = False) -> None:
        """A step that no player asked for. If it fails, the game is picked up again shortly."""
        if table.name not in self.lounge.parties:
            return
        was_behind = table.name in self._behind
        if retry:
            self._behind.discard(table.name)
        if trouble := self._step(table, action):
            self._behind.add(table.name)
            self._set_timer(table)
            if not was_behind:
                notice = text(f"{trouble}. The game is safe and waits while I keep trying.")
                self._speak(table, [Say(lines=(notice,), rooms=table.rooms)])

    def _step(
        self, table: Table, action: Callable[[Scene], None], asker: str = "", message: str = ""
    ) -> str | None:
        """Returns what went wrong, in words for the players, if the old state had to be kept."""
        scene = self.lounge.scene(table, self.now())
        try:
            action(scene)
            says = scene.says()
            self._store.save(scene, message)
        except sqlite3.Error as error:
            log.error("%s: cannot save: %s", table.name, error)
            return "I cannot write to my disk"
        except Exception:
            log.exception("%s: a step failed and was undone", table.name)
            return "Something went wrong on my side"
        self.lounge.keep(scene)
        logs.record(scene)
        if scene.party is not scene.before and _seating(scene.party) != _seating(scene.before):
            self._tell_adapters_the_seats(table)
        self._set_timer(table)
        self._speak(table, says, asker)
        just_ended = scene.before and not scene.before.game.over and not scene.running
        if just_ended and table not in self._wanted:
            self._arrange()
        return None

    def _speak(self, table: Table, says: Sequence[Say], asker: str = "") -> None:
        for say in says:
            unsent: set[str] = set()
            for destination in say.rooms or [say.person or ""]:
                letter = Letter(say, destination, table.name)
                letter.asker = asker if say.rooms or destination == asker else ""
                if say.prompt and destination in self.lounge.world.rooms_up:
                    unsent.add(destination)
                    letter.on_sent = self._when_prompted(table, say.prompt, unsent, destination)
                if connection := self.connections.get(connection_of(destination)):
                    connection.post(letter)

    def _when_prompted(
        self, table: Table, number: int, unsent: set[str], room: str
    ) -> Callable[[bool], None]:
        def sent(whole: bool) -> None:
            if whole:
                unsent.remove(room)
            self._on_game(table, lambda scene: scene.play(flow.prompt_sent, number, not unsent))

        return sent

    def _set_timer(self, table: Table) -> None:
        party, up = self.lounge.parties.get(table.name), self.lounge.world.rooms_up
        names = {connection_of(room) for room in table.rooms if room in up}
        if party is None or self._stopping:
            return
        game = party.game
        reveal_in = game.deadline - self.now() if game.running and game.deadline else None
        for room in table.rooms:
            if connection := self.connections.get(connection_of(room)):
                connection.outbox.expect_reveal(table.name, reveal_in)
        if table.name in self._behind:
            self._timers.set(table.name, (self.now() // _RETRY_SECONDS + 1) * _RETRY_SECONDS)
        else:
            nothing_to_miss = game.running and not game.unanswered() and not game.countdown
            over = [] if nothing_to_miss else [self.connections[name] for name in names]
            self._timers.set(table.name, flow.next_deadline(game) if names else None, over)

    def _arrange(self) -> None:
        self.lounge.arrange(self._wanted)
        for table in self.lounge.tables.values():
            self._tell_adapters_the_seats(table)

    def _tell_adapters_the_seats(self, table: Table) -> None:
        players = _seating(self.lounge.parties.get(table.name))
        for room in table.rooms:
            if connection := self.connections.get(connection_of(room)):
                connection.seat(room, players)


def _seating(party: Party | None) -> list[tuple[Player, bool]]:
    """A running game's players, host first, and whether each is seated and connected."""
    if party is None or party.game.over:
        return []
    there = [seat.connected and not seat.left for seat in party.game.seats]
    seats = sorted(range(len(party.players)), key=lambda seat: seat != party.game.host)
    return [(party.players[seat], there[seat]) for seat in seats]
