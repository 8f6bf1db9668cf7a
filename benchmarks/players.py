"""People who act on what the bot says, timed by the event loop's clock, real or simulated."""

import asyncio
import random
import re
import string

_chance = random.Random(0)


def now():
    return asyncio.get_running_loop().time()


async def sleep_until(when):
    await asyncio.sleep(when - now())


def word():
    """Twelve letters that are neither equal nor near to any other slip or answer."""
    return "".join(_chance.choices(string.ascii_lowercase, k=12))


class Player:
    def __init__(self, client):
        self.client = client
        self.name, self.say, self.whisper = client.name, client.say, client.whisper
        self._unread = {False: asyncio.Queue(), True: asyncio.Queue()}
        client.listeners.append(
            lambda line: self._unread[line.private].put_nowait((line.text, now()))
        )

    def count(self, words, private):
        return sum(words in line.text for line in self.client.lines if line.private == private)

    async def hears(self, pattern, private=False):
        """Read on until the pattern is complete. Returns its match, and when that line came."""
        read = ""
        try:
            async with asyncio.timeout(600):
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


async def interleaved(probes, rounds, pause, warm_up):
    """Each probe's samples, taken in a new order each round."""
    samples = {name: [] for name in probes}
    for _ in range(warm_up + rounds):
        for name in random.sample(list(probes), len(probes)):
            await asyncio.sleep(pause)
            samples[name].append(await probes[name]())
    return {name: taken[warm_up:] for name, taken in samples.items()}
