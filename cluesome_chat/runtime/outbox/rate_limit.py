"""A token bucket that holds `burst` sends, and refills at `rate` a second."""

from collections.abc import Callable

# More than any network gives by default, so only an operator's override leaves this many.
_PLENTY = 20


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
        """Allow no send for this long, because the server has throttled us."""
        self._sends = min(self.available(), 1 - seconds * self.rate)
