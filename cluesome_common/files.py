"""File checks that raise on a permission error, which pathlib hides from Python 3.14."""

import os
import stat
from pathlib import Path


def exists(path: Path) -> bool:
    return _mode(path) != 0


def is_file(path: Path) -> bool:
    return stat.S_ISREG(_mode(path))


def is_dir(path: Path) -> bool:
    return stat.S_ISDIR(_mode(path))


def unwritable(folder: Path) -> Path | None:
    """The folder, or the one in which it would be made, if this user may not write there."""
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    may_write = os.access(nearest, os.W_OK | os.X_OK, effective_ids=True) and is_dir(nearest)
    return None if may_write else nearest


def _mode(path: Path) -> int:
    """0 if nothing is there. Any other `OSError` is raised."""
    try:
        return path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        return 0
