"""One connection's send rate limit, and who gets it next.

It is a bucket of `burst` sends that refills at `rate`. Each priority may take from it only
down to a floor, so what the table is about to need is never spent on what could have waited.
"""

import asyncio
import itertools
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Sequence

from attrs import Factory, define, evolve

from cluesome_chat.adapter import Message, Throttled
from cluesome_chat.game.settings import AFTERTHOUGHT_SECONDS
from cluesome_chat.ids import NOBODY, PersonId, RoomId
from cluesome_chat.wording.outgoing import Outgoing, Priority

Destination = PersonId | RoomId

_REVEAL_COST = 3  # The most lines that twenty players' answers and points usually take.
_FLOORS = {Priority.REVEAL: 0, Priority.TURN: 0, Priority.REPLY: 2, Priority.LOW: _REVEAL_COST + 1}
_LONGEST_SILENCE_SECONDS = 15  # A room must not think the bot dead while the lobby is busy.
_MOST_IN_FLIGHT = 3  # Of those that can wait, so that they do not keep the server busy.


@define(eq=False)
class Queued:
    message: Outgoing
    destination: Destination
    table: str = ""
    asker: PersonId | None = None
    on_sent: Callable[[bool], None] | None = None  # After each part, with whether it was the last.
    parts: list[Message | None] = Factory(list)  # None is a request of the adapter's own.
    serial: int = 0
    posted_at: float = 0
    started: bool = False


