"""A giver's moves: the pick, the clue and "stop"."""

from cluesome_chat.commands.request import Request, UsageError
from cluesome_chat.game import cluing
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason, Refused
from cluesome_chat.meaning import picking
from cluesome_chat.meaning.intents import ClueLines, Pick, PrivateClue
from cluesome_chat.reading import picks
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import hands, replies


def pick(request: Request) -> None:
    game, seat, situation = request.tx.game, request.seat, request.situation
    if game.honor:
        _pick_on_honor(request)
        return
    if not (request.private or game.is_giver(seat)):
        raise CommandError(replies.PICK_AHEAD_IN_PRIVATE)
    choice, clue = picking.choice_and_clue(situation, game)
    first_word = choice.partition(" ")[0]
    number = picking.number_named(situation, game, seat, choice)
    number = number or picks.as_number(first_word, request.words)
    if number is None:
        raise Refused(Reason.NOT_IN_HAND) if request.private else UsageError
    take_pick(request, Pick(number, clue))


def _pick_on_honor(request: Request) -> None:
    if not request.private:
        raise CommandError(replies.HONOR_PICK_IN_ROOM)
    choice, clue = picking.choice_and_clue(request.situation, request.tx.game)
    name, slip = request.situation.names.split_off(choice)
    if not slip:
        raise CommandError(replies.HONOR_PICK_FORM)
    take_pick(request, Pick((request.seat_named(name), picks.honor_slip(slip)), clue))


def take_pick(request: Request, chosen: Pick) -> None:
    tx, seat = request.tx, request.seat
    if isinstance(chosen.choice, int):
        tx.apply(cluing.pick, seat, chosen.choice)
    else:
        tx.apply(cluing.pick_on_honor, seat, *chosen.choice)
    turn = tx.game.turn
    if chosen.clue:
        _give_or_prepare(request, chosen.clue)
    elif request.private and turn and turn.giver == seat and turn.slip is not None:
        tx.say_to(request.sender.id, hands.pick_receipt(tx.game, turn.slip, tx.names))


def clue(request: Request) -> None:
    _give_or_prepare(request, request.typed.without_spoilers)


def stop(request: Request) -> None:
    request.tx.apply(cluing.stop, request.seat)


def take_private_clue(request: Request, clue: PrivateClue) -> None:
    """Give the clue if it is their turn and its end is certain, and otherwise prepare it."""
    game, seat = request.tx.game, request.seat
    is_due = game.is_giver(seat) and game.phase is Phase.CLUING and clue.is_certain
    request.tx.apply(cluing.clue_and_stop if is_due else cluing.prepare, seat, clue.text)


def take_lines(request: Request, typed: ClueLines) -> None:
    tx, seat, edited = request.tx, request.seat, request.message.replaces
    if edited:
        tx.apply(cluing.edit_lines, seat, edited, typed.lines)
    else:
        tx.apply(cluing.add_lines, seat, typed.lines)
    if typed.says_stop:
        tx.apply(cluing.stop, seat)
    elif typed.ends_in_stop:
        tx.apply(cluing.remind_to_stop)


def _give_or_prepare(request: Request, text: str) -> None:
    rule = cluing.prepare if request.private else cluing.clue_and_stop
    request.tx.apply(rule, request.seat, text.replace("\n", " / "))
