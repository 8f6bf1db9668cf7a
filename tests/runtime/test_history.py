"""The work that a command or an export does must not grow with the history.

These count work. benchmarks/history.py times it.
"""

import re
import sqlite3
from unittest.mock import Mock

import pytest
from attrs import evolve

from cluesome_chat.game import scoring
from cluesome_chat.game.state import Answer
from cluesome_chat.runtime.export import document, html
from cluesome_chat.runtime.storage import database, snapshots
from cluesome_chat.runtime.storage.store import Store
from cluesome_chat.wording import history
from tests.support.script import NAMES
from tests.support.simulation import Simulation


def with_games(count, **options):
    """Each has one clue, and ends early."""
    night = Simulation(**options)
    for _ in range(count):
        night.start(5).play(1)
        night.say(night.host, "!end")
        night.wait(10)
    return night


@pytest.fixture
def games_read(monkeypatch):
    monkeypatch.setattr(snapshots, "assemble", Mock(wraps=snapshots.assemble))
    return snapshots.assemble


def test_no_command_reads_a_stored_game_even_after_a_restart(games_read):
    night = with_games(3)
    night.say("Zed", "!join")
    night.crash()
    night.store = Store(night.db)
    night.boot()
    games_read.reset_mock()
    assert "Its cluesomes" in night.say("Ada", "!recap")
    for command in ("!stats", "!void", "!scores", "!forget confirm"):
        night.say("Ada", command)
    assert games_read.call_count == 0
    assert "Ada" not in str(night.export())


def test_a_recap_of_a_very_long_game_matches_few_answers_and_finds_the_best(monkeypatch):
    night = Simulation().start(5)
    night.play(1, wrong="fridge")
    (clue,) = night.game.clues
    misses = [evolve(clue, answers=(Answer(1, f"{n}a"), Answer(2, f"{n}b"))) for n in range(999)]
    monkeypatch.setattr(scoring, "alike", Mock(wraps=scoring.alike))
    lines = history.recap(evolve(night.match, game=evolve(night.game, clues=(*misses, clue))))
    assert re.search(r"Best-loved.*fridge.*\b0a.*\b0b.*\b1a", str(lines))
    assert scoring.alike.call_count == 50


def test_forgetting_rewrites_no_game():
    night = with_games(3)
    before = night.db.execute("SELECT * FROM pieces").fetchall()
    for name in NAMES[:5]:
        night.whisper(name, "!forget confirm")
    assert night.db.execute("SELECT * FROM pieces").fetchall() == before
    assert not re.search("|".join(NAMES[:5]), str([g["players"] for g in night.export()["games"]]))


def test_a_recap_beside_a_new_lobby_does_not_name_the_forgotten():
    night = with_games(1)
    giver = night.who(night.game.clues[0].giver)
    night.say("Zed", "!join")
    assert f"({giver})" in night.say("Zed", "!recap")
    night.whisper(giver, "!forget confirm")
    assert "((forgotten))" in night.say("Zed", "!recap")


def test_totals_follow_an_appeal_and_a_change_of_name():
    night = Simulation().start(5).finish()
    night.change("Ada", name="Adele")
    night.start(5).finish()
    night.say(night.who(night.game.slips[night.game.clues[-1].slip].author), "!foul")
    night.wait(600)
    records = night.store.stats("net/#room")
    assert {record.player.name for record in records} == {"Adele", *NAMES[1:5]}
    assert [record.games for record in records] == [2] * 5
    assert sum(record.cluesomes for record in records) == 9


def test_a_newcomer_does_not_inherit_the_games_of_someone_forgotten():
    night = with_games(1)
    night.whisper("Eve", "!forget confirm")
    night.say("Zed", "!join")
    night.say("Zed", "!end")
    assert "Zed" not in str(night.export()["games"][0])


def test_forgetting_a_guest_leaves_their_namesake_in_a_running_game():
    night = Simulation()
    night.change("Bo", verified=False)
    night.start(5).finish().say("Ada", "!again")
    night.change("another host", name="bo", verified=False)
    night.whisper("another host", "!forget confirm")
    assert night.store.running() == [night.match]
    assert "Bo" in str(night.export()["games"][1])


def test_a_name_forgotten_during_a_backup_leaves_the_files_after_it(tmp_path):
    with database.for_running(tmp_path) as db:
        night = Simulation(db=db)
        night.say("Zebedee", "!join")
        night.say("Zebedee", "!end")
        backup = sqlite3.connect(tmp_path / "games.db")
        backup.executescript("BEGIN; SELECT * FROM games")
        assert "forgotten you" in night.whisper("Zebedee", "!forget confirm")
        backup.close()
        night.say("Ada", "!join")
        assert not [path for path in tmp_path.iterdir() if b"Zebedee" in path.read_bytes()]
        night.close()


@pytest.mark.parametrize("form", ["json", "html"])
def test_an_export_reads_each_game_only_as_it_writes_it(games_read, form):
    store = with_games(4).store
    games_read.reset_mock()
    chunks = document.chunks(store.every_game()) if form == "json" else next(html.pages(store))[1]
    read_so_far = [games_read.call_count for chunk in chunks if "a hint" in chunk]
    assert read_so_far == [1, 2, 3, 4]


def test_an_export_of_nothing_is_still_a_document():
    night = Simulation()
    assert night.export() == {"format": 1, "games": []}
    night.say("Ada", "!join")
    assert list(html.pages(night.store)) == []
