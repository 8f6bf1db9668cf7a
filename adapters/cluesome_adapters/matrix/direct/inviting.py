"""Inviting players to direct rooms, and noticing those who do not come."""

import logging
import math
import time
from collections.abc import Awaitable, Callable
from functools import partial

from attrs import define

from cluesome_adapters.matrix.client.api import Homeserver, Refused, path
from cluesome_adapters.matrix.client.ids import link_to, server_name
from cluesome_adapters.matrix.direct.spare_rooms import SpareRooms
from cluesome_adapters.matrix.messages.writing import WELCOME
from cluesome_adapters.matrix.rooms.players import Players
from cluesome_adapters.matrix.rooms.room import Room
from cluesome_adapters.matrix.rooms.roster import Roster
from cluesome_chat.adapter import Link, Throttled

log = logging.getLogger(__name__)

INVITE_SECONDS = 5
"""How long one invite may hold up the next."""
ACCEPT_SECONDS = 60
"""How long a player has to accept, before they count as away."""
RETRY_SECONDS = 30
_MOST_TRIES = 4
# Longer than this is the limit on creating rooms, not the one on sending.
_BRIEF_SECONDS = 6
_NO_ROOM_YET = (
    "I will invite you to a direct chat as soon as my server lets me make one, "
    "which is about once a minute."
)
_CANNOT_INVITE = "I cannot invite you to a direct chat"
_AWAY = "You count as away until we have a direct chat"
_NOT_ACCEPTED = (
    "You count as away until you accept my invite to a direct chat. "
    "People who are bridged from another network cannot play here."
)


@define
class Offer:
    """The invite to one person. They get one a game, so that declining is the end of it."""

    room: Room
    tries: int = 0
    retry_at: float = math.inf
    was_refused: bool = False


class Inviter:
    def __init__(
        self,
        server: Homeserver,
        roster: Roster,
        spares: SpareRooms,
        players: Players,
        link: Link,
        is_invited_by: Callable[[str], bool],
    ) -> None:
        self._server, self._roster, self._spares = server, roster, spares
        self._players, self._link, self._is_invited_by = players, link, is_invited_by
        self._offers: dict[str, Offer] = {}
        self._deadlines: dict[str, float] = {}
        """For each seated player who has yet to accept, when they will count as away."""
        self._told_to_wait: set[str] = set()

    async def invite_and_restock(self) -> None:
        while True:
            seen, now = self._roster.changed.count, time.monotonic()
            if self._next_request():
                await self._link.reserve()
                # Much may have changed while the rate limit was waited for.
                if request := self._next_request():
                    await request()
            else:
                self._explain_any_wait()
                retries = [offer.retry_at for offer in self._offers.values()]
                await self._wait(seen, now, [self._spares.next_creation, *retries])

    async def watch_for_no_shows(self) -> None:
        while True:
            seen, now = self._roster.changed.count, time.monotonic()
            self._forget_the_settled()
            for user in list(self._players.seats):
                self._check_on(user, now)
            await self._wait(seen, now, list(self._deadlines.values()))

    async def _wait(self, seen: int, now: float, times: list[float]) -> None:
        """Until something changes, or the first of these times that is still to come."""
        seconds = min((at - now for at in times if now < at < math.inf), default=None)
        await self._roster.changed.after(seen, seconds)

    def _next_request(self) -> Callable[[], Awaitable[None]] | None:
        spares, is_idle = self._spares, not self._players.seats
        users = self._uninvited()
        if is_idle:
            expected = sorted(self._players.expected)
            users += [u for u in expected if not spares.was_offered_to(u) and self._needs_invite(u)]
        for user in users:
            if room := spares.find(user):
                return partial(self._invite, user, room)
        is_wanted = users or (is_idle and spares.are_too_few and self._roster.games)
        return spares.create if is_wanted and spares.next_creation <= time.monotonic() else None

    def _uninvited(self) -> list[str]:
        users = [*self._players.seats, *self._players.undelivered.users(), *self._offers]
        return list(filter(self._needs_invite, dict.fromkeys(users)))

    def _needs_invite(self, user: str) -> bool:
        roster, offer = self._roster, self._offers.get(user)
        if roster.direct_room(user) or roster.usual_room(user) or self._is_invited_by(user):
            return False
        if offer and (offer.retry_at > time.monotonic() or offer.room.was_left):
            return False
        return roster.table_of(user) is not None

    async def _invite(self, user: str, room: Room) -> None:
        self._spares.give(room, user)
        offer = self._offers.setdefault(user, Offer(room))
        offer.room, offer.retry_at = room, math.inf
        # Only as state can an invite be marked as direct, after the room is made.
        content = {"membership": "invite", "is_direct": True, "reason": WELCOME}
        try:
            endpoint = path("rooms", room.id, "state", "m.room.member", user)
            await self._server.put(endpoint, content, INVITE_SECONDS)
        except Throttled as throttled:
            offer.retry_at = time.monotonic() + throttled.seconds
        except Refused as refusal:
            log.warning("cannot invite %s to a direct room: %s", user, refusal)
            offer.was_refused = True
        except OSError as error:
            log.warning("the invite to %s is slow or lost: %s", user, error)
            offer.tries += 1
            if offer.tries < _MOST_TRIES:
                offer.retry_at = time.monotonic() + RETRY_SECONDS * offer.tries
        else:
            log.info("invited %s to a direct room", user)
        self._roster.changed.fire()

    def _explain_any_wait(self) -> None:
        if self._spares.next_creation - time.monotonic() < _BRIEF_SECONDS:
            return
        for user in self._uninvited():
            if user not in self._told_to_wait:
                self._told_to_wait.add(user)
                # Synapse lets other servers invite the bot only five times in a row.
                is_local = server_name(user) == server_name(self._roster.bot)
                advice = self._please_open_one(_CANNOT_INVITE) if is_local else _NO_ROOM_YET
                self._advise(user, advice)

    def _please_open_one(self, cause: str) -> str:
        return f"{cause}, so please open one: {link_to(self._roster.bot)}"

    def _forget_the_settled(self) -> None:
        """Drop what is known of those who have come, and of those whose game is over."""
        players, roster = self._players, self._roster
        involved = {*players.seats, *players.away, *players.undelivered.users()}
        waiting = {user for user in involved if not roster.joined_room(user)}
        self._offers = {user: offer for user, offer in self._offers.items() if user in waiting}
        self._deadlines = {user: at for user, at in self._deadlines.items() if user in waiting}
        self._told_to_wait &= waiting
        if roster.unreachable - waiting:
            roster.unreachable &= waiting
            roster.refresh()

    def _check_on(self, user: str, now: float) -> None:
        roster, offer = self._roster, self._offers.get(user)
        if user in roster.unreachable or roster.joined_room(user) or self._is_invited_by(user):
            return
        if offer and (offer.was_refused or offer.room.was_left):
            self._count_as_away(user, self._please_open_one(_AWAY))
        elif roster.direct_room(user) or (offer and offer.tries):
            deadline = self._deadlines.setdefault(user, now + ACCEPT_SECONDS)
            if deadline <= now:
                self._count_as_away(user, _NOT_ACCEPTED)

    def _count_as_away(self, user: str, advice: str) -> None:
        self._advise(user, advice)
        self._roster.unreachable.add(user)
        self._roster.refresh()

    def _advise(self, user: str, advice: str) -> None:
        if room := self._roster.table_of(user):
            self._link.advise(self._roster.person(user), advice, room=room)
