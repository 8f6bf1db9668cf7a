"""The table's own judgement. A ruling changes a clue's record, and the scores follow from that."""

from attrs import evolve

from cluesome_chat.game import events, scoring, turns
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.matching import key
from cluesome_chat.game.refusals import Reason, Refused, require
from cluesome_chat.game.state import Clue, Game, Strike
from cluesome_chat.game.step import Step


def accept(
    step: Step, judge: SeatId | None, as_host: bool, guesser: SeatId, accepted: bool
) -> None:
    """Count the guesser's answer as right, for all who gave it, or take that back."""
    clue = _last_clue(step, judge, as_host)
    slip = step.game.slips[clue.slip]
    require(not clue.ruling, Reason.RULED)
    require(slip.shown_in_round or judge == slip.author, Reason.AUTHOR_ONLY)
    answer = next((answer for answer in clue.answers if answer.seat == guesser), None)
    if answer is None or answer.exact or answer.accepted == accepted:
        raise Refused(Reason.NO_WRONG_ANSWER if accepted else Reason.NOT_ACCEPTED)
    alike = [other.seat for other in clue.answers if key(other.text) == key(answer.text)]
    require(not accepted or judge not in alike, Reason.OWN_ANSWER)
    answers = tuple(evolve(a, accepted=accepted) if a.seat in alike else a for a in clue.answers)
    _amend(step, evolve(clue, answers=answers), "accept" if accepted else "reject", guesser)


def strike(
    step: Step, judge: SeatId | None, as_host: bool, ruling: Strike, giver: SeatId | None
) -> None:
    """Rule on the clue in the air if there is one and, failing that, on the last."""
    game, live = step.game, _clue_in_the_air(step.game, ruling)
    if live and giver in (None, live.giver):
        reason = _objection(game, live, judge, as_host)
        if reason is None:
            clue = evolve(live, answers=(), ruling=ruling)
            turns.record(step, clue)
            step.emit(events.Ruled(ruling, clue.giver, scoring.verdict(step.game, clue)))
            turns.go_on(step)
            return
        last = game.clues[-1] if game.clues and not _turn_goes_on(game) else None
        if giver is not None or last is None or _objection(game, last, judge, as_host):
            raise Refused(reason)
        if ruling == "void":  # They may mean either clue, and a void cannot be taken back.
            raise Refused(Reason.WHICH_CLUE, (last.giver,))
    clue = _last_clue(step, judge, as_host)
    require(giver in (None, clue.giver), Reason.NOTHING_TO_RULE)
    require(clue.ruling not in (ruling, "void"), Reason.RULED)
    _amend(step, evolve(clue, ruling=ruling), ruling, clue.giver)


def appeals_are_open(game: Game, now: float) -> bool:
    """Whether a game that is over may still have its last clue ruled on."""
    return game.deadline is not None and now < game.deadline


def _clue_in_the_air(game: Game, ruling: Strike) -> Clue | None:
    """An answer can be blurted before "stop", but only a finished clue can be a foul."""
    turn = game.turn
    if turn and turn.slip is not None and turn.lines and ruling == "void":
        return Clue(turn.giver, turn.slip, " / ".join(turn.lines), (), first_for_slip=False)
    return game.running


def _last_clue(step: Step, judge: SeatId | None, as_host: bool) -> Clue:
    game = step.game
    if game.over:
        in_time = appeals_are_open(game, step.now)
    else:
        in_time = not (game.running and _turn_goes_on(game))
    require(game.clues and in_time, Reason.NOTHING_TO_RULE)
    if reason := _objection(game, game.clues[-1], judge, as_host):
        raise Refused(reason)
    return game.clues[-1]


def _objection(game: Game, clue: Clue, judge: SeatId | None, as_host: bool) -> Reason | None:
    if judge == clue.giver:
        return Reason.OWN_CLUE
    return None if as_host or judge == game.slips[clue.slip].author else Reason.NOT_JUDGE


def _turn_goes_on(game: Game) -> bool:
    """Whether the last clue belongs to the present turn."""
    return game.turn is not None and game.turn.clues_given > 0


def _amend(step: Step, clue: Clue, ruling: events.Ruling, about: SeatId) -> None:
    was_secret = not step.game.slips[clue.slip].shown_in_round
    step.game = evolve(step.game, clues=(*step.game.clues[:-1], clue))
    turns.show_if_spent(step, clue)
    verdict = scoring.verdict(step.game, clue)
    step.emit(events.Ruled(ruling, about, verdict))
    if step.game.over:
        step.emit(events.GameOver("corrected", scoring.standings(step.game)))
    elif _turn_goes_on(step.game) and (
        verdict.outcome.passes_turn or (was_secret and verdict.slip)
    ):
        turns.go_on(step)
