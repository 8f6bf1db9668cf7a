"""Putting slips into hands: round the circle, from spares, and from the house deck."""

import random
from collections.abc import Sequence

from attrs import evolve

from cluesome_chat.game import events
from cluesome_chat.game.ids import SeatId, SlipId
from cluesome_chat.game.settings import HAND_SIZE
from cluesome_chat.game.state import Game, Slip
from cluesome_chat.game.step import Step

_Place = tuple[SeatId, int]  # A holder, and a number in their hand.


def deal(step: Step) -> list[SeatId]:
    """Fill the gaps in the hands of those still to give, and return who has new slips to see.

    It makes the first deal, and is called again when slow writers' slips, replacements and spares
    arrive.
    """
    game = step.game
    givers = [game.turn.giver, *game.queue] if game.turn else list(game.queue)
    givers = [seat for seat in givers if not game.seats[seat].left]
    if game.from_deck:
        deal_house_slips(step, givers)
    elif game.honor:
        # Only their holders know these slips, until they pick one.
        gaps = _gaps(game, givers)
        passed = (
            Slip(_along(game, holder, -number), "", holder, number) for holder, number in gaps
        )
        step.game = evolve(game, slips=(*game.slips, *passed))
        return []
    elif any(slip.undealt for slip in game.slips):
        chance = random.Random(game.seed + len(game.slips))
        _deal_round_the_circle(step, givers, chance)
        _deal_spares(step, givers, chance)
    changed = {holder for holder, _ in _filled(step.game) - _filled(game)}
    return [seat for seat in givers if seat in changed]


def deal_late(step: Step) -> None:
    if step.game.turn and not step.game.honor:
        for seat in deal(step):
            show_hand(step, seat)


def deal_house_slips(step: Step, holders: Sequence[SeatId]) -> None:
    for holder, number in _gaps(step.game, holders):
        in_hand = [step.slip(slip).text for slip in step.game.hand(holder)]
        slip = Slip(None, step.context.house_slip(in_hand), holder, number)
        step.game = evolve(step.game, slips=(*step.game.slips, slip))


def show_hand(step: Step, seat: SeatId) -> None:
    step.emit(hand_of(step.game, seat))


def hand_of(game: Game, seat: SeatId) -> events.HandShown:
    hand = tuple(game.slips[slip] for slip in game.hand(seat))
    pick = game.turn.slip if game.turn and game.is_giver(seat) else None
    picked = None if pick is None else game.slips[pick]
    return events.HandShown(seat, hand, game.is_giver(seat) and picked is None, picked)


def holders_lacking(game: Game, author: SeatId) -> tuple[SeatId, ...]:
    """Those of the author's next four seats who have no slip of theirs for this round."""
    if author not in game.circle:
        return ()
    filled = _filled(game)
    places = [(_along(game, author, number), number) for number in range(1, HAND_SIZE + 1)]
    lacking = (holder for holder, number in places if (holder, number) not in filled)
    return tuple(holder for holder in lacking if not game.seats[holder].left)


def _deal_round_the_circle(step: Step, givers: Sequence[SeatId], chance: random.Random) -> None:
    game = step.game
    for holder, number in _gaps(game, [seat for seat in givers if seat in game.circle]):
        author = _along(game, holder, -number)
        if slips := step.game.undealt(author):
            first_four = [slip for slip in slips if slip in game.written_by(author)[:HAND_SIZE]]
            _put_in_hand(step, chance.choice(first_four or slips), holder, number)


def _deal_spares(step: Step, givers: Sequence[SeatId], chance: random.Random) -> None:
    game = step.game
    needy = [seat for seat in givers if seat in game.latecomers or not game.hand(seat)]
    for holder, number in _gaps(game, needy):
        authors = [seat for seat in game.players if seat != holder and not game.seats[seat].kicked]
        slips = enumerate(step.game.slips)
        if spares := [SlipId(i) for i, slip in slips if slip.undealt and slip.author in authors]:
            _put_in_hand(step, chance.choice(spares), holder, number)


def _put_in_hand(step: Step, slip: SlipId, holder: SeatId, number: int) -> None:
    step.set_slip(slip, evolve(step.slip(slip), holder=holder, number=number))


def _filled(game: Game) -> set[tuple[SeatId | None, int]]:
    """The hand places that count as filled. A used slip's place stays so until the next round."""
    return {(s.holder, s.number) for s in game.slips if s.shown_in_round in (0, game.round)}


def _gaps(game: Game, holders: Sequence[SeatId]) -> list[_Place]:
    filled = _filled(game)
    places = ((holder, number) for holder in holders for number in range(1, HAND_SIZE + 1))
    return [place for place in places if place not in filled]


def _along(game: Game, seat: SeatId, steps: int) -> SeatId:
    return game.circle[(game.circle.index(seat) + steps) % len(game.circle)]
