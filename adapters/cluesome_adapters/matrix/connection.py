"""One logged-in connection: its parts, and the jobs that run until it is lost."""

import asyncio
import logging

from cluesome_adapters.matrix.account.login import record_revision
from cluesome_adapters.matrix.client.api import REQUEST_ERRORS, ApiError, Homeserver
from cluesome_adapters.matrix.client.json_fields import Json
from cluesome_adapters.matrix.client.settings import Settings
from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.crypto.encryption import Encryption
from cluesome_adapters.matrix.direct.direct_rooms import DirectRooms
from cluesome_adapters.matrix.direct.inviting import Inviter
from cluesome_adapters.matrix.direct.spare_rooms import SpareRooms
from cluesome_adapters.matrix.messages.inbox import Inbox
from cluesome_adapters.matrix.messages.speaker import Speaker
from cluesome_adapters.matrix.messages.sync import Sync
from cluesome_adapters.matrix.messages.timing import Timing
from cluesome_adapters.matrix.rooms.joining import Joiner
from cluesome_adapters.matrix.rooms.players import Players
from cluesome_adapters.matrix.rooms.roster import Roster
from cluesome_chat.adapter import Link, Message

log = logging.getLogger(__name__)


class Connection:
    def __init__(
        self,
        settings: Settings,
        server: Homeserver,
        store: Store,
        encryption: Encryption,
        link: Link,
        players: Players,
    ) -> None:
        self._settings, self._server, self._store = settings, server, store
        self._encryption = encryption
        self.roster = roster = Roster(settings, store, link, players.seats)
        self.timing = Timing(settings.user, store)
        self._inbox = Inbox(roster, encryption.decryption, self.timing, store, link)
        self._joiner = Joiner(server, settings, roster, store, link)
        self._sync = Sync(server, store, settings.user, self.handle, self._joiner.is_direct_invite)
        self._speaker = Speaker(server, roster, encryption, link)
        self._direct_rooms = DirectRooms(server, roster, self._speaker, link, players.undelivered)
        spares = SpareRooms(server, settings, roster, store, link)
        self._inviter = Inviter(
            server, roster, spares, self._direct_rooms, players, link, self._joiner.is_invited_by
        )

    async def run(self) -> None:
        await self._sync.start()
        jobs = [
            self._sync.run(lambda: self._inbox.undecrypted),
            *map(self._joiner.stay_in, self._settings.rooms),
            self._joiner.answer_invites(),
            self._inviter.invite_and_restock(),
            self._inviter.watch_for_no_shows(),
            self._direct_rooms.release_held(),
            self._speaker.send_receipts(),
            self._speaker.share_keys_early(),
            self._speaker.retry_refused_rooms(),
            self._encryption.share_late_keys(),
            self._maintain_keys(),
        ]
        try:
            async with asyncio.TaskGroup() as group:
                for job in jobs:
                    group.create_task(job)
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    def handle(self, batch: Json, gaps: dict[str, list[Json]], is_history: bool) -> None:
        if self._encryption.take(batch):
            self.roster.changed.fire()
        self._joiner.note_invites(batch)
        self._inbox.take(batch, gaps, is_history=is_history)

    async def send(self, message: Message) -> None:
        try:
            if message.person:
                await self._direct_rooms.send(message.person, message)
            elif message.room and message.room in self.roster.games:
                await self._speaker.announce(message.room, message)
            else:
                log.warning("cannot speak in %s: the bot is muted or not in it", message.room)
        except ApiError as refusal:
            log.warning("cannot write to %s: %s", message.room or message.person, refusal)

    async def ping(self) -> None:
        await self._sync.ping(self._encryption.device_id)

    def mark_read(self, event_id: str) -> bool:
        if origin := self._inbox.origins.get(event_id):
            self._speaker.mark_read(origin.room_id, event_id)
        return origin is not None

    async def _maintain_keys(self) -> None:
        keys, recorded = self._encryption, 0
        while True:
            seen = self._sync.handled.count
            try:
                await keys.top_up_keys()
                if keys.revision != recorded:
                    recorded = await record_revision(
                        self._server, self._store, self.roster.bot, keys
                    )
            except REQUEST_ERRORS as error:
                log.warning("cannot update the bot's keys on the server: %s", error)
                await asyncio.sleep(30)
            await self._sync.handled.after(seen)
