"""How many messages one person may send, and how many replies may wait for them."""

from typing import Literal

from attrs import Factory, define
from cachetools import LRUCache

from cluesome_chat.ids import PersonId

BURST = 40
PER_SECOND = 4
MOST_REPLIES_WAITING = 8
MOST_WAITING_IN_ALL = 200
_WARN_EVERY_SECONDS = 60
_MOST_PEOPLE = 5000


@define
class _Sender:
    messages_left: float
    at: float
    warned_at: float = -_WARN_EVERY_SECONDS

    def allowance(self, now: float) -> float:
        return min(BURST, self.messages_left + (now - self.at) * PER_SECOND)


@define
class FloodGuard:
    _senders: LRUCache[PersonId, _Sender] = Factory(lambda: LRUCache(_MOST_PEOPLE))

    def is_flooding(self, person: PersonId, now: float) -> bool:
        """Whether any message of theirs would be dropped, so that it need not even be read."""
        sender = self._senders.get(person)
        if sender is None or now - sender.warned_at >= _WARN_EVERY_SECONDS:
            return False
        return sender.allowance(now) < 1

    def judge(self, person: PersonId, now: float, swamped: bool) -> Literal["take", "warn", "drop"]:
        sender = self._senders.setdefault(person, _Sender(BURST, now))
        sender.messages_left, sender.at = sender.allowance(now), now
        if sender.messages_left >= 1 and not swamped:
            sender.messages_left -= 1
            return "take"
        if now - sender.warned_at < _WARN_EVERY_SECONDS:
            return "drop"
        sender.warned_at = now
        return "warn"
