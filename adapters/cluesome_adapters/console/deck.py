"""The items that the scripted players know, and which words bring each to mind."""

import re
import tomllib
from importlib.resources import files

from attrs import frozen

_GIVEAWAY_WEIGHT = 4
_ENDINGS = ("s", "es", "ed", "ing", "ings", "er", "ers", "est", "y", "ly")
_SHORTEST_ROOT = 3


@frozen
class ScriptedClue:
    text: str
    wrong_answer: str


@frozen
class Item:
    name: str
    clues: tuple[ScriptedClue, ...]
    """From hard to plain."""
    giveaways: frozenset[str]
    hints: frozenset[str]

    def links(self, clue: str) -> dict[str, int]:
        """The words of a clue that bring this item to mind, and how strongly."""
        links = {}
        for word in _words(clue):
            if _roots(word) & self.giveaways:
                links[word] = _GIVEAWAY_WEIGHT
            elif _roots(word) & self.hints:
                links[word] = 1
        return links


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _roots(word: str) -> set[str]:
    """What the word may be a form of. A wrong root does no harm, since no item lists it."""
    roots = {word}
    for ending in _ENDINGS:
        root = word.removesuffix(ending)
        if root != word and len(root) >= _SHORTEST_ROOT:
            undoubled = re.sub(r"(.)\1$", r"\1", root)
            roots |= {root, root + "e", undoubled, re.sub("i$", "y", root)}
    return roots


def _read_deck() -> dict[str, Item]:
    entries = tomllib.loads(files(__package__).joinpath("deck.toml").read_text("utf-8"))
    deck = {}
    for name, entry in entries.items():
        own_words = [word for word in _words(name) if word != "of"]
        deck[name] = Item(
            name,
            clues=tuple(ScriptedClue(*clue) for clue in entry["clues"]),
            giveaways=frozenset([*entry["giveaways"].split(), *own_words]),
            hints=frozenset(entry["hints"].split()),
        )
    return deck


DECK = _read_deck()
