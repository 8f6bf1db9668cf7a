"""What can happen. A `Private` event is for one seat, and every other is for the whole table."""

from typing import Literal

from attrs import frozen

from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.scoring import Verdict
from cluesome_chat.game.state import Slip

TurnEnd = Literal["passed", "skipped", "left", "postponed", "idle", "away", "no_slip", "max_clues"]
Ruling = Literal["accept", "reject", "foul", "void"]


@frozen
class Private:
    seat: SeatId


@frozen
class SlipsKept(Private):
    undealt: tuple[tuple[int, str], ...]  # By the numbers that `fix` takes.
    understood_four: bool = False
    refused: tuple[tuple[str, Reason], ...] = ()
    dealt: tuple[str, ...] = ()


@frozen
class HandShown(Private):
    slips: tuple[Slip, ...]
    must_pick: bool
    picked: Slip | None


@frozen
class SlipsOwed(Private):
    """Whose hands still lack a slip of theirs."""

    holders: tuple[SeatId, ...]


@frozen
class SlipNamed(Private):
    """In the honor deal, an author learns what the giver says their slip is."""

    giver: SeatId
    text: str


@frozen
class Noted(Private):
    slip: str
    clue: str


@frozen
class AnswerKept(Private):
    text: str
    bet: bool


@frozen
class AnswerWithdrawn(Private):
    pass


@frozen
class NearMisses(Private):
    answers: tuple[tuple[SeatId, str], ...]


@frozen
class SeatChanged:
    seat: SeatId
    how: Literal["opened", "joined", "returned", "left", "kicked", "idle", "awake", "host", "ready"]


@frozen
class SettingChanged:
    key: str
    value: str | int


@frozen
class CircleFormed:
    circle: tuple[SeatId, ...]


@frozen
class SlipsWanted:
    round: int
    writers: tuple[SeatId, ...]


@frozen
class SparesWanted:
    holder: SeatId


@frozen
class TurnCalled:
    number: int
    total: int
    giver: SeatId
    next_giver: SeatId | None


@frozen
class Picked:
    giver: SeatId
    author: SeatId
    prepared: bool
    clue_so_far: str


@frozen
class GiverNudged:
    giver: SeatId
    seconds: int


@frozen
class Prompted:
    """The clock starts when `flow.prompt_sent` is called with this number."""

    number: int
    giver: SeatId
    clue: str
    words: int
    seconds: int
    guessers: tuple[SeatId, ...]
    most_right: int


@frozen
class LastCall:
    missing: tuple[SeatId, ...]


@frozen
class Go:
    number: int


@frozen
class Revealed:
    verdict: Verdict


@frozen
class Ruled:
    ruling: Ruling
    about: SeatId
    verdict: Verdict


@frozen
class Voided:
    cause: Literal["silence", "interrupted"]
    slip: str


@frozen
class GiverGoesOn:
    giver: SeatId
    same_slip: bool


@frozen
class SkipVoted:
    votes: int
    needed: int


@frozen
class TurnEnded:
    giver: SeatId
    cause: TurnEnd


@frozen
class SlipShown:
    text: str


@frozen
class Paused:
    cause: Literal["asked", "short"]


@frozen
class Resumed:
    pass


@frozen
class GameOver:
    cause: Literal["finished", "ended", "deserted", "corrected"]
    scores: dict[SeatId, int]


# fmt: off
PrivateEvent = (
    SlipsKept | HandShown | SlipsOwed | SlipNamed | Noted | AnswerKept
    | AnswerWithdrawn | NearMisses
)
PublicEvent = (
    SeatChanged | SettingChanged | CircleFormed | SlipsWanted | SparesWanted | TurnCalled
    | Picked | GiverNudged | Prompted | LastCall | Go | Revealed | Ruled
    | Voided | GiverGoesOn | SkipVoted | TurnEnded | SlipShown | Paused | Resumed | GameOver
)
# fmt: on
Event = PrivateEvent | PublicEvent
