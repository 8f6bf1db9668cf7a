"""A data folder that is damaged, out of reach, or beyond this SQLite."""

import contextlib
import json
import os
import re
import shutil
import sqlite3
import tempfile
from pathlib import Path

import pytest

from cluesome_chat.cli import main
from cluesome_chat.runtime.storage import database

ROOT = Path(__file__).parents[2]
CONFIG = '[connections.c]\nadapter = "irc"\nhost = "127.0.0.1"\nrooms = "#r"\n'
FINISHED = Path(__file__).parent / f"stored/{len(database.MIGRATIONS)}/finished.sql"
PAGE = 4096
NOBODY = 65534


@pytest.fixture
def folder(monkeypatch):
    """Not `tmp_path`, which no other user may enter."""
    with tempfile.TemporaryDirectory() as name:
        monkeypatch.chdir(name)
        monkeypatch.setattr("cluesome_chat.cli.serve", lambda *_: pytest.fail("the bot started"))
        Path("config.toml").write_text(CONFIG)
        Path("data/connections/m").mkdir(parents=True)
        with contextlib.closing(sqlite3.connect("data/games.db")) as db:
            db.execute("PRAGMA synchronous = OFF")
            db.executescript(FINISHED.read_text())
        shutil.copy("data/games.db", "data/connections/m/matrix.db")
        yield Path(name)
        monkeypatch.undo()


def overwritten(data, start, length=PAGE):
    return data[:start] + b"\xff" * length + data[start + length :]


