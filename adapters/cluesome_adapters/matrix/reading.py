"""From a message's content to the plain text that its sender meant."""

import re
from collections.abc import Iterable
from html.parser import HTMLParser
from urllib.parse import unquote

from cluesome_adapters.matrix.json_fields import Json, text

_BLOCKS = {"blockquote", "br", "div", "hr", "li", "p", "pre", "tr", *(f"h{n}" for n in range(1, 7))}
_QUOTED_REPLY = re.compile(r"> (\* )?<@[^\n]*(\n>[^\n]*)*\n*")
# No move is this long, and the parser is slow on some long inputs.
_LONGEST_HTML = 8000


class _Flattener(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.opening_link = ("", "")
        """The address and the words of a link with which the text begins."""
        self._address = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCKS:
            self.text += "\n"
        elif tag == "img":
            self.text += dict(attrs).get("alt") or ""
        elif tag == "a" and not self.text.strip():
            self._address = unquote(dict(attrs).get("href") or "")

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.text += "\n"
        elif tag == "a" and self._address:
            self.opening_link, self._address = (self._address, self.text.strip()), ""

    def handle_data(self, data: str) -> None:
        self.text += data


def read(content: Json, bot: str, bot_names: Iterable[str]) -> tuple[str, bool]:
    """The text, and whether it began by addressing the bot, which is then left out."""
    words, (address, label) = _flatten(content)
    words = words or _plain_body(content)
    forms = [rf"{re.escape(bot)}(\s*[:,]\s|\s)"]
    if address.partition("?")[0] in (f"https://matrix.to/#/{bot}", f"matrix:u/{bot[1:]}"):
        forms.append(rf"{re.escape(label)}\s*[:,]?")
    for name in map(re.escape, bot_names):
        forms.append(rf"@?{name}\s*[:,]|@{name}\s")
    opening = re.match("|".join(forms), words, re.IGNORECASE)
    rest = words[opening.end() :].strip() if opening and words != bot else ""
    return (rest, True) if rest else (words, False)


def _plain_body(content: Json) -> str:
    body = text(content, "body")
    quote = _QUOTED_REPLY.match(body)
    return body[quote.end() if quote else 0 :].strip()


def _flatten(content: Json) -> tuple[str, tuple[str, str]]:
    html = text(content, "formatted_body").rpartition("</mx-reply>")[2]
    if not html or content.get("format") != "org.matrix.custom.html" or len(html) > _LONGEST_HTML:
        return "", ("", "")
    parser = _Flattener()
    try:
        parser.feed(html)
        parser.close()
    except (AssertionError, ValueError):  # How the parser rejects some declarations and entities.
        return "", ("", "")
    lines = [line.strip() for line in parser.text.split("\n")]
    return "\n".join(filter(None, lines)), parser.opening_link
