"""Fuzzy matching: whether a wrong answer is close enough to ask the judge. It never scores.

It uses no word list, so that it works in any language. When unsure, it asks. Texts are compared by
their letters and digits alone, and a short slip must match more closely, as chance counts for more.
"""

import difflib
import functools
import itertools
import re
import unicodedata
from collections.abc import Sequence

from cluesome_chat.game.matching import UNSPACED, key
from cluesome_chat.game.settings import LONGEST_PAPER_LINE
from cluesome_chat.game.state import PaperLine

_SHORTEST_WORD = 3  # A shorter one says little by itself.
_DISTINCTIVE = 5  # This many letters are seldom inside another text by chance.
_LONG = 10
_LONGEST_FOR_DIFFLIB = 24  # difflib takes quadratic time.
_ALIKE = 0.71  # The lowest difflib ratio that counts as close.
_MUCH = 0.7  # The share of the slip that a paper's lines must cover together.
_MOST_PAIRS = 0.75  # The share of a long text's letter pairs that must match.
_LONGEST_ENDING = 3
_MOST_LETTERS_FOR_A_DIGIT = 9
_BRACKETED = re.compile(r"[(\[（][^()\[\]（）]*[)\]）]")
_SLASHED = re.compile(r"(?<![^\s/])([^\s/]+)/([^\s/]+)")
_IDEOGRAPHS = "\u3400-\u9fff\u2600-\u27bf\U0001f000-\U0001faff"  # And emoji. Each is a word.
_WORD = re.compile(rf"\d+|[{_IDEOGRAPHS}]|[^\d\s{_IDEOGRAPHS}]+")
_DOUBLED = re.compile(r"(\D)\1+")
_KATAKANA_AS_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}

_Words = tuple[str, ...]


def nearest_line(lines: Sequence[PaperLine], slip: str) -> PaperLine | None:
    """The line nearest the slip, or None if the paper is plainly wrong."""
    wanted = _letters(slip)
    # "Pass" is no try at "compass", so a stock phrase is near only if it is the slip.
    tries = [
        line
        for line in lines
        if line.kind in ("answer", "correction", "question")
        or (line.kind not in ("list", "preparing", "pass") and _letters(line.text) == wanted)
    ]
    near = [line for line in tries if _is_near_line(line, slip)]
    if _share_held([line.text for line in tries], wanted) >= _MUCH:
        near = tries

    def likeness(line: PaperLine) -> tuple[bool, float]:
        typed = _letters(line.readings[0].text)
        return wanted in typed, difflib.SequenceMatcher(None, wanted, typed).quick_ratio()

    return max(reversed(near), key=likeness, default=None)


def _is_near_line(line: PaperLine, slip: str) -> bool:
    texts = {line.text, line.readings[0].text}
    return any(_is_near(_words(text), form) for text in texts for form in _forms(slip))


@functools.lru_cache(maxsize=16)
def _forms(slip: str) -> frozenset[_Words]:
    """The slip's variants: without its bracketed part, and each alternative around a slash."""
    bare = _BRACKETED.sub(" ", slip).strip() or slip
    forms = {bare, *bare.split("/", 3), _SLASHED.sub(r"\1", bare), _SLASHED.sub(r"\2", bare)}
    return frozenset(_words(form) for form in forms if form.strip())


def _is_near(line: _Words, slip: _Words) -> bool:
    typed, wanted = "".join(line), "".join(slip)
    trimmed = {typed}
    for end, rest in (line[0], line[1:]), (line[-1], line[:-1]):
        if len(end) < min(_DISTINCTIVE, len(typed) / 2):  # It may be an article or a filler.
            trimmed.add("".join(rest))
    return (
        any(_is_alike(text, wanted) for text in trimmed)
        or any(_is_same_word(word, wanted) for word in set(line))
        or any(_is_short_for(text, word) for text in trimmed for word in set(slip))
        or _has_last_word(line, slip)
        or (wanted in typed and bool(UNSPACED.search(wanted)))
        or _is_part(wanted, typed)
        or _is_part(typed, wanted)
        or _may_spell_out(line, slip)
        or _may_spell_out(slip, line)
    )


