"""The adapter's one file: its login, its keys and how far it has read.

They share a database so that neither a crash nor a backup can catch one ahead of another.
"""

import json
import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from cluesome_chat.adapter import Fatal

log = logging.getLogger(__name__)

FILE = "matrix.db"
FORMAT = 1
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE records (kind TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (kind, key));
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


class Store:
    """JSON values by kind and key. Changes wait in memory until a `commit` succeeds."""

    _db: sqlite3.Connection

    def __init__(self) -> None:
        self._unsaved: dict[tuple[str, str], Any] = {}
        self._failing = False

    def open(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = folder / FILE
        if not file.exists():
            file.touch(mode=0o600)
        try:
            self._db = sqlite3.connect(file)
            is_new = _format(self._db, file) == 0
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA secure_delete = ON")
            if is_new:
                self._db.executescript(_SCHEMA)
        except sqlite3.OperationalError as error:
            raise OSError(f"cannot open {file}: {error}") from None

    def close(self) -> None:
        self.commit()
        self._db.close()

    def get(self, kind: str, key: str) -> Any:
        if (kind, key) in self._unsaved:
            return self._unsaved[kind, key]
        query = "SELECT value FROM records WHERE kind = ? AND key = ?"
        row = self._db.execute(query, (kind, key)).fetchone()
        return json.loads(row[0]) if row else None

    def all(self, kind: str) -> dict[str, Any]:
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
        if not self._unsaved:
            return
        # Losing the sync position to a power cut only repeats events, so it is spared the fsync.
        only_position = all(kind == "sync" for kind, _ in self._unsaved)
        try:
            self._db.execute(f"PRAGMA synchronous = {'NORMAL' if only_position else 'FULL'}")
            with self._db:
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


def peek(folder: Path, kind: str) -> dict[str, Any]:
    """Read records without disturbing a bot that has the file open."""
    file = folder / FILE
    if not file.exists():
        return {}
    try:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)) as db:
            return _read(db, kind) if _format(db, file) else {}
    except sqlite3.OperationalError as error:
        raise Fatal(f"cannot open {file}: {error}. Check who owns it.") from None


def _read(db: sqlite3.Connection, kind: str) -> dict[str, Any]:
    rows = db.execute("SELECT key, value FROM records WHERE kind = ?", (kind,))
    return {key: json.loads(value) for key, value in rows}


def _format(db: sqlite3.Connection, file: Path) -> int:
    try:
        found: int = db.execute("PRAGMA user_version").fetchone()[0]
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        db.close()
        raise Fatal(f"{file} is damaged: {error}. Restore a backup, or move it away.") from None
    if found > FORMAT:
        db.close()
        raise Fatal(f"{file} was written by a newer cluesome-chat. Upgrade, or restore a backup.")
    return found
