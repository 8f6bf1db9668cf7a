"""Twenty first-timers from another server, with the bot under Synapse's stock rate limits."""

import asyncio

from benchmarks import bots
from benchmarks.game import JOIN_EVERY_SECONDS, TURN_CALLED, WRITE_SECONDS, sleep_until
from benchmarks.players import Player, now, word
from benchmarks.report import within
from cluesome_adapters.matrix.adapter import MatrixAdapter
from tests.support.clients import until
from tests.support.federation import Federation
from tests.support.script import NAMES

MOST_SECONDS = 120


async def stock_up(network, bot):
    """The limits are lifted for this alone, or the rooms would take 11 minutes to make."""
    server = network.server
    server.override_ratelimit(network.bot)
    await bot.logged("made a spare direct room", len(NAMES), seconds=300)
    endpoint = f"/_synapse/admin/v1/users/{network.bot}/override_ratelimit"
    await server.admin.call("DELETE", endpoint)
    await asyncio.sleep(MatrixAdapter.send_burst / MatrixAdapter.send_rate)


async def sit(client, at):
    """They open no chat themselves, and start to write only once they are invited to one."""
    await sleep_until(at)
    await client.say("!join")
    await until(lambda: client.direct_id, 600)
    await asyncio.sleep(WRITE_SECONDS)
    await client.whisper("; ".join(word() for _ in range(4)))


async def seconds_to_first_turn(clients):
    host, began = Player(clients[0]), now()
    arrivals = [began + n * JOIN_EVERY_SECONDS for n in range(len(clients))]
    await asyncio.gather(*map(sit, clients, arrivals))
    await host.hears(f"All {len(clients)} are ready", seconds=600)
    await host.say("!start")
    _, called_at = await host.hears(TURN_CALLED)
    return called_at - began


async def measure(folder):
    with Federation(folder, stock_limits=True).running() as federation:
        async with federation.network() as network:
            room = await network.room()
            connection = network.connection(room, spare_rooms=len(NAMES))
            with bots.cluesome(folder / "bot", connection) as bot:
                await bot.ready()
                clients, _ = await asyncio.gather(
                    network.clients(NAMES, room, federation.remote), stock_up(network, bot)
                )
                seconds = await seconds_to_first_turn(clients)
    return [within("Two Synapses, first night: first `!join` to first turn", seconds, MOST_SECONDS)]
