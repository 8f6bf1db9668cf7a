"""The sync loop: fetching new events, filling gaps in them, and storing how far it has read."""

import asyncio
import json
import logging
import random
import uuid
from collections.abc import Callable

from cluesome_adapters.matrix.client.api import REQUEST_ERRORS, ApiError, Homeserver, path
from cluesome_adapters.matrix.client.json_fields import Json, table, tables, text, texts
from cluesome_adapters.matrix.client.signal import Signal
from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.messages.inbox import MESSAGE_TYPES
from cluesome_adapters.matrix.rooms.room import STATE_TYPES
from cluesome_chat.adapter import Throttled

log = logging.getLogger(__name__)

POLL_SECONDS = 30
GRACE_SECONDS = 10
_MOST_PAGES = 20
_BACKFILL_SECONDS = 5
_PING = "chat.cluesome.ping"
_NOTHING = {"not_types": ["*"]}
_TIMELINE = {"types": [*MESSAGE_TYPES, *STATE_TYPES]}
_FILTER = {
    "presence": _NOTHING,
    "account_data": _NOTHING,
    "room": {
        "state": {"types": STATE_TYPES},
        "timeline": _TIMELINE | {"limit": 50},
        "ephemeral": _NOTHING,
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
        self._pings: set[str] = set()
        """The ids of the pings that have not come back yet."""

    async def start(self) -> None:
        """Learn the state of every room, and catch up with what was missed."""
        reply = await self._server.post(path("user", self._user, "filter"), _FILTER)
        self._filter = text(reply, "filter_id")
        joined = texts(await self._server.get("joined_rooms"), "joined_rooms")
        # Synapse answers a repeated request from a cache, and ignores this timeout.
        query = {"full_state": "true", "timeout": str(random.randrange(1000))}
        try:
            batch = await self._fetch(query, 120)
        except ApiError as refusal:
            if refusal.status != 400 or not self._since:
                raise
            log.warning("the server has forgotten where the bot left off: starting from now")
            self._since = ""
            batch = await self._fetch(query, 120)
        for room_id in set(joined) - table(batch, "rooms", "leave").keys():
            await self._add_missing_state(batch, room_id)
        await self._take(batch)

    async def run(self, is_waiting: Callable[[], object]) -> None:
        """Sync for ever, with short polls while `is_waiting` so that a wait for a key can end."""
        while True:
            wait = 1 if is_waiting() else POLL_SECONDS
            query = {"timeout": str(wait * 1000)}
            try:
                await self._take(await self._fetch(query, wait + GRACE_SECONDS))
                self.handled.fire()
            except Throttled as throttled:
                await asyncio.sleep(throttled.seconds)

    async def ping(self, device_id: str) -> None:
        """Send the bot's own device a message, and return once a sync has brought it back.

        Another request could succeed while the long poll hangs on a dead socket, and Tuwunel
        holds a sync with nothing in it for 5 seconds, whatever its timeout.
        """
        self._pings.add(ping := uuid.uuid4().hex)
        body = {"messages": {self._user: {device_id: {"id": ping}}}}
        try:
            await self._server.put(path("sendToDevice", _PING, ping), body, GRACE_SECONDS)
        except (ApiError, Throttled):
            self._pings.discard(ping)  # The server has answered, which is all that can be learned.
        if not await self.handled.until(lambda: ping not in self._pings, GRACE_SECONDS):
            raise ConnectionError(f"{self._server.url} did not answer in {GRACE_SECONDS} seconds")

    async def _add_missing_state(self, batch: Json, room_id: str) -> None:
        """Fetch a quiet room's state, since Continuwuity and Tuwunel ignore `full_state` there."""
        news = batch.setdefault("rooms", {}).setdefault("join", {}).setdefault(room_id, {})
        events = tables(news, "state", "events") + tables(news, "timeline", "events")
        if any(event.get("type") == "m.room.create" for event in events):
            return
        try:
            state = await self._server.get(path("rooms", room_id, "state"))
            news["state"] = {"events": tables(state, "items")}
        except ApiError as refusal:
            log.warning("cannot read the state of %s: %s", room_id, refusal)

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
        self._pings -= {text(e, "content", "id") for e in tables(batch, "to_device", "events")}
        if batch["next_batch"] != self._since:
            self._since = batch["next_batch"]
            self._store.put("sync", "since", self._since)
        self._store.commit()

    async def _backfill(self, room_id: str, position: str) -> list[Json]:
        """Fetch messages from before the bot's join. Synapse does so only if `to` is left out."""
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
            if not position:
                break
            try:
                endpoint = path("rooms", room_id, "messages")
                page = await self._server.get(endpoint, query | {"from": position})
            except ApiError as refusal:
                log.warning("cannot read what was missed in %s: %s", room_id, refusal)
                break
            events += tables(page, "chunk")
            position = text(page, "end")
        else:
            log.warning("too much was missed in %s: reading the last %d", room_id, len(events))
        return events[::-1]
