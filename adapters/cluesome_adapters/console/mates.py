"""Scripted table-mates. They know the game only from what the bot says to them."""

import random
import re

from attrs import Factory, define

from cluesome_adapters.console.deck import DECK, stems

_SHARE_KNOWN = 0.4  # Of an item's associations: low enough that one word reaches only a few.


@define
class Mate:
    name: str
    slips: list[str]
    chance: random.Random
    _slip: str = ""
    _clues_given: int = 0
    _sits_out: bool = False
    _knows: dict[str, set[str]] = Factory(dict)

    def __attrs_post_init__(self) -> None:
        for item, words in DECK.items():
            known = [word for word in words.split() if self.chance.random() < _SHARE_KNOWN]
            self._knows[item] = stems(" ".join([*known, item]))

    def react(self, said: str, private: bool) -> list[tuple[str, bool]]:
        """What they say in return, each with whether it is private."""
        if private:
            return self._pick(said) if "To pick one" in said else []
        if "opened a game" in said:
            return [("!join", False), ("; ".join(self.slips), True)]
        if cluing := re.search(r"(\w+) is cluing (\w+)'s", said):
            self._sits_out = self.name in cluing.groups()
        if re.search(rf"{self.name}, give (your|another) clue", said):
            return self._clue()
        prompt = re.search(r'Answer now.*?: "(.*)" \((\d+) word', said)
        return self._guess(prompt[1], int(prompt[2])) if prompt and not self._sits_out else []

    def _pick(self, said: str) -> list[tuple[str, bool]]:
        hand = re.findall(r"(\d) ([^;]+?) \(\w+\)[;.]", said)
        number, self._slip = max(hand, key=lambda card: (card[1] in DECK, self.chance.random()))
        self._clues_given = 0
        return [(f"!pick {number}", True)]

    def _clue(self) -> list[tuple[str, bool]]:
        self._clues_given += 1
        if self._clues_given > (3 if self._slip in DECK else 1):
            return [("!pass", False)]
        if self._slip not in DECK:
            return [(f"!clue I have no idea, but it starts with {self._slip[0]}", False)]
        # They begin with what is vague, and grow more telling.
        words = DECK[self._slip].split()[: (None, 6, 3)[self._clues_given - 1]]
        first, second = self.chance.sample(words, 2)
        clue = f"Think {first}" if self._clues_given == 1 else f"Think {first} and {second}"
        return [(clue, False), ("stop", False)]

    def _guess(self, clue: str, words: int) -> list[tuple[str, bool]]:
        heard = stems(clue) - {"of"}
        fitting = [item for item in DECK if len(item.split()) == words and item not in self.slips]
        self.chance.shuffle(fitting)
        guess = max(fitting, key=lambda item: len(heard & self._knows[item]), default=None)
        if guess is None or not heard & self._knows[guess]:
            return [("!pass", True)]
        sure = len(heard & self._knows[guess]) > 1 or self.chance.random() < 0.25
        return [(f"!bet {guess}" if sure else guess, True)]
