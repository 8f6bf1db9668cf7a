"""Keywords and numbers, whatever case, accents, punctuation or width a keyboard gave them."""

import re
import unicodedata

WORD = re.compile(r"[^\W_]+(?:['’´`][^\W_]+)*")
_APOSTROPHES_AND_ACCENTS = re.compile("['’´`\u0300-\u036f]")
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_NUMBER = re.compile(r"[^\w-]*(\d{1,6})\W*")
_DURATION = re.compile(r"(\d{1,6})_?(s|m(?!o)|h|d|w)[a-z]*")  # A month is not a minute.
_SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": 24 * 3600, "w": 7 * 24 * 3600}


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def fold_word(word: str) -> str:
    """Normalize a word, since people type "don't" as "dont", "sí" as "si" and "yes" as "yesss"."""
    plain = _APOSTROPHES_AND_ACCENTS.sub("", unicodedata.normalize("NFKD", word.replace("´", "")))
    return _STRETCHED.sub(r"\1", plain.casefold())


def keyword(text: str) -> str:
    """Normalize a text to its folded words, with one space between them."""
    return " ".join(map(fold_word, WORD.findall(unicodedata.normalize("NFC", text))))


def number(text: str) -> int | None:
    match = _NUMBER.fullmatch(fold(text))
    return int(match[1]) if match else None


def seconds(text: str) -> int | None:
    """A number of seconds, or one with a unit, as in "12h" or "2d"."""
    match = _DURATION.fullmatch(text)
    return int(match[1]) * _SECONDS_IN[match[2]] if match else number(text)
