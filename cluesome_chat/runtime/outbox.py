"""One connection's send allowance, and who gets it next.

The allowance is a bucket of `burst` sends that refills at `rate`. Each pace may take from it only
down to a floor, so what the table is about to need is never spent on what could have waited.
"""

import asyncio
import itertools
from collections import Counter, OrderedDict
from collections.abc import Awaitable, Callable, Sequence

from attrs import Factory, define, evolve

from cluesome_chat.adapter import Message, Throttled
from cluesome_chat.chat.speech import Pace, Say
from cluesome_chat.game.settings import AFTERTHOUGHT_SECONDS

_REVEAL_COST = 3  # The most lines that twenty players' answers and points usually take.
_FLOORS = {Pace.REVEAL: 0, Pace.TURN: 0, Pace.REPLY: 2, Pace.SPARE: _REVEAL_COST + 1}
_LONGEST_SILENCE_SECONDS = 15  # A room must not think the bot dead while the lobby is busy.
_MOST_IN_FLIGHT = 3  # Of those that can wait, so that they do not keep the server busy.


@define(eq=False)
class Letter:
    say: Say
    destination: str
    table: str = ""
    asker: str = ""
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
        render: Callable[[Say, str], Sequence[Message]],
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
        self._by_pace: dict[Pace, OrderedDict[Letter, None]] = {p: OrderedDict() for p in Pace}
        self._by_destination: dict[str, list[Letter]] = {}
        self._by_asker: Counter[str] = Counter()
        self._in_flight: dict[str, asyncio.Task[None]] = {}
        self._moved_on: dict[str, int] = {}  # By table: perishables before this serial are stale.
        self._reveals: dict[str, float] = {}
        self._wake: asyncio.Handle | None = None

    def post(self, letter: Letter) -> None:
        waiting = self._by_destination.get(letter.destination, ())
        old = next((old for old in waiting if not old.started and _supersedes(letter, old)), None)
        if old:
            subjects = letter.say.subjects
            subjects = subjects and tuple(dict.fromkeys(old.say.subjects + subjects))
            pace = min(old.say.pace, letter.say.pace)
            letter.say = evolve(letter.say, subjects=subjects, pace=pace)
        letter.parts = list(self._render(letter.say, letter.destination))
        if old and old.say.pace is letter.say.pace is Pace.SPARE:
            # It keeps its place, or a run of updates would keep it at the back for ever.
            old.say, old.parts, old.serial = letter.say, letter.parts, next(self._serials)
            return
        if old:
            self._remove(old)
        self._add(letter)
        if letter.say.pace is Pace.SPARE and letter.say.rooms:
            self._loop.call_later(_LONGEST_SILENCE_SECONDS, self._promote, letter)

    async def reserve(self) -> None:
        granted = asyncio.Event()
        self._add(Letter(Say(lines=()), "", on_sent=lambda _: granted.set(), parts=[None]))
        await granted.wait()

    def charge(self) -> None:
        self._tokens = self._available() - 1

    def expect_reveal(self, table: str, seconds: float | None) -> None:
        if seconds is not None:
            self._reveals[table] = self._loop.time() + seconds
        elif self._reveals.pop(table, None) is not None:
            self._wake_in(0)

    def backlog(self, asker: str | None = None) -> int:
        """How many messages, in all or of this person's causing, the allowance cannot yet cover."""
        count = sum(map(len, self._by_pace.values())) if asker is None else self._by_asker[asker]
        return max(0, count - max(0, int(self._available())))

    def clear(self) -> None:
        for task in self._in_flight.values():
            task.cancel()
        self._in_flight.clear()
        for letter in [letter for queue in self._by_pace.values() for letter in queue]:
            self._remove(letter)

    async def flushed(self) -> None:
        while self._by_pace[Pace.REVEAL] or self._by_pace[Pace.TURN]:
            await asyncio.sleep(0.05)

    def _add(self, letter: Letter) -> None:
        letter.serial, letter.posted_at = next(self._serials), self._loop.time()
        self._by_pace[letter.say.pace][letter] = None
        self._by_destination.setdefault(letter.destination, []).append(letter)
        self._by_asker[letter.asker] += 1
        self._wake_in(0)

    def _remove(self, letter: Letter) -> None:
        del self._by_pace[letter.say.pace][letter]
        self._by_destination[letter.destination].remove(letter)
        if not self._by_destination[letter.destination]:
            del self._by_destination[letter.destination]
        self._by_asker[letter.asker] -= 1
        if not self._by_asker[letter.asker]:
            del self._by_asker[letter.asker]

    def _promote(self, letter: Letter) -> None:
        if letter in self._by_pace[Pace.SPARE]:
            del self._by_pace[Pace.SPARE][letter]
            letter.say = evolve(letter.say, pace=Pace.REPLY)
            self._by_pace[Pace.REPLY][letter] = None
            self._wake_in(0)

    def _available(self) -> float:
        now = self._loop.time()
        self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._rate)
        self._counted_at = now
        return self._tokens

    def _shortfall(self, pace: Pace, promised: int) -> float:
        """How much more allowance one send at this pace needs, once `promised` is set aside."""
        spendable = self._available() - promised - 1 + 1e-6
        floor: float = _FLOORS[pace]
        if pace is not Pace.REVEAL and self._reveals and spendable < _FLOORS[Pace.SPARE]:
            due_in = max(0, min(self._reveals.values()) - self._loop.time())
            # The last answer may come at any moment, and bring the reveal forward.
            refill = self._rate * min(due_in, AFTERTHOUGHT_SECONDS)
            floor = max(
                floor, (_REVEAL_COST if pace is Pace.TURN else _FLOORS[Pace.SPARE]) - refill
            )
        return min(floor, self._burst - 1) - spendable

    def _wake_in(self, seconds: float) -> None:
        if self._wake:
            self._wake.cancel()
        later = self._loop.call_later
        self._wake = later(seconds, self._pump) if seconds else self._loop.call_soon(self._pump)

    def _pump(self) -> None:
        while letter := self._next():
            if self._is_stale(letter):
                self._remove(letter)
                continue
            self._tokens -= self._cost(letter.parts[0]) if letter.parts[0] else 1
            letter.started = True
            if letter.say.pace <= Pace.TURN and letter.say.rooms:
                self._moved_on[letter.table] = letter.serial
            self._in_flight[letter.destination] = self._loop.create_task(self._deliver(letter))

    def _next(self) -> Letter | None:
        promised = 0
        for pace, queue in self._by_pace.items():
            if pace >= Pace.REPLY and len(self._in_flight) >= _MOST_IN_FLIGHT:
                break
            for letter in queue:
                if letter.destination in self._in_flight:
                    promised += len(letter.parts) - letter.started
                elif self._is_stale(letter):
                    return letter
                elif (shortfall := self._shortfall(pace, promised)) > 0:
                    self._wake_in(max(shortfall / self._rate, 0.001))
                    return None
                else:
                    return self._first_in_line(letter, promised)
        return None

    def _first_in_line(self, letter: Letter, promised: int) -> Letter:
        """Order is kept for each destination, unless keeping it would make `letter` wait."""
        for earlier in self._by_destination[letter.destination]:
            if earlier is letter:
                break
            if self._shortfall(earlier.say.pace, promised + len(letter.parts)) <= 0:
                return earlier
        return letter

    def _is_stale(self, letter: Letter) -> bool:
        overtaken = letter.say.perishable and letter.serial < self._moved_on.get(letter.table, 0)
        return overtaken or self._loop.time() - letter.posted_at > letter.say.lasts

    async def _deliver(self, letter: Letter) -> None:
        try:
            if message := letter.parts[0]:
                await self._send(message)
        except Throttled as throttled:
            self._tokens = min(self._available(), 1 - throttled.seconds * self._rate)
        except Exception as error:
            self._fail(error)
            return
        else:
            del letter.parts[0]
            if not letter.parts:
                self._remove(letter)
            if letter.on_sent:
                letter.on_sent(not letter.parts)
        del self._in_flight[letter.destination]
        self._wake_in(0)


def _supersedes(new: Letter, old: Letter) -> bool:
    if new.say.topic:
        return new.say.topic == old.say.topic
    return new.say == old.say and new.say.pace >= Pace.REPLY
