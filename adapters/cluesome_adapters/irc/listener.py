"""What each line from the server means for the game."""

import logging
import re
import time
from collections import deque
from collections.abc import Mapping, Sequence

from cluesome_adapters.irc import wire
from cluesome_adapters.irc.channel import Channel
from cluesome_adapters.irc.client import Client
from cluesome_adapters.irc.roster import Member, Roster
from cluesome_adapters.irc.wire import Line
from cluesome_chat.adapter import Heard, Link, Person

log = logging.getLogger(__name__)

_NETSPLIT = re.compile(r"[\w*-]+(\.[\w*-]+)+ [\w*-]+(\.[\w*-]+)+")
# ngIRCd and InspIRCd drop their clients one by one, so we may see others go before we do.
_SHUTDOWN = re.compile("Server (going down|shut)")
_DEAD_LINK = re.compile("(?i)ping timeout|read error|write error|connection (reset|timed out)")
_MUTED_SECONDS = 15
# We do not see a nick change hands outside our rooms, so it is trusted just long enough to reply.
_VISITOR_SECONDS = 20
_MOST_VISITORS = 500
_ADVICE = {
    "401": "I could not find you on the network. Send me !hand in private when you are back.",
    "477": "you take private messages only from accounts. Set /mode YOU -R, then send me !hand",
    "707": "the network will not let me message you first. Send me !hand in private.",
    "716": "your settings block my private messages. Type /accept BOT, then send me !hand",
}
_ADVICE["486"] = _ADVICE["477"]
_ADVICE["531"] = "the server refused my private message. Let BOT message you, then send me !hand"


