"""Whom a typed name means."""

import re
from collections.abc import Container, Sequence

from cluesome_chat.ids import local_part
from cluesome_chat.match import Player
from cluesome_chat.wording.labels import comparable, labels

_MOST_WORDS = 8  # In one name.
_MOST_IN_A_LIST = 120  # Words.


class Names:
    """An index of players by id, label and each word of their name."""

    def __init__(self, players: Sequence[Player]) -> None:
        """Look-ups return indexes into `players`."""
        self.labels = labels(players)
        self._called: dict[tuple[str, str], list[int]] = {}
        for place, (label, player) in enumerate(zip(self.labels, players, strict=True)):
            bare, person = _bare(label), player.id
            # A mention comes as the whole id. Only an id with a server in it is safe to type.
            ids = [person, local_part(person).casefold()] if ":" in person else [person]
            ways = {
                ("label", comparable(label)),
                ("bare", bare),
                ("short", bare.partition(" (")[0]),
            }
            ways |= {("id", id_) for id_ in ids} | {("word", _bare(word)) for word in bare.split()}
            for way in ways:
                self._called.setdefault(way, []).append(place)

    def fitting(self, typed: str) -> list[int]:
        """Whom it may mean: by id, else by whole label, else unqualified, else by any one word."""
        as_id, exact, bare = typed.rstrip(",.:;!"), comparable(typed), _bare(typed)
        ways = [("id", as_id), ("id", as_id.casefold()), ("label", exact)]
        ways += [("label", exact.rstrip(",.!")), ("bare", bare), ("short", bare), ("word", bare)]
        return next((self._called[way] for way in ways if way[1] and way in self._called), [])

    def split_off(self, argument: str) -> tuple[str, str]:
        """Cut "NAME REST" in two, where the name may have spaces in it. The longest name wins."""
        words = argument.split()
        cut = self._length_of_name(words[:-1])
        return " ".join(words[:cut]), " ".join(words[cut:])

    def several(self, argument: str, ands: Container[str]) -> list[str]:
        """Cut a list of names, with or without commas and "and", into each one."""
        if self.fitting(argument):
            return [argument]
        words, names = re.sub(r",(?=\S)", ", ", argument).split()[:_MOST_IN_A_LIST], []
        while words:
            cut = self._length_of_name(words)
            name, words = " ".join(words[:cut]), words[cut:]
            if name.casefold() not in ands and name.strip("&+,"):
                names.append(name)
        return names

    def _length_of_name(self, words: list[str]) -> int:
        lengths = range(min(len(words), _MOST_WORDS), 0, -1)
        return next((length for length in lengths if self.fitting(" ".join(words[:length]))), 1)


def _bare(name: str) -> str:
    spaced = comparable(name).replace("(", " (").replace("  ", " ").strip()
    return re.sub("['’]s$", "", spaced.lstrip("(@\"'“‘").rstrip("):,.!?。\"'”’"))
