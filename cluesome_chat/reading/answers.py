"""What a guesser's plain text is: an answer, a bet on an earlier one, or only talk.

A bet or a plain hedge comes off either end of an answer. What is left is the likeliest reading,
and each stage on the way is another, since "bet" belongs to "Bet the farm". Nothing else is guessed
at: what is still near the slip goes to the judge.
"""

import re
import unicodedata
from typing import Literal, NamedTuple

from cluesome_chat.game.matching import UNSPACED
from cluesome_chat.game.settings import LONGEST_PAPER_LINE
from cluesome_chat.game.state import LineKind, PaperLine, Reading
from cluesome_chat.reading import small_talk
from cluesome_chat.reading.cleaning import is_too_long
from cluesome_chat.reading.keywords import WORD, keyword
from cluesome_chat.reading.vocabulary import LONGEST_PHRASE, Vocabulary

_BET_WITH_NO_SPACE = re.compile(
    rf"(?<={UNSPACED.pattern})(?=(?i:bet|ｂｅｔ))|(?<=^(?i:bet))(?={UNSPACED.pattern})"
)
# The marks between an answer and a keyword. Those on the answer, as in "C++" and "-40", stay.
_AFTER_KEYWORD = re.compile(r"[^\w\s]*\s+(?:[-–—,:;.!?…=]+\s+)*|[-–—,:;.!…，、。：！]*")
_BEFORE_KEYWORD = re.compile(
    r"(?:[,;:，、]?(?:\s[-–—,:;.!…=/|]+)*\s[^\w\s]*|[-–—,;:.!(\[，、！（]*)$"
)
_MOST_PIECES = 3  # At each end.


class _Cut(NamedTuple):
    """Where the text starts or ends once a bet or a hedge is off."""

    at: int
    what: Literal["bet", "no_bet", "hedge", None] = None


def read(message: str, words: Vocabulary, prefix: str = "!", source: str = "") -> PaperLine:
    typed = " ".join(message.split())
    if is_too_long(typed, LONGEST_PAPER_LINE):
        return literal(typed, False, source)
    spaced = re.sub(rf"(?i)(?<=\S) ?{re.escape(prefix)}(?=bet\b)", " !", typed)
    bare = " ".join(small_talk.without_smileys(_BET_WITH_NO_SPACE.sub(" ", spaced)).split())
    has_words = bool(keyword(bare)) and not _lone_bet(bare, words)
    # With no other word, a smiley is the answer, as in "🙈 bet".
    text = bare if has_words else _BET_WITH_NO_SPACE.sub(" ", spaced)
    is_correction = text.startswith("*") != text.endswith("*") and text.count("*") == 1
    readings, has_bet_word = _readings(text.strip("* ") if is_correction else text, words)
    kind = _lone_bet(bare, words) or _talk(typed, readings[0], words)
    if kind is None:
        kind = "correction" if is_correction and not has_bet_word else "answer"
    elif kind == "remark" and has_bet_word and not readings[0].bet:  # As in "nah, no bet".
        kind = "no_bet"
    as_typed = () if any(each.text == typed for each in readings) else (Reading(typed),)
    return PaperLine(kind, typed, (*readings, *as_typed), source)


def literal(text: str, bet: bool, source: str = "") -> PaperLine:
    return PaperLine("answer", text, (Reading(text, bet),), source)


def _lone_bet(text: str, words: Vocabulary) -> LineKind | None:
    if any(unicodedata.category(character) == "So" for character in text):
        return None  # It is a bet on that emoji.
    if words.says(text, words.no_bet):
        return "no_bet"
    return "bet" if words.says(text, words.bet) else None


