"""One step of a game: a rule, and then the moves that the game makes by itself."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from attrs import evolve

from cluesome_chat.game import (
    cluing,
    countdown,
    events,
    judging,
    reveal,
    seating,
    settings,
    slips,
    timing,
    turns,
)
from cluesome_chat.game.pace import Timer
from cluesome_chat.game.phases import GIVING, TAKING_ANSWERS, Phase
from cluesome_chat.game.state import Clock, Game
from cluesome_chat.game.step import Context, Step

P = ParamSpec("P")


def step(
    game: Game,
    context: Context,
    rule: Callable[Concatenate[Step, P], None],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> tuple[Game, list[events.Event]]:
    """Apply one rule, and then all that follows by itself."""
    made = Step(game, context)
    rule(made, *args, **kwargs)
    _settle(made, game)
    return made.game, made.events


def prompt_sent(step: Step, number: int) -> None:
    """Start the clock once its prompt has reached every room, or its question the judge."""
    game = step.game
    if number != game.prompts or not game.running or game.stalled:
        return
    if game.clock:
        if game.phase is Phase.JUDGING:
            step.set_clock(evolve(game.clock, cut_short_at=None))
    else:
        step.start_clock(countdown.timer(game) if game.countdown else game.pace.answering)


def hold(step: Step, held: bool) -> None:
    """Stop for an outage, or carry on after it."""
    if not step.game.over and held != step.game.held:
        step.game = evolve(step.game, held=held)
        step.put_off_closing()


def with_activity(before: Game | None, game: Game, now: float) -> Game:
    """Reset the idle timeout if a message has changed the game."""
    return game if game is before or game.over else evolve(game, active_at=now, warned_at=None)


def _settle(step: Step, before: Game) -> None:
    _end_needless_waits(step)
    if step.game.over:
        return
    seating.replace_absent_host(step)
    _note_wait_for_host(step, before)
    _pause_while_short(step)
    if step.game.stalled:
        return
    # If the rule started a new clock, it has already announced it.
    if before.stalled and (step.game.clock is None or step.game.clock is before.clock):
        _carry_on(step)
    if step.game.phase is Phase.CLUING and turns.goes_by_itself(step.game, step.turn.giver):
        cluing.stop(step, step.turn.giver)
    _fit_the_clock(step)
    if step.game.warned_at is not None and step.game.deadline is not None:
        step.put_off_closing()


def _end_needless_waits(step: Step) -> None:
    game = step.game
    if countdown.is_after_go(game):
        countdown.end_if_due(step)
    elif game.phase is Phase.JUDGING and not judging.is_worth_waiting(game):
        reveal.reveal(step)
    while step.game.phase is Phase.WRITING and _all_written(step.game):
        turns.begin_round(step)


def _all_written(game: Game) -> bool:
    return bool(game.present) and not game.stalled and not slips.writers(game)


def _note_wait_for_host(step: Step, before: Game) -> None:
    game = step.game
    waiting = game.enough_in_lobby or game.paused or game.held or game.phase is Phase.WRITING
    anew = (game.phase, game.paused) != (before.phase, before.paused)
    if anew or waiting != (game.waiting_on_host_since is not None):
        step.game = evolve(step.game, waiting_on_host_since=step.now if waiting else None)


def _pause_while_short(step: Step) -> None:
    if (short := _is_short(step.game)) != step.game.short:
        step.game = evolve(step.game, short=short)
        if short:
            step.emit(events.Paused("short"))
        elif not step.game.stalled:
            step.emit(events.Resumed())


def _carry_on(step: Step) -> None:
    """After an interruption, say again what the game waits for, with a full clock."""
    game, clock = step.game, step.game.clock
    if game.pace.keeps_deadline and clock and clock.ends_at is not None:
        shift = max(0, step.now + clock.seconds / 2 - clock.ends_at)
        remind_at = None if clock.remind_at is None else clock.remind_at + shift
        step.set_clock(Clock(clock.seconds, clock.ends_at + shift, remind_at))
        if game.phase is Phase.JUDGING and clock.cut_short_at:  # The question was never sent.
            judging.ask(step)
    elif game.phase is Phase.LOBBY:
        step.set_clock(None)
    elif game.phase is Phase.JUDGING:
        reveal.wait_for_judge(step)
    elif game.running:
        if game.phase is Phase.GRACE:
            step.enter(Phase.ANSWERING)
            step.running = evolve(step.running, window=evolve(step.running.window, closed_at=None))
        cluing.prompt(step)
    elif game.turn:
        turns.announce(step)
    else:
        turns.ask_for_slips(step)


def _fit_the_clock(step: Step) -> None:
    """Start, shorten or stop the clock as people come, go and answer."""
    game, clock = step.game, step.game.clock
    if game.phase is Phase.LOBBY:
        _fit_lobby_clock(step)
    elif game.phase in GIVING and not game.pace.giving.seconds:
        _time_absent_giver(step)
    elif game.phase in TAKING_ANSWERS and clock and clock.ends_at is not None:
        soon = clock.cut_short_at or min(clock.ends_at, step.now + settings.AFTERTHOUGHT_SECONDS)
        cut_short_at = None if timing.is_anyone_awaited(game, step.context) else soon
        if cut_short_at != clock.cut_short_at:
            step.set_clock(evolve(clock, cut_short_at=cut_short_at))


def _fit_lobby_clock(step: Step) -> None:
    game, timer = step.game, step.game.pace.lobby
    ready = len(game.present) - len(slips.writers(game))
    # Four who are kept waiting for a fifth could play from the deck.
    one_short = len(game.present) == settings.FEWEST_PLAYERS_WITH_DECK and not game.from_deck
    if timer.seconds and ready >= game.fewest_players:
        if game.clock is None or game.clock.seconds != timer.seconds:
            step.start_clock(timer)
            step.emit(events.StartsSoon(timer.seconds))
    elif not one_short or game.deck_suggested:
        step.set_clock(None)
    elif game.clock is None or game.clock.seconds:
        step.set_clock(Clock(remind_at=step.now + settings.DECK_SUGGESTION_SECONDS))


def _time_absent_giver(step: Step) -> None:
    """Where givers have no time limit, give an absent one a limit, so that play goes on."""
    giver, is_timed = step.turn.giver, step.game.deadline is not None
    if giver in step.game.present and is_timed:
        step.start_clock(Timer())
    elif giver not in step.game.present and not is_timed:
        step.start_clock(Timer(settings.ABSENT_GIVER_SECONDS))
        step.emit(events.GiverAbsent(giver))


def _is_short(game: Game) -> bool:
    turn = game.turn
    if turn is None or game.running:
        return False
    if turn.slip is not None:
        return len(game.guessers(turn.giver, turn.slip)) < settings.FEWEST_GUESSERS
    guessers = sum(seat != turn.giver for seat in game.present)
    if any(game.slips[slip].author is not None for slip in game.hand(turn.giver)):
        guessers -= 1  # One of them may turn out to be the author.
    return guessers < settings.FEWEST_GUESSERS
