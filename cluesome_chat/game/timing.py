"""Which clue a message is for, and whether it was sent in time. `age` is its transit time.

A clue's `Window` opens with its prompt, closes with its clock, and ends with its reveal.

- Whatever arrives before the clock closes counts.
- If a silent guesser's link is known to lag or to drop messages, the reveal waits for them in
  `Phase.GRACE`, and whatever arrives over such a link meanwhile counts.
- Anything else counts only if it was sent in time, which is before the close plus the sender's
  lag. On a network that gives no age, as on IRC, it is refused as too late.
- One that was sent in time and arrives within 10 seconds of the reveal rescores its own clue.
"""

from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.settings import LONGEST_WAIT_SECONDS, RESEND_SECONDS
from cluesome_chat.game.state import Clue, Game
from cluesome_chat.game.step import Context

_SLACK_SECONDS = 1  # A lag is only an estimate.


def is_for_closed_clue(game: Game, seat: SeatId, now: float, age: float) -> bool:
    """Whether they sent it while guessing on a clue that has been marked since."""
    clue = game.closed_clue
    if clue is None or not game.may_guess(seat, clue):
        return False
    if clue.window.revealed_at is None:
        return game.phase is Phase.JUDGING
    # Lag earns nothing past the reveal: it may run one way only, and they could have seen it.
    was_sent_before_reveal = clue.window.opened_at <= now - age < clue.window.revealed_at
    return was_sent_before_reveal and was_just_revealed(clue, now)


def was_just_revealed(clue: Clue, now: float) -> bool:
    revealed_at = clue.window.revealed_at
    return revealed_at is not None and 0 <= now - revealed_at <= LONGEST_WAIT_SECONDS


def was_sent_in_time(game: Game, clue: Clue, context: Context, seat: SeatId, age: float) -> bool:
    closed_at = clue.window.closed_at
    is_waited_for = clue is game.running and game.phase is Phase.GRACE
    if closed_at is None or (is_waited_for and grace_seconds(context, seat)):
        return True
    return clue.window.opened_at <= context.now - age < closed_at + context.lag(seat)


def grace_seconds(context: Context, seat: SeatId) -> float:
    """How long past the close the reveal waits for this guesser, if they are silent."""
    lag = context.lag(seat)
    for_lag = min(2 * lag + _SLACK_SECONDS, LONGEST_WAIT_SECONDS) if lag else 0
    return max(for_lag, RESEND_SECONDS) if context.may_lose(seat) else for_lag


def owed_grace(game: Game, context: Context) -> list[SeatId]:
    connected = (seat for seat in game.unanswered() if game.seats[seat].connected)
    return [seat for seat in connected if grace_seconds(context, seat)]


def is_anyone_awaited(game: Game, context: Context) -> bool:
    """Whether the running clue may yet get an answer, so that it must not close early."""
    turn = game.turn
    assert turn is not None and turn.running is not None
    if game.phase is Phase.GRACE:
        return bool(owed_grace(game, context))
    # Whoever has arrived since "stop" is no guesser yet, but has been told that they may answer.
    finished = {paper.seat for paper in turn.papers if paper.decided and not paper.early}
    may_answer = (seat for seat in game.present if game.may_guess(seat, turn))
    return bool(game.unanswered()) or not finished.issuperset(may_answer)
