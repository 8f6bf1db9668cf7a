"""When a message was really sent, and how long messages take from each homeserver.

Arrival minus stamp is the lag plus the error of the sender's clock. The two are told apart by
bounds on the error: no message arrives before it was sent, and no read receipt is stamped before
the message that it marks. Joins are of no use, since Synapse lets the room's server stamp them.
"""

import math
from collections import deque
from collections.abc import Iterable
from statistics import median_high
from typing import NamedTuple

from cluesome_adapters.matrix.client.ids import server_name
from cluesome_adapters.matrix.client.json_fields import Json, number, table, tables, text
from cluesome_adapters.matrix.client.store import Store

_LEAST_LAG = 0.5
_MOST_LAG = 30  # A longer delay is an outage if it passes, and a wrong clock if it lasts.
_NEARLY_RIGHT = 2  # A clock that is off by less is not taken to hide any lag.
_MOST_HIDDEN_LAG = 10  # No reveal waits longer.
_MEMORY_SECONDS = 1800
_ENOUGH_RECEIPTS = 5  # For one of them to come from a client that read at once.
_MOST_BOUNDS = 100
_MOST_SERVERS = _MOST_OWN_EVENTS = 1000


class Sample(NamedTuple):
    at: float
    seconds: float


def age(event: Json, now: float) -> float:
    """In seconds, by the bot's homeserver where it says, and with no regard to a wrong clock."""
    by_our_clock = int(now * 1000) - number(event, "origin_server_ts")
    return number(event, "unsigned", "age", default=by_our_clock) / 1000


class RemoteClock:
    def __init__(self, behind: float = 0) -> None:
        self.behind = behind
        """How many seconds it is thought to be behind ours."""
        # Bounds on `behind`. Where two disagree the clock has been reset, and the newer one holds.
        self._ceilings: list[Sample] = []
        self._floors: list[Sample] = []
        self._lags: deque[Sample] = deque(maxlen=5)
        self._hidden_lag = 0.0  # The longest round trip that `behind` may wrongly include.

    def note_arrival(self, stamp: float, now: float) -> None:
        sample = Sample(now, now - stamp)
        if self._was_set_back(sample):
            self._ceilings, self._floors = [], []
        self._ceilings = [*self._ceilings, sample][-_MOST_BOUNDS:]
        self._floors = [floor for floor in self._floors if floor.seconds <= sample.seconds]
        self._estimate(now)

    def note_receipt(self, stamp: float, message_sent: float, now: float) -> None:
        sample = Sample(now, message_sent - stamp)
        self._floors = [*self._floors, sample][-_MOST_BOUNDS:]
        self._ceilings = [each for each in self._ceilings if each.seconds >= sample.seconds]
        self._estimate(now)

    def note_lag(self, seconds: float, now: float) -> None:
        if seconds <= _MOST_LAG:
            self._lags.append(Sample(now, seconds))

    def lag(self, now: float) -> float:
        """It rises with one slow message, and falls once most are quick again.

        While lag cannot be told from a wrong clock, the players get the benefit of the doubt.
        """
        lags = _recent(self._lags, now) or [0]
        lag = max(lags[-1], median_high(lags), self._hidden_lag)
        return lag if lag >= _LEAST_LAG else 0

    def _was_set_back(self, new: Sample) -> bool:
        """A backlog arrives all at once, with many delays. A wrong clock keeps giving the same."""
        if not self._ceilings or new.seconds - self.behind <= _MOST_LAG:
            return False
        last = self._ceilings[-1]
        return new.at - last.at > 5 and abs(new.seconds - last.seconds) < 2

    def _estimate(self, now: float) -> None:
        if not (ceilings := _recent(self._ceilings, now)):
            return
        floors = _recent(self._floors, now)
        floor, ceiling = max(floors, default=-math.inf), min(ceilings)
        self._hidden_lag = 0
        if floor <= 0 <= ceiling <= _MOST_LAG:
            self.behind = 0  # Most clocks are right, and nothing shows that this one is not.
        elif len(floors) >= _ENOUGH_RECEIPTS and ceiling - floor <= _MOST_LAG:
            self.behind = (floor + ceiling) / 2  # The lag is taken to be the same both ways.
        else:
            self.behind = ceiling
            if abs(ceiling) > _NEARLY_RIGHT:
                self._hidden_lag = min(ceiling - floor, _MOST_HIDDEN_LAG)


class Timing:
    """Every time that it takes or gives is by the bot's own wall clock."""

    def __init__(self, bot: str, store: Store) -> None:
        self._bot, self._home, self._store = bot, server_name(bot), store
        self._clocks: dict[str, RemoteClock] = {}
        self._own_events: dict[str, float] = {}

    def sent_at(self, event: Json, now: float) -> float:
        if clock := self._clock(text(event, "sender")):
            return min(now, _stamp(event) + clock.behind)
        return now - age(event, now)

    def lag(self, user: str, now: float) -> float:
        clock = self._clocks.get(server_name(user))
        return clock.lag(now) if clock else 0

    def note_arrival(self, event: Json, now: float) -> None:
        """Learn from a message that has only just reached the bot's homeserver."""
        sender = text(event, "sender")
        if sender == self._bot:
            self._own_events[text(event, "event_id")] = self.sent_at(event, now)
            if len(self._own_events) > _MOST_OWN_EVENTS:
                del self._own_events[next(iter(self._own_events))]
        elif clock := self._clock(sender):
            clock.note_arrival(_stamp(event), now)
            # Kept so that what is missed during a restart can be dated.
            if abs(clock.behind - self._stored(server_name(sender))) > _LEAST_LAG:
                self._store.put("clock", server_name(sender), clock.behind)

    def note_lag(self, event: Json, now: float) -> None:
        if clock := self._clock(text(event, "sender")):
            clock.note_lag(now - self.sent_at(event, now), now)

    def note_receipts(self, news: object, now: float) -> None:
        """Take the read receipts from one room's part of a sync."""
        for event in tables(news, "ephemeral", "events"):
            for event_id in table(event, "content").keys() & self._own_events.keys():
                for user, receipt in table(event, "content", event_id, "m.read").items():
                    if (stamp := number(receipt, "ts")) and (clock := self._clock(user)):
                        clock.note_receipt(stamp / 1000, self._own_events[event_id], now)

    def _clock(self, user: str) -> RemoteClock | None:
        server = server_name(user)
        if server in (self._home, ""):
            return None
        if server not in self._clocks:
            if len(self._clocks) >= _MOST_SERVERS:
                del self._clocks[next(iter(self._clocks))]
            self._clocks[server] = RemoteClock(self._stored(server))
        return self._clocks[server]

    def _stored(self, server: str) -> float:
        return float(self._store.get("clock", server) or 0)


def _stamp(event: Json) -> float:
    return number(event, "origin_server_ts") / 1000


def _recent(samples: Iterable[Sample], now: float) -> list[float]:
    return [sample.seconds for sample in samples if now - sample.at < _MEMORY_SECONDS]
