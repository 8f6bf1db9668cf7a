"""Time that a giver or the writers spend waiting for the bot does not count against them."""

from attrs import evolve

from cluesome_chat.game.phases import GIVING, Phase
from cluesome_chat.game.state import Game
from cluesome_chat.game.step import Step


def can_stand_still(game: Game) -> bool:
    """Whether the clock can be paused for a queued message. The others start once it is sent."""
    return game.phase in (Phase.WRITING, *GIVING) and game.deadline is not None


def give_back(step: Step, seconds: float) -> None:
    """Extend the deadline by the time waited, up to the clock's full length."""
    clock = step.game.clock
    if clock is None or clock.ends_at is None or not can_stand_still(step.game):
        return
    shift = min(seconds, step.now + clock.seconds - clock.ends_at)
    if shift > 0:
        remind_at = None if clock.remind_at is None else clock.remind_at + shift
        step.set_clock(evolve(clock, ends_at=clock.ends_at + shift, remind_at=remind_at))
