"""From a message to the command or the plain-text rule that it means."""

from cluesome_chat.commands import answering, plain_text
from cluesome_chat.commands.registry import COMMANDS, Argument, Needs
from cluesome_chat.commands.request import Request, UsageError
from cluesome_chat.game import flow, seating
from cluesome_chat.game.refusals import Refused
from cluesome_chat.reading.small_talk import is_politeness
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import help, replies
from cluesome_chat.wording.refusals import refusal
from cluesome_chat.wording.status import NO_GAME


def dispatch(request: Request) -> bool:
    """Returns False if the message could not be carried out, in which case they are told why."""
    tx = request.tx
    _wake(request)
    complaint = None
    try:
        _route(request)
    except CommandError as error:
        complaint = error.reply
    except Refused as refused:
        complaint = refusal(refused.reason, tx.names.each(refused.seats) if refused.seats else ())
    if complaint:
        tx.discard()
        _wake(request)
        request.reply_by_name(complaint)
    if tx.after:
        tx.set_game(flow.with_activity(tx.before.game if tx.before else None, tx.game, tx.now))
    return complaint is None


def _wake(request: Request) -> None:
    tx, seat = request.tx, request.seat_if_any
    if tx.running and seat is not None and tx.game.seats[seat].silent_clues:
        tx.apply(seating.spoke, seat)


def _route(request: Request) -> None:
    if request.message.replaces:
        plain_text.edited(request)
    elif request.command is None and request.private:
        plain_text.in_private(request)
    elif request.command is None:
        plain_text.in_room(request)
    elif request.command in COMMANDS:
        _run(request.command, request)
    elif request.private:  # In the room it may be another bot's.
        raise CommandError(replies.unknown_command(request.command, COMMANDS))


def _run(name: str, request: Request) -> None:
    tx, command = request.tx, COMMANDS[name]
    if command.argument is Argument.SECRET and not request.private:
        raise CommandError(replies.SECRET_IN_THE_ROOM)
    if command.needs is not Needs.NOTHING and not tx.table.rooms:
        raise CommandError(replies.SAY_IT_IN_THE_ROOM)
    is_delayed_answer = command.needs is Needs.ANSWERS and answering.is_for_last_clue(request)
    needs_game = command.needs in (Needs.GAME, Needs.ANSWERS, Needs.HOST) and not is_delayed_answer
    if needs_game and not tx.running:
        raise CommandError(NO_GAME)
    if command.needs is Needs.HOST:
        request.require_host_powers()
    if command.argument is Argument.NONE and not is_politeness(request.argument):
        raise CommandError(replies.takes_no_argument(name))
    try:
        if command.argument in (Argument.REQUIRED, Argument.SECRET) and not request.argument:
            raise UsageError
        command.run(request)
    except UsageError:
        raise CommandError(help.usage(name)) from None
