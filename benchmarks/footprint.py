"""Start-up and idle memory of an IRC-only bot, beside a bare echo and Sopel."""

import asyncio
import functools
from statistics import median

from benchmarks import bots, round_trips, usage
from benchmarks.report import compared, megabytes

ROUNDS = 5
BOTS = {"ours": round_trips.unthrottled_cluesome, "echo": bots.irc_echo, "sopel": bots.sopel}


async def start_and_idle(bot, watcher, idle_seconds=1):
    """Seconds until it has joined, and its memory a moment later."""
    try:
        seconds = await round_trips.start(bot, watcher)
        await asyncio.sleep(idle_seconds)
        return seconds, usage.resident_bytes(bot.child.pid)
    finally:
        bot.stop()
        await watcher.expect_raw(" QUIT ")  # The next bot needs the nick.


async def measure(folder):
    async with round_trips.channel(folder / "irc") as network:
        (watcher,) = await network.clients(["Watcher"], bots.ROOM)
        probes = {
            name: functools.partial(
                start_and_idle, make(folder / name, network.server.port), watcher
            )
            for name, make in BOTS.items()
        }
        samples = await round_trips.interleaved(probes, ROUNDS, pause=0.1, warm_up=1)
    start = {name: median(seconds for seconds, _ in samples[name]) for name in BOTS}
    memory = {name: median(size for _, size in samples[name]) for name in BOTS}
    return [
        compared("IRC: idle memory", memory["ours"], "bare echo", memory["echo"], 1.3, megabytes),
        compared("IRC: idle memory", memory["ours"], "Sopel", memory["sopel"], 1, megabytes),
        compared("IRC: start to joined", start["ours"], "bare echo", start["echo"]),
        compared("IRC: start to joined", start["ours"], "Sopel", start["sopel"], 1),
    ]
