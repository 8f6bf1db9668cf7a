"""Servers that stop, and connections that stall, in the middle of a clue."""

import asyncio

import pytest

from tests.support.clients import until
from tests.support.irc import IrcNetwork
from tests.support.matrix import MatrixNetwork, Synapse
from tests.support.processes import UNTHROTTLED, Bot
from tests.support.proxy import Proxy
from tests.support.script import NAMES, Script

pytestmark = pytest.mark.server
GAME = {"answer_seconds": 10}


def interrupt_first_clue(script, outage):
    """One guesser answers, then comes the outage, and the others answer the repeated prompt."""
    first = None
    over = asyncio.Event()

    async def before_answering(client, clue):
        nonlocal first
        if first is None:
            first = client
            script.run(interrupt())
            return True
        repeats = sum(f'"hint {clue[0]} {clue[1]}"' in line.text for line in client.lines)
        is_first_clue = clue == next(iter(script.clues))
        if not is_first_clue:
            return True
        if client not in script.lossy:
            await until(lambda: client.seen.count(f'"hint {clue[0]} {clue[1]}"') > 1, 120)
        return client is not first and (repeats > 1 or client not in script.lossy)

    async def interrupt():
        await asyncio.sleep(2)
        await outage()
        over.set()

    script.before_answering = before_answering
    return over


async def restart(network, bot, clients):
    """The last client comes back only after the bot has."""
    await asyncio.to_thread(network.server.stop)
    await asyncio.sleep(2)
    await asyncio.to_thread(network.server.start)
    for client in clients:
        if client is clients[-1]:
            await bot.logged("127.0.0.1: connected as", 2)
            await asyncio.sleep(2)
        await client.connect()


@pytest.fixture
async def own_matrix(tmp_path):
    with Synapse(tmp_path / "synapse") as server:
        yield (network := MatrixNetwork(server))
        await network.close()


@pytest.fixture(params=["irc", "own_matrix"])
def own_network(request):
    return request.getfixturevalue(request.param)


async def play_through(network, folder, outage, **keys):
    room = await network.room()
    connection = network.connection(room, **UNTHROTTLED, **keys)
    with Bot(folder / "bot", game=GAME, connections={"net": connection}) as bot:
        await bot.ready()
        clients = await network.clients(NAMES[:5], room)
        lossy = clients if isinstance(network, IrcNetwork) else ()
        script = Script(clients, lossy=lossy)
        over = interrupt_first_clue(script, lambda: outage(bot, lossy))
        await script.play()
    assert over.is_set()
    assert all("I am back" in client.seen for client in clients)
    assert "counts as away" not in clients[0].seen


async def test_the_server_restarts(own_network, tmp_path):
    await play_through(own_network, tmp_path, lambda bot, lossy: restart(own_network, bot, lossy))


async def test_the_connection_stalls(network, tmp_path):
    async def stall(bot, lossy):
        proxy.accepting = False
        proxy.stall()
        await bot.logged("connecting again")
        proxy.accepting = True

    async with Proxy(network.server.port) as proxy:
        through = {"homeserver": f"http://127.0.0.1:{proxy.port}"}
        if isinstance(network, IrcNetwork):
            through = {"port": proxy.port}
        await play_through(network, tmp_path, stall, **through)


async def test_one_table_across_irc_and_matrix_outlasts_a_server(irc, matrix, tmp_path):
    channel, room = await irc.room(), await matrix.room()
    connections = {
        "irc": irc.connection(channel, **UNTHROTTLED),
        "matrix": matrix.connection(room, **UNTHROTTLED),
    }
    tables = {"weekly": {"rooms": [f"irc/{channel}", f"matrix/{room}"]}}
    with Bot(tmp_path / "bot", game=GAME, connections=connections, tables=tables) as bot:
        await bot.ready(2)
        on_irc, on_matrix = (
            await irc.clients(NAMES[:4], channel),
            await matrix.clients(NAMES[4:8], room),
        )
        script = Script(on_irc + on_matrix, lossy=on_irc)
        interrupt_first_clue(script, lambda: restart(irc, bot, on_irc))
        await script.play()
        (game,) = bot.games()
    assert "cut off from irc/#game" in on_matrix[0].seen
    assert game["rooms"] == tables["weekly"]["rooms"]


async def test_a_failing_connection_does_not_touch_anothers_game(irc, matrix, tmp_path):
    connections = {
        "irc": irc.connection("#game", **UNTHROTTLED),
        "refused": matrix.connection(await matrix.room(), password="wrong"),
        "unreachable": irc.connection("#game", port=Proxy(0).port),
    }
    with Bot(tmp_path / "bot", connections=connections) as bot:
        await bot.logged("ERROR refused:")
        await bot.logged("unreachable: cannot reach")
        await bot.ready()
        (ada,) = await irc.clients(["Ada"], "#game")
        await ada.say("!join")
        await ada.expect("Ada opened a game")
        assert bot.stop() == 0
