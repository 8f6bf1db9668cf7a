"""People and their messages as the core knows them, with ids that hold across connections."""

from typing import Literal

from attrs import frozen

from cluesome_chat.adapter import Span
from cluesome_chat.ids import PersonId, RoomId
from cluesome_chat.match import Player


@frozen(kw_only=True)
class Member:
    """An adapter's `Person`."""

    id: PersonId
    name: str
    rooms: frozenset[RoomId]
    moderates: frozenset[RoomId]
    verified: bool
    note: str
    reachable: bool

    def as_player(self, *, first_game: bool = False) -> Player:
        return Player(self.id, self.name, self.verified, self.note, first_game)


@frozen(kw_only=True)
class Incoming:
    """An adapter's `Heard`."""

    sender: Member
    text: str
    room: RoomId | None
    addressed: bool
    id: str
    replaces: str
    kind: Literal["text", "action", "picture"]
    spans: tuple[Span, ...]  # A mention's `person` is a `PersonId` here.
    thread: str
    age: float
