"""When an answer is the slip, and when it is near enough to ask about."""

import difflib
import functools
import re
import unicodedata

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
_KATAKANA_AS_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}


@functools.lru_cache(maxsize=256)
def key(text: str) -> str:
    """What is left of a text once all that does not count is gone."""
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
    # A slip of punctuation or decoration alone has nothing else to be told by.
    return "".join(kept) or "".join(visible.split()) or text.strip()


def is_near_miss(slip: str, answer: str) -> bool:
    """Whether a judge might want to accept it. This never scores by itself."""
    if key(slip) == key(answer):
        return False
    shorter, longer = sorted((_skeleton(slip), _skeleton(answer)), key=len)
    # One character says much more in Chinese than in English.
    fewest = 2 if shorter.isascii() else 1
    has_an_affix = len(shorter) >= fewest and shorter in longer and len(longer) - len(shorter) <= 3
    return (
        has_an_affix
        or _holds_whole(answer, slip)
        or (len(longer) > fewest and _is_one_typo(shorter, longer))
        or sorted(map(key, slip.split())) == sorted(map(key, answer.split()))
        # Some characters unfold into many, and comparing takes the square of the length.
        or difflib.SequenceMatcher(None, shorter[:99], longer[:99]).ratio() >= 0.8
    )


def word_count(slip: str) -> int:
    return len(_without_ornaments(slip).split())


def _without_ornaments(text: str) -> str:
    """Emoji before or after words, as in "pizza 🍕", only decorate them."""
    words = [index for index, character in enumerate(text) if character.isalnum()]
    if not words:
        return text
    before, after = text[: words[0]], text[words[-1] + 1 :]
    return _ORNAMENT.sub("", before) + text[words[0] : words[-1] + 1] + _ORNAMENT.sub("", after)


def _holds_whole(answer: str, slip: str) -> bool:
    words, wanted = (list(filter(None, map(key, text.split()))) for text in (answer, slip))
    return any(words[at : at + len(wanted)] == wanted for at in range(len(words)))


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


def _skeleton(text: str) -> str:
    """Its letters and digits alone, if it has any."""
    letters = "".join(filter(str.isalnum, key(text).replace("&", "and")))
    return letters.translate(_KATAKANA_AS_HIRAGANA) or key(text)


def _is_one_typo(one: str, other: str) -> bool:
    """Whether they differ by one character, or by two neighbours that are swapped."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    return max(len(one), len(other)) <= 1 or (len(one) == 2 and one == other[::-1])
