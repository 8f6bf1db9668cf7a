"""What a guesser's plain text is: an answer, a bet on an earlier one, or only talk."""

import re
import unicodedata
from typing import Literal

from cluesome_chat.game.answers import Reply
from cluesome_chat.game.state import Reading
from cluesome_chat.reading import small_talk
from cluesome_chat.reading.keywords import WORD, keyword, phrases
from cluesome_chat.reading.slips import has_separator, is_list
from cluesome_chat.reading.wrapping import CLOSING_BETS, CLOSING_SMILEYS, NO_BETS, Unwrapped, unwrap

_LONE_BETS = CLOSING_BETS | phrases("""
    bet it, bet that, bet on that, add bet, add a bet, I want to bet, make it a bet
""")
_LONE_NO_BETS = NO_BETS | phrases("unbet, cancel bet, cancel my bet, remove bet, remove my bet")
_ROUND_A_LONE_BET = re.compile(
    r"^((hm+|um+|oh|ok|okay|yes|wait|no wait|actually|sorry|oops|please) )+| please$"
)
_LONGEST_UNWRAPPED = 300  # Anything longer holds no answer, and would be slow to search.


def read(text: str, prefix: str = "!") -> Reply:
    text = re.sub(rf"(?i)(?<=\S) ?{re.escape(prefix)}(?=bet\b)", " !", text)
    if len(text) > _LONGEST_UNWRAPPED:
        return Reply("list") if has_separator(text) else literal(text, bet=False)
    parts = unwrap(text)
    if lone := _lone_bet(text):
        return Reply(lone, parts.readings)
    phrase = small_talk.stock_phrase(text) or small_talk.stock_phrase(parts.core)
    is_talk = bool(phrase) or parts.opens_a_comment or small_talk.is_talk_from_a_guesser(parts.core)
    # A bet makes small talk an answer, unless the word is only part of a question.
    if _asks_about_betting(text) or (is_talk and not parts.readings[0].bet):
        return Reply("giving_up" if phrase == "giving_up" else "small_talk", parts.readings)
    if is_list(parts.core):
        return Reply("list", parts.readings)
    return Reply("answer", parts.readings, may_surprise=is_talk or not _is_as_taught(parts))


def literal(text: str, bet: bool) -> Reply:
    return Reply("answer", (Reading(text, bet),))


def _lone_bet(text: str) -> Literal["bet", "no_bet"] | None:
    bare = CLOSING_SMILEYS.sub("", text)
    if any(unicodedata.category(character) == "So" for character in bare):
        return None  # It is a bet on that emoji.
    words = _ROUND_A_LONE_BET.sub("", keyword(bare))
    if words in _LONE_NO_BETS:
        return "no_bet"
    return "bet" if words in _LONE_BETS and not small_talk.is_personal_question(text) else None


def _asks_about_betting(text: str) -> bool:
    """As "how do I bet?" does. In "Do You Love Me? bet", the question is over before the bet."""
    question, mark, after = text.rpartition("?")
    if mark and WORD.search(after):
        return False
    return "bet" in keyword(text).split()[1:] and small_talk.opens_as_question(question or text)


def _is_as_taught(parts: Unwrapped) -> bool:
    """The bot teaches an answer with "bet" after it. "You bet" only looks like that."""
    is_idiom = keyword(parts.core) == "you" and "bet" in parts.closing
    return not parts.opening and parts.closing <= {"smiley", "bet"} and not is_idiom
