"""Writing slips and dealing them round the circle."""

import random
from collections.abc import Iterator, Sequence

from cluesome_chat.game import events
from cluesome_chat.game.matching import key
from cluesome_chat.game.play import Play
from cluesome_chat.game.refusals import Refused, Why, require
from cluesome_chat.game.settings import HAND_SIZE, LONGEST_SLIP, MOST_UNDEALT
from cluesome_chat.game.state import Game, Phase, Slip


def write(play: Play, seat: int, texts: Sequence[str]) -> None:
    """Keep the good slips, and name the others. Other authors' slips are never looked at."""
    require(not play.game.honor, Why.HONOR_SLIPS)
    require(len(texts) <= MOST_UNDEALT, Why.TOO_MANY_SLIPS)
    refused, first_new = [], len(play.game.slips)
    for text in texts:
        game = play.game
        own = [game.slips[slip].text for slip in game.written_by(seat)]
        if why := flaw(text, own, len(game.undealt(seat))):
            refused.append((text, why))
        else:
            play.set(slips=(*game.slips, Slip(seat, text)))
    deal_late(play)
    dealt = tuple(slip.text for slip in play.game.slips[first_new:] if slip.holder is not None)
    undealt = _numbered(play.game, seat)
    as_expected = len(texts) == len(undealt) == HAND_SIZE and not refused
    play.tell(events.SlipsKept(seat, undealt, as_expected, tuple(refused), dealt))


def fix(play: Play, seat: int, number: int, text: str) -> None:
    game = play.game
    require(not game.honor, Why.HONOR_SLIPS)
    own = game.written_by(seat)
    require(1 <= number <= len(own), Why.NO_SUCH_SLIP)
    slip = own.pop(number - 1)
    require(game.slips[slip].holder is None, Why.SLIP_DEALT)
    if why := flaw(text, [game.slips[other].text for other in own], 0):
        raise Refused(why)
    play.set_slip(slip, text=text)
    play.tell(events.SlipsKept(seat, _numbered(play.game, seat)))


def flaw(text: str, own: Sequence[str], undealt: int) -> Why | None:
    if len(text) > LONGEST_SLIP:
        return Why.SLIP_TOO_LONG
    if undealt >= MOST_UNDEALT:
        return Why.TOO_MANY_SLIPS
    return Why.SLIP_REPEATED if key(text) in map(key, own) else None


def ready(play: Play, seat: int) -> None:
    require(play.game.honor and play.game.phase is Phase.WRITING, Why.NOT_PASSING)
    play.set_seat(seat, ready=True)
    play.tell(events.SeatChanged(seat, "ready"))


def show_hand(play: Play, seat: int) -> None:
    game = play.game
    if game.phase is Phase.LOBBY:
        require(not game.honor, Why.HONOR_SLIPS)
        play.tell(events.SlipsKept(seat, _numbered(game, seat)))
    elif game.honor and owed(game, seat):
        play.tell(events.SlipsOwed(seat, holders_lacking(game, seat)))
    else:
        hand = tuple(game.slips[slip] for slip in game.hand(seat))
        picked = play.turn.slip if game.is_giver(seat) else None
        must_pick = game.is_giver(seat) and picked is None
        play.tell(
            events.HandShown(seat, hand, must_pick, None if picked is None else game.slips[picked])
        )


def owed(game: Game, author: int) -> int:
    """How many slips the table is waiting for from this author."""
    if game.phase is Phase.LOBBY:
        wanted = 0 if game.honor else HAND_SIZE
    elif game.phase is Phase.WRITING and not game.seats[author].ready:
        wanted = len(holders_lacking(game, author))
    else:
        wanted = 0
    return max(0, wanted - (0 if game.honor else len(game.undealt(author))))


def writers(game: Game) -> tuple[int, ...]:
    if game.phase not in (Phase.LOBBY, Phase.WRITING):
        return ()
    return tuple(seat for seat in game.present if owed(game, seat))


def holders_lacking(game: Game, author: int) -> tuple[int, ...]:
    """Those of the author's next four seats who have no slip of theirs for this round."""
    if author not in game.circle:
        return ()
    filled = _filled(game)
    next_four = [(_along(game, author, step), step) for step in range(1, HAND_SIZE + 1)]
    return tuple(h for h, n in next_four if (h, n) not in filled and not game.seats[h].left)


def deal(play: Play) -> list[int]:
    """Fill the gaps in the hands of those still to give, and return whose hands changed.

    This is the first deal, and equally the way that slow writers' slips, replacements and spares
    find a hand.
    """
    game = play.game
    if not game.honor and all(slip.holder is not None for slip in game.slips):
        return []
    givers = ((game.turn.giver,) if game.turn else ()) + game.queue
    givers = tuple(seat for seat in givers if not game.seats[seat].left)
    chance = random.Random(game.seed + len(game.slips))
    changed = set()
    for holder, number in _gaps(game, [seat for seat in givers if seat in game.circle]):
        author = _along(game, holder, -number)
        if game.honor:
            play.set(slips=(*play.game.slips, Slip(author, "", holder, number)))
        elif slips := play.game.undealt(author):
            first_four = [slip for slip in slips if slip in game.written_by(author)[:HAND_SIZE]]
            play.set_slip(chance.choice(first_four or slips), holder=holder, number=number)
        else:
            continue
        changed.add(holder)
    holding = {slip.holder for slip in play.game.slips if not slip.shown_in_round}
    needy = [seat for seat in givers if seat in game.latecomers or seat not in holding]
    for holder, number in _gaps(play.game, needy):
        if spares := _spares(play.game, holder):
            play.set_slip(chance.choice(spares), holder=holder, number=number)
            changed.add(holder)
    return [seat for seat in givers if seat in changed]


def deal_late(play: Play) -> None:
    if play.game.turn and not play.game.honor:
        for seat in deal(play):
            show_hand(play, seat)


def _spares(game: Game, holder: int) -> list[int]:
    authors = {seat for seat in game.players if seat != holder and not game.seats[seat].kicked}
    return [
        i for i, slip in enumerate(game.slips) if slip.holder is None and slip.author in authors
    ]


def _filled(game: Game) -> set[tuple[int | None, int]]:
    """A place in a hand is filled once a round, so a used slip is not replaced until the next."""
    return {(s.holder, s.number) for s in game.slips if s.shown_in_round in (0, game.round)}


def _gaps(game: Game, holders: Sequence[int]) -> Iterator[tuple[int, int]]:
    filled = _filled(game)
    places = ((holder, number) for holder in holders for number in range(1, HAND_SIZE + 1))
    return (place for place in places if place not in filled)


def _along(game: Game, seat: int, steps: int) -> int:
    return game.circle[(game.circle.index(seat) + steps) % len(game.circle)]


def _numbered(game: Game, seat: int) -> tuple[tuple[int, str], ...]:
    own = enumerate((game.slips[slip] for slip in game.written_by(seat)), 1)
    return tuple((number, slip.text) for number, slip in own if slip.holder is None)
