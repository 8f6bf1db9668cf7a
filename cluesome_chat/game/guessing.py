"""The guessers' moves, and the reveal."""

from typing import Literal

from attrs import evolve

from cluesome_chat.game import events, scoring, turns
from cluesome_chat.game.matching import is_near_miss, key
from cluesome_chat.game.play import Play
from cluesome_chat.game.refusals import Refused, Why, require
from cluesome_chat.game.settings import LATE_ANSWER_SECONDS, LONGEST_SLIP, SILENT_CLUES
from cluesome_chat.game.state import Answer, Clue, Phase


def answer(play: Play, seat: int, text: str, bet: bool = False, source: str = "") -> None:
    """Empty text is a pass. In sealed play the last answer counts; after "Go!", the first."""
    earlier = _answer_so_far(play, seat)
    require(not (earlier and play.game.countdown), Why.ANSWERED)
    require(len(text) <= LONGEST_SLIP, Why.ANSWER_TOO_LONG)
    _put(play, seat, Answer(seat, text, bet, source))


def add_bet(play: Play, seat: int) -> None:
    earlier = _answer_so_far(play, seat)
    if earlier is None or not earlier.text:
        raise Refused(Why.NOTHING_TO_BET)
    # Once answers are showing in the room, a bet would be on what others have said.
    require(not play.game.countdown, Why.ANSWERED)
    _put(play, seat, evolve(earlier, bet=True))


def edit(play: Play, seat: int, source: str, text: str, bet: bool) -> None:
    """Change the answer that came in the message `source` or, with empty text, withdraw it."""
    earlier = _answer_so_far(play, seat)
    require(earlier and earlier.source == source, Why.STALE_EDIT)
    if text:
        answer(play, seat, text, bet, source)
    else:
        _put(play, seat, None)


def go(play: Play) -> None:
    play.set(phase=Phase.GO, prompts=play.game.prompts + 1)
    play.set_turn(prompted=False)
    play.stop_clock()
    play.tell(events.Go(play.game.prompts))


def reveal(play: Play) -> None:
    running = _running(play)
    if not running.answers:
        play.set(paused=True)
        void(play, "silence")
        return
    slip = play.game.slips[running.slip]
    given = [answer for answer in running.answers if answer.text]
    marked = (evolve(a, exact=key(a.text) == key(slip.text), source="") for a in given)
    clue = evolve(running, answers=tuple(sorted(marked, key=lambda answer: answer.seat)))
    silent = play.game.unanswered()
    turns.record(play, clue)
    play.tell(events.Revealed(scoring.verdict(play.game, clue)))
    if near := tuple((a.seat, a.text) for a in clue.answers if is_near_miss(slip.text, a.text)):
        play.tell(events.NearMisses(slip.author, near))
    for seat in silent:
        _count_silence(play, seat)
    turns.go_on(play)
    if play.game.countdown and any(map(play.game.is_giver, silent)):
        play.set_turn(late_answer_until=play.now + LATE_ANSWER_SECONDS)


def void(play: Play, cause: Literal["silence", "interrupted"]) -> None:
    running = _running(play)
    turns.record(play, evolve(running, answers=(), ruling="void"))
    play.tell(events.Voided(cause, play.game.slips[running.slip].text))
    turns.go_on(play)


def _count_silence(play: Play, number: int) -> None:
    seat = play.game.seats[number]
    if seat.connected:
        count = seat.silent_clues + 1
        play.set_seat(number, silent_clues=count, idle=count >= SILENT_CLUES)
        if count == SILENT_CLUES:
            play.tell(events.SeatChanged(number, "idle"))


def _running(play: Play) -> Clue:
    if play.game.running is None:
        raise Refused(Why.NO_CLOCK)
    return play.game.running


def _answer_so_far(play: Play, seat: int) -> Answer | None:
    clue = _running(play)
    require(seat in clue.guessers, Why.NOT_GUESSER)
    require(play.game.phase is Phase.GO or not play.game.countdown, Why.WAIT_FOR_GO)
    require(play.turn.prompted, Why.NOT_PROMPTED)
    return next((answer for answer in clue.answers if answer.seat == seat), None)


def _put(play: Play, seat: int, answer: Answer | None) -> None:
    clue = _running(play)
    others = tuple(other for other in clue.answers if other.seat != seat)
    play.set_turn(running=evolve(clue, answers=(*others, answer) if answer else others))
    play.set_seat(seat, silent_clues=0)
    if answer is None:
        play.tell(events.AnswerWithdrawn(seat))
    elif not play.game.countdown:
        play.tell(events.AnswerKept(seat, answer.text, answer.bet))
