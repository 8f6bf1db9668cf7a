"""What each line from the server means for the game."""

import asyncio
import logging
import re
from collections import deque

from cachetools import TLRUCache

from cluesome_adapters.irc.channels import advice, word_filter
from cluesome_adapters.irc.channels.channel import Channel
from cluesome_adapters.irc.channels.roster import Roster
from cluesome_adapters.irc.protocol import wire
from cluesome_adapters.irc.protocol.features import WhoEntry, account_name
from cluesome_adapters.irc.protocol.member import Member
from cluesome_adapters.irc.protocol.numerics import Numeric, is_error
from cluesome_adapters.irc.protocol.wire import Line
from cluesome_adapters.irc.session import services
from cluesome_adapters.irc.session.client import Client
from cluesome_adapters.irc.session.conversations import Conversations
from cluesome_adapters.irc.session.ctcp import CtcpReplies
from cluesome_chat.adapter import Heard, Link, Person

log = logging.getLogger(__name__)

REJOIN_SECONDS = 2
REPEAT_SECONDS = 1  # After a hold, however short, the bot repeats what the game waits for.
_NETSPLIT = re.compile(r"[\w*-]+(\.[\w*-]+)+ [\w*-]+(\.[\w*-]+)+")
# ngIRCd and InspIRCd drop their clients one by one, so we may see others go before we do.
_SHUTDOWN = re.compile("Server (going down|shut)")
_DEAD_LINK = re.compile("(?i)ping timeout|read error|write error|connection (reset|timed out)")
# Servers without CHGHOST show a new cloak as a quit and a join. "Registered" is ircu's word.
_NEW_HOST = re.compile("(?i)changing (host|hostname|ident|username)|registered")
_BOUNCER_CUT_OFF = re.compile("(?i)disconnected from|error from server|timed out|got lost")
_MUTED_SECONDS = 15
# A visitor is in none of our channels. We would not see their nick change hands, so it is
# trusted just long enough for a reply.
_VISITOR_SECONDS = 20
_VISITOR_WITH_SECRETS_SECONDS = 3
_MOST_REQUESTS_TO_LOG_IN = 3
_TOO_MANY_TARGETS = (Numeric.ERR_TARGCHANGE, Numeric.ERR_TARGETTOOFAST)
_LINE_LOST = (
    Numeric.ERR_CANNOTSENDTOCHAN,
    Numeric.ERR_MSGNEEDREGGEDNICK,
    Numeric.ERR_NEEDREGGEDNICK,
    *_TOO_MANY_TARGETS,
)


