"""Inviting players to direct rooms, welcoming those who come, and noticing those who do not."""

import logging
import math
import time
import uuid
from collections.abc import Awaitable, Callable
from functools import partial

from attrs import define

from cluesome_adapters.matrix.client.api import ApiError, Homeserver, path
from cluesome_adapters.matrix.client.ids import link_to, server_name
from cluesome_adapters.matrix.direct.direct_rooms import DirectRooms
from cluesome_adapters.matrix.direct.spare_rooms import SpareRooms, welcome
from cluesome_adapters.matrix.rooms.players import Players
from cluesome_adapters.matrix.rooms.room import Room
from cluesome_adapters.matrix.rooms.roster import Roster
from cluesome_chat.adapter import Link, Message, Span, Throttled

log = logging.getLogger(__name__)

INVITE_SECONDS = 5
"""How long one invite may hold up the next."""
ACCEPT_SECONDS = 60
"""How long a player has to accept, before they count as away."""
RETRY_SECONDS = 30
QUIET_SECONDS = 6
"""Just over the wait for one send. Welcomes wait this long after an invite, to let a crowd in."""
_MOST_TRIES = 4


@define
class Offer:
    """The invite to one person. If they decline it, they get no other in that game."""

    room: Room | None = None
    tries: int = 0
    retry_at: float = math.inf
    was_refused: bool = False

    @property
    def is_declined(self) -> bool:
        return self.was_refused or bool(self.room and self.room.was_left)


