"""Turning a message's body or HTML into text, with its mentions and spoilers."""

import re
from collections.abc import Iterable, Mapping
from html import unescape
from itertools import chain, groupby, repeat
from operator import itemgetter
from string import ascii_lowercase
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote

from attrs import evolve

from cluesome_adapters.matrix.client.json_fields import Json, text
from cluesome_adapters.matrix.rooms.room import LONGEST_NAME
from cluesome_chat.adapter import Span

Kind = Literal["text", "action", "picture"]

_KINDS: dict[str, Kind] = {
    "m.text": "text",
    "m.emote": "action",
    "m.image": "picture",
    "m.video": "picture",  # Most clients send an animated picture as a video.
    "m.sticker": "picture",
}
_BLOCKS = {"blockquote", "br", "div", "hr", "li", "p", "pre", "tr", *(f"h{n}" for n in range(1, 7))}
_QUOTED_REPLY = re.compile(r"> (\* )?<@[^\n]*(\n>[^\n]*)*\n*")
_MARKER = re.compile(r"^ *([-*+]|\d{1,9}[.)]|[A-Za-z]\.) +\S", re.MULTILINE)
_FEWEST_COUNTED = 3
_USER_LINK = re.compile(r"(?:https://matrix\.to/#/@|matrix:u/)([^:\s]+:[^/?\s]+)")
_FILE_TYPES = (".png", ".gif", ".jpg", ".jpeg", ".webp", ".webm", ".svg", ".tgs")
# Python's own HTML parser takes quadratic time over tags that are never closed.
_TAG = re.compile(r"""<(/?)([a-z][a-z\d-]*)([\s/](?:[^<>"']|"[^"]*"|'[^']*')*)?>""", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:\s*=\s*("[^"]*"|'[^']*'|\S+))?""")
_LONGEST = 8000  # No move is this long. A longer body is cut, and longer HTML is not read.


class Parsed(NamedTuple):
    kind: Kind
    text: str
    spans: tuple[Span, ...]
    addressed: bool
    """Whether it began by addressing the bot, which is then left out."""


def read(
    content: Json, bot: str, bot_names: Iterable[str], names: Mapping[str, str]
) -> Parsed | None:
    """Parse a message, or return None if it can be no move. `names` maps ids to display names."""
    kind = _KINDS.get(text(content, "msgtype"))
    if kind is None:
        return None
    if kind == "picture" and not _has_caption(content):
        return Parsed(kind, "", (), addressed=False)
    spans = _from_html(content, names) or _from_body(content)
    opening = _length_of_address(spans, bot, bot_names) if kind == "text" else 0
    spans = _without_start(spans, opening)
    if not spans and kind != "picture":
        return None
    is_plain = all(span.kind == "quote" for span in spans)
    return Parsed(kind, _joined(spans), () if is_plain else tuple(spans), opening > 0)


def _has_caption(content: Json) -> bool:
    """Whether the body is a caption, and not a hidden file name that may be the answer."""
    body = text(content, "body")
    if content["msgtype"] == "m.sticker":
        return not body.lower().endswith(_FILE_TYPES)
    return text(content, "filename") not in ("", body)


def _length_of_address(spans: list[Span], bot: str, bot_names: Iterable[str]) -> int:
    """The length of an opening that addresses the bot, or 0 if nothing follows it."""
    words = _joined(spans)
    forms = [rf"{re.escape(bot)}(\s*[:,]\s|\s)"]
    if spans and spans[0].person == bot:
        forms.append(rf"{re.escape(spans[0].text)}\s*[:,]?")
    for name in map(re.escape, bot_names):
        forms.append(rf"@?{name}\s*[:,]|@{name}\s")
    opening = re.match(rf"(?:{'|'.join(forms)})\s*", words, re.IGNORECASE)
    return opening.end() if opening and opening.end() < len(words) else 0


def _without_start(spans: list[Span], length: int) -> list[Span]:
    rest = []
    for span in spans:
        if length < len(span.text):
            rest.append(evolve(span, text=span.text[length:]))
        length = max(0, length - len(span.text))
    return rest


