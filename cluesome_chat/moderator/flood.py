"""How many messages one person may send, and how many replies may wait for them."""

from typing import Literal

from attrs import Factory, define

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


@define
class FloodGuard:
    _senders: dict[PersonId, _Sender] = Factory(dict)

    def judge(self, person: PersonId, now: float, swamped: bool) -> Literal["take", "warn", "drop"]:
        sender = self._senders.pop(person, None) or _Sender(BURST, now)
        self._senders[person] = sender  # Now the newest, and so the last to be evicted.
        if len(self._senders) > _MOST_PEOPLE:
            del self._senders[next(iter(self._senders))]
        sender.messages_left = min(BURST, sender.messages_left + (now - sender.at) * PER_SECOND)
        sender.at = now
        if sender.messages_left >= 1 and not swamped:
            sender.messages_left -= 1
            return "take"
        if now - sender.warned_at < _WARN_EVERY_SECONDS:
            return "drop"
        sender.warned_at = now
        return "warn"
