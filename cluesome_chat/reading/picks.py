"""Which slip of a hand a message chooses."""

import re
from collections.abc import Mapping

from cluesome_chat.game.matching import key
from cluesome_chat.reading.keywords import WORD, keyword, number
from cluesome_chat.reading.small_talk import stock_phrase
from cluesome_chat.reading.vocabulary import LONGEST_PHRASE, Vocabulary, cores

_BEFORE_AN_HONOR_SLIP = re.compile(
    r"(?i)^(?:(?:gave|sent)(?: me)?:?|wrote:?|slip(?::| is:?| was)|[-–—:]) "
)


def after_verb(text: str, words: Vocabulary) -> str | None:
    """What follows "pick", if the text begins with that."""
    for word in list(WORD.finditer(text))[:LONGEST_PHRASE]:
        if keyword(text[: word.end()]) in words.pick:
            return text[word.end() :].lstrip(" :,") or None
    return None


def as_number(text: str, words: Vocabulary) -> int | None:
    if stock_phrase(text, words):  # "Wait one" picks nothing.
        return None
    named = (number(core) or words.numbers.get(core) for core in cores(text, words.round_a_number))
    return next(filter(None, named), None)


def split_off_clue(text: str, prefix: str) -> tuple[str, str]:
    """What comes before and after a `clue` command in the middle of the text."""
    marker = re.search(rf"(?i),?\s(?:(?:and|then) )?{re.escape(prefix)}clue:?\s", text)
    return (text[: marker.start()], text[marker.end() :]) if marker else (text, "")


def in_hand(text: str, hand: Mapping[int, str], words: Vocabulary) -> int | None:
    """The number of the slip that is named by a number, by its text, or by both as listed."""
    if (chosen := as_number(text, words)) in hand and number(text):
        return chosen
    without_author = text.rpartition(" (")[0] or text
    typed = {key(text), key(without_author)}
    by_text = (n for n, slip in hand.items() if typed & {key(slip), key(f"{n} {slip}")})
    return next(by_text, chosen)


def honor_orders(text: str) -> list[str]:
    """The text, and also its "AUTHOR SLIP" order if it was typed as "SLIP from AUTHOR"."""
    slip, _, author = text.rpartition(" from ")
    return [text, f"{author} {slip}"] if slip else [text]


def honor_slip(after_author: str) -> str:
    return _BEFORE_AN_HONOR_SLIP.sub("", after_author)
