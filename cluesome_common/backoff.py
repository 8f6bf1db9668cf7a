"""Exponential back-off with jitter."""

import asyncio
import math
import random

FIRST_SECONDS = 1


class Backoff:
    """Pauses that double up to `longest`, and start afresh after `steady` seconds of success."""

    def __init__(self, longest: float, steady: float = 60) -> None:
        self._longest, self._steady, self._seconds = longest, steady, 0.0
        self.ends_at = -math.inf
        """By the event loop's clock, when the last pause is over."""

    def next_pause(self) -> float:
        now = asyncio.get_running_loop().time()
        is_afresh = now - self.ends_at > self._steady
        self._seconds = FIRST_SECONDS if is_afresh else min(2 * self._seconds, self._longest)
        # Clients that were cut off together should not all return together.
        pause = self._seconds * random.uniform(0.5, 1)
        self.ends_at = now + pause
        return pause
