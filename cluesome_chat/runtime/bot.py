"""Handling each input: run it in a transaction, store that, and only then send its messages."""

import asyncio
import logging
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence

from cluesome_chat.ids import PersonId, RoomId, connection_of
from cluesome_chat.match import Table
from cluesome_chat.moderator.hearing import Backlog
from cluesome_chat.moderator.moderator import Action, Moderator
from cluesome_chat.runtime import logs
from cluesome_chat.runtime.config.loading import Config
from cluesome_chat.runtime.connection import Connection
from cluesome_chat.runtime.networks import Networks
from cluesome_chat.runtime.outbox.queued import Destination, Queued
from cluesome_chat.runtime.outbox.waits import Waits
from cluesome_chat.runtime.storage.store import Store
from cluesome_chat.runtime.timers import Timers
from cluesome_chat.runtime.watchdog import Watchdog
from cluesome_chat.tables.members import Incoming, Member
from cluesome_chat.wording.outgoing import Outgoing, alerting_once
from cluesome_common import sqlite_files

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_NEGLIGIBLE_SECONDS = 1  # A shorter wait is not worth a write to disk.


class Bot:
    def __init__(
        self, store: Store, draw: Callable[[], int] = lambda: secrets.randbits(64)
    ) -> None:
        self.connections: dict[str, Connection] = {}
        self._networks = Networks(self.connections)
        self.moderator = Moderator(store, self._networks, draw)
        self._store = store
        self._loop = asyncio.get_running_loop()
        self._epoch = time.time() - self._loop.time()
        self._timers = Timers(self.now, self._time_is_up)
        self._waits = Waits(self.now, self._wait_ended)
        self._behind: set[str] = set()  # Tables where an automatic step failed and awaits a retry.
        self._watchdog = Watchdog(self.now, self._timers.earliest, self._woke_up)
        self._stopping = False
        self.damage: asyncio.Future[sqlite3.Error] = self._loop.create_future()

    def now(self) -> float:
        """Unix time, advanced by the monotonic clock so that it never jumps."""
        return self._epoch + self._loop.time()

    async def configure(self, config: Config) -> None:
        """Start with a config or change to it, leaving unchanged connections alone."""
        # This comes first, so that a room can still be told that its game is closed.
        actions = self.moderator.configure(config.tables, config.prefix)
        self._carry_out(actions)
        for action in actions:
            log.warning("%s: %s", action.table.name, self._fate_of_game(action.table))
        if actions:
            await self._flush()
        for name, connection in list(self.connections.items()):
            wanted = config.connections.get(name)
            if not wanted or wanted.values != connection.config.values or connection.task.done():
                await connection.stop()
                del self.connections[name]
        for name in config.connections.keys() - self.connections.keys():
            wanted = config.connections[name]
            self.connections[name] = Connection(name, wanted, config.data_dir_of(name), self)
        self._tell_adapters_the_seats(self.moderator.tables)
        for table in config.tables:
            for subscriber in self._store.subscribers(table.name):
                self._networks.expect(subscriber)

    async def stop(self) -> None:
        self._stopping = True
        self._timers.clear()
        await self._flush()
        await asyncio.gather(*(connection.stop() for connection in self.connections.values()))

    def joined(self, room: RoomId, members: Sequence[Member]) -> None:
        self._carry_out(self.moderator.room_joined(room, members))

    def parted(self, room: RoomId) -> None:
        actions = self.moderator.room_parted(room)
        if not self._stopping:
            self._carry_out(actions)

    def seen(self, member: Member, was: PersonId | None) -> None:
        self._carry_out(self.moderator.member_seen(member, was))

    def heard(self, message: Incoming, connection: Connection) -> None:
        self._watchdog.check()
        if self._is_repeat(message):
            return
        sender = message.sender
        if not self.moderator.knows(sender):
            self.seen(sender, None)
        theirs = sum(other.outbox.backlog(sender.id) for other in self.connections.values())
        backlog, now = Backlog(theirs, connection.outbox.backlog()), self.now()
        action = self.moderator.message_heard(message, backlog, now)
        if apology := self._attempt(action, now):
            self._speak(action.table, apology, sender.id)

    async def _flush(self) -> None:
        if flushes := [asyncio.create_task(c.outbox.flushed()) for c in self.connections.values()]:
            for unfinished in (await asyncio.wait(flushes, timeout=2))[1]:
                unfinished.cancel()

    def _fate_of_game(self, table: Table) -> str:
        if self.moderator.seating(table):
            return "the config has changed the rooms of its running game"
        return "its game is closed, with the scores kept, as the config has none of its rooms"

    def _is_repeat(self, message: Incoming) -> bool:
        try:
            return bool(message.id) and self._store.has_handled(_stored_id(message))
        except sqlite3.Error as error:
            self._stop_if_damaged(error)
            return False

    def _stop_if_damaged(self, error: sqlite3.Error) -> None:
        if sqlite_files.is_damage(error) and not self.damage.done():
            self.damage.set_result(error)

    def _woke_up(self, seconds: float) -> None:
        if self._stopping:
            return
        log.warning("the process stood still for %.0f s, so the clocks start over", seconds)
        for table in self.moderator.tables:
            self._carry_out(self.moderator.time_lost(table.name))

    def _time_is_up(self, table: str, when: float) -> None:
        self._watchdog.check()
        if table in self._behind:
            for action in self.moderator.time_lost(table):
                self._behind.remove(table)
                apology = self._attempt(action, self.now())
                if apology:  # The table has already had an apology.
                    self._retry_soon(action.table)
        else:
            self._carry_out(self.moderator.time_passed(table), not_before=when)

    def _carry_out(self, actions: Iterable[Action], not_before: float = 0) -> None:
        """Run actions that no player asked for. If one fails, its table is retried shortly."""
        for action in actions:
            if apology := self._attempt(action, max(self.now(), not_before)):
                if action.table.name not in self._behind:
                    self._speak(action.table, apology)
                self._retry_soon(action.table)

    def _retry_soon(self, table: Table) -> None:
        self._behind.add(table.name)
        self._set_timer(table)

    def _attempt(self, action: Action, now: float) -> list[Outgoing]:
        """Run, commit and announce an action. On failure, change nothing and return an apology."""
        if self.damage.done():  # The service is about to stop, and must write no more.
            return []
        table, message = action.table, action.message
        tx = self.moderator.begin(action, now)
        try:
            action.run(tx)
            outgoing = tx.outgoing()
            self._store.save(tx, _stored_id(message) if message and message.id else "")
        except sqlite3.Error as error:
            log.error("%s: cannot save: %s", table.name, error)
            self._stop_if_damaged(error)
            return self.moderator.apology(action, now, disk=True)
        except Exception:
            log.exception("%s: a step failed and was undone", table.name)
            return self.moderator.apology(action, now, disk=False)
        self._tell_adapters_the_seats(self.moderator.keep(tx))
        for person, subscription in tx.subscriptions.items():
            if subscription is not None:
                self._networks.expect(person)
        logs.record(tx)
        posted = self._speak(table, outgoing, message.sender.id if message else None)
        self._waits.note(tx, posted)
        self._set_timer(table)
        self._carry_out(self.moderator.follow_ups(tx))
        return []

    def _speak(
        self, table: Table, messages: Sequence[Outgoing], asker: PersonId | None = None
    ) -> list[Queued]:
        """Queue the messages for each destination, and return those that are now waiting."""
        copies = []
        for message in alerting_once(messages, asker):
            places: Sequence[Destination] = [message.person] if message.person else message.rooms
            unsent: set[Destination] = set()
            for place in places:
                copy = Queued(message, place, table.name, asker)
                if message.prompt and (message.person or self.moderator.is_up(RoomId(place))):
                    unsent.add(place)
                    copy.after_part.append(
                        self._when_prompted(table, message.prompt, unsent, place)
                    )
                copies.append(copy)
        posted = [copy for copy in copies if self._post(copy)]
        return [copy for copy in posted if not copy.gone]  # A later one may have replaced it.

    def _post(self, queued: Queued) -> bool:
        connection = self.connections.get(connection_of(queued.destination))
        return connection is not None and connection.post(queued)

    def _when_prompted(
        self, table: Table, number: int, unsent: set[Destination], place: Destination
    ) -> Callable[[bool], None]:
        def sent(whole: bool) -> None:
            if whole:
                unsent.remove(place)
            if not unsent:
                self._carry_out(self.moderator.prompt_sent(table.name, number))

        return sent

    def _wait_ended(self, table: Table, seconds: float) -> None:
        if self._stopping:
            return
        if seconds >= _NEGLIGIBLE_SECONDS:
            self._carry_out(self.moderator.players_waited(table.name, seconds))
        self._set_timer(table)

    def _set_timer(self, table: Table) -> None:
        if self._stopping:
            return
        schedule = self.moderator.schedule(table)
        self._watchdog.expect(schedule.tick_at)
        if table.name in self._behind:
            self._timers.set(table.name, (self.now() // _RETRY_SECONDS + 1) * _RETRY_SECONDS)
        elif self._waits.is_waiting(table.name):
            self._timers.set(table.name, None)
        else:
            alive = self._connections_of(schedule.must_be_alive)
            self._timers.set(table.name, schedule.tick_at, alive)

    def _connections_of(self, rooms: Iterable[RoomId]) -> list[Connection]:
        names = dict.fromkeys(map(connection_of, rooms))
        return [self.connections[name] for name in names if name in self.connections]

    def _tell_adapters_the_seats(self, tables: Iterable[Table]) -> None:
        for table in tables:
            players = self.moderator.seating(table)
            for room in table.rooms:
                if connection := self.connections.get(connection_of(room)):
                    connection.seat(room, players)


def _stored_id(message: Incoming) -> str:
    return f"{connection_of(message.sender.id)}/{message.id}"
