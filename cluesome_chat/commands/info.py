"""Read-only commands, such as !status, !scores and !help."""

from cluesome_chat.commands.request import Request
from cluesome_chat.reading.keywords import keyword
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import help, replies, verdicts
from cluesome_chat.wording import status as status_wording
from cluesome_chat.wording.next_step import commands_for_now, next_step
from cluesome_chat.wording.outgoing import Kind


def status(request: Request) -> None:
    tx = request.tx
    if tx.running:
        lines = status_wording.status(tx.match, tx.now, tx.lost_rooms)
    else:
        lines = [status_wording.NO_GAME]
    request.reply(*lines, topic="status", kind=Kind.HINT)


def scores(request: Request) -> None:
    if not request.tx.game.circle:
        raise CommandError(replies.NO_SCORES)
    request.reply(verdicts.scores(request.tx.game, request.tx.names), topic="scores")


def rules(request: Request) -> None:
    request.reply(*help.RULES, topic="rules")


def help_(request: Request) -> None:
    name = keyword(request.argument.removeprefix(request.tx.state.prefix))
    if name == "all":
        request.reply(*help.every_command(), topic="help")
    elif name in help.ENTRIES:
        request.reply(help.ENTRIES[name], topic=f"help {name}")
    elif " " in name or name in ("", "me", "please"):
        _short_help(request)
    else:
        raise CommandError(replies.unknown_command(name, help.ENTRIES))


def _short_help(request: Request) -> None:
    tx, seat = request.tx, request.seat_if_any
    game = tx.game if tx.running else None
    commands = commands_for_now(game, seat, tx.running and request.has_host_powers)
    first_line = next_step(game, seat)
    if not request.private:
        first_line = replies.to_person(request.sender.name, first_line)
    request.reply(first_line, *help.some_commands(commands), topic="help")


def predict(request: Request) -> None:
    request.reply_by_name(replies.NO_PREDICTIONS)
