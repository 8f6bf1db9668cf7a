"""Whose message goes next, when the rate limit cannot carry them all.

The most urgent rank goes first. Within a rank, tables take turns, and within a table, whoever has
asked for least goes first. So that none starves, a rank that has gone unserved for long gets one
send out of turn.
"""

import math
from collections.abc import Iterable, Sequence

from cluesome_chat.ids import PersonId
from cluesome_chat.runtime.queued import Queued, Rank
from cluesome_chat.wording.outgoing import Kind

# One person may cause this many messages at once, and then one in every few that the limit allows.
# Priorities are counted apart, so that a chatty giver's prompt is on time.
_ASKS_AT_ONCE = {Rank.TURN: 12, Rank.REPLY: 6, Rank.LOW: 12}
_SENDS_AN_ASK = 4
_NOISY_REPLY_SECONDS = 30
# How many sends a rank lets go by before it is overdue.
_PATIENCE = {Rank.REPLY: 6, Rank.LOW: 30, Rank.NOISY: 30}
_MOST_REMEMBERED = 5000


class FairShare:
    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._paid_off_at: dict[tuple[PersonId, Rank], float] = {}
        self._table_served_at: dict[str, float] = {}
        self._rank_served_at: dict[Rank, float] = {}

    def charge_asker(self, queued: Queued, now: float) -> None:
        """Count a new message against whoever caused it, and demote it if they are noisy."""
        asker, message = queued.asker, queued.message
        if asker is None or message.kind in (Kind.EXTRA, Kind.REVEAL):
            return
        if queued.usual_rank is Rank.LOW and not queued.answers(asker):
            return  # Such as the hands after !start, which are the game's doing.
        recent_asks = self._count_ask(asker, queued.usual_rank, now)
        queued.noisy = recent_asks >= _ASKS_AT_ONCE[queued.usual_rank]
        if queued.usual_rank is Rank.REPLY:
            queued.recent_asks = recent_asks
        if queued.noisy and not queued.moves_game_on and not message.topic:
            # These would pile up, and then the flood guard would refuse the asker's moves.
            queued.lasts = _NOISY_REPLY_SECONDS

    def in_order(self, waiting: Iterable[Queued], now: float) -> list[Queued]:
        def place(queued: Queued) -> tuple[float, ...]:
            served_at = self._table_served_at.get(queued.table, -math.inf)
            return queued.rank(now), served_at, queued.recent_asks, queued.posted_at, queued.serial

        return sorted(waiting, key=place)

    def overdue(self, line: Sequence[Queued], next_up: Queued, now: float) -> Queued | None:
        """The message, if any, that has waited long enough to take the place of `next_up`."""
        rank_next_up = next_up.rank(now)
        if rank_next_up is Rank.REVEAL or next_up.is_reservation:
            return None
        for queued in line:
            rank = queued.rank(now)
            if rank > rank_next_up and rank in _PATIENCE and not queued.is_optional:
                since = max(queued.posted_at, self._rank_served_at.get(rank, -math.inf))
                if (now - since) * self._rate >= _PATIENCE[rank]:
                    return queued
        return None

    def served(self, queued: Queued, now: float) -> None:
        self._table_served_at[queued.table] = now
        if not queued.is_optional:
            self._rank_served_at[queued.rank(now)] = now

    def _count_ask(self, asker: PersonId, priority: Rank, now: float) -> int:
        """Returns how many earlier asks they have not yet paid off."""
        if len(self._paid_off_at) >= _MOST_REMEMBERED:
            self._paid_off_at.clear()
        seconds_an_ask = _SENDS_AN_ASK / self._rate
        owed = max(0, self._paid_off_at.get((asker, priority), now) - now) / seconds_an_ask
        # The debt has a bound, so that they are soon forgiven once they stop.
        debt = min(owed + 1, 2 * _ASKS_AT_ONCE[priority])
        self._paid_off_at[asker, priority] = now + debt * seconds_an_ask
        return round(owed)
