"""Every row of the tables of cases, played through the whole bot."""

import re

import pytest

from cluesome_chat.game import events
from tests.support.cases import rows
from tests.support.script import NAMES
from tests.support.simulation import Simulation

TYPING = rows("typing.tsv")


def typing(*moments):
    chosen = [row for row in TYPING if row["when"] in moments]
    cases = [
        (r["slip"], r["messages, with | between them"].split(" | "), r["means"]) for r in chosen
    ]
    return pytest.mark.parametrize(("slip", "messages", "means"), cases, ids=str)


def test_every_moment_in_the_table_has_a_test():
    assert {row["when"] for row in TYPING} == {
        "lobby",
        "picking",
        "cluing",
        "answering",
        "after Go!",
    }


@pytest.mark.parametrize("row", rows("answers.tsv"), ids=lambda row: row["why"])
def test_matching(row):
    sim = Simulation().start_with_slip(row["slip"])
    sim.whisper(sim.guessers[0], row["answer"])
    assert {"right": "Cluesome!", "wrong": "Too hard:"}[row["verdict"]] in sim.wait(45)


@pytest.mark.parametrize("ruling", ["yes", "no"])
@pytest.mark.parametrize("row", rows("papers.tsv"), ids=lambda row: " / ".join(row.values()))
def test_papers(row, ruling):
    slip, paper, should_be = row.values()
    sim = Simulation().start_with_slip(slip)
    judge, guesser = sim.judge, sim.guessers[0]
    for line in paper.split(" | "):
        sim.whisper(guesser, line)
    sim.wait(30)
    assert bool(sim.game.question) == should_be.startswith("asked")
    sim.whisper(judge, ruling)
    points = sim.scores.get(guesser, 0)
    if should_be.startswith("asked"):
        assert (points > 0) == (ruling == "yes")
        assert points in (0, 2) or "no bet" not in should_be
        return
    assert points == {"right": 2, "right, bet": 3}.get(should_be, 0)
    assert bool(sim.game.clues[0].answers) == (should_be != "no answer")


@pytest.mark.parametrize(
    ("slip", "title"), [("computer", "OK Computer"), ("love", "Love Actually")]
)
def test_a_title_that_is_refused_is_shown_whole(slip, title):
    sim = Simulation().start_with_slip(slip, players=7)
    refused, right, *_ = sim.guessers
    assert title in sim.whisper(refused, title)
    sim.whisper(right, slip)
    sim.wait(30)
    assert (title in sim.whisper(sim.judge, "no"), sim.solvers) == (True, {right: False})


@typing("lobby")
def test_in_the_lobby(slip, messages, means):
    sim = Simulation()
    sim.say("Ada", "!join")
    *_, said = [sim.whisper("Ada", message) for message in messages]
    slips = [slip.text for slip in sim.game.slips]
    count, _, detail = re.fullmatch(r"(\d) slips?(\W+(.*))?", means).groups()
    assert len(slips) == int(count)
    assert {
        None: True,
        "the first with its comma": slips[0] == "Portland, Oregon",
        "without the numbers": not re.search(r"\d|^\W|\W$", "".join(slips)),
        "with its number": slips == messages,
        "and no complaint": [kept.refused for kept in said.events(events.SlipsKept)] == [()],
    }.get(detail, slips == [detail])


@typing("picking")
def test_picking(slip, messages, means):
    sim = Simulation()
    for name in NAMES[:5]:
        sim.say(name, "!join")
        sim.whisper(name, f"{name} 1; {name} 2; {name} 3; {'umbrella' if name == 'Bo' else name}")
    sim.say("Ada", "!start")
    while slip and slip not in sim.hand(sim.giver):
        sim.say("Ada", "!skip")
    sim.whisper(sim.giver, *messages)
    picked = sim.game.slips[sim.game.turn.slip]
    assert means == ("picks that slip" if picked.text == slip else f"picks slip {picked.number}")


@typing("cluing")
def test_cluing(slip, messages, means):
    sim = Simulation().start(5)
    sim.pick()
    giver = sim.giver
    for message in messages:
        is_action = message.startswith("/me ")
        sim.say(giver, message.removeprefix("/me "), kind="action" if is_action else "text")
    assert bool(sim.game.running) == means.startswith("stops")
    if detail := means.partition("; the clue ")[2]:
        whole = {"has both lines": " / ".join(messages[:2]), "has the action": f"* {giver} shivers"}
        assert sim.game.running.text == whole.get(detail, detail.removeprefix("is: "))


@pytest.mark.parametrize("deal", ["bot", "honor"])
@typing("answering")
def test_answering(slip, messages, means, deal):
    sim = Simulation(deal=deal).start_with_slip(slip)
    guesser = sim.guessers[0]
    for message in messages:
        sim.whisper(guesser, message)
    assert_revealed(sim, means)


@typing("after Go!")
def test_after_go(slip, messages, means):
    sim = Simulation(reveal="countdown").start_with_slip(slip)
    sim.wait(30)
    for message in messages:
        sim.say(sim.guessers[0], message)
    assert_revealed(sim, means)


def assert_revealed(sim, means):
    said = sim.wait(45)
    answers = sim.game.clues[0].answers
    if means.startswith("no answer"):
        assert answers == ()
        return
    meaning, _, shown = means.partition("; shown as ")
    (answer,) = answers
    assert meaning == f"{'right' if answer.right else 'wrong'}, {'bet' if answer.bet else 'no bet'}"
    assert not shown or (answer.text, shown in said) == (shown, True)
