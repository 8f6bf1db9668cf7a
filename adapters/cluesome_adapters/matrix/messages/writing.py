"""Turning the bot's messages into event content, as plain text and HTML."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import TypeVar

from attrs import evolve

from cluesome_adapters.matrix.client.ids import link_to
from cluesome_adapters.matrix.client.json_fields import Json
from cluesome_chat.adapter import Message, Span

T = TypeVar("T")
Line = Sequence[Span]

# An event holds 65,536 bytes, and encryption adds a third to the content's escaped JSON.
_MOST_BYTES = 40_000
# A character can take 12 bytes in each of the two bodies.
_LONGEST_SPAN = 1000
_LONGEST_CONTACT = 2000  # The bot's id and a link to it, escaped, with room to spare.


def render(message: Message, contact: str = "", footer: str = "") -> Json:
    """`contact` is a user id to put after the words "in private". `footer` is a line of HTML."""
    lines = message.lines
    blocks = [_html_line(line, contact) for line in lines] + ([footer] if footer else [])
    content = {
        # A notice never notifies, even with a mention in it.
        "msgtype": "m.text" if message.alerts else "m.notice",
        "body": "\n".join("".join(_plain(span, contact) for span in line) for line in lines),
        "format": "org.matrix.custom.html",
        # A list ends its own line.
        "formatted_body": re.sub("(</[ou]l>)<br>", r"\1", "<br>".join(blocks)),
        # Without this key, clients ping anyone whose name a player's text happens to hold.
        "m.mentions": {"user_ids": list(message.alerts)} if message.alerts else {},
    }
    return content | {"m.relates_to": _in_thread(message.thread)} if message.thread else content


def _in_thread(root: str) -> Json:
    # A client without threads shows it as a reply.
    fallback = {"is_falling_back": True, "m.in_reply_to": {"event_id": root}}
    return {"rel_type": "m.thread", "event_id": root} | fallback


def split(message: Message) -> Sequence[Message]:
    """Parts that each fit one event, cut between lines where possible."""

    def size(span: Span) -> int:
        extra = {"contact": _LONGEST_CONTACT, "entry": len("<ul><li></li></ul>")}.get(span.kind, 0)
        return len(json.dumps([span.text, _html(span, ""), span.person])) + extra

    def line_size(line: tuple[Span, ...]) -> int:
        return sum(map(size, line)) + len(r"\n<br>")

    if sum(map(line_size, message.lines)) <= _MOST_BYTES:
        return [message]
    lines = [part for line in message.lines for part in _pack(_chop(line), size)]
    return [
        evolve(
            message, lines=part, id=f"{message.id}.{index}", alerts=() if index else message.alerts
        )
        for index, part in enumerate(_pack(lines, line_size))
    ]


def _chop(line: tuple[Span, ...]) -> list[Span]:
    return [
        evolve(span, text=span.text[start : start + _LONGEST_SPAN])
        for span in line
        for start in range(0, len(span.text), _LONGEST_SPAN)
    ]


def _pack(items: Iterable[T], size: Callable[[T], int]) -> list[tuple[T, ...]]:
    groups: list[list[T]] = [[]]
    used = 0
    for item in items:
        if groups[-1] and used + size(item) > _MOST_BYTES:
            groups.append([])
            used = 0
        groups[-1].append(item)
        used += size(item)
    return [tuple(group) for group in groups]


def _plain(span: Span, contact: str) -> str:
    return f"{span.text} ({contact})" if span.kind == "contact" and contact else span.text


def _html_line(line: Line, contact: str) -> str:
    pieces: list[list[Span]] = [[]]
    for span in line:
        if span.kind == "entry":
            pieces.append([])
        else:
            pieces[-1].append(span)
    lead, entries = pieces[0], list(filter(None, pieces[1:]))
    # In a line, the number of a lone entry runs into what precedes it: "Got 1 of 4: 1 igloo".
    if len(entries) < 2 and not any(map(_is_numbered, entries)):
        return _html_run(line, contact)
    unnumbered = [_without_number(entry, number) for number, entry in enumerate(entries, 1)]
    tag, items = ("ol", unnumbered) if all(unnumbered) else ("ul", entries)
    listed = "".join(f"<li>{_html_run(item, contact).lstrip()}</li>" for item in items)
    return f"{_html_run(lead, contact)}<{tag}>{listed}</{tag}>"


def _is_numbered(entry: Line) -> bool:
    return entry[0].kind == "strong" and entry[0].text.isdecimal()


def _without_number(entry: Line, number: int) -> list[Span]:
    """The rest of an entry that the bot has given this number. Empty for any other entry."""
    first, *others = entry
    label, _, rest = first.text.partition(" ")
    if first.kind not in ("text", "strong") or label != str(number):
        return []
    return [evolve(first, text=rest), *others] if rest else others


def _html_run(spans: Line, contact: str) -> str:
    return "".join(_html(span, contact) for span in spans)


def _html(span: Span, contact: str) -> str:
    words = escape(span.text, quote=False).replace("\n", "<br>")
    if span.kind in ("strong", "key"):
        return f"<strong>{words}</strong>"
    if span.kind == "contact" and contact:
        return f'{words} (<a href="{link_to(contact)}">{escape(contact)}</a>)'
    if span.kind == "mention":
        return f'<a href="{link_to(span.person)}">{words}</a>'
    return words
