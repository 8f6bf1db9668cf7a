"""Everything there is to know about one game. These fields are also the stored format."""

from typing import TYPE_CHECKING, Literal

from attrs import frozen

from cluesome_chat.game.ids import ById, SeatId, SlipId
from cluesome_chat.game.pace import Pace, pace_of
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.settings import FEWEST_PLAYERS, FEWEST_PLAYERS_WITH_DECK, Settings

_FIRST_SEAT = SeatId(0)

Strike = Literal["foul", "void"]
LineKind = Literal[
    "answer",
    "correction",  # An answer that keeps the bet of the one before it.
    "bet",  # Alone, for the answer already given.
    "no_bet",
    "pass",  # The command, which withdraws an answer.
    # The rest replace no answer. From someone who has none, the last counts if it is the slip.
    "giving_up",
    "remark",
    "question",
    "list",  # It may be slips of theirs, which must stay secret.
    "preparing",  # It may name a slip in their hand, or be its clue.
]


@frozen
class Seat:
    left: bool = False
    kicked: bool = False
    connected: bool = True
    idle: bool = False  # Away until they speak.
    silent_clues: int = 0
    ready: bool = False
    postponed: bool = False
    noted_pick: SlipId | None = None
    noted_clue: str = ""
    told_where_to_answer: bool = False


@frozen
class Slip:
    author: SeatId | None  # None for a house slip.
    text: str  # Empty once dropped and, in the honor deal, until its holder picks it.
    holder: SeatId | None = None
    number: int = 0  # Its place in the holder's hand.
    shown_in_round: int = 0

    @property
    def undealt(self) -> bool:
        return self.holder is None and bool(self.text)


if TYPE_CHECKING:
    Seats = ById[SeatId, Seat]
    Slips = ById[SlipId, Slip]
else:  # Storage reads these annotations, and needs the real type.
    Seats = tuple[Seat, ...]
    Slips = tuple[Slip, ...]


@frozen
class Reading:
    """One thing that a line may mean: "you bet" is an answer, or a bet on "you"."""

    text: str
    bet: bool = False


@frozen
class PaperLine:
    kind: LineKind
    text: str = ""  # As typed.
    readings: tuple[Reading, ...] = ()  # The likeliest first. The others count only if right.
    source: str = ""  # The message it came in, so that an edit can find it.


@frozen
class Paper:
    """What one guesser has sent for one clue. Nobody else sees it, apart from the judge."""

    seat: SeatId
    lines: tuple[PaperLine, ...]
    early: bool = False  # They have sent nothing since the clue was finished.

    @property
    def decided(self) -> bool:
        deciding = ("answer", "correction", "pass", "giving_up")
        return any(line.kind in deciding for line in self.lines)


@frozen
class Answer:
    """A paper once it has been marked."""

    seat: SeatId
    text: str  # Empty if the paper is doubtful but held no answer.
    bet: bool = False
    exact: bool = False
    accepted: bool = False
    nearest: str = ""  # If the paper is doubtful, its line nearest the slip, as typed.
    nearest_reading: str = ""  # That line without its bet or hedge.

    @property
    def right(self) -> bool:
        return self.exact or self.accepted

    @property
    def in_doubt(self) -> bool:
        return bool(self.nearest) and not self.accepted


@frozen
class Doubt:
    """One entry of the judge's question: doubtful papers that read alike."""

    seats: tuple[SeatId, ...]
    lines: tuple[str, ...]  # Those that the judge is shown, in the order sent.
    sent: int  # How many lines there were in all.


@frozen
class Window:
    """When a clue opened, closed and was revealed. `timing.py` compares messages with it."""

    opened_at: float = 0
    closed_at: float | None = None
    revealed_at: float | None = None


