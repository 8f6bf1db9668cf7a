"""What a message that is no command does. That depends on who says it, where, and when."""

import re

from cluesome_chat.commands import answering, giving, info, seats, writing
from cluesome_chat.commands.request import Request
from cluesome_chat.game import cluing, dealing, guessing, slips, timing, turns
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.settings import HAND_SIZE
from cluesome_chat.reading import answers, picks, stop
from cluesome_chat.reading import slips as slip_lists
from cluesome_chat.reading.keywords import is_join, is_pass, is_ready, keyword
from cluesome_chat.reading.small_talk import (
    has_question_mark,
    is_comment,
    is_question,
    is_title,
    small_talk,
    stock_phrase,
)
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import hands, replies
from cluesome_chat.wording.next_step import next_step
from cluesome_chat.wording.refusals import refusal
from cluesome_chat.wording.status import NO_GAME
from cluesome_chat.wording.text import Text

_LONGEST_LIKELY_ANSWER = 3  # In words.


def is_command_without_prefix(request: Request) -> bool:
    """People copy these from a hint without the "!", at moments when they mean nothing else."""
    seat, words = request.seat_if_any, keyword(request.argument)
    if seat is None:
        return False
    game = request.tx.game
    if game.phase is Phase.LOBBY and request.private:
        return bool(re.fullmatch(r"fix \d+ .+|drop (\d+|all)|fill", words))
    if game.phase is Phase.LOBBY:
        return words == "start" and seat == game.host and not is_question(request.argument)
    may_be_answer = game.may_guess(seat, game.running) or answering.is_for_last_clue(request)
    return request.private and words.startswith("accept ") and not may_be_answer


def is_answer_to_the_bot(request: Request) -> bool:
    """After "Go!", "Cluesome: hand grenade" is an answer, though "hand" is a command."""
    is_prefixed = request.message.text.lstrip().startswith(request.tx.state.prefix)
    is_addressed = request.message.addressed and not request.private and not is_prefixed
    is_seated = request.seat_if_any is not None
    return is_addressed and is_seated and bool(request.argument) and _is_after_go(request)


def is_for_the_bot(request: Request) -> bool:
    """Whether room talk from someone with no seat needs looking at."""
    return _is_plain_join(request) or _asks_the_bot(request)


def in_room(request: Request) -> None:
    seat = request.seat_if_any
    if seat is not None:
        _player_in_room(request, seat)
    elif _is_plain_join(request):
        seats.join(request)
    elif _asks_the_bot(request):
        info.short_help(request)


def in_private(request: Request) -> None:
    tx, seat = request.tx, request.seat_if_any
    if request.message.kind != "text":
        raise CommandError(replies.TEXT_ONLY)
    if answering.is_for_last_clue(request):
        if not (
            picks.after_verb(request.argument, may_be_answer=True)
            and giving.try_plain_pick(request)
        ):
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
    if not tx.running:
        return
    if seat is None:
        if request.argument and answering.is_onlooker(request):
            answering.edit(request)
    elif not request.private:
        if tx.game.is_giver(seat):
            giving.edit(request)
    elif request.argument and tx.game.phase is Phase.LOBBY:
        raise CommandError(replies.EDITED_SLIP)
    else:
        answering.edit(request)


def _player_in_room(request: Request, seat: SeatId) -> None:
    game, message = request.tx.game, request.message
    is_giving = game.is_giver(seat) and not game.running and not message.thread
    if message.kind == "text" and not message.thread and _is_after_go(request):
        answering.after_go(request)
    elif _is_plain_ready(request):
        writing.ready(request)
    elif is_giving and not _giver_asks_the_bot(request):
        giving.in_room(request)
    elif game.phase is Phase.LOBBY and _shows_slips(request, seat):
        raise CommandError(replies.SLIPS_IN_THE_ROOM)
    else:
        if game.running:
            request.tx.apply(guessing.talked_in_room, seat)
        if _asks_the_bot(request):
            info.short_help(request)


