"""Accept, reject, foul and void. A ruling changes a clue's record, and the scores follow.

`ruler` is the seat of whoever rules, which a room's operator may not have.
"""

from collections.abc import Collection, Sequence

from attrs import evolve

from cluesome_chat.game import events, judging, scoring, turns
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.pace import Timer
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason, Refused, require
from cluesome_chat.game.state import Clue, Game, Strike
from cluesome_chat.game.step import Step


def reply(step: Step, seat: SeatId, chosen: Sequence[int]) -> None:
    """Accept the entries of the judge's question at the indexes in `chosen`, and no others."""
    game, clue = step.game, _closed_clue(step)
    require(judging.is_asked(game, seat), Reason.TOO_LATE_TO_RULE)
    guessers = tuple(guesser for place in chosen for guesser in game.question[place].seats)
    step.game = evolve(game, question=())
    step.emit(events.RulingTaken(seat))
    if guessers:
        alike = judging.with_the_same_answers(clue, guessers)
        amend(step, judging.with_verdict(clue, alike, accepted=True), "accept", guessers)


def accept(step: Step, ruler: SeatId | None, as_host: bool, guessers: Sequence[SeatId]) -> None:
    """Count these guessers' answers as right, for all who gave them."""
    game, clue = step.game, _closed_clue(step)
    _require_right_to_accept(game, clue, ruler, as_host, guessers)
    for guesser in guessers:
        answer = clue.answer_of(guesser)
        if answer is None or answer.right:
            raise Refused(Reason.NO_WRONG_ANSWER, (guesser,))
        # The giver gains by it, so they may not make a cluesome out of any answer they like.
        require(ruler != clue.giver or answer.in_doubt, Reason.NOT_NEAR)
    alike = judging.with_the_same_answers(clue, guessers)
    require(ruler not in alike, Reason.OWN_ANSWER)
    is_judge = ruler == judging.judge_of(game, clue)
    judging.withdraw(step, judging.in_question(game) if is_judge else alike)
    amend(step, judging.with_verdict(clue, alike, accepted=True), "accept", tuple(guessers))


def reject(step: Step, ruler: SeatId | None, as_host: bool, guessers: Sequence[SeatId]) -> None:
    """Take an acceptance back or, from the judge, say no to these papers in the question."""
    game, clue = step.game, _closed_clue(step)
    is_in_question = set(guessers) <= set(judging.in_question(game))
    if ruler is not None and judging.is_asked(game, ruler) and is_in_question:
        judging.withdraw(step, guessers)
        step.emit(events.RulingTaken(ruler))
        return
    _require_right_to_accept(game, clue, ruler, as_host, guessers)
    for guesser in guessers:
        answer = clue.answer_of(guesser)
        require(answer and answer.accepted, Reason.NOT_ACCEPTED)
    alike = judging.with_the_same_answers(clue, guessers)
    amend(step, judging.with_verdict(clue, alike, accepted=False), "reject", tuple(guessers))


def strike(
    step: Step, ruler: SeatId | None, as_host: bool, ruling: Strike, giver: SeatId | None
) -> None:
    """Rule a foul or a void on the current clue or, if there is none, on the last."""
    game, live = step.game, _clue_in_the_air(step.game, ruling)
    if live and giver in (None, live.giver):
        objection = _objection(game, live, ruler, as_host)
        if objection is None:
            clue = evolve(live, answers=(), ruling=ruling)
            turns.record(step, clue)
            step.emit(events.Ruled(ruling, (clue.giver,), scoring.verdict(step.game, clue), None))
            turns.go_on(step)
            return
        last = game.clues[-1] if game.clues and not _turn_goes_on(game) else None
        if giver is not None or last is None or _objection(game, last, ruler, as_host):
            raise objection
        if ruling == "void":  # They may mean either clue, and a void cannot be taken back.
            raise Refused(Reason.WHICH_CLUE, (last.giver,))
    require(
        game.clues and (not game.over or appeals_are_open(game, step.now)), Reason.NOTHING_TO_RULE
    )
    clue = game.clues[-1]
    _require_ruler(game, clue, ruler, as_host)
    require(giver in (None, clue.giver), Reason.NOTHING_TO_RULE)
    require(clue.ruling not in (ruling, "void"), Reason.RULED)
    if game.phase is not Phase.JUDGING:
        step.game = evolve(game, question=())
    _rescore(step, evolve(clue, ruling=ruling), ruling, (clue.giver,))


