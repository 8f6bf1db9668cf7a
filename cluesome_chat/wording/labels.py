"""How players are named in a sentence, so that no two can be confused."""

import functools
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import define

from cluesome_chat.adapter import Span
from cluesome_chat.game.ids import SeatId
from cluesome_chat.ids import PersonId, connection_of, local_part
from cluesome_chat.match import Player
from cluesome_chat.wording.text import Text, listed


@functools.lru_cache(maxsize=1024)
def comparable(name: str) -> str:
    """Normalize a name for comparison, ignoring case, width and invisible characters."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if unicodedata.category(c) != "Cf")


def labels(players: Sequence[Player]) -> list[str]:
    """Each player's name, qualified only as far as a clash makes it necessary."""
    folded = [comparable(player.name) for player in players]
    ids = {local_part(player.id).casefold(): player.id for player in players if ":" in player.id}
    if len(set(folded)) == len(players) and ids.keys().isdisjoint(folded):
        return [player.name for player in players]
    names = Counter(folded)
    places = Counter(zip(folded, (connection_of(player.id) for player in players), strict=True))
    taken, result = set(folded), []
    for number, (player, name) in enumerate(zip(players, folded, strict=True), 1):
        label, connection = player.name, connection_of(player.id)
        if names[name] > 1 or ids.get(name, player.id) != player.id:
            label += f" ({connection if connection and places[name, connection] == 1 else number})"
            while comparable(label) in taken:  # Someone may have chosen that very name.
                label += f" ({number})"
            taken.add(comparable(label))
        result.append(label)
    return result


def mention(name: str, person: PersonId) -> Text:
    return (Span("mention", name, person),)


@define(slots=False)
class PlayerNames:
    """The labels of one game's players, by seat."""

    players: Sequence[Player]

    @functools.cached_property
    def labels(self) -> list[str]:
        return labels(self.players)

    def __getitem__(self, seat: SeatId) -> str:
        return self.labels[seat]

    def each(self, seats: Iterable[SeatId]) -> Text:
        return listed(self[seat] for seat in seats)

    def mention(self, *seats: SeatId) -> Text:
        """List these players as mentions, which highlight them. Use it for those who must act."""
        return listed(mention(self[seat], self.players[seat].id) for seat in seats)

    def is_new(self, seat: SeatId) -> bool:
        return self.players[seat].first_game
