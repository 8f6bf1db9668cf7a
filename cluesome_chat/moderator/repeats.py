"""Not saying the same thing over and over, to a person or to a program that answers back."""

from collections import Counter

from attrs import Factory, define

from cluesome_chat.ids import PersonId, RoomId
from cluesome_chat.wording.outgoing import Outgoing

_MOST_TIMES = 3
_FORGET_SECONDS = 600
_ROOM_SECONDS = 60
_ROOM_TOPICS = ("help", "rules")
_MOST_PEOPLE = 5000


@define
class _Hints:
    times: Counter[str] = Factory(Counter)
    at: float = 0


@define
class Repeats:
    _hints: dict[PersonId, _Hints] = Factory(dict)
    _said_in_rooms: dict[tuple[tuple[RoomId, ...], str, str], float] = Factory(dict)

    def moved(self, person: PersonId) -> None:
        self._hints.pop(person, None)

    def allows_hint(self, person: PersonId, hint: Outgoing, now: float) -> bool:
        hints = self._hints.pop(person, None)
        if hints is None or now - hints.at > _FORGET_SECONDS:
            hints = _Hints()
        self._hints[person] = hints  # Now the newest, and so the last to be evicted.
        if len(self._hints) > _MOST_PEOPLE:
            del self._hints[next(iter(self._hints))]
        hints.at = now
        hints.times[_own_words(hint)] += 1
        return hints.times[_own_words(hint)] <= _MOST_TIMES

    def allows_in_room(self, reply: Outgoing, now: float) -> bool:
        """The room has just been shown it, so whoever asks again can scroll up."""
        if not reply.rooms or not reply.topic.startswith(_ROOM_TOPICS):
            return True
        said = self._said_in_rooms
        self._said_in_rooms = {what: at for what, at in said.items() if now - at < _ROOM_SECONDS}
        what = reply.rooms, reply.thread, _own_words(reply)
        if what in self._said_in_rooms:
            return False
        self._said_in_rooms[what] = now
        return True


def _own_words(message: Outgoing) -> str:
    """A hint is the same hint whatever text of theirs it quotes."""
    return "".join(span.text for line in message.lines for span in line if span.kind != "quote")
