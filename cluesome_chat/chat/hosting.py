"""Commands that steer a game: the host's, and rulings."""

from typing import Literal

from cluesome_chat.chat import presence
from cluesome_chat.chat.names import Hint
from cluesome_chat.chat.party import ONE_ROOM_ONLY, connection_of
from cluesome_chat.chat.request import Misuse, Request
from cluesome_chat.chat.speech import text
from cluesome_chat.chat.status import cut_off
from cluesome_chat.chat.text import suggestion
from cluesome_chat.game import flow, rulings, turns
from cluesome_chat.game.settings import ALLOWED


def start(request: Request) -> None:
    scene = request.scene
    if request.argument.lower() not in ("", "now"):
        raise Misuse
    _require_host_or_long_wait(request)
    if scene.lost_rooms:
        raise Hint("{}", cut_off(scene.voice, scene.lost_rooms))
    scene.play(flow.start, at_once=bool(request.argument))


def pause(request: Request) -> None:
    request.scene.play(flow.pause)


def resume(request: Request) -> None:
    scene = request.scene
    lost = scene.lost_rooms
    host_is_cut_off = connection_of(scene.current.players[scene.game.host].id) in map(
        connection_of, lost
    )
    if not (host_is_cut_off and request.seat_if_any is not None):
        _require_host_or_long_wait(request)
    if lost and scene.rooms_up:
        presence.go_on_without(scene)
        if not scene.game.paused:
            return
    scene.play(flow.resume)


def skip(request: Request) -> None:
    as_host = request.has_host_powers
    request.scene.play(turns.skip, None if as_host else request.seat, as_host)


def end(request: Request) -> None:
    request.scene.play(flow.end)


def change_setting(request: Request) -> None:
    words = request.argument.lower().replace("=", " ").replace('"', " ").split()
    if len(words) < 2:
        raise Misuse
    key, word = words[0].replace("-", "_"), "_".join(words[1:])
    if key not in ALLOWED:
        raise Hint(f"The settings are {', '.join(ALLOWED)}.{suggestion(key, ALLOWED)}")
    allowed = ALLOWED[key]
    value = int(word) if word.isdecimal() and len(word) < 6 else word.replace("-", "_")
    if isinstance(allowed, range) and value not in allowed:
        raise Hint(f"Set {key} to a number from {allowed[0]} to {allowed[-1]}.")
    if value not in allowed:
        raise Hint(f"Set {key} to {allowed[0]} or {allowed[1]}.")
    if len(request.scene.table.rooms) > 1 and ONE_ROOM_ONLY.get(key) == value:
        raise Hint(f"The {value} {key} needs everyone in one room, and this table spans several.")
    request.scene.play(flow.change, key, value)


def accept(request: Request) -> None:
    _reconsider(request, accepted=True)


def reject(request: Request) -> None:
    _reconsider(request, accepted=False)


def foul(request: Request) -> None:
    _strike(request, "foul")


def void(request: Request) -> None:
    _strike(request, "void")


def predict(request: Request) -> None:
    request.tell(text("Chat play has no author predictions, so there is nothing to send."))


def not_host(request: Request) -> Hint:
    return Hint("That is for the host, {}.", request.scene.voice.names[request.scene.game.host])


def _require_host_or_long_wait(request: Request) -> None:
    scene = request.scene
    waited = flow.anyone_may_act_for_host(scene.game, scene.now)
    if not request.has_host_powers and not (waited and request.seat_if_any is not None):
        host = scene.voice.names[scene.game.host]
        raise Hint("That is for the host, {}, or for any player after a two-minute wait.", host)


def _reconsider(request: Request, accepted: bool) -> None:
    judge, as_host = _judge(request)
    request.scene.play(rulings.accept, judge, as_host, request.named_seat(), accepted)


def _strike(request: Request, ruling: Literal["foul", "void"]) -> None:
    judge, as_host = _judge(request)
    giver = request.named_seat() if request.argument else None
    request.scene.play(rulings.strike, judge, as_host, ruling, giver)


def _judge(request: Request) -> tuple[int | None, bool]:
    """A seat that was given up still counts, or a moderator could leave and rule on their own."""
    as_host = request.has_host_powers
    return request.scene.current.seat_of(request.person.id) if as_host else request.seat, as_host
