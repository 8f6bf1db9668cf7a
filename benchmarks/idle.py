"""CPU while no game runs."""

import asyncio

from benchmarks import bots, usage
from benchmarks.report import Row
from tests.support.irc import IrcNetwork, Ngircd
from tests.support.matrix import MatrixNetwork, Synapse

SETTLE_SECONDS = 10
SECONDS = 120  # Long enough to include IRC's keepalive and Matrix's long polls.
MOST_SHARE = 0.001
MOST_WAKE_UPS = 30  # A minute. Anything that polled would wake more often than this.


async def watch(where, folder, network):
    with bots.cluesome(folder / where, network.connection(await network.room())) as bot:
        await bot.ready()
        await asyncio.sleep(SETTLE_SECONDS)
        pid = bot.child.pid
        cpu, wake_ups = usage.cpu_seconds(pid), usage.wake_ups(pid)
        await asyncio.sleep(SECONDS)
        share = (usage.cpu_seconds(pid) - cpu) / SECONDS
        per_minute = (usage.wake_ups(pid) - wake_ups) * 60 / SECONDS
    return Row(
        f"{where}: CPU while no game runs",
        f"{share:.4%}, {per_minute:.0f} wake-ups a minute",
        target=f"< {MOST_SHARE:.1%}, no polling",
        met=share < MOST_SHARE and per_minute < MOST_WAKE_UPS,
    )


async def measure(folder):
    with Ngircd(folder / "ngircd") as ngircd, Synapse(folder / "synapse") as synapse:
        return await asyncio.gather(
            watch("IRC", folder, IrcNetwork(ngircd)),
            watch("Matrix", folder, MatrixNetwork(synapse)),
        )
