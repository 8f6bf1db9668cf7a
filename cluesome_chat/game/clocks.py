"""The passing of time: each phase's reminder and deadline, and closing a deserted table."""

from attrs import evolve

from cluesome_chat.game import cluing, countdown, events, hosting, judging, owed, reveal, turns
from cluesome_chat.game.phases import GIVING, Phase
from cluesome_chat.game.state import Game
from cluesome_chat.game.step import Step


def next_tick(game: Game) -> float | None:
    """When `tick` next has something to do."""
    times = (game.deadline, remind_at(game), _closing_at(game))
    return min((time for time in times if time is not None), default=None)


def tick(step: Step) -> None:
    def is_due(time: float | None) -> bool:
        return time is not None and step.now >= time

    game = step.game
    if is_due(game.deadline):
        step.set_clock(None)
        _time_is_up(step)
    elif game.clock and is_due(remind_at(game)):
        step.set_clock(evolve(game.clock, remind_at=None))
        _remind(step, 0 if game.deadline is None else game.deadline - step.now)
    elif is_due(_closing_at(game)) and game.warned_at is None:
        step.game = evolve(game, warned_at=step.now)
        step.emit(events.ClosesSoon(game.pace.warning))
    elif is_due(_closing_at(game)):
        hosting.end(step, "deserted")


def remind_at(game: Game) -> float | None:
    return game.clock.remind_at if game.clock and not game.stalled else None


def _closing_at(game: Game) -> float | None:
    """When an idle game is next warned or closed. None during an outage or while a clock runs."""
    if game.over or game.held or game.deadline is not None:
        return None
    if game.warned_at is None:
        return game.active_at + game.pace.closing - game.pace.warning
    return game.warned_at + game.pace.warning


def _time_is_up(step: Step) -> None:
    match step.game.phase:
        case Phase.LOBBY:
            hosting.form_circle(step)
        case Phase.WRITING:
            turns.begin_round(step)
        case Phase.PICKING | Phase.CLUING:
            _giver_ran_out(step)
        case Phase.THINKING:
            countdown.go(step)
        case Phase.ANSWERING:
            reveal.close(step)
        case Phase.GRACE:
            reveal.mark(step)
        case Phase.JUDGING:
            reveal.reveal(step)
        case Phase.FINISHED | Phase.ABANDONED:  # The time for appeals is over.
            step.game = evolve(step.game, question=())


def _giver_ran_out(step: Step) -> None:
    game = step.game
    if cluing.has_clue(game):
        cluing.stop(step, step.turn.giver)
    elif step.now - game.active_at >= max(game.pace.closing, 2 * game.pace.giving.seconds):
        # Pause, or the givers' clocks would keep a deserted game from ever being closed.
        step.game = evolve(game, paused=True)
        step.emit(events.Paused("deserted"))
    else:
        turns.time_out(step)


def _remind(step: Step, seconds_left: float) -> None:
    game = step.game
    if game.phase is Phase.JUDGING:
        step.emit(events.JudgeAwaited(judging.judge_of(game, step.running)))
    elif game.phase is Phase.LOBBY and not seconds_left:
        step.game = evolve(game, deck_suggested=True)
        step.emit(events.DeckSuggested())
    elif game.pace.in_private:
        owed.remind(step, seconds_left)
    elif cluing.has_clue(game) and not step.turn.reminded:
        cluing.remind_to_stop(step)
    elif game.phase in GIVING and seconds_left:
        step.emit(events.GiverNudged(step.turn.giver, round(seconds_left)))
    elif game.unanswered():
        step.emit(events.LastCall(game.unanswered()))
