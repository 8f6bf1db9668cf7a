"""The data folder: its database and that database's versions, and its lock."""

import contextlib
import fcntl
import json
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from cluesome_chat.runtime import files
from cluesome_chat.runtime.storage.migrations import MIGRATIONS, add_functions

FILE_NAME = "games.db"
OLDEST_SQLITE = (3, 24, 0)  # The first with ON CONFLICT ... DO UPDATE.
LOCK_NAME = "lock"


class DataError(Exception):
    """Something about the data folder that the operator must fix."""


@contextlib.contextmanager
def for_running(data_dir: Path) -> Iterator[sqlite3.Connection]:
    """Nothing is written until the file is known to be sound, and not from a newer version."""
    require_recent_sqlite()
    path = data_dir / FILE_NAME
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _locked(data_dir), _explained(path):
        if not files.exists(path):
            _create(path)
        with _read_only(path) as existing:
            _require_known_version(existing)
            _verify(existing, "quick_check")
        with contextlib.closing(sqlite3.connect(path, timeout=1)) as db:
            db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"
            )
            yield migrate(db)


@contextlib.contextmanager
def for_reading(data_dir: Path) -> Iterator[sqlite3.Connection]:
    """A temporary copy: it never holds up the bot, and is upgraded without touching the file."""
    require_recent_sqlite()
    path = data_dir / FILE_NAME
    with _explained(path), contextlib.closing(sqlite3.connect("")) as copy:
        if files.exists(path):
            with _read_only(path) as db:
                _require_known_version(db)
                db.backup(copy)
            _verify(copy, "quick_check")
        yield migrate(copy)


def second_reader(data_dir: Path) -> contextlib.closing[sqlite3.Connection]:
    """For another thread of the running bot.

    It skips the look at the file's header, since closing the file would drop the process's locks.
    """
    return _connect_read_only(data_dir / FILE_NAME)


def migrate(db: sqlite3.Connection) -> sqlite3.Connection:
    add_functions(db)
    for version in range(_version(db), len(MIGRATIONS)):
        db.executescript(f"BEGIN; {MIGRATIONS[version]}; PRAGMA user_version={version + 1}; COMMIT")
    return db


def copy_verified(path: Path, target: Path, json_column: str) -> None:
    """SQLite keeps no checksums, so only parsing a value shows damage inside it."""
    with (
        _explained(path),
        _read_only(path) as db,
        contextlib.closing(sqlite3.connect(target)) as copy,
    ):
        db.backup(copy)
        _verify(copy, "integrity_check")
        _verify_json(copy, json_column)


def has_sqlite_header(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def is_damage(error: sqlite3.Error) -> bool:
    """Trying again cannot help. A full or read-only disk raises a subclass instead."""
    return type(error) is sqlite3.DatabaseError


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
    """The file appears whole or not at all, so an empty one can only be a damaged one."""
    log = path.with_name(f"{path.name}-wal")
    if files.exists(log) and log.stat().st_size:
        fix = "Restore a backup, or move that away too to start afresh."
        raise DataError(f"{path} is missing, but its latest changes are still in {log}. {fix}")
    draft = path.with_name(f"{path.name}.tmp")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    with contextlib.closing(sqlite3.connect(draft)) as db:
        migrate(db)
    draft.rename(path)


def _read_only(path: Path) -> contextlib.closing[sqlite3.Connection]:
    # SQLite would take an emptied file for a new one, and delete the log beside it.
    if not has_sqlite_header(path):
        raise sqlite3.DatabaseError("it is no database" if path.stat().st_size else "it is empty")
    return _connect_read_only(path)


def _connect_read_only(path: Path) -> contextlib.closing[sqlite3.Connection]:
    return contextlib.closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


def _verify(db: sqlite3.Connection, check: Literal["quick_check", "integrity_check"]) -> None:
    """Both read every page. The slower also compares each index with its table."""
    try:
        (finding,) = db.execute(f"PRAGMA {check}(1)").fetchone()
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes.
        finding = "its list of tables is garbled"
    if finding != "ok":
        raise sqlite3.DatabaseError(finding.splitlines()[-1])


def _verify_json(db: sqlite3.Connection, column: str) -> None:
    query = """SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS c
               WHERE tables.type = 'table' AND c.name = ?"""
    for (table,) in db.execute(query, [column]).fetchall():
        for row, value in db.execute(f'SELECT rowid, CAST({column} AS BLOB) FROM "{table}"'):
            try:
                json.loads(value.decode())
            except ValueError:
                raise sqlite3.DatabaseError(f"row {row} of {table} is garbled") from None


def _version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def _require_known_version(db: sqlite3.Connection) -> None:
    version = _version(db)
    if version < 1:
        raise sqlite3.DatabaseError("it has none of the bot's data")
    if version > len(MIGRATIONS):
        raise DataError(
            f"the data is from a newer cluesome-chat (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}). It is untouched. Upgrade, or restore an older backup."
        )


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if is_damage(error):
            raise DataError(f"{path} is damaged: {error}. Restore a backup.") from None
        raise DataError(f"cannot use {path}: {error}. Check space and permissions.") from None
