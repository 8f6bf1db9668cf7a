"""kill -9 at random moments. Set CLUESOME_KILLS for a longer run than the usual few."""

import asyncio
import os
import random
import signal

import pytest

from tests.support.irc import IrcNetwork
from tests.support.processes import UNTHROTTLED, Bot
from tests.support.script import NAMES, Script

pytestmark = pytest.mark.server
KILLS = int(os.environ.get("CLUESOME_KILLS", "5"))
# With five players every hand holds a slip of everyone else's, so the circle's order is no matter
# and the script always comes to these scores. A test below holds it to them with no kill.
LEFT_ALONE = {"Ada": 11, "Bo": 5, "Cy": 4, "Dot": 1, "Eve": 1}


async def play_under_fire(network, folder, chance, most_kills):
    room, kills = await network.room(), 0

    async def kill_now_and_then():
        nonlocal kills
        while kills < most_kills:
            await asyncio.sleep(chance.choice([chance.uniform(0, 1.5), chance.uniform(1.5, 6)]))
            assert bot.stop(signal.SIGKILL) == -signal.SIGKILL, bot.log
            bot.start()
            kills += 1

    with Bot(folder, connections={"net": network.connection(room, **UNTHROTTLED)}) as bot:
        await bot.ready()
        clients = await network.clients(NAMES[:5], room)
        script = Script(clients, lossy=clients if isinstance(network, IrcNetwork) else ())
        killer = asyncio.create_task(kill_now_and_then())
        try:
            assert await script.play(400) == LEFT_ALONE
        finally:
            if not killer.cancel():
                killer.result()
        (game,) = bot.games()
    await network.close()
    assert {player["name"]: player["score"] for player in game["players"]} == LEFT_ALONE
    assert "ERROR" not in bot.log
    return kills


async def test_the_script_left_alone(irc, tmp_path):
    assert await play_under_fire(irc, tmp_path / "bot", None, 0) == 0


async def test_kills_cost_no_point(network, tmp_path):
    chance, kills = random.Random(1), 0
    while kills < KILLS:
        kills += await play_under_fire(network, tmp_path / f"bot{kills}", chance, KILLS - kills)
