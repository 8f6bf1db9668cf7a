"""Whether a message is a command."""

import re
from collections.abc import Container

_WORD = re.compile(r"( ?)([^\W\d_]+)[.!?:,]*\s*(.*)", re.DOTALL)


def parse(
    said: str, prefix: str, known: Container[str], addressed: bool = False
) -> tuple[str | None, str]:
    """The command's name, known or not, and its argument. For plain text the name is None."""
    prefixed = said.startswith(prefix)
    match = _WORD.fullmatch(said.removeprefix(prefix))
    if match and (prefixed or addressed):
        name = match[2].lower()
        if name in known or (prefixed and not match[1]):
            return name, match[3]
    return None, said
