"""An operator's own decks, as people find and save them."""

import json

import pytest

from cluesome_chat.cli import main
from cluesome_chat.runtime.config import loading, word_list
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
        return loading.load(ConfigFile(tmp_path / "config.toml", config))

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
        "".join(f";{slip};\n" for slip in SLIPS),
        "# Space night\n## Easy ones\n" + CLEAN + "#\n-----\n\u2500\u2500\u2500\n",
        "# Numbered\n" + "".join(f"{n}. {slip}\n" for n, slip in enumerate(SLIPS, 1)),
        "".join(f"{n})\t{slip}\n" for n, slip in enumerate(SLIPS, 1)),
        "".join(f"\u2022 {slip}\n" for slip in SLIPS),
        "".join(f"  - {slip}\n" for slip in SLIPS),
        ", ".join(f'"{slip}"' if "," in slip else slip for slip in SLIPS) + ",\n",
        "; ".join(SLIPS),
        json.dumps(SLIPS),
        json.dumps([*SLIPS, "", "..."], indent=2, ensure_ascii=False),
    ],
    ids=range(16),
)
def test_a_deck_is_read_however_it_was_saved(load, saved):
    config = load(saved)
    assert [table.deck for table in config.tables] == [SLIPS, SLIPS]
    assert not config.warnings


@pytest.mark.parametrize(
    "slips", [["1. FC Köln"], ["#metoo"], ["-40"], ["🍕"], ["Bär", "Bar"], ["[citation needed]"]]
)
def test_slips_that_only_look_like_something_else_stay(slips):
    assert word_list.slips_in("\n".join([*slips, *SLIPS])) == (*slips, *SLIPS)


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        (CLEAN + "x" * 81, 'has a slip of over 80 characters, "xxx'),
        ("x" * 200_000, "has a slip of over 80 characters"),
        (CLEAN.replace("東京", "SLIP 1"), r"too few different slips \(39\)"),
        ("", r"too few different slips \(0\)"),
        (CLEAN.encode("cp1252", errors="ignore"), "not UTF-8"),
        (CLEAN * 1000, "larger than 256 KiB"),
        (json.dumps({"words": SLIPS}), "is JSON, but"),
        (json.dumps(SLIPS)[:-1], "is not valid JSON: .* line 1"),
        ("[" * 100_000, "is not valid JSON"),
    ],
    ids=range(9),
)
def test_a_deck_that_cannot_be_used_is_named(load, saved, complaint):
    with pytest.raises(ConfigError, match=rf"config\.toml:3: game\.deck: .*{complaint}"):
        load(saved)


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        (CLEAN.replace("\n", ",easy\n"), 'with commas between them, as in "crème brûlée,easy"'),
        (CLEAN.replace("\n", ";1\n"), "with semicolons"),
        (CLEAN.replace("\n", "\t1\n"), "with tabs"),
        (json.dumps({slip: ["taboo"] for slip in SLIPS}, indent=1), "is JSON, but"),
        (json.dumps([{"word": slip} for slip in SLIPS], indent=1), "is JSON, but"),
        (CLEAN.replace("東京", "# 東京"), "has too few different slips (39)"),
    ],
    ids=range(6),
)
def test_a_deck_that_the_last_release_took_is_left_out_and_stops_nothing(load, saved, complaint):
    config = load(saved)
    (warning,) = config.warnings
    assert complaint in warning
    assert config.tables[0].deck == ()


def test_a_table_may_have_a_deck_of_its_own(load):
    own = '[tables.one]\nrooms = ["irc/#one"]\ngame = { deck = "deck.txt" }\n'
    tables = load(CLEAN, CONFIG.replace('deck = "deck.txt"', "") + own).tables
    assert [table.deck for table in tables] == [SLIPS, ()]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "config.toml").write_text(CONFIG.replace('deck = "deck.txt"', 'decks = "decks"'))
    (tmp_path / "decks").mkdir()
    return tmp_path / "decks"


def test_each_good_file_in_the_folder_is_a_deck_and_check_names_the_rest(folder, capsys):
    for name in ("Space Night.txt", "space_night.csv", "animals", "House.txt", ".hidden"):
        (folder / name).write_text("Word\n" + CLEAN)
    (folder / "short.txt").write_text("one\n")
    (folder / "picture.png").write_bytes(b"\x89PNG")
    (folder / "more").mkdir()
    config = folder.parent / "config.toml"
    assert list(loading.load(ConfigFile.read(config)).tables[1].decks) == ["animals", "Space Night"]
    assert main(["check", "-c", str(config)]) == 0
    verdict, *lines = capsys.readouterr().out.splitlines()
    assert verdict.endswith("can be used, but not every deck can.")
    assert [line.partition(f"{folder}/")[2].split(". ")[:2] for line in lines[:5]] == [
        ["House.txt is left out", 'It has the same name as the deck "house"'],
        ["more is left out", "It is not a file"],
        ["picture.png is left out", "It cannot be read: it is not UTF-8 text"],
        ["short.txt is left out", "It has too few different slips (1)"],
        ["space_night.csv is left out", 'It has the same name as the deck "Space Night"'],
    ]
    assert lines[5] == (
        "game.decks: Space Night.txt has 41 slips: "
        "Word | crème brûlée | Portland, Oregon | ... | slip 34 | slip 35 | slip 36"
    )


def test_a_folder_gives_at_most_50_decks(folder):
    for number in range(51):
        (folder / f"{number:02}.txt").write_text(CLEAN)
    config = loading.load(ConfigFile.read(folder.parent / "config.toml"))
    assert len(config.tables[0].decks) == 50
    assert "50.txt is left out" in config.warnings[0]