def _is_alike(one: str, other: str) -> bool:
    """Whether one may be the other, misspelt or with another ending."""
    shorter, longer = sorted((one, other), key=len)
    stem = _common_start(one, other)
    # An ending may take the place of the last letter, as in "flies".
    replaced = 1 if len(shorter) > _SHORTEST_WORD or len(longer) > len(shorter) + 1 else 0
    if stem >= max(2, len(shorter) - replaced) and len(longer) - stem <= _LONGEST_ENDING:
        return True
    if _is_typo(_DOUBLED.sub(r"\1", one), _DOUBLED.sub(r"\1", other)) or _is_typo(one, other):
        return True
    is_short = len(longer) <= _LONGEST_FOR_DIFFLIB
    return is_short and difflib.SequenceMatcher(None, one, other).ratio() >= _ALIKE


def _is_same_word(word: str, wanted: str) -> bool:
    """Stricter than `_is_alike`, since a long line has many words to try."""
    if len(wanted) < _SHORTEST_WORD:
        return word == wanted
    has_ending = word.startswith(wanted) and len(word) - len(wanted) < _LONGEST_ENDING
    return has_ending or (len(wanted) >= _DISTINCTIVE and _is_typo(word, wanted))


def _is_short_for(text: str, word: str) -> bool:
    """Whether it is this one word of the slip, or its start, as "guac" is of "guacamole"."""
    is_start = len(text) > _SHORTEST_WORD and word.startswith(text)
    return is_start or (len(word) > _DISTINCTIVE and _is_typo(text, word))


def _has_last_word(line: _Words, slip: _Words) -> bool:
    """A surname may stand for the name, among any other words."""
    return slip[-1] in line and len(slip[-1]) >= max(_DISTINCTIVE, len("".join(slip)) / 2)


def _is_typo(one: str, other: str) -> bool:
    """Whether they differ by one character, or by one swap of neighbours."""
    shortest = 2 if UNSPACED.search(other) else _SHORTEST_WORD
    if abs(len(one) - len(other)) > 1 or max(len(one), len(other)) < shortest:
        return False
    start = _common_start(one, other)
    swapped = one[:start] + one[start : start + 2][::-1] + one[start + 2 :]
    rests = {one[start:], one[start + 1 :]} & {other[start:], other[start + 1 :]}
    return bool(rests) or swapped == other


def _common_start(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _is_part(part: str, whole: str) -> bool:
    """Whether `part` is in `whole`, other than by chance as "ant" is in "elephant"."""
    if len(part) >= _LONG:  # It may have typos, or its words in another order.
        pairs = set(itertools.pairwise(part))
        return len(pairs.intersection(itertools.pairwise(whole))) >= _MOST_PAIRS * len(pairs)
    is_half = 2 * len(part) >= len(whole) and (len(part) >= _SHORTEST_WORD or UNSPACED.match(part))
    return part in whole and bool(is_half or len(part) >= _DISTINCTIVE)


def _may_spell_out(spelt: _Words, with_digits: _Words) -> bool:
    """Whether one may have a word for the other's number, as in "cloud nine" and "cloud 9"."""
    digits = "".join(filter(str.isdecimal, with_digits))
    if not digits or any(map(str.isdecimal, spelt)):
        return False
    if rest := {word for word in with_digits if not word.isdecimal()}:
        long = (word for word in rest if len(word) >= _DISTINCTIVE)
        is_misspelt = any(_is_same_word(word, other) for word in long for other in set(spelt))
        return is_misspelt or not rest.isdisjoint(spelt)
    return len("".join(spelt)) <= _MOST_LETTERS_FOR_A_DIGIT * len(digits)


def _share_held(texts: Sequence[str], wanted: str) -> float:
    """How much of the slip is made up by whole words of these texts."""
    covered: set[int] = set()
    for word in {word for text in texts for word in _words(text)}:
        if (len(word) >= _SHORTEST_WORD or UNSPACED.match(word)) and (at := wanted.find(word)) >= 0:
            covered.update(range(at, at + len(word)))
    return len(covered) / len(wanted)


def _letters(text: str) -> str:
    return "".join(_words(text))


@functools.lru_cache(maxsize=1024)
def _words(text: str) -> _Words:
    """Split a text into normalized words and numbers. A text with none counts as one word."""
    # One character may unfold into many.
    unfolded = unicodedata.normalize("NFKC", text).replace("&", " and ")[:LONGEST_PAPER_LINE]
    kept = (c if _is_in_a_word(c) else " " for c in unfolded)
    words = _WORD.findall("".join(kept)) or [unfolded]
    return tuple(key(word).translate(_KATAKANA_AS_HIRAGANA) for word in words)


def _is_in_a_word(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] in "LMN" or category == "So"
