"""The guessers' moves. `age` is how many seconds ago a message was sent."""

from attrs import evolve

from cluesome_chat.game import answers, events, hosting, rulings, timing
from cluesome_chat.game.answers import Reply
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.matching import key
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason, Refused, require
from cluesome_chat.game.settings import LONGEST_SLIP, SILENT_CLUES
from cluesome_chat.game.state import Answer, Clue, Game, Reading
from cluesome_chat.game.step import Step


def answer(
    step: Step, seat: SeatId, reply: Reply, in_room: bool, source: str = "", age: float = 0
) -> None:
    """In sealed play the last answer counts; after "Go!", the first."""
    is_late = timing.is_for_last_clue(step.game, seat, step.now, age)
    require(is_late or step.game.running, Reason.NO_CLOCK)
    require(in_room or not step.game.countdown, Reason.WAIT_FOR_GO)
    require(step.game.countdown or not in_room, Reason.SAID_IN_ROOM)
    if is_late:
        _answer_late(step, seat, reply, age)
        return
    earlier = _open_clue(step, seat, age).answer_of(seat)
    if reply.kind == "answer" and _may_be_about_something_else(step, seat, reply, age):
        reply = evolve(reply, kind="crossed")
    new = _updated(step.game, earlier, seat, reply, source)
    _hold(step, seat, new)
    if not step.game.countdown:
        step.emit(_receipt(earlier, new, reply))


def edit(step: Step, seat: SeatId, source: str, reply: Reply | None, age: float = 0) -> None:
    """Change the sealed answer that came in the message `source` or, with None, withdraw it."""
    if timing.is_for_last_clue(step.game, seat, step.now, age):
        # A revealed answer has no source, so a deletion could be of any message.
        if reply is None or step.game.countdown:
            raise Refused(Reason.TOO_LATE)
        _answer_late(step, seat, reply, age)
        return
    earlier = _open_clue(step, seat, age).answer_of(seat)
    require(earlier and earlier.source == source and not step.game.countdown, Reason.STALE_EDIT)
    if reply is None:
        _hold(step, seat, None)
        step.emit(events.AnswerWithdrawn(seat))
    else:
        new = _updated(step.game, None, seat, reply, source)
        _hold(step, seat, new)
        step.emit(_receipt(earlier, new, reply))


def talked_in_room(step: Step, seat: SeatId) -> None:
    """What they said is not looked at, so the room can learn nothing from this."""
    game, clue = step.game, step.game.running
    if clue is None or not step.turn.prompted:
        return
    if game.phase is Phase.GO or not game.may_guess(seat, clue):
        return
    answer = clue.answer_of(seat)
    if (not answer or answer.undecided) and not step.seat(seat).told_where_to_answer:
        step.set_seat(seat, evolve(step.seat(seat), told_where_to_answer=True))
        step.emit(events.ToldWhereToAnswer(seat))


def _open_clue(step: Step, seat: SeatId, age: float) -> Clue:
    game = step.game
    if game.running is None:
        raise Refused(Reason.NO_CLOCK)
    require(game.may_guess(seat, game.running), Reason.NOT_GUESSER)
    require(game.phase is Phase.GO or not game.countdown, Reason.WAIT_FOR_GO)
    require(timing.is_after_prompt(step.turn, step.now, age), Reason.NOT_PROMPTED)
    require(timing.is_in_time(step.turn, step.context, seat, age), Reason.TOO_LATE)
    return game.running


def _may_be_about_something_else(step: Step, seat: SeatId, reply: Reply, age: float) -> bool:
    """Over a slow link it may be for the last clue or, in the room, talk from before "Go!"."""
    may_be_talk = step.game.countdown and not reply.readings[0].bet
    return timing.may_have_crossed(step.game, step.context, seat, age) or (
        may_be_talk and timing.may_precede_prompt(step.turn, step.context, seat, age)
    )


def _updated(game: Game, earlier: Answer | None, seat: SeatId, reply: Reply, source: str) -> Answer:
    # Once answers are showing in the room, a change would draw on what others have said.
    require(not (game.countdown and earlier and earlier.text), Reason.ANSWERED)
    if reply.kind == "answer":
        require(len(reply.readings[0].text) <= LONGEST_SLIP, Reason.ANSWER_TOO_LONG)
    return answers.updated(earlier, seat, reply, source)


def _hold(step: Step, seat: SeatId, answer: Answer | None) -> None:
    clue = step.turn.running
    assert clue is not None
    if answer != clue.answer_of(seat):
        step.turn = evolve(step.turn, running=_with_answer(clue, seat, answer))


def _with_answer(clue: Clue, seat: SeatId, answer: Answer | None) -> Clue:
    others = [other for other in clue.answers if other.seat != seat]
    held = sorted([*others, answer] if answer else others, key=lambda each: each.seat)
    guessers = clue.guessers if seat in clue.guessers else (*clue.guessers, seat)
    return evolve(clue, answers=tuple(held), guessers=guessers)


def _receipt(earlier: Answer | None, new: Answer, reply: Reply) -> events.PrivateEvent:
    held = Reading(new.text, new.bet)
    before = Reading(earlier.text, earlier.bet) if earlier and earlier.text else None
    if new.undecided or (not new.text and reply.kind in ("bet", "no_bet")):
        return events.NoAnswerYet(new.seat, reply.kind)
    if held == before and reply.kind != "answer":
        return events.AnswerUnchanged(new.seat, held)
    replaced = None if held == before else before
    return events.AnswerKept(new.seat, held, replaced, reply.may_surprise)


def _answer_late(step: Step, seat: SeatId, reply: Reply, age: float) -> None:
    """It was sent before the reveal, so its clue is scored afresh, as after an appeal."""
    require(timing.may_be_added_late(step.game, step.context, seat, age), Reason.TOO_LATE)
    clue = step.game.clues[-1]
    earlier = clue.answer_of(seat)
    held = _updated(step.game, earlier, seat, reply, "")
    new = answers.marked(held, step.slip(clue.slip).text)
    if new and any(old.accepted and key(old.text) == key(new.text) for old in clue.answers):
        new = evolve(new, accepted=True)
    if step.game.paused and step.game.silent_clues >= SILENT_CLUES:  # The table is there after all.
        hosting.resume(step)
    step.game = evolve(step.game, silent_clues=0)
    if new != earlier:
        rulings.amend(step, _with_answer(clue, seat, new), "late", (seat,))
        rulings.report_near_misses(step, [new] if new else [])
