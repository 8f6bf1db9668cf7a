"""Suppressing repeated replies, so that neither a person nor another bot can start a loop."""

from collections import Counter

from attrs import Factory, define
from cachetools import LRUCache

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
class _Shown:
    at: float
    asked_again: Counter[PersonId] = Factory(Counter)


@define
class Repeats:
    _hints: LRUCache[PersonId, _Hints] = Factory(lambda: LRUCache(_MOST_PEOPLE))
    _pointed_out: LRUCache[tuple[PersonId, str], bool] = Factory(lambda: LRUCache(_MOST_PEOPLE))
    _shown: dict[tuple[tuple[RoomId, ...], str, str], _Shown] = Factory(dict)

    def moved(self, person: PersonId) -> None:
        self._hints.pop(person, None)

    def allows(self, person: PersonId, reply: Outgoing, now: float, is_hint: bool) -> bool:
        """Whether to send this reply to a message that changed nothing."""
        if reply.topic == "nearest":  # What they typed may be meant for another bot.
            is_new = (person, _own_words(reply)) not in self._pointed_out
            self._pointed_out[person, _own_words(reply)] = True
            return is_new
        if reply.rooms and reply.topic.startswith(_ROOM_TOPICS):
            return self._allows_in_room(person, reply, now)
        return not is_hint or self._allows_hint(person, reply, now)

    def _allows_hint(self, person: PersonId, hint: Outgoing, now: float) -> bool:
        hints = self._hints.get(person)
        if hints is None or now - hints.at > _FORGET_SECONDS:
            hints = self._hints[person] = _Hints()
        hints.at = now
        hints.times[_own_words(hint)] += 1
        return hints.times[_own_words(hint)] <= _MOST_TIMES

    def _allows_in_room(self, person: PersonId, reply: Outgoing, now: float) -> bool:
        """Allow the same help or rules in a room once a minute, since people can scroll up."""
        self._shown = {k: v for k, v in self._shown.items() if now - v.at < _FORGET_SECONDS}
        what = reply.rooms, reply.thread, _own_words(reply)
        if shown := self._shown.get(what):
            keeps_asking = shown.asked_again[person] >= _MOST_TIMES
            if keeps_asking or now - shown.at < _ROOM_SECONDS:
                shown.asked_again[person] += 1
                return False
        self._shown[what] = _Shown(now)
        return True


def _own_words(message: Outgoing) -> str:
    """The message without the player's text that it quotes, so that repeats compare equal."""
    spans = (span for line in message.worded("!") for span in line)
    return "".join(span.text for span in spans if span.kind != "quote")
