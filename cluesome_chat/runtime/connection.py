"""One adapter, kept running: its `Link`, its outbox, and reconnecting with back-off."""

import asyncio
import glob
import logging
import uuid
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import evolve
from cachetools import TTLCache

from cluesome_chat import languages
from cluesome_chat.adapter import Fatal, Heard, Message, Person, Span
from cluesome_chat.ids import PersonId, RoomId, connection_of, local_part, person_id, room_id
from cluesome_chat.match import Player
from cluesome_chat.reading.cleaning import clean_name
from cluesome_chat.runtime.config.loading import ConnectionConfig
from cluesome_chat.runtime.outbox.outbox import Outbox
from cluesome_chat.runtime.outbox.queued import Destination, Queued
from cluesome_chat.runtime.outbox.rate_limit import RateLimit
from cluesome_chat.tables.members import Incoming, Member
from cluesome_chat.wording import replies
from cluesome_chat.wording.labels import mention
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.text import own
from cluesome_common.backoff import Backoff

if TYPE_CHECKING:
    from cluesome_chat.runtime.bot import Bot

log = logging.getLogger(__name__)

_FRESH_SECONDS = 1
_LISTEN_SECONDS = 1.5  # Timers ask early enough for this and a round trip.
_SCARCE_SENDS = 2
_ADVICE_SECONDS = 60
_MOST_ADVICE = 200  # Per `_ADVICE_SECONDS`.


