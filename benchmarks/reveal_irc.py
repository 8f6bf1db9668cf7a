"""The waits in a game, with the bot under InspIRCd's stock flood limits."""

from benchmarks import bots
from benchmarks.game import LAST_MINUTE, Game
from tests.support.irc import Inspircd, IrcNetwork
from tests.support.script import NAMES


async def waits(folder, network, room, connection, players, clues, pace):
    with bots.cluesome(folder / "bot", connection, answer_seconds=pace.answer_seconds) as bot:
        await bot.ready()
        try:
            game = Game(await network.clients(NAMES[:players], room), pace)
            await game.gather()
            await game.play(clues)
        finally:
            await network.close()
    return game


async def measure(folder, players=20, clues=4, pace=LAST_MINUTE):
    with Inspircd(folder / "server") as server:
        network = IrcNetwork(server)
        connection = network.connection(bots.ROOM, port=server.stock_port)
        game = await waits(folder, network, bots.ROOM, connection, players, clues, pace)
    return game.rows("InspIRCd", most_late=0.1)
