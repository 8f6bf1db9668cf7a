"""Voicing a channel's players, since some servers drop what many unvoiced people send at once.

Voice also overrides bans and quiets, so it goes only to those who could speak without it.
"""

from collections.abc import Collection

from cluesome_adapters.irc.channels.moderation import Moderation
from cluesome_adapters.irc.protocol.member import Member


class Voices:
    def __init__(self, room: str) -> None:
        self._room = room
        self.given: set[Member] = set()  # Those whose voice is ours to take back.

    def changes(
        self, present: list[Member], seated: Collection[str], moderation: Moderation
    ) -> list[Member]:
        """Who must now gain or lose our voice, if it is for the ids in `seated`."""

        def must_change(member: Member) -> bool:
            if member in self.given:
                return member.id not in seated or moderation.mutes(member)
            has_rank = bool(member.rooms[self._room])
            return member.id in seated and not has_rank and moderation.surely_allows(member)

        self.given.intersection_update(present)
        return list(filter(must_change, present))

    def command(self, members: list[Member]) -> str:
        """Return the MODE line for these changes, and record them as made."""
        modes = "".join("-v" if member in self.given else "+v" for member in members)
        self.given.symmetric_difference_update(members)
        return f"MODE {self._room} {modes} {' '.join(member.nick for member in members)}"
