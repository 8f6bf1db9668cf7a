"""One connection's messages that wait for its rate limit.

`FairShare` puts them in order. The first goes once the limit can pay for it and still keep its
rank's floor, so that what a game is about to need is never spent on what could have waited. When
the limit is short, the outbox says less before it says things late: it drops what is stale,
shortens a reveal, and merges messages that go to the same place.
"""

import asyncio
import itertools
import logging
import math
from collections.abc import Callable, Iterator, Sequence

from cluesome_chat.adapter import Adapter, Message, Throttled
from cluesome_chat.game.settings import AFTERTHOUGHT_SECONDS
from cluesome_chat.ids import NOBODY, PersonId
from cluesome_chat.runtime.fair_share import FairShare
from cluesome_chat.runtime.queued import Destination, Queued, Rank
from cluesome_chat.runtime.rate_limit import RateLimit
from cluesome_chat.wording.outgoing import Kind, Outgoing, merged

log = logging.getLogger(__name__)

_REPLY_FLOOR = 2  # A pick and a prompt.
_LOW_FLOOR = 3  # Those, and a reply.
_REVEAL_FLOOR = 4  # The lines that twenty players' answers and points usually take, and a hand.
_MOST_IN_FLIGHT = 3  # Of those that can wait, so that they do not keep the server busy.
_MOST_MERGED = 6
_LONG_QUEUE = 24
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
        self._share = FairShare(limit.rate)
        self._serials = itertools.count()
        self._waiting: dict[Destination, list[Queued]] = {}
        self._count = 0
        self._urgent: dict[Queued, None] = {}  # Those that move a game on, in order.
        self._in_flight: dict[Destination, asyncio.Task[None]] = {}
        self._moved_on: dict[str, int] = {}  # By table: perishables before this serial are stale.
        self._reveals: dict[str, float] = {}  # By table: when one is due.
        self._wake: asyncio.TimerHandle | None = None
        self._warned_at = -math.inf

    def post(self, queued: Queued) -> None:
        queued.posted_at = self._loop.time()
        self._share.charge_asker(queued, queued.posted_at)
        if old := next(filter(queued.supersedes, self._waiting.get(queued.destination, ())), None):
            queued.take_over(old)
            self._remove(old)
        queued.parts = self._render(queued.message, queued.destination)
        self._add(queued)

    async def reserve(self) -> None:
        granted = asyncio.Event()
        nothing, now = Outgoing(lines=()), self._loop.time()
        self._add(Queued(nothing, NOBODY, after_part=[lambda _: granted.set()], posted_at=now))
        await granted.wait()

    def expect_reveal(self, table: str, seconds: float | None) -> None:
        if seconds is not None:
            self._reveals[table] = self._loop.time() + seconds
        elif self._reveals.pop(table, None) is not None:
            self._wake_in(0)

    def backlog(self, asker: PersonId | None = None) -> int:
        """How many messages, in all or in answer to this person, wait for the rate limit."""
        covered = max(0, int(self._limit.available()))
        if self._count <= covered:
            return 0
        count = self._count if asker is None else sum(q.answers(asker) for q in self._all())
        return max(0, count - covered)

    def clear(self) -> None:
        for task in self._in_flight.values():
            task.cancel()
        self._in_flight.clear()
        for queued in list(self._all()):
            self._remove(queued)

    async def flushed(self) -> None:
        while self._urgent:
            await asyncio.sleep(0.05)

    # The queue

    def _all(self) -> Iterator[Queued]:
        return itertools.chain.from_iterable(self._waiting.values())

    def _add(self, queued: Queued) -> None:
        queued.serial = next(self._serials)
        self._waiting.setdefault(queued.destination, []).append(queued)
        self._count += 1
        if queued.moves_game_on:
            self._urgent[queued] = None
        self._wake_in(0)

    def _remove(self, queued: Queued) -> None:
        self._waiting[queued.destination].remove(queued)
        self._count -= 1
        self._urgent.pop(queued, None)
        if not self._waiting[queued.destination]:
            del self._waiting[queued.destination]
        for callback in queued.when_gone:
            self._loop.call_soon(callback)

    def _is_stale(self, queued: Queued) -> bool:
        message, delay = queued.message, self._delay(queued)
        if delay == math.inf:
            return True
        if message.kind is Kind.EXTRA and (delay or not self._limit.has_plenty()):
            return True
        perishes = message.kind in (Kind.HINT, Kind.RECEIPT, Kind.NEWS)
        if perishes and queued.serial < self._moved_on.get(queued.table, 0):
            return True
        return self._loop.time() - queued.posted_at > queued.lasts

    def _delay(self, queued: Queued) -> float:
        return 0 if queued.is_reservation else self._adapter.delay(queued.parts[0])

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
        candidates = []
        for queued in self._candidates():
            if queued.destination not in self._in_flight and self._is_stale(queued):
                self._remove(queued)
                self._wake_in(0)  # Another may now be a candidate.
            elif queued.destination not in self._in_flight and (delay := self._delay(queued)):
                self._wake_in(delay)
            else:
                candidates.append(queued)
        now = self._loop.time()
        line = self._share.in_order(candidates, now)
        promised = 0.0  # To messages further up the line, whose destination is busy.
        for queued in line:
            if queued.rank(now) >= Rank.REPLY and len(self._in_flight) >= _MOST_IN_FLIGHT:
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
                chosen = self._share.overdue(free, queued, now) or queued
                self._start(self._first_for_destination(chosen, promised))
                self._wake_in(0)  # Each send changes whose turn it is.
                return

    def _candidates(self) -> list[Queued]:
        """If the limit covers a long queue, all will go soon, and sorting it would be the delay."""
        if _LONG_QUEUE < self._count <= self._limit.available():
            oldest = itertools.islice(self._all(), _LONG_QUEUE)
            return list(dict.fromkeys([*self._urgent, *oldest]))
        return list(self._all())

    def _seconds_to_wait(self, queued: Queued, promised: float) -> float:
        floor = self._floor(queued.rank(self._loop.time()))
        return self._limit.seconds_until(floor + promised + self._next_cost(queued))

    def _floor(self, rank: Rank) -> float:
        if rank <= Rank.TURN or self._limit.has_plenty():
            return 0
        if rank is Rank.NOISY:
            return self._limit.burst  # It gets only what would otherwise go to waste.
        if rank >= Rank.LOW:
            return _REVEAL_FLOOR if self._reveals else _LOW_FLOOR
        if not self._reveals:
            return _REPLY_FLOOR
        due_in = max(0, min(self._reveals.values()) - self._loop.time())
        # The last answer may come at any moment, and bring the reveal forward.
        refill = self._limit.rate * min(due_in, AFTERTHOUGHT_SECONDS)
        return max(_REPLY_FLOOR, _REVEAL_FLOOR - refill)

    def _first_for_destination(self, queued: Queued, promised: float) -> Queued:
        """A game's messages keep their order. So do others, unless `queued` would have to wait."""
        promised += self._cost(queued.parts)
        for earlier in self._waiting[queued.destination]:
            if earlier is queued:
                break
            if self._delay(earlier):
                continue
            if earlier.moves_game_on and queued.moves_game_on:
                return earlier
            if earlier.message.kind is not Kind.EXTRA and not self._seconds_to_wait(
                earlier, promised
            ):
                return earlier
        return queued

    def _cost(self, parts: Sequence[Message]) -> float:
        return sum(map(self._adapter.cost, parts))

    def _next_cost(self, queued: Queued) -> float:
        return 1 if queued.is_reservation else self._adapter.cost(queued.parts[0])

    # Saying less

    def _shorten(self, queued: Queued) -> None:
        """Take the longest form that can all go now, or else the longest of the cheapest."""
        whole = queued.message
        for form in range(1, len(whole.shorter) + 1):
            if self._cost(queued.parts) <= self._limit.available() + 1e-6:
                return
            parts = self._render(whole.in_form(form), queued.destination)
            if self._cost(parts) < self._cost(queued.parts):
                queued.message, queued.parts = whole.in_form(form), parts

    def _merge_into(self, queued: Queued) -> None:
        """Take along those for the same place that would have to wait, if they add no part."""
        batch, now = [queued], self._loop.time()
        lowest = max(queued.rank(now), Rank.OPTIONAL)
        message = queued.message
        for other in self._waiting[queued.destination][:_MOST_MERGED]:
            if other is queued or other.started or other.message.thread != message.thread:
                continue
            if other.rank(now) > lowest or self._is_stale(other):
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
        self._share.served(queued, self._loop.time())
        if not queued.started and not queued.is_reservation:
            self._warn_of_long_wait(queued)
            self._note_progress(queued)
            self._shorten(queued)
            self._merge_into(queued)
        queued.started = True
        self._limit.spend(self._next_cost(queued))
        self._in_flight[queued.destination] = self._loop.create_task(self._deliver(queued))

    def _note_progress(self, queued: Queued) -> None:
        if queued.moves_game_on and queued.message.rooms:
            self._moved_on[queued.table] = queued.serial

    def _warn_of_long_wait(self, queued: Queued) -> None:
        now = self._loop.time()
        waited = now - queued.posted_at
        late = waited >= _LONG_WAIT_SECONDS and queued.rank(now) <= Rank.TURN
        if late and now - self._warned_at >= _WARN_EVERY_SECONDS:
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
