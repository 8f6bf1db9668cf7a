"""The end of a clue's clock: "Go!", the wait for slow links, and the reveal."""

from attrs import evolve

from cluesome_chat.game import answers, events, onlookers, rulings, scoring, timing, turns
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.settings import LATE_ANSWER_SECONDS, SILENT_CLUES
from cluesome_chat.game.state import Clue, Window
from cluesome_chat.game.step import Step


def go(step: Step) -> None:
    step.enter(Phase.GO)
    step.game = evolve(step.game, prompts=step.game.prompts + 1)
    step.turn = evolve(step.turn, prompted=False, opened_at=step.now)
    step.emit(events.Go(step.game.prompts))


def time_is_up(step: Step) -> None:
    """Reveal, unless an answer that was sent in time may still be on its way."""
    if step.turn.closed_at is None:
        step.turn = evolve(step.turn, closed_at=step.now)
        if awaited := timing.awaited(step.game, step.context):
            step.start_clock(max(timing.extra_wait(step.context, seat) for seat in awaited))
            if missing := tuple(filter(step.context.may_lose, awaited)):
                step.emit(events.ResendAsked(missing))
            return
    reveal(step)


def reveal(step: Step) -> None:
    running, turn = _running(step), step.turn
    marked = (answers.marked(answer, step.slip(running.slip).text) for answer in running.answers)
    clue = evolve(running, answers=tuple(filter(None, marked)))
    silent = [seat for seat in step.game.unanswered() if running.answer_of(seat) is None]
    closed_at = step.now if turn.closed_at is None else turn.closed_at
    window = Window(len(step.game.clues), turn.opened_at, closed_at, step.now)
    step.game = evolve(step.game, last_window=window)
    onlookers.mark(step)
    turns.record(step, clue)
    step.emit(events.Revealed(scoring.verdict(step.game, clue)))
    rulings.report_near_misses(step, clue.answers)
    if running.answers:
        step.game = evolve(step.game, silent_clues=0)
        for seat in silent:
            _count_silence(step, seat)
    else:
        _count_total_silence(step)
    turns.go_on(step)
    if step.game.countdown and any(map(step.game.is_giver, silent)):
        step.turn = evolve(step.turn, late_answer_until=step.now + LATE_ANSWER_SECONDS)


def interrupt(step: Step) -> None:
    """Some answers may be showing in the room, so the clue cannot be taken up again."""
    running = _running(step)
    turns.record(step, evolve(running, answers=(), ruling="void"))
    step.emit(events.Interrupted(step.slip(running.slip).text))
    turns.go_on(step)


def _count_silence(step: Step, seat: SeatId) -> None:
    if step.seat(seat).connected:
        count = step.seat(seat).silent_clues + 1
        step.set_seat(seat, evolve(step.seat(seat), silent_clues=count, idle=count >= SILENT_CLUES))
        if count == SILENT_CLUES:
            step.emit(events.SeatChanged(seat, "idle"))


def _count_total_silence(step: Step) -> None:
    """One may be a hard clue, and counts against nobody. Two mean that the table has gone."""
    step.game = evolve(step.game, silent_clues=step.game.silent_clues + 1)
    if step.game.silent_clues >= SILENT_CLUES:
        step.game = evolve(step.game, paused=True)
        step.emit(events.Paused("silence"))


def _running(step: Step) -> Clue:
    assert step.game.running is not None
    return step.game.running
