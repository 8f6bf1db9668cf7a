"""The reply to !status in an encrypted room, beside a bare nio echo, with rate limits off."""

from statistics import median

from benchmarks import bots
from benchmarks.players import Player, interleaved
from benchmarks.report import compared
from tests.support.clients import until
from tests.support.matrix import MatrixNetwork, Synapse
from tests.support.processes import UNTHROTTLED


async def measure(folder, rounds=60):
    with Synapse(folder / "server") as server:
        ours, theirs = MatrixNetwork(server), MatrixNetwork(server)
        our_room, their_room = await ours.room(), await theirs.room()
        with (
            bots.cluesome(folder / "ours", ours.connection(our_room, **UNTHROTTLED)) as bot,
            bots.nio_echo(folder / "echo", theirs.bot_account, their_room) as echo,
        ):
            await bot.ready()
            await until(lambda: "joined" in echo.log, describe=lambda: echo.log)
            try:
                player = Player(*await ours.clients(["Ada"], our_room))
                echoed = Player(*await theirs.clients(["Ada"], their_room))
                await player.round_trip("!join", "opened a game", private=False)
                probes = {
                    "ours": lambda: player.round_trip("!status", "Ada", private=False),
                    "echo": lambda: echoed.round_trip("!status", "!status", private=False),
                }
                samples = await interleaved(probes, rounds, pause=0.1, warm_up=5)
            finally:
                await ours.close()
                await theirs.close()
    reply, echo = median(samples["ours"]), median(samples["echo"])
    return [compared("Matrix: `!status`", reply, "bare nio echo", echo, 1.1)]
