"""Commands that steer a game, most of them the host's."""

import re

from cluesome_chat.commands.request import Request, UsageError
from cluesome_chat.game import hosting, seating, turns
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.settings import ALLOWED
from cluesome_chat.ids import connection_of
from cluesome_chat.match import ANONYMOUS, ONE_ROOM_ONLY
from cluesome_chat.reading.keywords import fold, keyword, number
from cluesome_chat.reading.small_talk import is_politeness
from cluesome_chat.tables import presence
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import replies, status


def start(request: Request) -> None:
    tx = request.tx
    at_once = keyword(request.argument) in ("now", "anyway")
    if not (at_once or is_politeness(request.argument) or keyword(request.argument) == "again"):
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
    hosting.require_room_for_round(tx.game, tx.now)
    if was_over:
        if tx.match.rooms != tx.table.rooms:
            raise CommandError(status.NO_GAME)
        # Someone who was forgotten could rejoin as a stranger, and guess their own slips.
        if ANONYMOUS in tx.match.players:
            raise CommandError(replies.MORE_AFTER_FORGETTING)
        presence.reconcile(tx)
        for seat in tx.game.seniority:
            if presence.sits_elsewhere(tx, tx.match.players[seat].id):
                tx.apply(seating.leave, seat)
    tx.apply(hosting.add_round)
    if was_over:  # A room may be cut off, which only a game that is on can wait for.
        presence.reconcile(tx)


def end(request: Request) -> None:
    request.tx.apply(hosting.end)


def change_setting(request: Request) -> None:
    words = [word.rstrip(".!。") for word in re.findall(r"[^\s=:\"'“”‘’]+", fold(request.argument))]
    if len(words) < 2:
        raise UsageError
    key, word = words[0].replace("-", "_"), "_".join(words[1:])
    if key not in ALLOWED:
        raise CommandError(replies.unknown_setting(key))
    allowed = ALLOWED[key]
    value = number(word) if isinstance(allowed, range) else word.replace("-", "_")
    if value is None or value not in allowed:
        raise CommandError(replies.bad_setting(key))
    if len(request.tx.table.rooms) > 1 and ONE_ROOM_ONLY.get(key) == value:
        raise CommandError(replies.needs_one_room(key, ONE_ROOM_ONLY[key]))
    request.tx.apply(hosting.change, key, value)


def _require_host_or_long_wait(request: Request) -> None:
    tx = request.tx
    waited = hosting.anyone_may_act(tx.game, tx.now)
    if not request.has_host_powers and not (waited and request.seat_if_any is not None):
        host = tx.names[tx.game.host]
        raise CommandError(replies.host_only_for_now(host))
