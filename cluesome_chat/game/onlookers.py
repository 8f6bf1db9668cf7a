"""People with no seat who guess along. Their answers score nothing, and are never published."""

from attrs import evolve

from cluesome_chat.game import events, papers
from cluesome_chat.game.phases import TAKING_ANSWERS
from cluesome_chat.game.refusals import Reason, require
from cluesome_chat.game.settings import MOST_ONLOOKERS
from cluesome_chat.game.state import Game, Onlooker, PaperLine
from cluesome_chat.game.step import Step


def may_guess(game: Game) -> bool:
    return game.phase in TAKING_ANSWERS and not game.countdown


def guess(step: Step, person: str, name: str, line: PaperLine, afresh: bool = False) -> None:
    require(may_guess(step.game), Reason.NO_CLOCK)
    turn = step.turn
    others = tuple(other for other in turn.onlookers if other.person != person)
    require(len(others) < MOST_ONLOOKERS, Reason.TOO_MANY_ONLOOKERS)
    before = next((old.lines for old in turn.onlookers if old.person == person), ())
    lines = papers.extended(() if afresh else before, line)
    if lines != before:
        step.turn = evolve(turn, onlookers=(*others, Onlooker(person, name, lines)))


def withdraw(step: Step, person: str) -> None:
    others = tuple(guess for guess in step.turn.onlookers if guess.person != person)
    step.turn = evolve(step.turn, onlookers=others)


def mark(step: Step) -> None:
    """Record which onlookers were right. They are named later, since the slip may stay secret."""
    turn, slip, settings = step.turn, step.slip(step.running.slip).text, step.game.settings
    right = [one.name for one in turn.onlookers if papers.right_reading(one.lines, slip, settings)]
    step.turn = evolve(turn, onlookers_right=tuple(dict.fromkeys([*turn.onlookers_right, *right])))


def name_if_slip_is_shown(step: Step) -> None:
    turn = step.turn
    if turn.onlookers_right and turn.slip is not None and step.slip(turn.slip).shown_in_round:
        step.emit(events.OnlookersRight(turn.onlookers_right))
        step.turn = evolve(turn, onlookers_right=())
