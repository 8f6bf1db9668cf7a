"""People with no seat who guess along. Their answers score nothing, and are never published."""

from attrs import evolve

from cluesome_chat.game import answers, events, timing
from cluesome_chat.game.answers import Reply
from cluesome_chat.game.refusals import Reason, require
from cluesome_chat.game.settings import LONGEST_SLIP, MOST_ONLOOKERS
from cluesome_chat.game.state import Game, OnlookerGuess
from cluesome_chat.game.step import Step


def may_guess(game: Game) -> bool:
    return game.running is not None and not game.countdown


def guess(step: Step, person: str, name: str, reply: Reply, age: float = 0) -> None:
    require(may_guess(step.game), Reason.NO_CLOCK)
    turn, is_answer = step.turn, reply.kind == "answer"
    require(timing.is_after_prompt(turn, step.now, age), Reason.NOT_PROMPTED)
    readings = tuple(reading for reading in reply.readings if len(reading.text) <= LONGEST_SLIP)
    require(readings or not is_answer, Reason.ANSWER_TOO_LONG)
    others = tuple(other for other in turn.onlookers if other.person != person)
    require(len(others) < MOST_ONLOOKERS, Reason.TOO_MANY_ONLOOKERS)
    earlier = next((old for old in turn.onlookers if old.person == person), None)
    if is_answer or earlier is None or earlier.small_talk:
        new = OnlookerGuess(person, name, readings, small_talk=not is_answer)
    elif reply.kind in ("bet", "no_bet"):  # It will count if they join.
        new = evolve(earlier, readings=answers.with_bet(earlier.readings, reply.kind == "bet"))
    else:
        new = earlier
    if new != earlier:
        step.turn = evolve(turn, onlookers=(*others, new))


def withdraw(step: Step, person: str) -> None:
    others = tuple(guess for guess in step.turn.onlookers if guess.person != person)
    step.turn = evolve(step.turn, onlookers=others)


def mark(step: Step) -> None:
    """Note who was right. To say so now could give away a slip that stays secret."""
    turn = step.turn
    assert turn.slip is not None
    slip = step.slip(turn.slip).text
    right = [guess.name for guess in turn.onlookers if answers.right_reading(guess.readings, slip)]
    step.turn = evolve(turn, onlookers_right=tuple(dict.fromkeys([*turn.onlookers_right, *right])))


def name_if_slip_is_shown(step: Step) -> None:
    turn = step.turn
    if turn.onlookers_right and turn.slip is not None and step.slip(turn.slip).shown_in_round:
        step.emit(events.OnlookersRight(turn.onlookers_right))
        step.turn = evolve(turn, onlookers_right=())
