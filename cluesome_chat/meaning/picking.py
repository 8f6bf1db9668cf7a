"""Which slip of their hand a message picks, if any."""

from cluesome_chat.game import cluing, doubts
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.settings import LONGEST_PAPER_LINE
from cluesome_chat.game.state import Game
from cluesome_chat.meaning.intents import Pick
from cluesome_chat.meaning.situation import Situation
from cluesome_chat.reading import answers, picks
from cluesome_chat.reading.keywords import keyword


def plain_pick(situation: Situation, game: Game, seat: SeatId) -> Pick | None:
    """A pick with no command. It must begin with "pick", unless the game is waiting for it."""
    is_giving = game.is_giver(seat) and not game.running
    if not (is_giving or may_pick_ahead(game, seat)):
        return None
    text, clue = choice_and_clue(situation, game)
    is_awaited = is_giving and game.phase is Phase.PICKING
    # A private number can still change a pick, but other text may be a clue or a remark.
    needs_no_verb = is_awaited or (is_giving and situation.private and not game.honor)
    choices = [text if needs_no_verb else None, picks.after_verb(text, situation.words)]
    for chosen in filter(None, choices):
        if game.honor and (choice := _author_and_text(situation, game, seat, chosen)):
            return Pick(choice, clue)
        number = None if game.honor else number_named(situation, game, seat, chosen)
        if number and (is_awaited or number in numbers_in_hand(game, seat)):
            return Pick(number, clue)
    return None


def is_failed_attempt(situation: Situation, game: Game, seat: SeatId) -> bool:
    """Whether it is like "pick 7", "pick umbrela" or "clue A cold home". "Pick axe" is not."""
    if not may_pick_ahead(game, seat):
        return False
    if game.seats[seat].noted_pick is not None and keyword(situation.text).startswith("clue "):
        return True
    rest = picks.after_verb(situation.text[:LONGEST_PAPER_LINE], situation.words)
    if rest is None:
        return False
    if game.honor:
        return any(situation.names.fitting(word) for word in rest.split())
    line, hand = answers.literal(rest, bet=False), (game.slips[slip] for slip in game.hand(seat))
    return rest[0].isdecimal() or any(doubts.nearest_line([line], slip.text) for slip in hand)


def may_pick_ahead(game: Game, seat: SeatId) -> bool:
    return bool(game.turn) and not game.is_giver(seat) and cluing.has_turn_to_come(game, seat)


def numbers_in_hand(game: Game, seat: SeatId) -> list[int]:
    return [game.slips[slip].number for slip in game.hand(seat)]


def choice_and_clue(situation: Situation, game: Game) -> tuple[str, str]:
    """People send both in one message: "pick 2 !clue A cold home"."""
    typed, prefix = situation.typed, situation.prefix
    choice, _ = picks.split_off_clue(typed.with_ids if game.honor else typed.text, prefix)
    _, clue = picks.split_off_clue(typed.without_spoilers, prefix)
    return choice.replace("\n", " "), clue


def number_named(situation: Situation, game: Game, seat: SeatId, text: str) -> int | None:
    """The number of the slip named. Its text matches only in private, to keep the hand secret."""
    hand = [game.slips[slip] for slip in game.hand(seat)] if situation.private else []
    return picks.in_hand(text, {slip.number: slip.text for slip in hand}, situation.words)


def _author_and_text(
    situation: Situation, game: Game, seat: SeatId, text: str
) -> tuple[SeatId, str] | None:
    authors = [game.slips[held].author for held in game.hand(seat)]
    for order in picks.honor_orders(text) if situation.private else ():
        name, slip = situation.names.split_off(order)
        found = situation.names.fitting(name)
        if slip and len(found) == 1 and found[0] in authors:
            return SeatId(found[0]), picks.honor_slip(slip)
    return None
