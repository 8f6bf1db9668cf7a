"""Cutting a message into slips."""

import re
from typing import NamedTuple

from cluesome_chat.game.settings import HAND_SIZE
from cluesome_chat.reading.keywords import keyword
from cluesome_chat.reading.vocabulary import Vocabulary

_SEPARATOR = re.compile("[;；؛﹔⁏፤\u037e\n]")
_COMMA = re.compile(r"(?<!\d),|,(?!\d)|(?<=\d{4}),|[，、،]")  # Not the one in 20,000.
_FULL_STOP = re.compile(r"(?<=\w{3})\. ")  # Not those in "J. R. R. Tolkien".
_SLASH = re.compile(" [/|] ")
_NUMBERED = re.compile(r"(?<![^\s;,])[(（]?(\d{1,2})(?:[.)．）:](?!\d)|(?= [^\d\s]))")
_BULLET = re.compile(r"(?<![^\s;,])[-–—*•·](?=\s)|(?:^|(?<=\n))[-•](?=[^\d\s-])")


class SlipList(NamedTuple):
    slips: list[str]
    as_typed: bool  # Only `;` and line ends were needed to cut it.
    by_commas: bool = False  # It may as well be one title.


def read(text: str, words: Vocabulary) -> SlipList:
    lead_in, colon, rest = text.partition(":")
    after_greeting = re.split("[,.!]", lead_in)[-1]
    listing = rest.strip() if colon and words.says(after_greeting, words.before_a_list) else text
    listing = listing.removesuffix(" ;)")
    if pieces := _between_markers(listing):
        slips = [slip.rstrip(", ") for piece in pieces for slip in _separated(piece)]
        return SlipList(list(filter(None, slips)), as_typed=False)
    if _SEPARATOR.search(listing):
        return SlipList(_separated(listing), as_typed=listing == text)
    if len(by_slashes := list(filter(None, map(str.strip, _SLASH.split(listing))))) >= 3:
        return SlipList(by_slashes, as_typed=False)
    by_stops = [slip.rstrip(".") for slip in _FULL_STOP.split(listing)]
    for slips in (_between_commas(listing, words), by_stops):
        if len(slips) >= HAND_SIZE:
            return SlipList(slips, as_typed=False, by_commas=True)
    return SlipList(_separated(listing), as_typed=listing == text)


def _separated(text: str) -> list[str]:
    return [slip.strip() for slip in _SEPARATOR.split(text) if slip.strip()]


def _between_markers(text: str) -> list[str]:
    """Split a numbered or bulleted list. A lone marker, as in "1. FC Köln", makes no list."""
    markers = _numbers_in_sequence(text) or list(_BULLET.finditer(text))
    if len(markers) < 2 or markers[0].start() != 0:
        return []
    ends = [marker.start() for marker in markers[1:]] + [len(text)]
    return [text[marker.end() : end] for marker, end in zip(markers, ends, strict=True)]


def _numbers_in_sequence(text: str) -> list[re.Match[str]]:
    found = list(_NUMBERED.finditer(text))
    if not found or found[0].start() != 0:
        return []
    markers = found[:1]
    is_bare = found[0][0].isdecimal()
    for marker in found[1:]:
        if int(marker[1]) == int(markers[-1][1]) + 1 and marker[0].isdecimal() == is_bare:
            markers.append(marker)
    # Bare numbers are common in slips, so it takes more of them to make a list.
    return markers if not is_bare or len(markers) >= HAND_SIZE else []


def _between_commas(text: str, words: Vocabulary) -> list[str]:
    """Split at commas. A last "and" splits too, unless there are four slips without that."""
    slips = [slip.strip() for slip in _COMMA.split(text) if slip.strip()]
    last = slips[-1].split() if slips else []
    ands = [at for at, word in enumerate(last[:-1]) if word == "&" or keyword(word) in words.and_]
    if ands and (len(slips) == HAND_SIZE - 1 or ands == [0]):
        slips[-1:] = filter(None, (" ".join(last[: ands[-1]]), " ".join(last[ands[-1] + 1 :])))
    return slips
