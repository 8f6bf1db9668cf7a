"""What a guesser's message may mean, and which meaning counts.

Text can have several readings: "you bet" is an answer, or a bet on "you". Nothing said before the
reveal may depend on the slip, so every reading is kept until then, and the reveal takes the one
that is the slip.
"""

from collections.abc import Sequence
from typing import Literal

from attrs import evolve, frozen

from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.matching import key
from cluesome_chat.game.settings import LONGEST_SLIP
from cluesome_chat.game.state import Answer, Reading

Kind = Literal[
    "answer",
    "bet",  # Alone, for the answer already given.
    "no_bet",
    "pass",  # The command, which withdraws an answer.
    "giving_up",  # Like small talk, but the clue need not wait for them.
    "small_talk",  # It changes no answer, and is one only if it is the slip.
    "list",  # Like small talk, since it may be slips that must stay secret.
    "preparing",  # Like small talk, since it may name a slip in their hand, or be its clue.
    "crossed",  # Like small talk, since over a slow link it may be meant for the last clue.
]


@frozen
class Reply:
    """One message from a guesser."""

    kind: Kind
    readings: tuple[Reading, ...] = ()  # The likeliest first.
    may_surprise: bool = False  # The likeliest reading is not simply what they typed.


def updated(earlier: Answer | None, seat: SeatId, reply: Reply, source: str) -> Answer:
    """What a guesser holds after this reply."""
    readings = tuple(reading for reading in reply.readings if len(reading.text) <= LONGEST_SLIP)
    if reply.kind == "pass":
        return Answer(seat, "")
    if reply.kind == "answer":
        new = Answer(seat, readings[0].text, readings[0].bet, source, other_readings=readings[1:])
    elif earlier and earlier.text and reply.kind in ("bet", "no_bet"):
        bet = reply.kind == "bet"
        return evolve(earlier, bet=bet, other_readings=with_bet(earlier.other_readings, bet))
    elif earlier and (earlier.text or reply.kind in ("bet", "no_bet")):
        return earlier
    else:
        # A bet on what is never published could not lose.
        unbet = with_bet(readings, False)
        undecided = reply.kind != "giving_up"
        new = Answer(seat, "", False, source, other_readings=unbet, undecided=undecided)
    if earlier and evolve(earlier, source=source) == new:  # A repeat changes nothing.
        return earlier
    return new


def marked(answer: Answer, slip: str) -> Answer | None:
    """The answer as it is published, or None for a pass."""
    likeliest = [Reading(answer.text, answer.bet)] if answer.text else []
    if right := right_reading([*likeliest, *answer.other_readings], slip):
        return Answer(answer.seat, right.text, right.bet, exact=True)
    return Answer(answer.seat, answer.text, answer.bet) if answer.text else None


def right_reading(readings: Sequence[Reading], slip: str) -> Reading | None:
    return next((reading for reading in readings if key(reading.text) == key(slip)), None)


def with_bet(readings: Sequence[Reading], bet: bool) -> tuple[Reading, ...]:
    return tuple(Reading(reading.text, bet) for reading in readings)
