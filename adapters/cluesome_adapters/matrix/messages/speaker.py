"""Putting events into rooms, and having the keys for that ready beforehand."""

import asyncio
import contextlib
import logging
import uuid

from attrs import evolve

from cluesome_adapters.matrix.client.api import REQUEST_ERRORS, Homeserver, Refused, path
from cluesome_adapters.matrix.client.ids import link_to
from cluesome_adapters.matrix.client.json_fields import Json
from cluesome_adapters.matrix.client.signal import Signal
from cluesome_adapters.matrix.crypto.encryption import Encryption
from cluesome_adapters.matrix.messages.writing import ACCEPT_INVITE, Hint, render
from cluesome_adapters.matrix.rooms.room import Room
from cluesome_adapters.matrix.rooms.roster import Roster
from cluesome_chat.adapter import Link, Message, Span

log = logging.getLogger(__name__)

_FIRST_PAUSE, _LONGEST_PAUSE = 2, 60
_RESUMING = Message(lines=((Span("text", "The server had stopped me from speaking here."),),))

_PLEASE_ACCEPT = (Span("text", "If you are new here, accept my invite to a direct chat."),)


class Speaker:
    def __init__(
        self, server: Homeserver, roster: Roster, encryption: Encryption, link: Link
    ) -> None:
        self._server, self._roster, self._encryption = server, roster, encryption
        self._link = link
        self._receipts: dict[str, str] = {}
        self._receipt_due = Signal()
        self._told_to_accept: set[str] = set()
        self._linked_back: set[str] = set()
        """The players who have been sent a link to their game room."""

    async def say(self, room: Room, message: Message) -> None:
        try:
            await self._put(room, message)
        except Refused as refusal:
            if refusal.status != 400 or not message.thread:
                raise
            # The thread is in another room, or the server does not have its first message.
            await self._put(room, evolve(message, thread=""))

    async def _put(self, room: Room, message: Message) -> None:
        newcomers = self._newcomers(message.room)
        has_hint = any(span.kind == "contact" for line in message.lines for span in line)
        if newcomers and not has_hint:
            message = evolve(message, lines=(*message.lines, _PLEASE_ACCEPT))
        kind, content = "m.room.message", self._render(message)
        if room.encrypted and not await self._must_be_plain(message.person):
            # Whoever slips into a direct room at the last moment still gets no key.
            readers = {message.person} if message.person else self._readers(room)
            kind = "m.room.encrypted"
            # The server must see a relation, to file the message in its thread.
            relation = {"m.relates_to": content["m.relates_to"]} if message.thread else {}
            content = await self._encryption.encrypt(room, readers, content) | relation
        transaction = message.id or uuid.uuid4().hex
        await self._server.put(path("rooms", room.id, "send", kind, transaction), content)
        self._told_to_accept |= newcomers
        if message.person and message.person in self._roster.seats:
            self._linked_back.add(message.person)
        if self._encryption.is_spent(room):
            self._roster.changed.fire()

    def _newcomers(self, game: str | None) -> set[str]:
        """The players there who have no direct room yet, and have not been told how to get one."""
        seated = (user for user, name in self._roster.seats.items() if name == game)
        waiting = {user for user in seated if not self._roster.joined_room(user)}
        return waiting - self._told_to_accept

    def _render(self, message: Message) -> Json:
        roster = self._roster
        if message.person:
            is_first = message.person in roster.seats and message.person not in self._linked_back
            table = roster.table_of(message.person) if message.notify or is_first else None
            return render(message, game_link=roster.link_to_game(table))
        seated = [user for user, name in roster.seats.items() if name == message.room]
        # With one seat or none, this is said to people who have yet to join.
        if len(seated) < 2 or not all(map(roster.joined_room, seated)):
            return render(message, ACCEPT_INVITE)
        return render(message, Hint(roster.bot, link_to(roster.bot)))

    async def _must_be_plain(self, user: str | None) -> bool:
        """Whether this is a player who cannot decrypt, at a table where they need not."""
        if user is None:
            return False
        games = [self._roster.games[name] for name in self._roster.person(user).rooms]
        is_plain_table = games and not any(game.encrypted for game in games)
        return bool(is_plain_table) and await self._encryption.cannot_read(user)

    async def announce(self, room: Room, message: Message) -> None:
        """Speak in a game room. If the server forbids that, the game there is held."""
        try:
            await self.say(room, message)
        except Refused as refusal:
            if refusal.status != 403:
                raise
            self.hold_game(room, refusal)

    def hold_game(self, room: Room, refusal: Refused) -> None:
        if room.id not in self._roster.refused:
            template = "the server forbids the bot to speak, so the game in %s waits: %s"
            log.warning(template, self._roster.game_name(room), refusal)
            self._roster.refused.add(room.id)
            self._roster.refresh()

    async def retry_refused_rooms(self) -> None:
        """Nothing in a sync says that a suspension is over, so only speaking can show it."""
        roster, pause = self._roster, _FIRST_PAUSE
        while True:
            # A server that lets the notice through and forbids what follows still gets long pauses.
            if not await roster.changed.until(lambda: roster.refused, _LONGEST_PAUSE):
                pause = _FIRST_PAUSE
            await roster.changed.until(lambda: roster.refused)
            while roster.refused:
                await asyncio.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
                for room_id in list(roster.refused):
                    with contextlib.suppress(*REQUEST_ERRORS):
                        await self._retry(room_id)

    async def _retry(self, room_id: str) -> None:
        roster = self._roster
        room = roster.rooms.get(room_id)
        # Otherwise a sync has explained the refusal by now, and will tell of its end.
        if room and roster.is_game(room_id) and room.may_speak(roster.bot):
            await self._link.reserve()
            await self.say(room, _RESUMING)
        roster.refused.discard(room_id)
        roster.refresh()

    def mark_read(self, room_id: str, event_id: str) -> None:
        self._receipts[room_id] = event_id
        self._receipt_due.fire()

    async def send_receipts(self) -> None:
        while True:
            await self._receipt_due.until(lambda: self._receipts)
            room_id = next(iter(self._receipts))
            endpoint = path("rooms", room_id, "receipt", "m.read", self._receipts.pop(room_id))
            with contextlib.suppress(*REQUEST_ERRORS):
                await self._server.post(endpoint, {})

    async def share_keys_early(self) -> None:
        """While people are seated, spare their messages the wait for a key exchange."""
        roster = self._roster
        while True:
            seen = roster.changed.count
            games = [roster.games.get(name) for name in set(roster.seats.values())]
            for room in games + [roster.direct_room(user) for user in roster.seats]:
                try:
                    if room and room.encrypted:
                        await self._encryption.prepare(room, self._readers(room))
                except REQUEST_ERRORS as error:
                    log.debug("cannot share keys early: %s", error)
            # Changes come in runs, as when a lobby fills.
            await asyncio.sleep(0.2)
            await roster.changed.after(seen)

    def _readers(self, room: Room) -> set[str]:
        return room.members - {self._roster.bot}
