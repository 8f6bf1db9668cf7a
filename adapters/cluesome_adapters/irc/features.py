"""What a server says of itself in ISUPPORT."""

import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import Factory, define

from cluesome_adapters.irc.wire import Line

_ASCII = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}
_STRICT = _ASCII | {ord(upper): ord(upper) + 32 for upper in "[\\]"}
_CASEMAPPINGS = {
    "rfc1459": _STRICT | {ord("^"): ord("~")},
    "strict-rfc1459": _STRICT,
    "rfc1459-strict": _STRICT,
}
OPERATOR_MODES = frozenset("qaoh")


@define
class Features:
    tokens: dict[str, str] = Factory(dict)

    def load(self, words: Iterable[str]) -> None:
        self.tokens.update(word.partition("=")[::2] for word in words)

    def fold(self, name: str) -> str:
        return name.translate(_CASEMAPPINGS.get(self.tokens.get("CASEMAPPING", "rfc1459"), _ASCII))

    @property
    def modes_per_line(self) -> int:
        stated = self.tokens.get("MODES", "")
        return min(max(int(stated), 1), 12) if re.fullmatch("[0-9]{1,4}", stated) else 3

    def who_command(self, room: str) -> str:
        """With WHOX the reply is 354, which has accounts. Otherwise it is 352."""
        return f"WHO {room} %cuhnfa" if "WHOX" in self.tokens else f"WHO {room}"

    def read_who(self, line: Line) -> tuple[str, str, set[str], str | None]:
        """Someone's nick, user@host, modes in the channel and, if it is told, account."""
        extended = line.command == "354"
        nick, flags = (line.param(4), line.param(5)) if extended else (line.param(5), line.param(6))
        modes = {mode for mode, symbol in self._ranks().items() if symbol in flags}
        return nick, f"{line.param(2)}@{line.param(3)}", modes, line.param(6) if extended else None

    def rank_changes(self, params: Sequence[str]) -> Iterator[tuple[bool, str, str]]:
        """Each (given, mode, nick) in a MODE line, stepping over other modes' arguments."""
        lists, always, when_set, *_ = [*self.tokens.get("CHANMODES", "beI,k,l").split(","), "", ""]
        arguments, given = iter(params[1:]), True
        for mode in "".join(params[:1]):
            if mode in "+-":
                given = mode == "+"
            elif mode in self._ranks():
                yield given, mode, next(arguments, "")
            elif mode in lists + always or (given and mode in when_set):
                next(arguments, "")

    def _ranks(self) -> dict[str, str]:
        modes, _, symbols = self.tokens.get("PREFIX", "(ov)@+").lstrip("(").partition(")")
        return dict(zip(modes, symbols, strict=False))
