"""The game as a whole: one step, the passing of time, and all that follows by itself."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from attrs import evolve

from cluesome_chat.game import cluing, events, reveal, seating, settings, slips, timing, turns
from cluesome_chat.game.phases import Clock, Phase
from cluesome_chat.game.state import Game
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


def next_deadline(game: Game) -> float | None:
    """When `tick` next has something to do."""
    times = (game.deadline, game.nudge_at, _remind_at(game), _abandon_at(game))
    return min((time for time in times if time is not None), default=None)


def tick(step: Step) -> None:
    def is_due(time: float | None) -> bool:
        return time is not None and step.now >= time

    game = step.game
    if is_due(game.deadline):
        step.stop_clock()
        _clock_ran_out(step)
    elif is_due(game.nudge_at):
        step.game = evolve(game, nudge_at=None)
        _nudge(step)
    elif is_due(_remind_at(game)):
        cluing.remind_to_stop(step)
    elif is_due(_abandon_at(game)):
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
    step.turn = evolve(step.turn, due_at=step.game.deadline)


def hold(step: Step, held: bool) -> None:
    """Stop for an outage, or carry on after it."""
    if not step.game.over and held != step.game.held:
        step.game = evolve(step.game, held=held, active_at=step.now)


def with_activity(before: Game | None, game: Game, now: float) -> Game:
    """Any message that changes a game puts off its being abandoned."""
    return game if game is before or game.over else evolve(game, active_at=now)


def _remind_at(game: Game) -> float | None:
    return game.turn.remind_at if game.turn and not game.stalled else None


def _abandon_at(game: Game) -> float | None:
    """Time in which the bot could not hear is nobody's fault."""
    return None if game.over or game.held else game.active_at + settings.ABANDON_SECONDS


def _clock_ran_out(step: Step) -> None:
    match step.game.clock:
        case Clock.WRITERS:
            turns.begin_round(step)
        case Clock.GIVER:
            cluing.time_is_up(step)
        case Clock.THINKING:
            reveal.go(step)
        case Clock.ANSWERS:
            reveal.time_is_up(step)


def _nudge(step: Step) -> None:
    game = step.game
    if game.phase is Phase.LOBBY:
        step.game = evolve(game, deck_suggested=True)
        step.emit(events.DeckSuggested())
    elif game.clock is Clock.GIVER and game.deadline is not None:
        step.emit(events.GiverNudged(step.turn.giver, round(game.deadline - step.now)))
    elif game.unanswered():
        step.emit(events.LastCall(game.unanswered()))


def _settle(step: Step, before: Game) -> None:
    """What needs nobody's say-so."""
    if step.game.phase is Phase.GO and step.game.stalled:
        reveal.interrupt(step)
    if step.game.phase is Phase.GO and not timing.awaited(step.game, step.context):
        reveal.reveal(step)
    while step.game.phase is Phase.WRITING and _all_written(step.game):
        turns.begin_round(step)
    if step.game.over:
        return
    _mind_the_host(step, before)
    _mind_the_guessers(step)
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


def _mind_the_guessers(step: Step) -> None:
    if (short := _is_short(step.game)) != step.game.short:
        step.game = evolve(step.game, short=short)
        if short:
            step.emit(events.Paused("short"))
        elif not step.game.stalled:
            step.emit(events.Resumed())


def _mind_the_clock(step: Step, before: Game) -> None:
    game = step.game
    just_asked = any(isinstance(e, events.TurnCalled | events.SlipsWanted) for e in step.events)
    if game.stalled:
        step.stop_clock()
    elif game.phase is Phase.LOBBY:
        _mind_the_lobby(step)
    elif before.stalled and not just_asked:
        _carry_on(step)
    elif game.clock is Clock.ANSWERS and game.deadline:
        _mind_the_answers(step, game.deadline)


def _mind_the_answers(step: Step, deadline: float) -> None:
    """The clock is cut short only for as long as nobody is awaited."""
    if not timing.awaited(step.game, step.context):
        deadline = min(deadline, step.now + settings.AFTERTHOUGHT_SECONDS)
    elif step.turn.closed_at is None:
        deadline = step.turn.due_at or deadline
    if deadline != step.game.deadline:
        step.game = evolve(step.game, deadline=deadline)


def _mind_the_lobby(step: Step) -> None:
    """Four who are kept waiting for a fifth could play from the deck."""
    game = step.game
    one_short = len(game.present) == settings.FEWEST_PLAYERS_WITH_DECK and not game.from_deck
    if not one_short or game.deck_suggested:
        step.stop_clock()
    elif game.nudge_at is None:
        step.start_clock(0, nudge_after=settings.DECK_SUGGESTION_SECONDS)


def _carry_on(step: Step) -> None:
    """Say again what the game waits for, with a full clock."""
    if step.game.running:
        cluing.prompt(step)
        # It may have been sent just before the interruption.
        step.turn = evolve(step.turn, prompted=True)
    elif step.game.turn:
        step.turn = evolve(step.turn, remind_at=None)
        turns.announce(step)
    else:
        turns.ask_for_slips(step)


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
