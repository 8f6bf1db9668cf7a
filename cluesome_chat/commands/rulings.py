"""Commands that rule on a clue or an answer."""

from cluesome_chat.commands.request import Request
from cluesome_chat.game import rulings
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.state import Strike


def accept(request: Request) -> None:
    _reconsider(request, accepted=True)


def reject(request: Request) -> None:
    _reconsider(request, accepted=False)


def foul(request: Request) -> None:
    _strike(request, "foul")


def void(request: Request) -> None:
    _strike(request, "void")


def _reconsider(request: Request, accepted: bool) -> None:
    judge, as_host = _judge(request)
    request.tx.apply(rulings.accept, judge, as_host, request.seat_named(request.one_line), accepted)


def _strike(request: Request, ruling: Strike) -> None:
    judge, as_host = _judge(request)
    giver = request.seat_named(request.one_line) if request.argument else None
    request.tx.apply(rulings.strike, judge, as_host, ruling, giver)


def _judge(request: Request) -> tuple[SeatId | None, bool]:
    """A seat that was given up still counts, or a moderator could leave and rule on their own."""
    if request.has_host_powers:
        return request.tx.match.seat_of(request.sender.id), True
    return request.seat, False
