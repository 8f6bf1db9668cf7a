"""A game together with the people and rooms that play it, and what is remembered between games."""

from collections.abc import Sequence
from typing import Protocol

from attrs import evolve, frozen

from cluesome_chat.game.settings import Settings
from cluesome_chat.game.state import Game

FORGOTTEN = "(forgotten)"
# These need every player to reach every other, which people in different rooms may not.
ONE_ROOM_ONLY = {"deal": "honor", "reveal": "countdown"}


@frozen
class Table:
    """Rooms that share one game at a time."""

    name: str
    rooms: tuple[str, ...]
    settings: Settings


@frozen
class Player:
    id: str
    name: str
    verified: bool
    note: str = ""
    first_game: bool = False

    @property
    def history_key(self) -> str:
        """A guest's id may not outlast the evening, so their history goes by name."""
        return self.id if self.verified else f"{connection_of(self.id)}/~{self.name.casefold()}"


@frozen
class Party:
    id: str
    table: str
    rooms: tuple[str, ...]
    started: float
    game: Game
    players: tuple[Player, ...] = ()  # By seat number.
    excused: tuple[str, ...] = ()  # Rooms that are cut off, and that play goes on without.

    def seat_of(self, person: str) -> int | None:
        return next((seat for seat, p in enumerate(self.players) if p.id == person), None)

    def forgetting(self, person: Player) -> "Party":
        """A running game is left alone, as its seats must keep their owners."""
        theirs = [p.id == person.id or p.history_key == person.history_key for p in self.players]
        if not (self.game.over and any(theirs)):
            return self
        nobody = Player("", FORGOTTEN, verified=True)
        players = zip(self.players, theirs, strict=True)
        return evolve(self, players=tuple(nobody if erase else p for p, erase in players))


@frozen
class Record:
    """One person's totals over a table's finished games."""

    player: Player
    games: int
    wins: int
    cluesomes: int


class Archive(Protocol):
    """What the conversation may look up. It writes only by handing back a `Scene`."""

    def pocket(self, person: str) -> tuple[str, ...]: ...

    def subscribers(self, table: str) -> dict[str, float]:
        """Who wants a mention when a lobby opens, and when they last had one."""

    def has_played(self, player: Player) -> bool: ...

    def was_shown(self, table: str, slip: str) -> bool: ...

    def last_played(self, table: str) -> Party | None:
        """The latest game that is over and had a clue in it."""

    def records(self, table: str) -> Sequence[Record]:
        """Most wins first."""


def connection_of(key: str) -> str:
    return key.partition("/")[0]
