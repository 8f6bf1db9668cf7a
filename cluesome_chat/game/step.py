"""One step in the making."""

from collections.abc import Callable, Collection
from typing import TypeVar

from attrs import Factory, define, evolve, frozen

from cluesome_chat.game.events import Event
from cluesome_chat.game.ids import SeatId, SlipId
from cluesome_chat.game.phases import TRANSITIONS, Phase
from cluesome_chat.game.refusals import Reason, Refused
from cluesome_chat.game.state import Game, Seat, Slip, Turn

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
    """What a rule works on. Each change replaces `game`, so the one it began with is intact."""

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

    def seat(self, seat: SeatId) -> Seat:
        return self.game.seats[seat]

    def set_seat(self, seat: SeatId, changed: Seat) -> None:
        if changed != self.seat(seat):
            self.game = evolve(self.game, seats=replaced(self.game.seats, seat, changed))

    def slip(self, slip: SlipId) -> Slip:
        return self.game.slips[slip]

    def set_slip(self, slip: SlipId, changed: Slip) -> None:
        self.game = evolve(self.game, slips=replaced(self.game.slips, slip, changed))

    def start_clock(self, seconds: float, nudge_after: float = 0) -> None:
        """Zero means no clock, or no nudge."""
        self.game = evolve(
            self.game,
            deadline=self.now + seconds if seconds else None,
            nudge_at=self.now + nudge_after if nudge_after else None,
        )

    def stop_clock(self) -> None:
        if self.game.deadline is not None or self.game.nudge_at is not None:
            self.start_clock(0)


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(seats: tuple[SeatId, ...], seat: SeatId) -> tuple[SeatId, ...]:
    return tuple(other for other in seats if other != seat)
