"""Typed reading of one config table: lenient about spelling, strict about meaning."""

import math
import os
import re
import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from cluesome_chat.runtime.config.file import ConfigFile, read_text, why_unreadable
from cluesome_chat.runtime.config.syntax import spelling
from cluesome_chat.wording.suggestion import nearest
from cluesome_common import files
from cluesome_common.network import is_loopback

T = TypeVar("T")

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_EXAMPLE = re.compile(r"(^|[.:/@])example\.(org|com|net)\b|\brun by YOU$|^CHANGE.?ME$")
_INVISIBLE = re.compile("[\0-\x1f\x7f-\xa0\xad\u2007\u200b\u200e\u200f\u2028-\u202f\u2060\ufeff]")
_HIDDEN = "(hidden)"
_MOST_SUGGESTIONS = 20  # Each one searches all the known words.


class TableOptions:
    """Implements `adapter.Options`, and remembers what was read so as to report the rest."""

    def __init__(
        self, source: ConfigFile, place: tuple[str, ...], table: Mapping[str, object]
    ) -> None:
        self._source = source
        self._place = place
        self._table = {spelling(key): value for key, value in table.items()}
        self._known: set[str] = set()
        self._unusable: set[str] = set()
        self.values: dict[str, object] = {}
        """All that was read, secrets included: equal values mean an unchanged table."""
        for key, times in Counter(map(spelling, table)).items():
            if times > 1:
                self.problem(key, "is given twice, spelled in two ways. Remove one.")

    def problem(self, key: str, cause: str) -> None:
        # An adapter would go on to find fault with the stand-in for a value that was unusable.
        if key not in self._unusable:
            self._source.problems.append(self._source.located((*self._place, key), cause))

    def warn(self, key: str, cause: str) -> None:
        self._source.warnings.append(self._source.located((*self._place, key), cause))

    def note(self, key: str, remark: str) -> None:
        self._source.notes.append(f"{'.'.join((*self._place, key))}: {remark}")

    def suggest(self, word: str, known: Iterable[str]) -> str:
        meant = len(self._source.problems) < _MOST_SUGGESTIONS and nearest(word, known)
        return f" Did you mean {meant}?" if meant else ""

    def _reject(self, key: str, cause: str) -> None:
        self.problem(key, cause)
        self._unusable.add(key)

    def text(self, key: str, default: str | None = None) -> str:
        value = self._take(key)
        if value is None and default is None:
            self._reject(key, f'is missing. Add {key} = "...".')
        if value is None:
            return self._keep(key, default or "")
        return self._keep(key, self._as_text(key, value, may_be_empty=default == ""))

    def texts(self, key: str, *, required: bool = False) -> tuple[str, ...]:
        value = self._take(key)
        items = value if isinstance(value, list) else [] if value is None else [value]
        if required and not items:
            self.problem(key, f'needs at least one entry. Add {key} = ["..."].')
        texts = [self._as_text(key, item) for item in items]
        return self._keep(key, tuple(dict.fromkeys(filter(None, texts))))

    def choice(self, key: str, default: str | None, choices: Iterable[str]) -> str:
        written = self.text(key, default)
        by_spelling = {spelling(choice): choice for choice in sorted(choices)}
        if written and spelling(written) not in by_spelling:
            hint = self.suggest(spelling(written), by_spelling.values())
            self.problem(
                key, f'"{written}" is not one of: {", ".join(by_spelling.values())}.{hint}'
            )
        return self._keep(key, by_spelling.get(spelling(written), default or ""))

    def integer(self, key: str, default: int, low: int, high: int) -> int:
        return self._keep(key, int(self.number(key, default, low, high, whole=True)))

    def number(
        self, key: str, default: float, low: float, high: float, *, whole: bool = False
    ) -> float:
        value = self._take(key)
        try:
            number = default if value is None else float(_as_word(value))
        except ValueError:
            number = math.nan
        if not low <= number <= high or (whole and number % 1):
            kind = "a whole number" if whole else "a number"
            self.problem(key, f"is {_described(value)}. Give {kind} from {low} to {high}.")
            number = default
        return self._keep(key, float(number))

    def flag(self, key: str, default: bool) -> bool:
        value = self._take(key)
        word = _as_word(default if value is None else value)
        if word not in _FLAGS:
            self.problem(key, f"is {_described(value)}. Give true or false.")
        return self._keep(key, _FLAGS.get(word, default))

    def location(self, key: str, default: str) -> Path | None:
        """A path, relative to the config file, at which there need be nothing yet."""
        written = self.text(key, default)
        if not written:
            return None
        try:
            return self._source.path.absolute().parent / Path(written).expanduser()
        except RuntimeError:
            self.problem(key, f"{Path(written).parts[0]} is no user's home. Write the whole path.")
            return None

    def path(self, key: str) -> Path | None:
        path = self.location(key, "")
        if path is None:
            return None
        try:
            if files.is_file(path):
                path.open("rb").close()
                return path
            self.problem(key, f"there is no file {path}. Create it, or correct the path.")
        except OSError as error:
            self.problem(key, f"cannot read {path}: {error.strerror}. Let the bot's user read it.")
        return None

    def secret(self, key: str) -> str:
        value = self._secret(key)
        if isinstance(value, bool) or not isinstance(value, str | int):
            self.problem(key, "must be text in quotes.")
            return _HIDDEN
        if re.search(r"[\0\r\n]", str(value)):
            self.problem(key, "holds more than one line. Give the secret alone.")
        elif _EXAMPLE.fullmatch(str(value)):
            self.problem(key, "is still the example value. Put in your own.")
        return str(value)

    def secrets(self, key: str) -> Mapping[str, str]:
        value = self._secret(key)
        if isinstance(value, str) and len(words := value.split()) % 2 == 0:
            return dict(zip(words[::2], words[1::2], strict=True))
        if isinstance(value, dict) and all(type(item) in (str, int) for item in value.values()):
            return {name: str(item) for name, item in value.items()}
        self.problem(key, 'must pair names with secrets, like { "#room" = "key" }.')
        return {}

    def secret_lines(self, key: str) -> tuple[str, ...]:
        value = self._secret(key)
        lines = value.split("\n") if isinstance(value, str) else value
        if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
            self.problem(key, 'must be a list of text in quotes, like ["..."].')
            return ()
        if any(re.search(r"[\0\r\n]", line) for line in lines):
            self.problem(key, "has an entry of more than one line. Give each line its own entry.")
        return tuple(line.strip() for line in lines if line.strip())

    def unencrypted(self, key: str, host: str) -> None:
        if not self.flag("allow_plaintext", False) and not is_loopback(host):
            self.problem(
                key,
                f"would send credentials to {host} unencrypted. "
                "Use TLS, or accept the risk with allow_plaintext = true.",
            )

    def file_text(self, key: str, path: Path) -> str | None:
        try:
            return read_text(path)
        except (OSError, UnicodeError) as error:
            self.problem(key, f"cannot read {path}: {why_unreadable(error)}")
            return None

    def table(self, key: str) -> "TableOptions":
        return TableOptions(self._source, (*self._place, key), self._as_table(key, self._take(key)))

    def tables(self, key: str) -> dict[str, "TableOptions"]:
        """The tables under `key`, by the names the operator gave them."""
        named = self._as_table(key, self._take(key))
        if loose := [name for name, table in named.items() if not isinstance(table, dict)]:
            self.problem(key, f"has {loose[0]} outside a named table. Put [{key}.NAME] above it.")
        return {
            name: TableOptions(self._source, (*self._place, key, name), table)
            for name, table in named.items()
            if isinstance(table, dict)
        }

    def reject_unknown_keys(self) -> None:
        for key in self._table:
            if key not in self._known:
                hint = self.suggest(key, self._known) or " Remove it, or move it to its own table."
                self.problem(key, f"is not a known key here.{hint}")

    def _take(self, key: str) -> object:
        self._known.add(key)
        return self._table.get(key)

    def _keep(self, key: str, value: T) -> T:
        self.values[key] = self._source.in_force[*self._place, key] = value
        return value

    def _as_text(self, key: str, value: object, *, may_be_empty: bool = False) -> str:
        if not isinstance(value, str):
            self._reject(key, "must be text in quotes.")
            return ""
        if not value.strip() and not may_be_empty:
            self._reject(key, "is empty. Give it a value.")
        elif _INVISIBLE.search(value.strip()):
            self._reject(key, "holds a no-break space or another invisible character. Retype it.")
            return ""
        elif _EXAMPLE.search(value):
            self.problem(key, f'"{value}" is still the example value. Put in your own.')
        return value.strip()

    def _as_table(self, key: str, value: object) -> Mapping[str, object]:
        if value is not None and not isinstance(value, dict):
            self.problem(key, f"must be a table. Start it with a line like [{key}].")
        return value if isinstance(value, dict) else {}

    def _secret(self, key: str) -> object:
        forms = [
            form for form in (key, f"{key}_env", f"{key}_file") if self._take(form) is not None
        ]
        if not forms:
            return ""
        if len(forms) > 1:
            self.problem(forms[1], f"and {forms[0]} are both given. Keep one.")
        value = self._table[key] if forms[0] == key else self._fetch(forms[0])
        self.values[key] = value
        self._source.in_force[*self._place, key] = _HIDDEN
        # A stand-in, so that the adapter does not go on to report the secret as missing.
        return f"{_HIDDEN} {_HIDDEN}" if value is None else value

    def _fetch(self, key: str) -> str | None:
        if key.endswith("_env"):
            variable = self.text(key).removeprefix("$")
            if variable and not os.environ.get(variable):
                # A name in another style may be the secret itself, put under the wrong key.
                name = variable if re.fullmatch("[A-Z_][A-Z0-9_]*", variable) else "that it names"
                self.problem(key, f"the environment variable {name} is not set. Set it.")
            return os.environ.get(variable) or None
        path = self.path(key)
        if path is None or (content := self.file_text(key, path)) is None:
            return None
        secret = content.strip("\n")
        if not secret:
            self.problem(key, f"{path} is empty. Put the secret in it.")
        return secret or None


def _as_word(value: object) -> str:
    return "" if isinstance(value, list | dict) else str(value).strip().lower()


def _described(value: object) -> str:
    if isinstance(value, list):
        return "a list"
    return "a table" if isinstance(value, dict) else reprlib.repr(value)
