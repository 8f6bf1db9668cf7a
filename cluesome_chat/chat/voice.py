"""What every sentence about a game draws on: its players' names, and the advice that recurs."""

from functools import cached_property

from attrs import define

from cluesome_chat.adapter import Span
from cluesome_chat.chat.names import labels
from cluesome_chat.chat.party import Party
from cluesome_chat.chat.speech import Text, listed
from cluesome_chat.game.state import Game

EXAMPLE_SLIPS = "igloo; piece of cake; Marie Curie; tuba"


@define(slots=False)
class Voice:
    party: Party

    @property
    def game(self) -> Game:
        return self.party.game

    @cached_property
    def names(self) -> list[str]:
        return labels(self.party.players)

    def name(self, seat: int) -> Span:
        return Span("quote", self.names[seat])

    def each(self, seats: tuple[int, ...]) -> Text:
        return listed(map(self.name, seats))

    def call(self, *seats: int) -> Text:
        """Names as mentions, for those who must act."""
        return listed(Span("mention", self.names[s], self.party.players[s].id) for s in seats)

    def is_new(self, seat: int) -> bool:
        return self.party.players[seat].first_game
