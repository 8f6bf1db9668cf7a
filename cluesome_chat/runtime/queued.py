"""A message in the outbox, and how urgent it is now."""

import math
from collections.abc import Callable
from enum import IntEnum, auto

from attrs import Factory, define, evolve

from cluesome_chat.adapter import Message
from cluesome_chat.ids import NOBODY, PersonId, RoomId
from cluesome_chat.wording.outgoing import Kind, Outgoing

Destination = PersonId | RoomId

_LONGEST_SILENCE_SECONDS = 20  # A room must not think the bot dead while its lobby is busy.


class Rank(IntEnum):
    """A message's `Kind`, once its age and its cause are taken into account."""

    REVEAL = auto()
    TURN = auto()
    REPLY = auto()
    LOW = auto()
    OPTIONAL = auto()  # An extra, or a LOW message that is soon pointless.
    NOISY = auto()  # Its asker has caused more than their share.


@define(eq=False)
class Queued:
    message: Outgoing
    destination: Destination
    table: str = ""
    asker: PersonId | None = None
    """The person whose message caused it."""
    after_part: list[Callable[[bool], None]] = Factory(list)
    """Called after each part is sent, with whether it was the last."""
    when_gone: list[Callable[[], None]] = Factory(list)
    """Called once it has been sent or dropped."""
    parts: list[Message] = Factory(list)
    serial: int = 0
    posted_at: float = 0
    started: bool = False
    recent_asks: int = 0
    """For a reply, how many others the asker had drawn just before it."""
    noisy: bool = False
    lasts: float = math.inf

    @property
    def is_reservation(self) -> bool:
        """It stands for a request of the adapter's own, and has no parts."""
        return self.destination == NOBODY

    @property
    def moves_game_on(self) -> bool:
        return self.message.kind <= Kind.TURN

    @property
    def is_optional(self) -> bool:
        """It is better left unsaid than said at a game's expense."""
        return self.message.kind in (Kind.EXTRA, Kind.RECEIPT) or self.lasts < math.inf

    def answers(self, person: PersonId) -> bool:
        """They caused it, and it goes where they will see it."""
        return self.asker == person and (self.destination == person or bool(self.message.rooms))

    def rank(self, now: float) -> Rank:
        message = self.message
        if self.noisy and not self.started:
            return Rank.NOISY
        if message.kind is Kind.EXTRA:
            return Rank.OPTIONAL
        if self.usual_rank is Rank.LOW and message.rooms:
            return Rank.REPLY if now - self.posted_at >= _LONGEST_SILENCE_SECONDS else Rank.LOW
        return self.usual_rank

    @property
    def usual_rank(self) -> Rank:
        kind = self.message.kind
        return Rank.LOW if kind > Kind.HINT else Rank(min(kind, Kind.REPLY))

    def supersedes(self, old: "Queued") -> bool:
        if old.started:
            return False
        if self.message.topic:
            return self.message.topic == old.message.topic
        repeats = self.message == old.message
        return repeats and not self.moves_game_on

    def take_over(self, old: "Queued") -> None:
        """Stand in for a superseded message, so that whoever waits for that waits no longer."""
        new = self.message
        if new.kind is old.message.kind and self.lasts == math.inf:
            self.posted_at = old.posted_at  # Or a run of updates would never come of age.
        if new.subjects:
            new = evolve(new, subjects=tuple(dict.fromkeys(old.message.subjects + new.subjects)))
        if self.noisy and not old.noisy:
            self.posted_at, self.noisy = old.posted_at, False
            self.lasts = old.lasts
        self.message = evolve(new, kind=min(old.message.kind, new.kind))
        self.recent_asks = min(self.recent_asks, old.recent_asks)
        self.take_callbacks(old)

    def take_callbacks(self, other: "Queued") -> None:
        self.after_part += other.after_part
        self.when_gone += other.when_gone
        other.after_part, other.when_gone = [], []
