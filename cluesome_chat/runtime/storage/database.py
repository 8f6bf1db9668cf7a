"""Opening, locking, migrating and copying the games database."""

import contextlib
import fcntl
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from cluesome_chat.runtime.storage.migrations import MIGRATIONS, add_functions
from cluesome_common import files, sqlite_files

FILE_NAME = "games.db"
OLDEST_SQLITE = (3, 24, 0)  # The first with ON CONFLICT ... DO UPDATE.
LOCK_NAME = "lock"


class DataError(Exception):
    """Something about the data folder that the operator must fix."""


@contextlib.contextmanager
def for_running(data_dir: Path) -> Iterator[sqlite3.Connection]:
    """Lock the data folder, verify the database and its version, and only then migrate it."""
    require_recent_sqlite()
    path = data_dir / FILE_NAME
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _locked(data_dir), _explained(path):
        if not files.exists(path):
            _create(path)
        with sqlite_files.open_for_reading(path) as existing:
            _require_known_version(existing)
            sqlite_files.verify(existing, "quick_check")
        with contextlib.closing(sqlite_files.open_for_writing(path, timeout=1)) as db:
            yield migrate(db)


@contextlib.contextmanager
def for_reading(data_dir: Path) -> Iterator[sqlite3.Connection]:
    """Open a migrated temporary copy, which neither blocks the bot nor changes the file."""
    require_recent_sqlite()
    path = data_dir / FILE_NAME
    with _explained(path), contextlib.closing(sqlite3.connect("")) as copy:
        if files.exists(path):
            with sqlite_files.open_for_reading(path) as db:
                _require_known_version(db)
                db.backup(copy)
            sqlite_files.verify(copy, "quick_check")
        yield migrate(copy)


def migrate(db: sqlite3.Connection) -> sqlite3.Connection:
    add_functions(db)
    for version in range(sqlite_files.version(db), len(MIGRATIONS)):
        db.executescript(f"BEGIN; {MIGRATIONS[version]}; PRAGMA user_version={version + 1}; COMMIT")
    return db


def copy_verified(path: Path, target: Path, json_column: str) -> None:
    with (
        _explained(path),
        sqlite_files.open_for_reading(path) as db,
        contextlib.closing(sqlite3.connect(target)) as copy,
    ):
        db.backup(copy)
        sqlite_files.verify(copy, "integrity_check")
        sqlite_files.verify_json(copy, json_column)


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise DataError(
            f"this Python has SQLite {sqlite3.sqlite_version}. Use one with {oldest} or later."
        )


def unwritable(data_dir: Path) -> Path | None:
    """The first place that this user would have to write to and may not. It writes nothing."""
    if blocked := files.unwritable(data_dir):
        return blocked
    written = (LOCK_NAME, f"{FILE_NAME}*", "connections", "connections/*", "connections/*/*.db*")
    for pattern in written:
        for path in sorted(data_dir.glob(pattern)):
            if not os.access(path, os.R_OK | os.W_OK, effective_ids=True):
                return path
    return None


@contextlib.contextmanager
def _locked(data_dir: Path) -> Iterator[None]:
    with (data_dir / LOCK_NAME).open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            fix = "Stop it, or give this one its own data_dir."
            raise DataError(f"another bot is using {data_dir}. {fix}") from None
        yield


def _create(path: Path) -> None:
    log = sqlite_files.log_of(path)
    if files.exists(log) and log.stat().st_size:
        fix = "Restore a backup, or move that away too to start afresh."
        raise DataError(f"{path} is missing, but its latest changes are still in {log}. {fix}")
    sqlite_files.create(path, migrate)


def _require_known_version(db: sqlite3.Connection) -> None:
    if sqlite_files.is_newer(db, len(MIGRATIONS)):
        raise DataError(
            f"the data is from a newer cluesome-chat (format {sqlite_files.version(db)}; this one "
            f"reads up to {len(MIGRATIONS)}). It is untouched. Upgrade, or restore an older backup."
        )


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if sqlite_files.is_damage(error):
            raise DataError(f"{path} is damaged: {error}. Restore a backup.") from None
        raise DataError(f"cannot use {path}: {error}. Check space and permissions.") from None
