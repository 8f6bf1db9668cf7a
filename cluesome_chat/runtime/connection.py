"""One adapter, kept running: its `Link`, its outbox, and reconnecting with back-off."""

import asyncio
import logging
import random
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from attrs import evolve

from cluesome_chat.adapter import Fatal, Heard, Message, Person, Span
from cluesome_chat.chat.party import Player
from cluesome_chat.chat.speech import Pace, Say, text
from cluesome_chat.chat.text import clean_name
from cluesome_chat.runtime.config.loading import ConnectionConfig
from cluesome_chat.runtime.outbox import Letter, Outbox

log = logging.getLogger(__name__)

_LONGEST_PAUSE_SECONDS = 60
_STEADY_SECONDS = 30  # A connection that lasted this long was not failing, so back-off restarts.
_FRESH_SECONDS = 1
_ADVICE_SECONDS = 60


class Listener(Protocol):
    """Whoever acts on what a connection reports. Ids and rooms now start with `connection/`."""

    @property
    def prefix(self) -> str: ...

    def joined(self, room: str, members: Sequence[Person]) -> None: ...

    def parted(self, room: str) -> None: ...

    def heard(self, heard: Heard, connection: "Connection") -> None: ...

    def seen(self, person: Person, was: str) -> None: ...


class Connection:
    def __init__(self, name: str, config: ConnectionConfig, data_dir: Path, bot: Listener) -> None:
        self.name, self.config, self.data_dir = name, config, data_dir
        self.adapter = config.adapter
        self.outbox = Outbox(
            config.send_burst,
            config.send_rate,
            self._render,
            self.adapter.send,
            self._fail,
            self.adapter.cost,
        )
        self.needs_mending = False
        self._bot = bot
        self._loop = asyncio.get_running_loop()
        self._rooms: set[str] = set()
        self._alive_at: float | None = None  # None until this attempt has got through.
        self._failure: asyncio.Future[Exception] = self._loop.create_future()
        self._ping: asyncio.Task[bool] | None = None
        self._advised: dict[tuple[str, str], float] = {}
        self._hearing: Heard | None = None
        self.task = self._loop.create_task(self._keep_running())

    async def stop(self) -> None:
        self.task.cancel()
        await asyncio.wait([self.task], timeout=5)

    def post(self, letter: Letter) -> None:
        """Nothing is kept for a connection that is down: its games say where they stand later."""
        if self._alive_at is None:
            return
        # A reply that may be a long time coming is worth a free acknowledgement meanwhile.
        slow_reply = letter.asker and letter.say.pace is Pace.SPARE
        acknowledged = slow_reply and self._hearing and self.adapter.acknowledge(self._hearing)
        if not (acknowledged and letter.say.receipt):
            self.outbox.post(letter)

    async def is_alive(self) -> bool:
        if self._alive_at is not None and self._loop.time() - self._alive_at < _FRESH_SECONDS:
            return True
        if self._ping is None or self._ping.done():
            self._ping = self._loop.create_task(self._try_ping())
        return await asyncio.shield(self._ping)

    def seat(self, room: str, players: Sequence[tuple[Player, bool]]) -> None:
        """Pass on those of a room's players, each there or not, who are on this network."""
        room = room.partition("/")[2]
        people = [
            Person(
                id=local,
                name=player.name,
                rooms=frozenset([room] if there else []),
                verified=player.verified,
                note=player.note,
            )
            for player, there in players
            if (local := self._local(player.id))
        ]
        self.adapter.seat(room, people)

    def _local(self, key: str) -> str | None:
        """The adapter's own name for a room or person, if they are on this connection."""
        connection, _, local = key.partition("/")
        return local if connection == self.name else None

    # What follows is `adapter.Link`.

    def joined(self, room: str, members: Sequence[Person]) -> None:
        log.info("%s: joined %s", self.name, room)
        self._alive_at = self._loop.time()
        self._rooms.add(room)
        self._bot.joined(self._key(room), [self._person(member) for member in members])

    def parted(self, room: str) -> None:
        if room in self._rooms:
            log.info("%s: out of %s", self.name, room)
            self._rooms.remove(room)
            self._bot.parted(self._key(room))

    def heard(self, message: Heard) -> None:
        self._alive_at, self._hearing = self._loop.time(), message
        room = None if message.room is None else self._key(message.room)
        try:
            self._bot.heard(evolve(message, person=self._person(message.person), room=room), self)
        finally:
            self._hearing = None

    def seen(self, person: Person, *, was: str = "") -> None:
        self._bot.seen(self._person(person), was and self._key(was))

    def advise(self, person: Person, text: str, *, room: str | None = None) -> None:
        self._alive_at = now = self._loop.time()
        self._advised = {k: at for k, at in self._advised.items() if now - at < _ADVICE_SECONDS}
        if (person.id, text) not in self._advised and len(self._advised) < 200:
            self._advised[person.id, text] = now
            self.post(self._advice(self._person(person), text, room))

    async def reserve(self) -> None:
        await self.outbox.reserve()

    def charge(self) -> None:
        self.outbox.charge()

    async def _keep_running(self) -> None:
        pause = 1.0
        while True:
            began = self._loop.time()
            try:
                await self._run_once()
                return
            except Fatal as error:
                log.error("%s: %s", self.name, error)
                self.needs_mending = True
                return
            except OSError as error:
                log.warning("%s: %s", self.name, str(error) or type(error).__name__)
            except Exception:
                log.exception("%s: the adapter failed", self.name)
            if self._loop.time() - began > _STEADY_SECONDS:
                pause = 1
            seconds = pause * random.uniform(0.5, 1)
            log.info("%s: connecting again in %.1f s", self.name, seconds)
            await asyncio.sleep(seconds)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    async def _run_once(self) -> None:
        self._failure = self._loop.create_future()
        running = self._loop.create_task(self.adapter.run(self))
        try:
            ends: list[asyncio.Future[Any]] = [running, self._failure]
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            if not running.done():
                raise self._failure.result()
            running.result()
        finally:
            running.cancel()
            self.outbox.clear()
            await asyncio.gather(running, return_exceptions=True)
            self._alive_at = None
            self.outbox.clear()
            for room in sorted(self._rooms):
                self.parted(room)

    def _fail(self, error: Exception) -> None:
        if not self._failure.done():
            self._failure.set_result(error)

    async def _try_ping(self) -> bool:
        attempt = self._failure
        try:
            await self.adapter.ping()
        except Exception as error:
            if attempt is self._failure:
                self._fail(error)
            return False
        return True

    def _key(self, local: str) -> str:
        return f"{self.name}/{local}"

    def _person(self, person: Person) -> Person:
        return Person(
            id=self._key(person.id),
            name=clean_name(person.name),
            rooms=frozenset(map(self._key, person.rooms)),
            moderates=frozenset(map(self._key, person.moderates)),
            verified=person.verified,
            note=person.note,
            reachable=person.reachable,
        )

    def _advice(self, person: Person, advice: str, room: str | None) -> Letter:
        words = Span("text", advice)
        if room is None:
            return Letter(Say(lines=((words,),), person=person.id), person.id)
        name, key = Span("mention", person.name, person.id), self._key(room)
        say = Say(lines=(text(": {}", words),), subjects=(name,), rooms=(key,), topic=advice)
        return Letter(say, key)

    def _render(self, say: Say, destination: str) -> Sequence[Message]:
        lines = tuple(tuple(map(self._span, line)) for line in say.worded(self._bot.prefix))
        message = Message(
            lines=lines,
            room=self._local(destination) if say.rooms else None,
            person=None if say.rooms else self._local(destination),
            notify=say.notify or any(span.kind == "mention" for line in lines for span in line),
            id=uuid.uuid4().hex,
        )
        first, *others = self.adapter.split(message)
        return [first, *(evolve(part, id=uuid.uuid4().hex) for part in others)]

    def _span(self, span: Span) -> Span:
        if span.kind != "mention":
            return span
        local = self._local(span.person)
        return Span("quote", span.text) if local is None else Span("mention", span.text, local)
