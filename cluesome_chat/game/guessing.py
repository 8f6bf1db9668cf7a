"""The guessers' moves, and the reveal."""

from typing import Literal

from attrs import evolve

from cluesome_chat.game import events, scoring, turns
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.matching import is_near_miss, key
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason, Refused, require
from cluesome_chat.game.settings import LATE_ANSWER_SECONDS, LONGEST_SLIP, SILENT_CLUES
from cluesome_chat.game.state import Answer, Clue, Game
from cluesome_chat.game.step import Step


def answer(step: Step, seat: SeatId, text: str, bet: bool = False, source: str = "") -> None:
    """Empty text is a pass. In sealed play the last answer counts; after "Go!", the first."""
    earlier = _answer_so_far(step, seat)
    require(not (earlier and step.game.countdown), Reason.ANSWERED)
    require(len(text) <= LONGEST_SLIP, Reason.ANSWER_TOO_LONG)
    _put(step, seat, Answer(seat, text, bet, source))


def require_right_place(game: Game, in_room: bool) -> None:
    """Sealed answers count only in private, and a countdown's only in the room."""
    require(game.running, Reason.NO_CLOCK)
    if game.countdown:
        require(in_room, Reason.WAIT_FOR_GO)
    else:
        require(not in_room, Reason.SAID_IN_ROOM)


def add_bet(step: Step, seat: SeatId) -> None:
    earlier = _answer_so_far(step, seat)
    if earlier is None or not earlier.text:
        raise Refused(Reason.NOTHING_TO_BET)
    # Once answers are showing in the room, a bet would be on what others have said.
    require(not step.game.countdown, Reason.ANSWERED)
    _put(step, seat, evolve(earlier, bet=True))


def edit(step: Step, seat: SeatId, source: str, text: str, bet: bool) -> None:
    """Change the answer that came in the message `source` or, with empty text, withdraw it."""
    earlier = _answer_so_far(step, seat)
    require(earlier and earlier.source == source, Reason.STALE_EDIT)
    if text:
        answer(step, seat, text, bet, source)
    else:
        _put(step, seat, None)


def go(step: Step) -> None:
    step.enter(Phase.GO)
    step.game = evolve(step.game, prompts=step.game.prompts + 1)
    step.turn = evolve(step.turn, prompted=False)
    step.stop_clock()
    step.emit(events.Go(step.game.prompts))


def reveal(step: Step) -> None:
    running = _running(step)
    if not running.answers:
        step.game = evolve(step.game, paused=True)
        void(step, "silence")
        return
    slip = step.game.slips[running.slip]
    given = [answer for answer in running.answers if answer.text]
    marked = (evolve(a, exact=key(a.text) == key(slip.text), source="") for a in given)
    clue = evolve(running, answers=tuple(sorted(marked, key=lambda answer: answer.seat)))
    silent = step.game.unanswered()
    turns.record(step, clue)
    step.emit(events.Revealed(scoring.verdict(step.game, clue)))
    if near := tuple((a.seat, a.text) for a in clue.answers if is_near_miss(slip.text, a.text)):
        step.emit(events.NearMisses(slip.author, near))
    for seat in silent:
        _count_silence(step, seat)
    turns.go_on(step)
    if step.game.countdown and any(map(step.game.is_giver, silent)):
        step.turn = evolve(step.turn, late_answer_until=step.now + LATE_ANSWER_SECONDS)


def void(step: Step, cause: Literal["silence", "interrupted"]) -> None:
    running = _running(step)
    turns.record(step, evolve(running, answers=(), ruling="void"))
    step.emit(events.Voided(cause, step.game.slips[running.slip].text))
    turns.go_on(step)


def _count_silence(step: Step, number: SeatId) -> None:
    seat = step.game.seats[number]
    if seat.connected:
        count = seat.silent_clues + 1
        step.set_seat(
            number, evolve(step.seat(number), silent_clues=count, idle=count >= SILENT_CLUES)
        )
        if count == SILENT_CLUES:
            step.emit(events.SeatChanged(number, "idle"))


def _running(step: Step) -> Clue:
    if step.game.running is None:
        raise Refused(Reason.NO_CLOCK)
    return step.game.running


def _answer_so_far(step: Step, seat: SeatId) -> Answer | None:
    clue = _running(step)
    require(seat in clue.guessers, Reason.NOT_GUESSER)
    require(step.game.phase is Phase.GO or not step.game.countdown, Reason.WAIT_FOR_GO)
    require(step.turn.prompted, Reason.NOT_PROMPTED)
    return next((answer for answer in clue.answers if answer.seat == seat), None)


def _put(step: Step, seat: SeatId, answer: Answer | None) -> None:
    clue = _running(step)
    others = tuple(other for other in clue.answers if other.seat != seat)
    step.turn = evolve(
        step.turn, running=evolve(clue, answers=(*others, answer) if answer else others)
    )
    step.set_seat(seat, evolve(step.seat(seat), silent_clues=0))
    if answer is None:
        step.emit(events.AnswerWithdrawn(seat))
    elif not step.game.countdown:
        step.emit(events.AnswerKept(seat, answer.text, answer.bet))
