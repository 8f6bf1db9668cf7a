"""The reply to !status in an encrypted room, beside a bare nio echo, with rate limits off."""

from statistics import median

from benchmarks import bots
from benchmarks.players import seat
from benchmarks.report import compared
from benchmarks.round_trips import interleaved
from tests.support.clients import until
from tests.support.matrix import MatrixNetwork, Synapse
from tests.support.processes import UNTHROTTLED

ROUNDS = 60


async def measure(folder):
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
                (player,) = await seat(ours, ["Ada"], our_room)
                (echoed,) = await seat(theirs, ["Ada"], their_room)
                await player.round_trip("!join", "opened a game", private=False)
                probes = {
                    "ours": lambda: player.round_trip("!status", "Ada", private=False),
                    "echo": lambda: echoed.round_trip("!status", "!status", private=False),
                }
                samples = await interleaved(probes, ROUNDS, pause=0.1, warm_up=5)
            finally:
                await ours.close()
                await theirs.close()
    medians = median(samples["ours"]), median(samples["echo"])
    return [
        compared("Matrix: reply to `!status`, median", medians[0], "bare nio echo", medians[1], 1.1)
    ]
