"""Writing slips and dealing them round the circle."""

import random
from collections.abc import Iterator, Sequence

from attrs import evolve

from cluesome_chat.game import events
from cluesome_chat.game.ids import SeatId, SlipId
from cluesome_chat.game.matching import key
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason, Refused, require
from cluesome_chat.game.settings import HAND_SIZE, LONGEST_SLIP, MOST_UNDEALT
from cluesome_chat.game.state import Game, Slip
from cluesome_chat.game.step import Step


def write(step: Step, seat: SeatId, texts: Sequence[str]) -> None:
    """Keep the good slips, and name the others. Other authors' slips are never looked at."""
    require(not step.game.honor, Reason.HONOR_SLIPS)
    require(len(texts) <= MOST_UNDEALT, Reason.TOO_MANY_SLIPS)
    refused, first_new = [], len(step.game.slips)
    for text in texts:
        game = step.game
        own = [game.slips[slip].text for slip in game.written_by(seat)]
        if reason := flaw(text, own, len(game.undealt(seat))):
            refused.append((text, reason))
        else:
            step.game = evolve(step.game, slips=(*game.slips, Slip(seat, text)))
    deal_late(step)
    dealt = tuple(slip.text for slip in step.game.slips[first_new:] if slip.holder is not None)
    undealt = _numbered(step.game, seat)
    as_expected = len(texts) == len(undealt) == HAND_SIZE and not refused
    step.emit(events.SlipsKept(seat, undealt, as_expected, tuple(refused), dealt))


def fix(step: Step, seat: SeatId, number: int, text: str) -> None:
    game = step.game
    require(not game.honor, Reason.HONOR_SLIPS)
    own = game.written_by(seat)
    require(1 <= number <= len(own), Reason.NO_SUCH_SLIP)
    slip = own.pop(number - 1)
    require(game.slips[slip].holder is None, Reason.SLIP_DEALT)
    if reason := flaw(text, [game.slips[other].text for other in own], 0):
        raise Refused(reason)
    step.set_slip(slip, evolve(step.slip(slip), text=text))
    step.emit(events.SlipsKept(seat, _numbered(step.game, seat)))


def flaw(text: str, own: Sequence[str], undealt: int) -> Reason | None:
    if len(text) > LONGEST_SLIP:
        return Reason.SLIP_TOO_LONG
    if undealt >= MOST_UNDEALT:
        return Reason.TOO_MANY_SLIPS
    return Reason.SLIP_REPEATED if key(text) in map(key, own) else None


def ready(step: Step, seat: SeatId) -> None:
    require(step.game.honor and step.game.phase is Phase.WRITING, Reason.NOT_PASSING)
    step.set_seat(seat, evolve(step.seat(seat), ready=True))
    step.emit(events.SeatChanged(seat, "ready"))


def show_hand(step: Step, seat: SeatId) -> None:
    game = step.game
    if game.phase is Phase.LOBBY:
        require(not game.honor, Reason.HONOR_SLIPS)
        step.emit(events.SlipsKept(seat, _numbered(game, seat)))
    elif game.honor and owed(game, seat):
        step.emit(events.SlipsOwed(seat, holders_lacking(game, seat)))
    else:
        hand = tuple(game.slips[slip] for slip in game.hand(seat))
        picked = step.turn.slip if game.is_giver(seat) else None
        must_pick = game.is_giver(seat) and picked is None
        step.emit(
            events.HandShown(seat, hand, must_pick, None if picked is None else game.slips[picked])
        )


def owed(game: Game, author: SeatId) -> int:
    """How many slips the table is waiting for from this author."""
    if game.phase is Phase.LOBBY:
        wanted = 0 if game.honor else HAND_SIZE
    elif game.phase is Phase.WRITING and not game.seats[author].ready:
        wanted = len(holders_lacking(game, author))
    else:
        wanted = 0
    return max(0, wanted - (0 if game.honor else len(game.undealt(author))))


def writers(game: Game) -> tuple[SeatId, ...]:
    if game.phase not in (Phase.LOBBY, Phase.WRITING):
        return ()
    return tuple(seat for seat in game.present if owed(game, seat))


def holders_lacking(game: Game, author: SeatId) -> tuple[SeatId, ...]:
    """Those of the author's next four seats who have no slip of theirs for this round."""
    if author not in game.circle:
        return ()
    filled = _filled(game)
    next_four = [(_along(game, author, step), step) for step in range(1, HAND_SIZE + 1)]
    return tuple(h for h, n in next_four if (h, n) not in filled and not game.seats[h].left)


def deal(step: Step) -> list[SeatId]:
    """Fill the gaps in the hands of those still to give, and return whose hands changed.

    This is the first deal, and equally the way that slow writers' slips, replacements and spares
    find a hand.
    """
    game = step.game
    if not game.honor and all(slip.holder is not None for slip in game.slips):
        return []
    givers = ((game.turn.giver,) if game.turn else ()) + game.queue
    givers = tuple(seat for seat in givers if not game.seats[seat].left)
    chance = random.Random(game.seed + len(game.slips))
    changed = set()
    for holder, number in _gaps(game, [seat for seat in givers if seat in game.circle]):
        author = _along(game, holder, -number)
        if game.honor:
            step.game = evolve(
                step.game, slips=(*step.game.slips, Slip(author, "", holder, number))
            )
        elif slips := step.game.undealt(author):
            first_four = [slip for slip in slips if slip in game.written_by(author)[:HAND_SIZE]]
            _put_in_hand(step, chance.choice(first_four or slips), holder, number)
        else:
            continue
        changed.add(holder)
    holding = {slip.holder for slip in step.game.slips if not slip.shown_in_round}
    needy = [seat for seat in givers if seat in game.latecomers or seat not in holding]
    for holder, number in _gaps(step.game, needy):
        if spares := _spares(step.game, holder):
            _put_in_hand(step, chance.choice(spares), holder, number)
            changed.add(holder)
    return [seat for seat in givers if seat in changed]


def deal_late(step: Step) -> None:
    if step.game.turn and not step.game.honor:
        for seat in deal(step):
            show_hand(step, seat)


def _put_in_hand(step: Step, slip: SlipId, holder: SeatId, number: int) -> None:
    step.set_slip(slip, evolve(step.slip(slip), holder=holder, number=number))


def _spares(game: Game, holder: SeatId) -> list[SlipId]:
    authors = {seat for seat in game.players if seat != holder and not game.seats[seat].kicked}
    return [
        SlipId(i)
        for i, slip in enumerate(game.slips)
        if slip.holder is None and slip.author in authors
    ]


def _filled(game: Game) -> set[tuple[SeatId | None, int]]:
    """A place in a hand is filled once a round, so a used slip is not replaced until the next."""
    return {(s.holder, s.number) for s in game.slips if s.shown_in_round in (0, game.round)}


def _gaps(game: Game, holders: Sequence[SeatId]) -> Iterator[tuple[SeatId, int]]:
    filled = _filled(game)
    places = ((holder, number) for holder in holders for number in range(1, HAND_SIZE + 1))
    return (place for place in places if place not in filled)


def _along(game: Game, seat: SeatId, steps: int) -> SeatId:
    return game.circle[(game.circle.index(seat) + steps) % len(game.circle)]


def _numbered(game: Game, seat: SeatId) -> tuple[tuple[int, str], ...]:
    own = enumerate((game.slips[slip] for slip in game.written_by(seat)), 1)
    return tuple((number, slip.text) for number, slip in own if slip.holder is None)
