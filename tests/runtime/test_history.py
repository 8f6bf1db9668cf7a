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
from cluesome_chat.wording.text import plain
from tests.support.script import NAMES
from tests.support.simulation import Simulation

TABLE = "net/#room"


def with_games(count, **options):
    """Each has one clue, and ends early."""
    sim = Simulation(**options)
    for _ in range(count):
        sim.start(5).play(1)
        sim.say(sim.host, "!end")
        sim.wait(10)
    return sim


@pytest.fixture
def games_read(monkeypatch):
    monkeypatch.setattr(snapshots, "assemble", Mock(wraps=snapshots.assemble))
    return snapshots.assemble


def test_no_command_reads_a_stored_game_even_after_a_restart(games_read):
    sim = with_games(3)
    sim.say("Zed", "!join")
    sim.crash()
    sim.store = Store(sim.db)
    sim.boot()
    games_read.reset_mock()
    assert "Its cluesomes" in sim.say("Ada", "!recap")
    for command in ("!stats", "!void", "!scores", "!forget confirm"):
        sim.say("Ada", command)
    assert games_read.call_count == 0
    assert "Ada" not in str(sim.export())


def test_a_recap_of_a_very_long_game_matches_few_answers_and_finds_the_best(monkeypatch):
    sim = Simulation().start(5)
    sim.play(1, wrong="fridge")
    (clue,) = sim.game.clues
    misses = [evolve(clue, answers=(Answer(1, f"{n}a"), Answer(2, f"{n}b"))) for n in range(999)]
    monkeypatch.setattr(scoring, "alike", Mock(wraps=scoring.alike))
    lines = history.recap(evolve(sim.match, game=evolve(sim.game, clues=(*misses, clue))))
    assert re.search(r"Best-loved.*fridge.*\b0a.*\b0b.*\b1a", plain(lines[-1], "en"))
    assert scoring.alike.call_count == 50


def test_forgetting_rewrites_no_game():
    sim = with_games(3)
    before = sim.db.execute("SELECT * FROM pieces").fetchall()
    for name in NAMES[:5]:
        sim.whisper(name, "!forget confirm")
    assert sim.db.execute("SELECT * FROM pieces").fetchall() == before
    assert not re.search("|".join(NAMES[:5]), str([g["players"] for g in sim.export()["games"]]))


def test_a_recap_beside_a_new_lobby_does_not_name_the_forgotten():
    sim = with_games(1)
    giver = sim.who(sim.game.clues[0].giver)
    sim.say("Zed", "!join")
    assert f"({giver})" in sim.say("Zed", "!recap")
    sim.whisper(giver, "!forget confirm")
    assert "((forgotten))" in sim.say("Zed", "!recap")


def test_totals_follow_an_appeal_and_a_change_of_name():
    sim = Simulation().start(5).finish()
    sim.change("Ada", name="Adele")
    sim.start(5).finish()
    sim.say(sim.who(sim.game.slips[sim.game.clues[-1].slip].author), "!foul")
    sim.wait(600)
    records = sim.store.stats(TABLE, "all", 0)
    assert {record.player.name for record in records} == {"Adele", *NAMES[1:5]}
    assert [record.games for record in records] == [2] * 5
    assert sum(record.cluesomes for record in records) == 9


def test_a_newcomer_does_not_inherit_the_games_of_someone_forgotten():
    sim = with_games(1)
    sim.whisper("Eve", "!forget confirm")
    sim.say("Zed", "!join")
    sim.say("Zed", "!end")
    assert "Zed" not in str(sim.export()["games"][0])


def test_forgetting_a_guest_leaves_their_namesake_in_a_running_game():
    sim = Simulation()
    sim.change("Bo", verified=False)
    sim.start(5).finish().say("Ada", "!again")
    sim.change("another host", name="bo", verified=False)
    sim.whisper("another host", "!forget confirm")
    assert sim.store.running() == [sim.match]
    assert "Bo" in str(sim.export()["games"][1])


def test_a_name_forgotten_during_a_backup_leaves_the_files_after_it(tmp_path):
    with database.for_running(tmp_path) as db:
        sim = Simulation(db=db)
        sim.say("Zebedee", "!join")
        sim.say("Zebedee", "!end")
        backup = sqlite3.connect(tmp_path / "games.db")
        backup.executescript("BEGIN; SELECT * FROM games")
        assert "forgotten you" in sim.whisper("Zebedee", "!forget confirm")
        backup.close()
        sim.say("Ada", "!join")
        assert not [path for path in tmp_path.iterdir() if b"Zebedee" in path.read_bytes()]
        sim.close()


@pytest.mark.parametrize("form", ["json", "html"])
def test_an_export_reads_each_game_only_as_it_writes_it(games_read, form):
    store = with_games(4).store
    games_read.reset_mock()
    chunks = document.chunks(store.every_game()) if form == "json" else html.page(store, TABLE)
    read_so_far = [games_read.call_count for chunk in chunks if "a hint" in chunk]
    assert read_so_far == [1, 2, 3, 4]


def test_an_export_of_nothing_is_still_a_document():
    sim = Simulation()
    assert sim.export() == {"format": 1, "games": []}
    sim.say("Ada", "!join")
    assert html.page(sim.store, TABLE) is None
