"""The database: what released versions stored must always open, whole."""

import json
import re
import sqlite3
from pathlib import Path

import pytest

from cluesome_chat.game.phases import Phase
from cluesome_chat.runtime.export import document
from cluesome_chat.runtime.storage import database
from cluesome_chat.runtime.storage.store import Store
from tests.runtime import stored_format, write_fixtures
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation

STORED = Path(__file__).parent / "stored"


def from_dump(path):
    db = sqlite3.connect(":memory:")
    db.executescript(path.read_text())
    return database.migrate(db)


def test_every_version_has_a_fixture_of_every_phase():
    before_3 = {"lobby", "writing", "picking", "cluing", "answering", "go", "finished", "abandoned"}
    for version in range(1, len(database.MIGRATIONS) + 1):
        phases = before_3 if version < 3 else {phase.value for phase in Phase}
        assert {path.stem for path in STORED.glob(f"{version}/*.sql")} == phases


@pytest.mark.parametrize(
    "path", sorted(STORED.glob("*/*.sql")), ids=lambda path: f"{path.parent.name} {path.stem}"
)
def test_a_stored_game_opens_and_plays_to_the_end(path):
    db = from_dump(path)
    exported = json.loads(path.with_suffix(".json").read_text())
    assert json.loads("".join(document.chunks(Store(db).every_game()))) == exported
    sim = Simulation(db=db)
    assert sim.store.pocket("net/Zed") == ("kept for later",)
    assert list(sim.store.subscribers("net/#room")) == ["net/Zed"]
    for name in NAMES[:5]:
        sim.reconnect(name)
    if sim.game.over:
        sim.say("Ada", "!again")
    if sim.game.phase is Phase.LOBBY:
        sim.start(5)
    for name in NAMES[:5]:
        sim.say(name, "!ready")
    if sim.game.phase is Phase.THINKING:
        sim.answer(1)
    if sim.game.running:
        assert "Cluesome!" in sim.wait(30)
    assert sim.finish().game.phase is Phase.FINISHED
    assert sum(sim.scores.values()) == 25


def test_the_stored_fields_change_only_with_the_version():
    version = len(database.MIGRATIONS)
    recorded = (STORED / f"{version}/fields.txt").read_text().splitlines()
    changed = sorted(set(recorded) ^ set(stored_format.describe().splitlines()))
    assert not changed, (
        f"What is stored is no longer version {version}: {changed}. If that version is released, "
        "append a script to MIGRATIONS, even an empty one, so that the last release refuses the "
        "new data. If it is not, amend its script. Then run: python -m tests.runtime.write_fixtures"
    )


def test_a_released_versions_fixtures_are_never_rewritten(tmp_path, monkeypatch):
    monkeypatch.setattr(write_fixtures, "STORED", tmp_path)
    monkeypatch.setattr(stored_format, "RELEASED", len(database.MIGRATIONS))
    with pytest.raises(SystemExit, match="released"):
        write_fixtures.main()
    assert list(tmp_path.iterdir()) == []


def test_version_1_keeps_its_records_and_whom_it_forgot():
    db = sqlite3.connect(":memory:")
    db.executescript((STORED / "1/finished.sql").read_text())
    query = "SELECT name, finished, won, cluesomes FROM results WHERE name != 'Bo'"
    records = sorted(db.execute(query))
    db.executescript("""
        DELETE FROM results WHERE name = 'Bo';
        UPDATE pieces SET json = json_set(json, '$[1].id', '', '$[1].name', '(forgotten)')
        WHERE name = 'players'
    """)
    sim = Simulation(db=database.migrate(db))
    migrated = sim.store.stats("net/#room", "all", 0)
    assert sorted((r.player.name, r.games, r.wins, r.cluesomes) for r in migrated) == records
    sim.whisper("Dot", "!forget confirm")
    (game,) = sim.store.every_game()
    assert [p.name for p in game.players] == ["Ada", "(forgotten)", "Cy", "(forgotten)", "Eve"]
    assert not re.search(r"net/(Bo|Dot)", "".join(db.iterdump()))


def test_version_1_keeps_the_name_on_a_seat_that_was_left_for_another():
    db = sqlite3.connect(":memory:")
    db.executescript((STORED / "1/finished.sql").read_text())
    db.executescript("""
        DELETE FROM results WHERE name = 'Bo';
        UPDATE pieces SET json = json_set(json, '$[1].id', '') WHERE name = 'players'
    """)
    (game,) = Store(database.migrate(db)).every_game()
    assert [player.name for player in game.players] == NAMES[:5]


def test_a_seat_that_was_left_for_another_keeps_its_name_until_that_is_forgotten():
    def names():
        (stored,) = sim.store.every_game()
        assert stored == sim.match
        return [player.name for player in stored.players]

    sim = Simulation().start(7)
    sim.play(1)
    sim.say("Fay", "!leave")
    sim.disconnect("Gus")
    sim.say("Ada", "!seat Fay Gus")
    sim.say("Ada", "!end")
    assert names()[5:] == ["Fay", "Fay"]
    sim.whisper("Fay", "!forget confirm")
    assert names()[5:] == ["(forgotten)"] * 2


