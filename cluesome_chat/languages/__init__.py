"""Each language is a folder here, with a catalogue, a word file and a deck. Internal."""

import functools
import gettext
from pathlib import Path

FOLDER = Path(__file__).parent


@functools.cache
def available() -> tuple[str, ...]:
    """The code of each language, such as "de"."""
    return tuple(sorted(path.parent.name for path in FOLDER.glob("*/deck.txt")))


@functools.cache
def catalogue(language: str) -> gettext.NullTranslations:
    """English has none, since the source is in English."""
    try:
        with (FOLDER / language / "messages.mo").open("rb") as compiled:
            return gettext.GNUTranslations(compiled)
    except FileNotFoundError:
        return gettext.NullTranslations()


@functools.cache
def deck(language: str) -> tuple[str, ...]:
    """The house's slips: things, phrases and names that are fair to clue wherever it is spoken."""
    return tuple((FOLDER / language / "deck.txt").read_text(encoding="utf-8").splitlines())
