"""The table's own judgement. A ruling changes a clue's record, and the scores follow from that."""

from typing import Literal

from attrs import evolve

from cluesome_chat.game import events, scoring, turns
from cluesome_chat.game.matching import key
from cluesome_chat.game.play import Play
from cluesome_chat.game.refusals import Refused, Why, require
from cluesome_chat.game.state import Clue, Game


def accept(play: Play, judge: int | None, as_host: bool, guesser: int, accepted: bool) -> None:
    """Count the guesser's answer as right, for all who gave it, or take that back."""
    clue = _last_clue(play, judge, as_host)
    slip = play.game.slips[clue.slip]
    require(not clue.ruling, Why.RULED)
    require(slip.shown_in_round or judge == slip.author, Why.AUTHOR_ONLY)
    answer = next((answer for answer in clue.answers if answer.seat == guesser), None)
    if answer is None or answer.exact or answer.accepted == accepted:
        raise Refused(Why.NO_WRONG_ANSWER if accepted else Why.NOT_ACCEPTED)
    alike = [other.seat for other in clue.answers if key(other.text) == key(answer.text)]
    require(not accepted or judge not in alike, Why.OWN_ANSWER)
    answers = tuple(evolve(a, accepted=accepted) if a.seat in alike else a for a in clue.answers)
    _amend(play, evolve(clue, answers=answers), "accept" if accepted else "reject", guesser)


def strike(
    play: Play, judge: int | None, as_host: bool, ruling: Literal["foul", "void"], giver: int | None
) -> None:
    """Rule on the clue in the air if there is one and, failing that, on the last."""
    game, live = play.game, _clue_in_the_air(play.game, ruling)
    if live and giver in (None, live.giver):
        why = _objection(game, live, judge, as_host)
        if why is None:
            clue = evolve(live, answers=(), ruling=ruling)
            turns.record(play, clue)
            play.tell(events.Ruled(ruling, clue.giver, scoring.verdict(play.game, clue)))
            turns.go_on(play)
            return
        last = game.clues[-1] if game.clues and not _turn_goes_on(game) else None
        if giver is not None or last is None or _objection(game, last, judge, as_host):
            raise Refused(why)
        if ruling == "void":  # They may mean either clue, and a void cannot be taken back.
            raise Refused(Why.WHICH_CLUE, (last.giver,))
    clue = _last_clue(play, judge, as_host)
    require(giver in (None, clue.giver), Why.NOTHING_TO_RULE)
    require(clue.ruling not in (ruling, "void"), Why.RULED)
    _amend(play, evolve(clue, ruling=ruling), ruling, clue.giver)


def _clue_in_the_air(game: Game, ruling: str) -> Clue | None:
    """An answer can be blurted before "stop", but only a finished clue can be a foul."""
    turn = game.turn
    if turn and turn.slip is not None and turn.lines and ruling == "void":
        return Clue(turn.giver, turn.slip, " / ".join(turn.lines), (), first_for_slip=False)
    return game.running


def _last_clue(play: Play, judge: int | None, as_host: bool) -> Clue:
    game = play.game
    if game.over:
        in_time = game.deadline is not None and play.now < game.deadline
    else:
        in_time = not (game.running and _turn_goes_on(game))
    require(game.clues and in_time, Why.NOTHING_TO_RULE)
    if why := _objection(game, game.clues[-1], judge, as_host):
        raise Refused(why)
    return game.clues[-1]


def _objection(game: Game, clue: Clue, judge: int | None, as_host: bool) -> Why | None:
    if judge == clue.giver:
        return Why.OWN_CLUE
    return None if as_host or judge == game.slips[clue.slip].author else Why.NOT_JUDGE


def _turn_goes_on(game: Game) -> bool:
    """Whether the last clue belongs to the present turn."""
    return game.turn is not None and game.turn.clues_given > 0


def _amend(play: Play, clue: Clue, ruling: events.Ruling, about: int) -> None:
    was_secret = not play.game.slips[clue.slip].shown_in_round
    play.set(clues=(*play.game.clues[:-1], clue))
    turns.show_if_spent(play, clue)
    verdict = scoring.verdict(play.game, clue)
    play.tell(events.Ruled(ruling, about, verdict))
    if play.game.over:
        play.tell(events.GameOver("corrected", scoring.standings(play.game)))
    elif _turn_goes_on(play.game) and (
        verdict.outcome.passes_turn or (was_secret and verdict.slip)
    ):
        turns.go_on(play)
