"""What can happen. A `PrivateEvent` is for one seat, and a `PublicEvent` for the whole table."""

from typing import Literal

from attrs import frozen

from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.scoring import Verdict
from cluesome_chat.game.state import Doubt, LineKind, Reading, Slip

TurnEnd = Literal[
    "passed", "skipped", "left", "postponed", "stepped_away", "idle", "away", "no_slip", "max_clues"
]
Ruling = Literal["accept", "reject", "late", "foul", "void"]
SeatChange = Literal[
    "opened", "joined", "returned", "left", "kicked", "idle", "awake", "host", "ready"
]


@frozen
class Private:
    seat: SeatId


@frozen
class SlipsKept(Private):
    undealt: tuple[tuple[int, str], ...]  # By the numbers that `fix` and `drop` take.
    routine: bool = False  # It only confirms what they typed.
    refused: tuple[tuple[str, Reason], ...] = ()
    dealt: tuple[str, ...] = ()


@frozen
class HandShown(Private):
    slips: tuple[Slip, ...]
    must_pick: bool
    picked: Slip | None


@frozen
class SlipsOwed(Private):
    """An author is told whose hands still lack a slip of theirs."""

    holders: tuple[SeatId, ...]


@frozen
class SlipInPlay(Private):
    """An author learns which slip was picked. In the honor deal, this is the giver's word."""

    giver: SeatId
    text: str


@frozen
class Noted(Private):
    """A pick, or a clue for it, that is ready for their turn."""

    slip: str
    clue: str


@frozen
class ClueSent(Private):
    """A guesser's own copy of the prompt, in a game that is played in private."""

    giver: SeatId
    clue: str
    words: int
    seconds: float


@frozen
class LineKept(Private):
    """What a guesser's paper amounts to, after a line was added or changed."""

    kind: LineKind | None  # None if the line was deleted.
    answer: Reading | None
    before: Reading | None


@frozen
class ToldWhereToAnswer(Private):
    pass


@frozen
class Asked(Private):
    """The judge's question. If the reveal waits for it, `flow.prompt_sent` needs its number."""

    slip: str
    doubts: tuple[Doubt, ...]
    seconds: float  # How long the reveal waits. It is 0 once the clue has been revealed.
    number: int


@frozen
class RulingTaken(Private):
    pass


@frozen
class Repeated(Private):
    """Private events that are sent again. With `seconds` it is a reminder, which notifies."""

    told: tuple["PrivateEvent", ...]
    seconds: float = 0


@frozen
class SeatChanged:
    seat: SeatId
    how: SeatChange


@frozen
class SettingChanged:
    key: str
    value: str | int


@frozen
class DeckSuggested:
    pass


@frozen
class StartsSoon:
    seconds: float


@frozen
class ClosesSoon:
    seconds: float


@frozen
class SlowWritersNamed:
    writers: tuple[SeatId, ...]


@frozen
class CircleFormed:
    circle: tuple[SeatId, ...]


@frozen
class SlipsWanted:
    round: int
    writers: tuple[SeatId, ...]


@frozen
class RoundAdded:
    rounds: int


@frozen
class TurnCalled:
    number: int
    total: int
    giver: SeatId
    next_giver: SeatId | None


@frozen
class Picked:
    giver: SeatId
    author: SeatId | None
    prepared: bool
    clue_so_far: str


@frozen
class GiverNudged:
    giver: SeatId
    seconds: int


@frozen
class GiverAbsent:
    giver: SeatId


@frozen
class StopAwaited:
    giver: SeatId


@frozen
class Prompted:
    """The clock starts when `flow.prompt_sent` is called with this number."""

    number: int
    giver: SeatId
    clue: str
    words: int
    seconds: float
    guessers: tuple[SeatId, ...]
    most_right: int


@frozen
class LastCall:
    missing: tuple[SeatId, ...]


@frozen
class ResendAsked:
    missing: tuple[SeatId, ...]


@frozen
class Go:
    number: int


@frozen
class JudgeAwaited:
    judge: SeatId


@frozen
class Revealed:
    verdict: Verdict


@frozen
class OnlookersRight:
    names: tuple[str, ...]


@frozen
class Ruled:
    ruling: Ruling
    about: tuple[SeatId, ...]
    verdict: Verdict
    before: Verdict | None  # None if the clue had not been revealed.


@frozen
class Interrupted:
    """A countdown was stopped after "Go!", which voids its clue."""

    slip: str


@frozen
class ClueCancelled:
    """A rescoring showed the slip of the clue that was running."""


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
    cause: Literal["asked", "short", "silence", "deserted"]


@frozen
class Resumed:
    pass


@frozen
class GameOver:
    cause: Literal["finished", "ended", "deserted", "corrected"]
    scores: dict[SeatId, int]


# fmt: off
PrivateEvent = (
    SlipsKept | HandShown | SlipsOwed | SlipInPlay | Noted | ClueSent
    | LineKept | ToldWhereToAnswer | Asked | RulingTaken | Repeated
)
PublicEvent = (
    SeatChanged | SettingChanged | DeckSuggested | StartsSoon | ClosesSoon | SlowWritersNamed
    | CircleFormed | SlipsWanted | RoundAdded | TurnCalled | Picked | GiverNudged | GiverAbsent
    | StopAwaited | Prompted | LastCall | ResendAsked | Go | JudgeAwaited | Revealed
    | OnlookersRight | Ruled | Interrupted | ClueCancelled | GiverGoesOn | SkipVoted | TurnEnded
    | SlipShown | Paused | Resumed | GameOver
)
# fmt: on
Event = PrivateEvent | PublicEvent
