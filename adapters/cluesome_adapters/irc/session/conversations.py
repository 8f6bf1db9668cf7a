"""Servers that let a client write to only a few different people in a given time.

Such a server remembers the last few people whom the client wrote to. Anyone else is a new
conversation, and the client earns one of those every so many seconds. No server announces the
limit, and many lift it for some clients, so we hold nothing back until one has refused a message.
From then on we count as the server does, and keep some conversations for urgent messages.
"""

import logging
import math
import re
import time
from typing import NamedTuple

from cachetools import LRUCache

from cluesome_adapters.irc.protocol.features import Family, Features

log = logging.getLogger(__name__)

_KEPT_FOR_URGENT = 2  # A giver's hand and a judge's question.


class Limit(NamedTuple):
    remembered: int  # The fewest people whom the server remembers.
    seconds: int  # To earn one new conversation.
    is_per_channel: bool  # Rank in a shared channel lifts it, and a reply is always free.
    cure: str


_OP_THE_BOT = "Have the bot opped."
_LIFT_THE_LIMIT = "Ask the admin to lift max-concurrent-conversations, as docs/irc.md shows."
LIMITS = {
    Family.SOLANUM: Limit(5, 60, True, _OP_THE_BOT),
    Family.IRCU: Limit(8, 120, True, _OP_THE_BOT),
    Family.UNREAL: Limit(4, 15, False, _LIFT_THE_LIMIT),
}
# A bouncer may hide what software the server runs.
_UNKNOWN_LIMIT = Limit(4, 15, False, "Have the bot opped, or ask the admin to lift the limit.")


def describe(limit: Limit) -> str:
    return (
        f"after a few private conversations, the bot may start a new one only every "
        f"{limit.seconds} s, so players get little but their hands. {limit.cure}"
    )


class Conversations:
    def __init__(self, features: Features) -> None:
        self.limit = LIMITS.get(features.family, _UNKNOWN_LIMIT)
        self._fold = features.fold
        self._open: LRUCache[str, None] = LRUCache(self.limit.remembered)
        self._at_risk: LRUCache[str, bool] = LRUCache(100)
        self._refused: LRUCache[str, None] = LRUCache(100)  # Whose last message was refused.
        self._next_at = -math.inf  # When a new one is allowed. A past time means some are saved up.

    @property
    def is_known(self) -> bool:
        """Whether this server software has a known limit, or the server has refused a message."""
        return self.limit is not _UNKNOWN_LIMIT or self._next_at > -math.inf

    def delay(self, nick: str, *, urgent: bool) -> float:
        """Seconds until a message to this nick may go, or infinity if it is to be left out."""
        if self._fold(nick) in self._open:
            return 0
        seconds = self._next_at - time.monotonic()
        if urgent:
            return max(0, seconds)
        return 0 if seconds <= -_KEPT_FOR_URGENT * self.limit.seconds else math.inf

    def sent(self, nick: str, *, at_risk: bool) -> None:
        """`at_risk` marks an urgent message that will not be offered again if it is refused."""
        self._at_risk[self._fold(nick)] = at_risk
        self._refused.pop(self._fold(nick), None)
        if self._fold(nick) not in self._open and self._next_at > -math.inf:
            # However long we were silent, only as many are saved up as the server remembers.
            earliest = time.monotonic() - (self.limit.remembered - 1) * self.limit.seconds
            self._next_at = max(self._next_at, earliest) + self.limit.seconds
        self._open[self._fold(nick)] = None

    def received(self, nick: str) -> None:
        if self.limit.is_per_channel:
            self._open[self._fold(nick)] = None

    def refused(self, nick: str, reason: str) -> None:
        if self._next_at == -math.inf:
            log.warning("the server refused a message: %s", describe(self.limit))
        wait = re.search(r"wait ([0-9]{1,4}) ", reason)
        self._next_at = time.monotonic() + (int(wait[1]) if wait else self.limit.seconds)
        self._open.pop(self._fold(nick), None)
        self._refused[self._fold(nick)] = None

    def was_at_risk(self, nick: str) -> bool:
        return self._at_risk.pop(self._fold(nick), False)

    def was_refused(self, nick: str) -> bool:
        return self._fold(nick) in self._refused
