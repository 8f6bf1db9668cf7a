"""When an answer is the slip."""

import difflib
import functools
import re
import unicodedata

_MEANINGFUL_PUNCTUATION = "#&%‰@§"
_PUNCTUATION_BY_USE = "`~ʼʻ"  # Typed as quotes or chat formatting, though Unicode files them apart.
# Marks that are part of a number: 3.14, 1/2, 3:10, -40.
_IN_A_NUMBER = re.compile(r"(?<=\d)[./:](?=\d)|^-(?=\d)")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d+),(\d{1,2}|\d{4,})(?![\d,])")
_LETTER_WITH_STROKE = re.compile(r"LATIN SMALL LETTER (?:DOTLESS )?([A-Z])(?: WITH .*)?")
_FLAG_TAGS = range(0xE0020, 0xE0080)  # Invisible, but they tell Scotland's flag from England's.


@functools.lru_cache(maxsize=256)
def key(text: str) -> str:
    """What is left of a text once all that does not count is gone."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    visible = "".join(filter(_is_visible, folded)).strip().replace("−", "-").replace("⁄", "/")
    visible = _DECIMAL_COMMA.sub(r"\1.\2", visible)
    numeric = {match.start() for match in _IN_A_NUMBER.finditer(visible)}
    kept = []
    takes_marks = False
    for position, character in enumerate(visible):
        if unicodedata.category(character) in ("Mn", "Mc"):
            if takes_marks:
                kept.append(character)
        elif position in numeric or not _is_ignored(character):
            latin = _plain_latin(character)
            kept.append(latin or character)
            takes_marks = not latin
        else:
            takes_marks = False
    # A slip of punctuation alone has nothing else to be told by.
    return "".join(kept) or "".join(visible.split())


def is_near_miss(slip: str, answer: str) -> bool:
    """Whether the author might want to accept it. This never decides a score."""
    wanted, given = key(slip), key(answer)
    if wanted == given:
        return False
    shorter, longer = sorted((wanted, given), key=len)
    contained = len(shorter) >= 3 and shorter in longer and len(longer) - len(shorter) <= 3
    # Some characters unfold into many, and comparing takes the square of the length.
    return contained or difflib.SequenceMatcher(None, wanted[:99], given[:99]).ratio() >= 0.8


def word_count(slip: str) -> int:
    return len(slip.split())


@functools.lru_cache(maxsize=1024)
def _plain_latin(character: str) -> str:
    latin = _LETTER_WITH_STROKE.fullmatch(unicodedata.name(character, ""))
    return latin[1].lower() if latin else ""


def _is_visible(character: str) -> bool:
    if "\ufe00" <= character <= "\ufe0f":  # These only choose how an emoji is drawn.
        return False
    return unicodedata.category(character) != "Cf" or ord(character) in _FLAG_TAGS


def _is_ignored(character: str) -> bool:
    if character.isspace() or character in _PUNCTUATION_BY_USE:
        return True
    return unicodedata.category(character)[0] == "P" and character not in _MEANINGFUL_PUNCTUATION
