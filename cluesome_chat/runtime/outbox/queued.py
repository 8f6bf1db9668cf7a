"""A message in the outbox."""

from collections.abc import Callable

from attrs import Factory, define, evolve

from cluesome_chat.adapter import Message
from cluesome_chat.ids import NOBODY, PersonId, RoomId
from cluesome_chat.wording.outgoing import Kind, Outgoing

Destination = PersonId | RoomId

ONE_PERSONS_BURST = 8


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
    gone: bool = False
    recent_asks: int = 0
    """How many other messages its asker had caused just before it."""

    @property
    def noisy(self) -> bool:
        return self.recent_asks >= ONE_PERSONS_BURST

    @property
    def is_reservation(self) -> bool:
        """Whether it only reserves a send for the adapter's own request, and so has no parts."""
        return self.destination == NOBODY

    @property
    def is_timed(self) -> bool:
        """Whether it is due at a deadline, or starts a clock."""
        return self.message.kind is Kind.REVEAL or bool(self.message.prompt)

    @property
    def is_answer(self) -> bool:
        """Whether it is a reply: somebody caused it, and it goes where they will see it."""
        in_sight = self.destination == self.asker or bool(self.message.rooms)
        return self.asker is not None and in_sight

    def answers(self, person: PersonId | None) -> bool:
        return self.asker == person and self.is_answer

    def supersedes(self, old: "Queued") -> bool:
        if old.started or old.destination != self.destination:
            return False
        if self.message.topic:
            return self.message.topic == old.message.topic
        return self.message == old.message and not self.message.urgent

    def take_over(self, old: "Queued") -> None:
        """Replace a superseded message, and go no later than it would have."""
        new = self.message
        if new.kind is old.message.kind:
            self.posted_at = old.posted_at
        if new.subjects:
            new = evolve(new, subjects=tuple(dict.fromkeys(old.message.subjects + new.subjects)))
        self.message = evolve(new, kind=min(old.message.kind, new.kind))
        self.recent_asks = min(self.recent_asks, old.recent_asks)
        self.take_callbacks(old)

    def take_callbacks(self, other: "Queued") -> None:
        self.after_part += other.after_part
        self.when_gone += other.when_gone
        other.after_part, other.when_gone = [], []
