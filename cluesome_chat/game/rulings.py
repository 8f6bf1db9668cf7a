"""The table's own judgement. A ruling changes a clue's record, and the scores follow from that.

`judge` is the seat of whoever rules, which a room's operator may not have.
"""

from collections.abc import Collection, Sequence

from attrs import evolve

from cluesome_chat.game import events, scoring, turns
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.matching import is_near_miss, key
from cluesome_chat.game.refusals import Reason, Refused, require
from cluesome_chat.game.settings import APPEAL_SECONDS
from cluesome_chat.game.state import Answer, Clue, Game, Slip, Strike
from cluesome_chat.game.step import Step


def accept(
    step: Step, judge: SeatId | None, as_host: bool, guessers: Sequence[SeatId], accepted: bool
) -> None:
    """Count these guessers' answers as right, for all who gave them, or take that back."""
    clue = _last_clue(step)
    slip = step.slip(clue.slip)
    alike = _with_the_same_answers(clue, guessers)
    by_giver = _is_secret_house_slip(slip)
    if by_giver:
        require(judge == clue.giver, Reason.GIVER_ONLY)
    else:
        for guesser in guessers:
            _require_judge(step.game, clue, judge, as_host, _with_the_same_answers(clue, [guesser]))
        require(slip.shown_in_round or judge == slip.author, Reason.AUTHOR_ONLY)
    require(not clue.ruling, Reason.RULED)
    for guesser in guessers:
        answer = clue.answer_of(guesser)
        if answer is None or answer.exact or answer.accepted == accepted:
            raise Refused(Reason.NO_WRONG_ANSWER if accepted else Reason.NOT_ACCEPTED, (guesser,))
        # The giver gains by it, so they may not make a cluesome out of any answer they like.
        require(not by_giver or is_near_miss(slip.text, answer.text), Reason.NOT_NEAR)
    require(not accepted or judge not in alike, Reason.OWN_ANSWER)
    answers = tuple(evolve(a, accepted=accepted) if a.seat in alike else a for a in clue.answers)
    amend(step, evolve(clue, answers=answers), "accept" if accepted else "reject", tuple(guessers))


def strike(
    step: Step, judge: SeatId | None, as_host: bool, ruling: Strike, giver: SeatId | None
) -> None:
    """Rule on the clue in the air if there is one and, failing that, on the last."""
    game, live = step.game, _clue_in_the_air(step.game, ruling)
    if live and giver in (None, live.giver):
        objection = _objection(game, live, judge, as_host)
        if objection is None:
            clue = evolve(live, answers=(), ruling=ruling)
            turns.record(step, clue)
            step.emit(events.Ruled(ruling, (clue.giver,), scoring.verdict(step.game, clue)))
            turns.go_on(step)
            return
        last = game.clues[-1] if game.clues and not _turn_goes_on(game) else None
        if giver is not None or last is None or _objection(game, last, judge, as_host):
            raise objection
        if ruling == "void":  # They may mean either clue, and a void cannot be taken back.
            raise Refused(Reason.WHICH_CLUE, (last.giver,))
    clue = _last_clue(step)
    _require_judge(game, clue, judge, as_host)
    require(giver in (None, clue.giver), Reason.NOTHING_TO_RULE)
    require(clue.ruling not in (ruling, "void"), Reason.RULED)
    amend(step, evolve(clue, ruling=ruling), ruling, (clue.giver,))


def amend(step: Step, clue: Clue, ruling: events.Ruling, about: tuple[SeatId, ...]) -> None:
    """Replace the last clue's record, and go on as its new outcome demands."""
    was_secret = not step.slip(clue.slip).shown_in_round
    step.game = evolve(step.game, clues=(*step.game.clues[:-1], clue))
    turns.show_if_spent(step, clue)
    verdict = scoring.verdict(step.game, clue)
    step.emit(events.Ruled(ruling, about, verdict))
    if step.game.over:
        step.emit(events.GameOver("corrected", scoring.standings(step.game)))
    elif _turn_goes_on(step.game):
        newly_shown = was_secret and verdict.slip is not None
        if newly_shown and step.game.running:
            turns.drop_running_clue(step)
            step.emit(events.ClueCancelled())
        # A clue that runs for another slip is played out, since its guessers have a stake in it.
        if newly_shown or (verdict.outcome.passes_turn and not step.game.running):
            turns.go_on(step)


def report_near_misses(step: Step, answers: Sequence[Answer]) -> None:
    """Tell whoever may accept them."""
    clue = step.game.clues[-1]
    slip = step.slip(clue.slip)
    by_judge: dict[SeatId, list[tuple[SeatId, str]]] = {}
    for answer in answers:
        if not answer.right and is_near_miss(slip.text, answer.text):
            usual = _usual_judge(step.game, clue, _with_the_same_answers(clue, [answer.seat]))
            judge = clue.giver if _is_secret_house_slip(slip) else usual
            by_judge.setdefault(judge, []).append((answer.seat, answer.text))
    for judge, near in by_judge.items():
        step.emit(events.NearMisses(judge, tuple(near)))


def appeals_are_open(game: Game, now: float) -> bool:
    """Whether a game that is over may still have its last clue ruled on."""
    return game.deadline is not None and now < game.deadline


def reopen_appeals(step: Step) -> None:
    """An outage has cut their time short. After a long one, the players have gone."""
    game = step.game
    if game.deadline is not None and not game.is_long_over(step.now):
        step.start_clock(APPEAL_SECONDS)


def _clue_in_the_air(game: Game, ruling: Strike) -> Clue | None:
    """An answer can be blurted before "stop", but only a finished clue can be a foul."""
    turn = game.turn
    if turn and turn.slip is not None and ruling == "void" and (text := turns.typed_clue(turn)):
        return Clue(turn.giver, turn.slip, text, (), first_for_slip=False)
    return game.running


def _last_clue(step: Step) -> Clue:
    game = step.game
    require(game.clues, Reason.NOTHING_TO_RULE)
    require(not game.over or appeals_are_open(game, step.now), Reason.NOTHING_TO_RULE)
    return game.clues[-1]


def _is_secret_house_slip(slip: Slip) -> bool:
    return slip.author is None and not slip.shown_in_round


def _with_the_same_answers(clue: Clue, guessers: Sequence[SeatId]) -> list[SeatId]:
    texts = {key(answer.text) for answer in clue.answers if answer.seat in guessers}
    return [answer.seat for answer in clue.answers if key(answer.text) in texts]


def _usual_judge(game: Game, clue: Clue, about: Collection[SeatId]) -> SeatId:
    """The author. A house slip has the host or, if it is the host's own case, the next in line."""
    author = game.slips[clue.slip].author
    if author is not None:
        return author
    impartial = (seat for seat in (game.host, *game.present) if seat not in (clue.giver, *about))
    return next(impartial, game.host)


def _require_judge(
    game: Game, clue: Clue, judge: SeatId | None, as_host: bool, about: Collection[SeatId] = ()
) -> None:
    if objection := _objection(game, clue, judge, as_host, about):
        raise objection


def _objection(
    game: Game, clue: Clue, judge: SeatId | None, as_host: bool, about: Collection[SeatId] = ()
) -> Refused | None:
    usual = _usual_judge(game, clue, about)
    if judge == clue.giver:
        return Refused(Reason.OWN_CLUE, (usual,))
    return None if as_host or judge == usual else Refused(Reason.NOT_JUDGE, (usual,))


def _turn_goes_on(game: Game) -> bool:
    """Whether the last clue belongs to the present turn."""
    return game.turn is not None and game.turn.clues_given > 0
