"""Whom a channel's modes, bans and quiets keep from speaking."""

import re
from fnmatch import fnmatchcase

from cluesome_adapters.irc.protocol.features import Family, Features, ModeChange
from cluesome_adapters.irc.protocol.member import Member
from cluesome_adapters.irc.protocol.numerics import Numeric
from cluesome_adapters.irc.protocol.wire import Line

_MUTE_PREFIX = re.compile(r"^(m|mute|~q|~quiet):")
_ACCOUNT_BAN = re.compile(r"(?:\$a|R|account|~a|~account):(.*)")
_OP_MODERATION = {Family.SOLANUM: "z", Family.OFTC: "z", Family.ERGO: "U"}


class Moderation:
    def __init__(self, features: Features) -> None:
        self.known = False  # The replies to `queries` have come.
        self._features = features
        self._flags: set[str] = set()
        self._bans: set[tuple[str, str]] = set()  # Each a mode, b or q, and a mask.
        self.heard: set[Member] = set()  # Spoke without voice since the last ban was set.

    def queries(self, room: str) -> list[str]:
        """Ask for the modes and lists. Bans come last, so their list's end means all is known."""
        lists = "qb" if "q" in self._features.list_modes else "b"
        return [f"MODE {room}", f"MODE {room} {lists}"]

    def read_reply(self, line: Line) -> None:
        match line.command:
            case Numeric.RPL_CHANNELMODEIS:
                self._flags = set(line.param(2))
            case Numeric.RPL_BANLIST:
                self._bans.add(("b", line.param(2)))
            case Numeric.RPL_QUIETLIST:
                self._bans.add(("q", line.param(3)))
            case Numeric.RPL_OFTC_QUIETLIST if self._features.family is Family.OFTC:
                self._bans.add(("q", line.param(2)))
            case Numeric.RPL_ENDOFBANLIST:
                self.known = True

    def apply(self, change: ModeChange) -> None:
        if change.mode in "bq" and change.mode in self._features.list_modes:
            if change.added:
                self._bans.add((change.mode, change.argument))
                self.heard.clear()
            else:
                self._bans.discard((change.mode, change.argument))
        elif change.added:
            self._flags.add(change.mode)
        else:
            self._flags.discard(change.mode)

    @property
    def shows_muted_to_ops(self) -> bool:
        """Whether a muted person's lines go to the operators, with no error for the sender."""
        return _OP_MODERATION.get(self._features.family) in self._flags

    @property
    def hides_members(self) -> bool:
        return self._features.family is Family.INSPIRCD and "u" in self._flags

    def hidden_lines(self, bot: Member, modes: set[str]) -> str:
        """A warning, with its fix, if the channel silently hides lines or members. Otherwise ""."""
        if self.hides_members:
            return (
                "mode +u hides the players from the bot, unless it has op "
                "and the server sets opcansee. Remove the mode."
            )
        if self._features.family is Family.INSPIRCD and "U" in self._flags:
            return (
                "mode +U hides the lines of the bot and of the players, "
                "unless they have halfop or op. Remove the mode."
            )
        if self.shows_muted_to_ops and not modes and self.mutes(bot):
            return "only operators see the bot's lines. Give it op or voice."
        return ""

    def mutes(self, member: Member) -> bool:
        """Whether, as far as we can tell, this person needs voice to speak."""
        family = self._features.family
        accounts_only = "R" if family is Family.SOLANUM else "M"
        moderated = "m" in self._flags or (family is Family.ERGO and "U" in self._flags)
        return (
            moderated
            or (accounts_only in self._flags and not member.account)
            or self._is_banned(member)
        )

    def surely_allows(self, member: Member) -> bool:
        """Whether this person could certainly speak without voice.

        A ban may name what we cannot see, such as the address behind a cloak. So where there are
        bans, we must have heard them speak.
        """
        if not self.known or self.mutes(member):
            return False
        return not self._bans or (member in self.heard and not self.shows_muted_to_ops)

    def _is_banned(self, member: Member) -> bool:
        return any(self._matches(mask, member) for _, mask in self._bans)

    def _matches(self, mask: str, member: Member) -> bool:
        mask = _MUTE_PREFIX.sub("", mask).partition("$#")[0]  # "$#channel" names a forward.
        if mask == "$~a":
            return not member.account
        if account_ban := _ACCOUNT_BAN.fullmatch(mask):
            return bool(member.account) and self._fits(member.account, account_ban[1])
        return self._fits(f"{member.nick}!{member.mask}", mask)

    def _fits(self, name: str, pattern: str) -> bool:
        fold = self._features.fold
        return fnmatchcase(fold(name), fold(pattern).replace("[", "[[]"))
