"""A network's rate limit, as a bucket of `burst` sends that refills at `rate` a second."""

import math
from collections.abc import Callable

# More than any network gives by default, so only an operator's override leaves this many.
_PLENTY = 20
_SECONDS_A_SEND = 10  # What one game needs on average. The `sharing` benchmark checks it.


def games_at_full_pace(rate: float) -> int:
    return math.floor(rate * _SECONDS_A_SEND)


def capacity(rate: float) -> str:
    """For the operator."""
    match games_at_full_pace(rate):
        case 0:
            return "send_rate is too low for even one game at full pace."
        case 1:
            return "send_rate carries 1 game at full pace. More will run, but slowly."
        case games:
            return f"send_rate carries {games} games at full pace. More will run, but slowly."


class RateLimit:
    def __init__(self, burst: int, rate: float, clock: Callable[[], float]) -> None:
        self.burst, self.rate = burst, rate
        self._clock = clock
        self._sends, self._counted_at = float(burst), clock()

    def available(self) -> float:
        now = self._clock()
        self._sends = min(self.burst, self._sends + (now - self._counted_at) * self.rate)
        self._counted_at = now
        return self._sends

    def has_plenty(self) -> bool:
        return self.available() > _PLENTY

    def seconds_until(self, sends: float) -> float:
        """How long until the bucket holds this many, or is full."""
        missing = min(sends, self.burst) - self.available()
        return missing / self.rate if missing > 1e-6 else 0

    def spend(self, sends: float) -> None:
        self._sends = self.available() - sends

    def block(self, seconds: float) -> None:
        """The server will take nothing for this long, whatever the bucket says."""
        self._sends = min(self.available(), 1 - seconds * self.rate)
