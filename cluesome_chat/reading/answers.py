"""What a guesser's plain text may mean.

An answer is a core with wrapping at either end: hedges, a bet, a smiley. The wrapping is taken off
a piece at a time. The bare core is the likeliest reading, and each stage on the way is another,
since "maybe" belongs to "Call Me Maybe". So every reading holds the same core.
"""

import re
from typing import Literal, NamedTuple

from cluesome_chat.game.answers import Reply
from cluesome_chat.game.state import Reading
from cluesome_chat.reading import small_talk
from cluesome_chat.reading.keywords import WORD, fold_word, keyword, phrases
from cluesome_chat.reading.slips import has_separator

_Wrapping = Literal["hedge", "smiley", "bet", "no_bet"]

_BETS = phrases("bet, I bet, I'll bet, betting, I'm betting, with bet, with a bet, and bet")
_NO_BETS = phrases("no bet, nobet, not betting, not a bet, without bet, without a bet, don't bet")
_LONE_BETS = _BETS | phrases("""
    bet it, bet that, bet on it, bet on that, I bet on it, add bet, add a bet, ok bet, yes bet,
    bet please, please bet, I want to bet, make it a bet, actually bet, oh and bet
""")
_LONE_NO_BETS = _NO_BETS | phrases("""
    unbet, cancel bet, cancel my bet, remove bet, remove my bet, no bet please, actually no bet
""")
_EITHER_END = "maybe, perhaps, probably, possibly, I think, I guess, actually, hmm, hm, lol, idk"
_OPENING_HEDGES = phrases(f"""{_EITHER_END},
    is it, could it be, might it be, would it be, it's, it is, it must be, it might be, must be,
    gotta be, I'd say, I'll say, my guess is, my answer is, the answer is, how about, what about,
    do you mean, I mean, I meant, no wait, make that, hmmm, um, umm, uh, erm
""")
_CLOSING_HEDGES = phrases(f"""{_EITHER_END},
    or something, not sure, for sure, final answer, haha, lmao, please, pls
""")
# These are hedges only when punctuation sets them off. "No sweat" is not a guess at "sweat".
_OPENING_ASIDES = phrases("ok, okay, oh, ah, no, wait, well, sorry, oops, answer, guess")
_CLOSING_ASIDES = phrases("right, no, yes, ok, thanks, thx, sorry")

_OPENINGS: dict[str, _Wrapping] = {
    **dict.fromkeys(_OPENING_HEDGES | _OPENING_ASIDES, "hedge"),
    **dict.fromkeys(_BETS | phrases("bet on, I bet on, betting on"), "bet"),
    **dict.fromkeys(_NO_BETS, "no_bet"),
}
_CLOSINGS: dict[str, _Wrapping] = {
    **dict.fromkeys(_CLOSING_HEDGES | _CLOSING_ASIDES, "hedge"),
    **dict.fromkeys(_BETS, "bet"),
    **dict.fromkeys(_NO_BETS, "no_bet"),
}
_LONGEST_PHRASE, _MOST_PIECES = 3, 4

_CLOSING_SMILEYS = re.compile(rf"(?:\s*(?:{small_talk.SMILEY})){{1,8}}\s*$")
_SET_OFF = re.compile(r"[,:;.!?…–—\n(，、。：]|\s-")
_MARK = r"[-–—,:;.!?…=/|，、。：！]"
# The marks that touch a keyword, or stand alone beside it. Those on the core, as in "C++" and
# "-40", are the core's.
_AFTER_OPENING = re.compile(rf"[^\w\s]*\s+(?:{_MARK}+\s+(?=\S))*|{_MARK}*")
_BEFORE_CLOSING = re.compile(rf"(?:[,;:，、]?(?:\s+{_MARK}+)*\s+[^\w\s]*|[-–—,;:.!(\[，、！（]*)$")


class _Cut(NamedTuple):
    """Where the text starts or ends once a piece of wrapping is off."""

    at: int
    wrapping: _Wrapping | None = None


