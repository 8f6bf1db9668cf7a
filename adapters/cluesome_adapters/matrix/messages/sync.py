"""The sync loop, which owns the position in the server's stream of events."""

import asyncio
import json
import logging
import random
import time
from collections.abc import Callable

from cluesome_adapters.matrix.client.api import REQUEST_ERRORS, Homeserver, Refused, path
from cluesome_adapters.matrix.client.json_fields import Json, table, tables, text
from cluesome_adapters.matrix.client.signal import Signal
from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.messages.inbox import MESSAGE_TYPES, OLDEST_SECONDS
from cluesome_adapters.matrix.messages.timing import age
from cluesome_adapters.matrix.rooms.room import STATE_TYPES
from cluesome_chat.adapter import Throttled

log = logging.getLogger(__name__)

POLL_SECONDS = 30
GRACE_SECONDS = 10
_MOST_PAGES = 20
_BACKFILL_SECONDS = 5
_NOTHING = {"not_types": ["*"]}
_TIMELINE = {"types": [*MESSAGE_TYPES, *STATE_TYPES]}
_FILTER = {
    "presence": _NOTHING,
    "account_data": _NOTHING,
    "room": {
        "state": {"types": STATE_TYPES},
        "timeline": _TIMELINE | {"limit": 50},
        "ephemeral": {"types": ["m.receipt"]},
        "account_data": _NOTHING,
    },
}

Handler = Callable[[Json, dict[str, list[Json]], bool], None]
"""Takes a sync, the gaps in its timelines, and whether it is all history."""


class Sync:
    def __init__(
        self,
        server: Homeserver,
        store: Store,
        user: str,
        handle: Handler,
        is_new_direct_room: Callable[[str], bool],
    ) -> None:
        self._server, self._store, self._user, self._handle = server, store, user, handle
        self._is_new_direct_room = is_new_direct_room
        self.handled = Signal()
        self._since: str = store.get("sync", "since") or ""
        self._filter = ""
        self._started = self._finished = self._wanted = 0
        self._long_poll: asyncio.Timeout | None = None

    async def start(self) -> None:
        """Learn the state of every room, and catch up with what was missed."""
        reply = await self._server.post(path("user", self._user, "filter"), _FILTER)
        self._filter = text(reply, "filter_id")
        # Synapse answers a repeated request from a cache, and ignores this timeout.
        query = {"full_state": "true", "timeout": str(random.randrange(1000))}
        try:
            batch = await self._fetch(query, 120)
        except Refused as refusal:
            if refusal.status != 400 or not self._since:
                raise
            log.warning("the server has forgotten where the bot left off: starting from now")
            self._since = ""
            batch = await self._fetch(query, 120)
        await self._take(batch)

    async def run(self, is_waiting: Callable[[], object]) -> None:
        """Polls are short while `is_waiting`, so that a wait can end without an event."""
        while True:
            self._started += 1
            wait = 0 if self._wanted > self._finished else 1 if is_waiting() else POLL_SECONDS
            try:
                if batch := await self._poll(wait):
                    await self._take(batch)
                    self._finished = self._started
                    self.handled.fire()
            except Throttled as throttled:
                await asyncio.sleep(throttled.seconds)

    async def catch_up(self) -> None:
        """Return once all that the server has now is handled.

        A request of another kind could succeed while the long poll hangs on a dead socket.
        """
        wanted = self._wanted = self._started + 1
        if self._long_poll and not self._long_poll.expired():
            self._long_poll.reschedule(0)
        if not await self.handled.until(lambda: self._finished >= wanted, GRACE_SECONDS):
            raise ConnectionError(f"{self._server.url} did not answer in {GRACE_SECONDS} seconds")

    async def _poll(self, wait: int) -> Json | None:
        try:
            async with asyncio.timeout(None) as interruption:
                self._long_poll = interruption if wait else None
                return await self._fetch({"timeout": str(wait * 1000)}, wait + GRACE_SECONDS)
        except TimeoutError:
            return None
        finally:
            self._long_poll = None

    async def _fetch(self, query: dict[str, str], seconds: float) -> Json:
        position = {"since": self._since} if self._since else {}
        batch = await self._server.get("sync", query | position | {"filter": self._filter}, seconds)
        if not text(batch, "next_batch"):
            raise ConnectionError(f"{self._server.url} does not answer as a homeserver")
        return batch

    async def _take(self, batch: Json) -> None:
        gaps = {}
        for room_id, news in table(batch, "rooms", "join").items():
            position = text(news, "timeline", "prev_batch")
            if self._is_new_direct_room(room_id):
                gaps[room_id] = await self._backfill(room_id, position)
            elif self._since and table(news, "timeline").get("limited"):
                gaps[room_id] = await self._fill_gap(room_id, position)
        # Nothing is awaited from here on, so a reply never starts from a half-read sync.
        self._handle(batch, gaps, not self._since)
        if batch["next_batch"] != self._since:
            self._since = batch["next_batch"]
            self._store.put("sync", "since", self._since)
        self._store.commit()

    async def _backfill(self, room_id: str, position: str) -> list[Json]:
        """What was written before the bot joined. Asked with `to`, Synapse would not fetch it."""
        query = {"dir": "b", "from": position, "limit": "50", "filter": json.dumps(_TIMELINE)}
        try:
            endpoint = path("rooms", room_id, "messages")
            page = await self._server.get(endpoint, query, _BACKFILL_SECONDS)
        except REQUEST_ERRORS as error:
            log.warning(
                "cannot read what was written in %s before the bot came: %s", room_id, error
            )
            return []
        return tables(page, "chunk")[::-1]

    async def _fill_gap(self, room_id: str, position: str) -> list[Json]:
        query = {"dir": "b", "to": self._since, "limit": "100", "filter": json.dumps(_TIMELINE)}
        events: list[Json] = []
        for _ in range(_MOST_PAGES):
            if not position or (events and age(events[-1], time.time()) > OLDEST_SECONDS):
                break
            try:
                endpoint = path("rooms", room_id, "messages")
                page = await self._server.get(endpoint, query | {"from": position})
            except Refused as refusal:
                log.warning("cannot read what was missed in %s: %s", room_id, refusal)
                break
            events += tables(page, "chunk")
            position = text(page, "end")
        else:
            log.warning("too much was missed in %s: reading the last %d", room_id, len(events))
        return events[::-1]
