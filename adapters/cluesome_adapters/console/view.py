"""Following the game from the bot's messages, by the phrases that it promises to keep."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from cluesome_adapters.console.deck import DECK, Item
from cluesome_chat.adapter import Message, Span

_NUMBERED_ITEM = re.compile(rf"\b(\d)\W+({'|'.join(map(re.escape, DECK))})\b")


class Stage(Enum):
    LOBBY = auto()
    PICKING = auto()
    CLUING = auto()
    ANSWERING = auto()
    REVEALED = auto()
    OVER = auto()


class GameView:
    def __init__(self, written: Mapping[str, Sequence[Item]]) -> None:
        self.written = written
        self.stage = Stage.LOBBY
        self.circle: list[str] = []
        self.hands: dict[str, dict[Item, str]] = {}  # Each slip with its number.
        self.giver = self.author = self.clue = ""
        self.clues_given = 0  # For the slip in play.
        self.shown: set[Item] = set()

    @property
    def slip(self) -> Item:
        """The slip in play. Its author identifies it, since a hand has one slip from each."""
        return next(item for item in self.written[self.author] if item in self.hands[self.giver])

    def follow(self, message: Message) -> list[Stage]:
        """Returns the stages that the message takes the game through."""
        if message.person:
            self._note_hand(message.person, message.text)
            return []
        stages = []
        for line in message.lines:
            for stage in self._follow_line(line):
                self.stage = stage
                stages.append(stage)
        return stages

    def _note_hand(self, holder: str, text: str) -> None:
        listed = {DECK[name]: number for number, name in _NUMBERED_ITEM.findall(text)}
        if holder not in self.hands and listed.keys() - self.written[holder]:
            self.hands[holder] = listed

    def _follow_line(self, line: Sequence[Span]) -> list[Stage]:
        # What a player typed is set apart, so that a clue such as "Game over" ends nothing.
        typed = [s for s in line if s.kind in ("quote", "key") and s.text not in self.written]
        said = "".join(span.text for span in line if span not in typed)
        if circle := re.search(r"The circle: ([\w, ]+)", said):
            self.circle = circle[1].split(", ")
        if turn := re.search(r"Turn \d+ of \d+: (\w+)", said):
            self._put_down_slip()
            self.giver = turn[1]
            return [Stage.PICKING]
        if cluing := re.search(r"is cluing (\w+)", said):
            self.author, self.clues_given = cluing[1], 0
            return [Stage.CLUING]
        if "Answer now" in said:
            self.clue = " ".join(span.text for span in typed)
            return [Stage.ANSWERING]
        if "Game over" in said:
            return [Stage.OVER]
        verdict = re.search("Cluesome!|Success:|Too hard:|Too easy:", said)
        # A verdict at any other time corrects an earlier one.
        if verdict and self.stage is Stage.ANSWERING:
            self.clues_given += 1
            if verdict[0] == "Too hard:":
                return [Stage.REVEALED, Stage.CLUING]
            if verdict[0] == "Too easy:":
                self._put_down_slip()
                return [Stage.REVEALED, Stage.PICKING]
            return [Stage.REVEALED]
        return []

    def _put_down_slip(self) -> None:
        if self.clues_given:
            self.shown.add(self.slip)
        self.clues_given = 0
