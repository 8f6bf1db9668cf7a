"""One channel: getting in and staying in, holding its game, and voicing its players."""

import asyncio
import logging
import math
import random
from collections.abc import Sequence

from cluesome_adapters.irc.channels import advice
from cluesome_adapters.irc.channels.moderation import Moderation
from cluesome_adapters.irc.channels.roster import Roster
from cluesome_adapters.irc.channels.voices import Voices
from cluesome_adapters.irc.channels.word_filter import WordFilter
from cluesome_adapters.irc.protocol.features import OPERATOR_MODES, Family, ModeChange, WhoEntry
from cluesome_adapters.irc.protocol.member import Member
from cluesome_adapters.irc.session.client import Client, is_set_within
from cluesome_chat.adapter import Link, Person
from cluesome_common.backoff import Backoff

log = logging.getLogger(__name__)

VOICE_REST_SECONDS = 10  # So that arrivals share a line, and leave the rate limit to the game.
WELCOME_SECONDS = 30  # How long voices wait, so that welcomes get the rate limit first.
_LONGEST_PAUSE_SECONDS = 60
_FORWARDED_PAUSE_SECONDS = 300  # Each try shows us joining and leaving somebody else's channel.
_RETURN_SECONDS = 45
_EXPLAIN_EVERY_SECONDS = 900


