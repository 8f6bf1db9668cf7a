"""The giver's moves: pick a slip, give a clue, say stop. The first two may be made ahead."""

from attrs import evolve

from cluesome_chat.game import events, turns
from cluesome_chat.game.ids import SeatId, SlipId
from cluesome_chat.game.matching import word_count
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason, Refused, require
from cluesome_chat.game.scoring import most_right_for_success
from cluesome_chat.game.settings import LONGEST_CLUE, LONGEST_SLIP
from cluesome_chat.game.state import Clue, Game
from cluesome_chat.game.step import Step


def pick(step: Step, seat: SeatId, number: int) -> None:
    _require_turn_to_come(step.game, seat)
    slip = next((s for s in step.game.hand(seat) if step.game.slips[s].number == number), None)
    _choose(step, seat, slip)


def pick_on_honor(step: Step, seat: SeatId, author: SeatId, text: str) -> None:
    _require_turn_to_come(step.game, seat)
    require(len(text) <= LONGEST_SLIP, Reason.SLIP_TOO_LONG)
    slip = next((s for s in step.game.hand(seat) if step.game.slips[s].author == author), None)
    if slip is not None:
        step.set_slip(slip, evolve(step.slip(slip), text=text))
    _choose(step, seat, slip)


def prepare(step: Step, seat: SeatId, text: str) -> None:
    game = step.game
    _require_turn_to_come(game, seat)
    slip = step.turn.slip if game.is_giver(seat) else game.seats[seat].noted_pick
    if slip is None:
        raise Refused(Reason.PICK_FIRST)
    require(len(text) <= LONGEST_CLUE, Reason.CLUE_TOO_LONG)
    step.set_seat(seat, evolve(step.seat(seat), noted_clue=text))
    step.emit(events.Noted(seat, game.slips[slip].text, text))


def add_line(step: Step, seat: SeatId, text: str) -> None:
    _slip_being_clued(step, seat)
    require(step.now >= step.turn.late_answer_until, Reason.LATE_ANSWER)
    step.turn = evolve(step.turn, lines=(*step.turn.lines, text))
    require(len(_clue_text(step)) <= LONGEST_CLUE, Reason.CLUE_TOO_LONG)


def clue_and_stop(step: Step, seat: SeatId, text: str) -> None:
    step.set_seat(seat, evolve(step.seat(seat), noted_clue=""))
    if step.game.is_giver(seat):  # Nobody sends an answer with !clue.
        step.turn = evolve(step.turn, late_answer_until=0)
    add_line(step, seat, text)
    stop(step, seat)


def stop(step: Step, seat: SeatId) -> None:
    game, slip, text = step.game, _slip_being_clued(step, seat), _clue_text(step)
    require(text, Reason.CLUE_FIRST)
    require(len(text) <= LONGEST_CLUE, Reason.CLUE_TOO_LONG)
    require(not game.short, Reason.SHORT)
    require(not game.stalled, Reason.PAUSED)
    clue = Clue(seat, slip, text, game.guessers(seat, slip), not game.was_clued(slip))
    step.enter(Phase.ANSWERING)
    step.turn = evolve(
        step.turn,
        running=clue,
        prompted=False,
        lines=(),
        answer_seconds=game.settings.answer_seconds,
    )
    step.set_seat(seat, evolve(step.seat(seat), noted_clue=""))
    prompt(step)


def prompt(step: Step) -> None:
    game, clue = step.game, step.game.running
    assert clue is not None
    step.stop_clock()
    step.game = evolve(step.game, prompts=game.prompts + 1)
    step.emit(
        events.Prompted(
            number=step.game.prompts,
            giver=clue.giver,
            clue=clue.text,
            words=word_count(game.slips[clue.slip].text),
            seconds=step.turn.answer_seconds,
            guessers=clue.guessers,
            most_right=most_right_for_success(game, len(clue.guessers)),
        )
    )


def _choose(step: Step, seat: SeatId, slip: SlipId | None) -> None:
    game = step.game
    if game.is_giver(seat) and step.turn.slip is not None:
        require(not game.was_clued(step.turn.slip), Reason.SAME_SLIP)
    if slip is None:
        raise Refused(Reason.NOT_IN_HAND)
    if not game.is_giver(seat):
        # A clue prepared for one slip must not be released for another.
        clue = game.seats[seat].noted_clue if game.seats[seat].noted_pick == slip else ""
        step.set_seat(seat, evolve(step.seat(seat), noted_pick=slip, noted_clue=clue))
        step.emit(events.Noted(seat, game.slips[slip].text, clue))
        return
    if step.turn.slip != slip:
        step.set_seat(seat, evolve(step.seat(seat), noted_clue=""))
        turns.take_up(step, slip)
    turns.announce_pick(step)


def _require_turn_to_come(game: Game, seat: SeatId) -> None:
    require(game.turn or game.round > 1, Reason.NOT_STARTED)
    if game.is_giver(seat):
        require(not game.running, Reason.CLOCK_RUNNING)
    else:
        require(seat in game.queue or game.round < game.settings.rounds, Reason.NO_TURN_LEFT)


def _slip_being_clued(step: Step, seat: SeatId) -> SlipId:
    require(step.game.is_giver(seat), Reason.NOT_GIVER)
    require(not step.game.running, Reason.CLOCK_RUNNING)
    if step.turn.slip is None:
        raise Refused(Reason.PICK_FIRST)
    return step.turn.slip


def _clue_text(step: Step) -> str:
    prepared, lines = step.game.seats[step.turn.giver].noted_clue, step.turn.lines
    return " / ".join(lines if not prepared or prepared in lines else (prepared, *lines))