def _talk(text: str, likeliest: Reading, words: Vocabulary) -> LineKind | None:
    """Classify chat, or return None for an answer. A bet makes a stock phrase an answer."""
    phrase = small_talk.stock_phrase(text, words)
    if phrase is None and not likeliest.bet:
        phrase = small_talk.stock_phrase(likeliest.text, words)
    if phrase:
        return "giving_up" if phrase == "giving_up" else "remark"
    if not small_talk.is_question(text, words) or small_talk.is_title(text):
        return None
    if likeliest.bet:
        is_about_the_bet = small_talk.has_question_mark(text) or small_talk.has_pronoun(text, words)
        return "question" if is_about_the_bet else None
    return "question" if small_talk.has_pronoun(likeliest.text, words) else None


def _readings(text: str, words: Vocabulary) -> tuple[tuple[Reading, ...], bool]:
    """Return the readings, most stripped first, and whether a bet word was stripped."""
    ends, starts = [_Cut(len(text))], [_Cut(0)]
    for _ in range(_MOST_PIECES):
        ends += _fresh(_closings(text[: ends[-1].at], words), ends)
    for _ in range(_MOST_PIECES):
        starts += _fresh(_openings(text[: ends[-1].at], starts[-1].at, words), starts)
    came_off = {cut.what for cut in (*starts, *ends)}
    readings = []
    for opened in range(len(starts), 0, -1):
        for closed in range(len(ends), 0, -1):
            outside = {cut.what for cut in (*starts[:opened], *ends[:closed])}
            core = text[starts[opened - 1].at : ends[closed - 1].at]
            if "hedge" in outside:  # The marks of "¿es un iglú?" belong to the hedge.
                core = core.strip("?？¿ ") or core
            readings.append(Reading(core, "bet" in outside and "no_bet" not in came_off))
    return tuple(readings), bool(came_off & {"bet", "no_bet"})


def _fresh(more: list[_Cut], made: list[_Cut]) -> list[_Cut]:
    """Only one bet comes off each end, so that "you bet bet" is a bet on "you bet"."""
    has_bet = any(cut.what in ("bet", "no_bet") for cut in made)
    return [cut for cut in more if cut.what == "hedge" or not has_bet]


def _closings(text: str, words: Vocabulary) -> list[_Cut]:
    """The cuts for a trailing bet or hedge, shortest first: "bet", and then "I bet"."""
    found, cuts = list(WORD.finditer(text)), []
    for first in reversed(range(len(found))[-LONGEST_PHRASE:]):
        start = found[first].start()
        if "," in text[start : found[-1].start()]:  # As in "trash can, I bet".
            break
        what = _what_is(text[start:], words, words.after_an_answer)
        marks = what and _BEFORE_KEYWORD.search(text, max(0, start - 12), start)
        if not (marks and marks.start()):
            continue
        # With no mark to set it off, one word may end a title, as in "Call me maybe".
        is_bare_word = first == len(found) - 1 and marks[0] == " " and text[-1] != "?"
        with_neighbour = text[found[max(0, first - 1)].start() :]
        if what != "hedge" or not (is_bare_word or small_talk.is_title(with_neighbour)):
            cuts.append(_Cut(marks.start(), what))
    return cuts


def _openings(text: str, start: int, words: Vocabulary) -> list[_Cut]:
    found, cuts = list(WORD.finditer(text, start))[: LONGEST_PHRASE + 1], []
    for word, following in zip(found, [*found[1:], *found[-1:]], strict=True):
        what = _what_is(text[start : word.end()], words, words.before_an_answer)
        marks = what and _AFTER_KEYWORD.match(text, word.end())
        is_title = what == "hedge" and small_talk.is_title(text[start : following.end()])
        if marks and marks.end() < len(text) and not is_title:
            cuts.append(_Cut(marks.end(), what))
    return cuts


def _what_is(
    text: str, words: Vocabulary, hedges: frozenset[str]
) -> Literal["bet", "no_bet", "hedge", None]:
    phrase = keyword(text)
    if phrase in words.no_bet:
        return "no_bet"
    if phrase in words.bet:
        return "bet"
    return "hedge" if phrase in hedges else None
