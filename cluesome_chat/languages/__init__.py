"""Each language is a folder here, with a catalogue, a word file and a deck. Internal."""

import functools
import gettext
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

FOLDER = Path(__file__).parent
_FIELD = re.compile(r"\{\w+\}|[{}]")


class _Catalogue(gettext.GNUTranslations):
    """Falls back to English for a translation that is blank or has unknown placeholders."""

    def gettext(self, message: str) -> str:
        translation = super().gettext(message)
        return translation if _fits(translation, message) else message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        translation = super().ngettext(msgid1, msgid2, n)
        if _fits(translation, msgid2 + "{count}"):
            return translation
        return msgid1 if n == 1 else msgid2


@functools.cache
def available() -> tuple[str, ...]:
    """The code of each language, such as "de"."""
    return tuple(sorted(path.parent.name for path in FOLDER.glob("*/deck.txt")))


@functools.cache
def catalogue(language: str) -> gettext.NullTranslations:
    """Load a language's gettext catalogue. English has none, since the source is in English."""
    try:
        with (FOLDER / language / "messages.mo").open("rb") as compiled:
            return _Catalogue(compiled)
    except FileNotFoundError:
        return gettext.NullTranslations()


@functools.cache
def deck(language: str) -> tuple[str, ...]:
    """The house's slips: things, phrases and names that are fair to clue wherever it is spoken."""
    return tuple((FOLDER / language / "deck.txt").read_text(encoding="utf-8").splitlines())


@functools.cache
def words(language: str) -> Mapping[str, list[str]]:
    """The words that players type, by what they mean. The English ones work at every table."""
    english, own = (
        tomllib.loads((FOLDER / code / "words.toml").read_text(encoding="utf-8"))
        for code in ("en", language)
    )
    return {name: [*own[name], *english[name]] for name in english}


@functools.lru_cache(maxsize=4096)
def _fits(translation: str, english: str) -> bool:
    known = set(_FIELD.findall(english))
    return bool(translation.strip("* ")) and known.issuperset(_FIELD.findall(translation))
