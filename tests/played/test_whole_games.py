"""Whole games through the installed command, scored separately by the scripted players."""

import pytest

from tests.support.matrix import MatrixNetwork
from tests.support.processes import UNTHROTTLED, Bot
from tests.support.script import NAMES, Script

pytestmark = pytest.mark.server


async def play(network, folder, players, game=None, **keys):
    game = game or {}
    room = await network.room()
    connection = network.connection(room, **UNTHROTTLED, **keys)
    with Bot(folder / "bot", game=game, connections={"net": connection}) as bot:
        await bot.ready()
        clients = await network.clients(NAMES[:players], room)
        scores = await Script(clients, honor=game.get("deal") == "honor").play()
        (exported,) = bot.games()
        assert bot.stop() == 0
    assert exported["state"] == "finished"
    assert {player["name"]: player["score"] for player in exported["players"]} == scores
    assert {clue["outcome"] for clue in exported["clues"]} >= {"cluesome", "too_hard", "too_easy"}
    for private in ("secret ", "secret-", "miss ", "correct horse", "ERROR"):
        assert private not in bot.log
    return clients


async def test_twenty_players_on_ngircd(irc, tmp_path):
    await play(irc, tmp_path, 20)


@pytest.mark.parametrize("reveal", ["sealed", "countdown"])
@pytest.mark.parametrize("deal", ["bot", "honor"])
async def test_every_deal_and_reveal(network, tmp_path, deal, reveal):
    game = {"deal": deal, "reveal": reveal, "answer_seconds": 1 if reveal == "countdown" else 30}
    await play(network, tmp_path, 7 if isinstance(network, MatrixNetwork) else 8, game)


async def test_unencrypted_matrix(synapse, tmp_path):
    network = MatrixNetwork(synapse, encrypted=False)
    try:
        await play(network, tmp_path, 7)
    finally:
        await network.close()


async def test_tls_and_sasl_on_inspircd(irc_with_services, tmp_path):
    server = irc_with_services.server
    await irc_with_services.register("BotAccount")
    secure = {"tls": True, "port": server.tls_port, "ca_file": str(server.ca_file)}
    login = {"sasl_user": "BotAccount", "sasl_password": "secret-BotAccount"}
    await play(irc_with_services, tmp_path, 7, **secure, **login)
    assert "connected as Cluesome" in (tmp_path / "bot/cluesome-chat.out").read_text()
