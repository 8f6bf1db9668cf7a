"""The giver's moves: pick a slip, give a clue, say stop. The first two may be made ahead."""

from collections.abc import Sequence

from attrs import evolve

from cluesome_chat.game import events, turns
from cluesome_chat.game.ids import SeatId, SlipId
from cluesome_chat.game.matching import word_count
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason, Refused, require
from cluesome_chat.game.scoring import most_right_for_success
from cluesome_chat.game.settings import LONGEST_CLUE, LONGEST_SLIP, STOP_REMINDER_SECONDS
from cluesome_chat.game.state import Clock, Clue, ClueLine, Game, Window
from cluesome_chat.game.step import Step


def pick(step: Step, seat: SeatId, number: int) -> None:
    _require_turn_to_come(step.game, seat)
    slip = next((slip for slip in step.game.hand(seat) if step.slip(slip).number == number), None)
    _choose(step, seat, slip)


def pick_on_honor(step: Step, seat: SeatId, author: SeatId, text: str) -> None:
    _require_turn_to_come(step.game, seat)
    require(len(text) <= LONGEST_SLIP, Reason.SLIP_TOO_LONG)
    slip = next((slip for slip in step.game.hand(seat) if step.slip(slip).author == author), None)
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


def add_lines(step: Step, seat: SeatId, lines: Sequence[ClueLine]) -> None:
    _slip_being_clued(step, seat)
    if not step.turn.reminded and not all(line.small_talk for line in lines):
        clock = step.game.clock or Clock()
        step.set_clock(evolve(clock, remind_at=step.now + STOP_REMINDER_SECONDS))
    if not step.seat(seat).noted_clue:  # A prepared clue is the whole clue.
        _set_lines(step, (*step.turn.lines, *lines))


def edit_lines(step: Step, seat: SeatId, source: str, new: Sequence[ClueLine]) -> None:
    """Replace the lines that came in the message `source`. With none, they are deleted."""
    _slip_being_clued(step, seat)
    lines = step.turn.lines
    places = [place for place, line in enumerate(lines) if line.source == source]
    require(places, Reason.STALE_EDIT)
    _set_lines(step, (*lines[: places[0]], *new, *lines[places[-1] + 1 :]))


def clue_and_stop(step: Step, seat: SeatId, text: str) -> None:
    _slip_being_clued(step, seat)
    require(len(text) <= LONGEST_CLUE, Reason.CLUE_TOO_LONG)
    step.set_seat(seat, evolve(step.seat(seat), noted_clue=text))
    stop(step, seat)


def stop(step: Step, seat: SeatId) -> None:
    game, slip = step.game, _slip_being_clued(step, seat)
    text = step.seat(seat).noted_clue or turns.typed_clue(step.turn)
    require(text, Reason.CLUE_FIRST)
    require(not game.short, Reason.SHORT)
    require(not game.stalled, Reason.PAUSED)
    early = tuple(paper for paper in step.turn.papers if not step.seat(paper.seat).left)
    guessers = tuple(dict.fromkeys([*game.guessers(seat, slip), *(paper.seat for paper in early)]))
    clue = Clue(seat, slip, text, guessers, not game.was_clued(slip), window=Window(step.now))
    step.enter(Phase.THINKING if game.countdown else Phase.ANSWERING)
    step.turn = evolve(step.turn, lines=(), running=clue, papers=early)
    step.set_seat(seat, evolve(step.seat(seat), noted_clue=""))
    prompt(step)


def prompt(step: Step) -> None:
    game, clue, seconds = step.game, step.running, step.game.pace.answering.seconds
    step.emit(
        events.Prompted(
            number=step.await_prompt(),
            giver=clue.giver,
            clue=clue.text,
            words=word_count(game.slips[clue.slip].text),
            seconds=seconds,
            guessers=clue.guessers,
            most_right=most_right_for_success(game, len(clue.guessers)),
        )
    )
    for guesser in game.unanswered() if game.pace.in_private else ():
        step.emit(clue_for(game, guesser, seconds))


def clue_for(game: Game, guesser: SeatId, seconds: float) -> events.ClueSent:
    clue = game.running
    assert clue is not None
    words = word_count(game.slips[clue.slip].text)
    return events.ClueSent(guesser, clue.giver, clue.text, words, seconds)


def remind_to_stop(step: Step) -> None:
    step.turn = evolve(step.turn, reminded=True)
    step.set_clock(evolve(step.game.clock or Clock(), remind_at=None))
    step.emit(events.StopAwaited(step.turn.giver))


def has_clue(game: Game) -> bool:
    """Whether the giver has typed or prepared enough for the clock to start on."""
    if game.turn is None:
        return False
    return bool(game.seats[game.turn.giver].noted_clue) or turns.has_typed_clue(game.turn)


def has_turn_to_come(game: Game, seat: SeatId) -> bool:
    return seat in game.queue or game.round < game.rounds


def _set_lines(step: Step, lines: tuple[ClueLine, ...]) -> None:
    step.turn = evolve(step.turn, lines=lines)
    require(len(turns.typed_clue(step.turn)) <= LONGEST_CLUE, Reason.CLUE_TOO_LONG)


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
        require(has_turn_to_come(game, seat), Reason.NO_TURN_LEFT)


def _slip_being_clued(step: Step, seat: SeatId) -> SlipId:
    require(step.game.is_giver(seat), Reason.NOT_GIVER)
    require(not step.game.running, Reason.CLOCK_RUNNING)
    if step.turn.slip is None:
        raise Refused(Reason.PICK_FIRST)
    return step.turn.slip
