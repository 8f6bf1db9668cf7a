"""Every row of the tables of cases, played through the whole bot."""

import re

import pytest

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
    night = Simulation().start_with_slip(row["slip"])
    night.whisper(night.guessers[0], row["answer"])
    assert {"right": "Cluesome!", "wrong": "Too hard:"}[row["verdict"]] in night.wait(30)


@typing("lobby")
def test_in_the_lobby(slip, messages, means):
    night = Simulation()
    night.say("Ada", "!join")
    said = "".join(night.whisper("Ada", message) for message in messages)
    slips = [slip.text for slip in night.game.slips]
    count, _, detail = re.fullmatch(r"(\d) slips?(\W+(.*))?", means).groups()
    assert len(slips) == int(count)
    assert {
        None: True,
        "the first with its comma": slips[0] == "Portland, Oregon",
        "without the numbers": not re.search(r"\d|^\W|\W$", "".join(slips)),
        "with its number": slips == messages,
        "and no complaint": "did not take" not in said,
    }.get(detail, slips == [detail])


@typing("picking")
def test_picking(slip, messages, means):
    night = Simulation()
    for name in NAMES[:5]:
        night.say(name, "!join")
        night.whisper(name, f"{name} 1; {name} 2; {name} 3; {'umbrella' if name == 'Bo' else name}")
    night.say("Ada", "!start")
    while slip and slip not in [
        night.game.slips[s].text for s in night.game.hand(night.game.turn.giver)
    ]:
        night.say("Ada", "!skip")
    night.whisper(night.giver, *messages)
    picked = night.game.slips[night.game.turn.slip]
    assert means == ("picks that slip" if picked.text == slip else f"picks slip {picked.number}")


@typing("cluing")
def test_cluing(slip, messages, means):
    night = Simulation().start(5)
    night.pick()
    giver = night.giver
    for message in messages:
        is_action = message.startswith("/me ")
        night.say(giver, message.removeprefix("/me "), kind="action" if is_action else "text")
    assert bool(night.game.running) == means.startswith("stops")
    if detail := means.partition("; the clue ")[2]:
        whole = {"has both lines": " / ".join(messages[:2]), "has the action": f"* {giver} shivers"}
        assert night.game.running.text == whole.get(detail, detail.removeprefix("is: "))


@pytest.mark.parametrize("deal", ["bot", "honor"])
@typing("answering")
def test_answering(slip, messages, means, deal):
    night = Simulation(deal=deal).start_with_slip(slip)
    guesser = night.guessers[0]
    for message in messages:
        night.whisper(guesser, message)
    assert_revealed(night, means)


@typing("after Go!")
def test_after_go(slip, messages, means):
    night = Simulation(reveal="countdown").start_with_slip(slip)
    night.wait(30)
    for message in messages:
        night.say(night.guessers[0], message)
    assert_revealed(night, means)


def assert_revealed(night, means):
    said = night.wait(30)
    answers = night.game.clues[0].answers
    if means.startswith("no answer"):
        assert answers == ()
        return
    meaning, _, shown = means.partition("; shown as ")
    (answer,) = answers
    assert meaning == f"{'right' if answer.right else 'wrong'}, {'bet' if answer.bet else 'no bet'}"
    assert not shown or f"Guesses: {shown} (" in said
