"""Recording guesses on each guesser's `Paper`. `age` is the seconds since a message was sent."""

from attrs import evolve

from cluesome_chat.game import events, hosting, judging, papers, rulings, slips, timing
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.papers import Lines
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason, Refused, require
from cluesome_chat.game.state import Clue, Game, Paper, PaperLine
from cluesome_chat.game.step import Step


def answer(step: Step, seat: SeatId, line: PaperLine, age: float = 0, afresh: bool = False) -> None:
    """Add a private answer to the guesser's paper. With `afresh`, it replaces all their lines."""
    closed = require_clue(step, seat, age)
    require(not step.game.countdown, Reason.WAIT_FOR_GO)
    before = lines_so_far(step, seat, closed, age)
    lines = papers.extended(() if afresh else before, line)
    if not closed:
        step.emit(events.LineKept(seat, line.kind, papers.held(lines), papers.held(before)))
    keep(step, seat, closed, lines)


def edit(step: Step, seat: SeatId, source: str, line: PaperLine | None, age: float = 0) -> None:
    """Replace the line that came in the message `source` or, with None, delete it."""
    require(not step.game.countdown, Reason.STALE_EDIT)
    if require_clue(step, seat, age):
        if line is None:  # A marked answer has no source, so this could be of any message.
            raise Refused(Reason.TOO_LATE)
        answer(step, seat, line, age)
        return
    before = lines_so_far(step, seat, None, age)
    require(any(old.source == source for old in before), Reason.STALE_EDIT)
    if line is not None:
        papers.require_fit(line)
    lines = tuple(filter(None, (line if old.source == source else old for old in before)))
    kind = line.kind if line else None
    step.emit(events.LineKept(seat, kind, papers.held(lines), papers.held(before)))
    keep(step, seat, None, lines)


def takes_early_guess(game: Game, seat: SeatId) -> bool:
    """Whether they may guess while the clue is being typed. Not if their text may be slips."""
    has_begun = game.phase is Phase.CLUING and game.turn is not None and bool(game.turn.lines)
    is_sealed_guesser = game.may_guess(seat, game.turn) and not game.countdown
    return has_begun and is_sealed_guesser and not slips.may_still_write(game, seat)


def talked_in_room(step: Step, seat: SeatId) -> None:
    """Tell a guesser once where to answer. Their text is ignored, so this leaks nothing."""
    game = step.game
    is_wrong_place = game.phase is (Phase.THINKING if game.countdown else Phase.ANSWERING)
    is_unanswered = is_wrong_place and game.clock and seat in game.unanswered()
    if is_unanswered and not step.seat(seat).told_where_to_answer:
        step.set_seat(seat, evolve(step.seat(seat), told_where_to_answer=True))
        step.emit(events.ToldWhereToAnswer(seat))


def require_clue(step: Step, seat: SeatId, age: float) -> Clue | None:
    """Refuse a message that is for no clue. Return its clue if that is closed, and else None."""
    game = step.game
    if timing.is_for_closed_clue(game, seat, step.now, age):
        return game.closed_clue
    require(game.running or takes_early_guess(game, seat), Reason.NO_CLOCK)
    return None


def lines_so_far(step: Step, seat: SeatId, closed: Clue | None, age: float) -> Lines:
    """Return their lines for the `closed` clue, or the open one. Refuse a message that is late."""
    game = step.game
    if closed:
        in_time = timing.was_sent_in_time(game, closed, step.context, seat, age)
        require(in_time and not closed.ruling, Reason.TOO_LATE)
        return papers.lines_of(closed.answer_of(seat))
    require(game.may_guess(seat, step.turn), Reason.NOT_GUESSER)
    if clue := game.running:
        require(timing.was_sent_in_time(game, clue, step.context, seat, age), Reason.TOO_LATE)
    paper = step.turn.paper_of(seat)
    return paper.lines if paper else ()


def keep(step: Step, seat: SeatId, closed: Clue | None, lines: Lines) -> None:
    """Save these lines as their paper, and mark it again if its clue has already been marked."""
    if closed:
        _mark_again(step, closed, Paper(seat, lines))
        return
    turn, clue = step.turn, step.game.running
    paper = Paper(seat, lines, early=clue is None)
    if paper != turn.paper_of(seat):
        others = [other for other in turn.papers if other.seat != seat]
        every = sorted([*others, paper] if lines else others, key=lambda each: each.seat)
        step.turn = evolve(turn, papers=tuple(every))
    if clue and seat not in clue.guessers:
        step.running = evolve(clue, guessers=(*clue.guessers, seat))


def _mark_again(step: Step, clue: Clue, paper: Paper) -> None:
    game, seat = step.game, paper.seat
    new = papers.marked(paper, step.slip(clue.slip).text, game.settings)
    if new and not new.exact and judging.was_accepted(clue, new):
        new = evolve(new, accepted=True)
    if game.paused and game.silent_clues >= game.pace.silent_clues:  # They are there after all.
        hosting.resume(step)
    step.game = evolve(step.game, silent_clues=0)
    if new == clue.answer_of(seat):
        return
    others = [other for other in clue.answers if other.seat != seat]
    answers = sorted([*others, new] if new else others, key=lambda each: each.seat)
    guessers = clue.guessers if seat in clue.guessers else (*clue.guessers, seat)
    judging.withdraw(step, [seat])
    rulings.amend(step, evolve(clue, answers=tuple(answers), guessers=guessers), "late", (seat,))
    if new and new.in_doubt:
        step.game = evolve(
            step.game, question=(*step.game.question, *judging.doubts([paper], [new]))
        )
        judging.ask(step)
