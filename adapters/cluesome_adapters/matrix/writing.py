"""From the bot's messages to event content."""

import json
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import TypeVar
from urllib.parse import quote

from attrs import evolve

from cluesome_adapters.matrix.json_fields import Json
from cluesome_chat.adapter import Message, Span

T = TypeVar("T")

# An event holds 65,536 bytes, and encryption adds a third to the content's escaped JSON.
_MOST_BYTES = 40_000
# A character can take 12 bytes in each of the two bodies.
_LONGEST_SPAN = 1000


def link_to(user: str) -> str:
    return f"https://matrix.to/#/{quote(user, safe='@:')}"


def render(message: Message, bot: str) -> Json:
    lines = message.lines
    mentioned = {span.person: None for line in lines for span in line if span.kind == "mention"}
    return {
        # A notice never notifies, even with a mention in it.
        "msgtype": "m.text" if message.notify else "m.notice",
        "body": "\n".join("".join(_plain(span, bot) for span in line) for line in lines),
        "format": "org.matrix.custom.html",
        "formatted_body": "<br>".join("".join(_html(span, bot) for span in line) for line in lines),
        # Without this key, clients ping anyone whose name a player's text happens to hold.
        "m.mentions": {"user_ids": list(mentioned)} if mentioned else {},
    }


def split(message: Message, bot: str) -> Sequence[Message]:
    """Parts that each fit one event, cut between lines where possible."""

    def size(span: Span) -> int:
        return len(json.dumps([_plain(span, bot), _html(span, bot), span.person]))

    def line_size(line: tuple[Span, ...]) -> int:
        return sum(map(size, line)) + len(r"\n<br>")

    if sum(map(line_size, message.lines)) <= _MOST_BYTES:
        return [message]
    lines = [part for line in message.lines for part in _pack(_chop(line), size)]
    return [
        evolve(message, lines=part, id=f"{message.id}.{index}")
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


def _plain(span: Span, bot: str) -> str:
    return f"{span.text} ({bot})" if span.kind == "contact" else span.text


def _html(span: Span, bot: str) -> str:
    words = escape(span.text, quote=False).replace("\n", "<br>")
    if span.kind == "strong":
        return f"<strong>{words}</strong>"
    if span.kind == "contact":
        return f'{words} (<a href="{link_to(bot)}">{escape(bot)}</a>)'
    if span.kind == "mention":
        return f'<a href="{link_to(span.person)}">{words}</a>'
    return words
