"""Parsing TOML, with two hints for invalid files, and finding the line that sets a key."""

import re
import tomllib

Place = tuple[str, ...]

# A string that is never closed matches too, so that no text is scanned twice.
_STRING_OR_COMMENT = "|".join(
    [
        r'"""(?s:\\.?|[^\\])*?(?:"{3,5}|\Z)',
        r"'''(?s:.)*?(?:'{3,5}|\Z)",
        r'"(?:\\.|[^"\\\n])*"?',
        r"'[^'\n]*'?",
        r"#.*",
    ]
)
_BOOLEAN = r"=[ \t]*(?i:true|false)\b"
_KEY = r"""(?:"[^"]*"|'[^']*'|[\w-]+)"""
_DOTTED = rf"{_KEY}(?:\s*\.\s*{_KEY})*"

# The parser's cost grows with the square of a key's parts, and Python refuses a huge number.
_TOO_MUCH = {
    r"(?:\. ?[\w-]++ ?){20}": "has a key of more than 20 dotted parts. Shorten it.",
    r"\b\w{1001}": "has a number or a word of more than 1,000 characters. Shorten or quote it.",
}
# Mistakes that the parser's own message does not make plain.
_HINTS = {
    "[“”„‘’]": 'Line {} has curly quotes. Retype them as straight ones (").',
    r"= ?(\[ ?)?#name": 'On line {}, an unquoted # starts a comment. Use quotes, like "#room".',
}


class InvalidToml(Exception):
    """A TOML syntax error. Its `cause` never quotes a value, which may be a password."""

    def __init__(self, line: int | None, cause: str) -> None:
        self.line, self.cause = line, cause


def parse(text: str) -> dict[str, object]:
    # True and FALSE are not TOML, but what they mean is clear.
    text = re.sub(
        f"({_STRING_OR_COMMENT})|{_BOOLEAN}", lambda match: match[1] or match[0].lower(), text
    )
    outline = _outline(text)
    for sign, cause in _TOO_MUCH.items():
        if match := re.search(sign, outline):
            raise InvalidToml(outline.count("\n", 0, match.start()) + 1, cause)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _explain(str(error), outline) from None
    except RecursionError:
        raise InvalidToml(None, "has lists or tables nested too deeply. Flatten them.") from None


def key_lines(text: str) -> dict[Place, int]:
    """The line on which each table starts and each key is set."""

    def without_long_strings(match: re.Match[str]) -> str:
        return "\n" * match[0].count("\n") or match[0]

    lines: dict[Place, int] = {}
    table: Place = ()
    text = re.sub(_STRING_OR_COMMENT, without_long_strings, text)
    for number, line in enumerate(text.split("\n"), 1):
        if header := re.match(rf"\s*\[+\s*({_DOTTED})\s*\]+\s*(#|$)", line):
            table = _parts(header[1])
            lines.setdefault(table, number)
        elif key := re.match(rf"\s*({_DOTTED})\s*=", line):
            lines.setdefault(table + _parts(key[1]), number)
    return lines


def spelling(word: str) -> str:
    """The one form of a keyword, however it was capitalized or hyphenated."""
    return re.sub("[- ]", "_", word.strip().lower())


def _parts(dotted: str) -> Place:
    return tuple(spelling(part.strip("\"'")) for part in re.findall(_KEY, dotted))


def _outline(text: str) -> str:
    """The same lines, with 0 for each string, # or #name for each comment, and single spaces."""

    def stand_in(match: re.Match[str]) -> str:
        if match[0].startswith("#"):
            return "#name" if match[0][1:2].strip() else "#"
        return "0" + "\n" * match[0].count("\n")

    return re.sub("[ \t]+", " ", re.sub(_STRING_OR_COMMENT, stand_in, text))


def _explain(complaint: str, outline: str) -> InvalidToml:
    """The parser's own message and line, and a hint about that line or one above it."""
    at = re.search(r"\(at line (\d+), column \d+\)$", complaint)
    lines = outline.split("\n")[: int(at[1])] if at else outline.rstrip().split("\n")
    hints = (
        hint.format(number)
        for number, line in enumerate(lines, 1)
        for sign, hint in _HINTS.items()
        if re.search(sign, line)
    )
    return InvalidToml(len(lines), f"is not valid TOML: {complaint}. {next(hints, '')}".strip())
