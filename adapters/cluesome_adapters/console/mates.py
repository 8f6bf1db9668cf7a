"""What the scripted players say."""

import random
from collections.abc import Collection
from itertools import zip_longest

from attrs import frozen

from cluesome_adapters.console.deck import DECK, Item
from cluesome_adapters.console.view import GameView, Stage

# How many mates may solve a mate's first, second and third clue. The first two leave room for the
# person to be right as well without making the clue too easy.
_SOLVERS = ((0, 0, 1), (0, 1, 1), (2,))
_SHARE_OF_BETS = 0.25


@frozen
class Line:
    speaker: str
    text: str
    private: bool = False


class Mates:
    def __init__(self, view: GameView, chance: random.Random) -> None:
        self._view, self._chance = view, chance
        # The viewer is shown one close answer as a guesser, and one as its judge.
        self._sides_to_show = {"guesser", "judge"}

    def fill_lobby(self) -> list[Line]:
        lines = []
        for name, items in self._view.written.items():
            slips = "; ".join(item.name for item in items)
            lines += [Line(name, "!join"), Line(name, slips, private=True)]
        return lines

    def play(self, viewer: str, plays_for_viewer: bool) -> list[Line]:
        view, person = self._view, None if plays_for_viewer else viewer
        if view.stage is Stage.ANSWERING:
            return self._answer(viewer, person)
        if view.stage is Stage.PICKING and view.giver != person:
            return self._pick(viewer)
        if view.stage is Stage.CLUING and view.giver != person:
            return self._give_clue()
        return []

    def _pick(self, viewer: str) -> list[Line]:
        """Pick a slip. Only one of the viewer's is picked, since they must sit out for it."""
        view, wants_theirs = self._view, "judge" in self._sides_to_show
        hand = view.hands[view.giver]
        left = [item for item in hand if item not in view.shown]
        wanted = [item for item in left if (item in view.written[viewer]) == wants_theirs]
        return [Line(view.giver, hand[self._chance.choice(wanted or left)], private=True)]

    def _give_clue(self) -> list[Line]:
        view = self._view
        clue = view.slip.clues[view.clues_given]
        return [Line(view.giver, clue.text), Line(view.giver, "stop")]

    def _answer(self, viewer: str, person: str | None) -> list[Line]:
        view = self._view
        silent = (view.giver, view.author, person)
        guessers = [name for name in view.circle if name not in silent]
        self._chance.shuffle(guessers)
        side = "judge" if view.author == viewer else "guesser"
        if view.giver == person:
            answers = guesses(view.clue, len(view.slip.name.split()), view.shown)
        elif view.giver != viewer and side in self._sides_to_show:
            self._sides_to_show.remove(side)
            guessers.sort(key=lambda name: name != viewer)
            answers = [view.slip.name[:-2] + view.slip.name[-1]]
        else:
            answers = self._scripted_answers()
        return [
            Line(name, self._perhaps_bet(answer) if answer else "pass", private=True)
            for name, answer in zip_longest(guessers, answers[: len(guessers)])
        ]

    def _scripted_answers(self) -> list[str]:
        slip, attempt = self._view.slip, self._view.clues_given
        right = [slip.name] * self._chance.choice(_SOLVERS[attempt])
        return right + [slip.clues[attempt].wrong_answer] * self._chance.randint(1, 2)

    def _perhaps_bet(self, answer: str) -> str:
        return f"{answer} bet" if self._chance.random() < _SHARE_OF_BETS else answer


def guesses(clue: str, words: int, shown: Collection[Item]) -> list[str]:
    """One answer for each mate whom the clue reaches, likeliest first. The slip plays no part."""
    fitting = (item for item in DECK.values() if len(item.name.split()) == words)
    weights = {item.name: sum(item.links(clue).values()) for item in fitting if item not in shown}
    likeliest_first = sorted(weights, key=lambda name: -weights[name])
    return [name for name in likeliest_first for _ in range(_reach(weights[name]))]


def _reach(weight: int) -> int:
    """Up to three hints reach one or two mates. More, or a giveaway, is too easy."""
    return weight if weight < 3 else weight - 1
