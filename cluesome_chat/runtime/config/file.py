"""Loading a config file's text, and collecting its problems and the settings in force."""

import errno
import json
import re
from pathlib import Path

from attrs import Factory, define, field

from cluesome_chat.runtime.config import syntax
from cluesome_chat.runtime.config.syntax import Place

MOST_BYTES = 256 * 1024


class ConfigError(Exception):
    """Everything wrong with a config file, one problem a line."""


@define
class ConfigFile:
    path: Path
    text: str
    problems: list[str] = Factory(list)
    warnings: list[str] = Factory(list)  # Faults that the bot can run with.
    notes: list[str] = Factory(list)  # What `check` shows of the files that the config names.
    in_force: dict[Place, object] = Factory(dict)
    _key_lines: dict[Place, int] | None = field(default=None, init=False)

    @classmethod
    def read(cls, path: Path) -> "ConfigFile":
        try:
            return cls(path, read_text(path))
        except FileNotFoundError:
            raise ConfigError(f"{path}: no such file. Write one with: cluesome-chat init") from None
        except OSError as error:
            raise ConfigError(f"{path}: cannot be read: {error.strerror}.") from None
        except UnicodeDecodeError as error:
            readable = error.object[: error.start].decode(error.encoding)
            line = readable.count("\n") + 1
            raise ConfigError(f"{path}:{line}: is not UTF-8 text. Save it as UTF-8.") from None

    def parse(self) -> dict[str, object]:
        try:
            document = syntax.parse(self.text)
        except syntax.InvalidToml as error:
            where = f"{self.path}:{error.line}" if error.line else self.path
            raise ConfigError(f"{where}: {error.cause}") from None
        if not document:
            raise ConfigError(f"{self.path}: is empty. Delete it and run: cluesome-chat init")
        return document

    def located(self, place: Place, cause: str) -> str:
        """The cause, after the file, line and key that it is about."""
        key = ".".join(filter(None, place))
        return f"{self.path}:{self._line(place)}: {key}: {cause}"

    def raise_problems(self) -> None:
        if self.problems:
            raise ConfigError("\n".join(dict.fromkeys(self.problems)))

    def _line(self, place: Place) -> int:
        """The line that sets `place`, or else the nearest table around it."""
        if self._key_lines is None:
            self._key_lines = syntax.key_lines(self.text)
        wanted = tuple(syntax.spelling(part) for part in place)
        while wanted and wanted not in self._key_lines:
            wanted = wanted[:-1]
        return self._key_lines.get(wanted, 1)


def read_text(path: Path) -> str:
    """A small file that an operator wrote. Raises `OSError` or `UnicodeDecodeError`."""
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise OSError(errno.EFBIG, f"it is larger than {MOST_BYTES // 1024} KiB")
    return decode(data)


def why_unreadable(error: OSError | UnicodeError) -> str:
    if isinstance(error, OSError):
        return f"{error.strerror}."
    return "it is not UTF-8 text. Save it as UTF-8."


def decode(data: bytes) -> str:
    """Text with plain line ends, from UTF-8 or from the UTF-16 that Windows tools write."""
    text = data.decode(json.detect_encoding(data))
    return re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff"))
