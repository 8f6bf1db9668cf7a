"""Keywords and numbers, whatever case, punctuation or width a keyboard gave them."""

import itertools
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


def phrases(*listings: str) -> frozenset[str]:
    """A set of keywords, from a list with commas in which "(a|b|)" is a, b or nothing.

    With several lists, each keyword is made of one from each in turn.
    """
    choices = (
        [form for entry in listing.split(",") for form in _forms(entry)] for listing in listings
    )
    return frozenset(" ".join(filter(None, parts)) for parts in itertools.product(*choices))


def _forms(entry: str) -> list[str]:
    pieces = (piece.split("|") for piece in re.split("[()]", entry))
    return [keyword(" ".join(words)) for words in itertools.product(*pieces)]


def is_join(text: str) -> bool:
    return bool(re.fullmatch("(i |ill )?join( please| pls| me)?", keyword(text)))


def is_pass(text: str) -> bool:
    """With anything else, as in "___ Pass", it may be a clue."""
    return bool(re.fullmatch(r"(ok,? )?(i |i['’]?ll )?pass( then)?[.!。]*", fold(text)))


def is_ready(text: str) -> bool:
    return bool(
        re.fullmatch("(ok |im |i am |all )*(ready|done|sent)( now| i think)?", keyword(text))
    )


def number(text: str) -> int | None:
    match = _NUMBER.fullmatch(fold(text))
    return int(match[1]) if match else None