def _joined(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def _body(content: Json) -> str:
    body = text(content, "body")
    quote = _QUOTED_REPLY.match(body)
    return body[quote.end() if quote else 0 :].strip()[:_LONGEST]


def _from_body(content: Json) -> list[Span]:
    body = _body(content)
    # The body has a spoiler's text unmarked, so without the HTML all of it must stay hidden.
    hides = "data-mx-spoiler" in _html(content)
    return [Span("spoiler" if hides else "quote", body)] if body else []


def _html(content: Json) -> str:
    if content.get("format") != "org.matrix.custom.html":
        return ""
    return text(content, "formatted_body").rpartition("</mx-reply>")[2]


def _from_html(content: Json, names: Mapping[str, str]) -> list[Span]:
    html = _html(content)
    if len(html) > _LONGEST:
        return []
    try:
        return _tidied(_Flattener(names, _typed_markers(_body(content), html)).read(html))
    except ValueError:  # An entity with thousands of digits.
        return []


def _typed_markers(body: str, html: str) -> list[str]:
    """What was typed before each entry of the HTML's lists. Empty if their numbers will do.

    Some clients make a numbered list of "C. S. Lewis", and only the body still has the "C.".
    """
    markers: list[str] = _MARKER.findall(body)
    labels = "".join(marker[:-1] for marker in markers).lower()
    only_count = labels.isdecimal() or labels == ascii_lowercase[: len(markers)]
    if only_count and len(markers) >= _FEWEST_COUNTED:
        return []
    return markers if len(markers) == html.count("</li>") else []


def _tidied(spans: list[Span]) -> list[Span]:
    """Drop blank lines and the spaces at either end of a line, and merge spans of one kind."""
    words = _joined(spans)[:_LONGEST]  # Mentions of a long name can outgrow their HTML.
    styles = chain.from_iterable(repeat((span.kind, span.person), len(span.text)) for span in spans)
    letters = list(zip(styles, words, strict=False))
    kept: list[tuple[tuple[Any, str], str]] = []
    for line in re.finditer(r"\S(?:.*\S)?", words):
        kept += [(("quote", ""), "\n"), *letters[line.start() : line.end()]]
    return [
        Span(kind, "".join(letter for _, letter in run), person)
        for (kind, person), run in groupby(kept[1:], itemgetter(0))
    ]


class _Flattener:
    def __init__(self, names: Mapping[str, str], typed_markers: list[str]) -> None:
        self._spans: list[Span] = []
        self._names, self._typed_markers = names, iter(typed_markers)
        self._list_numbers: list[int | None] = []
        """The next number of each open list, or None where it has bullets."""
        self._is_after_number = False
        self._hidden = [False]
        """Whether text is in a spoiler: at the top level, and then inside each open <span>."""
        self._mentioned = self._label = ""

    def read(self, html: str) -> list[Span]:
        position = 0
        for tag in _TAG.finditer(html):
            self._text(unescape(html[position : tag.start()]))
            position = tag.end()
            if tag[1]:
                self._close(tag[2].lower())
            else:
                self._open(tag[2].lower(), _ATTRIBUTE.findall(tag[3] or ""))
        self._text(unescape(html[position:]))
        self._end_mention()
        return self._spans

    def _open(self, tag: str, attributes: list[tuple[str, str]]) -> None:
        values = {name.lower(): unescape(value.strip("\"'")) for name, value in attributes}
        if tag in _BLOCKS and (tag == "li" or not self._is_after_number):
            self._add("\n")
        if tag == "li":
            self._number_entry()
        elif tag == "ol":
            start = values.get("start", "")
            self._list_numbers.append(int(start) if re.fullmatch(r"-?\d{1,9}", start) else 1)
        elif tag == "ul":
            self._list_numbers.append(None)
        elif tag == "span":
            self._hidden.append(self._hidden[-1] or "data-mx-spoiler" in values)
        elif tag == "img":
            self._text(values.get("alt", ""))
        elif tag == "a" and (link := _USER_LINK.match(unquote(values.get("href", "")))):
            self._end_mention()
            self._mentioned = f"@{link[1]}"

    def _close(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._add("\n")
        elif tag in ("ol", "ul") and self._list_numbers:
            self._list_numbers.pop()
        elif tag == "span" and len(self._hidden) > 1:
            self._hidden.pop()
        elif tag == "a":
            self._end_mention()

    def _text(self, words: str) -> None:
        if self._mentioned and not self._hidden[-1]:
            self._label += words
        elif words.strip() or not self._is_after_number:
            self._add(words)

    def _add(self, words: str) -> None:
        self._spans.append(Span("spoiler" if self._hidden[-1] else "quote", words))
        self._is_after_number = False

    def _number_entry(self) -> None:
        """Markdown makes a list of "1. FC Köln", and leaves the number out of its text."""
        marker = next(self._typed_markers, "")
        if self._list_numbers and (number := self._list_numbers[-1]) is not None:
            self._list_numbers[-1] = number + 1
            marker = marker or f"{number}."
        if marker[:1].isalnum():
            self._add(f"{marker} ")
            self._is_after_number = True

    def _end_mention(self) -> None:
        user, label = self._mentioned, self._label[:LONGEST_NAME]
        self._mentioned = self._label = ""
        if label:
            # Some clients label a mention with the user id, where readers see the name.
            self._spans.append(Span("mention", self._names.get(user, label), user))
            self._is_after_number = False
