"""From a message to the command or the plain-text rule that it means."""

from cluesome_chat.commands import play
from cluesome_chat.commands.registry import COMMANDS, Argument, Needs
from cluesome_chat.commands.request import Request, UsageError
from cluesome_chat.game import flow, seating
from cluesome_chat.game.refusals import Refused
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import help, replies
from cluesome_chat.wording.refusals import refusal
from cluesome_chat.wording.status import NO_GAME


def dispatch(request: Request, name: str | None) -> None:
    tx = request.tx
    if tx.running and (seat := request.seat_if_any) is not None and tx.game.seats[seat].idle:
        tx.apply(seating.spoke, seat)
    try:
        if request.message.replaces:
            play.edit(request)
        elif name is None and request.private:
            play.private_text(request)
        elif name is None:
            play.room_text(request)
        elif name in COMMANDS:
            _run(name, request)
        elif request.private:  # In the room it may be another bot's.
            raise CommandError(replies.unknown_command(name, COMMANDS))
    except CommandError as error:
        request.reply_by_name(error.reply)
    except Refused as refused:
        players = tx.names.each(refused.seats) if refused.seats else ()
        request.reply_by_name(refusal(refused.reason, players))
    if tx.after:
        tx.set_game(flow.with_activity(tx.before.game if tx.before else None, tx.game, tx.now))


def _run(name: str, request: Request) -> None:
    tx, command = request.tx, COMMANDS[name]
    if command.argument is Argument.SECRET and not request.private:
        raise CommandError(replies.SECRET_IN_THE_ROOM)
    if command.needs is not Needs.NOTHING and not tx.table.rooms:
        raise CommandError(replies.SAY_IT_IN_THE_ROOM)
    if command.needs in (Needs.GAME, Needs.HOST) and not tx.running:
        raise CommandError(NO_GAME)
    if command.needs is Needs.HOST and not request.has_host_powers:
        raise CommandError(replies.host_only(tx.names[tx.game.host]))
    if request.argument and command.argument is Argument.NONE:
        raise CommandError(replies.takes_no_argument(name))
    try:
        if command.argument in (Argument.REQUIRED, Argument.SECRET) and not request.argument:
            raise UsageError
        command.run(request)
    except UsageError:
        raise CommandError(help.usage(name)) from None
