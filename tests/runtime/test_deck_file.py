"""An operator's own deck, as people save it."""

import pytest

from cluesome_chat.runtime.config import loading
from cluesome_chat.runtime.config.file import ConfigError, ConfigFile

SLIPS = ("crème brûlée", "Portland, Oregon", "東京", *(f"slip {number}" for number in range(37)))
CLEAN = "\n".join(SLIPS) + "\n"
CONFIG = """
[game]
deck = "deck.txt"
[connections.irc]
adapter = "irc"
host = "irc.test"
rooms = ["#one", "#two"]
"""


@pytest.fixture
def load(tmp_path):
    def load(content, config=CONFIG):
        (tmp_path / "deck.txt").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return loading.load(ConfigFile(tmp_path / "config.toml", config)).tables

    return load


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n  "),
        CLEAN + CLEAN.upper(),
        "".join(f'"{slip}",,\n' for slip in SLIPS) + ",,\n",
    ],
    ids=["BOM", "UTF-16", "CR", "blank space", "repeats", "spreadsheet"],
)
def test_a_deck_is_read_however_it_was_saved(load, saved):
    assert [table.deck for table in load(saved)] == [SLIPS, SLIPS]


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        (CLEAN + "x" * 81, r"deck\.txt:41 has over 80 characters"),
        (CLEAN.replace("東京", "SLIP 1"), "has 39 different slips"),
        (CLEAN.encode("cp1252", errors="ignore"), "not UTF-8"),
        (CLEAN * 1000, "larger than 256 KiB"),
    ],
    ids=["long line", "too few", "old encoding", "too large"],
)
def test_a_deck_that_cannot_be_used_is_named(load, saved, complaint):
    with pytest.raises(ConfigError, match=rf"config\.toml:3: game\.deck: .*{complaint}"):
        load(saved)


def test_a_table_may_have_a_deck_of_its_own(load):
    own = '[tables.one]\nrooms = ["irc/#one"]\ngame = { deck = "deck.txt" }\n'
    tables = load(CLEAN, CONFIG.replace('deck = "deck.txt"', "") + own)
    assert [table.deck for table in tables] == [SLIPS, ()]
