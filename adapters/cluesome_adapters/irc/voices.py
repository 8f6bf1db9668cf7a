"""Voicing a channel's players, since some servers drop what many unvoiced people send at once.

Voice also overrides bans and quiets, so it goes only to those who could speak without it.
"""

from collections.abc import Collection

from cluesome_adapters.irc.moderation import Moderation
from cluesome_adapters.irc.roster import Member


class Voices:
    def __init__(self, room: str, moderation: Moderation) -> None:
        self._room, self._moderation = room, moderation
        self._given: set[Member] = set()

    def changes(self, present: list[Member], voiceable: Collection[str]) -> list[Member]:
        """Who must gain or lose our voice, if only the ids in `voiceable` should have it."""
        self._given.intersection_update(present)
        return [member for member in present if self._must_change(member, member.id in voiceable)]

    def command(self, members: list[Member]) -> str:
        """The line that makes these changes, which from now on count as made."""
        modes = "".join("-v" if member in self._given else "+v" for member in members)
        self._given.symmetric_difference_update(members)
        return f"MODE {self._room} {modes} {' '.join(member.nick for member in members)}"

    def disown(self, member: Member) -> None:
        """An operator has given or taken this voice, so it is no longer ours."""
        self._given.discard(member)

    def _must_change(self, member: Member, voiceable: bool) -> bool:
        if member in self._given:
            return not voiceable or self._moderation.bans(member)
        has_rank = bool(member.rooms[self._room])
        return voiceable and not has_rank and self._moderation.surely_allows(member)
