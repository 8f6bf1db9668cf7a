"""A game at the slow pace in an encrypted Matrix room, with the bot stopped for part of a clue."""

import re

import pytest

from tests.support.processes import UNTHROTTLED, Bot
from tests.support.script import NAMES, fill_lobby

pytestmark = pytest.mark.server


async def test_answers_sent_while_the_bot_is_stopped_count(matrix, tmp_path):
    room = await matrix.room()
    connections = {"net": matrix.connection(room, **UNTHROTTLED)}
    game = {"pace": "slow", "slow_seconds": 600}
    with Bot(tmp_path / "bot", game=game, connections=connections) as bot:
        await bot.ready()
        host, *_ = everyone = await matrix.clients(NAMES[:5], room)
        await fill_lobby(everyone)
        await host.say("!start")
        slips = {}
        for client in everyone:
            hand = await client.expect("Your hand", private=True, seconds=90)
            slips[client.name] = re.search(r"1 (secret \w+ \d)", hand.text)[1]
            await client.whisper(f"pick 1 !clue hint by {client.name}")
        for turn in range(5):
            prompt = await host.expect(r'"hint by \w+"', seconds=90)
            giver = re.search(r'"hint by (\w+)"', prompt.text)[1]
            guessers = [c for c in everyone if c.name not in (giver, slips[giver].split()[1])]
            for guesser in guessers:
                await guesser.expect(f"{giver}'s clue is", private=True, seconds=90)
            if turn == 1:
                bot.stop()
            for guesser, text in zip(guessers, [slips[giver], "a miss", "a miss"], strict=True):
                await guesser.whisper(text)
            if turn == 1:
                bot.start()
            for guesser in guessers:
                await guesser.expect("Got it", private=True, seconds=90)
        await host.expect("Game over", seconds=90)
        (played,) = bot.games()
    assert [(c["outcome"], len(c["answers"])) for c in played["clues"]] == [("cluesome", 3)] * 5