def test_a_migration_upgrades_old_snapshots_or_changes_nothing(monkeypatch):
    db = from_dump(STORED / "1/picking.sql")
    rename = "UPDATE pieces SET json = json_set(json, '$[0].name', 'Eva') WHERE name = 'players'"
    released = list(database.MIGRATIONS)
    monkeypatch.setattr(database, "MIGRATIONS", [*released, f"{rename}; SELECT * FROM missing"])
    with pytest.raises(sqlite3.OperationalError):
        database.migrate(db)
    db.rollback()
    assert Simulation(db=db).match.players[0].name == "Ada"
    monkeypatch.setattr(database, "MIGRATIONS", [*released, rename])
    assert Simulation(db=database.migrate(db)).match.players[0].name == "Eva"


def test_newer_data_is_refused_untouched(tmp_path):
    with database.for_running(tmp_path) as db:
        db.execute("PRAGMA user_version = 99")
    before = (tmp_path / "games.db").read_bytes()
    for opening in (database.for_running, database.for_reading):
        with pytest.raises(database.DataError, match="newer"), opening(tmp_path):
            pass
    assert (tmp_path / "games.db").read_bytes() == before


def test_the_folder_is_private_and_takes_one_bot(tmp_path):
    with database.for_running(tmp_path / "data"):
        modes = {path.stat().st_mode & 0o777 for path in tmp_path.glob("data/games.db*")}
        assert modes == {0o600}
        assert (tmp_path / "data").stat().st_mode & 0o777 == 0o700
        refusal = pytest.raises(database.DataError, match="another bot")
        with refusal, database.for_running(tmp_path / "data"):
            pass


@pytest.mark.parametrize("damage", ["'{'", "'[1]'", "'null'", "CAST(x'ff' AS TEXT)"])
def test_an_unreadable_game_is_set_aside_and_the_others_go_on(damage):
    sim = Simulation(rooms=(ROOM, "#other")).start(5)
    sim.change("Zed", rooms=frozenset(["#other"]))
    sim.say("Zed", "!join", "#other")
    broken = sim.match.id
    sim.crash()
    sim.db.execute(f"UPDATE pieces SET json = {damage} WHERE name = 'slips' AND game = ?", [broken])
    assert "In the lobby: Zed" in sim.boot()
    assert "Ada opened" in sim.say("Ada", "!join")
    assert sim.db.execute("SELECT count(*) FROM pieces WHERE game = ?", [broken]).fetchone() == (4,)
    assert len(sim.export()["games"]) == 2


def test_a_damaged_pocket_is_not_quoted_in_the_log(caplog):
    sim = Simulation()
    sim.whisper("Ada", "!slip tuba")
    sim.db.execute("UPDATE pockets SET json = json || CAST(x'ff' AS TEXT)")
    assert "not taken" in sim.whisper("Ada", "!pocket")
    assert "tuba" not in " ".join(caplog.messages)


def test_a_full_disk_corrupts_nothing(tmp_path):
    with database.for_running(tmp_path) as db:
        sim = Simulation(db=db).sit(["Ada"])
        db.execute("PRAGMA max_page_count = 1")
        refused = next(n for n in range(99) if "not taken" in sim.say(f"Player {n:060}", "!join"))
        assert len(sim.game.seats) == refused + 1
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert sim.store.running() == [sim.match]
        sim.close()


def test_slips_shown_under_the_older_matching_rules_are_still_found():
    dump = (STORED / "1/finished.sql").read_text()
    shown, unseen = "Dot apple", "Ada dates"
    db = sqlite3.connect(":memory:")
    db.executescript(dump.replace(shown, "Bœuf™").replace("dotapple", "bœuftm"))
    store = Store(database.migrate(db))
    assert (store.was_shown("net/#room", "boeuf"), unseen in dump) == (True, True)
    assert not store.was_shown("net/#room", unseen)


def test_a_clue_half_typed_in_version_1_is_finished_in_this_one():
    sim = Simulation(db=from_dump(STORED / "1/cluing.sql"))
    for name in NAMES[:5]:
        sim.reconnect(name)
    assert '"half a clue / and the rest."' in sim.say(sim.giver, "and the rest. Stop")


@pytest.mark.parametrize("version", [1, 2])
def test_older_games_count_in_their_season_with_their_points(version):
    store = Store(from_dump(STORED / f"{version}/finished.sql"))
    (game,) = json.loads((STORED / f"{version}/finished.json").read_text())["games"]
    scores = {player["name"]: player["score"] for player in game["players"]}
    ended = next(store.every_game()).started
    for period in ("month", "year", "all"):
        records = store.stats("net/#room", period, ended)
        assert {record.player.name: record.points for record in records} == scores
    assert store.stats("net/#room", "month", ended + 32 * 86_400) == []


@pytest.mark.parametrize("damage", ["'{'", "CAST(x'ff' AS TEXT)"])
def test_an_unreadable_game_does_not_stop_an_upgrade(damage):
    db = sqlite3.connect(":memory:")
    db.executescript((STORED / "2/finished.sql").read_text())
    db.executescript(f"UPDATE pieces SET json = {damage} WHERE name = 'party'")
    records = Store(database.migrate(db)).stats("net/#room", "all", 0)
    assert [(record.games, record.points) for record in records] == [(1, 0)] * 5
