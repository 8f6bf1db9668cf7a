"""Copying the data folder while the bot runs, and verifying the copy."""

import os
import shutil
from pathlib import Path

from cluesome_chat.runtime.storage import database
from cluesome_chat.runtime.storage.database import DataError
from cluesome_common import files

# These are databases, with JSON in the columns of this name. A plugin's file may be anything.
_JSON_COLUMNS = {database.FILE_NAME: "json", "matrix.db": "value"}
_TRANSIENT = ("-wal", "-shm", "-journal", ".tmp")


def back_up(data_dir: Path, destination: Path) -> None:
    """Copy the data folder to a new one, and verify it. A failed backup leaves nothing behind."""
    if not files.exists(data_dir / database.FILE_NAME):
        raise DataError(f"there is no data in {data_dir} yet.")
    was_there = files.exists(destination)
    if was_there and (files.is_file(destination) or any(destination.iterdir())):
        raise DataError(f"{destination} is not an empty folder. Name a new one.")
    if Path(os.path.realpath(destination)).is_relative_to(data_dir.resolve()):
        raise DataError(f"{destination} is inside the data folder. Name a place outside it.")
    destination.mkdir(parents=True, exist_ok=True)
    try:
        _copy_folder(data_dir, destination)
    except BaseException:
        _empty(destination)
        if not was_there:
            destination.rmdir()
        raise


def _copy_folder(folder: Path, target: Path) -> None:
    for path in sorted(folder.iterdir()):
        copy = target / path.name
        if files.is_dir(path) and path.name != "lost+found":
            copy.mkdir()
            _copy_folder(path, copy)
        elif files.is_file(path) and path.name != database.LOCK_NAME:
            _copy_file(path, copy)


def _copy_file(path: Path, copy: Path) -> None:
    if path.name.endswith(_TRANSIENT):
        return
    copy.touch(mode=0o600)
    if path.name in _JSON_COLUMNS or _has_sqlite_header(path):
        database.copy_verified(path, copy, _JSON_COLUMNS.get(path.name, ""))
    else:
        shutil.copyfile(path, copy)


def _has_sqlite_header(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _empty(folder: Path) -> None:
    for path in folder.iterdir():
        if files.is_dir(path):
            shutil.rmtree(path)
        else:
            path.unlink()