@frozen
class Clue:
    giver: SeatId
    slip: SlipId
    text: str
    guessers: tuple[SeatId, ...]
    first_for_slip: bool
    answers: tuple[Answer, ...] = ()  # Empty until its clock has closed.
    ruling: Literal["", Strike] = ""
    window: Window = Window()

    def answer_of(self, seat: SeatId) -> Answer | None:
        return next((answer for answer in self.answers if answer.seat == seat), None)


@frozen
class ClueLine:
    text: str
    source: str = ""  # The message it came in, so that an edit can find it.
    small_talk: bool = False  # By itself it is no clue, if the giver's time runs out.


@frozen
class Onlooker:
    person: str
    name: str
    lines: tuple[PaperLine, ...]


@frozen
class Turn:
    giver: SeatId
    slip: SlipId | None = None
    lines: tuple[ClueLine, ...] = ()
    reminded: bool = False  # The giver has been reminded to say stop.
    running: Clue | None = None  # From "stop" until the reveal.
    papers: tuple[Paper, ...] = ()
    onlookers: tuple[Onlooker, ...] = ()
    onlookers_right: tuple[str, ...] = ()  # By name. They are named once the slip is shown.
    clues_given: int = 0
    skip_votes: tuple[SeatId, ...] = ()

    def paper_of(self, seat: SeatId) -> Paper | None:
        return next((paper for paper in self.papers if paper.seat == seat), None)


@frozen
class Clock:
    seconds: float = 0  # Its full length.
    ends_at: float | None = None  # None if there is no time limit.
    remind_at: float | None = None
    cut_short_at: float | None = None  # Set while there is nobody to wait for.


