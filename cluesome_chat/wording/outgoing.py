"""Something to be said, with where it goes and how urgently."""

import re
from collections.abc import Sequence
from enum import IntEnum, auto

from attrs import evolve, frozen

from cluesome_chat.adapter import Span
from cluesome_chat.ids import PersonId, RoomId
from cluesome_chat.wording.text import Text, about, render

_COMMAND = re.compile(r"!(?=[a-z])")
_OPENING_MARKS = frozenset("¡¿„«")  # In some languages a sentence may begin with these.


class Kind(IntEnum):
    """A message's priority under a tight rate limit, most urgent first.

    A game "moves on" when its rooms are sent a later REVEAL or TURN.
    """

    REVEAL = auto()
    """It is due at a deadline, so sends are saved up for it."""
    TURN = auto()
    """The game cannot go on without it."""
    REPLY = auto()
    """One person waits for it."""
    HINT = auto()
    """Like a reply, but dropped once the game moves on."""
    RECEIPT = auto()
    """Like news, but a free acknowledgement will do, on a network that has one."""
    NEWS = auto()
    """Nobody waits for it, and it is dropped once the game moves on."""
    NOTE = auto()
    """Nobody waits for it, but it will be needed later, so it is never dropped."""
    EXTRA = auto()
    """It is dropped unless the rate limit has plenty to spare."""


@frozen
class Outgoing:
    lines: Sequence[Text]
    kind: Kind = Kind.REPLY
    rooms: tuple[RoomId, ...] = ()
    person: PersonId | None = None
    notify: bool = False
    topic: str = ""
    """It replaces a message on the same topic that still waits for the same destination."""
    subjects: tuple[Text, ...] = ()
    """The {names} of the first line. Those of a replaced message are kept."""
    prompt: int = 0
    """The game's number for it, if a clock starts when it has been sent."""
    shorter: Sequence[Sequence[Text]] = ()
    """Ever shorter forms of `lines`, for when the whole would not go out on time."""
    thread: str = ""
    alerts: tuple[PersonId, ...] = ()
    """People who must act on it, though it does not name them."""
    quiet_for: frozenset[PersonId] = frozenset()
    """People whose phones need not sound for it, though it names them."""
    language: str = "en"

    @property
    def urgent(self) -> bool:
        """A game waits for it."""
        return self.kind <= Kind.TURN

    @property
    def perishable(self) -> bool:
        """It is dropped once its game moves on."""
        return not self.urgent and self.kind not in (Kind.REPLY, Kind.NOTE)

    def in_form(self, form: int) -> "Outgoing":
        """The message in one of its forms: 0 is the whole, and too high a number the shortest."""
        forms = [self.lines, *self.shorter]
        return evolve(self, lines=forms[min(form, len(forms) - 1)], shorter=())

    def whole_lines(self) -> tuple[Text, ...]:
        first, *others = self.lines
        return (about(self.subjects, first) if self.subjects else first, *others)

    def worded(self, prefix: str) -> tuple[tuple[Span, ...], ...]:
        lines = tuple(render(line, self.language) for line in self.whole_lines())
        if prefix != "!":
            lines = tuple(tuple(_with_prefix(span, prefix) for span in line) for line in lines)
        return tuple(map(_guarded, lines))

    def alerted(self, worded: Sequence[Sequence[Span]]) -> list[PersonId]:
        """Whose phones should sound for it, given its `worded` lines."""
        spans = (span for line in worded for span in line)
        named = [PersonId(span.person) for span in spans if span.kind == "mention"]
        addressee = [self.person] if self.notify and self.person else []
        everyone = dict.fromkeys([*self.alerts, *named, *addressee])
        return [person for person in everyone if person not in self.quiet_for]


def merged(messages: Sequence[Outgoing]) -> Outgoing:
    """One message in place of several that go to the same place."""
    first = messages[0]
    if len(messages) == 1:
        return first

    def lines(form: int) -> list[Text]:
        return [line for message in messages for line in message.in_form(form).whole_lines()]

    forms = max(len(message.shorter) for message in messages)
    return Outgoing(
        lines=lines(0),
        shorter=[lines(form) for form in range(1, forms + 1)],
        kind=min(message.kind for message in messages),
        rooms=first.rooms,
        person=first.person,
        thread=first.thread,
        language=first.language,
        alerts=tuple(person for message in messages for person in message.alerts),
        quiet_for=frozenset.intersection(*(message.quiet_for for message in messages)),
        notify=any(message.notify for message in messages),
        prompt=max(message.prompt for message in messages),
    )


def alerting_once(messages: Sequence[Outgoing], sender: PersonId | None) -> list[Outgoing]:
    """Keep a room's mentions silent for whoever has just spoken, or is alerted in private."""
    alerted = {message.person for message in messages if message.notify}
    quiet = frozenset(filter(None, {sender, *alerted}))
    return [evolve(said, quiet_for=quiet) if said.rooms else said for said in messages]


def _with_prefix(span: Span, prefix: str) -> Span:
    if span.kind not in ("text", "strong"):
        return span
    return Span(span.kind, _COMMAND.sub(lambda _: prefix, span.text))


def _guarded(line: tuple[Span, ...]) -> tuple[Span, ...]:
    """Prefix a line that starts with a symbol, so that a name like "!ban" commands no bot."""
    first = line[0].text[:1]
    return line if first.isalnum() or first in _OPENING_MARKS else (Span("text", "» "), *line)
