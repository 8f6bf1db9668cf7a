"""Carrying out a message's intent atomically."""

from attrs import evolve

from cluesome_chat.commands import answering, giving, writing
from cluesome_chat.commands.registry import COMMANDS, Argument, Needs
from cluesome_chat.commands.request import Request, UsageError
from cluesome_chat.game import flow, guessing, rulings, seating
from cluesome_chat.game.refusals import Reason, Refused
from cluesome_chat.meaning import intents
from cluesome_chat.reading.small_talk import is_politeness
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import help, replies
from cluesome_chat.wording.refusals import refusal
from cluesome_chat.wording.status import NO_GAME
from cluesome_chat.wording.text import Text

# The room must not learn from a refusal that a guess was an answer, or how near it came.
_TOLD_IN_PRIVATE = (Reason.SAID_IN_ROOM, Reason.NOT_NEAR)


def dispatch(request: Request, intent: intents.Intent) -> bool:
    """Carry out an intent. If it is refused, roll back, tell the sender why and return False."""
    tx, is_done = request.tx, False
    try:
        _wake(request, intent)
        _carry_out(request, intent)
        is_done = True
    except CommandError as error:
        _refuse(request, intent, error.reply)
    except Refused as refused:
        why = refusal(refused.reason, tx.names.each(refused.seats) if refused.seats else ())
        _refuse(request, intent, why, in_private=refused.reason in _TOLD_IN_PRIVATE)
    if tx.after:
        tx.set_game(flow.with_activity(tx.before.game if tx.before else None, tx.game, tx.now))
    return is_done


def _refuse(request: Request, intent: intents.Intent, why: Text, in_private: bool = False) -> None:
    request.tx.discard()
    _wake(request, intent)
    (request.whisper if in_private else request.reply_by_name)(why)


def _wake(request: Request, intent: intents.Intent) -> None:
    is_going_away = intent in (intents.Command("away"), intents.Command("leave"))
    is_playing = request.tx.running and request.seat_if_any is not None
    if is_playing and not is_going_away and seating.has_been_quiet(request.tx.game, request.seat):
        request.tx.apply(seating.spoke, request.seat)


def _carry_out(request: Request, intent: intents.Intent) -> None:
    match intent:
        case intents.Command(name, argument) if name in COMMANDS:
            _run(name, evolve(request, typed=argument))
        case intents.Command(name) if request.private:
            raise CommandError(replies.unknown_command(name, COMMANDS))
        case intents.Command(name):  # In the room it may be another bot's.
            nearest = replies.nearest_command(name, COMMANDS)
            if nearest and not request.tx.game.is_long_over(request.tx.now):
                request.whisper(nearest, topic="nearest")
        case intents.Slips(listing):
            writing.write_list(request, listing)
        case intents.Pick():
            giving.take_pick(request, intent)
        case intents.ClueLines():
            giving.take_lines(request, intent)
        case intents.PrivateClue():
            giving.take_private_clue(request, intent)
        case intents.Guess(line):
            answering.guess(request, line)
        case intents.TooLate():
            raise Refused(Reason.TOO_LATE)
        case intents.Ruling(chosen):
            request.tx.apply(rulings.reply, request.seat, chosen)
        case intents.Unclear(reply, in_private):
            (request.whisper if in_private else request.reply_by_name)(reply)
        case intents.Talk():
            if request.tx.game.running and not request.private:
                request.tx.apply(guessing.talked_in_room, request.seat)


def _run(name: str, request: Request) -> None:
    tx, command = request.tx, COMMANDS[name]
    if command.argument is Argument.SECRET and not request.private:
        raise CommandError(replies.SECRET_IN_THE_ROOM)
    if command.needs is not Needs.NOTHING and not tx.table.rooms:
        raise CommandError(replies.SAY_IT_IN_THE_ROOM)
    is_delayed_answer = command.needs is Needs.ANSWERS and request.situation.is_for_closed_clue
    needs_game = command.needs in (Needs.GAME, Needs.ANSWERS, Needs.HOST) and not is_delayed_answer
    if needs_game and not tx.running:
        raise CommandError(NO_GAME)
    if command.needs is Needs.HOST:
        request.require_host_powers()
    if command.argument is Argument.NONE and not is_politeness(request.argument, request.words):
        raise CommandError(replies.takes_no_argument(name))
    try:
        if command.argument in (Argument.REQUIRED, Argument.SECRET) and not request.argument:
            raise UsageError
        command.run(request)
    except UsageError:
        raise CommandError(help.ENTRIES[name]) from None
