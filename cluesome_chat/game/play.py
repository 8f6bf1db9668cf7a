"""One step in the making."""

from typing import Any, TypeVar

from attrs import Factory, define, evolve

from cluesome_chat.game.events import Event
from cluesome_chat.game.refusals import Refused, Why
from cluesome_chat.game.state import Game, Turn

T = TypeVar("T")


@define
class Play:
    """The rules' scratch pad. Each change replaces `game`, so the one it began with is intact."""

    game: Game
    now: float
    events: list[Event] = Factory(list)

    @property
    def turn(self) -> Turn:
        if self.game.turn is None:
            raise Refused(Why.NO_TURN)
        return self.game.turn

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def set(self, **changes: Any) -> None:
        self.game = evolve(self.game, **changes)

    def set_turn(self, **changes: Any) -> None:
        self.set(turn=evolve(self.turn, **changes))

    def set_seat(self, seat: int, **changes: Any) -> None:
        if (changed := evolve(self.game.seats[seat], **changes)) != self.game.seats[seat]:
            self.set(seats=replaced(self.game.seats, seat, changed))

    def set_slip(self, slip: int, **changes: Any) -> None:
        self.set(slips=replaced(self.game.slips, slip, evolve(self.game.slips[slip], **changes)))

    def start_clock(self, seconds: float, nudge_after: float = 0) -> None:
        """Zero means no clock, or no nudge."""
        self.set(
            deadline=self.now + seconds if seconds else None,
            nudge_at=self.now + nudge_after if nudge_after else None,
        )

    def stop_clock(self) -> None:
        self.start_clock(0)


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)
