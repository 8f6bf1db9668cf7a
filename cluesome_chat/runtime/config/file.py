"""The config file as people save it: its encoding, its syntax, and which line a key is on."""

import codecs
import re
import tomllib
from pathlib import Path

from attrs import Factory, define

Place = tuple[str, ...]

_KEY = r"""(?:"[^"]*"|'[^']*'|[\w-]+)"""
_DOTTED = rf"{_KEY}(?:\s*\.\s*{_KEY})*"
_QUOTED_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'[^']*'|(?<=#).*""")
# What a line that is not TOML most likely suffers from, once its quoted text is taken out.
_DIAGNOSES = {
    r"^\s*(```|~~~)": "this is a code fence, pasted with the text. Delete the line.",
    "[“”„‘’]": 'it has curly quotes. Retype them as straight ones (").',
    "[\u00a0\u202f\u2007]": "it has a no-break space. Retype it as an ordinary space.",
    "[\u200b-\u200f\u2060\ufeff]": "it has an invisible character. Retype the line.",
    r"(=|=\s*\[)\s*#": 'an unquoted # starts a comment. Put the name in quotes, like "#room".',
    r"^\s*[\w-]+\s*:": "write = between a key and its value, not a colon.",
    r"^\s*(;|//)": "a comment starts with #.",
    r"=\s*$": "the key has no value. Give it one, or delete the line.",
    r"=\s*\[?\s*(?!true\b|false\b)[^\s\d\[\]{,+-]": "text must stand between straight quotes.",
    r"=\s*\d+(\.\d+){2}": "an address must stand between straight quotes.",
}


class ConfigError(Exception):
    """Everything wrong with a config file, one problem a line."""


@define
class ConfigFile:
    """One reading of a config file, gathering its problems and the settings in force."""

    path: Path
    text: str
    problems: list[str] = Factory(list)
    in_force: dict[Place, object] = Factory(dict)

    @classmethod
    def read(cls, path: Path) -> "ConfigFile":
        try:
            return cls(path, decode(path.read_bytes()))
        except FileNotFoundError:
            raise ConfigError(f"{path}: no such file. Write one with: cluesome-chat init") from None
        except OSError as error:
            raise ConfigError(f"{path}: cannot be read: {error.strerror}.") from None
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            raise ConfigError(f"{path}:{line}: is not UTF-8 text. Save it as UTF-8.") from None

    def parse(self) -> dict[str, object]:
        # True and FALSE are not TOML, but what they mean is clear.
        text = re.sub(
            r"(?im)^(\s*[\w-]+\s*=\s*)(true|false)(?=\s*(#|$))",
            lambda match: match[1] + match[2].lower(),
            self.text,
        )
        try:
            document = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise ConfigError(self._diagnose(text.split("\n"), str(error))) from None
        if not document:
            raise ConfigError(f"{self.path}: is empty. Delete it and run: cluesome-chat init")
        return document

    def beside(self, written: str) -> Path:
        return self.path.absolute().parent / Path(written).expanduser()

    def report(self, place: Place, cause: str) -> None:
        key = ".".join(filter(None, place))
        self.problems.append(f"{self.path}:{self._line(place)}: {key}: {cause}")

    def raise_problems(self) -> None:
        if self.problems:
            raise ConfigError("\n".join(dict.fromkeys(self.problems)))

    def _line(self, place: Place) -> int:
        """The line that sets `place`, or else the nearest table around it."""
        lines: dict[Place, int] = {}
        table: Place = ()
        for number, line in enumerate(self.text.split("\n"), 1):
            if header := re.match(rf"\s*\[+\s*({_DOTTED})\s*\]+\s*(#|$)", line):
                table = _parts(header[1])
                lines.setdefault(table, number)
            elif key := re.match(rf"\s*({_DOTTED})\s*=", line):
                lines.setdefault(table + _parts(key[1]), number)
        wanted = tuple(spelling(part) for part in place)
        around = (wanted[:length] for length in range(len(wanted), 0, -1))
        return next((lines[outer] for outer in around if outer in lines), 1)

    def _diagnose(self, lines: list[str], complaint: str) -> str:
        """Name each line's likely fault. No line is quoted, since it may hold a password."""
        found = []
        for number, line in enumerate(lines, 1):
            bare = _QUOTED_OR_COMMENT.sub(lambda match: "0" * bool(match[0]), line)
            cause = next((why for sign, why in _DIAGNOSES.items() if re.search(sign, bare)), None)
            if cause:
                key = re.match(r"\s*([\w-]+)\s*=", line)
                found.append(f"{self.path}:{number}: {f'{key[1]}: ' if key else ''}{cause}")
        at = re.search(r"at line (\d+)", complaint)
        if "'\\'" in complaint or "hex value" in complaint:
            complaint += ". Put a Windows path between 'single quotes'"
        unexplained = f"{self.path}:{at[1] if at else len(lines)}: is not valid TOML: {complaint}."
        return "\n".join(found) or unexplained


def decode(data: bytes) -> str:
    """Text with plain line ends, from UTF-8 or from the UTF-16 that Windows tools write."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16")
    elif b"\0" in data[:2]:
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    else:
        text = data.decode()
    return re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff"))


def spelling(word: str) -> str:
    """The one form of a keyword, however it was capitalized or hyphenated."""
    return re.sub("[- ]", "_", word.strip().lower())


def _parts(dotted: str) -> Place:
    return tuple(spelling(part.strip("\"'")) for part in re.findall(_KEY, dotted))
