"""In a made-up language, no English reaches a player. tests/played has the adapters' own words."""

import re
from html import unescape

import pytest

from cluesome_chat.commands.registry import COMMANDS
from cluesome_chat.runtime.export import html
from tests.languages.made_up import CODE, english_in, respelled
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation

CLUE, WRONG = respelled("a hint"), respelled("yurt")
# None of these changes the game so much that the tour could not go on.
HARMLESS = sorted(COMMANDS.keys() - {"end", "kick", "leave", "again", "more", "start", "away"})


@pytest.fixture(autouse=True)
def _made_up_language(add_language):
    add_language()


def leaks(sim):
    assert sim.sent
    return {sent.text for sent in sim.sent if english_in(sent.text)}


def seated(players=7, **settings):
    sim = Simulation(**{"language": CODE} | settings)
    for name in NAMES[:players]:
        sim.say(name, "!join")
        sim.whisper(name, "; ".join(respelled(f"{name} {w}") for w in ("ant", "bee", "cow", "dog")))
    return sim


def started(**settings):
    sim = seated(**settings)
    sim.say("Ada", "!start")
    return sim


def play(sim, right):
    sim.clue(CLUE)
    return sim.answer(right, WRONG)


def test_the_check_sees_english():
    assert leaks(seated(language="en"))


@pytest.mark.parametrize(
    "settings", [{}, {"deal": "deck"}, {"reveal": "countdown"}, {"pace": "slow"}], ids=str
)
def test_a_whole_game_and_its_results_page(settings):
    sim = started(**settings)
    for right in (0, 5, 2):
        play(sim, right)
    while not sim.game.over:
        play(sim, 1)
    for command in ("!recap", "!stats", "!stats Bo month", "!scores", "!more", "!end", "!again"):
        assert sim.say("Ada", command)
        sim.wait(1)
    assert respelled("Game over") in sim.room
    assert leaks(sim) == set()

    page = "".join(html.page(sim.store, sim.match.table))
    labels = re.findall('aria-label="(.*?)"', page)
    shown = unescape(re.sub("(?s)<style>.*?</style>|<.*?>", " ", page))
    assert labels and respelled("Standings") in shown
    assert english_in(" ".join([shown, *map(unescape, labels)]), besides=["room"]) == set()


def test_the_judges_question_and_a_later_ruling():
    sim = started()
    sim.clue(CLUE)
    first, second, *others = sim.guessers
    author, slip = sim.author, sim.slip
    sim.whisper(first, WRONG)
    sim.whisper(first, slip + respelled("s bet"))
    sim.whisper(second, respelled("my ") + slip)
    for name in others:
        sim.whisper(name, respelled("pass"))
    assert respelled("Which of these count") in sim.wait(8)
    assert respelled("Accepted") in sim.whisper(author, "A")
    assert respelled("afresh") in sim.say(author, f"!reject {first}")
    assert leaks(sim) == set()


@pytest.mark.parametrize("moment", ["no game", "lobby", "honor deal", "picking", "answering"])
def test_every_command_with_its_help_and_its_refusals(moment):
    def at_that_moment():
        if moment in ("no game", "lobby"):
            return seated(0 if moment == "no game" else 3)
        sim = started(deal="honor" if moment == "honor deal" else "bot")
        if moment == "answering":
            sim.clue(CLUE)
        return sim

    for who, room in (("Ada", ROOM), ("Bo", None), ("Tom", None)):
        sim = at_that_moment()
        for name in [*HARMLESS, "nonsense"]:
            for typed in (f"!{name}", f"!{name} {WRONG}", f"!{name} 2", f"!help {name}", WRONG):
                sim.say(who, typed, room)
                sim.wait(0.2)
        assert leaks(sim) == set()


@pytest.mark.parametrize("settings", [{}, {"pace": "slow"}], ids=str)
@pytest.mark.parametrize("stage", [seated, started])
def test_a_restart_and_then_every_clock_running_out(stage, settings):
    sim = stage(**settings)
    sim.crash()
    sim.boot()
    sim.wait(8 * sim.game.pace.closing)
    assert respelled("Game over") in sim.room
    assert leaks(sim) == set()


@pytest.mark.parametrize("commands", [[], ["!end"], ["!start"], ["!start", "!end"]], ids=str)
def test_a_game_whose_language_was_set_ends_in_it(commands):
    sim = seated(language="en")
    sim.sent.clear()
    for command in (f"!set language {CODE}", *commands):
        sim.say("Ada", command)
    sim.wait(4 * 3600)
    assert respelled("Game over") in sim.room
    assert leaks(sim) == set()


@pytest.mark.parametrize("rooms", [[], [ROOM, "#other"]])
def test_someone_who_belongs_to_no_one_table(rooms):
    sim = Simulation(rooms=(ROOM, "#other"), language=CODE)
    sim.change("Ada", rooms=frozenset(rooms))
    for typed in (respelled("hello"), "!join", "!help", "!rules"):
        assert sim.whisper("Ada", typed)
    assert leaks(sim) == set()
    advice = sim.adapter("Ada").link.translate("[blocked]", person="Ada")
    assert advice == respelled("[blocked]")


def test_the_bots_words_inside_a_clue_or_in_place_of_a_name():
    sim = started()
    sim.pick()
    sim.say(sim.giver, CLUE, kind="picture")
    assert respelled("the picture above") in sim.say(sim.giver, respelled("stop"))
    sim.answer(1, WRONG)
    sim.say("Ada", "!end")
    sim.wait(200)
    for name in NAMES[:7]:
        sim.whisper(name, "!forget confirm")
    assert respelled("(forgotten)") in sim.say("Tom", "!recap")
    assert leaks(sim) == set()
