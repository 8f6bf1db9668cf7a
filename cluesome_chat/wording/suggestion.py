"""Offering the word that someone may have meant."""

import difflib
from collections.abc import Iterable


def nearest(word: str, known: Iterable[str]) -> str:
    """Return the closest known word, or "" if none is close."""
    return "".join(difflib.get_close_matches(word[:40], sorted(known), n=1))


def suggestion(word: str, known: Iterable[str]) -> str:
    """A "Did you mean" sentence for the operator, in English, or "" if no word is close."""
    meant = nearest(word, known)
    return f" Did you mean {meant}?" if meant else ""
