"""A guesser's message as a line for their paper."""

from attrs import evolve

from cluesome_chat.game import papers, slips
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.settings import MOST_UNDEALT
from cluesome_chat.game.state import Game, PaperLine
from cluesome_chat.meaning import picking
from cluesome_chat.meaning.situation import Situation
from cluesome_chat.reading import answers
from cluesome_chat.reading import slips as slip_lists
from cluesome_chat.reading.small_talk import stock_phrase

_FEWEST_IN_A_LIST = 3  # Two items may be two guesses, which is for the judge to see.


def private_line(situation: Situation, game: Game) -> PaperLine:
    """Parse a private guess. A failed pick or a list of slips is tagged, so no reveal shows it."""
    seat, line = situation.seat, _read(situation, situation.text)
    if line.kind not in papers.ANSWERS or line.readings[0].bet:
        return line
    if seat is not None and picking.is_failed_attempt(situation, game, seat):
        return evolve(line, kind="preparing")
    return evolve(line, kind="list") if _is_list_of_slips(situation, game, seat) else line


def line_after_go(situation: Situation) -> PaperLine:
    """A countdown's answer: the message's first line, with any bet that follows it."""
    whole = _read(situation, situation.text)
    first = _read(situation, situation.text.partition("\n")[0])
    return whole if whole.readings[0].text == first.readings[0].text else first


def _is_list_of_slips(situation: Situation, game: Game, seat: SeatId | None) -> bool:
    listing, words = slip_lists.read(situation.text, situation.words), situation.words
    items = [item for item in listing.slips[:MOST_UNDEALT] if not stock_phrase(item, words)]
    if seat is None or slips.may_still_write(game, seat) or slips.owed(game, seat):
        return len(items) > 1
    return len(items) >= _FEWEST_IN_A_LIST and not listing.by_commas


def _read(situation: Situation, text: str) -> PaperLine:
    source = situation.message.replaces or situation.message.id
    return answers.read(text, situation.words, situation.prefix, source)
