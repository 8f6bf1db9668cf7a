"""The waits in a 20-player game, with the bot under InspIRCd's stock flood limits."""

from contextlib import asynccontextmanager

from benchmarks import bots, reveal
from tests.support.irc import Inspircd, IrcNetwork


@asynccontextmanager
async def stock_inspircd(folder):
    """Only the bot is on the port that has limits."""
    folder.mkdir(exist_ok=True)
    with Inspircd(folder / "server") as server:
        network = IrcNetwork(server)
        connection = network.connection(bots.ROOM, port=server.stock_port)
        with bots.cluesome(folder / "bot", connection) as bot:
            await bot.ready()
            try:
                yield network, bot
            finally:
                await network.close()


async def measure(folder):
    async with stock_inspircd(folder) as (network, _):
        game = await reveal.last_minute_game(network, bots.ROOM)
        lobby = await game.fill_lobby()
        await game.play(reveal.CLUES)
    rows = reveal.rows("InspIRCd", game, limit=0.1)
    return [*rows, reveal.lobby_row("InspIRCd, first night", lobby)]
