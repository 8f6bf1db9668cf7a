"""One connection's messages that wait for its rate limit.

`FairShare` puts them in order. The first goes once the limit can pay for it and still keep a
floor of sends for the games. When the limit is short, the outbox says less before it says things
late: it drops what is stale, shortens a reveal, and merges messages that go to the same place.
"""

import asyncio
import itertools
import logging
import math
from collections.abc import Callable, Sequence

from cachetools import TTLCache

from cluesome_chat.adapter import Adapter, Message, Throttled
from cluesome_chat.ids import NOBODY, PersonId
from cluesome_chat.runtime.outbox import capacity
from cluesome_chat.runtime.outbox.fair_share import FairShare
from cluesome_chat.runtime.outbox.queued import Destination, Queued
from cluesome_chat.runtime.outbox.rate_limit import RateLimit
from cluesome_chat.wording.outgoing import Kind, Outgoing, merged
from cluesome_chat.wording.text import own

log = logging.getLogger(__name__)

_FLOOR_BETWEEN_CLUES = 2  # A pick and a prompt.
_LONG_REVEAL = own("word " * 200)  # About as long as one for twenty players.
_IN_PLAY_SECONDS = 180  # A table counts as in play for this long after its game has moved on.
_MOST_IN_FLIGHT = 3  # Non-urgent messages wait beyond this, to spare the server.
_MOST_MERGED = 6
_LONG_WAIT_SECONDS = 10
_WARN_EVERY_SECONDS = 600


