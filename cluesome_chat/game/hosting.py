"""The host's moves: settings, starting, pausing, adding a round and ending."""

import random
from typing import Literal

from attrs import evolve

from cluesome_chat.game import events, reveal, settings, slips, turns
from cluesome_chat.game.phases import GIVING, Phase
from cluesome_chat.game.refusals import Reason, require
from cluesome_chat.game.state import Game
from cluesome_chat.game.step import Step


def change(step: Step, key: str, value: str | int) -> None:
    require(key in settings.TIMERS or step.game.phase is Phase.LOBBY, Reason.LOBBY_ONLY)
    before = step.game.pace
    step.game = evolve(step.game, settings=settings.changed(step.game.settings, {key: value}))
    require(not settings.conflict(step.game.settings), Reason.NEEDS_LIVE_PACE)
    step.emit(events.SettingChanged(key, value))
    pace = step.game.pace
    if pace.giving != before.giving and step.game.phase in GIVING:
        step.start_clock(pace.giving)
    elif (
        pace.writing != before.writing and step.game.phase is Phase.WRITING and step.game.round > 1
    ):
        step.start_clock(pace.writing)


def reset_if_empty(step: Step, defaults: settings.Settings) -> None:
    """Reset an empty lobby's settings and kicks, so that the next group does not inherit them."""
    if step.game.phase is Phase.LOBBY and not step.game.seniority:
        step.game = evolve(step.game, seats=tuple(evolve(s, kicked=False) for s in step.game.seats))
        step.game = evolve(step.game, settings=defaults, named_as_slow=(), deck_suggested=False)


def start(step: Step, at_once: bool) -> None:
    """Deal, or stop waiting for slips. The first try only names those who are still writing."""
    game = step.game
    require(game.phase in (Phase.LOBBY, Phase.WRITING), Reason.STARTED)
    if game.phase is Phase.LOBBY:
        require(game.enough_in_lobby, Reason.TOO_FEW)
    writers = slips.writers(game)
    if not at_once and not set(writers) <= set(game.named_as_slow):
        step.game = evolve(game, named_as_slow=writers)
        step.emit(events.SlowWritersNamed(writers))
    elif game.phase is Phase.WRITING:
        turns.begin_round(step)
    else:
        form_circle(step)


def pause(step: Step) -> None:
    require(step.game.under_way, Reason.NOT_STARTED)
    require(not step.game.paused, Reason.PAUSED)
    step.game = evolve(step.game, paused=True)
    step.emit(events.Paused("asked"))


def resume(step: Step) -> None:
    require(step.game.paused, Reason.SHORT if step.game.short else Reason.NOT_PAUSED)
    step.game = evolve(step.game, paused=False)
    step.emit(events.Paused("short") if step.game.short else events.Resumed())


def add_round(step: Step) -> None:
    """Add a round or, if the last one was cut short, resume it so that turns stay equal."""
    game = step.game
    require(game.circle, Reason.NOT_STARTED)
    require(not game.is_long_over(step.now), Reason.LONG_OVER)
    if was_cut_short(game):
        step.enter(Phase.WRITING)
        step.emit(events.Resumed())
        turns.begin_without_waiting(step)
        return
    rounds = (game.round if game.over else game.rounds) + 1
    require(rounds <= settings.MOST_ROUNDS, Reason.TOO_MANY_ROUNDS)
    step.game = evolve(game, last_round=rounds)
    step.emit(events.RoundAdded(step.game.rounds))
    if game.over:
        turns.open_round(step)
        turns.ask_for_slips(step)


def end(step: Step, cause: Literal["ended", "deserted"] = "ended") -> None:
    if step.game.phase is Phase.JUDGING:  # Its answers are in, so they score.
        reveal.publish(step)
    turns.finish(step, cause)


def anyone_may_act(game: Game, now: float) -> bool:
    """Whether the game has waited on the host so long that any player may act for them."""
    since = game.waiting_on_host_since
    return since is not None and now - since >= settings.HOST_PATIENCE_SECONDS


def became_ready(before: Game, game: Game) -> bool:
    """Whether the lobby could start now, and the host has not heard so for this many players."""
    if not _could_start(game):
        return False
    has_grown = len(game.present) > len(before.present)
    return not _could_start(before) or (has_grown and game.collects_slips)


def was_cut_short(game: Game) -> bool:
    return game.phase is Phase.ABANDONED and any(seat in game.seniority for seat in game.queue)


def _could_start(game: Game) -> bool:
    return game.enough_in_lobby and not slips.writers(game)


def form_circle(step: Step) -> None:
    game, writers = step.game, slips.writers(step.game)
    slips.require_some(game)
    circle = tuple(random.Random(game.seed).sample(game.seniority, len(game.seniority)))
    step.game = evolve(game, circle=circle)
    step.emit(events.CircleFormed(circle))
    turns.open_round(step)
    turns.begin_without_waiting(step)
    slips.tell_whom_they_owe(step, writers)
