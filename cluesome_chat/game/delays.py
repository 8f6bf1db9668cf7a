"""Time that a giver or the writers spend waiting for the bot does not count against them."""

from attrs import evolve

from cluesome_chat.game.phases import Clock
from cluesome_chat.game.state import Game
from cluesome_chat.game.step import Step


def can_stand_still(game: Game) -> bool:
    """The other clocks do not start until their prompt has been sent."""
    return game.clock in (Clock.GIVER, Clock.WRITERS) and game.deadline is not None


def give_back(step: Step, seconds: float) -> None:
    """Move the clock on by the time waited, but never beyond a full clock."""
    game = step.game
    if game.deadline is None or not can_stand_still(game):
        return
    shift = min(seconds, step.now + game.settings.clue_seconds - game.deadline)
    if shift > 0:
        nudge_at = None if game.nudge_at is None else game.nudge_at + shift
        step.game = evolve(game, deadline=game.deadline + shift, nudge_at=nudge_at)
