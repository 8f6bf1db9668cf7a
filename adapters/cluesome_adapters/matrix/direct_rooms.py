"""Private messages: opening direct rooms, and holding what cannot be delivered yet."""

import asyncio
import logging
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from attrs import evolve

from cluesome_adapters.matrix.api import (
    REQUEST_ERRORS,
    Homeserver,
    Refused,
    ServerFault,
    TimedOut,
    path,
)
from cluesome_adapters.matrix.encryption import MEGOLM, Encryption
from cluesome_adapters.matrix.json_fields import tables, text
from cluesome_adapters.matrix.room import Room
from cluesome_adapters.matrix.roster import Roster
from cluesome_adapters.matrix.speaker import Speaker
from cluesome_adapters.matrix.writing import link_to, split
from cluesome_chat.adapter import Link, Message, Throttled

log = logging.getLogger(__name__)

_MOST_MESSAGES, _MOST_PEOPLE, _HOLD_SECONDS = 5, 200, 900
# Longer than this is the limit on creating rooms, not the one on sending.
_BRIEF_SECONDS = 6
CREATE_SECONDS = 5


class Undelivered:
    """The last few private messages for people who cannot be reached. It outlives a connection."""

    def __init__(self) -> None:
        self._messages: dict[str, list[tuple[float, Message]]] = {}

    def add(self, user: str, message: Message) -> None:
        messages = [*self._messages.pop(user, []), (time.monotonic(), message)]
        self._messages[user] = messages[-_MOST_MESSAGES:]
        if len(self._messages) > _MOST_PEOPLE:
            del self._messages[next(iter(self._messages))]

    def of(self, user: str) -> list[Message]:
        oldest = time.monotonic() - _HOLD_SECONDS
        return [message for since, message in self._messages.get(user, []) if since > oldest]

    def users(self) -> list[str]:
        return [user for user in self._messages if self.of(user)]

    def drop(self, user: str) -> None:
        self._messages.pop(user, None)


