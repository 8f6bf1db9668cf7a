"""Commands that steer a game, most of them the host's."""

from cluesome_chat.commands.request import Request, UsageError
from cluesome_chat.game import flow, turns
from cluesome_chat.game.settings import ALLOWED
from cluesome_chat.ids import connection_of
from cluesome_chat.match import ONE_ROOM_ONLY
from cluesome_chat.tables import presence
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import replies, status


def start(request: Request) -> None:
    tx = request.tx
    if request.argument.lower() not in ("", "now"):
        raise UsageError
    _require_host_or_long_wait(request)
    if tx.lost_rooms:
        raise CommandError(status.cut_off(tx.match, tx.lost_rooms))
    tx.apply(flow.start, at_once=bool(request.argument))


def pause(request: Request) -> None:
    request.tx.apply(flow.pause)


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
    tx.apply(flow.resume)


def skip(request: Request) -> None:
    as_host = request.has_host_powers
    request.tx.apply(turns.skip, None if as_host else request.seat, as_host)


def end(request: Request) -> None:
    request.tx.apply(flow.end)


def change_setting(request: Request) -> None:
    words = request.argument.lower().replace("=", " ").replace('"', " ").split()
    if len(words) < 2:
        raise UsageError
    key, word = words[0].replace("-", "_"), "_".join(words[1:])
    if key not in ALLOWED:
        raise CommandError(replies.unknown_setting(key))
    allowed = ALLOWED[key]
    value = int(word) if word.isdecimal() and len(word) < 6 else word.replace("-", "_")
    if value not in allowed:
        raise CommandError(replies.bad_setting(key))
    if len(request.tx.table.rooms) > 1 and ONE_ROOM_ONLY.get(key) == value:
        raise CommandError(replies.needs_one_room(key, ONE_ROOM_ONLY[key]))
    request.tx.apply(flow.change, key, value)


def _require_host_or_long_wait(request: Request) -> None:
    tx = request.tx
    waited = flow.anyone_may_act_for_host(tx.game, tx.now)
    if not request.has_host_powers and not (waited and request.seat_if_any is not None):
        host = tx.names[tx.game.host]
        raise CommandError(replies.host_only_for_now(host))
