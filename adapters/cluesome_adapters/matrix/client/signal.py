"""How background jobs sleep until there is something to do, without polling."""

import asyncio
import contextlib
from collections.abc import Callable


class Signal:
    def __init__(self) -> None:
        self.count = 0
        self._next = asyncio.Event()

    def fire(self) -> None:
        self.count += 1
        self._next.set()
        self._next = asyncio.Event()

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Test `condition` each time it fires. Returns False if the time ran out first."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    await self._next.wait()
        return bool(condition())

    async def after(self, count: int, seconds: float | None = None) -> None:
        """Wait until it has fired more than `count` times."""
        await self.until(lambda: self.count > count, seconds)
