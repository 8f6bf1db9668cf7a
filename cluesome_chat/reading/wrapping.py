"""Taking the wrapping off an answer: hedges, a bet, small talk and smileys, at either end.

It comes off a piece at a time. The bare core is the likeliest reading, and each stage on the way is
another, since "maybe" belongs to "Call Me Maybe". So every reading holds the same core.
"""

import itertools
import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from attrs import frozen

from cluesome_chat.game.state import Reading
from cluesome_chat.reading import bets, small_talk
from cluesome_chat.reading.keywords import WORD, fold_word, keyword, phrases

_Wrapping = Literal["hedge", "comment", "smiley", "bet", "no_bet"]

_EITHER_END = """
    maybe, perhaps, probably, possibly, definitely, obviously, actually, hmm, hm, lol, idk, sorry,
    I (think|guess|reckon|believe), I'm (pretty|fairly|) sure, pretty sure"""
_OPENING_HEDGES = phrases(f"""{_EITHER_END},
    oh, ooh, ah, ok, okay, yeah, wait, no wait, hmmm, um, umm, uh, erm, or, make that,
    (is|was) it, (could|might|would) it be, it's, it is, (it|) (must|might|has to) be, gotta be,
    I think is, (my guess|my answer|the answer|answer) is, (how|what) about, I (mean|meant),
    (I|I'd|I'll) (say|guess), (I'll|I'd) go with,
    (I'm|I am) (guessing|thinking|thinking of|going with),
    (I'm|I am|) (going to|gonna) (say|guess|go with), do you mean
""")
_CLOSING_HEDGES = phrases(f"""{_EITHER_END},
    or something, not sure, for sure, final answer, haha, lmao, please, pls, thanks, thank you,
    do you think
""")
# These may as well open a comment, so they leave it small talk: "this is fun".
_UNSURE_OPENINGS = phrases("""
    (this|that|what|who) is, that's, (is|was) (this|that), can I say, are you thinking of,
    (I'm|I am|) not sure but
""")

_OPENINGS: dict[str, _Wrapping] = {
    **dict.fromkeys(_OPENING_HEDGES, "hedge"),
    **dict.fromkeys(_UNSURE_OPENINGS, "comment"),
    **dict.fromkeys(bets.OPENING_BETS, "bet"),
    **dict.fromkeys(bets.OPENING_NO_BETS, "no_bet"),
}
_CLOSINGS: dict[str, _Wrapping] = {
    **dict.fromkeys(_CLOSING_HEDGES, "hedge"),
    **dict.fromkeys(bets.CLOSING_BETS, "bet"),
    **dict.fromkeys(bets.CLOSING_NO_BETS | phrases("(how do|can|should) I bet"), "no_bet"),
}
# Small talk is wrapping too where punctuation sets it off. "No sweat" is no guess at "sweat".
_BREAK = re.compile(r"[,:.!?…]+\s+|\s*[，、。\n]\s*|\s+[-–—]\s+")
_LABELS = phrases("answer, my answer, guess, my guess, right")
_LONGEST_PHRASE = max(len(phrase.split()) for phrase in (*_OPENINGS, *_CLOSINGS))
_MOST_PIECES = 4  # At each end.

_MARK = r"[-–—,:;.!?…=/|，、。：！]"
# The marks that touch a keyword, or stand alone beside it. Those on the core, as in "C++" and
# "-40", are the core's.
_AFTER_OPENING = re.compile(rf"[^\w\s]*\s+(?:{_MARK}+\s+(?=\S))*|{_MARK}*")
_BEFORE_CLOSING = re.compile(rf"(?:[,;:，、]?(?:\s+{_MARK}+)*\s+[^\w\s]*|[-–—,;:.!(\[，、！（]*)$")


class _Cut(NamedTuple):
    """Where the text starts or ends once a piece of wrapping is off."""

    at: int
    wrapping: _Wrapping | None = None


@frozen
class Unwrapped:
    readings: tuple[Reading, ...]  # The innermost first.
    core: str
    opening: frozenset[_Wrapping]
    closing: frozenset[_Wrapping]
    opens_a_comment: bool  # What came off the front may be the start of a sentence.