@frozen
class Game:
    settings: Settings
    seed: int
    active_at: float  # The time of the last move.
    warned_at: float | None = None  # When the table was told that it will be closed.
    phase: Phase = Phase.LOBBY
    clock: Clock | None = None  # None while the prompt that starts it has yet to be sent.
    prompts: int = 0  # Counts prompts, so that an earlier one's delivery is ignored.
    # Who plays
    seats: Seats = ()
    seniority: tuple[SeatId, ...] = ()  # Seats that are taken now, longest-seated first.
    host: SeatId = _FIRST_SEAT
    chosen_host: SeatId = _FIRST_SEAT  # `host` stands in while they are away.
    circle: tuple[SeatId, ...] = ()
    latecomers: tuple[SeatId, ...] = ()
    # How far play has come
    slips: Slips = ()
    round: int = 0
    last_round: int = 0  # Set once a round has been added to those in the settings.
    queue: tuple[SeatId, ...] = ()  # Who has yet to give in this round.
    turns_called: int = 0
    turn: Turn | None = None
    clues: tuple[Clue, ...] = ()
    question: tuple[Doubt, ...] = ()  # What the judge of `closed_clue` has yet to rule on.
    half_played: bool = False  # Whether half the turns had been played when it ended.
    # What holds it up
    paused: bool = False  # Until someone resumes.
    held: bool = False  # Until the network is back.
    short: bool = False  # Until there are enough guessers.
    silent_clues: int = 0  # How many in a row had no word from any guesser.
    waiting_on_host_since: float | None = None
    named_as_slow: tuple[SeatId, ...] = ()  # The writers whom the last try at starting named.
    deck_suggested: bool = False

    @property
    def pace(self) -> Pace:
        return pace_of(self.settings)

    @property
    def deadline(self) -> float | None:
        """When the clock runs out, if it is running."""
        if self.clock is None or self.stalled:
            return None
        return self.clock.cut_short_at or self.clock.ends_at

    def seconds_left(self, now: float) -> float:
        """On the clock or, during an interruption, what it will have when play goes on."""
        clock = self.clock
        if clock is None or clock.ends_at is None:
            return 0
        at_least = clock.seconds / 2 if self.pace.keeps_deadline else clock.seconds
        return max(clock.ends_at - now, at_least if self.stalled else 0)

    @property
    def over(self) -> bool:
        return self.phase in (Phase.FINISHED, Phase.ABANDONED)

    def is_long_over(self, now: float) -> bool:
        """Whether it ended too long ago for !more, which is after the pace's `closing` time."""
        return self.over and now >= self.active_at + self.pace.closing

    @property
    def under_way(self) -> bool:
        return self.phase is not Phase.LOBBY and not self.over

    @property
    def counts_for_stats(self) -> bool:
        return self.phase is Phase.FINISHED or self.half_played

    @property
    def fewest_players(self) -> int:
        return FEWEST_PLAYERS_WITH_DECK if self.from_deck else FEWEST_PLAYERS

    @property
    def enough_in_lobby(self) -> bool:
        return self.phase is Phase.LOBBY and len(self.present) >= self.fewest_players

    @property
    def rounds(self) -> int:
        return self.last_round or self.settings.rounds

    @property
    def stalled(self) -> bool:
        return self.paused or self.held or self.short

    @property
    def collects_slips(self) -> bool:
        return self.settings.deal == "bot"

    @property
    def honor(self) -> bool:
        return self.settings.deal == "honor"

    @property
    def from_deck(self) -> bool:
        return self.settings.deal == "deck"

    @property
    def countdown(self) -> bool:
        return self.settings.reveal == "countdown"

    @property
    def players(self) -> tuple[SeatId, ...]:
        """Everyone with a score: those dealt in, or before the deal those seated."""
        return (self.circle + self.latecomers) or self.seniority

    @property
    def givers(self) -> tuple[SeatId, ...]:
        """Those who get turns. In the honor deal nobody passes slips to a latecomer."""
        return self.circle if self.honor else self.players

    @property
    def present(self) -> tuple[SeatId, ...]:
        offline_is_away = self.pace.offline_is_away
        return tuple(
            seat
            for seat in self.seniority
            if not self.seats[seat].idle and (self.seats[seat].connected or not offline_is_away)
        )

    @property
    def running(self) -> Clue | None:
        return self.turn.running if self.turn else None

    @property
    def closed_clue(self) -> Clue | None:
        """The last clue whose clock has closed. It is the one that can be ruled on."""
        if self.phase is Phase.JUDGING:
            return self.running
        return self.clues[-1] if self.clues else None

    def is_giver(self, seat: SeatId | None) -> bool:
        return self.turn is not None and self.turn.giver == seat

    def hand(self, seat: SeatId) -> list[SlipId]:
        held = [i for i, s in enumerate(self.slips) if s.holder == seat and not s.shown_in_round]
        return sorted(map(SlipId, held), key=lambda slip: self.slips[slip].number)

    def written_by(self, seat: SeatId) -> list[SlipId]:
        return [SlipId(i) for i, slip in enumerate(self.slips) if slip.author == seat]

    def undealt(self, seat: SeatId) -> list[SlipId]:
        return [slip for slip in self.written_by(seat) if self.slips[slip].undealt]

    def was_clued(self, slip: SlipId) -> bool:
        return any(clue.slip == slip for clue in self.clues)

    def guessers(self, giver: SeatId, slip: SlipId) -> tuple[SeatId, ...]:
        return tuple(seat for seat in self.present if seat not in (giver, self.slips[slip].author))

    def may_guess(self, seat: SeatId, of: Clue | Turn | None) -> bool:
        """Whether this seat is neither the giver nor the author. Being away does not matter."""
        if of is None or of.slip is None:
            return False
        return seat not in (of.giver, self.slips[of.slip].author)

    def unanswered(self) -> tuple[SeatId, ...]:
        """The guessers who have neither answered the running clue nor given up on it."""
        if self.turn is None or self.turn.running is None or self.phase is Phase.JUDGING:
            return ()
        answered = {paper.seat for paper in self.turn.papers if paper.decided}
        waiting = (seat for seat in self.turn.running.guessers if seat not in answered)
        return tuple(s for s in waiting if not (self.seats[s].left or self.seats[s].idle))
