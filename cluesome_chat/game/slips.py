"""Writing slips, and who still owes some."""

from collections.abc import Sequence

from attrs import evolve

from cluesome_chat.game import dealing, events
from cluesome_chat.game.ids import SeatId, SlipId
from cluesome_chat.game.matching import key
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason, Refused, require
from cluesome_chat.game.settings import HAND_SIZE, LONGEST_SLIP, MOST_UNDEALT
from cluesome_chat.game.state import Game, Slip
from cluesome_chat.game.step import Step


def write(step: Step, seat: SeatId, texts: Sequence[str], as_typed: bool = False) -> None:
    """Keep the good slips, and name the others. Other authors' slips are never looked at.

    `as_typed` says that the list was cut into slips with no guesswork.
    """
    require_collecting(step.game)
    require(len(texts) <= MOST_UNDEALT, Reason.TOO_MANY_SLIPS)
    had = set(map(key, _texts(step.game, seat)))
    refused, added = [], []
    for text in texts:
        if len(texts) > 1 and key(text) in had:  # A list that is sent again is no error.
            continue
        if reason := flaw(text, _texts(step.game, seat), len(step.game.undealt(seat))):
            refused.append((text, reason))
        else:
            _add(step, Slip(seat, text))
            added.append(text)
    if len(texts) >= HAND_SIZE:
        _put_first(step, seat, texts)
    dealing.deal_late(step)
    undealt = _numbered(step.game, seat)
    dealt = tuple(text for text in added if text not in dict(undealt).values())
    routine = as_typed and len(texts) == len(undealt) == HAND_SIZE and not refused
    step.emit(events.SlipsKept(seat, undealt, routine, tuple(refused), dealt))


def fill(step: Step, seat: SeatId) -> None:
    """Complete a writer's slips from the house deck. They are these slips' author."""
    game = step.game
    require_collecting(game)
    places = HAND_SIZE if game.phase is Phase.LOBBY else len(dealing.holders_lacking(game, seat))
    wanted = places - len(game.undealt(seat))
    require(wanted > 0, Reason.NOTHING_TO_FILL)
    texts: list[str] = []
    for _ in range(wanted):
        texts.append(step.context.house_slip([*_texts(game, seat), *texts]))
    write(step, seat, texts)


def fix(step: Step, seat: SeatId, number: int, text: str) -> None:
    game = step.game
    slip = _own_undealt(game, seat, number)
    others = [game.slips[other].text for other in game.written_by(seat) if other != slip]
    if reason := flaw(text, others, 0):
        raise Refused(reason)
    step.set_slip(slip, evolve(step.slip(slip), text=text))
    step.emit(kept(step.game, seat))


def drop(step: Step, seat: SeatId, numbers: Sequence[int] | None) -> None:
    """Drop the slips with these numbers, or with None all undealt ones. No slip is renumbered."""
    game = step.game
    require_collecting(game)
    chosen = (
        game.undealt(seat) if numbers is None else [_own_undealt(game, seat, n) for n in numbers]
    )
    for slip in chosen:
        step.set_slip(slip, evolve(step.slip(slip), text=""))
    step.emit(kept(step.game, seat))


def flaw(text: str, own: Sequence[str], undealt: int) -> Reason | None:
    if len(text) > LONGEST_SLIP:
        return Reason.SLIP_TOO_LONG
    if key(text) in map(key, own):
        return Reason.SLIP_REPEATED
    return Reason.TOO_MANY_SLIPS if undealt >= MOST_UNDEALT else None


def are_being_passed(game: Game) -> bool:
    return game.honor and game.phase is Phase.WRITING


def tell_whom_they_owe(step: Step, writers: Sequence[SeatId]) -> None:
    for writer in writers:
        if holders := dealing.holders_lacking(step.game, writer):
            step.emit(events.SlipsOwed(writer, holders))


def ready(step: Step, seat: SeatId) -> None:
    require(are_being_passed(step.game), Reason.NOT_PASSING)
    step.set_seat(seat, evolve(step.seat(seat), ready=True))
    step.emit(events.SeatChanged(seat, "ready"))


def kept(game: Game, seat: SeatId) -> events.SlipsKept:
    return events.SlipsKept(seat, _numbered(game, seat))


def owed(game: Game, author: SeatId) -> int:
    """How many slips the table is waiting for from this author."""
    wanted = 0
    if game.phase is Phase.LOBBY and game.collects_slips:
        wanted = HAND_SIZE
    elif game.phase is Phase.WRITING and not game.from_deck and not game.seats[author].ready:
        wanted = len(dealing.holders_lacking(game, author))
    if game.honor or not wanted:
        return wanted
    return max(0, wanted - len(game.undealt(author)))


def is_slow_writer(game: Game, seat: SeatId) -> bool:
    return game.collects_slips and bool(dealing.holders_lacking(game, seat))


def may_still_write(game: Game, seat: SeatId) -> bool:
    """Whether they are a slow writer, or a latecomer who has sent nothing."""
    is_new = seat in game.latecomers and not game.written_by(seat)
    return is_slow_writer(game, seat) or (is_new and game.collects_slips)


def writers(game: Game) -> tuple[SeatId, ...]:
    if game.phase not in (Phase.LOBBY, Phase.WRITING):
        return ()
    return tuple(seat for seat in game.present if owed(game, seat))


def require_collecting(game: Game) -> None:
    require(game.collects_slips, Reason.HONOR_SLIPS if game.honor else Reason.DECK_SLIPS)


def require_some(game: Game) -> None:
    require(not game.collects_slips or any(map(game.undealt, game.seniority)), Reason.NO_SLIPS)


def _add(step: Step, slip: Slip) -> None:
    """Add a slip, reusing a dropped one's index. Removing that would shift every later id."""
    slips, dropped = tuple(step.game.slips), evolve(slip, text="")
    if dropped in slips:
        step.set_slip(SlipId(slips.index(dropped)), slip)
    else:
        step.game = evolve(step.game, slips=(*slips, slip))


def _put_first(step: Step, seat: SeatId, texts: Sequence[str]) -> None:
    """Put the listed slips first, so that any which the writer sent earlier become spares."""
    places, listed = step.game.undealt(seat), set(map(key, texts))
    in_order = sorted(map(step.slip, places), key=lambda slip: key(slip.text) not in listed)
    for place, slip in zip(places, in_order, strict=True):
        if slip != step.slip(place):  # A list that is sent again must change nothing.
            step.set_slip(place, slip)


def _own_undealt(game: Game, seat: SeatId, number: int) -> SlipId:
    require_collecting(game)
    own = game.written_by(seat)
    require(1 <= number <= len(own) and game.slips[own[number - 1]].text, Reason.NO_SUCH_SLIP)
    require(game.slips[own[number - 1]].undealt, Reason.SLIP_DEALT)
    return own[number - 1]


def _texts(game: Game, seat: SeatId) -> list[str]:
    return [game.slips[slip].text for slip in game.written_by(seat)]


def _numbered(game: Game, seat: SeatId) -> tuple[tuple[int, str], ...]:
    own = enumerate((game.slips[slip] for slip in game.written_by(seat)), 1)
    return tuple((number, slip.text) for number, slip in own if slip.undealt)
