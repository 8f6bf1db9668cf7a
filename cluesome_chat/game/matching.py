"""Exact and loose matching of an answer against the slip."""

import functools
import re
import unicodedata

from cluesome_chat import languages
from cluesome_chat.game.settings import Settings

# Thai, Lao, Burmese, Khmer, Korean, Japanese and Chinese, where no space need come after a word.
UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"
)

_MEANINGFUL_PUNCTUATION = "#&%‰@§"
_PUNCTUATION_BY_USE = "`~ʼʻ"  # Typed as quotes or chat formatting, though Unicode files them apart.
# Trademark signs, Arabic's stretching line, skin tones, and what only chooses an emoji's style.
_DECORATION = re.compile("[™℠®©℗\u0640\U0001f3fb-\U0001f3ff\ufe00-\ufe0f]")
_FLAG_TAGS = range(0xE0020, 0xE0080)  # Invisible, but they tell Scotland's flag from England's.
# An emoji with all that modifies it. The gap in the first range is for ♭, ♮ and ♯.
_ORNAMENT = re.compile(
    "[\u2600-\u266c\u2670-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff][\ufe0f\u200d\U000e0020-\U000e007f]*"
)
# One thing that keyboards type in two ways.
_VARIANTS = str.maketrans({"−": "-", "⁄": "/", "٫": ".", "œ": "oe", "æ": "ae", "ک": "ك", "ی": "ي"})

# Marks that are part of a number: 3.14, 1/2, 3:10, -40.
_IN_A_NUMBER = re.compile(r"(?<=\d)[./:](?=\d)|^-(?=\d)")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d+),(\d{1,2}|\d{4,})(?![\d,])")
_LETTER_WITH_STROKE = re.compile(r"LATIN SMALL LETTER (?:DOTLESS )?([A-Z])(?: WITH .*)?")

# In other scripts a mark makes another letter, as in й, が and का.
_SCRIPTS_WITH_OPTIONAL_MARKS = ("LATIN", "GREEK", "HEBREW", "ARABIC", "SYRIAC")
_STRESS_MARKS, _CYRILLIC_VOWELS = "\u0300\u0301", "аеиоуыэюяіє"
_DIAERESIS, _HAMZA = "\u0308", "\u0654"


@functools.lru_cache(maxsize=256)
def key(text: str) -> str:
    """Normalize a text for comparison, ignoring case, spaces, accents and most punctuation."""
    visible = _DECIMAL_COMMA.sub(r"\1.\2", _folded(_without_ornaments(text)))
    numeric = {match.start() for match in _IN_A_NUMBER.finditer(visible)}
    kept = []
    base = ""  # The character that a mark would belong to.
    for position, character in enumerate(visible):
        if _is_mark(character):
            if base and not _is_optional(character, base):
                kept.append(character)
        elif position in numeric or not _is_ignored(character):
            base = _plain(character)
            kept.append(base)
        else:
            base = ""
    # A slip of only punctuation or decoration would otherwise have an empty key.
    return "".join(kept) or "".join(visible.split()) or text.strip()


def is_slip(answer: str, slip: str, settings: Settings) -> bool:
    if settings.match == "loose":
        return bool(_loose_keys(answer, settings.language) & _loose_keys(slip, settings.language))
    return key(answer) == key(slip)


def word_count(slip: str) -> int:
    return len(_without_ornaments(slip).split())


def _loose_keys(text: str, language: str) -> set[str]:
    """Its key with and without a leading article, and with "&" as each word for "and"."""
    words = languages.words(language)
    first, *rest = re.split(r"[\s'’]+", text.strip(" \"'“‘«„¿¡"), maxsplit=1)
    forms = [text, *rest] if key(first) in map(key, words["articles"]) else [text]
    return {key(form.replace("&", f" {word} ")) for form in forms if form for word in words["and"]}


def _without_ornaments(text: str) -> str:
    """Emoji before or after words, as in "pizza 🍕", only decorate them."""
    words = [index for index, character in enumerate(text) if character.isalnum()]
    if not words:
        return text
    before, after = text[: words[0]], text[words[-1] + 1 :]
    return _ORNAMENT.sub("", before) + text[words[0] : words[-1] + 1] + _ORNAMENT.sub("", after)


def _folded(text: str) -> str:
    unfolded = unicodedata.normalize("NFKD", _DECORATION.sub("", text))
    lower = unicodedata.normalize("NFKD", unfolded.casefold()).translate(_VARIANTS)
    return "".join(filter(_is_visible, lower)).strip()


@functools.lru_cache(maxsize=1024)
def _plain(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    latin = _LETTER_WITH_STROKE.fullmatch(unicodedata.name(character, ""))
    return latin[1].lower() if latin else character


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc")


def _is_optional(mark: str, base: str) -> bool:
    if base in _CYRILLIC_VOWELS:
        return mark in _STRESS_MARKS or (base, mark) == ("е", _DIAERESIS)
    if mark == _HAMZA:  # People leave it off an alef, but on another letter it is the sound.
        return base == "ا"
    return unicodedata.name(base, "").startswith(_SCRIPTS_WITH_OPTIONAL_MARKS)


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) != "Cf" or ord(character) in _FLAG_TAGS


def _is_ignored(character: str) -> bool:
    if character.isspace() or character in _PUNCTUATION_BY_USE:
        return True
    return unicodedata.category(character)[0] == "P" and character not in _MEANINGFUL_PUNCTUATION
