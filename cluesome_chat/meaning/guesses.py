"""A guesser's message as a line for their paper."""

from attrs import evolve

from cluesome_chat.game import papers, slips
from cluesome_chat.game.state import Game, PaperLine
from cluesome_chat.meaning import picking
from cluesome_chat.meaning.situation import Situation
from cluesome_chat.reading import answers
from cluesome_chat.reading import slips as slip_lists

_FEWEST_IN_A_LIST = 3  # Two items may be two guesses, which is for the judge to see.


def private_line(situation: Situation, game: Game) -> PaperLine:
    """What may hold a secret of theirs is never published, unless they have bet on it."""
    seat, line = situation.seat, _read(situation, situation.text)
    if seat is None or line.kind not in papers.ANSWERS or line.readings[0].bet:
        return line
    if picking.is_failed_attempt(situation, game, seat):
        return evolve(line, kind="preparing")
    listing = slip_lists.read(situation.text, situation.words)
    is_writing = slips.may_still_write(game, seat) or slips.owed(game, seat)
    is_list = len(listing.slips) >= _FEWEST_IN_A_LIST and not listing.by_commas
    return evolve(line, kind="list") if is_list or (is_writing and listing.slips[1:]) else line


def line_after_go(situation: Situation) -> PaperLine:
    """Only the first line counts, unless the rest is its bet."""
    whole = _read(situation, situation.text)
    first = _read(situation, situation.text.partition("\n")[0])
    return whole if whole.readings[0].text == first.readings[0].text else first


def _read(situation: Situation, text: str) -> PaperLine:
    source = situation.message.replaces or situation.message.id
    return answers.read(text, situation.words, situation.prefix, source)
