"""A player's commands and plain text: slips, picks, clues and answers."""

import contextlib
import re

from cluesome_chat.commands import history
from cluesome_chat.commands.request import Request, UsageError, number
from cluesome_chat.game import cluing, guessing, slips, turns
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason, Refused
from cluesome_chat.reading.names import split_off
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import replies, status
from cluesome_chat.wording.refusals import refusal

_STOP = re.compile(r"[!.]?stop[!.]*", re.IGNORECASE)
_BETWEEN_SLIPS = re.compile("[;；\n]")
_WORD_BET = re.compile(r"^bet\b|\bbet\W*$", re.IGNORECASE)


def private_text(request: Request) -> None:
    tx, said = request.tx, request.argument
    if not tx.running:
        raise CommandError(status.NO_GAME)
    game, seat = tx.game, request.seat
    if game.phase is Phase.LOBBY:
        _write(request, [slip.strip() for slip in _BETWEEN_SLIPS.split(said) if slip.strip()])
    elif game.is_giver(seat) and _STOP.fullmatch(said):
        stop(request)
    elif _BETWEEN_SLIPS.search(_without_bet(request, said)[0]):
        raise CommandError(replies.SLIP_OR_ANSWER)
    elif game.is_giver(seat) and not game.running:
        raise Refused(Reason.PICK_FIRST if game.phase is Phase.PICKING else Reason.CLUE_FIRST)
    elif game.phase is Phase.WRITING:
        raise CommandError(refusal(Reason.HONOR_SLIPS) if game.honor else replies.SLIPS_BY_COMMAND)
    else:
        _answer(request, *_without_bet(request, said))


def room_text(request: Request) -> None:
    """Only a giver's clue and a countdown's answers are the bot's business."""
    tx, seat = request.tx, request.seat_if_any
    if seat is None or not tx.running:
        return
    for line in request.argument.split("\n"):
        game = tx.game
        if game.phase is Phase.GO:
            if seat in game.unanswered() and game.turn and game.turn.prompted:
                _answer(request, *_without_bet(request, line))
            return
        if game.running or not game.is_giver(seat):
            return
        if _STOP.fullmatch(line) or line.lower() == f"{tx.state.prefix}stop":
            tx.apply(cluing.stop, seat)
        elif game.phase is Phase.CLUING:
            tx.apply(cluing.add_line, seat, line)


def edit(request: Request) -> None:
    """An edit or a deletion matters only to a sealed answer."""
    tx, seat, said = request.tx, request.seat_if_any, request.argument
    if seat is None or not tx.running or not request.private:
        return
    if said and tx.game.phase is Phase.LOBBY:
        raise CommandError(replies.EDITED_SLIP)
    prefix = re.escape(tx.state.prefix)
    if command := re.match(rf"(?is){prefix}(bet|answer)\s+(.+)", said):
        guess, bet = command[2], command[1].lower() == "bet"
    elif re.match(rf"{prefix}\w", said):
        raise CommandError(replies.EDITED_COMMAND)
    else:
        guess, bet = _without_bet(request, said)
    # Tidying up old messages calls for no reply.
    with contextlib.nullcontext() if said else contextlib.suppress(Refused):
        tx.apply(guessing.edit, seat, request.message.replaces, guess.replace("\n", " "), bet)


def slip(request: Request) -> None:
    if request.tx.running and request.seat_if_any is not None:
        _write(request, [request.one_line])
    else:
        history.add_to_pocket(request)


def fix(request: Request) -> None:
    which, _, new_text = request.one_line.partition(" ")
    if not new_text:
        raise UsageError
    request.tx.apply(slips.fix, request.seat, number(which), new_text)
    history.note_repeats(request, [new_text])


def hand(request: Request) -> None:
    request.tx.apply(slips.show_hand, request.seat)
    request.tx.hurry()


def ready(request: Request) -> None:
    request.tx.apply(slips.ready, request.seat)


def pick(request: Request) -> None:
    tx, seat = request.tx, request.seat
    if tx.game.honor:
        if not request.private:
            raise CommandError(replies.HONOR_PICK_IN_ROOM)
        if " " not in request.one_line:
            raise CommandError(replies.HONOR_PICK_FORM)
        author, slip = split_off(request.one_line, tx.names.labels)
        tx.apply(cluing.pick_on_honor, seat, request.seat_named(author), slip)
    elif request.private or tx.game.is_giver(seat):
        tx.apply(cluing.pick, seat, number(request.argument.partition(" ")[0]))
    else:
        raise CommandError(replies.PICK_AHEAD_IN_PRIVATE)


def clue(request: Request) -> None:
    rule = cluing.prepare if request.private else cluing.clue_and_stop
    request.tx.apply(rule, request.seat, request.argument.replace("\n", " / "))


def stop(request: Request) -> None:
    request.tx.apply(cluing.stop, request.seat)


def answer(request: Request) -> None:
    _answer(request, request.one_line, bet=False, literal=True)


def bet(request: Request) -> None:
    if request.argument:
        _answer(request, _without_bet(request, request.one_line)[0], bet=True)
    else:
        request.tx.apply(guessing.add_bet, request.seat)


def pass_(request: Request) -> None:
    if request.tx.game.is_giver(request.seat):
        request.tx.apply(turns.give_up, request.seat)
    else:
        request.tx.apply(guessing.answer, request.seat, "")


def _write(request: Request, texts: list[str]) -> None:
    request.tx.apply(slips.write, request.seat, texts)
    history.note_repeats(request, texts)


def _answer(request: Request, guess: str, bet: bool, literal: bool = False) -> None:
    tx, seat, game = request.tx, request.seat, request.tx.game
    try:
        guessing.require_right_place(game, in_room=not request.private)
    except Refused as refused:
        if refused.reason is not Reason.SAID_IN_ROOM:
            raise
        # Told privately, and whatever they said, so that the room learns nothing from it.
        request.whisper(refusal(refused.reason))
        return
    tx.apply(guessing.answer, seat, guess, bet, request.message.id)
    if _WORD_BET.search(guess) and not (bet or literal or game.countdown):
        request.whisper(replies.TAKEN_AS_WRITTEN)


def _without_bet(request: Request, said: str) -> tuple[str, bool]:
    marker = rf"(?is)(.+?)\s*(?:{re.escape(request.tx.state.prefix)}bet|\(bet\))"
    match = re.fullmatch(marker, said)
    return (match[1], True) if match else (said, False)