class DirectRooms:
    def __init__(
        self,
        server: Homeserver,
        roster: Roster,
        encryption: Encryption,
        speaker: Speaker,
        link: Link,
        undelivered: Undelivered,
        is_invited_by: Callable[[str], bool],
    ) -> None:
        self._server, self._roster, self._encryption = server, roster, encryption
        self._speaker, self._link, self._undelivered = speaker, link, undelivered
        self._is_invited_by = is_invited_by
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._offered: set[str] = set()
        self._untold: set[str] = set()
        self._next_opening = 0.0

    async def send(self, user: str, message: Message) -> None:
        async with self._locks.setdefault(user, asyncio.Lock()):
            if self._needs_room(user) and self._opening_wait() <= 0:
                self._link.charge()
                await self._open(user)
            if not await self._deliver(user, [*self._undelivered.of(user), message]):
                self._undelivered.add(user, message)
                self._advise(user)
                self._roster.changed.fire()

    async def maintain(self) -> None:
        """Send what is held once it can be, and open rooms for players before they need one."""
        while True:
            seen = self._roster.changed.count
            self._offered &= {*self._roster.seats, *self._undelivered.users()}
            try:
                if not await self._do_next_task():
                    wait = self._opening_wait()
                    await self._roster.changed.after(seen, wait if wait > 0 else None)
            except REQUEST_ERRORS as error:
                log.debug("direct rooms must wait: %s", error)
                await asyncio.sleep(error.seconds if isinstance(error, Throttled) else 5)

    async def _do_next_task(self) -> bool:
        waiting = self._undelivered.users()
        if user := next(filter(self._roster.direct_room, waiting), None):
            await self._link.reserve()
            async with self._locks.setdefault(user, asyncio.Lock()):
                await self._release(user)
            return True
        users = [*waiting, *self._roster.seats]
        if self._opening_wait() <= 0 and (user := next(filter(self._needs_room, users), None)):
            await self._link.reserve()
            async with self._locks.setdefault(user, asyncio.Lock()):
                if self._needs_room(user) and self._opening_wait() <= 0:
                    await self._open(user)
            untold, self._untold = self._untold, set()
            for user in untold:
                if self._undelivered.of(user) and not self._roster.direct_room(user):
                    self._advise(user)
            return True
        return False

    async def _release(self, user: str) -> None:
        if not (messages := self._undelivered.of(user)) or await self._deliver(user, messages):
            return
        # Either a sync is about to show a third member, or the bot may not write there at all.
        if not await self._roster.changed.until(lambda: not self._roster.direct_room(user), 5):
            self._undelivered.drop(user)

    def _opening_wait(self) -> float:
        return self._next_opening - time.monotonic()

    def _needs_room(self, user: str) -> bool:
        roster = self._roster
        is_served = roster.direct_room(user) or roster.usual_room(user) or self._is_invited_by(user)
        # One offer each, so that someone who declines is not invited over and over.
        return not is_served and user not in self._offered and bool(roster.person(user).rooms)

    async def _open(self, user: str) -> None:
        roster = self._roster
        games = [roster.games[name] for name in roster.person(user).rooms]
        # Some clients and bridges have no encryption, and could not read an encrypted room.
        encrypt = any(game.encrypted for game in games) or await self._encryption.can_read(user)
        state = [{"type": "m.room.encryption", "content": {"algorithm": MEGOLM}}]
        request = {
            "preset": "trusted_private_chat",
            "is_direct": True,
            "invite": [user],
            "initial_state": state if encrypt else [],
        }
        try:
            await self._server.post("createRoom", request, seconds=CREATE_SECONDS)
        except Throttled as throttled:
            self._next_opening = time.monotonic() + throttled.seconds
            log.info("the server allows no new room for %.0f seconds", throttled.seconds)
            return
        except TimedOut:
            # The room is made by now, and only the invite is stuck. A sync shows it if it lands.
            log.warning("the invite to %s is slow: their server may be down", user)
        except (ServerFault, Refused) as error:
            log.warning("cannot open a direct room with %s: %s", user, error)
        else:
            log.info("opened a direct room with %s", user)
            await roster.changed.until(lambda: roster.direct_room(user), 10)
        self._offered.add(user)

    async def _deliver(self, user: str, messages: list[Message]) -> bool:
        """Send the messages as one, if there is a room where only `user` will read them."""
        room = self._roster.direct_room(user)
        if room is None:
            return False
        lines = tuple(line for message in messages for line in message.lines)
        notify = any(message.notify for message in messages)
        try:
            if not await self._is_private(room, user):
                return False
            self._roster.use(user, room)
            for part in split(evolve(messages[-1], lines=lines, notify=notify), self._roster.bot):
                await self._speaker.say(room, part)
        except Refused as refusal:
            log.warning("cannot write in the direct room with %s: %s", user, refusal)
            return False
        self._undelivered.drop(user)
        return True

    async def _is_private(self, room: Room, user: str) -> bool:
        # The server is asked, since an invite may be on its way to us in a sync.
        reply = await self._server.get(path("rooms", room.id, "members"))
        members = {
            text(event, "state_key")
            for event in tables(reply, "chunk")
            if text(event, "content", "membership") in ("join", "invite")
        }
        return members == {user, self._roster.bot}

    def _advise(self, user: str) -> None:
        roster = self._roster
        person, address = roster.person(user), link_to(roster.bot)
        if not person.rooms or self._is_invited_by(user):
            return
        if self._needs_room(user) and self._opening_wait() < _BRIEF_SECONDS:
            self._untold.add(user)
            return
        advice = (
            f"I have a private message for you. Open a direct chat with me to get it: {address}"
        )
        if roster.direct_room(user) or roster.usual_room(user):
            advice = (
                "I cannot write to you alone in our direct chat, so I am holding your messages. "
                f"Remove anyone else from it, or open a new one: {address}"
            )
        seat = roster.seats.get(user)
        self._link.advise(person, advice, room=seat if seat in person.rooms else min(person.rooms))