def read(text: str, prefix: str = "!") -> Reply:
    text = re.sub(rf"(?i)(?<=\S) ?{re.escape(prefix)}(?=bet\b)", " !", text)
    starts, ends = _unwrap(text)
    readings = _readings(text, starts, ends)
    core = text[starts[-1].at : ends[-1].at]
    wrapping = {cut.wrapping for cut in (*starts, *ends)}
    bare = _CLOSING_SMILEYS.sub("", text)
    if re.fullmatch(r"[\w\s!-/:-@\[-`{-~“”‘’…。！]*", bare):  # With an emoji, it is a bet on that.
        if keyword(bare) in _LONE_BETS and not small_talk.is_personal_question(text):
            return Reply("bet", readings)
        if keyword(bare) in _LONE_NO_BETS:
            return Reply("no_bet", readings)
    talk = small_talk.stock_phrase(text) or small_talk.stock_phrase(core)
    # A bet makes small talk an answer, unless the word is only part of a question.
    is_bet = readings[0].bet and not _asks_about_betting(text)
    if talk and not is_bet:
        return Reply("giving_up" if talk == "giving_up" else "small_talk", readings)
    if _asks_about_betting(text) or (small_talk.is_personal_question(core) and not is_bet):
        return Reply("small_talk", readings)
    if has_separator(core):
        return Reply("list", readings)
    usual_bet = starts[-1].wrapping is None and not talk and keyword(core) != "you"
    may_surprise = bool(wrapping & {"hedge", "no_bet"}) or (is_bet and not usual_bet)
    return Reply("answer", readings, may_surprise)


def literal(text: str, bet: bool) -> Reply:
    return Reply("answer", (Reading(text, bet),))


def _asks_about_betting(text: str) -> bool:
    """As "how do I bet?" does. In "Do You Love Me? bet", the question is over before the bet."""
    question, mark, after = text.rpartition("?")
    if mark and WORD.search(after):
        return False
    return "bet" in keyword(text).split()[1:] and small_talk.opens_as_question(question or text)


def _unwrap(text: str) -> tuple[list[_Cut], list[_Cut]]:
    """The places at which the answer may start, and may end, outermost first."""
    starts, ends = [_Cut(0)], [_Cut(len(text))]
    while len(ends) <= _MOST_PIECES and (cut := _closing(text[: ends[-1].at])):
        if cut.wrapping in ("bet", "no_bet") and _has_bet_word(ends):
            break
        ends.append(cut)
    inner = text[: ends[-1].at]
    while len(starts) <= _MOST_PIECES and (cut := _opening(inner, starts[-1].at)):
        if cut.wrapping in ("bet", "no_bet") and _has_bet_word(starts):
            break
        starts.append(cut)
    return starts, ends


def _has_bet_word(cuts: list[_Cut]) -> bool:
    return any(cut.wrapping in ("bet", "no_bet") for cut in cuts)


def _closing(text: str) -> _Cut | None:
    if (smileys := _CLOSING_SMILEYS.search(text)) and smileys.start():
        return _Cut(smileys.start(), "smiley")
    words = list(WORD.finditer(text))[-_LONGEST_PHRASE:]
    for first in range(len(words)):
        phrase = " ".join(fold_word(word[0]) for word in words[first:])
        before = text[: words[first].start()]
        marks = _BEFORE_CLOSING.search(before)
        if phrase in _CLOSINGS and marks and marks.start():
            is_set_off = _SET_OFF.search(before[marks.start() - 1 :])
            if is_set_off or phrase not in _CLOSING_ASIDES:
                return _Cut(marks.start(), _CLOSINGS[phrase])
    return None


def _opening(text: str, start: int) -> _Cut | None:
    words = list(WORD.finditer(text, start))[:_LONGEST_PHRASE]
    for count in range(len(words), 0, -1):
        phrase = " ".join(fold_word(word[0]) for word in words[:count])
        marks = _AFTER_OPENING.match(text, words[count - 1].end())
        if phrase in _OPENINGS and marks and marks.end() < len(text):
            is_set_off = _SET_OFF.search(marks[0])
            if is_set_off or phrase not in _OPENING_ASIDES:
                return _Cut(marks.end(), _OPENINGS[phrase])
    return None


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
