"""Who is seated or expected, and the messages held for them. It outlives a connection."""

from collections.abc import MutableMapping, Sequence

from cachetools import TTLCache

from cluesome_chat.adapter import Message, Person

_MOST_PEOPLE, _HOLD_SECONDS = 200, 900


class Players:
    def __init__(self) -> None:
        self._tables: dict[str, Sequence[Person]] = {}
        self.seats: dict[str, str] = {}
        """The game room of each player who is at their seat."""
        self.away: dict[str, str] = {}
        """The same for those who have a seat to come back to."""
        self.expected: set[str] = set()
        """Those who mean to play some day."""
        self.undelivered: MutableMapping[str, list[Message]] = TTLCache(_MOST_PEOPLE, _HOLD_SECONDS)
        """The last few private messages for people who cannot be reached."""

    def seat(self, room: str, players: Sequence[Person]) -> None:
        self._tables[room] = players
        if not players:
            del self._tables[room]
        self.seats.clear()
        self.away.clear()
        # Someone in both a slow game and a live one counts at the table that was opened last.
        for game, seated in self._tables.items():
            for player in seated:
                (self.seats if player.rooms else self.away)[player.id] = game
