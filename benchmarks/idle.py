"""CPU while no game runs."""

import asyncio

from benchmarks import bots, usage
from benchmarks.report import Row, on_both
from tests.support.irc import IrcNetwork, Ngircd
from tests.support.matrix import MatrixNetwork, Synapse

MOST_SHARE = 0.001


async def watch(where, folder, network, seconds):
    with bots.cluesome(folder / where, network.connection(await network.room())) as bot:
        await bot.ready()
        await asyncio.sleep(seconds / 10)  # For it to finish starting.
        cpu = usage.cpu_seconds(bot.child.pid)
        await asyncio.sleep(seconds)
        share = (usage.cpu_seconds(bot.child.pid) - cpu) / seconds
    return Row("Idle CPU", f"{share:.3%}", target="< 0.1%", met=share < MOST_SHARE)


async def measure(folder, seconds=120):
    """Two minutes are enough to include IRC's keepalive and Matrix's long polls."""
    with Ngircd(folder / "ngircd") as ngircd, Synapse(folder / "synapse") as synapse:
        rows = await asyncio.gather(
            watch("IRC", folder, IrcNetwork(ngircd), seconds),
            watch("Matrix", folder, MatrixNetwork(synapse), seconds),
        )
    return [on_both(*rows)]
