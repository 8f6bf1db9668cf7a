"""Commands that reach beyond one game: pockets, recaps, statistics, mentions and forgetting."""

from collections.abc import Sequence

from cluesome_chat.commands.request import Request, UsageError, find, number
from cluesome_chat.game import slips
from cluesome_chat.game.refusals import Refused
from cluesome_chat.tables.transaction import CommandError, Transaction
from cluesome_chat.wording import history as wording
from cluesome_chat.wording.labels import labels


def add_to_pocket(request: Request) -> None:
    kept = _own_pocket(request)
    if reason := slips.flaw(request.one_line, kept, len(kept)):
        raise Refused(reason)
    _set_pocket(request, (*kept, request.one_line))
    note_repeats(request, [request.one_line])


def pocket(request: Request) -> None:
    kept = _own_pocket(request)
    match request.argument.lower().split():
        case []:
            request.whisper(wording.pocket(kept), topic="pocket")
        case ["clear"]:
            _set_pocket(request, ())
        case ["remove", which] if 1 <= number(which) <= len(kept):
            _set_pocket(request, kept[: number(which) - 1] + kept[number(which) :])
        case ["remove", _]:
            raise CommandError(wording.NOT_IN_POCKET)
        case _:
            raise UsageError


def empty_pockets_of_dealt_slips(tx: Transaction) -> None:
    """A slip leaves the pocket only when dealt, so a lobby that never starts costs nothing."""
    if tx.before is None or tx.after is None or tx.before.game.slips is tx.game.slips:
        return
    before = set(tx.before.game.slips)
    for slip in tx.game.slips:
        if slip.holder is not None and slip not in before and not slip.shown_in_round:
            author = tx.match.players[slip.author].id
            kept = tx.pockets.get(author, tx.state.archive.pocket(author))
            if slip.text in kept:
                tx.pockets[author] = tuple(other for other in kept if other != slip.text)


def note_repeats(request: Request, texts: Sequence[str]) -> None:
    archive, table = request.tx.state.archive, request.tx.table.name
    if seen := [slip for slip in texts if archive.was_shown(table, slip)]:
        request.whisper(wording.seen_before(seen))


def recap(request: Request) -> None:
    match = request.tx.state.archive.last_played(request.tx.table.name)
    if match is None:
        raise CommandError(wording.NO_HISTORY)
    request.reply(*wording.recap(match), topic="recap")


def stats(request: Request) -> None:
    everyone = request.tx.state.archive.stats(request.tx.table.name)
    if not everyone:
        raise CommandError(wording.NO_HISTORY)
    names = labels([stats.player for stats in everyone])
    if request.argument:
        index = find(request.one_line, names)
        request.reply(wording.one_record(names[index], everyone[index]))
    else:
        request.reply(wording.leaders(names, everyone), topic="stats")


def notify(request: Request) -> None:
    tx, person = request.tx, request.sender.id
    last = tx.state.archive.subscribers(tx.table.name).get(person)
    wanted = {"on": True, "off": False, "": last is None}.get(request.argument.lower())
    if wanted is None:
        raise UsageError
    if wanted:
        tx.subscriptions[person] = last or 0
        request.reply_by_name(wording.NOTIFY_ON)
    else:
        tx.subscriptions[person] = None
        request.reply_by_name(wording.NOTIFY_OFF)


def forget(request: Request) -> None:
    tx, person = request.tx, request.sender.id
    running = (match for match in tx.state.matches.values() if not match.game.over)
    if any(match.seat_of(person) is not None for match in running):
        raise CommandError(wording.FORGET_LATER)
    if request.argument.lower() != "confirm":
        raise CommandError(wording.FORGET_CONFIRM)
    tx.forgotten = request.sender.as_player()
    request.reply_by_name(wording.FORGOTTEN)


def _own_pocket(request: Request) -> tuple[str, ...]:
    if not request.sender.verified:
        raise CommandError(wording.POCKET_NEEDS_ACCOUNT)
    return request.tx.state.archive.pocket(request.sender.id)


def _set_pocket(request: Request, kept: tuple[str, ...]) -> None:
    request.tx.pockets[request.sender.id] = kept
    request.whisper(wording.pocket(kept), topic="pocket")
