"""A giver's commands and plain text: the pick, the clue and "stop"."""

from cluesome_chat.commands.request import Request, UsageError
from cluesome_chat.game import cluing, turns
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason, Refused
from cluesome_chat.game.state import ClueLine
from cluesome_chat.reading import names, picks, stop
from cluesome_chat.reading.keywords import is_pass, keyword
from cluesome_chat.reading.small_talk import may_be_riddle, small_talk
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import clues, hands, replies


def pick(request: Request) -> None:
    game, seat = request.tx.game, request.seat
    if game.honor and not request.private:
        raise CommandError(replies.HONOR_PICK_IN_ROOM)
    if not (request.private or game.is_giver(seat)):
        raise CommandError(replies.PICK_AHEAD_IN_PRIVATE)
    choice, prepared = _choice_and_clue(request)
    if game.honor:
        name, slip = names.split_off(choice, request.players)
        if not slip:
            raise CommandError(replies.HONOR_PICK_FORM)
        author = request.seat_named(name)
        request.tx.apply(cluing.pick_on_honor, seat, author, picks.honor_slip(slip))
    elif (chosen := _number(request, choice) or picks.as_number(choice.split()[0])) is not None:
        request.tx.apply(cluing.pick, seat, chosen)
    else:
        raise Refused(Reason.NOT_IN_HAND) if request.private else UsageError
    if prepared:
        _give_or_prepare(request, prepared)


def try_plain_pick(request: Request) -> bool:
    """Take the text for a pick if it is one. Unless one is awaited, it must begin with "pick"."""
    game, seat = request.tx.game, request.seat
    is_giving = game.is_giver(seat) and not game.running
    if not (is_giving or _may_pick_ahead(request)):
        return False
    text, prepared = _choice_and_clue(request)
    choices = [picks.after_verb(text, may_be_answer=game.may_guess(seat, game.running))]
    # A private number can still change a pick, but other text may be a clue or a remark.
    if is_giving and (game.phase is Phase.PICKING or (request.private and not game.honor)):
        choices.insert(0, text)
    try_pick = _try_honor_pick if game.honor else _try_pick
    picked = any(try_pick(request, seat, choice) for choice in choices if choice)
    if picked and prepared:
        _give_or_prepare(request, prepared)
    elif picked and is_giving and request.private:
        _confirm_pick(request)
    return picked


def may_be_preparing(request: Request, core: str) -> bool:
    """Whether it may be a pick that failed, or the clue for one that lacks its prefix."""
    has_picked = request.tx.game.seats[request.seat].noted_pick is not None
    says_clue = has_picked and keyword(core).startswith("clue ")
    chosen = picks.after_verb(request.argument)
    names_a_slip = chosen and _number(request, chosen) and not picks.as_number(chosen)
    says_pick = picks.after_verb(core, may_be_answer=True)
    return _may_pick_ahead(request) and bool(says_pick or names_a_slip or says_clue)


def _may_pick_ahead(request: Request) -> bool:
    game, seat = request.tx.game, request.seat
    return bool(game.turn) and not game.is_giver(seat) and cluing.has_turn_to_come(game, seat)


def _choice_and_clue(request: Request) -> tuple[str, str]:
    """People send both in one message: "pick 2 !clue A cold home"."""
    prefix = request.tx.state.prefix
    text = request.with_ids if request.tx.game.honor else request.one_line
    choice, _ = picks.split_off_clue(text, prefix)
    _, prepared = picks.split_off_clue(request.without_spoilers, prefix)
    return choice, prepared


def _confirm_pick(request: Request) -> None:
    tx, turn = request.tx, request.tx.game.turn
    assert turn is not None and turn.slip is not None
    tx.say_to(request.sender.id, hands.pick_receipt(tx.game, turn.slip, tx.names))


def _try_pick(request: Request, seat: SeatId, text: str) -> bool:
    game, chosen = request.tx.game, _number(request, text)
    is_awaited = game.is_giver(seat) and game.phase is Phase.PICKING
    is_held = any(game.slips[slip].number == chosen for slip in game.hand(seat))
    if chosen is None or not (is_held or is_awaited):
        return False
    request.tx.apply(cluing.pick, seat, chosen)
    return True


def _try_honor_pick(request: Request, seat: SeatId, text: str) -> bool:
    game = request.tx.game
    authors = [game.slips[held].author for held in game.hand(seat)]
    for order in picks.honor_orders(text) if request.private else ():
        name, slip = names.split_off(order, request.players)
        found = [SeatId(index) for index in names.fitting(name, request.players)]
        if slip and len(found) == 1 and found[0] in authors:
            request.tx.apply(cluing.pick_on_honor, seat, found[0], picks.honor_slip(slip))
            return True
    return False


def _number(request: Request, text: str) -> int | None:
    """A slip's text is matched in private only, or the room would learn what the hand holds."""
    game = request.tx.game
    hand = [game.slips[slip] for slip in game.hand(request.seat)] if request.private else []
    return picks.in_hand(text, {slip.number: slip.text for slip in hand}) or picks.as_number(text)


def clue(request: Request) -> None:
    _give_or_prepare(request, request.without_spoilers)


def _give_or_prepare(request: Request, text: str) -> None:
    rule = cluing.prepare if request.private else cluing.clue_and_stop
    request.tx.apply(rule, request.seat, text.replace("\n", " / "))


def stop_clue(request: Request) -> None:
    request.tx.apply(cluing.stop, request.seat)


def in_room(request: Request) -> None:
    """What the giver says in the room, between the call and "stop"."""
    tx, seat = request.tx, request.seat
    is_text = request.message.kind == "text"
    if is_text and try_plain_pick(request):
        return
    turn = tx.game.turn
    may_pass = turn and turn.clues_given and not turns.typed_clue(turn)
    if is_text and may_pass and is_pass(request.argument):
        tx.apply(turns.give_up, seat)
        return
    lines, says_stop = _clue_lines(request)
    if tx.game.phase is Phase.CLUING:
        for line in lines:
            tx.apply(cluing.add_line, seat, line)
    elif not says_stop and not all(line.small_talk for line in lines):
        request.whisper(replies.PICK_BEFORE_CLUE)
    if says_stop:
        tx.apply(cluing.stop, seat)


def edit(request: Request) -> None:
    """Only the lines of a clue that is being typed can be edited. Other edits need no reply."""
    game, source = request.tx.game, request.message.replaces
    if game.turn is None or all(line.source != source for line in game.turn.lines):
        return
    lines, says_stop = _clue_lines(request)
    request.tx.apply(cluing.edit_lines, request.seat, source, lines)
    if says_stop:
        stop_clue(request)


def _clue_lines(request: Request) -> tuple[list[ClueLine], bool]:
    """The lines of the message up to any "stop", and whether there was one."""
    message, text = request.message, request.without_spoilers
    source = message.replaces or message.id
    if message.kind == "picture":
        return [ClueLine(clues.picture(text.replace("\n", " ")), source)], False
    lines = []
    for typed in filter(None, text.split("\n")):
        words, says_stop = stop.split(typed, request.tx.state.prefix)
        if words and message.kind == "action":
            lines.append(ClueLine(clues.action(request.sender.name, words), source))
        elif words:
            is_talk = bool(small_talk(words)) and not may_be_riddle(words)
            lines.append(ClueLine(words, source, small_talk=is_talk))
        if says_stop:
            return lines, True
    return lines, False
