"""How players are named in a sentence, so that no two can be confused."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from attrs import define

from cluesome_chat.adapter import Span
from cluesome_chat.game.ids import SeatId
from cluesome_chat.ids import PersonId, connection_of
from cluesome_chat.match import Player
from cluesome_chat.wording.text import Text, listed


def labels(players: Sequence[Player]) -> list[str]:
    """Each player's name, qualified only as far as a clash makes it necessary."""
    names = Counter(player.name.casefold() for player in players)
    if len(names) == len(players):
        return [player.name for player in players]
    places = Counter((player.name.casefold(), connection_of(player.id)) for player in players)
    result = []
    for number, player in enumerate(players, 1):
        name, connection = player.name.casefold(), connection_of(player.id)
        qualifier = connection if connection and places[name, connection] == 1 else number
        result.append(player.name if names[name] == 1 else f"{player.name} ({qualifier})")
    return result


def mention(name: str, person: PersonId) -> Text:
    return (Span("mention", name, person),)


@define(slots=False)
class PlayerNames:
    """The labels of one game's players, by seat."""

    players: Sequence[Player]

    @cached_property
    def labels(self) -> list[str]:
        return labels(self.players)

    def __getitem__(self, seat: SeatId) -> str:
        return self.labels[seat]

    def each(self, seats: Iterable[SeatId]) -> Text:
        return listed(self[seat] for seat in seats)

    def mention(self, *seats: SeatId) -> Text:
        """For those who must act."""
        return listed(mention(self[seat], self.players[seat].id) for seat in seats)

    def is_new(self, seat: SeatId) -> bool:
        return self.players[seat].first_game
