"""Each language is a folder here, with a catalogue, a word file and a deck. Internal."""

import functools
import gettext
from pathlib import Path

_FOLDER = Path(__file__).parent


@functools.cache
def catalogue(language: str) -> gettext.NullTranslations:
    """English has none, since the source is in English."""
    return gettext.translation("messages", _FOLDER, [language], fallback=True)
