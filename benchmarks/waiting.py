"""All waiting on the bot in a whole round under the default send limits, on a simulated clock.

Waiting is the time from a turn's call to the giver's hand, from "stop" to the prompt, and from
the deadline to the reveal's last line. The rest of the round is the players' own time.
"""

import asyncio
import sqlite3
from pathlib import Path

from benchmarks import reveal
from benchmarks.bots import ROOM
from benchmarks.game import Game
from benchmarks.players import Player
from benchmarks.report import Row
from benchmarks.simulated import InstantIrc, InstantMatrix
from cluesome_adapters.matrix.adapter import MatrixAdapter
from cluesome_chat.game.settings import Settings
from cluesome_chat.match import Table
from cluesome_chat.runtime import fast_forward
from cluesome_chat.runtime.bot import Bot
from cluesome_chat.runtime.config import loading
from cluesome_chat.runtime.config.file import ConfigFile
from cluesome_chat.runtime.storage import database
from cluesome_chat.runtime.storage.store import Store
from tests.support.processes import to_toml
from tests.support.script import NAMES

MOST_SHARE = 0.01
QUIET_SECONDS = 600  # Before each night, so that it starts with a full allowance.


async def two_nights(network, settings):
    """Each night's lobby and game. On the second, nobody is a newcomer."""
    bot = Bot(Store(database.migrate(sqlite3.connect(":memory:"))))
    await bot.configure(settings)
    nights = []
    for _ in range(2):
        await asyncio.sleep(QUIET_SECONDS)
        game = Game([Player(client) for client in network.clients.values()], answers_from=2)
        lobby = await game.fill_lobby()
        await game.play()
        assert not game.lost_answers
        nights.append((lobby, game))
    await bot.stop()
    return nights


async def on_irc():
    network = InstantIrc(NAMES)
    async with await asyncio.start_server(network.serve, "127.0.0.1") as server:
        address = {"host": "127.0.0.1", "port": server.sockets[0].getsockname()[1], "tls": False}
        connection = to_toml({"adapter": "irc", "rooms": [ROOM], **address})
        source = ConfigFile(Path("simulated"), f"connections.net = {connection}")
        nights = await two_nights(network, loading.load(source))
        await asyncio.sleep(1)  # For the server to see the bot leave.
        return nights


async def on_matrix():
    network = InstantMatrix(NAMES)
    pace = MatrixAdapter.send_burst, MatrixAdapter.send_rate
    connections = {"net": loading.ConnectionConfig(network, *pace, {})}
    table = Table("table", (f"net/{ROOM}",), Settings())
    return await two_nights(network, loading.Config(Path("unused"), "!", connections, (table,)))


def seconds_waited(game):
    return sum(game.hand_waits + game.prompt_waits + game.reveal_waits)


def round_row(where, nights):
    game = max((game for _, game in nights), key=seconds_waited)
    waited, length = seconds_waited(game), game.last_reveal_at - game.first_turn_at
    return Row(
        f"{where}, simulated: all waiting in a round",
        f"{waited:.1f} s, {waited / length:.2%}",
        f"the round: {length:.0f} s",
        target=f"≤ {MOST_SHARE:.0%}",
        met=waited / length <= MOST_SHARE,
    )


async def measure(folder):
    irc = await asyncio.to_thread(fast_forward.run, on_irc())
    matrix = await asyncio.to_thread(fast_forward.run, on_matrix())
    # Matrix's first night turns on opening direct rooms, so reveal_matrix measures it on Synapse.
    return [
        round_row("IRC", irc),
        round_row("Matrix", matrix),
        reveal.lobby_row("IRC, simulated, first night", irc[0][0]),
        reveal.lobby_row("IRC, simulated, later nights", irc[1][0]),
        reveal.lobby_row("Matrix, simulated, later nights", matrix[1][0]),
    ]