class Listener:
    def __init__(self, client: Client, link: Link, roster: Roster, began: str) -> None:
        """`began` is the server's time stamp on its welcome. Older lines are history."""
        self.client, self.roster, self.link, self._began = client, roster, link, began
        self._fold = client.features.fold
        self.channels = {
            self._fold(room): Channel(room, client, roster, link) for room in client.settings.rooms
        }
        self.conversations = Conversations(client.features)
        self._ctcp = CtcpReplies(client)
        self._early: deque[Line] | None = deque(maxlen=200)  # Held until the first WHO has ended.
        self._visitors: TLRUCache[str, Member] = TLRUCache(500, self._trusted_until)  # By id.
        self._rejoining: dict[Member, asyncio.TimerHandle] = {}  # They quit for a new cloak.

    def nick_of(self, person_id: str) -> str | None:
        member = self.roster.holder(person_id) or self._visitors.get(person_id)
        return member.nick if member else None

    def cancel_timers(self) -> None:
        for timer in self._rejoining.values():
            timer.cancel()
        for channel in self.channels.values():
            channel.cancel_hold()

    def handle(self, line: Line) -> None:
        """Handle one line. Raise `ConnectionError` to reconnect if a bouncer lost its network."""
        member = self.roster.get(line.nick) if line.mask else None
        channel = self.channel(line.param(0))
        match line.command:
            case Numeric.RPL_WELCOME:
                raise ConnectionError("the bouncer has reconnected to the network")
            case "PRIVMSG" | "NOTICE" if services.is_from_bouncer(line):
                if channel is None and _BOUNCER_CUT_OFF.search(line.param(1)):
                    raise ConnectionError(f"the bouncer says: {wire.plain(line.param(1))}")
            case "PRIVMSG" if self._is_live(line):
                self._message(line, member, channel)
            case "JOIN" if channel and line.mask:
                self._join(line, channel)
            case "PART" | "KICK" if channel:
                self._part(line.param(1) if line.command == "KICK" else line.nick, channel)
            case "QUIT" if member:
                self._quit(member, line.param(0))
            case "NICK" if member and line.param(0):
                self.roster.rename(member, line.param(0))
                self._report(member)
            case "MODE" if channel:
                self._mode(line, channel)
            case "ACCOUNT" if member:
                self._account(member, line.param(0))
            case "CHGHOST" if member:
                member.mask = f"{line.param(0)}@{line.param(1)}"
                self._report(member)
            case "INVITE" if self.client.is_me(line.param(0)):
                if invited_to := self.channel(line.param(1)):
                    invited_to.invited()
            case Numeric.RPL_WHOREPLY | Numeric.RPL_WHOSPCRPL:
                if reply := self.client.features.read_who(line):
                    self._who_entry(*reply)
            case _ if line.command.isdecimal():
                self._numeric(line)

    def channel(self, name: str) -> Channel | None:
        return self.channels.get(self._fold(name))

    def _is_live(self, line: Line) -> bool:
        played_back = "batch" in line.tags or line.tags.get("time", self._began) < self._began
        return (
            services.is_from_person(line) and not self.client.is_me(line.nick) and not played_back
        )

    def _message(self, line: Line, member: Member | None, channel: Channel | None) -> None:
        private = self.client.is_me(line.param(0))
        ctcp = wire.ctcp(line.param(1))
        if private and ctcp is not None:
            self._ctcp.asked(line.nick, ctcp)
        elif private and self._early is not None:
            # Until we know who is who, only a time stamp tells it from a bouncer's playback.
            if "time" in line.tags:
                self._early.append(line)
        elif private:
            self.conversations.received(line.nick)
            self._text(line, member if member and member.id else self._visitor(line), None)
        elif channel and channel.ready and member:
            channel.heard(member)
            if ctcp is None:
                self._text(line, member, channel.name)
            elif ctcp.startswith("ACTION "):
                self._spoke(line, member)
                person, text = self.roster.person(member), ctcp.removeprefix("ACTION ")
                self.link.heard(Heard(person=person, text=text, room=channel.name, kind="action"))

    def _spoke(self, line: Line, member: Member) -> None:
        if "account-tag" in self.client.capabilities:
            self._account(member, line.tags.get("account", ""))
        member.mask = line.mask
        self.roster.spoke(member)

    def _text(self, line: Line, member: Member, room: str | None) -> None:
        self._spoke(line, member)
        person, text = self.roster.person(member), wire.plain(line.param(1))
        if self.roster.may_be_absent_account(member):
            # As a guest they would be given a second seat.
            self._ask_for_account(member)
            member.asked_to_log_in += 1
            if member.asked_to_log_in <= _MOST_REQUESTS_TO_LOG_IN:
                advice.give(self.link, person, advice.LOG_IN_FIRST)
            return
        address = re.match(rf"(?i)@?{re.escape(self.client.me.nick)}([:,]\s*|\s+(?=\W\w))", text)
        if address:
            text = text[address.end() :]
        self.link.heard(Heard(person=person, text=text, room=room, addressed=bool(address)))

    def _visitor(self, line: Line) -> Member:
        visitor = Member(line.nick, line.mask, line.tags.get("account", ""))
        self.roster.identify(visitor)
        self._visitors[visitor.id] = visitor
        return visitor

    def _trusted_until(self, _: str, visitor: Member, now: float) -> float:
        has_secrets = visitor.account or self.roster.is_seated(visitor)  # A hand or a pocket.
        return now + (_VISITOR_WITH_SECRETS_SECONDS if has_secrets else _VISITOR_SECONDS)

    def _join(self, line: Line, channel: Channel) -> None:
        if self.client.is_me(line.nick):
            channel.own_join()
            return
        member = self.roster.enter(line.nick, line.mask, channel.name, set())
        if timer := self._rejoining.pop(member, None):
            timer.cancel()
        if "extended-join" in self.client.capabilities:
            member.account = account_name(line.param(1))
        if channel.ready:
            self._report(member, self.roster.identify(member))
            if self.roster.may_be_absent_account(member):
                self._ask_for_account(member)

    def _ask_for_account(self, member: Member) -> None:
        """Send a WHO for their account, on servers without account-notify."""
        features = self.client.features
        if "account-notify" not in self.client.capabilities and "WHOX" in features.tokens:
            self.client.send_later(features.who_command(member.nick))

    def _part(self, nick: str, channel: Channel) -> None:
        if self.client.is_me(nick):
            log.warning("put out of %s; trying to get back in", channel.name)
            channel.rejoin()
        elif member := self.roster.get(nick):
            channel.moderation.heard.discard(member)
            self.roster.leave(member, [channel.name])
            self._report(member, seen_leaving=True)

    def _quit(self, member: Member, reason: str) -> None:
        if timer := self._rejoining.pop(member, None):
            timer.cancel()
        if _NEW_HOST.fullmatch(reason):
            loop = asyncio.get_running_loop()
            self._rejoining[member] = loop.call_later(REJOIN_SECONDS, self._quit, member, "")
            return
        cut_off = bool(_NETSPLIT.fullmatch(reason) or _SHUTDOWN.match(reason))
        for channel in self.channels.values():
            channel.moderation.heard.discard(member)
            if cut_off and any(player.id == member.id for player in channel.players):
                channel.wait_for([self.roster.person(member)])
        self.roster.leave(member, list(member.rooms))
        self._report(member, seen_leaving=not cut_off)
        if _DEAD_LINK.match(reason) and (successor := self.roster.successor(member)):
            self._report(successor, was=member.id)
        if self._fold(member.nick) == self._fold(self.client.settings.nick):
            self.client.take_back_nick()

    def _mode(self, line: Line, channel: Channel) -> None:
        features = self.client.features
        hid_members, had_op = channel.moderation.hides_members, channel.has_op
        for change in features.mode_changes(line.params[1:]):
            if change.mode in features.ranks:
                member = self.roster.get(change.argument)
                # A server sets ranks only to restore them, after a netsplit or a new cloak.
                restored = change.added and not line.mask
                by_operator = not restored and not self.client.is_me(line.nick)
                channel.rank_changed(change, member, by_operator=by_operator)
                if member:
                    self._report(member)
            else:
                channel.moderation.apply(change)
        if hid_members and (channel.has_op > had_op or not channel.moderation.hides_members):
            channel.rejoin()  # So that its members are listed afresh.
        channel.update()

    def _account(self, member: Member, account: str) -> None:
        if member.account != account_name(account):
            member.account = account_name(account)
            self._report(member, self.roster.identify(member))

    def _who_entry(self, room: str, entry: WhoEntry) -> None:
        channel, member = self.channel(room), self.roster.get(entry.nick)
        if channel and not channel.ready:
            channel.listing.append(entry)
        elif member and member.id and entry.account is not None:
            self._account(member, entry.account)

    def _numeric(self, line: Line) -> None:
        channel = self.channel(line.param(1))
        if channel is None:
            self._undelivered(line.param(1), line)
        elif line.command == Numeric.RPL_ENDOFWHO:
            channel.members_listed()
            early, self._early = self._early, None
            for held in early or ():
                self.handle(held)
        elif is_error(line.command):
            self._refused(line, channel)
        else:
            channel.moderation.read_reply(line)
            channel.update()

    def _refused(self, line: Line, channel: Channel) -> None:
        log.warning("%s: the server says: %s (%s)", channel.name, line.param(-1), line.command)
        if line.command in _LINE_LOST and word_filter.REFUSAL.search(line.param(-1)):
            channel.word_filter.refused()
            channel.hold(word_filter.PAUSE_SECONDS)
        elif line.command in _LINE_LOST:
            channel.hold(_MUTED_SECONDS)
        elif line.command == Numeric.ERR_LINKCHANNEL:
            channel.forwarded()
            if self.channel(line.param(2)) is None:
                self.client.send_now(f"PART {line.param(2)}")

    def _undelivered(self, nick: str, line: Line) -> None:
        if line.command in _TOO_MANY_TARGETS:
            self.conversations.refused(nick, line.param(-1))
            self.explain_delay(nick, urgent=False)
            if self.conversations.was_at_risk(nick) and (seat := self._seat(nick)):
                _, channel = seat
                channel.hold(REPEAT_SECONDS)
        elif (sentence := advice.UNDELIVERED.get(line.command)) and (seat := self._seat(nick)):
            person, channel = seat
            bot = self.client.me.nick
            advice.give(self.link, person, sentence, channel.name, bot=bot, nick=nick)

    def explain_delay(self, nick: str, *, urgent: bool) -> None:
        """Tell a player in their channel that the limit on conversations keeps a message back."""
        if seat := self._seat(nick):
            person, channel = seat
            if not self.conversations.limit.is_per_channel:
                channel.explain_limit(person, advice.FEW_CONVERSATIONS)
            elif urgent:
                advice.give(self.link, person, advice.WRITE_FIRST, channel.name)
            else:
                channel.explain_limit(person, advice.NEEDS_OP)

    def _seat(self, nick: str) -> tuple[Person, Channel] | None:
        if member := self.roster.get(nick):
            for channel in self.channels.values():
                if any(player.id == member.id for player in channel.players):
                    return self.roster.person(member), channel
        return None

    def _report(self, member: Member, was: str = "", *, seen_leaving: bool = False) -> None:
        if member.id:
            self.link.seen(self.roster.person(member, seen_leaving=seen_leaving), was=was)
        for channel in self.channels.values():
            if channel.name in member.rooms:
                channel.arrived({member.id, was})
            channel.changed.set()
