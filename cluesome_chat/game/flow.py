"""The game as a whole: one step, starting, pausing, ending, and the passing of time."""

import random
from collections.abc import Callable
from typing import Concatenate, ParamSpec

from attrs import evolve

from cluesome_chat.game import cluing, events, guessing, seating, settings, slips, turns
from cluesome_chat.game.phases import Clock, Phase
from cluesome_chat.game.refusals import Reason, Refused, require
from cluesome_chat.game.state import Game
from cluesome_chat.game.step import Step

P = ParamSpec("P")


def step(
    game: Game,
    now: float,
    rule: Callable[Concatenate[Step, P], None],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> tuple[Game, list[events.Event]]:
    """Apply one rule, and then all that follows by itself."""
    made = Step(game, now)
    rule(made, *args, **kwargs)
    if not made.game.over:
        _settle(made, game)
    return made.game, made.events


def next_deadline(game: Game) -> float | None:
    """When `tick` next has something to do."""
    if game.over:
        return game.deadline
    times = (game.deadline, game.nudge_at, game.active_at + settings.ABANDON_SECONDS)
    return min(time for time in times if time is not None)


def tick(step: Step) -> None:
    game = step.game
    if game.deadline is not None and step.now >= game.deadline:
        step.stop_clock()
        match game.clock:
            case Clock.WRITERS:
                turns.begin_round(step)
            case Clock.GIVER:
                turns.time_out(step)
            case Clock.THINKING:
                guessing.go(step)
            case Clock.ANSWERS:
                guessing.reveal(step)
    elif game.nudge_at is not None and step.now >= game.nudge_at:
        step.game = evolve(step.game, nudge_at=None)
        if not game.running:
            seconds_left = round((game.deadline or step.now) - step.now)
            step.emit(events.GiverNudged(step.turn.giver, seconds_left))
        elif game.unanswered():
            step.emit(events.LastCall(game.unanswered()))
    elif not game.over and step.now >= game.active_at + settings.ABANDON_SECONDS:
        turns.finish(step, "deserted")


def prompt_sent(step: Step, number: int, everywhere: bool) -> None:
    """Answers count from the first room's prompt, and the clock runs from the last room's."""
    game = step.game
    if number != game.prompts or not game.running:
        return
    step.turn = evolve(step.turn, prompted=True)
    if game.stalled or not everywhere:
        return
    seconds = settings.GO_SECONDS if game.phase is Phase.GO else step.turn.answer_seconds
    last_call = not game.countdown and seconds >= 1.5 * settings.LAST_CALL_SECONDS
    step.start_clock(seconds, seconds - settings.LAST_CALL_SECONDS if last_call else 0)


def start(step: Step, at_once: bool) -> None:
    """Deal, or stop waiting for slips. Unless `at_once`, only if nobody is still writing."""
    game = step.game
    require(game.phase in (Phase.LOBBY, Phase.WRITING), Reason.STARTED)
    if game.phase is Phase.LOBBY:
        require(game.enough_in_lobby, Reason.TOO_FEW)
    if (writers := slips.writers(game)) and not at_once:
        raise Refused(Reason.STILL_WRITING, writers)
    if game.phase is Phase.WRITING:
        turns.begin_round(step)
        return
    require(game.honor or any(map(game.undealt, game.seniority)), Reason.NO_SLIPS)
    step.game = evolve(
        step.game,
        circle=tuple(random.Random(game.seed).sample(game.seniority, len(game.seniority))),
    )
    step.emit(events.CircleFormed(step.game.circle))
    turns.open_round(step)
    if game.honor:
        turns.ask_for_slips(step)
        return
    turns.begin_round(step)
    for writer in writers:
        step.emit(events.SlipsOwed(writer, slips.holders_lacking(step.game, writer)))


def pause(step: Step) -> None:
    require(step.game.under_way, Reason.NOT_STARTED)
    require(not step.game.paused, Reason.PAUSED)
    step.game = evolve(step.game, paused=True)
    step.emit(events.Paused("asked"))


def resume(step: Step) -> None:
    require(step.game.paused, Reason.SHORT if step.game.short else Reason.NOT_PAUSED)
    step.game = evolve(step.game, paused=False)
    step.emit(events.Paused("short") if step.game.short else events.Resumed())


def hold(step: Step, held: bool) -> None:
    """Stop for an outage, or carry on after it."""
    if not step.game.over and held != step.game.held:
        step.game = evolve(step.game, held=held, active_at=step.now)


def end(step: Step) -> None:
    turns.finish(step, "ended")


def change(step: Step, key: str, value: str | int) -> None:
    require(key in settings.TIMERS or step.game.phase is Phase.LOBBY, Reason.LOBBY_ONLY)
    step.game = evolve(step.game, settings=settings.changed(step.game.settings, {key: value}))
    step.emit(events.SettingChanged(key, value))


def became_ready(before: Game, game: Game) -> bool:
    """Whether the lobby could start now, and the host has not heard so for this many players."""
    if game is before or not _could_start(game):
        return False
    has_grown = len(game.present) > len(before.present)
    return not _could_start(before) or (has_grown and not game.honor)


def with_activity(before: Game | None, game: Game, now: float) -> Game:
    """Any message that changes a game puts off its being abandoned."""
    return game if game is before or game.over else evolve(game, active_at=now)


def anyone_may_act_for_host(game: Game, now: float) -> bool:
    since = game.waiting_on_host_since
    return since is not None and now - since >= settings.HOST_PATIENCE_SECONDS


def _could_start(game: Game) -> bool:
    return game.enough_in_lobby and not slips.writers(game)


def _settle(step: Step, before: Game) -> None:
    """What needs nobody's say-so."""
    if step.game.phase is Phase.GO and step.game.stalled:
        guessing.void(step, "interrupted")
    if step.game.phase is Phase.GO and not step.game.unanswered():
        guessing.reveal(step)
    while step.game.phase is Phase.WRITING and _all_written(step.game):
        turns.begin_round(step)
    if step.game.over:
        return
    _mind_the_host(step, before)
    _mind_the_clock(step, before)


def _all_written(game: Game) -> bool:
    return bool(game.present) and not game.stalled and not slips.writers(game)


def _mind_the_host(step: Step, before: Game) -> None:
    game, present = step.game, step.game.present
    if present and game.host not in present:
        seating.make_host(step, present[0])
    waiting = game.enough_in_lobby or game.paused or game.held or game.phase is Phase.WRITING
    anew = (game.phase, game.paused) != (before.phase, before.paused)
    if anew or waiting != (game.waiting_on_host_since is not None):
        step.game = evolve(step.game, waiting_on_host_since=step.now if waiting else None)


def _mind_the_clock(step: Step, before: Game) -> None:
    if (short := _is_short(step.game)) != step.game.short:
        step.game = evolve(step.game, short=short)
        if short:
            step.emit(events.Paused("short"))
        elif not step.game.stalled:
            step.emit(events.Resumed())
    game = step.game
    if game.stalled:
        step.stop_clock()
    elif before.stalled and not any(isinstance(event, events.TurnCalled) for event in step.events):
        _carry_on(step)
    elif game.running and game.deadline and not game.countdown and not game.unanswered():
        step.game = evolve(
            step.game, deadline=min(game.deadline, step.now + settings.AFTERTHOUGHT_SECONDS)
        )


def _carry_on(step: Step) -> None:
    """Say again what the game waits for, with a full clock."""
    if step.game.running:
        cluing.prompt(step)
        step.turn = evolve(
            step.turn, prompted=True
        )  # It may have been, just before the interruption.
    elif step.game.turn:
        turns.announce(step)
    elif step.game.phase is Phase.WRITING:
        turns.ask_for_slips(step)


def _is_short(game: Game) -> bool:
    if game.turn is None or game.running:
        return False
    if game.turn.slip is not None:
        return len(game.guessers(game.turn.giver, game.turn.slip)) < settings.FEWEST_GUESSERS
    others = sum(seat != game.turn.giver for seat in game.present)
    return others - 1 < settings.FEWEST_GUESSERS  # One of them may turn out to be the author.