class Listener:
    def __init__(self, client: Client, link: Link, seats: Mapping[str, Sequence[Person]]) -> None:
        self.client, self._link = client, link
        self._fold = client.features.fold
        self.roster = Roster(client.settings, self._fold, seats)
        self.channels = {
            self._fold(room): Channel(room, client, self.roster, link)
            for room in client.settings.rooms
        }
        self.began = ""  # By the server's clock. Whatever is older is being played back.
        self._early: deque[Line] | None = deque(maxlen=200)
        self._visitors: dict[str, tuple[str, float]] = {}
        self._limited_until = 0.0

    def nick_of(self, person_id: str) -> str | None:
        if member := self.roster.holder(person_id):
            return member.nick
        nick, until = self._visitors.get(person_id, ("", 0))
        return nick if time.monotonic() < until else None

    def handle(self, line: Line) -> None:
        member = self.roster.get(line.nick) if line.mask else None
        channel = self.channels.get(self._fold(line.param(0)))
        match line.command:
            case "PRIVMSG" if self._is_live(line):
                self._message(line, member, channel)
            case "JOIN" if channel and line.mask:
                self._join(line, channel)
            case "PART" | "KICK" if channel:
                self._part(line.param(1) if line.command == "KICK" else line.nick, channel)
            case "QUIT" if member:
                self._quit(member, line.param(0))
            case "NICK" if line.param(0):
                self._nick(line, member)
            case "MODE" if channel:
                self._mode(line, channel)
            case "ACCOUNT" if member:
                self._account(member, line.param(0))
            case "CHGHOST" if self.client.is_me(line.nick):
                self.client.mask = f"{line.param(0)}@{line.param(1)}"
            case "CHGHOST" if member:
                member.mask = f"{line.param(0)}@{line.param(1)}"
                self._report(member)
            case "396":
                user, _, host = line.param(1).rpartition("@")
                self.client.mask = f"{user or self.client.mask.partition('@')[0]}@{host}"
            case _ if line.command.isdecimal():
                self._numeric(line, self.channels.get(self._fold(line.param(1))))

    def _is_live(self, line: Line) -> bool:
        played_back = "batch" in line.tags or line.tags.get("time", self.began) < self.began
        from_a_person = bool(line.mask) and not self.client.is_me(line.nick)
        return from_a_person and not played_back and not line.param(1).startswith("\x01")

    def _message(self, line: Line, member: Member | None, channel: Channel | None) -> None:
        private = self.client.is_me(line.param(0))
        if private and self._early is not None:
            # Until we know who is who, only a time stamp tells it from a bouncer's playback.
            self._early.extend([line] * ("time" in line.tags))
            return
        if not private and not (channel and channel.ready and member):
            return
        if member is None or not member.id:
            member = self._visitor(line)
        else:
            if "account-tag" in self.client.capabilities:
                self._account(member, line.tags.get("account", ""))
            member.mask = line.mask
            self.roster.spoke(member)
        text = wire.plain(line.param(1))
        address = re.match(rf"(?i)@?{re.escape(self.client.nick)}([:,]\s*|\s+(?=\W\w))", text)
        self._link.heard(
            Heard(
                person=self.roster.person(member),
                text=text[address.end() :] if address else text,
                room=channel.name if channel else None,
                addressed=bool(address),
            )
        )

    def _visitor(self, line: Line) -> Member:
        visitor = Member(line.nick, line.mask, line.tags.get("account", ""))
        self.roster.identify(visitor)
        self._visitors.pop(visitor.id, None)
        self._visitors[visitor.id] = line.nick, time.monotonic() + _VISITOR_SECONDS
        if len(self._visitors) > _MOST_VISITORS:
            del self._visitors[next(iter(self._visitors))]
        return visitor

    def _join(self, line: Line, channel: Channel) -> None:
        if self.client.is_me(line.nick):
            channel.entered, self.client.mask = True, line.mask
            return
        member = self.roster.enter(line.nick, line.mask, channel.name, set())
        if "extended-join" in self.client.capabilities:
            member.account = _account_name(line.param(1))
        if channel.ready:
            self._report(member, self.roster.identify(member))

    def _part(self, nick: str, channel: Channel) -> None:
        if self.client.is_me(nick):
            log.warning("put out of %s; trying to get back in", channel.name)
            channel.put_out()
        elif member := self.roster.get(nick):
            self.roster.leave(member, [channel.name])
            self._report(member, seen_leaving=True)

    def _quit(self, member: Member, reason: str) -> None:
        cut_off = bool(_NETSPLIT.fullmatch(reason) or _SHUTDOWN.match(reason))
        for channel in self.channels.values():
            if cut_off and any(player.id == member.id for player in channel.players):
                channel.wait_for([self.roster.person(member)])
        self.roster.leave(member, list(member.rooms))
        self._report(member, seen_leaving=not cut_off)
        if _DEAD_LINK.match(reason) and (successor := self.roster.successor(member)):
            self._report(successor, was=member.id)
        if self._fold(member.nick) == self._fold(self.client.settings.nick):
            self.client.take_back_nick()

    def _nick(self, line: Line, member: Member | None) -> None:
        if self.client.is_me(line.nick):
            self.client.nick = line.param(0)
        elif member:
            self.roster.rename(member, line.param(0))
            self._report(member)

    def _mode(self, line: Line, channel: Channel) -> None:
        for given, mode, nick in self.client.features.rank_changes(line.params[1:]):
            member = self.roster.get(nick)
            theirs = member.rooms.get(channel.name, set()) if member else set()
            modes = channel.own_modes if self.client.is_me(nick) else theirs
            (modes.add if given else modes.discard)(mode)
            if member:
                self._report(member)
        channel.changed.set()

    def _account(self, member: Member, account: str) -> None:
        if member.account != _account_name(account):
            member.account = _account_name(account)
            self._report(member, self.roster.identify(member))

    def _numeric(self, line: Line, channel: Channel | None) -> None:
        if channel is None:
            if line.command in _ADVICE and (member := self.roster.get(line.param(1))):
                self._undelivered(member, line.command)
        elif line.command in ("352", "354") and channel.entered and not channel.ready:
            nick, mask, modes, account = self.client.features.read_who(line)
            if self.client.is_me(nick):
                channel.own_modes = modes
            elif nick:
                member = self.roster.enter(nick, mask, channel.name, modes)
                member.account = member.account if account is None else _account_name(account)
        elif line.command == "315":
            channel.members_listed()
            early, self._early = self._early, None
            for held in early or ():
                self.handle(held)
        elif line.command >= "400":
            log.warning("%s: the server says: %s (%s)", channel.name, line.param(-1), line.command)
            if line.command in ("404", "477", "707"):  # What we last said there was lost.
                channel.hold(_MUTED_SECONDS)

    def _undelivered(self, member: Member, numeric: str) -> None:
        person = self.roster.person(member)
        seated = (c.name for c in self.channels.values() if person.id in (p.id for p in c.players))
        room = next(seated, None)
        if room is None:
            return
        if numeric == "707" and time.monotonic() > self._limited_until:
            # The server also drops our next line to the channel, so let it be this one.
            self._limited_until = time.monotonic() + 60
            self._link.charge()
            self.client.send(f"PRIVMSG {room} :I need op or voice to message everyone here.")
        advice = _ADVICE[numeric].replace("BOT", self.client.nick).replace("YOU", member.nick)
        self._link.advise(person, advice, room=room)

    def _report(self, member: Member, was: str = "", *, seen_leaving: bool = False) -> None:
        if member.id:
            self._link.seen(self.roster.person(member, seen_leaving=seen_leaving), was=was)
        for channel in self.channels.values():
            if channel.name in member.rooms:
                channel.arrived({member.id, was})
            channel.changed.set()


def _account_name(stated: str) -> str:
    return "" if stated in ("*", "0") else stated
