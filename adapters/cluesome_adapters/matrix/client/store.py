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

log = logging.getLogger(__name__)

FILE = "matrix.db"
FORMAT = 1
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
    """JSON values by kind and key. Changes wait in memory until a `commit` succeeds."""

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
            if not _exists(file):
                _create(file)
            self._db = sqlite3.connect(file)
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA secure_delete = ON")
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
    if not _exists(file):
        return
    if not file.stat().st_size:  # SQLite would take it for a new one, and delete its log.
        raise Damaged(file, "it is empty")
    with _reading(file) as db:
        if _format(db) == 0:
            raise Damaged(file, "it has none of the bot's data")
        if _format(db) > FORMAT:
            raise Fatal(
                f"{file} was written by a newer cluesome-chat. Upgrade, or restore a backup."
            )
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(file, verdict.splitlines()[-1])
        # SQLite keeps no checksums, so only reading a value shows damage inside it.
        for (value,) in db.execute("SELECT CAST(value AS BLOB) FROM records"):
            json.loads(value.decode())


def peek(folder: Path, kind: str) -> dict[str, Any]:
    """Read records without disturbing a bot that has the file open."""
    file = folder / FILE
    if not _exists(file):
        return {}
    with _reading(file) as db:
        return _read(db, kind) if _format(db) else {}


def _exists(file: Path) -> bool:
    """Since Python 3.14, `Path.exists` is also false for a file that the bot may not look at."""
    try:
        file.stat()
    except FileNotFoundError:
        return False
    except OSError as error:
        raise OSError(f"cannot open {file}: {error.strerror}. Check who owns it") from None
    return True


def _create(file: Path) -> None:
    """The file appears whole or not at all, so an empty one can only be a damaged one."""
    draft = file.with_name(f"{FILE}.tmp")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    with closing(sqlite3.connect(draft)) as db:
        db.executescript(_SCHEMA)
    draft.rename(file)


@contextmanager
def _reading(file: Path) -> Iterator[sqlite3.Connection]:
    # A writer would fold an existing log into the file, and a reader would leave a new log behind.
    mode = "ro" if _exists(file.with_name(f"{FILE}-wal")) else "rw"
    try:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode={mode}", uri=True)) as db:
            yield db
    except (sqlite3.DatabaseError, ValueError) as error:
        if _is_damage(error):
            raise Damaged(file, error) from None
        raise OSError(f"cannot open {file}: {error}. Check who owns it") from None


def _is_damage(error: Exception) -> bool:
    """The subclasses of `DatabaseError` stand for a full disk, a lock and the like."""
    return type(error) is sqlite3.DatabaseError or isinstance(error, ValueError)


def _read(db: sqlite3.Connection, kind: str) -> dict[str, Any]:
    rows = db.execute("SELECT key, value FROM records WHERE kind = ?", (kind,))
    return {key: json.loads(value) for key, value in rows}


def _format(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
