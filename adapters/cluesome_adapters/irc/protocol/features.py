"""The server's software and ISUPPORT tokens, and reading the lines that depend on them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from attrs import Factory, define

from cluesome_adapters.irc.protocol.numerics import Numeric
from cluesome_adapters.irc.protocol.wire import Line

_ASCII = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}
_STRICT = _ASCII | {ord(upper): ord(upper) + 32 for upper in "[\\]"}
_CASEMAPPINGS = {
    "rfc1459": _STRICT | {ord("^"): ord("~")},
    "strict-rfc1459": _STRICT,
    "rfc1459-strict": _STRICT,
}
# Marks our own WHOX replies. A bouncer also shows us those of its other clients.
_WHO_TOKEN = "616"
OPERATOR_MODES = frozenset("qaoh")


class Family(Enum):
    """Server software that needs special handling. Each value is a pattern for its version."""

    SOLANUM = "solanum|charybdis|ircd-seven"
    IRCU = r"^u2\."
    UNREAL = "unrealircd"
    INSPIRCD = "inspircd"
    OFTC = "oftc"
    ERGO = "ergo|oragono"
    NGIRCD = "ngircd"
    OTHER = ""


class WhoEntry(NamedTuple):
    nick: str
    mask: str
    modes: set[str]
    account: str | None  # None if the server does not say.


class ModeChange(NamedTuple):
    added: bool
    mode: str
    argument: str


@define
class Features:
    tokens: dict[str, str] = Factory(dict)
    family: Family = Family.OTHER
    user_modes: str = ""

    def load(self, words: Iterable[str]) -> None:
        self.tokens.update(word.partition("=")[::2] for word in words)

    def load_server_info(self, version: str, user_modes: str) -> None:
        self.family = next(f for f in Family if re.search(f.value, version, re.IGNORECASE))
        self.user_modes = user_modes

    def fold(self, name: str) -> str:
        return name.translate(_CASEMAPPINGS.get(self.tokens.get("CASEMAPPING", "rfc1459"), _ASCII))

    @property
    def modes_per_line(self) -> int:
        stated = self.tokens.get("MODES", "")
        return min(max(int(stated), 1), 12) if re.fullmatch("[0-9]{1,4}", stated) else 3

    @property
    def ranks(self) -> dict[str, str]:
        """The symbol for each mode that a member can hold."""
        modes, _, symbols = self.tokens.get("PREFIX", "(ov)@+").lstrip("(").partition(")")
        return dict(zip(modes, symbols, strict=False))

    @property
    def list_modes(self) -> str:
        return self._channel_modes()[0]

    @property
    def blocking_user_modes(self) -> str:
        """The modes that would keep players' private messages from us."""
        modes = ""
        # On these two, R marks someone who is logged in.
        if "R" in self.user_modes and self.family not in (Family.OFTC, Family.NGIRCD):
            modes += "R"
        if "CALLERID" in self.tokens:
            modes += self.tokens["CALLERID"] or "g"
        return modes

    def who_command(self, target: str) -> str:
        """The WHO command, in its WHOX form where offered, whose reply includes accounts."""
        return f"WHO {target} %tcuhnfa,{_WHO_TOKEN}" if "WHOX" in self.tokens else f"WHO {target}"

    def read_who(self, line: Line) -> tuple[str, WhoEntry] | None:
        """The channel and the person in a reply to `who_command`, if the line is one."""
        account = None
        if line.command == Numeric.RPL_WHOREPLY and len(line.params) >= 7:
            _, room, user, host, _, nick, flags = line.params[:7]
        elif line.command == Numeric.RPL_WHOSPCRPL and len(line.params) == 8:
            _, token, room, user, host, nick, flags, stated = line.params
            if token != _WHO_TOKEN:
                return None
            account = account_name(stated)
        else:
            return None
        modes = {mode for mode, symbol in self.ranks.items() if symbol in flags}
        return room, WhoEntry(nick, f"{user}@{host}", modes, account)

    def mode_changes(self, params: Sequence[str]) -> Iterator[ModeChange]:
        """Read a channel's modes, followed by their arguments."""
        lists, always, when_set, *_ = self._channel_modes()
        with_argument = {*self.ranks, *lists, *always}
        arguments, added = iter(params[1:]), True
        for mode in params[0] if params else "":
            if mode in "+-":
                added = mode == "+"
            elif mode in with_argument or (added and mode in when_set):
                yield ModeChange(added, mode, next(arguments, ""))
            else:
                yield ModeChange(added, mode, "")

    def _channel_modes(self) -> list[str]:
        return [*self.tokens.get("CHANMODES", "beI,k,l").split(","), "", ""]


def account_name(stated: str) -> str:
    return "" if stated in ("*", "0") else stated
