"""A guesser's commands and plain text."""

import contextlib

from attrs import evolve

from cluesome_chat.commands import giving
from cluesome_chat.commands.request import Request
from cluesome_chat.game import guessing, onlookers, slips, timing, turns
from cluesome_chat.game.answers import Reply
from cluesome_chat.game.refusals import Reason, Refused
from cluesome_chat.game.settings import HAND_SIZE
from cluesome_chat.reading import answers
from cluesome_chat.reading import slips as slip_lists
from cluesome_chat.reading.commands import parse
from cluesome_chat.reading.small_talk import is_acknowledgement
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import receipts, replies
from cluesome_chat.wording.refusals import refusal


def answer(request: Request) -> None:
    submit(request, answers.literal(request.one_line, bet=False))


def bet(request: Request) -> None:
    is_alone = not request.argument
    submit(request, Reply("bet") if is_alone else answers.literal(request.one_line, bet=True))


def pass_(request: Request) -> None:
    if request.tx.game.is_giver(request.seat) and not is_for_last_clue(request):
        request.tx.apply(turns.give_up, request.seat)
    else:
        submit(request, Reply("pass"))


def in_private(request: Request) -> None:
    game, seat, said = request.tx.game, request.seat_if_any, request.argument
    held = game.running.answer_of(seat) if game.running and seat is not None else None
    if held and held.undecided and is_acknowledgement(said):
        return  # They were told that what they sent counts, and this must not replace it.
    submit(request, _read_private(request))


def _read_private(request: Request) -> Reply:
    """What may hold a secret of theirs is not published, unless they have bet on it."""
    game, seat = request.tx.game, request.seat_if_any
    reply = answers.read(request.argument, request.tx.state.prefix)
    if seat is None or reply.kind != "answer" or reply.readings[0].bet:
        return reply
    core = reply.readings[0].text
    if giving.may_be_preparing(request, core):
        return evolve(reply, kind="preparing")
    if slips.may_still_write(game, seat) and len(slip_lists.read(core).slips) >= HAND_SIZE:
        return evolve(reply, kind="list")
    return reply


def after_go(request: Request) -> None:
    """A line that cannot count is only talk, and gets no reply."""
    prefix = request.tx.state.prefix
    reply = answers.read(request.argument, prefix)
    if reply.kind == "list":
        reply = answers.read(request.argument.partition("\n")[0], prefix)
    try:
        submit(request, reply)
    except Refused as refused:
        if refused.reason in (Reason.ANSWER_TOO_LONG, Reason.TOO_LATE) and reply.kind == "answer":
            raise


def submit(request: Request, reply: Reply) -> None:
    tx, message = request.tx, request.message
    if is_onlooker(request):
        _guess_along(request, reply)
        return
    try:
        tx.apply(guessing.answer, request.seat, reply, not request.private, message.id, message.age)
    except Refused as refused:
        if refused.reason is not Reason.SAID_IN_ROOM:
            raise
        # Told privately, and whatever they said, so that the room learns nothing from it.
        request.whisper(refusal(refused.reason))


def edit(request: Request) -> None:
    tx, message, said = request.tx, request.message, request.argument
    if not said:  # Tidying up old messages calls for no reply.
        with contextlib.suppress(Refused):
            tx.apply(guessing.edit, request.seat, message.replaces, None, message.age)
        return
    name, argument = parse(said, tx.state.prefix, ("answer", "bet"))
    if name is None:
        reply = _read_private(request)
    elif name in ("answer", "bet") and argument:
        reply = answers.literal(argument.replace("\n", " "), bet=name == "bet")
    else:
        raise CommandError(replies.EDITED_COMMAND)
    if is_onlooker(request):
        _guess_along(request, reply)
    else:
        tx.apply(guessing.edit, request.seat, message.replaces, reply, message.age)


def is_onlooker(request: Request) -> bool:
    """Someone who once had a seat may have written the slip, or seen it in their hand."""
    tx = request.tx
    never_seated = tx.match.seat_of(request.sender.id) is None
    return request.private and never_seated and onlookers.may_guess(tx.game)


def is_for_last_clue(request: Request) -> bool:
    tx, seat = request.tx, request.seat_if_any
    return seat is not None and timing.is_for_last_clue(tx.game, seat, tx.now, request.message.age)


def _guess_along(request: Request, reply: Reply) -> None:
    tx, sender = request.tx, request.sender
    earlier = [guess.person for guess in tx.game.turn.onlookers] if tx.game.turn else []
    guessed = reply.kind == "answer"
    line = receipts.ONLOOKER_GUESSED if guessed else receipts.ONLOOKER_TALKED
    try:
        tx.apply(onlookers.guess, sender.id, sender.name, reply, request.message.age)
    except Refused as refused:
        line, guessed = refusal(refused.reason), False
    place = None if sender.id in earlier else len(earlier)
    tx.say_to(sender.id, receipts.to_onlooker(line, place, guessed))
