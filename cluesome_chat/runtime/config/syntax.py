"""TOML as people type it: parsing it, explaining its faults, and which line a key is on."""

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
# What a line that the parser refused most likely suffers from.
_HINTS = {
    r"^ ?(```|~~~)": "This is a code fence, pasted with the text. Delete the line.",
    "[“”„‘’]": 'It has curly quotes. Retype them as straight ones (").',
    "[\u00a0\u202f\u2007]": "It has a no-break space. Retype it as an ordinary space.",
    "[\u200b-\u200f\u2060\ufeff]": "It has an invisible character. Retype the line.",
    r"= ?(\[ ?)?#": 'An unquoted # starts a comment. Put the name in quotes, like "#room".',
    r"^ ?[\w-]+ ?:": "Write = between a key and its value, not a colon.",
    r"^ ?(;|//)": "A comment starts with #.",
    r"= ?$": "The key has no value. Give it one, or delete the line.",
    r"= ?\[? ?(?!true\b|false\b)[^\s\d\[\]{,+-]": "Text must stand between straight quotes.",
    r"= ?\d+(\.\d+){2}": "An address must stand between straight quotes.",
}


class InvalidToml(Exception):
    """Its cause never quotes a value, which may be a password."""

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
        raise _explain(str(error), text, outline) from None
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
    """The same lines, with 0 for each string, a bare # for each comment, and single spaces."""

    def stand_in(match: re.Match[str]) -> str:
        return "#" if match[0].startswith("#") else "0" + "\n" * match[0].count("\n")

    return re.sub("[ \t]+", " ", re.sub(_STRING_OR_COMMENT, stand_in, text))


def _explain(complaint: str, text: str, outline: str) -> InvalidToml:
    """The parser's own line and complaint, and at most a hint about that line.

    At the end of the document the parser names no line, and an unclosed string may be the cause.
    """
    at = re.search(r"\(at line (\d+), column \d+\)$", complaint)
    number = int(at[1]) if at else _line_of_unclosed_string(text)
    lines = outline.split("\n")[:number] if number else outline.rstrip().split("\n")
    key = re.match(r" ?([\w-]+) ?=", lines[-1])
    cause = f"is not valid TOML: {complaint}. {_hint(complaint, lines)}".strip()
    return InvalidToml(len(lines), f"{key[1]}: {cause}" if key else cause)


def _line_of_unclosed_string(text: str) -> int | None:
    for match in re.finditer(_STRING_OR_COMMENT, text):
        string = match[0]
        quote = string[:3] if string[:3] in ('"""', "'''") else string[0]
        if quote != "#" and not string.removeprefix(quote).endswith(quote):
            return text.count("\n", 0, match.start()) + 1
    return None


def _hint(complaint: str, lines: list[str]) -> str:
    """For the last of these lines."""
    above, line = "\n".join(lines[:-1]), lines[-1]
    if "'\\'" in complaint or "hex value" in complaint:
        return "Put a Windows path between 'single quotes'."
    in_a_list = above.rfind("[") > above.rfind("]")
    if in_a_list and re.match(r" ?(\[|[\w-]+ ?=)", line):
        opened = above.count("\n", 0, above.rfind("[")) + 1
        return f'The list from line {opened} is still open. Close it, and quote any "#room" in it.'
    return next((hint for sign, hint in _HINTS.items() if re.search(sign, line)), "")
