"""Sending private messages, or holding them until their reader is alone with the bot in a room."""

import asyncio
import logging
from collections.abc import MutableMapping
from weakref import WeakValueDictionary

from attrs import evolve

from cluesome_adapters.matrix.client.api import REQUEST_ERRORS, ApiError, Homeserver, path
from cluesome_adapters.matrix.client.ids import link_to
from cluesome_adapters.matrix.client.json_fields import tables, text
from cluesome_adapters.matrix.messages.speaker import Speaker
from cluesome_adapters.matrix.messages.writing import split
from cluesome_adapters.matrix.rooms.room import Room
from cluesome_adapters.matrix.rooms.roster import Roster
from cluesome_chat.adapter import Link, Message, Throttled

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_MOST_HELD = 5


class DirectRooms:
    def __init__(
        self,
        server: Homeserver,
        roster: Roster,
        speaker: Speaker,
        link: Link,
        undelivered: MutableMapping[str, list[Message]],
    ) -> None:
        self._server, self._roster, self._speaker = server, roster, speaker
        self._link, self._undelivered = link, undelivered
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def send(self, user: str, message: Message) -> None:
        async with self._locks.setdefault(user, asyncio.Lock()):
            if not await self._deliver(user, [*self._undelivered.get(user, []), message]):
                self.hold(user, message)
                self._advise_if_not_alone(user)

    def hold(self, user: str, message: Message) -> None:
        self._undelivered[user] = [*self._undelivered.get(user, []), message][-_MOST_HELD:]
        self._roster.changed.fire()

    def is_unused(self, user: str) -> bool:
        """Whether they are in a direct room where neither side has written, or is about to."""
        roster = self._roster
        is_used = roster.usual_room(user) or user in self._undelivered
        return bool(roster.joined_room(user)) and not is_used

    async def release_held(self) -> None:
        """Keep sending held messages as their readers join a direct room."""
        while True:
            await self._roster.changed.until(self._next_to_release)
            await self._link.reserve()
            try:
                if user := self._next_to_release():
                    async with self._locks.setdefault(user, asyncio.Lock()):
                        await self._release(user)
            except REQUEST_ERRORS as error:
                log.debug("held messages must wait: %s", error)
                await asyncio.sleep(
                    error.seconds if isinstance(error, Throttled) else _RETRY_SECONDS
                )

    def _next_to_release(self) -> str | None:
        return next(filter(self._roster.joined_room, self._undelivered), None)

    async def _release(self, user: str) -> None:
        if not (messages := self._undelivered.get(user)) or await self._deliver(user, messages):
            return
        # Either a sync is about to show a third member, or the bot may not write there at all.
        if not await self._roster.changed.until(lambda: not self._roster.joined_room(user), 5):
            self._undelivered.pop(user, None)

    async def _deliver(self, user: str, messages: list[Message]) -> bool:
        """Send the messages as one, if there is a room where only `user` will read them."""
        # Another server shows its user nothing that was sent before they joined, until they scroll.
        room = self._roster.joined_room(user)
        if room is None:
            return False
        lines = tuple(line for message in messages for line in message.lines)
        notify = any(message.notify for message in messages)
        alerts = (user,) if any(message.alerts for message in messages) else ()
        self._roster.use(user, room)
        try:
            if not await self._is_private(room, user):
                return False
            for part in split(evolve(messages[-1], lines=lines, notify=notify, alerts=alerts)):
                await self._speaker.tell(user, room, part)
        except ApiError as refusal:
            # Only a suspension pauses games, since a player could cause any other refusal.
            if refusal.is_suspension:
                for game in list(self._roster.games.values()):
                    self._speaker.hold_game(game, refusal)
                raise Throttled(_RETRY_SECONDS) from None
            log.warning("cannot write in the direct room with %s: %s", user, refusal)
            return False
        self._undelivered.pop(user, None)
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

    def _advise_if_not_alone(self, user: str) -> None:
        roster = self._roster
        room, table = roster.direct_room(user) or roster.usual_room(user), roster.table_of(user)
        if table and room and user in room.joined:
            advice = self._link.translate(
                "I cannot write to you alone in our direct chat, so I am holding your messages. "
                "Remove anyone else from it, or open a new one: {link}",
                room=table,
            ).format(link=link_to(roster.bot))
            self._link.advise(roster.person(user), advice, room=table)
