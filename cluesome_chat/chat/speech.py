"""How sentences are put together, and how urgently they go out."""

import math
import re
from collections.abc import Iterable
from enum import IntEnum

from attrs import frozen

from cluesome_chat.adapter import Span

Text = tuple[Span, ...]

_MARKUP = re.compile(r"(\{\}|\*[^*]+\*|\[in private\])")
_COMMAND = re.compile(r"!(?=[a-z])")


class Pace(IntEnum):
    REVEAL = 0  # Due at a deadline.
    TURN = 1  # The game waits for it.
    REPLY = 2  # One person waits for it.
    SPARE = 3  # Nobody waits for it.


@frozen(kw_only=True)
class Say:
    lines: tuple[Text, ...]
    pace: Pace = Pace.REPLY
    rooms: tuple[str, ...] = ()
    person: str | None = None
    notify: bool = False
    topic: str = ""
    """It replaces a message on the same topic that still waits for the same destination."""
    subjects: tuple[Span, ...] = ()
    """Names that lead the first line. Those of a replaced message are kept."""
    perishable: bool = False
    """It is pointless once the game has moved on."""
    lasts: float = math.inf
    """It is pointless after this many seconds."""
    receipt: bool = False
    """A free acknowledgement will do instead."""
    prompt: int = 0
    """The game's number for it, if a clock starts when it has been sent."""

    def whole_lines(self) -> tuple[Text, ...]:
        return ((*listed(self.subjects), *self.lines[0]), *self.lines[1:])

    def worded(self, prefix: str) -> tuple[Text, ...]:
        lines = self.whole_lines()
        if prefix != "!":
            lines = tuple(tuple(_with_prefix(span, prefix) for span in line) for line in lines)
        return tuple(map(_guarded, lines))


def text(template: str, *values: str | int | Span | Text) -> Text:
    """Fill each {} in the bot's own words. A plain string is taken for a player's, and stays inert.

    *Stars* stress a phrase, and [in private] lets an adapter add how to reach the bot.
    """
    spans: list[Span] = []
    remaining = iter(values)
    for piece in filter(None, _MARKUP.split(template)):
        if piece == "{}":
            spans += _spans(next(remaining))
        elif piece == "[in private]":
            spans.append(Span("contact", piece[1:-1]))
        elif _MARKUP.fullmatch(piece):
            spans.append(Span("strong", piece[1:-1]))
        else:
            spans.append(Span("text", piece))
    return tuple(spans)


def listed(items: Iterable[str | Span | Text], separator: str = ", ") -> Text:
    between = Span("text", separator)
    return tuple([span for item in items for span in (between, *_spans(item))][1:])


def counted(number: int, noun: str) -> Text:
    return text(f"{number} {noun}{'s' * (number != 1)}")


def _spans(value: str | int | Span | Text) -> Text:
    if isinstance(value, str):
        return (Span("quote", value),)
    if isinstance(value, int):
        return (Span("text", str(value)),)
    return (value,) if isinstance(value, Span) else value


def _with_prefix(span: Span, prefix: str) -> Span:
    if span.kind != "text":
        return span
    return Span("text", _COMMAND.sub(lambda _: prefix, span.text))


def _guarded(line: Text) -> Text:
    """A line that began with a name like "!ban" would be a command to some other bot."""
    return line if line[0].text[:1].isalnum() else (Span("text", "» "), *line)
