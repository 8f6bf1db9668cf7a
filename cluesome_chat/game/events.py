"""What can happen. A `Private` event is for one seat, and every other is for the whole table."""

from typing import Literal

from attrs import frozen

from cluesome_chat.game.refusals import Why
from cluesome_chat.game.scoring import Verdict
from cluesome_chat.game.state import Slip

TurnEnd = Literal["passed", "skipped", "left", "postponed", "idle", "away", "no_slip", "max_clues"]
Ruling = Literal["accept", "reject", "foul", "void"]


class Event:
    __slots__ = ()


@frozen
class Private(Event):
    seat: int


@frozen
class SlipsKept(Private):
    undealt: tuple[tuple[int, str], ...]  # By the numbers that `fix` takes.
    understood_four: bool = False
    refused: tuple[tuple[str, Why], ...] = ()
    dealt: tuple[str, ...] = ()


@frozen
class HandShown(Private):
    slips: tuple[Slip, ...]
    must_pick: bool
    picked: Slip | None


@frozen
class SlipsOwed(Private):
    """Whose hands still lack a slip of theirs."""

    holders: tuple[int, ...]


@frozen
class SlipNamed(Private):
    """In the honor deal, an author learns what the giver says their slip is."""

    giver: int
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
    answers: tuple[tuple[int, str], ...]


@frozen
class SeatChanged(Event):
    seat: int
    how: Literal["opened", "joined", "returned", "left", "kicked", "idle", "awake", "host", "ready"]


@frozen
class SettingChanged(Event):
    key: str
    value: str | int


@frozen
class CircleFormed(Event):
    circle: tuple[int, ...]


@frozen
class SlipsWanted(Event):
    round: int
    writers: tuple[int, ...]


@frozen
class SparesWanted(Event):
    holder: int


@frozen
class TurnCalled(Event):
    number: int
    total: int
    giver: int
    next_giver: int | None


@frozen
class Picked(Event):
    giver: int
    author: int
    prepared: bool
    clue_so_far: str


@frozen
class GiverNudged(Event):
    giver: int
    seconds: int


@frozen
class Prompted(Event):
    """The clock starts when `flow.prompt_sent` is called with this number."""

    number: int
    giver: int
    clue: str
    words: int
    seconds: int
    guessers: tuple[int, ...]
    most_right: int


@frozen
class LastCall(Event):
    missing: tuple[int, ...]


@frozen
class Go(Event):
    number: int


@frozen
class Revealed(Event):
    verdict: Verdict


@frozen
class Ruled(Event):
    ruling: Ruling
    about: int
    verdict: Verdict


@frozen
class Voided(Event):
    cause: Literal["silence", "interrupted"]
    slip: str


@frozen
class GiverGoesOn(Event):
    giver: int
    same_slip: bool


@frozen
class SkipVoted(Event):
    votes: int
    needed: int


@frozen
class TurnEnded(Event):
    giver: int
    cause: TurnEnd


@frozen
class SlipShown(Event):
    text: str


@frozen
class Paused(Event):
    cause: Literal["asked", "short"]


@frozen
class Resumed(Event):
    pass


@frozen
class GameOver(Event):
    cause: Literal["finished", "ended", "deserted", "corrected"]
    scores: dict[int, int]
