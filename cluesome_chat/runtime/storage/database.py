"""The data folder: its database and that database's versions, its lock, and backing it up."""

import contextlib
import fcntl
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path

FILE_NAME = "games.db"
_LOCK_NAME = "lock"
_TRANSIENT = ("-wal", "-shm", "-journal", ".tmp")

# Script N takes version N to N + 1, snapshots included. A released script never changes.
MIGRATIONS = [
    """
    CREATE TABLE games (
        serial INTEGER PRIMARY KEY, id TEXT UNIQUE NOT NULL, table_name TEXT NOT NULL,
        state TEXT NOT NULL, clued INTEGER NOT NULL);
    CREATE INDEX games_by_table ON games (table_name);
    CREATE INDEX games_by_state ON games (state);
    CREATE TABLE pieces (
        game TEXT NOT NULL, name TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (game, name));
    CREATE TABLE results (
        game TEXT NOT NULL, table_name TEXT NOT NULL, person TEXT NOT NULL,
        history_key TEXT NOT NULL, name TEXT NOT NULL, verified INTEGER NOT NULL,
        played INTEGER NOT NULL, finished INTEGER NOT NULL, won INTEGER NOT NULL,
        cluesomes INTEGER NOT NULL);
    CREATE INDEX results_by_game ON results (game);
    CREATE INDEX results_by_table ON results (table_name);
    CREATE INDEX results_by_history ON results (history_key);
    CREATE TABLE shown (
        table_name TEXT NOT NULL, slip_key TEXT NOT NULL,
        PRIMARY KEY (table_name, slip_key)) WITHOUT ROWID;
    CREATE TABLE pockets (person TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE subscriptions (
        table_name TEXT NOT NULL, person TEXT NOT NULL, mentioned_at REAL NOT NULL,
        PRIMARY KEY (table_name, person));
    CREATE TABLE handled (serial INTEGER PRIMARY KEY, message TEXT UNIQUE NOT NULL);
    """,
]


class DataError(Exception):
    """Something about the data folder that the operator must mend."""


@contextlib.contextmanager
def for_running(data_dir: Path) -> Iterator[sqlite3.Connection]:
    path = data_dir / FILE_NAME
    with contextlib.ExitStack() as stack:
        with _explained(data_dir):
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = stack.enter_context((data_dir / _LOCK_NAME).open("a"))
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                mend = "Stop it, or give this one its own data_dir."
                raise DataError(f"another bot is using {data_dir}. {mend}") from None
            if path.exists():
                with contextlib.closing(_read_only(path)) as existing:
                    _version(existing)
            else:
                path.touch(mode=0o600)
            db = stack.enter_context(contextlib.closing(sqlite3.connect(path, timeout=1)))
            db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"
            )
            migrate(db)
        yield db


@contextlib.contextmanager
def for_reading(data_dir: Path) -> Iterator[sqlite3.Connection]:
    """A copy in memory: consistent while the bot runs, and upgraded without touching the file."""
    with contextlib.closing(sqlite3.connect(":memory:")) as copy:
        with _explained(data_dir):
            if (data_dir / FILE_NAME).exists():
                with contextlib.closing(_read_only(data_dir / FILE_NAME)) as db:
                    db.backup(copy)
            migrate(copy)
        yield copy


def migrate(db: sqlite3.Connection) -> sqlite3.Connection:
    for version in range(_version(db), len(MIGRATIONS)):
        db.executescript(f"BEGIN; {MIGRATIONS[version]}; PRAGMA user_version={version + 1}; COMMIT")
    return db


def back_up(data_dir: Path, destination: Path) -> None:
    """The result is itself a data folder."""
    with _explained(f"{data_dir} or {destination}"):
        if not (data_dir / FILE_NAME).exists():
            raise DataError(f"there is no data in {data_dir} yet.")
        if destination.exists() and (destination.is_file() or any(destination.iterdir())):
            raise DataError(f"{destination} is not an empty folder. Name a new one.")
        if destination.resolve().is_relative_to(data_dir.resolve()):
            raise DataError(f"{destination} is inside the data folder. Name a place outside it.")
        for path in sorted(data_dir.rglob("*")):
            if path.is_file() and path.name != _LOCK_NAME and not path.name.endswith(_TRANSIENT):
                _copy(path, destination / path.relative_to(data_dir))


def _copy(path: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.touch(mode=0o600)
    with path.open("rb") as file:
        is_database = file.read(16) == b"SQLite format 3\0"
    if not is_database:
        shutil.copyfile(path, target)
        return
    with (
        contextlib.closing(_read_only(path)) as db,
        contextlib.closing(sqlite3.connect(target)) as copy,
    ):
        db.backup(copy)


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def _version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise DataError(
            f"the data is from a newer cluesome-chat (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}). It is untouched. Upgrade, or restore an older backup."
        )
    return version


@contextlib.contextmanager
def _explained(place: object) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise DataError(f"cannot use {place}: {error}. Check its space and permissions.") from None
    except sqlite3.DatabaseError as error:
        raise DataError(f"the data in {place} is damaged: {error}. Restore a backup.") from None
