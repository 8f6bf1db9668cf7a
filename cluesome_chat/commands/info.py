"""Commands that only tell."""

from cluesome_chat.commands.request import Request
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import help, replies, verdicts
from cluesome_chat.wording import status as status_wording


def status(request: Request) -> None:
    tx = request.tx
    if tx.running:
        lines = status_wording.status(tx.match, tx.now, tx.lost_rooms)
    else:
        lines = [status_wording.NO_GAME]
    request.reply(*lines, topic="status", perishable=True)


def scores(request: Request) -> None:
    if not request.tx.game.circle:
        raise CommandError(replies.NO_SCORES)
    request.reply(verdicts.scores(request.tx.game, request.tx.names), topic="scores")


def rules(request: Request) -> None:
    request.reply(*help.RULES, topic="rules")


def help_(request: Request) -> None:
    name = request.argument.lower().removeprefix(request.tx.state.prefix)
    if not name:
        request.reply(*help.every_command(), topic="help")
    elif name in help.ENTRIES:
        request.reply(help.one_command(name))
    else:
        raise CommandError(replies.unknown_command(name, help.ENTRIES))


def predict(request: Request) -> None:
    request.reply_by_name(replies.NO_PREDICTIONS)
