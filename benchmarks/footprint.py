"""Start-up and idle memory of an IRC-only bot, beside a bare echo and Sopel."""

import asyncio
import functools
from statistics import median

from benchmarks import bots, usage
from benchmarks.players import interleaved
from benchmarks.report import compared, megabytes


async def starts(folder, makers, rounds):
    """By name, the median seconds until each bot has joined, and its memory a moment later."""

    async def start_and_idle(bot):
        try:
            seconds = await bots.start(bot, watcher)
            await asyncio.sleep(0.5)
            return seconds, usage.resident_bytes(bot.child.pid)
        finally:
            bot.stop()
            await watcher.expect_raw(" QUIT ")  # The next bot needs the nick.

    async with bots.channel(folder / "irc") as (network, watcher):
        probes = {
            name: functools.partial(start_and_idle, make(folder / name, network.server.port))
            for name, make in makers.items()
        }
        samples = await interleaved(probes, rounds, pause=0.1, warm_up=1)
    return (
        {name: median(seconds for seconds, _ in samples[name]) for name in makers},
        {name: median(size for _, size in samples[name]) for name in makers},
    )


async def measure(folder, rounds=7, peer=bots.sopel):
    makers = {"ours": bots.unthrottled_cluesome, "echo": bots.irc_echo, "peer": peer}
    start, memory = await starts(folder, makers, rounds)
    return [
        compared("IRC: idle memory", memory["ours"], "bare echo", memory["echo"], 1.3, megabytes),
        compared("IRC: idle memory", memory["ours"], "Sopel", memory["peer"], 1, megabytes),
        compared("IRC: start to joined", start["ours"], "Sopel", start["peer"], 1),
    ]
