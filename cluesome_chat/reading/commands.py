"""Whether a message is a command."""

import re
from collections.abc import Container

from cluesome_chat.reading.keywords import fold

_NAME_AND_ARGUMENT = re.compile(r"( ?)([^\W\d_]+)[.!?:,…。！？：，]*\s*(.*)", re.DOTALL)
_OPENING_QUOTES, _CLOSING_QUOTES = "\"'“‘«„`「", "\"'”’»“`「」"


def parse(
    said: str, prefix: str, known: Container[str], needing_no_prefix: Container[str] = ()
) -> tuple[str | None, str]:
    """The command's name, known or not, and its argument. For plain text the name is None."""
    text = said if said.startswith(prefix) else _unquoted(said)
    prefixed = fold(text[: len(prefix)]) == fold(prefix)
    match = _NAME_AND_ARGUMENT.fullmatch(text[len(prefix) :] if prefixed else text)
    if match:
        name = fold(match[2])
        # With a space after the prefix, only a known name makes it a command.
        if (name in known or not match[1]) if prefixed else name in needing_no_prefix:
            return name, match[3]
    return None, said


def _unquoted(said: str) -> str:
    """Strip surrounding quotes, which people copy from a hint along with the command."""
    opened = said.lstrip(_OPENING_QUOTES)
    unstopped = opened[:-1] if opened.endswith((".", "!")) else opened
    closed = unstopped.rstrip(_CLOSING_QUOTES)
    return closed if opened != said and closed != unstopped else said
