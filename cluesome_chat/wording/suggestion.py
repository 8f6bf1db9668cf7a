"""Offering the word that someone may have meant."""

import difflib
from collections.abc import Iterable


def nearest(word: str, known: Iterable[str]) -> str:
    """Empty if no known word is near."""
    return "".join(difflib.get_close_matches(word[:40], sorted(known), n=1))


def suggestion(word: str, known: Iterable[str]) -> str:
    """The same as a sentence for the operator, who is always spoken to in English."""
    meant = nearest(word, known)
    return f" Did you mean {meant}?" if meant else ""
