"""Noticing that the process has been suspended, as by SIGSTOP or a paused container."""

import asyncio
from collections.abc import Callable

_BEAT_SECONDS = 2
_MOST_LATE_SECONDS = 3  # No step takes nearly this long.
_WATCH_SECONDS = 600  # Before a deadline. An earlier suspension costs the players little.


class Watchdog:
    """A heartbeat that runs only near a deadline, so that an idle bot does not wake for it."""

    def __init__(
        self,
        now: Callable[[], float],
        next_deadline: Callable[[], float | None],
        woke: Callable[[float], None],
    ) -> None:
        self._now, self._next_deadline, self._woke = now, next_deadline, woke
        self._loop = asyncio.get_running_loop()
        self._beat: asyncio.TimerHandle | None = None

    def expect(self, deadline: float | None) -> None:
        if deadline is None:
            return
        when = self._loop.time() + max(_BEAT_SECONDS, deadline - self._now() - _WATCH_SECONDS)
        if self._beat is None or when < self._beat.when():
            self._cancel()
            self._beat = self._loop.call_at(when, self.check)

    def check(self) -> None:
        """Detect a suspension. Call it before handling input, which may precede the late beat."""
        if self._beat is None or (late := self._loop.time() - self._beat.when()) < -0.001:
            return
        self._cancel()
        if late > _MOST_LATE_SECONDS:
            self._woke(late)
        self.expect(self._next_deadline())

    def _cancel(self) -> None:
        if self._beat:
            self._beat.cancel()
            self._beat = None
