"""Playing on when a channel refuses a line because a player's text in it has a banned word.

The game is held for a moment, so that the bot says again where it stands, and this time leaves out
the guesses. If that is refused too, it also leaves out the slip and the clue.
"""

import math
import re
import time

PAUSE_SECONDS = 1
_SAME_TROUBLE_SECONDS = 30
# A filter and a mute have the same numeric, so only the server's wording tells them apart.
REFUSAL = re.compile(r"(?i)your message|message blocked|banned (phrase|word)|swearing")


class WordFilter:
    def __init__(self) -> None:
        self._refused_at = -math.inf
        self._kinds: tuple[str, ...] = ()

    def refused(self) -> None:
        now = time.monotonic()
        since = now - self._refused_at
        if since < PAUSE_SECONDS:  # It is another line of the same message.
            return
        self._kinds = ("quote", "key") if since < _SAME_TROUBLE_SECONDS else ("quote",)
        self._refused_at = now

    def kinds_left_out(self) -> tuple[str, ...]:
        is_repeating = time.monotonic() - self._refused_at < 2 * PAUSE_SECONDS
        return self._kinds if is_repeating else ()
