"""Whom a typed name means."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cluesome_chat.ids import PersonId, local_part
from cluesome_chat.wording.labels import comparable

_MOST_WORDS = 8
_JOINERS = ("and", "&", "+", ",")


class Named(NamedTuple):
    label: str
    id: PersonId


def fitting(typed: str, among: Sequence[Named]) -> list[int]:
    """Whom it may mean: by id, else by whole label, else unqualified, else by any one word."""
    exact, wanted = comparable(typed), _bare(typed)
    labels = [comparable(person.label) for person in among]
    bare = [_bare(label) for label in labels]
    return (
        [i for i, person in enumerate(among) if _is_id(typed.rstrip(",.:;!"), person.id)]
        or [i for i, label in enumerate(labels) if label == exact]
        or [i for i, label in enumerate(labels) if label == exact.rstrip(",.!")]
        or [i for i, label in enumerate(bare) if label == wanted]
        or [i for i, label in enumerate(bare) if label.partition(" (")[0] == wanted]
        or [i for i, label in enumerate(bare) if wanted in map(_bare, label.split())]
    )


def split_off(argument: str, among: Sequence[Named]) -> tuple[str, str]:
    """Cut "NAME REST" in two, where the name may have spaces in it. The longest name wins."""
    words = argument.split()
    cut = _length_of_name(words[:-1], among)
    return " ".join(words[:cut]), " ".join(words[cut:])


def several(argument: str, among: Sequence[Named]) -> list[str]:
    """Cut a list of names, with or without commas and "and", into each one."""
    if fitting(argument, among):
        return [argument]
    words, names = re.sub(r",(?=\S)", ", ", argument).split(), []
    while words:
        cut = _length_of_name(words, among)
        name, words = " ".join(words[:cut]), words[cut:]
        if name.casefold() not in _JOINERS:
            names.append(name)
    return names


def _length_of_name(words: Sequence[str], among: Sequence[Named]) -> int:
    lengths = range(min(len(words), _MOST_WORDS), 0, -1)
    return next((length for length in lengths if fitting(" ".join(words[:length]), among)), 1)


def _is_id(typed: str, person: PersonId) -> bool:
    """A mention comes as the whole id. Only a network's id with a server in it is safe to type."""
    return typed == person or (":" in typed and typed.casefold() == local_part(person).casefold())


def _bare(name: str) -> str:
    spaced = comparable(name).replace("(", " (").replace("  ", " ").strip()
    return re.sub("['’]s$", "", spaced.lstrip("(@\"'“‘").rstrip("):,.!?。\"'”’"))