def unwrap(text: str) -> Unwrapped:
    ends = _cuts(len(text), lambda at: _closing(text[:at]))
    # In "is it Sorry?", what looks like a closing hedge is all that there is to answer with.
    while ends[-1].wrapping == "hedge" and _is_all_opening(text[: ends[-1].at]):
        ends.pop()
    starts = _cuts(0, lambda at: _opening(text[: ends[-1].at], at))
    return Unwrapped(
        readings=_readings(text, starts, ends),
        core=text[starts[-1].at : ends[-1].at],
        opening=frozenset(cut.wrapping for cut in starts if cut.wrapping),
        closing=frozenset(cut.wrapping for cut in ends if cut.wrapping),
        opens_a_comment=any(
            cut.wrapping == "comment" and small_talk.is_talk_from_a_guesser(text[before.at :])
            for before, cut in itertools.pairwise(starts)
        ),
    )


def _is_all_opening(text: str) -> bool:
    starts = _cuts(0, lambda at: _opening(text, at))
    return any(keyword(text[start.at :]) in _OPENINGS for start in starts)


def _cuts(edge: int, next_cuts: Callable[[int], list[_Cut]]) -> list[_Cut]:
    """Only one bet comes off each end, so that "you bet bet" is a bet on "you bet"."""
    cuts = [_Cut(edge)]
    for _ in range(_MOST_PIECES):
        more = next_cuts(cuts[-1].at)
        if not more or (_has_bet_word(cuts) and _has_bet_word(more)):
            break
        cuts += more
    return cuts


def _has_bet_word(cuts: list[_Cut]) -> bool:
    return any(cut.wrapping in ("bet", "no_bet") for cut in cuts)


def _closing(text: str) -> list[_Cut]:
    if (smileys := small_talk.CLOSING_SMILEYS.search(text)) and smileys.start():
        return [_Cut(smileys.start(), "smiley")]
    cuts = _closing_phrases(text)
    for mark in list(_BREAK.finditer(text))[-1:]:
        if _is_aside(text[mark.end() :], text[: mark.start()]):
            # Only the end of it may be wrapping, as in "Dr. No I think".
            hedges = [cut for cut in cuts if cut.wrapping == "hedge" and cut.at > mark.end()]
            return [*hedges, _Cut(mark.start(), "hedge")]
    return cuts


def _closing_phrases(text: str) -> list[_Cut]:
    """Each phrase that fits, shortest first: "The King and I bet" may end in "bet" or "I bet"."""
    words, cuts = list(WORD.finditer(text))[-_LONGEST_PHRASE:], []
    for first in reversed(range(len(words))):
        if "," in text[words[first].start() : words[-1].start()]:  # As in "trash can, I bet".
            break
        phrase = " ".join(fold_word(word[0]) for word in words[first:])
        marks = phrase in _CLOSINGS and _BEFORE_CLOSING.search(text[: words[first].start()])
        if marks and marks.start():
            cuts.append(_Cut(marks.start(), _CLOSINGS[phrase]))
    return cuts


def _opening(text: str, start: int) -> list[_Cut]:
    words, cuts = list(WORD.finditer(text, start))[:_LONGEST_PHRASE], []
    for count in range(1, len(words) + 1):
        phrase = " ".join(fold_word(word[0]) for word in words[:count])
        marks = phrase in _OPENINGS and _AFTER_OPENING.match(text, words[count - 1].end())
        if marks and marks.end() < len(text):
            cuts.append(_Cut(marks.end(), _OPENINGS[phrase]))
    mark = _BREAK.search(text, start)
    if not cuts and mark and _is_aside(text[start : mark.start()], text[mark.end() :]):
        return [_Cut(mark.end(), "hedge")]
    return cuts


def _is_aside(part: str, rest: str) -> bool:
    if not WORD.search(part) or not rest or small_talk.stock_phrase(rest):
        return False
    if small_talk.stock_phrase(part) == "greeting" and rest[0].isupper():  # "Hello, Dolly"
        return False
    return keyword(part) in _LABELS or small_talk.is_talk_from_a_guesser(part)


def _readings(text: str, starts: list[_Cut], ends: list[_Cut]) -> tuple[Reading, ...]:
    """Innermost first. Only one that leaves the word "bet" outside it is a bet."""
    refuses_bet = any(cut.wrapping == "no_bet" for cut in (*starts, *ends))
    readings = []
    for opened in range(len(starts), 0, -1):
        for closed in range(len(ends), 0, -1):
            outside = (*starts[:opened], *ends[:closed])
            bet = any(cut.wrapping == "bet" for cut in outside) and not refuses_bet
            words = " ".join(text[starts[opened - 1].at : ends[closed - 1].at].split())
            # The mark of "is it igloo?" belongs to the hedge.
            readings.append(Reading(words.rstrip("?？ ") or words if opened > 1 else words, bet))
    return tuple(readings)
