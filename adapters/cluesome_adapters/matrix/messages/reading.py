"""From a message's content to what its sender meant."""

import re
from collections.abc import Iterable, Iterator, Mapping
from html.parser import HTMLParser
from itertools import groupby
from string import ascii_lowercase
from typing import Literal, NamedTuple
from urllib.parse import unquote

from attrs import evolve

from cluesome_adapters.matrix.client.json_fields import Json, text
from cluesome_chat.adapter import Span

Kind = Literal["text", "action", "picture"]

_KINDS: dict[str, Kind] = {
    "m.text": "text",
    "m.emote": "action",
    "m.image": "picture",
    "m.video": "picture",  # As which most clients send an animated picture.
    "m.sticker": "picture",
}
_BLOCKS = {"blockquote", "br", "div", "hr", "li", "p", "pre", "tr", *(f"h{n}" for n in range(1, 7))}
_QUOTED_REPLY = re.compile(r"> (\* )?<@[^\n]*(\n>[^\n]*)*\n*")
_MARKER = re.compile(r"^ *([-*+]|\d{1,9}[.)]|[A-Za-z]\.) +\S", re.MULTILINE)
_FEWEST_COUNTED = 3
_USER_LINK = re.compile(r"(?:https://matrix\.to/#/@|matrix:u/)([^:\s]+:[^/?\s]+)")
_FILE_NAME = re.compile(r".*\.(png|gif|jpe?g|webp|webm|svg|tgs)", re.IGNORECASE)
# No move is this long, and the parser is slow on some long inputs.
_LONGEST_HTML = 8000


class Reading(NamedTuple):
    kind: Kind
    text: str
    spans: tuple[Span, ...]
    addressed: bool
    """Whether it began by addressing the bot, which is then left out."""


def read(
    content: Json, bot: str, bot_names: Iterable[str], names: Mapping[str, str]
) -> Reading | None:
    """None if it is nothing that a player could mean. `names` has display names by user id."""
    kind = _KINDS.get(text(content, "msgtype"))
    if kind is None:
        return None
    if kind == "picture" and not _has_caption(content):
        return Reading(kind, "", (), addressed=False)
    spans = _from_html(content, names) or _from_body(content)
    opening = _length_of_address(spans, bot, bot_names) if kind == "text" else 0
    spans = _without_start(spans, opening)
    if not spans and kind != "picture":
        return None
    is_plain = all(span.kind == "quote" for span in spans)
    return Reading(kind, _joined(spans), () if is_plain else tuple(spans), opening > 0)


def _has_caption(content: Json) -> bool:
    """Otherwise the body is the file's name, which clients hide and which may be the answer."""
    body = text(content, "body")
    if content["msgtype"] == "m.sticker":
        return not _FILE_NAME.fullmatch(body)
    return text(content, "filename") not in ("", body)


def _length_of_address(spans: list[Span], bot: str, bot_names: Iterable[str]) -> int:
    """How much of the start only calls the bot. 0 if there is nothing else."""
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
    return body[quote.end() if quote else 0 :].strip()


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
    if len(html) > _LONGEST_HTML:
        return []
    parser = _Flattener(names, _typed_markers(_body(content), html))
    try:
        parser.feed(html)
        parser.close()
    except (AssertionError, ValueError):  # How the parser rejects some declarations and entities.
        return []
    return list(_merged(_tidied(parser.spans)))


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
    """One span a character, without blank lines or the spaces at either end of a line."""
    letters = [evolve(span, text=letter) for span in spans for letter in span.text]
    kept: list[Span] = []
    for line in re.finditer(r"\S(?:.*\S)?", _joined(spans)):
        kept += [Span("quote", "\n"), *letters[line.start() : line.end()]]
    return kept[1:]


def _merged(spans: list[Span]) -> Iterator[Span]:
    for (kind, person), run in groupby(spans, lambda span: (span.kind, span.person)):
        yield Span(kind, _joined(run), person)


class _Flattener(HTMLParser):
    def __init__(self, names: Mapping[str, str], typed_markers: list[str]) -> None:
        super().__init__()
        self.spans: list[Span] = []
        self._names, self._typed_markers = names, iter(typed_markers)
        self._list_numbers: list[int | None] = []
        """The next number of each open list, or None where it has bullets."""
        self._is_after_number = False
        self._hidden: list[bool] = []
        """Whether each open <span> is a spoiler."""
        self._mentioned = self._label = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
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
            self._hidden.append("data-mx-spoiler" in values)
        elif tag == "img":
            self.handle_data(values.get("alt", ""))
        elif tag == "a" and (link := _USER_LINK.match(unquote(values.get("href", "")))):
            self._end_mention()
            self._mentioned = f"@{link[1]}"

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._add("\n")
        elif tag in ("ol", "ul") and self._list_numbers:
            self._list_numbers.pop()
        elif tag == "span" and self._hidden:
            self._hidden.pop()
        elif tag == "a":
            self._end_mention()

    def handle_data(self, data: str) -> None:
        if self._mentioned and not any(self._hidden):
            self._label += data
        elif data.strip() or not self._is_after_number:
            self._add(data)

    def close(self) -> None:
        super().close()
        self._end_mention()

    def _add(self, words: str) -> None:
        self.spans.append(Span("spoiler" if any(self._hidden) else "quote", words))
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
        user, label = self._mentioned, self._label
        self._mentioned = self._label = ""
        if label:
            # Some clients label a mention with the user id, where readers see the name.
            self.spans.append(Span("mention", self._names.get(user, label), user))
            self._is_after_number = False
