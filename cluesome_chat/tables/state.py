"""What all the tables share. A transaction only reads it."""

from collections.abc import Callable, Sequence
from typing import Protocol

from attrs import Factory, define

from cluesome_chat.game.settings import PaceName
from cluesome_chat.ids import PersonId, RoomId
from cluesome_chat.match import Match, Period, Player, PlayerStats, Subscription
from cluesome_chat.tables.members import Member


class Archive(Protocol):
    """What is remembered between games. The core writes only by handing back a `Transaction`."""

    def running(self) -> list[Match]:
        """The games that were on when the bot last stopped."""

    def last_played(self, table: str) -> Match | None:
        """The latest game that is over and had a clue in it. Only the first call reads it."""

    def pocket(self, person: PersonId) -> tuple[str, ...]: ...

    def subscribers(self, table: str) -> dict[PersonId, Subscription]: ...

    def house_slips_seen(self, table: str) -> set[str]:
        """Those dealt there since its deck was last spent."""

    def has_played(self, player: Player) -> bool: ...

    def was_shown(self, table: str, slip: str) -> bool: ...

    def stats(self, table: str, period: Period, now: float) -> Sequence[PlayerStats]:
        """For the month or the year that `now` is in, or for all time. Most points first."""


class Networks(Protocol):
    """What each person's adapter reports about their link. `Adapter` has the details."""

    def lag(self, person: PersonId) -> float: ...

    def may_lose(self, person: PersonId) -> bool: ...

    def has_direct_room(self, person: PersonId) -> bool: ...

    def has_plenty(self, person: PersonId) -> bool:
        """Whether their connection has sends to spare for a `Kind.EXTRA`."""

    def copies_payable(self, person: PersonId, table: str) -> float:
        """How many copies of a prompt their connection could send now, and make no game wait."""


@define
class ModeratorState:
    archive: Archive
    networks: Networks
    draw: Callable[[], int]  # A random 64-bit number.
    prefix: str = "!"
    matches: dict[str, Match] = Factory(dict)  # Each table's latest, whether or not it is over.
    closed_lobbies: dict[str, Match] = Factory(dict)  # Unstored, and kept only for `!again`.
    members: dict[PersonId, Member] = Factory(dict)  # Everyone in a room that the bot is in.
    rooms_up: set[RoomId] = Factory(set)
    # The table of each player in a running game. A person has at most one seat of each pace.
    seated_at: dict[tuple[PersonId, PaceName], str] = Factory(dict)

    def tables_seating(self, person: PersonId) -> list[str]:
        """Where they have a seat in a running game. A live game comes before a slow one."""
        names = (self.seated_at.get((person, pace)) for pace in ("live", "slow"))
        return list(filter(None, names))
