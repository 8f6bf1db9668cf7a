"""The readers of an operator's files, for the fuzzer."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path

from cluesome_chat.runtime.config import file, loading, word_list

_TOML = [
    *"\"'\\#=[]{},. \t\n-_a1“",
    *['"""', "'''", "TRUE", "a.", "a = ", "a = 1\n", "[a]\n", "[[a]]\n", '"a"', "#a", "\r"],
]
_WORD_LIST = [*'",;\t\n #-*.)[]{}:\\a1é\u0301🍕─', '""', "1. ", "# ", '"a",', "a\n", '["']
_ONE_ROOM = 'connections.c = { adapter = "irc", host = "h", rooms = "#r" }\n'


def readers() -> dict[str, tuple[Callable[[str], object], Sequence[str], int]]:
    """By name: a function of a text, the tokens that it treats specially, and its longest input."""
    return {
        "file decoding": (_decode, ["\r", "\n", "\ufeff", "a"], file.MOST_BYTES),
        "config file": (_config, _TOML, file.MOST_BYTES),
        "config value": (_config_value, [*"@.:/-?# a", "example", "https://"], file.MOST_BYTES),
        "word list": (_word_list, _WORD_LIST, file.MOST_BYTES),
    }


def _decode(text: str) -> None:
    file.decode(text.encode())


def _config(text: str) -> None:
    with contextlib.suppress(file.ConfigError):
        loading.load(file.ConfigFile(Path("config.toml"), text))


def _config_value(text: str) -> None:
    _config(f"{_ONE_ROOM}publish_url = '{text}'\nprefix = '{text}'\ngame.deal = '{text}'")


def _word_list(text: str) -> None:
    try:
        word_list.slips_in(text)
    except word_list.Unusable:
        word_list.has_lines_for_a_deck(text)