class Inviter:
    def __init__(
        self,
        server: Homeserver,
        roster: Roster,
        spares: SpareRooms,
        direct_rooms: DirectRooms,
        players: Players,
        link: Link,
        is_invited_by: Callable[[str], bool],
    ) -> None:
        self._server, self._roster, self._spares = server, roster, spares
        self._direct_rooms, self._players = direct_rooms, players
        self._link, self._is_invited_by = link, is_invited_by
        self._offers: dict[str, Offer] = {}
        self._deadlines: dict[str, float] = {}
        """For each seated player with no direct room, when they are told to open one."""
        self._told_to_wait: set[str] = set()
        self._quiet_at = 0.0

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
                await self._wait(seen, now, [self._spares.next_creation, self._quiet_at, *retries])

    async def watch_for_no_shows(self) -> None:
        while True:
            seen, now = self._roster.changed.count, time.monotonic()
            self._forget_the_settled()
            for user, game in list(self._players.seats.items()):
                self._check_on(user, game, now)
            await self._wait(seen, now, list(self._deadlines.values()))

    async def _wait(self, seen: int, now: float, times: list[float]) -> None:
        """Sleep until the roster changes, or until the earliest future time in `times`."""
        seconds = min((at - now for at in times if now < at < math.inf), default=None)
        await self._roster.changed.after(seen, seconds)

    def _next_request(self) -> Callable[[], Awaitable[None]] | None:
        spares, seats, now = self._spares, self._players.seats, time.monotonic()
        may_create = spares.next_creation <= now
        users = [*seats, *self._players.undelivered, *self._offers]
        if not seats:
            users += [user for user in self._players.expected if not spares.was_offered_to(user)]
        for user in filter(self._needs_invite, users):
            game = self._roster.table_of(user) or ""
            room = self._choose_room(user, game, may_create)
            if room or may_create:
                return partial(self._invite, user, game, room)
        for user, game in seats.items():
            if self._quiet_at <= now and self._direct_rooms.is_unused(user):
                return partial(self._welcome, user, game)
        is_idle = self._roster.games and not seats
        return spares.restock if is_idle and may_create and spares.are_too_few else None

    def _needs_invite(self, user: str) -> bool:
        roster, offer = self._roster, self._offers.get(user)
        if roster.direct_room(user) or roster.usual_room(user) or self._is_invited_by(user):
            return False
        if offer and (offer.retry_at > time.monotonic() or offer.is_declined):
            return False
        return roster.table_of(user) is not None

    def _choose_room(self, user: str, game: str, may_create: bool) -> Room | None:
        """The empty room to invite them to, or None if a new one is needed or is better."""
        rooms = self._spares.unused_by("")
        if may_create:
            # Only a new room can be marked as direct for someone on another server.
            words = welcome(self._link, game)
            rooms = [r for r in rooms if self._is_local(user) and r.topic.startswith(words)]
        return next(iter(self._spares.unused_by(user) + rooms), None)

    async def _invite(self, user: str, game: str, room: Room | None) -> None:
        offer = self._offers.setdefault(user, Offer())
        offer.room, offer.retry_at = room, math.inf
        try:
            if room:
                await self._invite_to(room, user, game)
            else:
                room_id = await self._spares.create_for(user, game, INVITE_SECONDS)
                self._spares.give(room_id, user)
                offer.room = self._roster.rooms.get(room_id)
            self._deadlines.pop(user, None)
            log.info("invited %s to a direct room", user)
        except Throttled as throttled:
            offer.retry_at = time.monotonic() + (throttled.seconds if room else 0)
            # A new room that the server refuses has spent no send, so a spare one can have it.
            if not room and (spare := self._choose_room(user, game, may_create=False)):
                await self._invite(user, game, spare)
        except ApiError as refusal:
            log.warning("cannot invite %s to a direct room: %s", user, refusal)
            offer.was_refused = True
        except OSError as error:
            log.warning("the invite to %s is slow or lost: %s", user, error)
            offer.tries += 1
            if offer.tries < _MOST_TRIES:
                offer.retry_at = time.monotonic() + RETRY_SECONDS * offer.tries
        if offer.was_refused or offer.tries:
            self._players.expected.discard(user)
        self._quiet_at = time.monotonic() + QUIET_SECONDS
        self._roster.changed.fire()

    async def _invite_to(self, room: Room, user: str, game: str) -> None:
        self._spares.give(room.id, user)
        reason = {"reason": welcome(self._link, game)}
        if self._is_local(user):
            # As state it can be marked as direct, but only Synapse would pass that on to others.
            endpoint = path("rooms", room.id, "state", "m.room.member", user)
            content = reason | {"membership": "invite", "is_direct": True}
            await self._server.put(endpoint, content, INVITE_SECONDS)
        else:
            endpoint = path("rooms", room.id, "invite")
            await self._server.post(endpoint, reason | {"user_id": user}, INVITE_SECONDS)

    async def _welcome(self, user: str, game: str) -> None:
        """Send the welcome as a message, since some clients show no invite reason or topic."""
        line = (Span("text", welcome(self._link, game)),)
        message = Message(lines=(line,), person=user, id=uuid.uuid4().hex)
        try:
            await self._direct_rooms.send(user, message)
        except (OSError, Throttled):
            self._direct_rooms.hold(user, message)

    def _is_local(self, user: str) -> bool:
        return server_name(user) == server_name(self._roster.bot)

    def _explain_any_wait(self) -> None:
        """When no room can be made for a while, tell those who need one what to do."""
        if self._spares.next_creation - time.monotonic() < QUIET_SECONDS:
            return  # So short a wait is for the limit on sending, not the one on new rooms.
        for user, game in self._players.seats.items():
            if user in self._told_to_wait or not self._needs_invite(user):
                continue
            self._told_to_wait.add(user)
            if self._is_local(user):
                self._deadlines[user] = 0
                self._roster.changed.fire()
            else:  # Synapse lets other servers invite the bot only five times in a row.
                advice = self._link.translate(
                    "I will invite you to a direct chat as soon as my server lets me make one, "
                    "which is about once a minute.",
                    room=game,
                )
                self._advise(user, game, advice)

    def _forget_the_settled(self) -> None:
        """Forget the players who now have a direct room, or no longer have a seat."""
        players, roster = self._players, self._roster
        involved = {*players.seats, *players.away, *players.undelivered}
        waiting = {user for user in involved if not roster.joined_room(user)}
        self._offers = {user: offer for user, offer in self._offers.items() if user in waiting}
        self._deadlines = {user: at for user, at in self._deadlines.items() if user in waiting}
        self._told_to_wait &= waiting
        roster.set_unreachable(roster.unreachable & waiting)

    def _check_on(self, user: str, game: str, now: float) -> None:
        """Ask a player who has declined, or is past their deadline, to open a direct chat."""
        roster, offer = self._roster, self._offers.get(user, Offer())
        if user in roster.unreachable or roster.joined_room(user) or self._is_invited_by(user):
            return
        if self._deadlines.setdefault(user, now + ACCEPT_SECONDS) > now and not offer.is_declined:
            return
        self._deadlines[user] = math.inf
        if roster.direct_room(user):
            advice = self._link.translate(
                "You cannot play until we have a direct chat. "
                "Accept my invite or, if none came, open a chat with me: {link}",
                room=game,
            )
        else:
            advice = self._link.translate(
                "We need a direct chat to play, so please open one: {link}", room=game
            )
        self._advise(user, game, advice.format(link=link_to(roster.bot)))
        # Someone who is still waiting for the bot to invite them has done nothing to count as away.
        if roster.direct_room(user) or offer.is_declined or offer.tries:
            roster.set_unreachable(roster.unreachable | {user})

    def _advise(self, user: str, game: str, advice: str) -> None:
        self._link.advise(self._roster.person(user), advice, room=game)
