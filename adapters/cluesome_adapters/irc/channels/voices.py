"""Voicing a channel's players, since some servers drop what many unvoiced people send at once.

Voice also overrides bans and quiets, so it goes only to those who could speak without it.
"""

from collections.abc import Collection

from cluesome_adapters.irc.channels.moderation import Moderation
from cluesome_adapters.irc.protocol.member import Member

# A voice follows a seat this much later. Welcomes then get the rate limit first, and joining and
# leaving over and over costs none of it.
SETTLE_SECONDS = 15


class Voices:
    def __init__(self, room: str, moderation: Moderation, earlier: Collection[str] = ()) -> None:
        """`earlier` is the ids of those whom we had voiced when we were last in the channel."""
        self._room, self._moderation, self._earlier = room, moderation, set(earlier)
        self._given: set[Member] = set()
        self._due_at: dict[Member, float] = {}

    @property
    def holders(self) -> set[str]:
        return {*self._earlier, *(member.id for member in self._given)}

    @property
    def look_again_in(self) -> float | None:
        """In seconds, if a voice will have to change though nothing else does."""
        return SETTLE_SECONDS / 3 if self._due_at else None

    def changes(
        self, present: list[Member], seated: Collection[str], now: float, give_at_once: bool
    ) -> list[Member]:
        """Who must now gain or lose our voice, if it is for the ids in `seated`."""
        voiced = (member for member in present if "v" in member.rooms[self._room])
        self._given.update(member for member in voiced if member.id in self._earlier)
        self._given.intersection_update(present)
        self._earlier.clear()
        self._due_at = {
            member: self._due_at.get(member, now + SETTLE_SECONDS)
            for member in present
            if self._must_change(member, member.id in seated)
        }
        return [
            member
            for member, due_at in self._due_at.items()
            if now >= due_at
            or self._moderation.mutes(member)
            or (give_at_once and member not in self._given)
        ]

    def command(self, members: list[Member]) -> str:
        """The line that makes these changes, which from now on count as made."""
        modes = "".join("-v" if member in self._given else "+v" for member in members)
        self._given.symmetric_difference_update(members)
        for member in members:
            del self._due_at[member]
        return f"MODE {self._room} {modes} {' '.join(member.nick for member in members)}"

    def disown(self, member: Member) -> None:
        """An operator has given or taken this voice, so it is no longer ours."""
        self._given.discard(member)
        self._earlier.discard(member.id)

    def _must_change(self, member: Member, is_seated: bool) -> bool:
        if member in self._given:
            return not is_seated or self._moderation.mutes(member)
        has_rank = bool(member.rooms[self._room])
        return is_seated and not has_rank and self._moderation.surely_allows(member)
