"""Sending messages and read receipts to rooms."""

import asyncio
import contextlib
import logging
import uuid
from html import escape

from attrs import evolve

from cluesome_adapters.matrix.client.api import REQUEST_ERRORS, ApiError, Homeserver, path
from cluesome_adapters.matrix.client.ids import localpart
from cluesome_adapters.matrix.client.json_fields import Json
from cluesome_adapters.matrix.client.signal import Signal
from cluesome_adapters.matrix.crypto.encryption import Encryption
from cluesome_adapters.matrix.messages.writing import render
from cluesome_adapters.matrix.rooms.room import Room
from cluesome_adapters.matrix.rooms.roster import Roster
from cluesome_chat.adapter import Link, Message, Span
from cluesome_common.backoff import Backoff

log = logging.getLogger(__name__)

_LONGEST_PAUSE = 60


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

    async def announce(self, game: str, message: Message) -> None:
        """Speak in a game room. If the server forbids that, the game there is held."""
        roster, room = self._roster, self._roster.games[game]
        seated = [user for user, name in roster.seats.items() if name == game]
        roomless = {user for user in seated if not roster.joined_room(user)}
        says_in_private = any(span.kind == "contact" for line in message.lines for span in line)
        # With one seat or none, "in private" is said to people who have yet to join.
        if roomless - self._told_to_accept or (says_in_private and (roomless or len(seated) < 2)):
            words = self._link.translate(
                "If you are new here, accept my invite to a direct chat.", room=game
            )
            message = evolve(message, lines=(*message.lines, (Span("text", words),)))
            content = render(message)
        else:
            content = render(message, contact=roster.bot)
        try:
            await self._say(room, message, content)
            self._told_to_accept |= roomless
        except ApiError as refusal:
            if refusal.status != 403:
                raise
            self.hold_game(room, refusal)

    async def tell(self, user: str, room: Room, message: Message) -> None:
        """Speak in a direct room. The first message, and any that notifies, link to the game."""
        roster, footer = self._roster, ""
        is_first = user in roster.seats and user not in self._linked_back
        if (message.notify or is_first) and (game := roster.table_of(user)):
            link = f'<a href="{escape(roster.link_to_game(game))}">{escape(localpart(game))}</a>'
            words = self._link.translate("Back to the game: {link}", room=game)
            footer = escape(words).format(link=link)
        await self._say(room, message, render(message, footer=footer))
        if is_first:
            self._linked_back.add(user)

    async def _say(self, room: Room, message: Message, content: Json) -> None:
        try:
            await self._put(room, message, content)
        except ApiError as refusal:
            # The thread may be in another room, or unknown to the server.
            if refusal.status != 400 or not content.pop("m.relates_to", None):
                raise
            await self._put(room, message, content)

    async def _put(self, room: Room, message: Message, content: Json) -> None:
        kind = "m.room.message"
        if room.encrypted and not await self._must_be_plain(message.person):
            # Whoever slips into a direct room at the last moment still gets no key.
            readers = {message.person} if message.person else self._readers(room)
            # The server needs these to file a message in its thread, and to push no notice.
            visible = {key: content[key] for key in ("m.relates_to", "msgtype") if key in content}
            kind = "m.room.encrypted"
            content = await self._encryption.encrypt(room, readers, content) | visible
        transaction = message.id or uuid.uuid4().hex
        await self._server.put(path("rooms", room.id, "send", kind, transaction), content)
        if self._encryption.is_spent(room):
            self._roster.changed.fire()

    async def _must_be_plain(self, user: str | None) -> bool:
        """Whether this player has no device that can decrypt, and no encrypted game room."""
        if user is None:
            return False
        games = [self._roster.games[name] for name in self._roster.person(user).rooms]
        is_plain_table = games and not any(game.encrypted for game in games)
        return bool(is_plain_table) and await self._encryption.cannot_read(user)

    def hold_game(self, room: Room, refusal: ApiError) -> None:
        if room.id not in self._roster.refused:
            template = "the server forbids the bot to speak, so the game in %s waits: %s"
            log.warning(template, self._roster.game_name(room), refusal)
            self._roster.set_refused(self._roster.refused | {room.id})

    async def retry_refused_rooms(self) -> None:
        """Try a notice where speaking was forbidden, since no sync tells when a suspension ends."""
        roster, backoff = self._roster, Backoff(_LONGEST_PAUSE)
        while True:
            await roster.changed.until(lambda: roster.refused)
            await asyncio.sleep(backoff.next_pause())
            for room_id in roster.refused:
                with contextlib.suppress(*REQUEST_ERRORS):
                    await self._retry(room_id)

    async def _retry(self, room_id: str) -> None:
        roster = self._roster
        room = roster.rooms.get(room_id)
        # If the bot was kicked or muted instead, a sync will tell when that ends.
        if room and (name := roster.configured_name(room_id)) and room.may_speak(roster.bot):
            words = self._link.translate("The server had stopped me from speaking here.", room=name)
            await self._link.reserve()
            notice = Message(lines=((Span("text", words),),))
            await self._put(room, notice, render(notice))
        roster.set_refused(roster.refused - {room_id})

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
        """Share room keys with seated players in advance, so that no message waits for that."""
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
