"""Commands that rule on a clue or an answer."""

from cluesome_chat.commands.request import Request, UsageError, find
from cluesome_chat.game import rulings
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.state import Strike
from cluesome_chat.reading.names import Names
from cluesome_chat.reading.small_talk import is_politeness


def accept(request: Request) -> None:
    request.tx.apply(rulings.accept, *_ruler(request), _guessers_named(request))


def reject(request: Request) -> None:
    request.tx.apply(rulings.reject, *_ruler(request), _guessers_named(request))


def _guessers_named(request: Request) -> list[SeatId]:
    names = Names(request.tx.match.players)
    typed = names.several(request.with_ids, request.words.and_)
    if not typed:
        raise UsageError
    return list(dict.fromkeys(SeatId(find(name, names)) for name in typed))


def strike(request: Request, ruling: Strike) -> None:
    ruler, as_host = _ruler(request)
    names_nobody = is_politeness(request.argument, request.words)
    giver = None if names_nobody else request.seat_named(request.with_ids)
    request.tx.apply(rulings.strike, ruler, as_host, ruling, giver)


def _ruler(request: Request) -> tuple[SeatId | None, bool]:
    """The sender's seat, and whether they rule as host. A host who left is still not impartial."""
    if request.has_host_powers:
        return request.tx.match.seat_of(request.sender.id), True
    return request.seat, False
