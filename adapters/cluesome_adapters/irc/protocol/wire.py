"""IRC lines, in and out."""

import re

from attrs import frozen
from irc.message import Arguments, Tag

MOST_BYTES = 510
LONGEST_LINE = 8191 + 512  # With the most tags that a server may put in front.
_LONGEST_PARAMS = 1024  # A few servers pass on more than the usual 512 bytes.

_LINE = re.compile(r"(?:@(\S*) +)?(?::([^ ]*) +)?([A-Za-z]+|\d{3})( .*)?", re.DOTALL | re.ASCII)
_FORMATTING = re.compile(
    r"\x03(\d\d?(,\d\d?)?)?|\x04([\da-fA-F]{6}(,[\da-fA-F]{6})?)?|\x1b\[[\d;]*[A-Za-z]", re.ASCII
)
_CONTROLS = re.compile("[\0-\x1f\x7f\ud800-\udfff]")
# Where a long message may break, best first. A message's own lines are joined with "\n" until then.
_BREAKS = ("\n", "; ", ". ", ", ", " ")
_CONTINUED = "… "  # So that no line can begin with a player's text.


@frozen
class Line:
    command: str
    params: tuple[str, ...]
    nick: str
    mask: str  # user@host, or empty if it came from a server.
    tags: dict[str, str]

    def param(self, index: int) -> str:
        return self.params[index] if -len(self.params) <= index < len(self.params) else ""


def decode(data: bytes) -> str:
    """Decode a line as UTF-8 or else as Latin-1, which old clients still send."""
    data = data[:LONGEST_LINE].rstrip(b"\r\n")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")


def encode(line: str, ctcp: str = "") -> bytes:
    """Encode a line without control characters, so that a player cannot inject a command."""
    line = _CONTROLS.sub("", line)
    if ctcp:
        line += f"\x01{plain(ctcp)}\x01"
    whole_characters = line.encode()[:MOST_BYTES].decode(errors="ignore")
    return f"{whole_characters}\r\n".encode()


def parse(raw: str) -> Line | None:
    match = _LINE.fullmatch(raw)
    if match is None:
        return None
    tags = {tag["key"]: tag["value"] or "" for tag in Tag.from_group(match[1]) or ()}
    nick, _, mask = (match[2] or "").partition("!")
    params = Arguments.from_group((match[4] or "")[:_LONGEST_PARAMS])
    return Line(match[3].upper(), tuple(params), nick, mask, tags)


def plain(text: str) -> str:
    return _CONTROLS.sub("", _FORMATTING.sub("", text).replace("\t", " "))


def ctcp(text: str) -> str | None:
    """The plain body of a CTCP message, or None for ordinary text."""
    return plain(text) if text.startswith("\x01") else None


def split(text: str, limit: int) -> list[str]:
    """Fill lines of at most `limit` bytes, breaking between entries wherever that wastes little."""
    lines, start, lead = [], 0, ""
    limit = max(limit, 40)
    # Only as much as could fit is looked at, so that the time is linear in the text's length.
    while len((rest := lead + text[start : start + limit + 1]).encode()) > limit:
        fits = rest.encode()[:limit].decode(errors="ignore")
        cuts = (fits.rfind(mark) + len(mark) for mark in _BREAKS)
        cut = next((cut for cut in cuts if cut > 0.8 * len(fits)), len(fits))
        lines.append(rest[:cut].rstrip())
        start, lead = start + cut - len(lead), _CONTINUED
    return [line.replace("\n", " ") for line in (*lines, rest)]
