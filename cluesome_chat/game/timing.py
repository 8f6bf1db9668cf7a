"""Whether an answer was in time, and which clue it is for, when messages take a while.

A guesser's clock starts when the prompt reaches them, which is their lag after it was sent. So an
answer is in time if it was sent by the deadline plus their lag, and arrives another lag later.
"""

from collections.abc import Sequence

from cluesome_chat.game import answers
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.settings import LONGEST_WAIT_SECONDS, RESEND_SECONDS
from cluesome_chat.game.state import Game, Reading, Turn
from cluesome_chat.game.step import Context

_SLACK_SECONDS = 1  # A lag is only an estimate.


def is_after_prompt(turn: Turn, now: float, age: float) -> bool:
    clock_was_set_back = now < turn.opened_at
    return turn.prompted and (now - age >= turn.opened_at or clock_was_set_back)


def may_have_crossed(game: Game, context: Context, seat: SeatId, age: float) -> bool:
    """Whether the last reveal was still on its way to them when they sent this."""
    return is_for_last_clue(game, seat, context.now, age + _way_out(context, seat, age))


def may_precede_prompt(turn: Turn, context: Context, seat: SeatId, age: float) -> bool:
    """Whether the call for answers was still on its way to them when they sent this."""
    return context.now - age - _way_out(context, seat, age) < turn.opened_at


def is_in_time(turn: Turn, context: Context, seat: SeatId, age: float) -> bool:
    return turn.closed_at is None or _was_sent_in_time(turn.closed_at, context, seat, age)


def extra_wait(context: Context, seat: SeatId) -> float:
    """How long past the deadline the reveal waits for this guesser, if they are silent."""
    lag = context.lag(seat)
    for_lag = min(2 * lag + _SLACK_SECONDS, LONGEST_WAIT_SECONDS) if lag else 0
    return max(for_lag, RESEND_SECONDS) if context.may_lose(seat) else for_lag


def awaited(game: Game, context: Context) -> tuple[SeatId, ...]:
    """The silent players whose answer could still count."""
    if game.turn is None or game.turn.closed_at is None:
        return (*game.unanswered(), *_arrived_since_stop(game))
    connected = (seat for seat in game.unanswered() if game.seats[seat].connected)
    return tuple(seat for seat in connected if extra_wait(context, seat))


def is_for_last_clue(game: Game, seat: SeatId, now: float, age: float) -> bool:
    """Whether they sent it while they were guessing on a clue that is now revealed.

    Lag earns nothing past the reveal: it may run one way only, and they could have seen it.
    """
    window = game.last_window
    if window is None or not game.may_guess(seat, game.clues[window.clue]):
        return False
    return window.opened_at <= now - age < window.revealed_at <= now


def may_be_answering_late(
    game: Game, seat: SeatId, now: float, readings: Sequence[Reading]
) -> bool:
    """Whether they guessed on a clue just revealed, and had no answer or now send its slip."""
    window = game.last_window
    if window is None or now > window.revealed_at + LONGEST_WAIT_SECONDS:
        return False
    clue = game.clues[window.clue]
    slip = game.slips[clue.slip]
    is_the_slip = bool(slip.shown_in_round and answers.right_reading(readings, slip.text))
    return seat in clue.guessers and (clue.answer_of(seat) is None or is_the_slip)


def may_be_added_late(game: Game, context: Context, seat: SeatId, age: float) -> bool:
    """Whether an answer that `is_for_last_clue` still counts."""
    window = game.last_window
    assert window is not None
    is_still_open = window.clue == len(game.clues) - 1 and not game.clues[-1].ruling
    came_in_time = context.now <= window.revealed_at + LONGEST_WAIT_SECONDS
    return (
        is_still_open and came_in_time and _was_sent_in_time(window.closed_at, context, seat, age)
    )


def _arrived_since_stop(game: Game) -> list[SeatId]:
    """They are no guessers until they answer, but they have been told that they may."""
    guessers = game.running.guessers if game.running else ()
    may_guess = (seat for seat in game.present if game.may_guess(seat, game.running))
    return [seat for seat in may_guess if seat not in guessers]


def _way_out(context: Context, seat: SeatId, age: float) -> float:
    """How long the bot's last message is likely to have taken, at least, to reach them."""
    return min(context.lag(seat), age) - _SLACK_SECONDS


def _was_sent_in_time(closed_at: float, context: Context, seat: SeatId, age: float) -> bool:
    """Where messages get lost, people are asked to send them again after the clock."""
    return context.may_lose(seat) or context.now - age <= closed_at + context.lag(seat)
