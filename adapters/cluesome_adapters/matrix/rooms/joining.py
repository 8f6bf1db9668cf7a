"""Getting into rooms: the configured ones, and those to which the bot is invited."""

import asyncio
import logging
from urllib.parse import urlencode

from cluesome_adapters.matrix.client.api import REQUEST_ERRORS, ApiError, Homeserver, path
from cluesome_adapters.matrix.client.ids import server_name
from cluesome_adapters.matrix.client.json_fields import Json, table, tables, text, texts
from cluesome_adapters.matrix.client.settings import Settings
from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.rooms.roster import Roster
from cluesome_chat.adapter import Link, Throttled
from cluesome_common.backoff import Backoff

log = logging.getLogger(__name__)

_LONGEST_PAUSE = 300
_RETRY_SECONDS = 2
_MOST_INVITES = 500


async def resolve(server: Homeserver, alias: str) -> tuple[str, list[str]]:
    reply = await server.get(path("directory", "room", alias))
    return text(reply, "room_id"), texts(reply, "servers")[:3]


async def join(server: Homeserver, room_id: str, servers: list[str]) -> None:
    if not servers and server_name(room_id):  # Ids before room version 12 name a server.
        servers = [server_name(room_id)]
    # Older servers know `via` as `server_name`.
    query = urlencode({"via": servers, "server_name": servers}, doseq=True)
    await server.post(f"{path('join', room_id)}?{query}", {}, seconds=120)


def explain(error: Exception, user: str, name: str) -> str:
    """Why a room cannot be joined, and the fix."""
    if isinstance(error, Throttled):
        return "the server allows no more joins for now. Wait, or override the rate limit."
    if isinstance(error, ApiError) and error.is_suspension:
        return f"{user} is suspended. Ask the server's admin to lift that."
    if isinstance(error, ApiError) and error.status == 403:
        return f"{error}. Invite {user}, or lift its ban."
    if name.startswith("!"):
        return (
            f"{error}. An id does not say which server has the room. "
            f"If it is on another, give its #address in rooms, or invite {user}."
        )
    return f"{error}. Check that the room exists, and its spelling in rooms."


