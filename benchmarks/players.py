"""People who act on what the bot says, timed by the event loop's clock, real or simulated."""

import asyncio
import random
import re
import string

_chance = random.Random(0)


def now():
    return asyncio.get_running_loop().time()


def word():
    """Twelve letters that are neither equal nor near to any other slip or answer."""
    return "".join(_chance.choices(string.ascii_lowercase, k=12))


class Player:
    def __init__(self, client):
        self.name, self.say, self.whisper = client.name, client.say, client.whisper
        self._unread = {False: asyncio.Queue(), True: asyncio.Queue()}
        client.listeners.append(
            lambda line: self._unread[line.private].put_nowait((line.text, now()))
        )

    async def hears(self, pattern, private=False, seconds=60):
        """Read on until the pattern is complete. Returns its match, and when that line came."""
        read = ""
        try:
            async with asyncio.timeout(seconds):
                while True:
                    text, at = await self._unread[private].get()
                    read += text[1:] if text.startswith("… ") else f"\n{text}"
                    if match := re.search(pattern, read):
                        return match, at
        except TimeoutError:
            raise TimeoutError(f"{self.name} never heard {pattern!r} in:{read}") from None

    async def round_trip(self, text, pattern, private=True):
        began = now()
        await (self.whisper if private else self.say)(text)
        _, at = await self.hears(pattern, private)
        return at - began


async def seat(network, names, room):
    return [Player(client) for client in await network.clients(names, room)]
