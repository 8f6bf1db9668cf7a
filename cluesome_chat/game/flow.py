"""The game as a whole: one step, starting, pausing, ending, and the passing of time."""

import random
from collections.abc import Callable
from typing import Concatenate, ParamSpec

from attrs import evolve

from cluesome_chat.game import cluing, events, guessing, seating, settings, slips, turns
from cluesome_chat.game.play import Play
from cluesome_chat.game.refusals import Refused, Why, require
from cluesome_chat.game.state import Game, Phase

P = ParamSpec("P")


def step(
    game: Game,
    now: float,
    rule: Callable[Concatenate[Play, P], None],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> tuple[Game, list[events.Event]]:
    """Apply one rule, and then all that follows by itself."""
    play = Play(game, now)
    rule(play, *args, **kwargs)
    if not play.game.over:
        _settle(play, game)
    return play.game, play.events


def next_deadline(game: Game) -> float | None:
    """When `tick` next has something to do."""
    if game.over:
        return game.deadline
    times = (game.deadline, game.nudge_at, game.active_at + settings.ABANDON_SECONDS)
    return min(time for time in times if time is not None)


def tick(play: Play) -> None:
    game = play.game
    if game.deadline is not None and play.now >= game.deadline:
        play.stop_clock()
        if game.phase is Phase.WRITING:
            turns.begin_round(play)
        elif game.phase in (Phase.PICKING, Phase.CLUING):
            turns.time_out(play)
        elif game.phase is Phase.ANSWERING and game.countdown:
            guessing.go(play)
        elif game.running:
            guessing.reveal(play)
    elif game.nudge_at is not None and play.now >= game.nudge_at:
        play.set(nudge_at=None)
        if not game.running:
            seconds_left = round((game.deadline or play.now) - play.now)
            play.tell(events.GiverNudged(play.turn.giver, seconds_left))
        elif game.unanswered():
            play.tell(events.LastCall(game.unanswered()))
    elif not game.over and play.now >= game.active_at + settings.ABANDON_SECONDS:
        turns.finish(play, "deserted")


def prompt_sent(play: Play, number: int, everywhere: bool) -> None:
    """Answers count from the first room's prompt, and the clock runs from the last room's."""
    game = play.game
    if number != game.prompts or not game.running:
        return
    play.set_turn(prompted=True)
    if game.stalled or not everywhere:
        return
    seconds = settings.GO_SECONDS if game.phase is Phase.GO else play.turn.answer_seconds
    last_call = not game.countdown and seconds >= 1.5 * settings.LAST_CALL_SECONDS
    play.start_clock(seconds, seconds - settings.LAST_CALL_SECONDS if last_call else 0)


def start(play: Play, at_once: bool) -> None:
    """Deal, or stop waiting for slips. Unless `at_once`, only if nobody is still writing."""
    game = play.game
    require(game.phase in (Phase.LOBBY, Phase.WRITING), Why.STARTED)
    if game.phase is Phase.LOBBY:
        require(game.enough_in_lobby, Why.TOO_FEW)
    if (writers := slips.writers(game)) and not at_once:
        raise Refused(Why.STILL_WRITING, writers)
    if game.phase is Phase.WRITING:
        turns.begin_round(play)
        return
    require(game.honor or any(map(game.undealt, game.seniority)), Why.NO_SLIPS)
    play.set(circle=tuple(random.Random(game.seed).sample(game.seniority, len(game.seniority))))
    play.tell(events.CircleFormed(play.game.circle))
    turns.open_round(play)
    if game.honor:
        turns.ask_for_slips(play)
        return
    turns.begin_round(play)
    for writer in writers:
        play.tell(events.SlipsOwed(writer, slips.holders_lacking(play.game, writer)))


def pause(play: Play) -> None:
    require(play.game.under_way, Why.NOT_STARTED)
    require(not play.game.paused, Why.PAUSED)
    play.set(paused=True)
    play.tell(events.Paused("asked"))


def resume(play: Play) -> None:
    require(play.game.paused, Why.SHORT if play.game.short else Why.NOT_PAUSED)
    play.set(paused=False)
    play.tell(events.Paused("short") if play.game.short else events.Resumed())


def hold(play: Play, held: bool) -> None:
    """Stop for an outage, or carry on after it."""
    if not play.game.over and held != play.game.held:
        play.set(held=held, active_at=play.now)


def end(play: Play) -> None:
    turns.finish(play, "ended")


def change(play: Play, key: str, value: str | int) -> None:
    require(key in settings.TIMERS or play.game.phase is Phase.LOBBY, Why.LOBBY_ONLY)
    play.set(settings=evolve(play.game.settings, **{key: value}))  # type: ignore[arg-type]
    play.tell(events.SettingChanged(key, value))


def anyone_may_act_for_host(game: Game, now: float) -> bool:
    since = game.waiting_on_host_since
    return since is not None and now - since >= settings.HOST_PATIENCE_SECONDS


def _settle(play: Play, before: Game) -> None:
    """What needs nobody's say-so."""
    if play.game.phase is Phase.GO and play.game.stalled:
        guessing.void(play, "interrupted")
    if play.game.phase is Phase.GO and not play.game.unanswered():
        guessing.reveal(play)
    while play.game.phase is Phase.WRITING and _all_written(play.game):
        turns.begin_round(play)
    if play.game.over:
        return
    _mind_the_host(play, before)
    _mind_the_clock(play, before)


def _all_written(game: Game) -> bool:
    return bool(game.present) and not game.stalled and not slips.writers(game)


def _mind_the_host(play: Play, before: Game) -> None:
    game, present = play.game, play.game.present
    if present and game.host not in present:
        seating.make_host(play, present[0])
    waiting = game.enough_in_lobby or game.paused or game.held or game.phase is Phase.WRITING
    anew = (game.phase, game.paused) != (before.phase, before.paused)
    if anew or waiting != (game.waiting_on_host_since is not None):
        play.set(waiting_on_host_since=play.now if waiting else None)


def _mind_the_clock(play: Play, before: Game) -> None:
    if (short := _is_short(play.game)) != play.game.short:
        play.set(short=short)
        if short:
            play.tell(events.Paused("short"))
        elif not play.game.stalled:
            play.tell(events.Resumed())
    game = play.game
    if game.stalled:
        play.stop_clock()
    elif before.stalled and not any(isinstance(event, events.TurnCalled) for event in play.events):
        _carry_on(play)
    elif game.running and game.deadline and not game.countdown and not game.unanswered():
        play.set(deadline=min(game.deadline, play.now + settings.AFTERTHOUGHT_SECONDS))


def _carry_on(play: Play) -> None:
    """Say again what the game waits for, with a full clock."""
    if play.game.running:
        cluing.prompt(play)
        play.set_turn(prompted=True)  # It may have been, just before the interruption.
    elif play.game.turn:
        turns.announce(play)
    elif play.game.phase is Phase.WRITING:
        turns.ask_for_slips(play)


def _is_short(game: Game) -> bool:
    if game.turn is None or game.running:
        return False
    if game.turn.slip is not None:
        return len(game.guessers(game.turn.giver, game.turn.slip)) < settings.FEWEST_GUESSERS
    others = sum(seat != game.turn.giver for seat in game.present)
    return others - 1 < settings.FEWEST_GUESSERS  # One of them may turn out to be the author.
