"""Offering the word that someone may have meant."""

import difflib
from collections.abc import Iterable


def suggestion(word: str, known: Iterable[str], prefix: str = "") -> str:
    """A sentence that offers the nearest known word, or nothing if none is near."""
    nearest = difflib.get_close_matches(word[:40], sorted(known), n=1)
    return f" Did you mean {prefix}{nearest[0]}?" if nearest else ""