def amend(step: Step, clue: Clue, ruling: events.Ruling, about: tuple[SeatId, ...]) -> None:
    """Replace the closed clue. While its reveal waits for the judge, the table is told nothing."""
    if step.game.phase is Phase.JUDGING:
        step.running = clue
    else:
        _rescore(step, clue, ruling, about)


def appeals_are_open(game: Game, now: float) -> bool:
    """Whether a game that is over may still have its last clue ruled on."""
    return game.deadline is not None and now < game.deadline


def reopen_appeals(step: Step) -> None:
    """Restart the time for appeals after an outage, unless the game is long over."""
    game = step.game
    if game.deadline is not None and not game.is_long_over(step.now):
        step.start_clock(Timer(game.pace.appeals))


def _rescore(step: Step, clue: Clue, ruling: events.Ruling, about: tuple[SeatId, ...]) -> None:
    """Replace the last clue's record, and go on as its new outcome demands."""
    before = scoring.verdict(step.game, step.game.clues[-1])
    step.game = evolve(step.game, clues=(*step.game.clues[:-1], clue))
    turns.show_if_spent(step, clue)
    verdict = scoring.verdict(step.game, clue)
    step.emit(events.Ruled(ruling, about, verdict, before))
    if step.game.over:
        step.emit(events.GameOver("corrected", scoring.standings(step.game)))
    elif _turn_goes_on(step.game):
        newly_shown = before.slip is None and verdict.slip is not None
        if newly_shown and step.game.running:
            turns.drop_running_clue(step)
            step.emit(events.ClueCancelled())
        # A clue that runs for another slip is played out, since its guessers have a stake in it.
        if newly_shown or (verdict.outcome.passes_turn and not step.game.running):
            turns.go_on(step)


def _clue_in_the_air(game: Game, ruling: Strike) -> Clue | None:
    """The current clue. One still being typed can be voided for a blurt, but cannot be a foul."""
    turn = game.turn
    if turn and turn.slip is not None and ruling == "void" and turns.has_typed_clue(turn):
        return Clue(turn.giver, turn.slip, turns.typed_clue(turn), (), first_for_slip=False)
    return game.running


def _closed_clue(step: Step) -> Clue:
    game = step.game
    if game.closed_clue is None:
        raise Refused(Reason.NOTHING_TO_RULE)
    require(not game.over or appeals_are_open(game, step.now), Reason.TOO_LATE_TO_RULE)
    return game.closed_clue


def _require_right_to_accept(
    game: Game, clue: Clue, ruler: SeatId | None, as_host: bool, guessers: Sequence[SeatId]
) -> None:
    judge, slip = judging.judge_of(game, clue), game.slips[clue.slip]
    in_doubt = {answer.seat for answer in clue.answers if answer.in_doubt and ruler == judge}
    left_in_doubt = judging.was_asked_of_clue_before(game, ruler) - in_doubt
    require(not left_in_doubt.issuperset(guessers), Reason.TOO_LATE_TO_RULE)
    if not slip.shown_in_round:
        require(ruler == judge, Reason.GIVER_ONLY if slip.author is None else Reason.AUTHOR_ONLY)
    elif not (ruler == judge and set(guessers) <= set(judging.in_question(game))):
        for guesser in guessers:
            about = (guesser, *judging.with_the_same_answers(clue, [guesser]))
            _require_ruler(game, clue, ruler, as_host, about)
    require(not clue.ruling, Reason.RULED)


def _usual_ruler(game: Game, clue: Clue, about: Collection[SeatId]) -> SeatId:
    """The slip's author. For a house slip, the host or else the first impartial player."""
    author = game.slips[clue.slip].author
    if author is not None:
        return author
    impartial = (seat for seat in (game.host, *game.present) if seat not in (clue.giver, *about))
    return next(impartial, game.host)


def _require_ruler(
    game: Game, clue: Clue, ruler: SeatId | None, as_host: bool, about: Collection[SeatId] = ()
) -> None:
    if objection := _objection(game, clue, ruler, as_host, about):
        raise objection


def _objection(
    game: Game, clue: Clue, ruler: SeatId | None, as_host: bool, about: Collection[SeatId] = ()
) -> Refused | None:
    usual = _usual_ruler(game, clue, about)
    if ruler == clue.giver:
        return Refused(Reason.OWN_CLUE, (usual,))
    return None if as_host or ruler == usual else Refused(Reason.NOT_JUDGE, (usual,))


def _turn_goes_on(game: Game) -> bool:
    """Whether the last clue belongs to the present turn."""
    return game.turn is not None and game.turn.clues_given > 0
