"""From a message to the command or the plain-text rule that it means."""

import re

from attrs import evolve

from cluesome_chat.chat import hosting, playing
from cluesome_chat.chat.commands import COMMANDS, Command, Needs, unknown
from cluesome_chat.chat.hints import HINTS
from cluesome_chat.chat.names import Hint
from cluesome_chat.chat.request import Misuse, Request
from cluesome_chat.chat.speech import text
from cluesome_chat.chat.status import NO_GAME
from cluesome_chat.game import seating
from cluesome_chat.game.refusals import Refused

_WORD = re.compile(r"( ?)([^\W\d_]+)[.!?:,]*\s*(.*)", re.DOTALL)


def parse(said: str, prefix: str, addressed: bool = False) -> tuple[str | None, str]:
    """The command's name, known or not, and its argument. For plain text the name is None."""
    prefixed = said.startswith(prefix)
    match = _WORD.fullmatch(said.removeprefix(prefix))
    if match and (prefixed or addressed):
        name = match[2].lower()
        if name in COMMANDS or (prefixed and not match[1]):
            return name, match[3]
    return None, said


def dispatch(request: Request, name: str | None) -> None:
    scene = request.scene
    if scene.running and (seat := request.seat_if_any) is not None and scene.game.seats[seat].idle:
        scene.play(seating.spoke, seat)
    try:
        if request.heard.replaces:
            playing.edit(request)
        elif name is None:
            (playing.private_text if request.private else playing.room_text)(request)
        elif name in COMMANDS:
            _run(COMMANDS[name], request)
        elif request.private:  # In the room it may be another bot's.
            raise unknown(name)
    except Hint as hint:
        request.tell(hint.text)
    except Refused as refusal:
        seats = scene.voice.each(refusal.seats) if refusal.seats else ()
        request.tell(text(HINTS[refusal.why], seats))
    if scene.running and scene.party is not scene.before:
        scene.update(game=evolve(scene.game, active_at=scene.now))


def _run(command: Command, request: Request) -> None:
    scene, needs = request.scene, command.needs
    if command.secret and not request.private:
        raise Hint("Everyone can read that here, so send me a different one [in private].")
    if needs is not Needs.NOTHING and not scene.table.rooms:
        raise Hint("Say that in the room where you want to play.")
    if needs in (Needs.GAME, Needs.HOST) and not scene.running:
        raise Hint(NO_GAME)
    if needs is Needs.HOST and not request.has_host_powers:
        raise hosting.not_host(request)
    if request.argument and command.usage == command.name and needs is not Needs.NOTHING:
        raise Hint(f"If you mean !{command.name}, type it by itself.")
    try:
        if command.takes_argument and not request.argument:
            raise Misuse
        command.run(request)
    except Misuse:
        raise Hint(f"Use !{command.usage}, like this: !{command.example}") from None
