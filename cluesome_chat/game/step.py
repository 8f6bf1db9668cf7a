"""What a rule works on: a game, the events so far, and the time."""

from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from attrs import Factory, define, evolve, frozen

from cluesome_chat.game.events import Event
from cluesome_chat.game.ids import SeatId, SlipId
from cluesome_chat.game.pace import Timer
from cluesome_chat.game.phases import TRANSITIONS, Phase
from cluesome_chat.game.refusals import Reason, Refused
from cluesome_chat.game.state import Clock, Clue, Game, Seat, Slip, Turn

T = TypeVar("T")


@frozen
class Context:
    """All that a rule may ask of the world outside the game."""

    now: float
    lag: Callable[[SeatId], float]  # How many seconds a message takes to or from that player.
    may_lose: Callable[[SeatId], bool]  # Whether their network drops messages unseen.
    house_slip: Callable[[Collection[str]], str]  # Draws one that is not among those given.


@define
class Step:
    """A rule's working state. Each change replaces `game`, so the original stays intact."""

    game: Game
    context: Context
    events: list[Event] = Factory(list)

    @property
    def now(self) -> float:
        return self.context.now

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def enter(self, phase: Phase) -> None:
        assert phase in TRANSITIONS[self.game.phase], (self.game.phase, phase)
        self.game = evolve(self.game, phase=phase)

    @property
    def turn(self) -> Turn:
        if self.game.turn is None:
            raise Refused(Reason.NO_TURN)
        return self.game.turn

    @turn.setter
    def turn(self, turn: Turn) -> None:
        self.game = evolve(self.game, turn=turn)

    @property
    def running(self) -> Clue:
        if self.game.running is None:
            raise Refused(Reason.NO_CLOCK)
        return self.game.running

    @running.setter
    def running(self, clue: Clue) -> None:
        self.turn = evolve(self.turn, running=clue)

    def seat(self, seat: SeatId) -> Seat:
        return self.game.seats[seat]

    def set_seat(self, seat: SeatId, changed: Seat) -> None:
        if changed != self.seat(seat):
            self.game = evolve(self.game, seats=replaced(self.game.seats, seat, changed))

    def slip(self, slip: SlipId) -> Slip:
        return self.game.slips[slip]

    def set_slip(self, slip: SlipId, changed: Slip) -> None:
        self.game = evolve(self.game, slips=replaced(self.game.slips, slip, changed))

    def start_clock(self, timer: Timer) -> None:
        ends_at = self.now + timer.seconds
        remind_at = ends_at - timer.reminder if timer.reminder else None
        self.set_clock(Clock(timer.seconds, ends_at if timer.seconds else None, remind_at))

    def await_prompt(self) -> int:
        """Stop the clock until a new prompt has been sent, and return that prompt's number."""
        self.game = evolve(self.game, clock=None, prompts=self.game.prompts + 1)
        self.put_off_closing()
        return self.game.prompts

    def put_off_closing(self) -> None:
        self.game = evolve(self.game, active_at=self.now, warned_at=None)

    def set_clock(self, clock: Clock | None) -> None:
        if clock is not self.game.clock:
            self.game = evolve(self.game, clock=clock)


def replaced(items: Iterable[T], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def without(seats: tuple[SeatId, ...], seat: SeatId) -> tuple[SeatId, ...]:
    return tuple(other for other in seats if other != seat)
