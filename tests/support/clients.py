"""What tests need of a chat client, whichever network it is on.

Each network has a class with `connection(room, **keys)`, which gives the bot's config table,
`await room()`, which gives a new room's name, and `await clients(names, room)`.
"""

import asyncio
import re
import time
from typing import NamedTuple


async def until(condition, seconds=30, describe=lambda: "timed out"):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, describe()
        await asyncio.sleep(0.01)
    return result


class Line(NamedTuple):
    text: str
    private: bool
    at: float


class Client:
    """One person's view of the bot. Subclasses add async `say`, `whisper` and `close`."""

    def __init__(self, name):
        self.name = name
        self.lines = []
        self.listeners = []
        self._read = {False: 0, True: 0}

    def receive(self, text, private):
        """Record one message from the bot."""
        line = Line(text, private, time.monotonic())
        self.lines.append(line)
        for listener in self.listeners:
            listener(line)

    async def expect(self, pattern, private=False, seconds=30):
        """The next line that matches, after the last one expected in the same place."""

        def find():
            for index in range(self._read[private], len(self.lines)):
                line = self.lines[index]
                if line.private == private and re.search(pattern, line.text, re.DOTALL):
                    self._read[private] = index + 1
                    return line
            return None

        return await until(find, seconds, lambda: f"{self.name}: no {pattern!r} in\n{self.seen}")

    @property
    def seen(self):
        return "\n".join(line.text for line in self.lines)
