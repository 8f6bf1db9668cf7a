"""Noticing that the process has been suspended, as by SIGSTOP or a paused container."""

import asyncio
from collections.abc import Callable

_BEAT_SECONDS = 2
_LONGEST_SILENCE_SECONDS = 5  # No step takes nearly this long.


class Watchdog:
    """It beats only while `needed`, so that a bot with no game does not wake up for it."""

    def __init__(self, needed: Callable[[], bool], woke: Callable[[float], None]) -> None:
        self._needed, self._woke = needed, woke
        self._loop = asyncio.get_running_loop()
        self._awake_at: float | None = None

    def start(self) -> None:
        if self._awake_at is None:
            self._awake_at = self._loop.time()
            self._loop.call_later(_BEAT_SECONDS, self._beat)

    def check(self) -> None:
        """Call this before acting on the time, since input that waited may come before a beat."""
        if self._awake_at is None:
            return
        silence = self._loop.time() - self._awake_at
        self._awake_at += silence
        if silence > _LONGEST_SILENCE_SECONDS:
            self._woke(silence)

    def _beat(self) -> None:
        self.check()
        self._awake_at = None
        if self._needed():
            self.start()