class Outbox:
    def __init__(
        self,
        burst: int,
        rate: float,
        render: Callable[[Outgoing, Destination], Sequence[Message]],
        send: Callable[[Message], Awaitable[None]],
        fail: Callable[[Exception], None],
        cost: Callable[[Message], float] = lambda _: 1,
    ) -> None:
        self._cost = cost
        self._burst, self._rate = burst, rate
        self._render, self._send, self._fail = render, send, fail
        self._loop = asyncio.get_running_loop()
        self._tokens, self._counted_at = float(burst), self._loop.time()
        self._serials = itertools.count()
        self._by_priority: dict[Priority, OrderedDict[Queued, None]] = {
            p: OrderedDict() for p in Priority
        }
        self._by_destination: dict[Destination, list[Queued]] = {}
        self._by_asker: Counter[PersonId | None] = Counter()
        self._in_flight: dict[Destination, asyncio.Task[None]] = {}
        self._moved_on: dict[str, int] = {}  # By table: perishables before this serial are stale.
        self._reveals: dict[str, float] = {}
        self._wake: asyncio.Handle | None = None

    def post(self, queued: Queued) -> None:
        waiting = self._by_destination.get(queued.destination, ())
        old = next((old for old in waiting if not old.started and _supersedes(queued, old)), None)
        if old:
            subjects = queued.message.subjects
            subjects = subjects and tuple(dict.fromkeys(old.message.subjects + subjects))
            priority = min(old.message.priority, queued.message.priority)
            queued.message = evolve(queued.message, subjects=subjects, priority=priority)
        queued.parts = list(self._render(queued.message, queued.destination))
        if old and old.message.priority is queued.message.priority is Priority.LOW:
            # It keeps its place, or a run of updates would keep it at the back for ever.
            old.message, old.parts, old.serial = queued.message, queued.parts, next(self._serials)
            return
        if old:
            self._remove(old)
        self._add(queued)
        if queued.message.priority is Priority.LOW and queued.message.rooms:
            self._loop.call_later(_LONGEST_SILENCE_SECONDS, self._promote, queued)

    async def reserve(self) -> None:
        granted = asyncio.Event()
        self._add(Queued(Outgoing(lines=()), NOBODY, on_sent=lambda _: granted.set(), parts=[None]))
        await granted.wait()

    def charge(self) -> None:
        self._tokens = self._available() - 1

    def expect_reveal(self, table: str, seconds: float | None) -> None:
        if seconds is not None:
            self._reveals[table] = self._loop.time() + seconds
        elif self._reveals.pop(table, None) is not None:
            self._wake_in(0)

    def backlog(self, asker: PersonId | None = None) -> int:
        """How many messages, in all or caused by this person, wait for the rate limit."""
        count = (
            sum(map(len, self._by_priority.values())) if asker is None else self._by_asker[asker]
        )
        return max(0, count - max(0, int(self._available())))

    def clear(self) -> None:
        for task in self._in_flight.values():
            task.cancel()
        self._in_flight.clear()
        for queued in [queued for queue in self._by_priority.values() for queued in queue]:
            self._remove(queued)

    async def flushed(self) -> None:
        while self._by_priority[Priority.REVEAL] or self._by_priority[Priority.TURN]:
            await asyncio.sleep(0.05)

    def _add(self, queued: Queued) -> None:
        queued.serial, queued.posted_at = next(self._serials), self._loop.time()
        self._by_priority[queued.message.priority][queued] = None
        self._by_destination.setdefault(queued.destination, []).append(queued)
        self._by_asker[queued.asker] += 1
        self._wake_in(0)

    def _remove(self, queued: Queued) -> None:
        del self._by_priority[queued.message.priority][queued]
        self._by_destination[queued.destination].remove(queued)
        if not self._by_destination[queued.destination]:
            del self._by_destination[queued.destination]
        self._by_asker[queued.asker] -= 1
        if not self._by_asker[queued.asker]:
            del self._by_asker[queued.asker]

    def _promote(self, queued: Queued) -> None:
        if queued in self._by_priority[Priority.LOW]:
            del self._by_priority[Priority.LOW][queued]
            queued.message = evolve(queued.message, priority=Priority.REPLY)
            self._by_priority[Priority.REPLY][queued] = None
            self._wake_in(0)

    def _available(self) -> float:
        now = self._loop.time()
        self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._rate)
        self._counted_at = now
        return self._tokens

    def _shortfall(self, priority: Priority, promised: int) -> float:
        """How many more sends one at this priority needs, once `promised` is set aside."""
        spendable = self._available() - promised - 1 + 1e-6
        floor: float = _FLOORS[priority]
        if priority is not Priority.REVEAL and self._reveals and spendable < _FLOORS[Priority.LOW]:
            due_in = max(0, min(self._reveals.values()) - self._loop.time())
            # The last answer may come at any moment, and bring the reveal forward.
            refill = self._rate * min(due_in, AFTERTHOUGHT_SECONDS)
            floor = max(
                floor,
                (_REVEAL_COST if priority is Priority.TURN else _FLOORS[Priority.LOW]) - refill,
            )
        return min(floor, self._burst - 1) - spendable

    def _wake_in(self, seconds: float) -> None:
        if self._wake:
            self._wake.cancel()
        later = self._loop.call_later
        self._wake = later(seconds, self._pump) if seconds else self._loop.call_soon(self._pump)

    def _pump(self) -> None:
        while queued := self._next():
            if self._is_stale(queued):
                self._remove(queued)
                continue
            self._tokens -= self._cost(queued.parts[0]) if queued.parts[0] else 1
            queued.started = True
            if queued.message.priority <= Priority.TURN and queued.message.rooms:
                self._moved_on[queued.table] = queued.serial
            self._in_flight[queued.destination] = self._loop.create_task(self._deliver(queued))

    def _next(self) -> Queued | None:
        promised = 0
        for priority, queue in self._by_priority.items():
            if priority >= Priority.REPLY and len(self._in_flight) >= _MOST_IN_FLIGHT:
                break
            for queued in queue:
                if queued.destination in self._in_flight:
                    promised += len(queued.parts) - queued.started
                elif self._is_stale(queued):
                    return queued
                elif (shortfall := self._shortfall(priority, promised)) > 0:
                    self._wake_in(max(shortfall / self._rate, 0.001))
                    return None
                else:
                    return self._first_in_line(queued, promised)
        return None

    def _first_in_line(self, queued: Queued, promised: int) -> Queued:
        """Order is kept for each destination, unless keeping it would make `queued` wait."""
        for earlier in self._by_destination[queued.destination]:
            if earlier is queued:
                break
            if self._shortfall(earlier.message.priority, promised + len(queued.parts)) <= 0:
                return earlier
        return queued

    def _is_stale(self, queued: Queued) -> bool:
        overtaken = queued.message.perishable and queued.serial < self._moved_on.get(
            queued.table, 0
        )
        return overtaken or self._loop.time() - queued.posted_at > queued.message.lasts

    async def _deliver(self, queued: Queued) -> None:
        try:
            if message := queued.parts[0]:
                await self._send(message)
        except Throttled as throttled:
            self._tokens = min(self._available(), 1 - throttled.seconds * self._rate)
        except Exception as error:
            self._fail(error)
            return
        else:
            del queued.parts[0]
            if not queued.parts:
                self._remove(queued)
            if queued.on_sent:
                queued.on_sent(not queued.parts)
        del self._in_flight[queued.destination]
        self._wake_in(0)


def _supersedes(new: Queued, old: Queued) -> bool:
    if new.message.topic:
        return new.message.topic == old.message.topic
    return new.message == old.message and new.message.priority >= Priority.REPLY
