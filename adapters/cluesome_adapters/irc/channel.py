"""One channel: getting in and staying in, holding its game, and voicing its players."""

import asyncio
import random
from collections.abc import Sequence

from cluesome_adapters.irc.client import Client
from cluesome_adapters.irc.features import OPERATOR_MODES
from cluesome_adapters.irc.roster import Member, Roster
from cluesome_chat.adapter import Link, Person

_LONGEST_PAUSE_SECONDS = 60
_RETURN_SECONDS = 45
_CUT_OFF = f"cut off, so I am holding the clocks for up to {_RETURN_SECONDS} seconds."
_NO_OP = (
    "I have no op in {}, so I cannot voice the players, and some networks then drop their "
    "messages to me. If answers go missing, ask an operator to op me."
)


class Channel:
    def __init__(self, name: str, client: Client, roster: Roster, link: Link) -> None:
        self.name = name
        self.entered = False  # The server has confirmed our JOIN.
        self.ready = False  # We also know who is there, and any history has gone by.
        self.own_modes: set[str] = set()
        self.changed = asyncio.Event()
        self._client, self._roster, self._link = client, roster, link
        self._out = asyncio.Event()
        self._hold: asyncio.TimerHandle | None = None
        self._awaited: set[str] = set()
        self._voiced: set[Member] = set()

    @property
    def players(self) -> Sequence[Person]:
        return [person for person in self._roster.seats.get(self.name, ()) if person.rooms]

    async def keep_joined(self) -> None:
        loop, pause = asyncio.get_running_loop(), 1.0
        while True:
            await self._link.reserve()
            self._link.charge()
            self._out.clear()
            # Sent together, so that whatever comes between their replies can only be history.
            self._client.send(self._client.settings.join_command(self.name))
            self._client.send(self._client.features.who_command(self.name))
            began = loop.time()
            await self._out.wait()
            steady = loop.time() - began > _LONGEST_PAUSE_SECONDS
            pause = 1 if steady else min(2 * pause, _LONGEST_PAUSE_SECONDS)
            await asyncio.sleep(pause * random.uniform(0.5, 1))

    def members_listed(self) -> None:
        if not self.entered:
            self._out.set()
        elif not self.ready:
            self.ready = True
            logins = [(m, self._roster.identify(m)) for m in self._roster.in_room(self.name)]
            for member, was in logins:
                if was:
                    self._link.seen(self._roster.person(member), was=was)
            here = {member.id for member, _ in logins}
            # Whatever cut us off may have cut them off too, and some clients are slow to return.
            if missing := [player for player in self.players if player.id not in here]:
                self.wait_for(missing)
            else:
                self.carry_on()

    def wait_for(self, people: Sequence[Person]) -> None:
        self.hold(_RETURN_SECONDS)
        for person in people:
            self._awaited.add(person.id)
            self._link.advise(person, _CUT_OFF, room=self.name)

    def arrived(self, ids: set[str]) -> None:
        """Someone is here, who has or had these ids."""
        if self._awaited and self._awaited <= ids:
            self.carry_on()
        self._awaited -= ids

    def put_out(self) -> None:
        self.entered = self.ready = False
        self.own_modes = set()
        self.cancel_hold()
        self._link.parted(self.name)
        for member in self._roster.in_room(self.name):
            self._roster.leave(member, [self.name])
        self._out.set()

    def hold(self, seconds: float) -> None:
        """Stop the game's clocks while we are in the channel but some cannot hear us."""
        if self.ready and self._hold is None:
            self._hold = asyncio.get_running_loop().call_later(seconds, self.carry_on)
            self._link.parted(self.name)

    def cancel_hold(self) -> None:
        self._awaited.clear()
        if self._hold:
            self._hold.cancel()
            self._hold = None

    def carry_on(self) -> None:
        self.cancel_hold()
        self._link.joined(
            self.name, list(map(self._roster.person, self._roster.in_room(self.name)))
        )
        self.changed.set()

    async def keep_voices(self) -> None:
        """Some servers drop what many people send at once, unless they have voice."""
        warned = False
        while await self.changed.wait():
            self.changed.clear()
            warned = warned and bool(self.players)
            while self._may_voice() and self._voice_changes():
                await self._link.reserve()
                self._send_voices()
            if self.ready and self.players and not (warned or self._may_voice()):
                warned = True
                self._link.advise(self.players[0], _NO_OP.format(self.name))

    def _may_voice(self) -> bool:
        return self.ready and not OPERATOR_MODES.isdisjoint(self.own_modes)

    def _voice_changes(self) -> list[tuple[Member, bool]]:
        playing, present = {person.id for person in self.players}, self._roster.in_room(self.name)
        self._voiced.intersection_update(present)
        return [
            (member, member.id in playing)
            for member in present
            if (member.id in playing) != (member in self._voiced)
            and (member in self._voiced or not member.rooms[self.name])
        ]

    def _send_voices(self) -> None:
        if changes := self._voice_changes()[: self._client.features.modes_per_line]:
            self._voiced ^= {member for member, _ in changes}
            modes = "".join("+v" if give else "-v" for _, give in changes)
            self._client.send(f"MODE {self.name} {modes} {' '.join(m.nick for m, _ in changes)}")