class Connection:
    def __init__(self, name: str, config: ConnectionConfig, data_dir: Path, bot: "Bot") -> None:
        self.name, self.config, self.data_dir = name, config, data_dir
        self.adapter = config.adapter
        self.needs_fixing = False
        self._bot, self._moderator = bot, bot.moderator
        self._loop = asyncio.get_running_loop()
        self.limit = RateLimit(config.send_burst, config.send_rate, self._loop.time)
        self.outbox = Outbox(name, self.adapter, self.limit, self._render, self._fail)
        # Only * is a wildcard: brackets are common in IRC nicks.
        self._ignored = [
            "*".join(map(glob.escape, pattern.casefold().split("*"))) for pattern in config.ignore
        ]
        self._rooms: set[str] = set()
        self._alive_at: float | None = None  # None until this attempt has got through.
        self._failure: asyncio.Future[Exception] = self._loop.create_future()
        self._ping: asyncio.Task[bool] | None = None
        self._advised: TTLCache[tuple[str, str], None] = TTLCache(
            _MOST_ADVICE, _ADVICE_SECONDS, self._loop.time
        )
        self._hearing: Heard | None = None
        self.task = self._loop.create_task(self._keep_running())

    async def stop(self) -> None:
        self.task.cancel()
        await asyncio.wait([self.task], timeout=5)

    def post(self, queued: Queued) -> bool:
        """Queue a message. Return False while the connection is down: games catch up afterwards."""
        if self._alive_at is None:
            return False
        if self._acknowledge(queued) and queued.message.kind is Kind.RECEIPT:
            queued.message = evolve(queued.message, kind=Kind.EXTRA)
        self.outbox.post(queued)
        return True

    async def is_alive(self) -> bool:
        fresh_from = self._loop.time() - _FRESH_SECONDS
        if self.limit.available() < _SCARCE_SENDS and not self._heard_since(fresh_from):
            # A ping may cost a scarce send, so first wait to hear from a player instead.
            await asyncio.sleep(_LISTEN_SECONDS)
        if self._heard_since(fresh_from):
            return True
        if self._ping is None or self._ping.done():
            self._ping = self._loop.create_task(self._try_ping())
        return await asyncio.shield(self._ping)

    def seat(self, room: RoomId, players: Sequence[tuple[Player, bool]]) -> None:
        """Tell the adapter which of a room's players are on its network, and who is connected."""
        people = [
            Person(
                id=local,
                name=player.name,
                rooms=frozenset([local_part(room)] if there else []),
                verified=player.verified,
                note=player.note,
            )
            for player, there in players
            if (local := self._local(player.id))
        ]
        self.adapter.seat(local_part(room), people)

    def _acknowledge(self, queued: Queued) -> bool:
        """Mark the message being handled as read, if this reply to it may be late or dropped."""
        message, heard = queued.message, self._hearing
        if heard is None or not queued.answers(person_id(self.name, heard.person.id)):
            return False
        wanted = message.kind >= Kind.RECEIPT
        return wanted and self.adapter.acknowledge(heard)

    def _is_ignored(self, person: Person) -> bool:
        names = person.id.casefold(), person.name.casefold()
        return any(fnmatchcase(name, pattern) for pattern in self._ignored for name in names)

    def _heard_since(self, when: float) -> bool:
        return self._alive_at is not None and self._alive_at > when

    def _local(self, id_: Destination) -> str | None:
        """The adapter's own name for a room or person, if they are on this connection."""
        return local_part(id_) if connection_of(id_) == self.name else None

    # What follows is `adapter.Link`.

    def joined(self, room: str, members: Sequence[Person]) -> None:
        log.info("%s: joined %s", self.name, room)
        self._alive_at = self._loop.time()
        self._rooms.add(room)
        self._bot.joined(self._room(room), [self._member(member) for member in members])

    def parted(self, room: str) -> None:
        if room in self._rooms:
            log.info("%s: out of %s", self.name, room)
            self._rooms.remove(room)
            self._bot.parted(self._room(room))

    def heard(self, message: Heard) -> None:
        self._alive_at = self._loop.time()
        if self._is_ignored(message.person):
            return
        incoming = Incoming(
            sender=self._member(message.person),
            text=message.text,
            room=None if message.room is None else self._room(message.room),
            addressed=message.addressed,
            id=message.id,
            replaces=message.replaces,
            kind=message.kind,
            spans=tuple(map(self._heard_span, message.spans)),
            thread=message.thread,
            age=max(0, message.age),
        )
        self._hearing = message
        try:
            self._bot.heard(incoming, self)
        finally:
            self._hearing = None

    def seen(self, person: Person, *, was: str = "") -> None:
        self._bot.seen(self._member(person), person_id(self.name, was) if was else None)

    def advise(self, person: Person, text: str, *, room: str | None = None) -> None:
        self._alive_at = self._loop.time()
        repeated = (person.id, text) in self._advised
        if repeated or len(self._advised) >= _MOST_ADVICE or self._is_ignored(person):
            return
        self._advised[person.id, text] = None
        self.post(self._advice(self._member(person), text, room))

    def translate(self, sentence: str, *, room: str = "", person: str = "") -> str:
        if room:
            language = self._moderator.language_in(self._room(room))
        else:
            language = self._moderator.language_of(person_id(self.name, person))
        return languages.catalogue(language).gettext(sentence)

    async def reserve(self) -> None:
        await self.outbox.reserve()

    def charge(self) -> None:
        self.limit.spend(1)

    async def _keep_running(self) -> None:
        backoff = Backoff(longest=60, steady=30)
        while True:
            try:
                await self._run_once()
                return
            except Fatal as error:
                log.error("%s: %s", self.name, error)
                self.needs_fixing = True
                return
            except OSError as error:
                log.warning("%s: %s", self.name, str(error) or type(error).__name__)
            except Exception:
                log.exception("%s: the adapter failed", self.name)
            seconds = backoff.next_pause()
            log.info("%s: connecting again in %.1f s", self.name, seconds)
            await asyncio.sleep(seconds)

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

    def _room(self, local: str) -> RoomId:
        return room_id(self.name, local)

    def _member(self, person: Person) -> Member:
        return Member(
            id=person_id(self.name, person.id),
            name=clean_name(person.name),
            rooms=frozenset(map(self._room, person.rooms)),
            moderates=frozenset(map(self._room, person.moderates)),
            verified=person.verified,
            note=person.note,
            reachable=person.reachable,
        )

    def _advice(self, member: Member, advice: str, room: str | None) -> Queued:
        if room is None:
            language = self._moderator.language_of(member.id)
            return Queued(Outgoing([own(advice)], person=member.id, language=language), member.id)
        name, rooms = mention(member.name, member.id), (self._room(room),)
        message = Outgoing([replies.advice(advice)], subjects=(name,), rooms=rooms, topic=advice)
        return Queued(evolve(message, language=self._moderator.language_in(rooms[0])), rooms[0])

    def _render(self, message: Outgoing, destination: Destination) -> list[Message]:
        worded = message.worded(self._moderator.prefix)
        lines = tuple(tuple(map(self._span, line)) for line in worded)
        whole = Message(
            lines=lines,
            room=self._local(destination) if message.rooms else None,
            person=None if message.rooms else self._local(destination),
            notify=message.notify or any(span.kind == "mention" for line in lines for span in line),
            id=uuid.uuid4().hex,
            thread=message.thread,
            urgent=message.urgent,
            alerts=tuple(filter(None, map(self._local, message.alerted(worded)))),
        )
        first, *others = self.adapter.split(whole)
        return [first, *(evolve(part, id=uuid.uuid4().hex) for part in others)]

    def _heard_span(self, span: Span) -> Span:
        return evolve(span, person=person_id(self.name, span.person)) if span.person else span

    def _span(self, span: Span) -> Span:
        if span.kind != "mention":
            return span
        local = self._local(PersonId(span.person))
        return Span("quote", span.text) if local is None else Span("mention", span.text, local)
