"""The adapter's one file: its login, its keys and how far it has read.

They share a database so that neither a crash nor a backup can catch one ahead of another.
"""

import json
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from cluesome_chat.adapter import Fatal
from cluesome_common import files, sqlite_files

log = logging.getLogger(__name__)

FILE = "matrix.db"
FORMAT = 1
_COLUMNS = ["kind", "key", "value"]
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE records (kind TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (kind, key));
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""
# Losing these to a power cut only repeats events, so they are spared the fsync.
_READING_POSITIONS = ("sync", "megolm_use", "clock")


class Damaged(Fatal):
    def __init__(self, file: Path, cause: object) -> None:
        super().__init__(f"{file} is damaged: {cause}. Restore a backup, or move it away.")


class Store:
    """JSON values by kind and key. Changes stay in memory until a `commit` succeeds."""

    _file: Path
    _db: sqlite3.Connection

    def __init__(self) -> None:
        self._unsaved: dict[tuple[str, str], Any] = {}
        self._failing = False
        self._damage: Damaged | None = None

    def open(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = self._file = folder / FILE
        verify(folder)
        try:
            if not files.exists(file):
                sqlite_files.create(file, lambda db: db.executescript(_SCHEMA))
            self._db = sqlite_files.open_for_writing(file)
        except sqlite3.OperationalError as error:
            raise OSError(f"cannot open {file}: {error}") from None

    def close(self) -> None:
        with closing(self._db):
            self.commit()

    def damaged(self, cause: object) -> Damaged:
        """The error to raise for damage found in use. Nothing is written from then on."""
        self._damage = Damaged(self._file, cause)
        return self._damage

    def get(self, kind: str, key: str) -> Any:
        if (kind, key) in self._unsaved:
            return self._unsaved[kind, key]
        query = "SELECT value FROM records WHERE kind = ? AND key = ?"
        with self._noticing_damage():
            row = self._db.execute(query, (kind, key)).fetchone()
            return json.loads(row[0]) if row else None

    def all(self, kind: str) -> dict[str, Any]:
        with self._noticing_damage():
            values = _read(self._db, kind)
        values |= {key: value for (of, key), value in self._unsaved.items() if of == kind}
        return {key: value for key, value in values.items() if value is not None}

    def put(self, kind: str, key: str, value: object) -> None:
        """A value of None deletes."""
        self._unsaved[kind, key] = value

    def clear(self, kind: str) -> None:
        for key in self.all(kind):
            self.put(kind, key, None)

    def commit(self) -> None:
        """Write every change or none. With a full disk the bot goes on from memory."""
        if self._damage:
            raise self._damage
        if not self._unsaved:
            return
        only_positions = all(kind in _READING_POSITIONS for kind, _ in self._unsaved)
        try:
            self._db.execute(f"PRAGMA synchronous = {'NORMAL' if only_positions else 'FULL'}")
            with self._noticing_damage(), self._db:
                for place, value in self._unsaved.items():
                    self._db.execute("DELETE FROM records WHERE kind = ? AND key = ?", place)
                    if value is not None:
                        row = (*place, json.dumps(value))
                        self._db.execute("INSERT INTO records VALUES (?, ?, ?)", row)
        except sqlite3.Error as error:
            if not self._failing:
                log.error("cannot write %s: %s. Free some space before a restart.", FILE, error)
            self._failing = True
        else:
            self._unsaved.clear()
            self._failing = False

    @contextmanager
    def _noticing_damage(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, ValueError) as error:
            if _is_damage(error):
                raise self.damaged(error) from None
            raise


def verify(folder: Path) -> None:
    """Raise `Fatal` for a file that is damaged or too new, and leave it as it is."""
    file = folder / FILE
    with _explained(file):
        if not files.exists(file):
            return
        with sqlite_files.open_for_reading(file) as db:
            if sqlite_files.is_newer(db, FORMAT):
                fix = "Upgrade, or restore a backup."
                raise Fatal(f"{file} was written by a newer cluesome-chat. {fix}")
            sqlite_files.verify(db, "integrity_check")
            if [row[1] for row in db.execute("PRAGMA table_info(records)")] != _COLUMNS:
                raise Damaged(file, "its table of records is missing or garbled")
            sqlite_files.verify_json(db, "value")


def peek(folder: Path, kind: str) -> dict[str, Any]:
    """Read records without disturbing a bot that has the file open."""
    file = folder / FILE
    with _explained(file):
        if not files.exists(file):
            return {}
        with sqlite_files.open_for_reading(file) as db:
            return _read(db, kind)


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.DatabaseError, ValueError) as error:
        if _is_damage(error):
            raise Damaged(file, error) from None
        cause = error.strerror if isinstance(error, OSError) else error
        raise OSError(f"cannot open {file}: {cause}. Check who owns it") from None


def _is_damage(error: Exception) -> bool:
    return sqlite_files.is_damage(error) or isinstance(error, ValueError)


def _read(db: sqlite3.Connection, kind: str) -> dict[str, Any]:
    rows = db.execute("SELECT key, value FROM records WHERE kind = ?", (kind,))
    return {key: json.loads(value) for key, value in rows}
