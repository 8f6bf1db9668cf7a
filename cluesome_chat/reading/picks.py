"""Which slip of a hand a message chooses."""

import re
from collections.abc import Mapping

from cluesome_chat.game.matching import key
from cluesome_chat.reading.keywords import WORD, fold_word, keyword, number, phrases
from cluesome_chat.reading.small_talk import stock_phrase

_PICK = phrases("pick, I pick, I'll pick")
_OTHER_VERBS = phrases("I choose, I'll choose, I'll take, I'll go with")
_LONGEST_VERB = 3
_NUMBER_WORDS = {
    "one": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "first": 1,
    "second": 2,
    "third": 3,
    "fourth": 4,
    "1st": 1,
    "2nd": 2,
    "3rd": 3,
    "4th": 4,
}
_AROUND_A_NUMBER = re.compile(
    r"(?:(?:ok|hmm|no|wait|sorry|actually|make it|the|number|slip) )*(\w+?)(?: one)?"
    r"(?: please| pls| then| instead)?"
)
_BEFORE_AN_HONOR_SLIP = re.compile(
    r"(?i)^(?:(?:gave|sent)(?: me)?:?|wrote:?|slip(?::| is:?| was)|[-–—:]) "
)


def after_verb(text: str, may_be_answer: bool = False) -> str | None:
    """What follows "pick", if the text begins with that. "I'll go with" can open an answer too."""
    verbs = _PICK if may_be_answer else _PICK | _OTHER_VERBS
    words = list(WORD.finditer(text))[:_LONGEST_VERB]
    for count in range(1, len(words) + 1):
        if " ".join(fold_word(word[0]) for word in words[:count]) in verbs:
            return text[words[count - 1].end() :].lstrip(" :,") or None
    return None


def as_number(text: str) -> int | None:
    match = _AROUND_A_NUMBER.fullmatch(keyword(text))
    if match is None or stock_phrase(text):  # "Wait one" picks nothing.
        return None
    return number(match[1]) or _NUMBER_WORDS.get(match[1])


def split_off_clue(text: str, prefix: str) -> tuple[str, str]:
    """What comes before and after a `clue` command in the middle of the text."""
    marker = re.search(rf"(?i),?\s(?:(?:and|then) )?{re.escape(prefix)}clue:?\s", text)
    return (text[: marker.start()], text[marker.end() :]) if marker else (text, "")


def in_hand(text: str, hand: Mapping[int, str]) -> int | None:
    """The number of the slip that is named by its number, its text, or both as the bot lists it."""
    if (chosen := as_number(text)) in hand and number(text):
        return chosen
    without_author = text.rpartition(" (")[0] or text
    typed = {key(text), key(without_author)}
    by_text = (n for n, slip in hand.items() if typed & {key(slip), key(f"{n} {slip}")})
    return next(by_text, chosen if chosen in hand else None)


def honor_orders(text: str) -> list[str]:
    """The text as "AUTHOR SLIP", and then as that if it was put as "SLIP from AUTHOR"."""
    slip, _, author = text.rpartition(" from ")
    return [text, f"{author} {slip}"] if slip else [text]


def honor_slip(after_author: str) -> str:
    return _BEFORE_AN_HONOR_SLIP.sub("", after_author)
