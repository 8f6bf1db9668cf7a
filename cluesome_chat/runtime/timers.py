"""One timer for each table. Before it fires, it checks that the connections are alive."""

import asyncio
from collections.abc import Callable, Sequence

from cluesome_chat.runtime.connection import Connection

# Long enough for a round trip, and for IRC's rate limit to regain the ping's send.
_PING_AHEAD_SECONDS = 2


class Timers:
    def __init__(self, now: Callable[[], float], fire: Callable[[str, float], None]) -> None:
        self._now, self._fire = now, fire
        self._set: dict[str, tuple[float, asyncio.Task[None]]] = {}

    def set(self, table: str, when: float | None, over: Sequence[Connection] = ()) -> None:
        if table in self._set:
            if self._set[table][0] == when:
                return
            self._set.pop(table)[1].cancel()
        if when is not None:
            self._set[table] = when, asyncio.create_task(self._wait(table, when, over))

    def earliest(self) -> float | None:
        return min((when for when, _ in self._set.values()), default=None)

    def clear(self) -> None:
        for table in list(self._set):
            self.set(table, None)

    async def _wait(self, table: str, when: float, over: Sequence[Connection]) -> None:
        await asyncio.sleep(when - _PING_AHEAD_SECONDS - self._now())
        alive = all(await asyncio.gather(*(connection.is_alive() for connection in over)))
        if alive:
            await asyncio.sleep(when - self._now())
        del self._set[table]
        if alive:  # Otherwise the connection is being dropped, which sets the timer anew.
            self._fire(table, when)