def _in_lobby(request: Request, seat: SeatId) -> None:
    game, said = request.tx.game, request.argument
    listing, talk = slip_lists.read(said), small_talk(said)
    asks = talk in ("greeting", "question") or (has_question_mark(said) and not is_title(said))
    if len(listing.slips) > 1 or (listing.slips and not (talk or asks or is_comment(said))):
        writing.write_list(request, listing)
    elif slips.owed(game, seat) or not talk:
        raise CommandError(replies.not_a_slip(next_step(game, seat)))
    elif asks:
        raise CommandError(next_step(game, seat))


def _from_giver(request: Request, seat: SeatId) -> None:
    tx, said = request.tx, request.argument
    if stop.split(said, tx.state.prefix) == ("", True):
        tx.apply(cluing.stop, seat)
    elif is_pass(said):
        tx.apply(turns.give_up, seat)
    elif tx.game.turn and tx.game.turn.slip is not None and not tx.game.running:
        raise CommandError(hands.slip_being_clued(tx.game, tx.game.turn.slip, tx.names))
    else:
        raise CommandError(next_step(tx.game, seat))


def _between_clues(request: Request, seat: SeatId) -> None:
    """They cannot answer now, so the text may be slips."""
    game, said = request.tx.game, request.argument
    reply, talk = answers.read(said, request.tx.state.prefix), small_talk(said)
    listing, is_slow = slip_lists.read(said), slips.may_still_write(game, seat)
    is_one_slip = reply.kind == "answer" and not reply.readings[0].bet and slips.owed(game, seat)
    if reply.kind == "list" or (is_slow and len(listing.slips) > 1):
        writing.write_list(request, listing)
    elif is_one_slip and timing.may_be_answering_late(game, seat, request.tx.now, reply.readings):
        raise CommandError(replies.LATE_ANSWER_OR_SLIP)
    elif is_one_slip:
        writing.write_list(request, listing)
    elif talk in ("greeting", "question") or game.turn is None:
        raise CommandError(next_step(game, seat))
    elif not talk:
        raise CommandError(_why_it_does_not_count(request, seat))


def _why_it_does_not_count(request: Request, seat: SeatId) -> Text:
    game, said = request.tx.game, request.argument
    number = picks.as_number(said)
    if game.running:
        return refusal(Reason.NOT_GUESSER)
    if number is not None and number in _numbers_in_hand(request, seat):
        return hands.how_to_pick_ahead(game, number)
    if game.seats[seat].noted_pick is not None and len(said.split()) > _LONGEST_LIKELY_ANSWER:
        return replies.HOW_TO_PREPARE
    if game.collects_slips and dealing.holders_lacking(game, seat):
        return replies.HOW_TO_ADD_A_SLIP
    if game.phase is Phase.CLUING:
        return replies.CLUE_NOT_FINISHED
    return refusal(Reason.NO_CLOCK)


def _shows_slips(request: Request, seat: SeatId) -> bool:
    listed = slip_lists.read(request.argument).slips
    is_list = len(listed) >= HAND_SIZE and not small_talk(listed[0])
    return is_list and slips.owed(request.tx.game, seat) > 0


def _numbers_in_hand(request: Request, seat: SeatId) -> list[int]:
    game = request.tx.game
    hand = game.hand(seat) if cluing.has_turn_to_come(game, seat) else []
    return [game.slips[slip].number for slip in hand]


def _is_after_go(request: Request) -> bool:
    game = request.tx.game
    may_answer = game.phase is Phase.GO and game.may_guess(request.seat, game.running)
    return game.countdown and (may_answer or answering.is_for_last_clue(request))


def _is_plain_join(request: Request) -> bool:
    tx, message = request.tx, request.message
    if message.kind != "text" or message.replaces or not (tx.running and is_join(request.argument)):
        return False
    return tx.game.phase is Phase.LOBBY or (request.private and request.seat_if_any is None)


def _is_plain_ready(request: Request) -> bool:
    game = request.tx.game
    return game.honor and game.phase is Phase.WRITING and is_ready(request.argument)


def _giver_asks_the_bot(request: Request) -> bool:
    """Once they have picked, any but a stock question may be a riddle."""
    may_be_riddle = request.tx.game.phase is Phase.CLUING and not stock_phrase(request.argument)
    return _asks_the_bot(request) and not may_be_riddle


def _asks_the_bot(request: Request) -> bool:
    said = request.argument
    return request.message.addressed and (is_question(said) or small_talk(said) == "question")
