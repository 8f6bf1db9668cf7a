"""The slips in a word list: one a line, one line of commas, or a JSON array of strings."""

import csv
import json
import re
import unicodedata

from cluesome_chat.game.matching import key
from cluesome_chat.game.settings import LONGEST_SLIP
from cluesome_chat.reading.cleaning import clean
from cluesome_chat.wording.text import shortened

FEWEST_SLIPS = 40

_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas"}
_COMMENT = re.compile(r"#+(\s|[,;]*$)")
_NUMBER_OR_BULLET = re.compile(r"\d++(\s*+[.):–-]|\s)\s*|[-*+•·–—]\s*")
_START_OF_JSON = re.compile(r'\s*[\[{]\s*["\[{]')
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*+)"')


class Unusable(Exception):
    """Why the file cannot be a deck and what to do, worded to follow the file's name."""


def slips_in(text: str) -> tuple[str, ...]:
    """Parse a deck file into slips, in order and without repeats, or raise `Unusable`."""
    entries = _json_entries(text)
    if entries is None:
        entries = _plain_entries(text)
    unique: dict[tuple[str, str], str] = {}
    for slip in filter(_has_content, map(_one_line, entries)):
        if len(slip) > LONGEST_SLIP:
            quoted = shortened(slip, 30)
            fix = "Shorten it or, if it is several slips, give each its own line."
            raise Unusable(f'has a slip of over {LONGEST_SLIP} characters, "{quoted}". {fix}')
        # The key ignores accents, but Bär and Bar are two slips.
        letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKC", slip).casefold()))
        unique.setdefault((key(slip), letters), slip)
    if len(unique) < FEWEST_SLIPS:
        fix = f"Give at least {FEWEST_SLIPS}, one a line."
        raise Unusable(f"has too few different slips ({len(unique)}). {fix}")
    return tuple(unique.values())


def has_lines_for_a_deck(text: str) -> bool:
    """Whether earlier releases, which took every line for a slip, would accept this deck."""
    lines = list(filter(None, map(_only_cell, text.split("\n"))))
    fit = all(len(line) <= LONGEST_SLIP for line in lines)
    return fit and len(set(map(key, lines))) >= FEWEST_SLIPS


def _json_entries(text: str) -> list[str] | None:
    """None if the text is not JSON."""
    fix = 'Give one array of strings, like ["cat", "dog"], or one slip a line.'
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        if _START_OF_JSON.match(text):
            raise Unusable(f"is not valid JSON: {error}. {fix}") from None
        return None
    if not isinstance(document, list) or not all(isinstance(item, str) for item in document):
        raise Unusable(f"is JSON, but it is unclear which parts of it are the slips. {fix}")
    return document


def _plain_entries(text: str) -> list[str]:
    stripped = (line.strip() for line in text.split("\n"))
    lines = _unnumbered([s for s in stripped if _has_content(s) and not _COMMENT.match(s)])
    for separator, name in _SEPARATORS.items():
        if lines and all(len(_filled_cells(line, separator)) > 1 for line in lines):
            if len(lines) == 1:
                return _unnumbered(_filled_cells(lines[0], separator))
            raise Unusable(
                f"has several columns, with {name} between them, as in "
                f'"{shortened(_one_line(lines[0]), 40)}". Keep only the column of slips, or put '
                "each line in double quotes if it is one slip."
            )
    return [_only_cell(line) for line in lines]


def _unnumbered(entries: list[str]) -> list[str]:
    """Strip numbers or bullets, but only if every entry has one, so that "1. FC Köln" stays."""
    marks = [mark for entry in entries if (mark := _NUMBER_OR_BULLET.match(entry))]
    return [mark.string[mark.end() :] for mark in marks] if len(marks) == len(entries) else entries


def _filled_cells(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # A cell is far too long for a slip, which the caller will say.
        return [line]
    return [cell.strip() for cell in cells if cell.strip()]


def _only_cell(line: str) -> str:
    """Strip the empty cells and the quotes that a spreadsheet adds to a one-column row."""
    cell = _one_line(line).strip(",; ")
    quoted = _QUOTED_CELL.fullmatch(cell)
    return quoted[1].replace('""', '"').strip() if quoted else cell


def _one_line(text: str) -> str:
    return clean(text).replace("\n", " ")


def _has_content(text: str) -> bool:
    """A letter, a digit or an emoji. Unicode files box-drawing lines with the emoji."""
    return any(
        character.isalnum()
        or (unicodedata.category(character) == "So" and not "─" <= character <= "▟")
        for character in text
    )
