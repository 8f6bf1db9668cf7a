"""Pauses between attempts."""

import math
import time

FIRST_SECONDS = 2


class Backoff:
    """Pauses that double up to `longest`, and start afresh after that long without a failure."""

    def __init__(self, longest: float) -> None:
        self._longest, self._seconds = longest, 0.0
        self.ends_at = -math.inf
        """By the monotonic clock, when the last pause is over."""

    def next_pause(self) -> float:
        now = time.monotonic()
        is_afresh = now - self.ends_at > self._longest
        self._seconds = FIRST_SECONDS if is_afresh else min(2 * self._seconds, self._longest)
        self.ends_at = now + self._seconds
        return self._seconds
