"""An event loop whose clock jumps over every wait, for the demo, tests and benchmarks."""

import asyncio
import selectors
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


class _Selector(selectors.DefaultSelector):
    skipped = 0.0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        ready = super().select(None if timeout is None else 0)
        if timeout and not ready:
            self.skipped += timeout
        return ready


class FastForwardLoop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        self._clock = _Selector()
        super().__init__(self._clock)

    def time(self) -> float:
        return self._clock.skipped


def run(main: Coroutine[Any, Any, T]) -> T:
    with asyncio.Runner(loop_factory=FastForwardLoop) as runner:
        return runner.run(main)
