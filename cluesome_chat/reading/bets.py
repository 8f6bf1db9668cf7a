"""The ways to say "bet" and "no bet", and to speak of a bet without making one."""

import re
import unicodedata
from typing import Literal

from cluesome_chat.reading import small_talk
from cluesome_chat.reading.keywords import WORD, keyword, phrases

_BET = """
    bet, betting, I'm betting, with (a|) bet,
    (I|I'll|I'd|I will|I want to|I wanna|I'd like to|I'm going to|I'm gonna) bet"""
_NO_BET = """
    no bet, nobet, (I'm|) not betting, not a bet, without (a|) bet, I'd rather not bet,
    (I|) (don't|do not|won't|will not|wouldn't|would not|don't want to|don't wanna) bet"""

OPENING_BETS = phrases(_BET, "(on|)")
OPENING_NO_BETS = phrases(_NO_BET)
CLOSING_BETS = phrases("(and|)", _BET, "(on it|on that|)")
CLOSING_NO_BETS = phrases("(but|)", _NO_BET, "(on it|on that|)")

# Beside an answer these words could be part of it, so they count only by themselves.
_LONE_BETS = CLOSING_BETS | phrases("""
    (I|I'll|) bet (it|that), (add|place|make it) (a|) bet, let's bet
""")
_LONE_NO_BETS = CLOSING_NO_BETS | phrases("""
    unbet, no betting, (cancel|remove|undo|withdraw) (my|the|that|) bet,
    (drop|scratch|forget) (my|the|that) bet,
    take (back|off) (my|the|that|) bet, take (my|the|that) bet (back|off)
""")
_ROUND_A_LONE_BET = re.compile(
    r"^((hm+|um+|oh|ok|okay|yes|yeah|yep|yup|sure|nah|nope|no wait|no(?= no)|wait|actually|sorry"
    r"|oops|please|also|so|lol) )+"
    r"|( (please|pls|thanks|thank you|lol|haha|too|as well|then|after all|this time|on this"
    r"|on (this|that) one))+$"
)
_QUESTION_ABOUT_A_BET = re.compile(
    r"(?:is|are|was|do|does|did|can|should|what|whats|how|when|why) (?:\w+ )*(?:to|a|the|my) bet\b"
)


def lone_bet(text: str) -> Literal["bet", "no_bet"] | None:
    """Whether a message is nothing but a bet on the answer already given, or its withdrawal."""
    bare = small_talk.CLOSING_SMILEYS.sub("", text)
    if any(unicodedata.category(character) == "So" for character in bare):
        return None  # It is a bet on that emoji.
    words = _ROUND_A_LONE_BET.sub("", keyword(bare))
    if words in _LONE_NO_BETS:
        return "no_bet"
    return "bet" if words in _LONE_BETS and not small_talk.is_personal_question(text) else None


def is_question_about_bets(text: str) -> bool:
    """As "how do I bet?" is. In "Do You Love Me? bet", the question is over before the bet."""
    question, mark, after = text.rpartition("?")
    words = keyword(text)
    if (mark and WORD.search(after)) or "bet" not in words.split()[1:]:
        return False
    if words.endswith(" with a bet"):
        return False
    return (
        small_talk.opens_as_question(question or text)
        or bool(_QUESTION_ABOUT_A_BET.match(words))
        or (bool(mark) and words.endswith((" to bet", " a bet")))
    )
