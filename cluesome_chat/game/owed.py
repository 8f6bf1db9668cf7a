"""Telling a player again, in private, what the game waits for from them."""

from collections.abc import Sequence

from cluesome_chat.game import cluing, dealing, events, judging, slips
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import GIVING, Phase
from cluesome_chat.game.state import Game
from cluesome_chat.game.step import Step


def tell(step: Step, seat: SeatId) -> None:
    """Tell a returning player what they owe. In a live game the room has shown them the clue."""
    game = step.game
    told: list[events.PrivateEvent] = []
    if judging.is_asked(game, seat):
        told.append(judging.question(game, step.now))
    if game.is_giver(seat) and game.phase in GIVING:
        told.append(dealing.hand_of(game, seat))
    elif game.pace.in_private and not game.over:
        could_prepare = cluing.has_turn_to_come(game, seat) and not step.seat(seat).noted_clue
        if could_prepare and game.hand(seat) and not game.is_giver(seat):
            told.append(dealing.hand_of(game, seat))
        told += _slips_or_clue(game, seat, step.now)
    _repeat(step, seat, told)


def tell_newcomer(step: Step, seat: SeatId) -> None:
    if step.game.pace.in_private and step.game.turn:
        _repeat(step, seat, _slips_or_clue(step.game, seat, step.now))


def remind(step: Step, seconds_left: float) -> None:
    """Remind the giver, writers or guessers whom the clock is waiting for."""
    game = step.game
    if game.phase in GIVING:
        _repeat(step, step.turn.giver, [dealing.hand_of(game, step.turn.giver)], seconds_left)
    for seat in (*slips.writers(game), *game.unanswered()):
        _repeat(step, seat, _slips_or_clue(game, seat, step.now), seconds_left)


def show(step: Step, seat: SeatId) -> None:
    """Show someone their slips before the deal, those they must pass, or else their hand."""
    game = step.game
    if game.phase is Phase.LOBBY:
        slips.require_collecting(game)
        _repeat(step, seat, [slips.kept(game, seat)])
    elif slips.are_being_passed(game) and slips.owed(game, seat):
        _repeat(step, seat, [events.SlipsOwed(seat, dealing.holders_lacking(game, seat))])
    else:
        _repeat(step, seat, [dealing.hand_of(game, seat)])


def _slips_or_clue(game: Game, seat: SeatId, now: float) -> list[events.PrivateEvent]:
    if slips.owed(game, seat):
        return [slips.kept(game, seat)]
    paper = game.turn.paper_of(seat) if game.turn else None
    is_open = game.phase is Phase.ANSWERING and game.may_guess(seat, game.running)
    if is_open and not (paper and paper.decided):
        seconds = game.seconds_left(now) if game.clock else game.pace.answering.seconds
        return [cluing.clue_for(game, seat, seconds)]
    return []


def _repeat(
    step: Step, seat: SeatId, told: Sequence[events.PrivateEvent], seconds_left: float = 0
) -> None:
    if told and not step.seat(seat).left:
        step.emit(events.Repeated(seat, tuple(told), seconds_left))
