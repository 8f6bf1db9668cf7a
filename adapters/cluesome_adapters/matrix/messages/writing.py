"""From the bot's messages to event content."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import NamedTuple, TypeVar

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
_LONGEST_HINT = 2000  # Two user ids of 255 bytes, escaped, with room to spare.
# A phone shows only the first few words until it is tapped.
WELCOME = (
    "Send me four words, phrases or names here for others to clue, like: "
    "igloo; piece of cake; Marie Curie; tuba. Later, send your answers here too. "
    "Welcome to Cluesome, where the aim is a clue that somebody gets but most people miss. "
    "Some games are played differently, and then I will say so."
)


class Hint(NamedTuple):
    """What follows the words "in private", to say how that is done."""

    words: str
    link: str = ""


ACCEPT_INVITE = Hint("accept my invite")


def topic(game_link: str) -> str:
    """Unlike a message, it can be read without encryption."""
    way_in = "If your app cannot read or write here, open an unencrypted chat with me."
    where = f" The game is in {game_link}" if game_link else ""
    return f"{WELCOME}{where}\n{way_in}"


def render(message: Message, hint: Hint | None = None, game_link: str = "") -> Json:
    """With `game_link`, the HTML ends in a link back to the game room."""
    lines = message.lines
    mentioned = {span.person: None for line in lines for span in line if span.kind == "mention"}
    blocks = [_html_line(line, hint) for line in lines]
    if game_link:
        blocks.append(f'Back to the game: <a href="{escape(game_link)}">game room</a>')
    content = {
        # A notice never notifies, even with a mention in it.
        "msgtype": "m.text" if message.notify else "m.notice",
        "body": "\n".join("".join(_plain(span, hint) for span in line) for line in lines),
        "format": "org.matrix.custom.html",
        # A list ends its own line.
        "formatted_body": re.sub("(</[ou]l>)<br>", r"\1", "<br>".join(blocks)),
        # Without this key, clients ping anyone whose name a player's text happens to hold.
        "m.mentions": {"user_ids": list(mentioned)} if mentioned else {},
    }
    return content | {"m.relates_to": _in_thread(message.thread)} if message.thread else content


def _in_thread(root: str) -> Json:
    # A client without threads shows it as a reply.
    fallback = {"is_falling_back": True, "m.in_reply_to": {"event_id": root}}
    return {"rel_type": "m.thread", "event_id": root} | fallback


def split(message: Message) -> Sequence[Message]:
    """Parts that each fit one event, cut between lines where possible."""

    def size(span: Span) -> int:
        extra = {"contact": _LONGEST_HINT, "entry": len("<ul><li></li></ul>")}.get(span.kind, 0)
        return len(json.dumps([span.text, _html(span, None), span.person])) + extra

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


def _plain(span: Span, hint: Hint | None) -> str:
    return f"{span.text} ({hint.words})" if span.kind == "contact" and hint else span.text


def _html_line(line: Line, hint: Hint | None) -> str:
    pieces: list[list[Span]] = [[]]
    for span in line:
        if span.kind == "entry":
            pieces.append([])
        else:
            pieces[-1].append(span)
    lead, entries = pieces[0], list(filter(None, pieces[1:]))
    # In a line, the number of a lone entry runs into what precedes it: "Got 1 of 4: 1 igloo".
    if len(entries) < 2 and not any(map(_is_numbered, entries)):
        return _html_run(line, hint)
    unnumbered = [_without_number(entry, number) for number, entry in enumerate(entries, 1)]
    tag, items = ("ol", unnumbered) if all(unnumbered) else ("ul", entries)
    listed = "".join(f"<li>{_html_run(item, hint).lstrip()}</li>" for item in items)
    return f"{_html_run(lead, hint)}<{tag}>{listed}</{tag}>"


def _is_numbered(entry: Line) -> bool:
    return entry[0].kind == "strong" and entry[0].text.isdecimal()


def _without_number(entry: Line, number: int) -> list[Span]:
    """The rest of an entry that the bot has given this number. Empty for any other entry."""
    first, *others = entry
    label, _, rest = first.text.partition(" ")
    if first.kind not in ("text", "strong") or label != str(number):
        return []
    return [evolve(first, text=rest), *others] if rest else others


def _html_run(spans: Line, hint: Hint | None) -> str:
    return "".join(_html(span, hint) for span in spans)


def _html(span: Span, hint: Hint | None) -> str:
    words = escape(span.text, quote=False).replace("\n", "<br>")
    if span.kind in ("strong", "key"):
        return f"<strong>{words}</strong>"
    if span.kind == "contact" and hint and hint.link:
        return f'{words} (<a href="{hint.link}">{escape(hint.words)}</a>)'
    if span.kind == "contact" and hint:
        return f"{words} (<strong>{hint.words}</strong>)"
    if span.kind == "mention":
        return f'<a href="{link_to(span.person)}">{words}</a>'
    return words
