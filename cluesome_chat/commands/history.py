"""The commands that outlast one game: !pocket, !recap, !notify and !forget."""

from collections.abc import Sequence

from cluesome_chat.commands.request import Request, UsageError, number
from cluesome_chat.game import slips
from cluesome_chat.game.refusals import Refused
from cluesome_chat.game.settings import MOST_PLAYERS
from cluesome_chat.match import Subscription
from cluesome_chat.reading.keywords import keyword
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import history as wording
from cluesome_chat.wording.stats import NO_GAMES


def add_to_pocket(request: Request) -> None:
    kept = _own_pocket(request)
    if reason := slips.flaw(request.argument, kept, len(kept)):
        raise Refused(reason)
    _set_pocket(request, (*kept, request.argument))
    note_repeats(request, [request.argument])


def pocket(request: Request) -> None:
    kept = _own_pocket(request)
    match keyword(request.argument).split():
        case []:
            request.whisper(*wording.pocket(kept), topic="pocket")
        case ["clear"]:
            _set_pocket(request, ())
        case ["remove", which] if 1 <= number(which) <= len(kept):
            _set_pocket(request, kept[: number(which) - 1] + kept[number(which) :])
        case ["remove", _]:
            raise CommandError(wording.NOT_IN_POCKET)
        case _:
            raise UsageError


def note_repeats(request: Request, texts: Sequence[str]) -> None:
    archive, table = request.tx.state.archive, request.tx.table.name
    if seen := [slip for slip in texts if archive.was_shown(table, slip)]:
        request.whisper(wording.seen_before(seen))


def recap(request: Request) -> None:
    match = request.tx.state.archive.last_played(request.tx.table.name)
    if match is None:
        raise CommandError(NO_GAMES["all"])
    request.reply(*wording.recap(match), topic="recap")


def notify(request: Request) -> None:
    tx, person, word = request.tx, request.sender.id, keyword(request.argument)
    earlier = tx.state.archive.subscribers(tx.table.name).get(person)
    if word == "off" or (earlier and not word):
        tx.subscriptions[person] = None
        request.reply_by_name(wording.NOTIFY_OFF)
        return
    seated = 1 if word in ("on", "") else number(request.argument)
    if not 1 <= seated <= MOST_PLAYERS:
        raise UsageError
    tx.subscriptions[person] = Subscription(seated, earlier.mentioned_at if earlier else 0)
    request.reply_by_name(wording.notify_on(seated))


def forget(request: Request) -> None:
    tx, person = request.tx, request.sender.id
    running = (match for match in tx.state.matches.values() if not match.game.over)
    if any(match.seat_of(person) is not None for match in running):
        raise CommandError(wording.FORGET_LATER)
    if keyword(request.argument) != "confirm":
        raise CommandError(wording.FORGET_CONFIRM)
    tx.forgotten = request.sender.as_player()
    request.reply_by_name(wording.FORGOTTEN)


def _own_pocket(request: Request) -> tuple[str, ...]:
    if not request.sender.verified:
        raise CommandError(wording.POCKET_NEEDS_ACCOUNT)
    return request.tx.state.archive.pocket(request.sender.id)


def _set_pocket(request: Request, kept: tuple[str, ...]) -> None:
    request.tx.pockets[request.sender.id] = kept
    request.whisper(*wording.pocket(kept), topic="pocket")
