"""Whether a giver's line ends their clue."""

import re

from cluesome_chat.reading.keywords import WORD, keyword
from cluesome_chat.reading.vocabulary import Vocabulary

# What sets "stop" off from the clue: the end of a sentence, a comma, a dash or a bracket.
_BREAK = re.compile(
    r"""[.!?…][)"'”’»*]{0,3} |[。！？\n]|(?<=\w\w)[.!?](?=\w)|[,，] ?| [-–—] | (?=[(\[¡])"""
)


def split(line: str, words: Vocabulary, prefix: str = "!") -> tuple[str, bool]:
    """The part of the line that is clue, and whether it says stop."""
    if words.says(line.removeprefix(prefix), words.stop):
        return "", True
    for mark in list(_BREAK.finditer(line))[-3:]:  # "A fruit. OK. Stop." has three.
        if words.says(line[mark.end() :], words.stop):
            return line[: mark.end()].rstrip(" ,，-–—"), True
    if not ends_in_stop(line, words):
        return line, False
    before = without_last_word(line)
    if (line[len(before) :].isupper() and not before.isupper()) or before.endswith(f" {prefix}"):
        return before.removesuffix(prefix).rstrip(), True
    return line, False


def ends_in_stop(line: str, words: Vocabulary) -> bool:
    return keyword(line).rpartition(" ")[2] in words.stop


def without_last_word(line: str) -> str:
    *_, last = WORD.finditer(line)
    return line[: last.start()]