class Outbox:
    def __init__(
        self,
        name: str,
        adapter: Adapter,
        limit: RateLimit,
        render: Callable[[Outgoing, Destination], list[Message]],
        fail: Callable[[Exception], None],
    ) -> None:
        self._name, self._adapter, self._limit = name, adapter, limit
        self._render, self._fail = render, fail
        self._loop = asyncio.get_running_loop()
        self._share = FairShare(limit.rate, self._loop.time)
        self._serials = itertools.count()
        self._waiting: list[Queued] = []
        self._in_flight: dict[Destination, asyncio.Task[None]] = {}
        self._moved_on: dict[str, int] = {}  # By table: perishables before this serial are stale.
        # The sends to keep for each table that is in play.
        self._floors: TTLCache[str, float] = TTLCache(math.inf, _IN_PLAY_SECONDS, self._loop.time)
        self._wake: asyncio.TimerHandle | None = None
        self._warned_at = -math.inf

    def post(self, queued: Queued) -> None:
        queued.posted_at, queued.serial = self._loop.time(), next(self._serials)
        self._share.charge_asker(queued)
        if not queued.is_reservation:
            if old := next(filter(queued.supersedes, self._waiting), None):
                queued.take_over(old)
                self._remove(old)
            queued.parts = self._render(queued.message, queued.destination)
        self._waiting.append(queued)
        self._wake_in(0)

    async def reserve(self) -> None:
        granted = asyncio.Event()
        self.post(Queued(Outgoing(lines=()), NOBODY, after_part=[lambda _: granted.set()]))
        await granted.wait()

    def backlog(self, asker: PersonId | None = None) -> int:
        """How many messages, in all or in answer to this person, wait for the rate limit."""
        count = sum(asker is None or queued.answers(asker) for queued in self._waiting)
        return max(0, count - max(0, int(self._limit.available())))

    def copies_payable(self, table: str) -> float:
        """How many copies of a prompt could go out now, and make no game wait."""
        ahead = sum(q.message.kind <= Kind.REPLY and not q.noisy for q in self._waiting)
        for_others = capacity.SENDS_A_CLUE * (len(self._floors) - (table in self._floors))
        available = self._limit.available() - ahead
        if not self._limit.has_plenty():
            available -= for_others
        return capacity.copies_payable(available)

    def clear(self) -> None:
        for task in self._in_flight.values():
            task.cancel()
        self._in_flight.clear()
        for queued in list(self._waiting):
            self._remove(queued)

    async def flushed(self) -> None:
        while any(queued.message.urgent for queued in self._waiting):
            await asyncio.sleep(0.05)

    def _remove(self, queued: Queued) -> None:
        self._waiting.remove(queued)
        queued.gone = True
        for callback in queued.when_gone:
            self._loop.call_soon(callback)

    # Choosing what goes next

    def _wake_in(self, seconds: float) -> None:
        when = self._loop.time() + (max(seconds, 0.001) if seconds else 0)
        if self._wake:
            when = min(when, self._wake.when())
            self._wake.cancel()
        self._wake = self._loop.call_at(when, self._woken)

    def _woken(self) -> None:
        self._wake = None
        try:
            self._send_what_can_go()
        except Exception as error:  # An adapter's `cost` or `split` may fail, as its `send` may.
            self._fail(error)

    def _send_what_can_go(self) -> None:
        line = self._share.in_order(self._sendable())
        promised = 0.0  # Sends reserved for earlier messages whose destination is busy.
        for queued in line:
            if not queued.message.urgent and len(self._in_flight) >= _MOST_IN_FLIGHT:
                return
            if queued.destination in self._in_flight:
                promised += self._cost(queued.parts[1:] if queued.started else queued.parts)
            elif seconds := self._seconds_to_wait(queued, promised):
                self._wake_in(seconds)
                return
            elif self._limit.has_plenty():
                self._start(self._first_for_destination(queued, promised))
            else:
                free = [other for other in line if other.destination not in self._in_flight]
                self._start(self._first_for_destination(self._share.choose(free), promised))
                self._wake_in(0)  # Each scarce send changes whose turn it is.
                return

    def _sendable(self) -> list[Queued]:
        """Drop what is stale, and set aside what the adapter cannot send yet."""
        sendable = []
        for queued in list(self._waiting):
            if queued.destination in self._in_flight:
                sendable.append(queued)
            elif self._is_stale(queued) or (delay := self._delay(queued)) == math.inf:
                self._remove(queued)
            elif delay:
                self._wake_in(delay)
            else:
                sendable.append(queued)
        return sendable

    def _is_stale(self, queued: Queued) -> bool:
        if queued.message.kind is Kind.EXTRA and not self._limit.has_plenty():
            return True
        return queued.message.perishable and queued.serial < self._moved_on.get(queued.table, 0)

    def _seconds_to_wait(self, queued: Queued, promised: float) -> float:
        return self._limit.seconds_until(self._floor(queued) + promised + self._next_cost(queued))

    def _floor(self, queued: Queued) -> float:
        """How many sends must be left after this one. With `math.inf`, it needs a full bucket."""
        if self._limit.has_plenty():
            return 0
        if queued.noisy:
            return math.inf
        if queued.message.urgent:
            return 0
        for_games = max(self._floors.values(), default=_FLOOR_BETWEEN_CLUES)
        if queued.message.kind <= Kind.HINT:
            return for_games
        if not self._floors:  # Nobody is playing yet, and a lobby has many people to welcome.
            return for_games
        # The next clue's copies may need nearly the whole bucket.
        return math.inf if self._adapter.direct_rooms else for_games + 1

    def _first_for_destination(self, queued: Queued, promised: float) -> Queued:
        """Return an earlier message to the same destination that should go first, or `queued`.

        Urgent messages keep their order. So do others, unless `queued` would have to wait.
        """
        promised += self._cost(queued.parts)
        for earlier in self._waiting[: self._waiting.index(queued)]:
            if earlier.destination != queued.destination or self._delay(earlier):
                continue
            if earlier.message.urgent and queued.message.urgent:
                return earlier
            is_extra = earlier.message.kind is Kind.EXTRA
            if not is_extra and not self._seconds_to_wait(earlier, promised):
                return earlier
        return queued

    def _delay(self, queued: Queued) -> float:
        return 0 if queued.is_reservation else self._adapter.delay(queued.parts[0])

    def _cost(self, parts: Sequence[Message]) -> float:
        return sum(map(self._adapter.cost, parts))

    def _next_cost(self, queued: Queued) -> float:
        return 1 if queued.is_reservation else self._adapter.cost(queued.parts[0])

    # Saying less

    def _shorten(self, queued: Queued) -> None:
        """Switch to the longest form that the limit can pay for now, or else to the cheapest."""
        whole = queued.message
        for form in range(1, len(whole.shorter) + 1):
            if self._cost(queued.parts) <= self._limit.available() + 1e-6:
                return
            parts = self._render(whole.in_form(form), queued.destination)
            if self._cost(parts) < self._cost(queued.parts):
                queued.message, queued.parts = whole.in_form(form), parts

    def _merge_into(self, queued: Queued) -> None:
        """Merge in messages to the same destination that would wait, if they add no part."""
        batch, message = [queued], queued.message
        same_place = [other for other in self._waiting if other.destination == queued.destination]
        for other in same_place[:_MOST_MERGED]:
            if other is queued or other.started or other.message.thread != message.thread:
                continue
            if other.message.language != message.language:
                continue
            if other.noisy > queued.noisy or self._is_stale(other):
                continue
            if not self._seconds_to_wait(other, self._cost(queued.parts)):
                break
            larger = sorted([*batch, other], key=lambda member: member.serial)
            together = merged([member.message for member in larger])
            parts = self._render(together, queued.destination)
            if len(parts) > len(queued.parts):
                break
            batch, message, queued.parts = larger, together, parts
        queued.message = message
        for other in batch:
            if other is not queued:
                self._note_progress(other)
                queued.take_callbacks(other)
                self._remove(other)

    # Sending

    def _start(self, queued: Queued) -> None:
        if not queued.started and not queued.is_reservation:
            self._warn_of_long_wait(queued)
            self._note_progress(queued)
            self._shorten(queued)
            self._merge_into(queued)
        queued.started = True
        self._limit.spend(self._next_cost(queued))
        self._in_flight[queued.destination] = self._loop.create_task(self._deliver(queued))

    def _note_progress(self, queued: Queued) -> None:
        """When a game moves on, mark its older messages stale and reserve sends for its next."""
        message = queued.message
        if not (message.urgent and message.rooms):
            return
        self._moved_on[queued.table] = queued.serial
        if not queued.noisy:
            self._floors[queued.table] = _FLOOR_BETWEEN_CLUES
        if message.prompt:
            reveal = self._render(Outgoing([_LONG_REVEAL], rooms=message.rooms), queued.destination)
            self._floors[queued.table] = self._cost(reveal) + 1  # And the next hand.

    def _warn_of_long_wait(self, queued: Queued) -> None:
        now = self._loop.time()
        waited = now - queued.posted_at
        late = waited >= _LONG_WAIT_SECONDS and queued.message.urgent and not queued.noisy
        if late and self.backlog() and now - self._warned_at >= _WARN_EVERY_SECONDS:
            self._warned_at = now
            log.warning(
                "%s: a game waited %.0f s for the rate limit, and %d messages are waiting. "
                "If the network allows it, raise send_rate.",
                self._name,
                waited,
                self.backlog(),
            )

    async def _deliver(self, queued: Queued) -> None:
        try:
            if not queued.is_reservation:
                await self._adapter.send(queued.parts[0])
        except Throttled as throttled:
            self._limit.block(throttled.seconds)
        except Exception as error:
            self._fail(error)
            return
        else:
            queued.parts = queued.parts[1:]
            if not queued.parts:
                self._remove(queued)
            for callback in queued.after_part:
                callback(not queued.parts)
        del self._in_flight[queued.destination]
        self._wake_in(0)
