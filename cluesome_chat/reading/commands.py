"""Whether a message is a command."""

import re
from collections.abc import Container

from cluesome_chat.reading.keywords import fold

_NAME_AND_ARGUMENT = re.compile(r"( ?)([^\W\d_]+)[.!?:,…。！？：，]*\s*(.*)", re.DOTALL)
_QUOTED = re.compile(r"""["'“‘«„`「]+(.*?)["'”’»“`「」]+[.!]?""", re.DOTALL)


def parse(
    said: str, prefix: str, known: Container[str], addressed: bool = False
) -> tuple[str | None, str]:
    """The command's name, known or not, and its argument. For plain text the name is None."""
    quoted = _QUOTED.fullmatch(said)
    text = quoted[1] if quoted and not said.startswith(prefix) else said
    prefixed = fold(text[: len(prefix)]) == fold(prefix)
    match = _NAME_AND_ARGUMENT.fullmatch(text[len(prefix) :] if prefixed else text)
    if match and (prefixed or addressed):
        name = fold(match[2])
        if name in known or (prefixed and not match[1]):
            return name, match[3]
    return None, said
