"""Making people's text safe to keep and to repeat."""

import itertools
import re
import unicodedata

# Control characters, lone surrogates, and the marks that change the direction of a line.
_UNSAFE = re.compile(
    "[\0-\x08\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_LONGEST_NAME = 64


def clean(text: str) -> str:
    """Text with nothing that a client would act on, single spaces, and no blank lines."""
    lines = (" ".join(line.split()) for line in _UNSAFE.sub("", text).splitlines())
    return "\n".join(line for line in lines if line.strip("\u200b\u200c\u200d\u2060 "))


def clean_name(name: str) -> str:
    return clean(name).replace("\n", " ")[:_LONGEST_NAME] or "Someone"


def cut(text: str, longest: int) -> str:
    """Truncate to `longest` characters, counting each by the length of its NFKC expansion."""
    lengths = itertools.accumulate(len(unicodedata.normalize("NFKC", c)) for c in text[:longest])
    return text[: sum(length <= longest for length in lengths)]


def is_too_long(text: str, longest: int) -> bool:
    return cut(text, longest) != text
