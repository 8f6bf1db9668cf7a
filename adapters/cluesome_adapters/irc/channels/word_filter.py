"""A channel that refuses a line for the words in it. They can only be a player's words.

The game is held for a moment, so that the bot says again where it stands, and this time leaves out
the guesses. If that is refused too, it also leaves out the slip and the clue.
"""

import math
import re
import time

PAUSE_SECONDS = 1
_SAME_TROUBLE_SECONDS = 30
# The numeric is that of a mute, so only the server's wording tells them apart.
_ABOUT_THE_WORDS = re.compile(r"(?i)your message|message blocked|banned (phrase|word)|swearing")


def objects_to_the_words(refusal: str) -> bool:
    return bool(_ABOUT_THE_WORDS.search(refusal))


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
