"""The waits in a 20-player encrypted game, with the bot under Synapse's stock rate limits."""

from benchmarks import bots, reveal
from tests.support.matrix import MatrixNetwork, Synapse


async def measure(folder):
    with Synapse(folder / "server", stock_limits=True) as server:
        network = MatrixNetwork(server)
        room = await network.room()
        with bots.cluesome(folder / "bot", network.connection(room)) as bot:
            await bot.ready()
            try:
                game = await reveal.last_minute_game(network, room)
                lobby = await game.fill_lobby()
                await game.play(reveal.CLUES)
            finally:
                await network.close()
    rows = reveal.rows("Synapse", game, limit=0.5)
    return [*rows, reveal.lobby_row("Synapse, first night with no spare rooms", lobby)]
