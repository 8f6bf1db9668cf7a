"""What a guesser's plain text is: an answer, a bet on an earlier one, or only talk."""

import re

from cluesome_chat.game.answers import Reply
from cluesome_chat.game.state import Reading
from cluesome_chat.reading import bets, small_talk
from cluesome_chat.reading.keywords import keyword
from cluesome_chat.reading.slips import has_separator, is_list
from cluesome_chat.reading.wrapping import Unwrapped, unwrap

# Chinese, Japanese, Korean and Thai keyboards put no space between their words and a Latin one.
_NO_SPACES = "[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"
_BET_WITH_NO_SPACE = re.compile(
    rf"(?<={_NO_SPACES})(?=(?i:bet|ｂｅｔ)\W*$)|(?<=^(?i:bet))(?={_NO_SPACES})"
)
_LONGEST_UNWRAPPED = 300  # Anything longer holds no answer, and would be slow to search.


def read(text: str, prefix: str = "!") -> Reply:
    text = re.sub(rf"(?i)(?<=\S) ?{re.escape(prefix)}(?=bet\b)", " !", text)
    text = _BET_WITH_NO_SPACE.sub(" ", text)
    if len(text) > _LONGEST_UNWRAPPED:
        return Reply("list") if has_separator(text) else literal(text, bet=False)
    parts = unwrap(text)
    if lone := bets.lone_bet(text):
        return Reply(lone, parts.readings)
    phrase = small_talk.stock_phrase(text) or small_talk.stock_phrase(parts.core)
    is_talk = bool(phrase) or small_talk.is_automatic(text) or _wraps_talk(parts)
    # A bet makes small talk an answer, unless the word is only part of a question.
    if bets.is_question_about_bets(text) or (is_talk and not parts.readings[0].bet):
        return Reply("giving_up" if phrase == "giving_up" else "small_talk", parts.readings)
    if is_list(parts.core):
        return Reply("list", parts.readings)
    return Reply("answer", parts.readings, may_surprise=is_talk or not _is_as_taught(parts))


def literal(text: str, bet: bool) -> Reply:
    return Reply("answer", (Reading(text, bet),))


def _wraps_talk(parts: Unwrapped) -> bool:
    is_hedged = "hedge" in parts.opening | parts.closing
    return (
        parts.opens_a_comment
        or small_talk.is_talk_from_a_guesser(parts.core)
        or (is_hedged and small_talk.names_nothing(parts.core))
    )


def _is_as_taught(parts: Unwrapped) -> bool:
    """The bot teaches an answer with "bet" after it. "You bet" only looks like that."""
    is_idiom = keyword(parts.core) == "you" and "bet" in parts.closing
    return not parts.opening and parts.closing <= {"smiley", "bet"} and not is_idiom
