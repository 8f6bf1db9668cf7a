"""Whether a wrong paper is near enough to the slip to ask the judge. This never scores by itself.

It uses no word list, so that it works in any language. When unsure, it asks.
"""

import difflib
import functools
import re
from collections.abc import Sequence

from cluesome_chat.game.matching import key
from cluesome_chat.game.state import PaperLine

_ALIKE = 0.8  # Of difflib's ratio.
_PART = 0.4  # A line that is this much of the slip, and nothing else, is near.
_MUCH = 0.75  # So are lines whose words make up this much of it between them.
_LONGEST = 120  # Some characters unfold into many, and comparing takes the square of the length.
_MOST_NUMBERS = 3
_BRACKETED = re.compile(r"[(\[（][^()\[\]（）]*[)\]）]")
_SLASHED = re.compile(r"([^\s/]+)/([^\s/]+)")
_KATAKANA_AS_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}


def nearest_line(lines: Sequence[PaperLine], slip: str) -> PaperLine | None:
    """The line nearest the slip, or None if the paper is plainly wrong."""
    wanted = _skeleton(slip)
    # "Pass" is no try at "compass", so a stock phrase is near only if it is the slip.
    tries = [
        line
        for line in lines
        if line.kind in ("answer", "correction", "question")
        or (line.kind not in ("list", "preparing", "pass") and _skeleton(line.text) == wanted)
    ]
    near = [line for line in tries if _is_near_line(line, slip)]
    if not near and _share_held([line.text for line in tries], wanted) >= _MUCH:
        near = tries

    def likeness(line: PaperLine) -> tuple[bool, float]:
        typed = _skeleton(line.readings[0].text)
        return wanted in typed, difflib.SequenceMatcher(None, wanted, typed).ratio()

    return max(reversed(near), key=likeness, default=None)


def _is_near_line(line: PaperLine, slip: str) -> bool:
    texts = {line.text, line.readings[0].text}
    return any(_is_near(text, form) for text in texts for form in _forms(slip))


@functools.lru_cache(maxsize=16)
def _forms(slip: str) -> frozenset[str]:
    """The slip, the slip less its bracketed part, and each of its slashed forms."""
    bare = _BRACKETED.sub(" ", slip)
    forms = {slip, bare, *bare.split("/"), _SLASHED.sub(r"\1", bare), _SLASHED.sub(r"\2", bare)}
    return frozenset(filter(None, map(_skeleton, forms)))


def _is_near(text: str, wanted: str) -> bool:
    typed = _skeleton(text)
    # One character says much more in Chinese than in English.
    fewest = 3 if wanted.isascii() else 1
    is_part = typed in wanted and len(typed) >= max(fewest, _PART * len(wanted))
    # "Ant" is in "elephant" by chance, but not in "ants".
    holds_it = wanted in typed and (len(wanted) > fewest or len(typed) <= len(wanted) + 1)
    return (
        is_part
        or holds_it
        or _is_typo(typed, wanted)
        or any(
            run == wanted or (len(wanted) > 4 and _is_typo(run, wanted))
            for run in _runs(text, wanted)
        )
        or _spells_out(typed, wanted)
        or _spells_out(wanted, typed)
    )


def _runs(text: str, wanted: str) -> list[str]:
    """Each run of whole words in the text that is about as long as the slip."""
    words, runs = _words(text), []
    for first in range(len(words)):
        run = ""
        for word in words[first:]:
            run += word
            if len(run) > len(wanted) + 1:
                break
            if len(run) >= len(wanted) - 1:
                runs.append(run)
    return runs


def _is_typo(one: str, other: str) -> bool:
    """Whether they are mostly alike, or differ by one character or one swap of neighbours."""
    matcher = difflib.SequenceMatcher(None, one, other)
    if matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= _ALIKE:
        return True
    is_long_enough = max(len(one), len(other)) > (2 if other.isascii() else 1)
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    is_swap = len(one) == 2 and one == other[::-1]
    return is_long_enough and (max(len(one), len(other)) <= 1 or is_swap)


def _spells_out(words: str, with_digits: str) -> bool:
    """Whether one has letters just where the other has a number, as "cloud nine" and "cloud 9"."""
    parts = re.split(r"\d+", with_digits)
    pattern = r"\D{1,30}".join(map(re.escape, parts))
    return 1 < len(parts) <= _MOST_NUMBERS + 1 and bool(re.fullmatch(pattern, words))


def _share_held(texts: Sequence[str], wanted: str) -> float:
    """How much of the slip is made up by whole words of these texts."""
    covered: set[int] = set()
    for word in (word for text in texts for word in _words(text)):
        if (len(word) > 2 or not word.isascii()) and (at := wanted.find(word)) >= 0:
            covered.update(range(at, at + len(word)))
    return len(covered) / len(wanted)


def _words(text: str) -> list[str]:
    return [_skeleton(word) for word in re.split(r"[\s/,;'’-]+", text) if word]


@functools.lru_cache(maxsize=1024)
def _skeleton(text: str) -> str:
    """Its letters and digits alone, if it has any."""
    letters = "".join(filter(str.isalnum, key(text).replace("&", "and")))
    return (letters.translate(_KATAKANA_AS_HIRAGANA) or key(text))[:_LONGEST]
