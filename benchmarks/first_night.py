"""First-timers from another server, with the bot under Synapse's stock rate limits."""

import asyncio

from benchmarks import bots
from benchmarks.game import LAST_MINUTE, Game
from benchmarks.players import now
from benchmarks.report import within
from tests.support.clients import until
from tests.support.federation import Federation
from tests.support.script import NAMES


class FirstGame(Game):
    async def join(self, player):
        """They open no chat themselves, and start to write only once they are invited to one."""
        await player.say("!join")
        await until(lambda: player.client.direct_id, 600)


async def stock_up(network, bot, rooms, rest_seconds):
    """The limits are lifted for this alone, or 20 rooms would take 11 minutes to make."""
    network.server.override_ratelimit(network.bot)
    await bot.logged("made a spare direct room", rooms, seconds=300)
    endpoint = f"/_synapse/admin/v1/users/{network.bot}/override_ratelimit"
    await network.server.admin.call("DELETE", endpoint)
    await asyncio.sleep(rest_seconds)  # For the bot's own count of its sends to refill.


async def measure(folder, players=20, pace=LAST_MINUTE, rest_seconds=50):
    with Federation(folder, stock_limits=True).running() as federation:
        async with federation.network() as network:
            room = await network.room()
            connection = network.connection(room, spare_rooms=players)
            with bots.cluesome(folder / "bot", connection) as bot:
                await bot.ready()
                clients, _ = await asyncio.gather(
                    network.clients(NAMES[:players], room, federation.remote),
                    stock_up(network, bot, players, rest_seconds),
                )
                game, began = FirstGame(clients, pace), now()
                await game.gather()
                await game.start()
    return [within("First night: first `!join` to first turn", game.first_turn_at - began, 120)]
