"""Games on real servers in which people type as people do, and use no command after joining."""

import re
from collections import Counter

import pytest

from tests.support.processes import UNTHROTTLED, Bot
from tests.support.script import NAMES

pytestmark = pytest.mark.server

LISTS = ["{}, {}, {} and {}", "1. {} 2. {} 3. {} 4. {}", "{};{};{};{}", "- {} - {} - {} - {}"]
CLUES = [["hmm hang on", "Hint {}. Stop."], ["Hint {}. STOP"], ["Hint {}.", "ok stop"]]
# What the one solver sends, and whether that is a bet.
RIGHT = [
    (["{} bet"], True),
    (["{}", "fingers crossed"], False),  # The bot must ask the judge.
    (["lol", "is it {}?", "bet"], True),
    (["Bet: {} 🙂", "did you get that?"], True),
    (["yurt bet", "I mean {}"], False),
]
# The deal is random, so no slip may resemble anything else that is typed. House slips do.
DECK = [
    f"{colour} {animal}"
    for colour in ("black", "Green", "purple", "silver", "White")
    for animal in ("badger", "camel", "donkey", "Llama", "otter", "rabbit", "toad", "walrus")
]


async def play_turn(host, clients, turn, scores):
    called = await host.expect(rf"Turn {turn + 1} of {len(clients)}: ", seconds=90)
    giver = clients[re.search(r"Turn \d of \d: (\w+)", called.text)[1]]
    hand = await giver.expect("To pick one", private=True, seconds=90)
    slip, author = re.search(r"\b2 (.*?)(?: \((\w+)\))?;", hand.text).groups()
    await giver.whisper(["2", slip.upper(), "pick #2"][turn % 3])
    await giver.expect(f"{giver.name} is cluing", seconds=90)
    for line in CLUES[turn % len(CLUES)]:
        await giver.say(line.format(turn))
    solver, loser, *stumped = (c for c in clients.values() if c.name not in (giver.name, author))
    await solver.expect(rf'Answer now.*Hint {turn}\."', seconds=90)
    messages, bet = RIGHT[turn]
    for message in messages:
        await solver.whisper(message.format(slip))
    await loser.whisper("zeppelin, bet!")
    for client in stumped:
        await client.whisper("no idea sorry")
    if "fingers crossed" in messages:
        judge = clients[author] if author else giver
        await judge.expect("fingers crossed", private=True, seconds=90)
        await judge.whisper("yes")
    scores.update({giver.name: 2, solver.name: 3 if bet else 2, loser.name: -1})
    if author:
        scores[author] += 1


@pytest.mark.parametrize(("deal", "players"), [("bot", 5), ("deck", 4)])
async def test_a_whole_game_without_commands(network, tmp_path, deal, players):
    room = await network.room()
    connections = {"net": network.connection(room, **UNTHROTTLED)}
    deck = tmp_path / "deck.txt"
    deck.write_text("\n".join(DECK))
    settings = {"deal": deal, "deck": str(deck)}
    with Bot(tmp_path / "bot", game=settings, connections=connections) as bot:
        await bot.ready()
        host, *others = everyone = await network.clients(NAMES[:players], room)
        await host.say("!join")
        for client in others:
            await client.expect("opened a game", seconds=90)
            await client.say("Join")
            await client.expect(rf"{client.name}\b.* joined|{players} are seated", seconds=90)
        for number, client in enumerate(everyone if deal == "bot" else []):
            await client.whisper("hi! what do I do?")
            await client.whisper(LISTS[number % 4].format(*(f"{client.name} {w}" for w in "wxyz")))
        if deal == "bot":
            await host.expect("All 5 are ready", seconds=90)
        await host.say("!start")
        scores = Counter()
        for turn in range(players):
            await play_turn(host, {client.name: client for client in everyone}, turn, scores)
        await host.expect("Game over", seconds=90)
        (game,) = bot.games()
    assert Counter({player["name"]: player["score"] for player in game["players"]}) == scores
    assert {clue["slip"] in DECK for clue in game["clues"]} == {deal == "deck"}
    assert "no idea" not in str(game)
    assert "Too hard" not in host.seen
    assert "fingers" not in str(game) + bot.log
