"""Keywords and numbers, whatever case, punctuation or width a keyboard gave them."""

import re
import unicodedata

WORD = re.compile(r"[^\W_]+(?:['’´`][^\W_]+)*")
_APOSTROPHES = re.compile("['’´`]")
_NUMBER = re.compile(r"[^\w-]*(\d{1,6})\W*")


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def fold_word(word: str) -> str:
    """People leave out apostrophes, so "don't" becomes "dont"."""
    return fold(_APOSTROPHES.sub("", word))


def keyword(text: str) -> str:
    """The text's words alone, folded, with one space between them."""
    return " ".join(map(fold_word, WORD.findall(text)))


def phrases(listing: str) -> frozenset[str]:
    """A set of keywords, from a list with commas."""
    return frozenset(map(keyword, listing.split(",")))


def is_join(text: str) -> bool:
    return bool(re.fullmatch("(i |ill )?join( please| pls| me)?", keyword(text)))


def is_ready(text: str) -> bool:
    return bool(
        re.fullmatch("(ok |im |i am |all )*(ready|done|sent)( now| i think)?", keyword(text))
    )


def number(text: str) -> int | None:
    match = _NUMBER.fullmatch(fold(text))
    return int(match[1]) if match else None