class Joiner:
    def __init__(
        self, server: Homeserver, settings: Settings, roster: Roster, store: Store, link: Link
    ) -> None:
        self._server, self._settings, self._roster = server, settings, roster
        self._store, self._link = store, link
        # Stored, because a sync tells of an invite only once.
        self._invites: dict[str, Json] = store.all("invite")
        self._accepted: set[str] = set()
        """The invites whose rooms the bot has joined, but no sync has shown yet."""
        self._left: set[str] = set()

    def note_invites(self, batch: Json) -> None:
        for section in "join", "leave":
            for room_id in table(batch, "rooms", section):
                self._forget(room_id)
        for room_id, news in table(batch, "rooms", "invite").items():
            for event in tables(news, "invite_state", "events"):
                if event.get("type") == "m.room.member" and (
                    event.get("state_key") == self._settings.user
                ):
                    self._note(room_id, text(event, "sender"), table(event, "content"))

    def is_invited_by(self, user: str) -> bool:
        return any(invite["by"] == user and invite["direct"] for invite in self._invites.values())

    def is_direct_invite(self, room_id: str) -> bool:
        return room_id in self._invites and bool(self._invites[room_id]["direct"])

    async def stay_in(self, name: str) -> None:
        """Keep the bot in one configured room, for as long as the connection lasts."""
        roster, backoff = self._roster, Backoff(_LONGEST_PAUSE, steady=_LONGEST_PAUSE)
        while True:
            try:
                await self._enter(name)
            except REQUEST_ERRORS as error:
                if name not in roster.games:
                    log.warning("cannot join %s: %s", name, explain(error, roster.bot, name))
            room_id = roster.target(name)[0]
            if name in roster.games:
                await roster.changed.until(lambda: name not in roster.games)
                if roster.target(name)[0] == room_id and name not in roster.muted:
                    log.warning("removed from %s: the bot will try to join again", name)
            if name in roster.muted:
                if room_id not in roster.refused:
                    log.warning("cannot speak in %s: raise the power level of %s", name, roster.bot)
                await roster.changed.until(lambda: name not in roster.muted)
            await self._wait_to_retry(name, room_id, backoff.next_pause())

    async def answer_invites(self) -> None:
        """Accept invites as the rate limit permits, and leave direct rooms that have emptied."""
        while True:
            await self._roster.changed.until(lambda: self._next_invite() or self._next_empty())
            await self._link.reserve()
            try:
                if room_id := self._next_invite():
                    await self._accept(room_id)
                elif room_id := self._next_empty():
                    await self._leave(room_id)
            except Throttled as throttled:
                await asyncio.sleep(throttled.seconds)

    def _note(self, room_id: str, sender: str, content: Json) -> None:
        invite = {"by": sender, "direct": content.get("is_direct") is True, "tries": 0}
        if not self._is_welcome(invite) and not self._roster.is_game(room_id):
            log.info("%s invites the bot to %s, which is not a known room", sender, room_id)
        self._invites[room_id] = invite
        self._accepted.discard(room_id)
        self._left.discard(room_id)
        self._store.put("invite", room_id, invite)
        if len(self._invites) > _MOST_INVITES:
            self._forget(next(iter(self._invites)))
        self._roster.changed.fire()

    def _forget(self, room_id: str) -> None:
        self._accepted.discard(room_id)
        if self._invites.pop(room_id, None):
            self._store.put("invite", room_id, None)

    def _is_welcome(self, invite: Json) -> bool:
        return bool(invite["direct"]) or invite["by"] in self._settings.admins

    async def _enter(self, name: str) -> None:
        roster = self._roster
        # After an upgrade the alias can lag behind the tombstone.
        was_upgraded = any(
            room.successor and room.successor[0] == roster.target(name)[0]
            for room in roster.rooms.values()
        )
        if name.startswith("#") and not was_upgraded:
            roster.set_target(name, *await resolve(self._server, name))
        if name in roster.games or name in roster.muted:
            return
        room_id, servers = roster.target(name)
        self._forget(room_id)
        await self._link.reserve()
        await join(self._server, room_id, servers)
        await roster.changed.until(lambda: room_id in roster.rooms, 60)

    async def _wait_to_retry(self, name: str, room_id: str, seconds: float) -> None:
        """Wait before another try, unless an invite or an upgrade makes one worthwhile now."""
        roster, known = self._roster, set(self._invites)

        def is_worthwhile() -> bool:
            news = self._invites.keys() - known
            is_invited = room_id in news if room_id else bool(news)
            return is_invited or name in roster.games or roster.target(name)[0] != room_id

        await roster.changed.until(is_worthwhile, seconds)

    def _next_invite(self) -> str | None:
        def urgency(room_id: str) -> tuple[int, bool, bool]:
            invite = self._invites[room_id]
            is_stranger = not self._roster.person(invite["by"]).rooms
            return invite["tries"], invite["by"] not in self._roster.seats, is_stranger

        welcome = [
            room_id
            for room_id, invite in self._invites.items()
            if self._is_welcome(invite)
            and room_id not in self._accepted
            and not self._roster.is_game(room_id)
        ]
        return min(welcome, key=urgency, default=None)

    def _next_empty(self) -> str | None:
        for room in self._roster.rooms.values():
            is_alone = len(room.joined) == 1 and not room.invited and room.was_left
            is_direct = room.could_be_direct and not self._roster.is_game(room.id)
            if is_alone and is_direct and room.id not in self._left:
                return room.id
        return None

    async def _accept(self, room_id: str) -> None:
        invite = self._invites[room_id]
        try:
            await join(self._server, room_id, [])
        except (OSError, ApiError) as error:
            log.warning("cannot accept the invite from %s: %s", invite["by"], error)
            invite["tries"] += 1
            # Another server can show an invite a moment before it will honour it.
            may_pass = isinstance(error, OSError) or error.status == 403
            if may_pass and invite["tries"] < 3:
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                self._forget(room_id)
                self._roster.changed.fire()
        else:
            log.info("accepted the invite from %s to %s", invite["by"], room_id)
            if room_id in self._invites:
                self._accepted.add(room_id)

    async def _leave(self, room_id: str) -> None:
        # Whatever the server says, it is not asked again on this connection.
        self._left.add(room_id)
        try:
            await self._server.post(path("rooms", room_id, "leave"), {})
        except (OSError, ApiError) as error:
            log.info("cannot leave the empty room %s: %s", room_id, error)
