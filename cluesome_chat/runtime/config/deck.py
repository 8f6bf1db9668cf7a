"""An operator's own deck of house slips, one a line."""

import re

from cluesome_chat.game.matching import key
from cluesome_chat.game.settings import LONGEST_SLIP
from cluesome_chat.reading.cleaning import clean
from cluesome_chat.runtime.config.options import TableOptions

_FEWEST_SLIPS = 40
_MOST_LINES_NAMED = 5
_SPREADSHEET_CELL = re.compile(r'"((?:[^"]|"")*)"')


def read(options: TableOptions, default: tuple[str, ...]) -> tuple[str, ...]:
    path = options.path("deck")
    if path is None or (content := options.file_text("deck", path)) is None:
        return default
    slips = [_slip(line) for line in content.split("\n")]
    too_long = [number for number, slip in enumerate(slips, 1) if len(slip) > LONGEST_SLIP]
    for number in too_long[:_MOST_LINES_NAMED]:
        options.problem("deck", f"{path}:{number} has over {LONGEST_SLIP} characters. Shorten it.")
    unique: dict[str, str] = {}
    for slip in filter(None, slips):
        unique.setdefault(key(slip), slip)
    if len(unique) < _FEWEST_SLIPS:
        options.problem(
            "deck",
            f"{path} has {len(unique)} different slips. Give at least {_FEWEST_SLIPS}, one a line.",
        )
    return tuple(unique.values())


def _slip(line: str) -> str:
    """A spreadsheet pads a row with empty cells, and quotes a cell that holds a comma."""
    cell = clean(line).replace("\n", " ").rstrip(",; ")
    quoted = _SPREADSHEET_CELL.fullmatch(cell)
    return quoted[1].replace('""', '"').strip() if quoted else cell
