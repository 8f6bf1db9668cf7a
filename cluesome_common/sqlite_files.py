"""Making, opening and verifying an SQLite file. Damage raises a plain `sqlite3.DatabaseError`."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Literal

from cluesome_common import files

_HEADER_BYTES = 100


def create(path: Path, fill: Callable[[sqlite3.Connection], object]) -> None:
    """Create a database atomically, so that an empty file can only be a damaged one."""
    draft = path.with_name(f"{path.name}.tmp")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    with closing(sqlite3.connect(draft)) as db:
        fill(db)
    draft.rename(path)


def open_for_writing(path: Path, timeout: float = 5) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=timeout)
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"
    )
    return db


def open_for_reading(path: Path) -> closing[sqlite3.Connection]:
    # SQLite would take an emptied file for a new one, and delete the WAL beside it.
    if (size := path.stat().st_size) < _HEADER_BYTES:
        raise sqlite3.DatabaseError("it is no database" if size else "it is empty")
    # "rw" would checkpoint an existing WAL into the file, and "ro" would leave a new WAL behind.
    mode = "ro" if files.exists(log_of(path)) else "rw"
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True))


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def is_newer(db: sqlite3.Connection, newest_known: int) -> bool:
    if version(db) < 1:
        raise sqlite3.DatabaseError("it has none of the bot's data")
    return version(db) > newest_known


def verify(db: sqlite3.Connection, check: Literal["quick_check", "integrity_check"]) -> None:
    """Raise if the file is corrupt. Both checks read every page; integrity_check adds indexes."""
    try:
        (finding,) = db.execute(f"PRAGMA {check}(1)").fetchone()
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes.
        finding = "its list of tables is garbled"
    if finding != "ok":
        raise sqlite3.DatabaseError(finding.splitlines()[-1])


def verify_json(db: sqlite3.Connection, column: str) -> None:
    """Parse every value in the columns of this name, since SQLite keeps no checksums."""
    query = """SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS c
               WHERE tables.type = 'table' AND c.name = ?"""
    for (table,) in db.execute(query, [column]).fetchall():
        for row, value in db.execute(f'SELECT rowid, CAST({column} AS BLOB) FROM "{table}"'):
            try:
                json.loads(value.decode())
            except ValueError:
                raise sqlite3.DatabaseError(f"row {row} of {table} is garbled") from None


def is_damage(error: Exception) -> bool:
    """Whether the error means corruption. A full disk, a lock and the like raise a subclass."""
    return type(error) is sqlite3.DatabaseError
