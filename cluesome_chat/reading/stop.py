"""Whether a giver's line ends their clue."""

import re

from cluesome_chat.reading.keywords import WORD, fold, keyword

_ALONE = re.compile(
    r"(?:(?:ok|okay|and|now|please|done) )*st+o+p+(?: (?:please|pls|now|thanks|i guess|lol))*"
)
_SENTENCE_END = re.compile(r"""[.!?…][)"'”’*]*\s+|[。！？]|(?<=\w\w)[.!?](?=\w)|\s(?=[(\[])""")


def split(line: str, prefix: str = "!") -> tuple[str, bool]:
    """The part of the line that is clue, and whether it says stop."""
    if _ALONE.fullmatch(keyword(line.removeprefix(prefix))):
        return "", True
    for end in list(_SENTENCE_END.finditer(line))[-3:]:  # "A fruit. OK. Stop." has three.
        if _ALONE.fullmatch(keyword(line[end.end() :])):
            return line[: end.end()].rstrip(), True
    words = list(WORD.finditer(line))
    if not words or fold(words[-1][0]) != "stop":
        return line, False
    before = line[: words[-1].start()]
    in_capitals = words[-1][0].isupper() and not before.isupper()
    if in_capitals or before.endswith(f" {prefix}"):
        return before.removesuffix(prefix).rstrip(" ,-–—"), True
    return line, False
