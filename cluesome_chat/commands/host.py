"""Commands that steer a game, most of them the host's."""

import re

from cluesome_chat.commands import decks
from cluesome_chat.commands.request import Request, UsageError
from cluesome_chat.game import hosting, seating, turns
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.settings import ALLOWED, NEEDS_COMPANY, TIMERS
from cluesome_chat.ids import connection_of
from cluesome_chat.match import ANONYMOUS
from cluesome_chat.reading.keywords import fold, keyword, number, seconds
from cluesome_chat.reading.small_talk import is_politeness
from cluesome_chat.tables import presence
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import replies, status


def start(request: Request) -> None:
    tx = request.tx
    at_once = keyword(request.argument) in ("now", "anyway")
    is_plain = is_politeness(request.argument, request.words)
    if not (at_once or is_plain or keyword(request.argument) == "again"):
        raise UsageError
    _require_host_or_long_wait(request)
    if tx.lost_rooms:
        raise CommandError(status.cut_off(tx.match, tx.lost_rooms))
    tx.apply(hosting.start, at_once)


def pause(request: Request) -> None:
    request.tx.apply(hosting.pause)


def resume(request: Request) -> None:
    tx = request.tx
    lost = tx.lost_rooms
    host = tx.match.players[tx.game.host]
    host_is_cut_off = any(connection_of(room) == connection_of(host.id) for room in lost)
    if not (host_is_cut_off and request.seat_if_any is not None):
        _require_host_or_long_wait(request)
    if lost and tx.rooms_up:
        presence.go_on_without(tx)
        if not tx.game.paused:
            return
    tx.apply(hosting.resume)


def skip(request: Request) -> None:
    as_host = request.has_host_powers
    request.tx.apply(turns.skip, None if as_host else request.seat, as_host)


def more(request: Request) -> None:
    tx = request.tx
    if tx.game.phase is Phase.LOBBY:
        raise CommandError(replies.MORE_IN_LOBBY)
    request.require_host_powers()
    was_over = tx.game.over
    if was_over:
        if tx.match.rooms != tx.table.rooms:
            raise CommandError(status.NO_GAME)
        # Someone who was forgotten could rejoin as a stranger, and guess their own slips.
        if ANONYMOUS in tx.match.players:
            raise CommandError(replies.MORE_AFTER_FORGETTING)
        presence.reconcile(tx)
        for seat in tx.game.seniority:
            if presence.sits_elsewhere(tx, tx.match.players[seat].id, tx.game.settings):
                tx.apply(seating.leave, seat)
    tx.apply(hosting.add_round)
    if was_over:  # A room may be cut off, which only a game that is on can wait for.
        presence.reconcile(tx)


def end(request: Request) -> None:
    request.tx.apply(hosting.end)


def change_setting(request: Request) -> None:
    tx = request.tx
    words = [word.rstrip(".!。") for word in re.findall(r"[^\s=:\"'“”‘’]+", fold(request.argument))]
    if len(words) < 2:
        raise UsageError
    key, typed = words[0].replace("-", "_"), words[1:]
    value = (
        decks.chosen(request, " ".join(typed)) if key == "deck" else _value(key, "_".join(typed))
    )
    if len(tx.table.rooms) > 1 and NEEDS_COMPANY.get(key) == value:
        raise CommandError(replies.needs_one_room(key, NEEDS_COMPANY[key]))
    tx.apply(hosting.change, key, value)
    for seat in tx.game.seniority:
        if presence.sits_elsewhere(tx, tx.match.players[seat].id, tx.game.settings):
            raise CommandError(replies.has_seat_of_that_pace(tx.names[seat]))
    if key == "pace":
        presence.reconcile(tx)


def _value(key: str, typed: str) -> str | int:
    if key not in ALLOWED:
        raise CommandError(replies.unknown_setting(key))
    value: str | int | None = typed.replace("-", "_")
    if isinstance(ALLOWED[key], range):
        value = seconds(typed) if key in TIMERS else number(typed)
    if value is None or value not in ALLOWED[key]:
        raise CommandError(replies.bad_setting(key))
    return value


def _require_host_or_long_wait(request: Request) -> None:
    tx = request.tx
    waited = hosting.anyone_may_act(tx.game, tx.now)
    if not request.has_host_powers and not (waited and request.seat_if_any is not None):
        host = tx.names[tx.game.host]
        raise CommandError(replies.host_only_for_now(host))
