"""How background jobs sleep until there is something to do, without polling."""

import asyncio
import contextlib
from collections.abc import Callable


class Bell:
    def __init__(self) -> None:
        self.rings = 0
        self._next = asyncio.Event()

    def ring(self) -> None:
        self.rings += 1
        self._next.set()
        self._next = asyncio.Event()

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Test `condition` at each ring. Returns False if the time ran out first."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    await self._next.wait()
        return bool(condition())

    async def after(self, rings: int, seconds: float | None = None) -> None:
        """Wait until it has rung more than this many times."""
        await self.until(lambda: self.rings > rings, seconds)
