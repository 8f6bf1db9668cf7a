"""Commands that rule on a clue or an answer."""

from cluesome_chat.commands.request import Request, UsageError
from cluesome_chat.game import rulings
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.refusals import Reason, Refused
from cluesome_chat.game.state import Strike
from cluesome_chat.reading.names import several
from cluesome_chat.reading.small_talk import is_politeness
from cluesome_chat.wording.refusals import refusal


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
    guessers = list(
        dict.fromkeys(map(request.seat_named, several(request.with_ids, request.players)))
    )
    if not guessers:
        raise UsageError
    try:
        request.tx.apply(rulings.accept, judge, as_host, guessers, accepted)
    except Refused as refused:
        if refused.reason is not Reason.NOT_NEAR:
            raise
        request.whisper(refusal(refused.reason))  # The room must not hear how near a guess came.


def _strike(request: Request, ruling: Strike) -> None:
    judge, as_host = _judge(request)
    giver = None if is_politeness(request.argument) else request.seat_named(request.with_ids)
    request.tx.apply(rulings.strike, judge, as_host, ruling, giver)


def _judge(request: Request) -> tuple[SeatId | None, bool]:
    """A seat that was given up still counts, or a moderator could leave and rule on their own."""
    if request.has_host_powers:
        return request.tx.match.seat_of(request.sender.id), True
    return request.seat, False
