"""Other languages on real servers: a short game, and all that the adapters say themselves."""

import re
import shutil
from collections import Counter

import pytest

from cluesome_chat import languages
from scripts import catalogues
from tests.languages import made_up
from tests.languages.made_up import english_in, respelled
from tests.languages.phrases import PHRASES
from tests.support.processes import COMMAND, UNTHROTTLED, Bot
from tests.support.script import NAMES

pytestmark = pytest.mark.server


async def play(network, folder, language, command=COMMAND):
    """Five people who use no command but `!join` and `!start`. Every clue is a cluesome."""
    words, room, scores = PHRASES[language], await network.room(), Counter()

    async def hears(client, sentence, private=False, **fields):
        """Waits for a sentence's translation, and returns what stands in its other fields."""
        template = languages.catalogue(language).gettext(sentence).replace("*", "")
        pattern = "".join(
            fields.get(piece, r"(\w+)") if place % 2 else re.escape(piece)
            for place, piece in enumerate(re.split(r"\{(\w+)\}", template))
        )
        line = await client.expect(pattern, private, seconds=90)
        return re.search(pattern, line.text).groups()

    connections = {"net": network.connection(room, **UNTHROTTLED)}
    with Bot(folder / "bot", command, game={"language": language}, connections=connections) as bot:
        await bot.ready()
        host, *others = everyone = await network.clients(NAMES[:5], room)
        by_name = {client.name: client for client in everyone}
        await host.say("!join")
        for client in others:
            await hears(client, '{name} opened a game. To play, type "join".')
            await client.say(words.join)
        for client in everyone:
            await client.expect("(?i)tuba", private=True, seconds=90)  # In the welcome.
            await client.whisper(words.hello)
            await client.whisper(words.slips)
            await hears(client, "Got all 4:{slips}", private=True, slips="")
        await host.say("!start")
        for turn in range(1, 6):
            called = "*Turn {number} of {total}:* {giver}."
            (name,) = await hears(host, called, number=str(turn), total="5")
            giver, hand = by_name[name], r".*\b2 (\w+) \((\w+)\)"
            slip, author = await hears(giver, "Your hand:{slips}", private=True, slips=hand)
            await giver.whisper(words.pick)
            picked = "{giver} is cluing {author}'s slip, so {author} sits out."
            await hears(giver, picked, giver=name)
            await giver.say(words.clue)
            solver, *stumped = (c for c in everyone if c.name not in (name, author))
            await hears(solver, "{giver} needs exactly 1 of {total}.", giver=name)
            await solver.whisper(f"{slip} {words.bet}")
            await solver.whisper(words.thanks)
            for client in stumped:
                await client.whisper(words.pass_)
            scores.update({name: 2, author: 1, solver.name: 3})
        await hears(host, "*Game over*.")
        (game,) = bot.games()
    assert Counter({player["name"]: player["score"] for player in game["players"]}) == scores
    return everyone


async def test_a_game_in_german(irc, tmp_path):
    await play(irc, tmp_path, "de")


@pytest.fixture
def made_up_bot(tmp_path, monkeypatch):
    """It runs a copy of the package to which a language's folder has been added, and no code."""
    package = shutil.copytree(languages.FOLDER.parent, tmp_path / "copy/cluesome_chat")
    made_up.write(package / "languages", catalogues.sentences())
    monkeypatch.setenv("PYTHONPATH", str(package.parent), prepend=":")

    def bot(network, room):
        connections = {"net": network.connection(room, **UNTHROTTLED)}
        return Bot(tmp_path / "bot", game={"language": made_up.CODE}, connections=connections)

    return bot


async def test_no_english_comes_from_the_irc_adapter(irc_with_services, made_up_bot):
    irc = irc_with_services
    room = await irc.room()
    with made_up_bot(irc, room) as bot:
        await bot.ready()
        (ada,) = await irc.clients(["Ada"], room)
        ada.send("MODE Ada +g")  # She takes no private messages.
        await ada.say("!join")
        await ada.expect(respelled("then send me"))
    await ada.expect_raw(f"QUIT.*{respelled('Games are saved')}")
    assert english_in(ada.seen, besides=["msg", irc.bot]) == set()


async def test_no_english_comes_from_the_matrix_adapter(matrix, made_up_bot):
    room = await matrix.room()
    with made_up_bot(matrix, room) as bot:
        await bot.ready()
        (ada,) = await matrix.clients(["Ada"], room)
        await ada.say("!join")
        await ada.expect(respelled("Welcome"), private=True, seconds=90)
        await ada.whisper("!hand")
        await ada.whisper("!fill")
        await ada.expect(respelled("Got all 4"), private=True, seconds=90)
        state = await ada.account.call("GET", f"rooms/{ada.direct_id}/state/m.room.topic")
    html = [content["formatted_body"] for content in ada.contents]
    read = "\n".join([ada.seen, state["topic"], *html])
    assert respelled("Later, send your answers here too") in state["topic"]
    for sentence in ("accept my invite", "Back to the game"):
        assert respelled(sentence) in read
    assert english_in(re.sub(r"<.*?>|&\w+;|(https:|[@#])[^\s<]+", " ", read)) == set()
