"""What the bot has said of its players, and what waits for them. It outlives a connection."""

import time
from collections.abc import Sequence

from cluesome_chat.adapter import Message, Person

_MOST_MESSAGES, _MOST_PEOPLE, _HOLD_SECONDS = 5, 200, 900


class Undelivered:
    """The last few private messages for people who cannot be reached."""

    def __init__(self) -> None:
        self._messages: dict[str, list[tuple[float, Message]]] = {}

    def add(self, user: str, message: Message) -> None:
        messages = [*self._messages.pop(user, []), (time.monotonic(), message)]
        self._messages[user] = messages[-_MOST_MESSAGES:]
        if len(self._messages) > _MOST_PEOPLE:
            del self._messages[next(iter(self._messages))]

    def of(self, user: str) -> list[Message]:
        oldest = time.monotonic() - _HOLD_SECONDS
        return [message for since, message in self._messages.get(user, []) if since > oldest]

    def users(self) -> list[str]:
        return [user for user in self._messages if self.of(user)]

    def drop(self, user: str) -> None:
        self._messages.pop(user, None)


class Players:
    def __init__(self) -> None:
        self.seats: dict[str, str] = {}
        """The game room of each player who is at their seat."""
        self.away: dict[str, str] = {}
        """The same for those who have a seat to come back to."""
        self.expected: set[str] = set()
        """Those who mean to play some day."""
        self.undelivered = Undelivered()

    def seat(self, room: str, players: Sequence[Person]) -> None:
        for places in self.seats, self.away:
            for user in [user for user, place in places.items() if place == room]:
                del places[user]
        for player in players:
            (self.seats if player.rooms else self.away)[player.id] = room