DAMAGE = {
    "emptied": lambda data: b"",
    "one byte": lambda data: data[:1],
    "cut short": lambda data: data[: len(data) // 2],
    "other text": lambda data: b"not a database" * 100,
    "the schema": lambda data: overwritten(data, 100, 200),
    "no UTF-8 in the schema": lambda data: data.replace(b"CREATE TABLE", b"CREATE T\xc1BLE", 1),
    "a page that nothing reads at the start": lambda data: overwritten(data, len(data) - PAGE),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("command", ["run", "export", "backup copy"])
def test_damaged_games_are_named_and_left_alone(folder, capsys, damage, command):
    path = folder / "data/games.db"
    damaged = DAMAGE[damage](path.read_bytes())
    path.write_bytes(damaged)
    assert main(command.split()) == 2
    printed = capsys.readouterr()
    assert re.fullmatch(r".*games\.db is damaged: .+\. Restore a backup\.\n", printed.err)
    assert (printed.out, path.read_bytes(), Path("copy").exists()) == ("", damaged, False)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_backup_verifies_the_matrix_keys_too(folder, capsys, damage):
    path = folder / "data/connections/m/matrix.db"
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    Path("copy").mkdir()
    assert main(["backup", "copy"]) == 2
    assert "matrix.db is damaged" in capsys.readouterr().err
    assert list(Path("copy").iterdir()) == []


@pytest.mark.parametrize("garble", [b"\0" * 8, b"\xff" * 8])
def test_damage_inside_a_game_fails_a_backup_and_an_export(folder, capsys, garble):
    path = folder / "data/games.db"
    path.write_bytes(path.read_bytes().replace(b'"answers', garble))
    assert main(["backup", "copy"]) == 2
    assert re.search(r"games\.db is damaged: row \d+ of pieces", capsys.readouterr().err)
    assert main(["export"]) == 2
    assert json.loads(capsys.readouterr().out)["games"] == []


def test_damage_inside_a_matrix_key_fails_a_backup(folder, capsys):
    path = folder / "data/connections/m/matrix.db"
    path.unlink()
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript((ROOT / "tests/matrix/stored/1.sql").read_text())
    assert main(["backup", "sound"]) == 0
    path.write_bytes(path.read_bytes().replace(b'"s42"', bytes(5)))
    assert main(["backup", "copy"]) == 2
    assert "matrix.db is damaged" in capsys.readouterr().err


def test_a_backup_into_a_loop_of_links_is_refused(folder, capsys):
    Path("loop").symlink_to("loop")
    assert main(["backup", "loop/copy"]) == 2
    assert "loop" in capsys.readouterr().err


def test_a_backup_finds_an_index_that_disagrees_with_its_table(folder, capsys):
    path = folder / "data/games.db"
    path.write_bytes(path.read_bytes().replace(b"net/Zed", b"net/Zoe", 1))
    assert main(["backup", "copy"]) == 2
    assert "missing from index" in capsys.readouterr().err


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_the_log_of_a_lost_database_is_kept(folder, lose):
    lose(folder / "data/games.db")
    (folder / "data/games.db-wal").write_text("the latest moves")
    assert main(["run"]) == 2
    assert (folder / "data/games.db-wal").read_text() == "the latest moves"


def test_a_database_with_none_of_the_bots_data_is_not_taken_for_a_new_one(folder, capsys):
    (folder / "data/games.db").unlink()
    with contextlib.closing(sqlite3.connect("data/games.db")) as db:
        db.execute("VACUUM")
    assert main(["run"]) == 2
    assert "none of the bot's data" in capsys.readouterr().err


def test_a_first_start_that_fails_leaves_no_empty_database(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", ["SELECT * FROM missing"])
        with pytest.raises(database.DataError), database.for_running(tmp_path):
            pass
    with database.for_running(tmp_path) as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (0,)


@contextlib.contextmanager
def as_the_owner_of(folder):
    """Permissions do not bind root, so root hands the folder to another user and becomes them."""
    user = os.geteuid()
    if user == 0:
        for path in (folder, *folder.rglob("*")):
            os.chown(path, NOBODY, -1)
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.parametrize(
    ("data_dir", "locked", "mode", "message"),
    [
        ("data", "data", 0o500, r"data_dir: cannot write to \S*/data\. "),
        ("data/new/er", "data", 0o500, r"data_dir: cannot write to \S*/data\. "),
        ("data/new", "data", 0o000, r"data_dir: cannot use \S*/new: Permission denied"),
        ("data", "data/games.db", 0o400, r"data_dir: cannot write to \S*/games\.db"),
        ("data", "data/connections/m/matrix.db", 0o400, r"cannot write to \S*/matrix\.db"),
        ("data", "secrets/key", 0o000, r"password_file: cannot read \S*/key: Permission denied"),
        ("data", "secrets", 0o000, r"password_file: cannot read \S*/key: Permission denied"),
    ],
)
def test_check_names_what_the_bot_may_not_use(folder, capsys, data_dir, locked, mode, message):
    Path("secrets").mkdir()
    Path("secrets/key").write_text("hunter2")
    config = f'data_dir = "{data_dir}"\n{CONFIG}password_file = "secrets/key"'
    Path("config.toml").write_text(config)
    assert main(["check"]) == 0  # This also imports all that the other user may be unable to.
    with as_the_owner_of(folder):
        assert main(["check"]) == 0
        Path(locked).chmod(mode)
        assert main(["check"]) == 2
    (problem,) = capsys.readouterr().err.splitlines()
    assert re.search(message, problem)


def test_a_backup_leaves_out_no_folder_that_it_may_not_read(folder, capsys):
    with as_the_owner_of(folder):
        Path("data/connections/m").chmod(0)
        assert main(["backup", "copy"]) == 2
    assert "connections/m: Permission denied" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["run", "check", "export", "demo"])
def test_an_older_sqlite_is_named(folder, capsys, monkeypatch, command):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 23, 1))
    assert main([command]) == 2
    assert "3.24.0 or later" in capsys.readouterr().err


def test_no_statement_needs_a_later_sqlite_than_the_oldest_stated():
    later = r"ON CONFLICT\s+DO|RETURNING|(DROP|RENAME) COLUMN|->>|\bOVER ?\(|\bSTRICT\b|\bIIF\("
    sources = [*ROOT.glob("cluesome_chat/**/*.py"), *ROOT.glob("adapters/**/*.py")]
    texts = [text for path in sources if "execute" in (text := path.read_text())]
    assert len(texts) >= 3
    assert [match[0] for text in texts for match in re.finditer(later, text)] == []
