"""Who is behind each nick.

Someone logged in is their account. A guest keeps one id through every nick change that we see.
To know a guest again, we store "nick!user@host" as their seat's note. If somebody else in the room
had the same user@host when they left, we store "*!user@host", which nobody can claim.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from attrs import Factory, define

from cluesome_adapters.irc.protocol.features import OPERATOR_MODES
from cluesome_adapters.irc.protocol.member import Member
from cluesome_adapters.irc.protocol.settings import Settings
from cluesome_chat.adapter import Person


@define
class Roster:
    settings: Settings
    fold: Callable[[str], str]
    seats: Mapping[str, Sequence[Person]]
    # Rooms and ids whose voice an operator took away. Like `seats`, it outlasts a connection.
    devoiced: set[tuple[str, str]]
    _messages: int = 0
    _by_nick: dict[str, Member] = Factory(dict)
    _by_id: dict[str, list[Member]] = Factory(dict)  # An account may be connected twice.

    def get(self, nick: str) -> Member | None:
        return self._by_nick.get(self.fold(nick))

    def holder(self, person_id: str) -> Member | None:
        """The connection from which this person last spoke, or else the one that has the seat."""
        members = self._by_id.get(person_id, [])
        if len(members) <= 1:
            return members[0] if members else None
        seated_as = {seat.name for seat in self._seated() if seat.id == person_id}
        return max(members, key=lambda member: (member.last_spoke, member.nick in seated_as))

    def in_room(self, room: str) -> list[Member]:
        return [member for member in self._by_nick.values() if room in member.rooms]

    def enter(self, nick: str, mask: str, room: str, modes: set[str]) -> Member:
        member = self._by_nick.setdefault(self.fold(nick), Member(nick, mask))
        member.mask, member.rooms[room] = mask, modes
        return member

    def rename(self, member: Member, nick: str) -> None:
        self._by_nick.pop(self.fold(member.nick), None)
        if stale := self.get(nick):
            self.leave(stale, list(stale.rooms))
        member.nick = nick
        self._by_nick[self.fold(nick)] = member

    def spoke(self, member: Member) -> None:
        self._messages += 1
        member.last_spoke = self._messages

    def leave(self, member: Member, rooms: Iterable[str]) -> None:
        for room in rooms:
            member.rooms.pop(room, None)
        if not member.rooms:
            if self.get(member.nick) is member:
                del self._by_nick[self.fold(member.nick)]
            self._unlist(member)

    def identify(self, member: Member) -> str:
        """Set the member's id. Returns their old id if its seat must move to the new one."""
        is_guest = bool(member.id) and not member.id.startswith("account:")
        if is_guest and not member.account:
            return ""
        self._unlist(member)
        was = member.id or self._seat_to_reclaim(member)
        if member.account:
            member.id = f"account:{self.fold(member.account)}"
        elif was and not member.id:
            member.id = was
        else:  # A newcomer, or someone who has logged out.
            member.id = self._new_id(member)
        if member.rooms:
            self._by_id.setdefault(member.id, []).append(member)
        if was:
            self.devoiced |= {(room, member.id) for room, person in self.devoiced if person == was}
        return "" if was == member.id or was in self._by_id else was

    def is_seated(self, member: Member) -> bool:
        return member.id in self._seat_notes()

    def may_be_absent_account(self, member: Member) -> bool:
        """Whether this is a seatless guest with the nick of a logged-in player who has gone."""
        if member.account or not member.rooms or self.is_seated(member):
            return False
        absent = (seat for seat in self._seated() if seat.verified and seat.id not in self._by_id)
        return any(self.fold(seat.name) == self.fold(member.nick) for seat in absent)

    def successor(self, ghost: Member) -> Member | None:
        """A guest who reconnected as "Bo_" before the server noticed that "Bo" was dead."""
        alike = self._sharing_mask(ghost)
        if ghost.account or len(alike) != 1 or alike[0].id in self._seat_notes():
            return None
        return alike[0] if self.fold(alike[0].nick).startswith(self.fold(ghost.nick)) else None

    def person(self, member: Member, *, seen_leaving: bool = False) -> Person:
        connections = self._by_id.get(member.id) or [member]
        modes = [entry for connection in connections for entry in connection.rooms.items()]
        admins = map(self.fold, self.settings.admins)
        is_admin = bool(member.account) and self.fold(member.account) in admins
        operated = (room for room, held in modes if not OPERATOR_MODES.isdisjoint(held))
        note = self._address(member)
        if seen_leaving and not modes and self._sharing_mask(member):
            note = f"*!{member.mask}"
        return Person(
            id=member.id,
            name=(self.holder(member.id) or member).nick,
            rooms=frozenset(room for room, _ in modes),
            moderates=frozenset(self.settings.rooms if is_admin else operated),
            verified=bool(member.account),
            note="" if member.account else note,
        )

    def _seat_to_reclaim(self, member: Member) -> str:
        """The id of a vacant seat that matches their nick!user@host, or a unique user@host."""
        notes = self._seat_notes()
        alike = [seat for seat, note in notes.items() if note.partition("!")[2] == member.mask]
        vacant = [seat for seat in alike if seat not in self._by_id]
        for seat in vacant:
            if notes[seat] == self._address(member):
                return seat
        alone = len(alike) == len(vacant) == 1 and not self._sharing_mask(member)
        return vacant[0] if alone and member.rooms and notes[vacant[0]][0] != "*" else ""

    def _new_id(self, member: Member) -> str:
        seated, candidate = self._seat_notes(), self._address(member)
        while candidate in seated or candidate in self._by_id:
            candidate += "+"
        return candidate

    def _seat_notes(self) -> dict[str, str]:
        return {person.id: person.note for person in self._seated()}

    def _seated(self) -> list[Person]:
        return [person for players in self.seats.values() for person in players]

    def _address(self, member: Member) -> str:
        return f"{self.fold(member.nick)}!{member.mask}"

    def _sharing_mask(self, member: Member) -> list[Member]:
        return [m for m in self._by_nick.values() if m is not member and m.mask == member.mask]

    def _unlist(self, member: Member) -> None:
        if member in self._by_id.get(member.id, ()):
            self._by_id[member.id].remove(member)
            if not self._by_id[member.id]:
                del self._by_id[member.id]
