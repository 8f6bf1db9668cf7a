"""The waits in an encrypted game, with the bot under Synapse's stock rate limits."""

from benchmarks.game import LAST_MINUTE
from benchmarks.reveal_irc import waits
from tests.support.matrix import MatrixNetwork, Synapse


async def measure(folder, players=20, clues=4, pace=LAST_MINUTE):
    with Synapse(folder / "server", stock_limits=True) as server:
        network = MatrixNetwork(server)
        room = await network.room()
        game = await waits(folder, network, room, network.connection(room), players, clues, pace)
    return game.rows("Synapse", most_late=0.5)
