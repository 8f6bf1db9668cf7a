"""Offering the word that someone may have meant."""

import difflib
from collections.abc import Iterable


def nearest(word: str, known: Iterable[str]) -> str:
    """Return the closest known word, or "" if none is close."""
    return "".join(difflib.get_close_matches(word[:40], sorted(known), n=1))
