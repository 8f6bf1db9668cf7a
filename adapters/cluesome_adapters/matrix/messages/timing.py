"""When a message was sent, and how long messages take from each homeserver.

A message's delay, which is its arrival minus its stamp, is the lag plus the error of the sender's
clock. The two cannot be told apart, so players get the benefit of the doubt both ways:

- To date a message, the smallest of its server's last few delays is taken as the clock's error. So
  a wrong clock does not make an answer seem to be for an earlier clue.
- Any delay that could be lag is reported as lag, so that a reveal waits for slow answers.

If a server's clock is put back, its next few messages may count as old.
"""

from collections import deque
from collections.abc import Iterable
from statistics import median_high

from cachetools import LRUCache

from cluesome_adapters.matrix.client.ids import server_name
from cluesome_adapters.matrix.client.json_fields import Json, number, text
from cluesome_adapters.matrix.client.store import Store

_LEAST_LAG = 0.5
_MOST_LAG = 30  # A longer delay is an outage if it passes, and a wrong clock if it lasts.
_LAG_MEMORY_SECONDS = 1800
_DELAYS_KEPT = 5
_MOST_SERVERS = 1000


class Timing:
    """All times are by the bot's own wall clock."""

    def __init__(self, bot: str, store: Store) -> None:
        self._home, self._store = server_name(bot), store
        self._arrivals = LRUCache[str, deque[tuple[float, float]]](_MOST_SERVERS)
        """By server, the time and the delay of its last few messages."""

    def sent_at(self, event: Json, now: float, *, is_live: bool) -> float:
        """Estimate when an event was sent. `is_live` is false for one that the bot missed."""
        server, delay = server_name(text(event, "sender")), _delay(event, now)
        if server == self._home:
            return now - number(event, "unsigned", "age", default=int(1000 * delay)) / 1000
        error = self._store.get("clock", server)
        if error is None:
            error = delay if is_live else 0
        return now - max(0, delay - float(error))

    def lag(self, user: str, now: float) -> float:
        """Seconds one way. It rises with one slow message, and falls once most are quick again."""
        arrivals = self._arrivals.get(server_name(user), ())
        delays = [delay for at, delay in arrivals if now - at < _LAG_MEMORY_SECONDS] or [0]
        error = 0 if 0 <= min(delays) <= _MOST_LAG else min(delays)
        lags = [delay - error for delay in delays if delay - error <= _MOST_LAG]
        lag = max(lags[-1], median_high(lags))
        return lag if lag >= _LEAST_LAG else 0

    def note_arrivals(self, events: Iterable[Json], now: float) -> None:
        """Learn from one sync's messages. Each server counts once, so a backlog is one delay."""
        delays = {server_name(text(event, "sender")): _delay(event, now) for event in events}
        for server in delays.keys() - {self._home}:
            arrivals = self._arrivals.setdefault(server, deque(maxlen=_DELAYS_KEPT))
            arrivals.append((now, delays[server]))
            # Stored, so that what is missed during a restart can be dated.
            self._store.put("clock", server, min(delay for _, delay in arrivals))


def _delay(event: Json, now: float) -> float:
    return now - number(event, "origin_server_ts") / 1000
