"""Why a move was not taken."""

from enum import Enum, auto

from cluesome_chat.game.ids import SeatId


class Reason(Enum):
    # Seats
    SEATED = auto()
    KICKED = auto()
    TABLE_FULL = auto()
    NOT_PRESENT = auto()
    WAS_KICKED = auto()
    SEAT_IN_USE = auto()
    # Slips
    SLIP_TOO_LONG = auto()
    SLIP_REPEATED = auto()
    TOO_MANY_SLIPS = auto()
    NO_SUCH_SLIP = auto()
    SLIP_DEALT = auto()
    HONOR_SLIPS = auto()
    DECK_SLIPS = auto()
    NOTHING_TO_FILL = auto()
    NOT_PASSING = auto()
    # The game as a whole
    NOT_STARTED = auto()
    STARTED = auto()
    TOO_FEW = auto()
    NO_SLIPS = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    SHORT = auto()
    LOBBY_ONLY = auto()
    NEEDS_LIVE_PACE = auto()
    LONG_OVER = auto()
    TOO_MANY_ROUNDS = auto()
    # Turns
    NOT_GIVER = auto()
    NO_TURN_LEFT = auto()
    NO_TURN = auto()
    NOT_IN_HAND = auto()
    SAME_SLIP = auto()
    PICK_FIRST = auto()
    CLUE_FIRST = auto()
    CLUE_TOO_LONG = auto()
    PASS_TOO_SOON = auto()
    CLOCK_RUNNING = auto()
    VOTED = auto()
    # Answers
    NO_CLOCK = auto()
    NOT_GUESSER = auto()
    WAIT_FOR_GO = auto()
    SAID_IN_ROOM = auto()
    ANSWERED = auto()
    ANSWER_TOO_LONG = auto()
    TOO_LATE = auto()
    TOO_MANY_ONLOOKERS = auto()
    STALE_EDIT = auto()
    # Rulings
    NOTHING_TO_RULE = auto()
    TOO_LATE_TO_RULE = auto()
    NOT_JUDGE = auto()
    AUTHOR_ONLY = auto()
    GIVER_ONLY = auto()
    NOT_NEAR = auto()
    OWN_CLUE = auto()
    OWN_ANSWER = auto()
    NO_WRONG_ANSWER = auto()
    NOT_ACCEPTED = auto()
    RULED = auto()
    WHICH_CLUE = auto()


class Refused(Exception):
    def __init__(self, reason: Reason, seats: tuple[SeatId, ...] = ()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.seats = seats


def require(condition: object, reason: Reason) -> None:
    if not condition:
        raise Refused(reason)
