"""A player's commands and plain text: slips, picks, clues and answers."""

import contextlib
import re

from cluesome_chat.chat import memory
from cluesome_chat.chat.hints import HINTS
from cluesome_chat.chat.names import Hint, split_off
from cluesome_chat.chat.request import Misuse, Request, number
from cluesome_chat.chat.speech import text
from cluesome_chat.chat.status import NO_GAME
from cluesome_chat.game import cluing, guessing, slips, turns
from cluesome_chat.game.refusals import Refused, Why, require
from cluesome_chat.game.state import Phase

_STOP = re.compile(r"[!.]?stop[!.]*", re.IGNORECASE)
_BETWEEN_SLIPS = re.compile("[;；\n]")
_WORD_BET = re.compile(r"^bet\b|\bbet\W*$", re.IGNORECASE)


def private_text(request: Request) -> None:
    scene, said = request.scene, request.argument
    if not scene.running:
        raise Hint(NO_GAME)
    game, seat = scene.game, request.seat
    if game.phase is Phase.LOBBY:
        _write(request, [slip.strip() for slip in _BETWEEN_SLIPS.split(said) if slip.strip()])
    elif game.is_giver(seat) and _STOP.fullmatch(said):
        stop(request)
    elif _BETWEEN_SLIPS.search(_without_bet(request, said)[0]):
        raise Hint("I did not take that; send a slip as !slip TEXT, or an answer as !answer TEXT.")
    elif game.is_giver(seat) and not game.running:
        raise Refused(Why.PICK_FIRST if game.phase is Phase.PICKING else Why.CLUE_FIRST)
    elif game.phase is Phase.WRITING:
        raise Hint(HINTS[Why.HONOR_SLIPS] if game.honor else "Send each new slip as !slip TEXT.")
    else:
        _answer(request, *_without_bet(request, said))


def room_text(request: Request) -> None:
    """Only a giver's clue and a countdown's answers are the bot's business."""
    scene, seat = request.scene, request.seat_if_any
    if seat is None or not scene.running:
        return
    for line in request.argument.split("\n"):
        game = scene.game
        if game.phase is Phase.GO:
            if seat in game.unanswered() and game.turn and game.turn.prompted:
                _answer(request, *_without_bet(request, line))
            return
        if game.running or not game.is_giver(seat):
            return
        if _STOP.fullmatch(line) or line.lower() == f"{scene.world.prefix}stop":
            scene.play(cluing.stop, seat)
        elif game.phase is Phase.CLUING:
            scene.play(cluing.add_line, seat, line)


def edit(request: Request) -> None:
    """An edit or a deletion matters only to a sealed answer."""
    scene, seat, said = request.scene, request.seat_if_any, request.argument
    if seat is None or not scene.running or not request.private:
        return
    if said and scene.game.phase is Phase.LOBBY:
        raise Hint("I do not follow edits to slips; change one with !fix N TEXT.")
    prefix = re.escape(scene.world.prefix)
    if command := re.match(rf"(?is){prefix}(bet|answer)\s+(.+)", said):
        guess, bet = command[2], command[1].lower() == "bet"
    elif re.match(rf"{prefix}\w", said):
        raise Hint("I do not follow edits to commands; send it as a new message.")
    else:
        guess, bet = _without_bet(request, said)
    # Tidying up old messages calls for no reply.
    with contextlib.nullcontext() if said else contextlib.suppress(Refused):
        scene.play(guessing.edit, seat, request.heard.replaces, guess.replace("\n", " "), bet)


def slip(request: Request) -> None:
    if request.scene.running and request.seat_if_any is not None:
        _write(request, [request.one_line])
    else:
        memory.add_to_pocket(request)


def fix(request: Request) -> None:
    which, _, new_text = request.one_line.partition(" ")
    if not new_text:
        raise Misuse
    request.scene.play(slips.fix, request.seat, number(which), new_text)
    memory.note_reruns(request, [new_text])


def hand(request: Request) -> None:
    request.scene.play(slips.show_hand, request.seat)
    request.scene.hurry()


def ready(request: Request) -> None:
    request.scene.play(slips.ready, request.seat)


def pick(request: Request) -> None:
    scene, seat = request.scene, request.seat
    if scene.game.honor:
        if not request.private:
            raise Hint("A pick shows the slip in the honor deal, so send it to me [in private].")
        if " " not in request.one_line:
            raise Hint("Give the author and the slip's text, like: !pick Ada piece of cake")
        scene.play(cluing.pick_on_honor, seat, *split_off(request.one_line, scene.voice.names))
    elif request.private or scene.game.is_giver(seat):
        scene.play(cluing.pick, seat, number(request.argument.partition(" ")[0]))
    else:
        raise Hint("It is not your turn, but you can pick ahead [in private].")


def clue(request: Request) -> None:
    rule = cluing.prepare if request.private else cluing.clue_and_stop
    request.scene.play(rule, request.seat, request.argument.replace("\n", " / "))


def stop(request: Request) -> None:
    request.scene.play(cluing.stop, request.seat)


def answer(request: Request) -> None:
    _answer(request, request.one_line, bet=False, literal=True)


def bet(request: Request) -> None:
    if request.argument:
        _answer(request, _without_bet(request, request.one_line)[0], bet=True)
    else:
        request.scene.play(guessing.add_bet, request.seat)


def pass_(request: Request) -> None:
    if request.scene.game.is_giver(request.seat):
        request.scene.play(turns.give_up, request.seat)
    else:
        request.scene.play(guessing.answer, request.seat, "")


def _write(request: Request, texts: list[str]) -> None:
    request.scene.play(slips.write, request.seat, texts)
    memory.note_reruns(request, texts)


def _answer(request: Request, guess: str, bet: bool, literal: bool = False) -> None:
    scene, seat, game = request.scene, request.seat, request.scene.game
    require(game.running, Why.NO_CLOCK)
    require(not (game.countdown and request.private), Why.WAIT_FOR_GO)
    if not game.countdown and not request.private:
        # Told privately, and whatever they said, so that the room learns nothing from it.
        request.whisper(text("An answer in the room does not count; send it to me here."))
        return
    scene.play(guessing.answer, seat, guess, bet, request.heard.id)
    if _WORD_BET.search(guess) and not (bet or literal or game.countdown):
        request.whisper(text("I took that as written, with no bet. To bet, send !bet ANSWER."))


def _without_bet(request: Request, said: str) -> tuple[str, bool]:
    marker = rf"(?is)(.+?)\s*(?:{re.escape(request.scene.world.prefix)}bet|\(bet\))"
    match = re.fullmatch(marker, said)
    return (match[1], True) if match else (said, False)
