"""From the end of a clue's clock to its reveal: the waits for slow links and for the judge."""

from attrs import evolve

from cluesome_chat.game import events, judging, onlookers, papers, scoring, timing, turns
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.pace import Timer
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.settings import JUDGE_NAMED_SECONDS
from cluesome_chat.game.state import Clock
from cluesome_chat.game.step import Step


def close(step: Step) -> None:
    """Close the clock, and wait if an answer that was sent in time may be on its way."""
    step.running = evolve(step.running, window=evolve(step.running.window, closed_at=step.now))
    awaited = timing.owed_grace(step.game, step.context)
    if not awaited:
        mark(step)
        return
    step.enter(Phase.GRACE)
    step.start_clock(Timer(max(timing.grace_seconds(step.context, seat) for seat in awaited)))
    if missing := tuple(filter(step.context.may_lose, awaited)):
        step.emit(events.ResendAsked(missing))


def mark(step: Step) -> None:
    """Mark the papers and ask about the doubtful ones. This is the first look at the slip."""
    game, slip, written = step.game, step.slip(step.running.slip).text, step.turn.papers
    answers = tuple(filter(None, (papers.marked(paper, slip, game.settings) for paper in written)))
    step.game = evolve(game, question=judging.doubts(written, answers))
    step.running = evolve(step.running, answers=answers)
    step.enter(Phase.JUDGING)
    if judging.is_worth_waiting(step.game):
        wait_for_judge(step)
    else:
        reveal(step)
        judging.ask(step)


def wait_for_judge(step: Step) -> None:
    """Ask the judge and start the wait, which ends early unless `flow.prompt_sent` comes soon."""
    pace, now = step.game.pace, step.now
    step.await_prompt()
    unsent_at = now + min(pace.reaching_judge, pace.judging)
    step.set_clock(Clock(pace.judging, now + pace.judging, now + JUDGE_NAMED_SECONDS, unsent_at))
    judging.ask(step)


def reveal(step: Step) -> None:
    heard = {paper.seat for paper in step.turn.papers} | {a.seat for a in step.running.answers}
    silent = [seat for seat in step.running.guessers if seat not in heard]
    publish(step)
    if heard:
        step.game = evolve(step.game, silent_clues=0)
        for seat in silent:
            _count_silence(step, seat)
    elif step.game.pace.needs_host:
        _count_total_silence(step)
    turns.go_on(step)


def publish(step: Step) -> None:
    clue = evolve(step.running, window=evolve(step.running.window, revealed_at=step.now))
    onlookers.mark(step)
    turns.record(step, clue, step.game.question)
    step.emit(events.Revealed(scoring.verdict(step.game, clue)))


def _count_silence(step: Step, seat: SeatId) -> None:
    if seat in step.game.present:
        count = step.seat(seat).silent_clues + 1
        idle = count >= step.game.pace.silent_clues
        step.set_seat(seat, evolve(step.seat(seat), silent_clues=count, idle=idle))
        if idle:
            step.emit(events.SeatChanged(seat, "idle"))


def _count_total_silence(step: Step) -> None:
    """Count a clue that nobody answered. One may just be hard, but two in a row pause the game."""
    step.game = evolve(step.game, silent_clues=step.game.silent_clues + 1)
    if step.game.silent_clues >= step.game.pace.silent_clues:
        step.game = evolve(step.game, paused=True)
        step.emit(events.Paused("silence"))
