"""Cutting a message into slips."""

import re
from typing import NamedTuple

from cluesome_chat.game.settings import HAND_SIZE

_SEPARATOR = re.compile("[;；؛﹔⁏፤\u037e\n]")
_COMMA = re.compile(r"(?<!\d),|,(?!\d)|(?<=\d{4}),|[，、،]")  # Not the one in 20,000.
_FULL_STOP = re.compile(r"(?<=\w{3})\. ")  # Not those in "J. R. R. Tolkien".
_CLOSING_AND = re.compile(r"(?i)(?:^|\s)(?:and|&)\s(?!.*\s(?:and|&)\s)")
_LEAD_IN = re.compile(
    r"(?i)^(?:(?:ok|okay|hi|hello|hey)[,.!]? )?(?:here (?:you go|goes|they are)|"
    r"(?:here are |here['’]?s |these are )?(?:my (?:slips|words|four|4)|mine|slips)(?: are)?):\s*"
)
_NUMBERED = re.compile(r"(?<![^\s;,])[(（]?(\d{1,2})(?:[.)．）:](?!\d)|(?= [^\d\s]))")
_BULLET = re.compile(r"(?<![^\s;,])[-–—*•·](?=\s)|(?:^|(?<=\n))[-•](?=[^\d\s-])")


class SlipList(NamedTuple):
    slips: list[str]
    as_typed: bool  # Only `;` and line ends were needed to cut it.


def read(text: str) -> SlipList:
    listing = _LEAD_IN.sub("", text).removesuffix(" ;)")
    if pieces := _between_markers(listing):
        slips = [slip.rstrip(", ") for piece in pieces for slip in _separated(piece)]
        return SlipList(list(filter(None, slips)), as_typed=False)
    if not has_separator(listing) and len(by_commas := _between_commas(listing)) >= HAND_SIZE:
        return SlipList(by_commas, as_typed=False)
    by_stops = [slip.rstrip(".") for slip in _FULL_STOP.split(listing)]
    if not has_separator(listing) and len(by_stops) >= HAND_SIZE:
        return SlipList(by_stops, as_typed=False)
    return SlipList(_separated(listing), as_typed=listing == text)


def is_list(text: str) -> bool:
    """Whether it is plainly a list. Commas alone do not make one, as a title may have many."""
    return has_separator(text) or bool(_between_markers(text))


def has_separator(text: str) -> bool:
    return bool(_SEPARATOR.search(text))


def _separated(text: str) -> list[str]:
    return [slip.strip() for slip in _SEPARATOR.split(text) if slip.strip()]


def _between_markers(text: str) -> list[str]:
    """One marker alone may be part of a slip, as in "1. FC Köln"."""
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


def _between_commas(text: str) -> list[str]:
    """A closing "and" is a comma, unless there are four without it: "..., fish and chips"."""
    slips = [slip.strip() for slip in _COMMA.split(text) if slip.strip()]
    if len(slips) == HAND_SIZE - 1 or (slips and _CLOSING_AND.match(slips[-1])):
        slips[-1:] = filter(None, _CLOSING_AND.split(slips[-1]))
    return slips
