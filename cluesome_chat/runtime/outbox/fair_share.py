"""Whose message goes next, when the rate limit cannot carry them all.

The most urgent kind goes first. Within a kind the tables take turns, and within a table whoever has
asked for least goes first. What a noisy person causes goes last. So that replies never starve, one
send in six may go to a reply out of turn.
"""

import math
from collections.abc import Callable, Iterable, Sequence

from cachetools import LRUCache

from cluesome_chat.ids import PersonId
from cluesome_chat.runtime.outbox.queued import ONE_PERSONS_BURST, Queued
from cluesome_chat.runtime.outbox.rate_limit import RateLimit
from cluesome_chat.wording.outgoing import Kind

_ONE_PERSONS_SHARE = 1 / 4  # Of the connection's rate.
_MOST_SENDS_IN_TURN = 5


class FairShare:
    def __init__(self, rate: float, clock: Callable[[], float]) -> None:
        self._rate, self._clock = rate, clock
        self._allowances: LRUCache[tuple[PersonId | None, bool], RateLimit] = LRUCache(5000)
        self._table_served_at: dict[str, float] = {}
        self._sends_in_turn = 0  # How many sends in a row have gone ahead of a waiting reply.

    def charge_asker(self, queued: Queued) -> None:
        """Count a new message against whoever caused it."""
        if queued.asker is None or queued.is_timed or queued.message.kind is Kind.EXTRA:
            return
        if not (queued.is_answer or queued.message.urgent):
            return  # Such messages, like the hands dealt at !start, are the game's doing.
        # Moves are counted apart from other talk, so that a chatty giver's pick is on time.
        account = queued.asker, queued.message.urgent
        fresh = RateLimit(ONE_PERSONS_BURST, self._rate * _ONE_PERSONS_SHARE, self._clock)
        allowance = self._allowances.setdefault(account, fresh)
        queued.recent_asks = round(ONE_PERSONS_BURST - allowance.available())
        if allowance.available() > -ONE_PERSONS_BURST:  # A bounded debt is soon forgiven.
            allowance.spend(1)

    def in_order(self, waiting: Iterable[Queued]) -> list[Queued]:
        def place(queued: Queued) -> tuple[float, ...]:
            served_at = self._table_served_at.get(queued.table, -math.inf)
            asks = queued.recent_asks if queued.message.kind in (Kind.REPLY, Kind.HINT) else 0
            age = queued.posted_at, queued.serial
            return queued.noisy, queued.message.kind, served_at, asks, *age

        return sorted(waiting, key=place)

    def choose(self, line: Sequence[Queued]) -> Queued:
        """Choose the next message: the first in line, or now and then a reply from behind it."""
        chosen = first = line[0]
        reply = next((queued for queued in line if _may_overtake(queued, first)), None)
        if reply and self._sends_in_turn >= _MOST_SENDS_IN_TURN and not first.is_timed:
            chosen = reply
        self._sends_in_turn = self._sends_in_turn + 1 if reply and chosen is first else 0
        self._table_served_at[chosen.table] = self._clock()
        return chosen


def _may_overtake(queued: Queued, first: Queued) -> bool:
    kind = queued.message.kind
    if queued.noisy:  # Only games can keep the limit busy for ever.
        return first.message.urgent and not first.noisy
    if kind <= first.message.kind:
        return False
    if queued.is_answer:  # News in a room, such as "Bo joined", is the only reply that Bo gets.
        return kind <= Kind.HINT or bool(queued.message.rooms)
    return kind <= Kind.REPLY
