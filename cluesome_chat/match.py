"""A game together with the people and rooms that play it. These fields are a stored format."""

from collections.abc import Mapping
from typing import Literal

from attrs import evolve, field, frozen

from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.settings import Settings
from cluesome_chat.game.state import Game
from cluesome_chat.ids import NOBODY, PersonId, RoomId, connection_of, person_id

Period = Literal["month", "year", "all"]

FORGOTTEN = "(forgotten)"
HOUSE_DECK_NAME = "house"


@frozen
class Table:
    """Rooms that share one game at a time."""

    name: str
    rooms: tuple[RoomId, ...]
    settings: Settings
    deck: tuple[str, ...] = field(default=(), repr=False)  # The operator's own house slips, if any.
    decks: Mapping[str, tuple[str, ...]] = field(factory=dict, repr=False, hash=False)  # By name.
    results_url: str = ""  # Where its results page is published, if anywhere.


@frozen
class Player:
    id: PersonId
    name: str
    verified: bool
    note: str = ""
    first_game: bool = False

    @property
    def history_key(self) -> str:
        """The key for their stats: a verified id, or a guest's name, since their id won't last."""
        if self.verified:
            return self.id
        return person_id(connection_of(self.id), f"~{self.name.casefold()}")

    def is_same_person(self, other: "Player") -> bool:
        if not self.id:  # They left this seat for another, and only the name stayed.
            return self.name == other.name
        return self.id == other.id or self.history_key == other.history_key


ANONYMOUS = Player(NOBODY, FORGOTTEN, verified=True)


@frozen
class Match:
    id: str
    table: str
    rooms: tuple[RoomId, ...]
    started: float
    game: Game
    players: tuple[Player, ...] = ()  # By seat number.
    excused: tuple[RoomId, ...] = ()  # Rooms that are cut off, and that play goes on without.
    told_to_watch_room: bool = False  # Its players know that direct rooms get no clues.

    def seat_of(self, person: PersonId) -> SeatId | None:
        for seat, player in enumerate(self.players):
            if player.id == person:
                return SeatId(seat)
        return None

    def taken_seat_of(self, person: PersonId) -> SeatId | None:
        """Their seat, unless they have left it."""
        seat = self.seat_of(person)
        return None if seat is None or self.game.seats[seat].left else seat

    @property
    def seated(self) -> list[PersonId]:
        """Those who have a seat in it now, if it is still on."""
        return [] if self.game.over else [self.players[seat].id for seat in self.game.seniority]

    @property
    def came_to_nothing(self) -> bool:
        """It ended before its first clue, and so is not worth keeping."""
        return self.game.over and not self.game.clues

    def forgetting(self, person: Player) -> "Match":
        """Return the match with this person anonymized. A running game keeps its seats' owners."""
        theirs = [player.is_same_person(person) for player in self.players]
        if not (self.game.over and any(theirs)):
            return self
        players = zip(self.players, theirs, strict=True)
        return evolve(self, players=tuple(ANONYMOUS if erase else p for p, erase in players))


@frozen
class PlayerStats:
    """One person's totals over a table's finished games in one period."""

    player: Player
    rank: int  # Equal points share a rank.
    points: int
    games: int
    wins: int
    cluesomes: int


@frozen
class Subscription:
    """Someone's wish to be mentioned once this many are seated."""

    seated: int
    mentioned_at: float