class Channel:
    def __init__(self, name: str, client: Client, roster: Roster, link: Link) -> None:
        self.name = name
        self.entered = False  # The server has confirmed our JOIN.
        self.ready = False  # We also know who is there, and any history has gone by.
        self.listing: list[WhoEntry] = []  # The reply to our WHO, so far.
        self.own_modes: set[str] = set()
        self.moderation = Moderation(client.features)
        self.word_filter = WordFilter()
        self.changed = asyncio.Event()  # Someone may have to gain or lose voice.
        self._client, self._roster, self._link = client, roster, link
        self._voices = Voices(name)
        self._out = asyncio.Event()  # We were put out, or our JOIN was refused.
        self._may_enter = asyncio.Event()  # Ends the pause before the next JOIN.
        self._forwarded = False
        self._playing = False  # Whether the link was last told `joined`.
        self._hidden = ""  # The last warning logged about hidden lines.
        self._hold: asyncio.TimerHandle | None = None
        self._awaited: set[str] = set()  # The ids of those for whom the game is held.
        self._explained_at = -math.inf

    @property
    def players(self) -> Sequence[Person]:
        return [person for person in self._roster.seats.get(self.name, ()) if person.rooms]

    @property
    def has_op(self) -> bool:
        return not OPERATOR_MODES.isdisjoint(self.own_modes)

    # Getting in and staying in.

    async def keep_joined(self) -> None:
        backoff = Backoff(_LONGEST_PAUSE_SECONDS)
        while True:
            await self._link.reserve()
            self._out.clear()
            self._may_enter.clear()
            self._forwarded = False
            # Sent together, so that whatever comes between their replies can only be history.
            self._client.send(self._client.settings.join_command(self.name))
            self._client.send_now(self._client.features.who_command(self.name))
            await self._out.wait()
            pause = backoff.next_pause()
            if self._forwarded:
                pause = _FORWARDED_PAUSE_SECONDS * random.uniform(0.5, 1)
            await is_set_within(pause, self._may_enter)

    def invited(self) -> None:
        if not self.entered:
            self._may_enter.set()

    def forwarded(self) -> None:
        self._forwarded = True

    def own_join(self) -> None:
        if self.ready:
            raise ConnectionError("the bouncer has reconnected to the network")
        self.entered = True
        if self._out.is_set():  # A bouncer or services put us back in.
            self._may_enter.set()

    def members_listed(self) -> None:
        listing, self.listing = self.listing, []
        if self.ready:
            return
        # A bouncer that is in the channel already does not answer our JOIN.
        if not self.entered and not any(self._client.is_me(entry.nick) for entry in listing):
            self._out.set()
            return
        self.entered = self.ready = True
        for entry in listing:
            self._add(entry)
        for query in self.moderation.queries(self.name):
            self._client.send_later(query)
        if self._client.settings.chanserv_op and not self.has_op:
            self._client.send_later(f"PRIVMSG ChanServ :OP {self.name}")
        self._identify_members()

    def _add(self, entry: WhoEntry) -> None:
        if self._client.is_me(entry.nick):
            member, self.own_modes = self._client.me, entry.modes
            member.mask = entry.mask
        else:
            member = self._roster.enter(entry.nick, entry.mask, self.name, entry.modes)
        if entry.account is not None:
            member.account = entry.account

    def _identify_members(self) -> None:
        members = self._roster.in_room(self.name)
        old_ids = [self._roster.identify(member) for member in members]
        for member, was in zip(members, old_ids, strict=True):
            if was:
                self._link.seen(self._roster.person(member), was=was)
        here = {member.id for member in members}
        # Whatever cut us off may have cut them off too, and some clients are slow to return.
        if missing := [player for player in self.players if player.id not in here]:
            self.wait_for(missing)
        self.update()

    def rejoin(self) -> None:
        """Forget what we knew of the channel, and join it again after a pause."""
        self.entered = self.ready = False
        self.own_modes = set()
        self.moderation = Moderation(self._client.features)
        self.cancel_hold()
        self.update()
        for member in self._roster.in_room(self.name):
            self._roster.leave(member, [self.name])
        self._out.set()

    def explain_limit(self, person: Person, sentence: str) -> None:
        """Say why private messages are missing. Everyone reads it, so it is seldom repeated."""
        now = asyncio.get_running_loop().time()
        if now - self._explained_at > _EXPLAIN_EVERY_SECONDS:
            self._explained_at = now
            advice.give(self._link, person, sentence, self.name)

    # Holding the game.

    def update(self) -> None:
        """Tell the link if the game can now go on here, or no longer can."""
        hidden = self.moderation.hidden_lines(self._client.me, self.own_modes)
        if hidden and hidden != self._hidden:
            log.warning("%s: %s", self.name, hidden)
        self._hidden = hidden
        playing = self.ready and self._hold is None and (self.has_op or not hidden)
        if playing != self._playing:
            self._playing = playing
            if playing:
                members = self._roster.in_room(self.name)
                self._link.joined(self.name, [self._roster.person(member) for member in members])
            else:
                self._link.parted(self.name)
        self.changed.set()

    def wait_for(self, people: Sequence[Person]) -> None:
        """Hold the game for players whom the network has cut off."""
        self.hold(_RETURN_SECONDS)
        for person in people:
            self._awaited.add(person.id)
            advice.give(self._link, person, advice.CUT_OFF, self.name, seconds=_RETURN_SECONDS)

    def arrived(self, ids: set[str]) -> None:
        """Stop waiting for the person who has or had these ids."""
        if self._awaited and self._awaited <= ids:
            self._end_hold()
        self._awaited -= ids

    def hold(self, seconds: float) -> None:
        """Stop the game's clocks for a while, without leaving the channel."""
        if self.ready and self._hold is None:
            self._hold = asyncio.get_running_loop().call_later(seconds, self._end_hold)
            self.update()

    def cancel_hold(self) -> None:
        self._awaited.clear()
        if self._hold:
            self._hold.cancel()
            self._hold = None

    def _end_hold(self) -> None:
        self.cancel_hold()
        self.update()

    # Ranks and voices.

    def rank_changed(self, change: ModeChange, member: Member | None, *, by_operator: bool) -> None:
        if self._client.is_me(change.argument):
            modes = self.own_modes
        elif member and self.name in member.rooms:
            modes = member.rooms[self.name]
        else:
            return
        if change.added:
            modes.add(change.mode)
        else:
            modes.discard(change.mode)
        if member and change.mode == "v" and by_operator:
            self._voices.given.discard(member)
            if change.added:
                self._roster.devoiced.discard((self.name, member.id))
            else:
                self._roster.devoiced.add((self.name, member.id))

    def heard(self, member: Member) -> None:
        if member.rooms.get(self.name) == set() and member not in self.moderation.heard:
            self.moderation.heard.add(member)
            self.changed.set()

    async def keep_voices(self) -> None:
        while await self.changed.wait():
            self.changed.clear()
            members = self._voice_changes()
            # Solanum drops the slips of the unvoiced, which is worse than a late welcome.
            can_wait = self._client.features.family is not Family.SOLANUM
            if members and can_wait and not any(map(self.moderation.mutes, members)):
                await asyncio.sleep(WELCOME_SECONDS)
            await self._send_voices()

    async def _send_voices(self) -> None:
        per_line = self._client.features.modes_per_line
        while self._voice_changes():
            await self._link.reserve()
            members = self._voice_changes()
            if not members:  # A seat that comes and goes must not use up a send each time.
                return
            self._client.send(self._voices.command(members[:per_line]))
            if len(members) <= per_line:
                await asyncio.sleep(VOICE_REST_SECONDS)

    def _voice_changes(self) -> list[Member]:
        # On ircu voice does nothing for a player, and the lines for it would slow the lobby.
        if not (self.ready and self.has_op) or self._client.features.family is Family.IRCU:
            return []
        devoiced = self._roster.devoiced
        seated = {player.id for player in self.players if (self.name, player.id) not in devoiced}
        return self._voices.changes(self._roster.in_room(self.name), seated, self.moderation)
