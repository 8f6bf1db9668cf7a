"""What a message that is no command does. That depends on who says it, where, and when."""

from cluesome_chat.commands import answering, giving, info, seats, writing
from cluesome_chat.commands.request import Request
from cluesome_chat.game import cluing, guessing, slips, turns
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason, Refused
from cluesome_chat.reading import answers, picks, stop
from cluesome_chat.reading import slips as slip_lists
from cluesome_chat.reading.keywords import is_join, is_ready, keyword
from cluesome_chat.reading.small_talk import is_question, small_talk
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import hands, replies
from cluesome_chat.wording.next_step import next_step
from cluesome_chat.wording.status import NO_GAME


def is_for_the_bot(request: Request) -> bool:
    """Whether room talk from someone with no seat needs looking at."""
    return _is_plain_join(request) or _asks_the_bot(request)


def in_room(request: Request) -> None:
    tx, seat, message = request.tx, request.seat_if_any, request.message
    is_text, in_thread = message.kind == "text", bool(message.thread)
    if seat is None and _is_plain_join(request):
        seats.join(request)
    elif seat is not None and is_text and not in_thread and _is_after_go(request):
        answering.after_go(request)
    elif seat is not None and _is_plain_ready(request):
        writing.ready(request)
    elif seat is not None and tx.game.is_giver(seat) and not (tx.game.running or in_thread):
        if tx.game.phase is Phase.PICKING and _asks_the_bot(request):
            info.short_help(request)
        else:
            giving.in_room(request)
    else:
        if seat is not None and tx.running:
            tx.apply(guessing.talked_in_room, seat)
        if _asks_the_bot(request):
            info.short_help(request)


def in_private(request: Request) -> None:
    tx, seat = request.tx, request.seat_if_any
    if request.message.kind != "text":
        raise CommandError(replies.TEXT_ONLY)
    if answering.is_for_last_clue(request):
        if not (picks.after_verb(request.argument) and giving.try_plain_pick(request)):
            answering.in_private(request)
    elif not tx.running:
        raise CommandError(NO_GAME)
    elif _is_plain_join(request):
        seats.join(request)
    elif answering.is_onlooker(request):
        answering.in_private(request)
    elif tx.game.phase is Phase.LOBBY:
        _in_lobby(request, request.seat)
    elif _is_plain_ready(request):
        writing.ready(request)
    elif giving.try_plain_pick(request):
        return
    elif tx.game.may_guess(request.seat, tx.game.running):
        answering.in_private(request)
    elif tx.game.is_giver(seat):
        _from_giver(request, request.seat)
    else:
        _between_clues(request, request.seat)


def edited(request: Request) -> None:
    """An edit or a deletion matters only to a sealed answer, or to a clue that is being typed."""
    tx, seat = request.tx, request.seat_if_any
    if not tx.running or (
        seat is None and not (request.argument and answering.is_onlooker(request))
    ):
        return
    if not request.private:
        if tx.game.is_giver(seat):
            giving.edit(request)
    elif request.argument and tx.game.phase is Phase.LOBBY:
        raise CommandError(replies.EDITED_SLIP)
    else:
        answering.edit(request)


def _in_lobby(request: Request, seat: SeatId) -> None:
    game, listing = request.tx.game, slip_lists.read(request.argument)
    talk = small_talk(request.argument) if len(listing.slips) < 2 else None
    if not talk and listing.slips:
        writing.write_list(request, listing)
    elif talk in ("greeting", "question") or slips.owed(game, seat):
        raise CommandError(next_step(game, seat))


def _from_giver(request: Request, seat: SeatId) -> None:
    tx, said = request.tx, request.argument
    if stop.split(said, tx.state.prefix) == ("", True):
        tx.apply(cluing.stop, seat)
    elif keyword(said) == "pass":
        tx.apply(turns.give_up, seat)
    else:
        raise CommandError(next_step(tx.game, seat))


def _between_clues(request: Request, seat: SeatId) -> None:
    """They cannot answer now, so the text may be slips."""
    game, said = request.tx.game, request.argument
    kind, talk = answers.read(said, request.tx.state.prefix).kind, small_talk(said)
    if kind == "list" or (slips.owed(game, seat) and not talk):
        writing.write_list(request, slip_lists.read(said))
    elif talk in ("greeting", "question") or game.turn is None:
        raise CommandError(next_step(game, seat))
    elif talk:
        return
    elif game.running:
        raise Refused(Reason.NOT_GUESSER)
    elif (number := picks.as_number(said)) in _numbers_in_hand(request, seat) and number:
        raise CommandError(hands.how_to_pick_ahead(game, number))
    else:
        raise Refused(Reason.NO_CLOCK)


def _numbers_in_hand(request: Request, seat: SeatId) -> list[int]:
    game = request.tx.game
    hand = game.hand(seat) if cluing.has_turn_to_come(game, seat) else []
    return [game.slips[slip].number for slip in hand]


def _is_after_go(request: Request) -> bool:
    game = request.tx.game
    may_answer = game.phase is Phase.GO and game.may_guess(request.seat, game.running)
    return game.countdown and (may_answer or answering.is_for_last_clue(request))


def _is_plain_join(request: Request) -> bool:
    tx = request.tx
    is_text = request.message.kind == "text" and not request.message.replaces
    return is_text and tx.running and tx.game.phase is Phase.LOBBY and is_join(request.argument)


def _is_plain_ready(request: Request) -> bool:
    game = request.tx.game
    return game.honor and game.phase is Phase.WRITING and is_ready(request.argument)


def _asks_the_bot(request: Request) -> bool:
    said = request.argument
    return request.message.addressed and (is_question(said) or small_talk(said) == "question")
