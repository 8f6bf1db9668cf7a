"""A guesser's commands, and the lines of their paper."""

from cluesome_chat.commands.request import Request
from cluesome_chat.game import countdown, guessing, onlookers, papers, turns
from cluesome_chat.game.refusals import Reason, Refused
from cluesome_chat.game.state import PaperLine, Reading
from cluesome_chat.reading.answers import literal
from cluesome_chat.wording import receipts
from cluesome_chat.wording.refusals import refusal


def answer(request: Request) -> None:
    _submit(request, literal(request.argument, False, request.message.id), afresh=True)


def bet(request: Request) -> None:
    if request.argument:
        _submit(request, literal(request.argument, True, request.message.id), afresh=True)
    else:
        _submit(request, PaperLine("bet", "bet", (Reading(""),)))


def pass_(request: Request) -> None:
    if request.tx.game.is_giver(request.seat) and not request.situation.is_for_closed_clue:
        request.tx.apply(turns.give_up, request.seat)
    else:
        _submit(request, PaperLine("pass", "", (Reading(""),)), afresh=True)


def guess(request: Request, line: PaperLine | None) -> None:
    """Record a guess or an edit. A refused deletion, or chat after "Go!", gets no reply."""
    message = request.message
    try:
        if line is None or (message.replaces and not request.situation.is_onlooker):
            request.tx.apply(guessing.edit, request.seat, message.replaces, line, message.age)
        else:
            _submit(request, line)
    except Refused as refused:
        is_lost = refused.reason in (Reason.ANSWER_TOO_LONG, Reason.TOO_LATE)
        if line and (request.private or (is_lost and line.kind in papers.ANSWERS)):
            raise


def _submit(request: Request, line: PaperLine, afresh: bool = False) -> None:
    if request.situation.is_onlooker:
        _guess_along(request, line, afresh)
    elif request.private:
        request.tx.apply(guessing.answer, request.seat, line, request.message.age, afresh)
    else:
        request.tx.apply(countdown.answer, request.seat, line, request.message.age)


def _guess_along(request: Request, line: PaperLine, afresh: bool) -> None:
    tx, sender = request.tx, request.sender
    earlier = [guess.person for guess in tx.game.turn.onlookers] if tx.game.turn else []
    guessed = line.kind in papers.ANSWERS
    receipt = receipts.ONLOOKER_GUESSED if guessed else receipts.ONLOOKER_TALKED
    try:
        tx.apply(onlookers.guess, sender.id, sender.name, line, afresh)
    except Refused as refused:
        receipt, guessed = refusal(refused.reason), False
    place = None if sender.id in earlier else len(earlier)
    tx.say_to(sender.id, receipts.to_onlooker(receipt, place, guessed))
