"""The guessers' moves. `age` is how many seconds ago a message was sent."""

from attrs import evolve

from cluesome_chat.game import events, hosting, judging, papers, rulings, slips, timing
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.papers import Lines
from cluesome_chat.game.phases import TAKING_ANSWERS, Phase
from cluesome_chat.game.refusals import Reason, Refused, require
from cluesome_chat.game.state import Game, Paper, PaperLine
from cluesome_chat.game.step import Step


def answer(
    step: Step, seat: SeatId, line: PaperLine, in_room: bool, age: float = 0, afresh: bool = False
) -> None:
    """Add a line to their paper or, with `afresh`, begin it again with this one."""
    game = step.game
    is_late = timing.is_for_closed_clue(game, seat, step.now, age)
    require(is_late or game.running or takes_early_guess(game, seat), Reason.NO_CLOCK)
    require(in_room or not game.countdown, Reason.WAIT_FOR_GO)
    require(game.countdown or not in_room, Reason.SAID_IN_ROOM)
    if is_late:
        _answer_late(step, seat, line, age, afresh)
        return
    before = _open_paper(step, seat, age)
    _write(step, seat, before, _with_line(game, before, line, afresh), line)


def edit(step: Step, seat: SeatId, source: str, line: PaperLine | None, age: float = 0) -> None:
    """Replace the line that came in the message `source` or, with None, delete it."""
    require(not step.game.countdown, Reason.STALE_EDIT)
    if timing.is_for_closed_clue(step.game, seat, step.now, age):
        if line is None:  # A marked answer has no source, so this could be of any message.
            raise Refused(Reason.TOO_LATE)
        _answer_late(step, seat, line, age, afresh=False)
        return
    require(step.game.running or takes_early_guess(step.game, seat), Reason.NO_CLOCK)
    before = _open_paper(step, seat, age)
    require(any(old.source == source for old in before), Reason.STALE_EDIT)
    if line is not None:
        papers.require_fit(line)
    edited = (line if old.source == source else old for old in before)
    _write(step, seat, before, tuple(filter(None, edited)), line)


def takes_early_guess(game: Game, seat: SeatId) -> bool:
    """A paper opens with the clue's first line, unless what they send may be slips."""
    has_begun = game.phase is Phase.CLUING and game.turn is not None and bool(game.turn.lines)
    is_sealed_guesser = game.may_guess(seat, game.turn) and not game.countdown
    return has_begun and is_sealed_guesser and not slips.may_still_write(game, seat)


def talked_in_room(step: Step, seat: SeatId) -> None:
    """What they said is not looked at, so the room can learn nothing from this."""
    game = step.game
    is_wrong_place = game.phase is (Phase.THINKING if game.countdown else Phase.ANSWERING)
    is_unanswered = is_wrong_place and game.clock and seat in game.unanswered()
    if is_unanswered and not step.seat(seat).told_where_to_answer:
        step.set_seat(seat, evolve(step.seat(seat), told_where_to_answer=True))
        step.emit(events.ToldWhereToAnswer(seat))


def _open_paper(step: Step, seat: SeatId, age: float) -> Lines:
    game, clue = step.game, step.game.running
    require(game.may_guess(seat, step.turn), Reason.NOT_GUESSER)
    if game.countdown:
        require(game.phase in TAKING_ANSWERS and game.clock, Reason.WAIT_FOR_GO)
    if clue:
        require(timing.was_sent_in_time(game, clue, step.context, seat, age), Reason.TOO_LATE)
    paper = step.turn.paper_of(seat)
    return paper.lines if paper else ()


def _with_line(game: Game, before: Lines, line: PaperLine, afresh: bool) -> Lines:
    # Once answers are showing in the room, a change would draw on what others have said.
    require(not (game.countdown and papers.held(before)), Reason.ANSWERED)
    return papers.extended(() if afresh or game.countdown else before, line)


def _write(step: Step, seat: SeatId, before: Lines, lines: Lines, sent: PaperLine | None) -> None:
    turn, clue = step.turn, step.game.running
    paper = Paper(seat, lines, early=clue is None)
    if paper != turn.paper_of(seat):
        others = [other for other in turn.papers if other.seat != seat]
        every = sorted([*others, paper] if lines else others, key=lambda each: each.seat)
        step.turn = evolve(turn, papers=tuple(every))
    if clue and seat not in clue.guessers:
        step.running = evolve(clue, guessers=(*clue.guessers, seat))
    if not step.game.countdown:
        kind = sent.kind if sent else None
        step.emit(events.LineKept(seat, kind, papers.held(lines), papers.held(before)))


def _answer_late(step: Step, seat: SeatId, line: PaperLine, age: float, afresh: bool) -> None:
    """Its clue has been marked, so this answer is marked again."""
    game, clue = step.game, step.game.closed_clue
    assert clue is not None
    in_time = timing.was_sent_in_time(game, clue, step.context, seat, age)
    require(in_time and not clue.ruling, Reason.TOO_LATE)
    earlier = clue.answer_of(seat)
    paper = Paper(seat, _with_line(game, papers.lines_of(earlier), line, afresh))
    new = papers.marked(paper, step.slip(clue.slip).text, game.settings)
    if new and not new.exact and judging.was_accepted(clue, new):
        new = evolve(new, accepted=True)
    if game.paused and game.silent_clues >= game.pace.silent_clues:  # They are there after all.
        hosting.resume(step)
    step.game = evolve(step.game, silent_clues=0)
    if new == earlier:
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
