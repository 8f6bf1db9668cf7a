"""The countdown reveal: the guessers think, and on "Go!" they type their answers in the room."""

from attrs import evolve

from cluesome_chat.game import events, guessing, papers, reveal, timing, turns
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.pace import Timer
from cluesome_chat.game.phases import TAKING_ANSWERS, Phase
from cluesome_chat.game.refusals import Reason, require
from cluesome_chat.game.settings import GO_SECONDS
from cluesome_chat.game.state import Game, PaperLine, Window
from cluesome_chat.game.step import Step


def timer(game: Game) -> Timer:
    return Timer(game.pace.answering.seconds if game.phase is Phase.THINKING else GO_SECONDS)


def go(step: Step) -> None:
    step.enter(Phase.ANSWERING)
    step.running = evolve(step.running, window=Window(step.now))
    step.emit(events.Go(step.await_prompt()))


def is_after_go(game: Game) -> bool:
    return game.countdown and game.phase in TAKING_ANSWERS


def answer(step: Step, seat: SeatId, line: PaperLine, age: float = 0) -> None:
    """Take an answer that was said in the room."""
    game = step.game
    closed = guessing.require_clue(step, seat, age)
    require(game.countdown, Reason.SAID_IN_ROOM)
    before = guessing.lines_so_far(step, seat, closed, age)
    require(closed or (is_after_go(game) and game.clock), Reason.WAIT_FOR_GO)
    # Once answers are showing in the room, a change would draw on what others have said.
    require(not papers.held(before), Reason.ANSWERED)
    guessing.keep(step, seat, closed, papers.extended((), line))


def end_if_due(step: Step) -> None:
    """Void the clue if play has stalled, or close it once all have answered: answers are public."""
    game, clue = step.game, step.running
    if game.stalled:
        turns.record(step, evolve(clue, ruling="void"))
        step.emit(events.Interrupted(step.slip(clue.slip).text))
        turns.go_on(step)
    elif not timing.is_anyone_awaited(game, step.context):
        (reveal.mark if game.phase is Phase.GRACE else reveal.close)(step)
