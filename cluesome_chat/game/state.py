"""Everything there is to know about one game. These fields are also the stored format."""

from typing import Literal

from attrs import frozen

from cluesome_chat.game.ids import SeatId, SlipId
from cluesome_chat.game.phases import Clock, Phase, clock_of
from cluesome_chat.game.settings import (
    ABANDON_SECONDS,
    FEWEST_PLAYERS,
    FEWEST_PLAYERS_WITH_DECK,
    Settings,
)

_FIRST_SEAT = SeatId(0)

Strike = Literal["foul", "void"]


@frozen
class Seat:
    left: bool = False
    kicked: bool = False
    connected: bool = True
    idle: bool = False
    silent_clues: int = 0
    ready: bool = False
    postponed: bool = False
    noted_pick: SlipId | None = None
    noted_clue: str = ""
    told_where_to_answer: bool = False

    @property
    def present(self) -> bool:
        return self.connected and not (self.left or self.idle)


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


@frozen
class Reading:
    text: str
    bet: bool = False


@frozen
class Answer:
    seat: SeatId
    text: str  # Empty for a pass.
    bet: bool = False
    source: str = ""  # The message it came in, so that an edit can find it.
    exact: bool = False
    accepted: bool = False
    other_readings: tuple[Reading, ...] = ()  # Each counts only if it is the slip.
    undecided: bool = False  # A pass that is only small talk, so the clue still waits for them.

    @property
    def right(self) -> bool:
        return self.exact or self.accepted


@frozen
class Clue:
    giver: SeatId
    slip: SlipId
    text: str
    guessers: tuple[SeatId, ...]
    first_for_slip: bool
    answers: tuple[Answer, ...] = ()
    ruling: Literal["", Strike] = ""

    def answer_of(self, seat: SeatId) -> Answer | None:
        return next((answer for answer in self.answers if answer.seat == seat), None)


@frozen
class ClueLine:
    text: str
    source: str = ""  # The message it came in, so that an edit can find it.
    small_talk: bool = False


@frozen
class OnlookerGuess:
    person: str
    name: str
    readings: tuple[Reading, ...]
    small_talk: bool


@frozen
class Turn:
    giver: SeatId
    slip: SlipId | None = None
    lines: tuple[ClueLine, ...] = ()
    remind_at: float | None = None  # When to remind the giver to say stop.
    reminded: bool = False
    running: Clue | None = None  # From "stop" until the reveal. Its answers are secret.
    prompted: bool = False
    answer_seconds: int = 0
    opened_at: float = 0  # When the running clue's answers were called for.
    due_at: float | None = None  # When its clock ends, unless all have answered sooner.
    closed_at: float | None = None  # When its clock ran out, if the reveal waits for slow links.
    onlookers: tuple[OnlookerGuess, ...] = ()
    onlookers_right: tuple[str, ...] = ()  # By name. They are named once the slip is shown.
    clues_given: int = 0
    skip_votes: tuple[SeatId, ...] = ()
    late_answer_until: float = 0  # The giver missed the last "Go!", and may still be typing.


@frozen
class Window:
    """When a clue that is now revealed took answers, so that a delayed one can be placed."""

    clue: int  # Its place in `Game.clues`.
    opened_at: float
    closed_at: float
    revealed_at: float


@frozen
class Game:
    settings: Settings
    seed: int
    active_at: float
    phase: Phase = Phase.LOBBY
    seats: tuple[Seat, ...] = ()
    seniority: tuple[SeatId, ...] = ()  # Seats that are taken now, longest-seated first.
    host: SeatId = _FIRST_SEAT
    slips: tuple[Slip, ...] = ()
    circle: tuple[SeatId, ...] = ()
    latecomers: tuple[SeatId, ...] = ()
    round: int = 0
    last_round: int = 0  # Set once a round has been added to those in the settings.
    queue: tuple[SeatId, ...] = ()  # Who has yet to give in this round.
    turns_called: int = 0
    turn: Turn | None = None
    clues: tuple[Clue, ...] = ()
    last_window: Window | None = None
    silent_clues: int = 0  # How many in a row had no word from any guesser.
    paused: bool = False  # Until someone resumes.
    held: bool = False  # Until the network is back.
    short: bool = False  # Until there are enough guessers.
    prompts: int = 0  # Tells the present prompt's delivery from an earlier one's.
    deadline: float | None = None  # When `clock` runs out.
    nudge_at: float | None = None
    waiting_on_host_since: float | None = None
    named_as_slow: tuple[SeatId, ...] = ()  # The writers whom the last try at starting named.
    deck_suggested: bool = False
    half_played: bool = False  # As of the moment that it ended.

    @property
    def over(self) -> bool:
        return self.phase in (Phase.FINISHED, Phase.ABANDONED)

    def is_long_over(self, now: float) -> bool:
        """It can be taken up again for as long as it would have taken to abandon it."""
        return self.over and now >= self.active_at + ABANDON_SECONDS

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
    def clock(self) -> Clock | None:
        return clock_of(self.phase, self.countdown)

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
    def present(self) -> tuple[SeatId, ...]:
        return tuple(seat for seat in self.seniority if self.seats[seat].present)

    @property
    def running(self) -> Clue | None:
        return self.turn.running if self.turn else None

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

    def may_guess(self, seat: SeatId, clue: Clue | None) -> bool:
        """Being away at "stop" does not matter: whoever answers becomes a guesser."""
        return clue is not None and seat not in (clue.giver, self.slips[clue.slip].author)

    def unanswered(self) -> tuple[SeatId, ...]:
        """The guessers whom the running clue still waits for."""
        if self.running is None:
            return ()
        answered = {answer.seat for answer in self.running.answers if not answer.undecided}
        waiting = (seat for seat in self.running.guessers if seat not in answered)
        return tuple(seat for seat in waiting if not self.seats[seat].left)
