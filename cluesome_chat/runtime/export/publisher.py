"""Keeping the results pages in `publish_dir` up to date, in a thread, so that no game waits."""

import contextlib
import logging
import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cluesome_chat.runtime.config.loading import Config
from cluesome_chat.runtime.export import html, page_names
from cluesome_chat.runtime.storage import database
from cluesome_chat.runtime.storage.store import Store
from cluesome_common import files, sqlite_files

log = logging.getLogger(__name__)

MOST_GAMES = 50  # So that a page opens quickly on a phone, however long the history.


class Publisher:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._queued: set[str | None] = set()

    def configure(self, config: Config) -> None:
        """Apply a config and rewrite every page, which also repairs any that a crash left stale."""
        self._config = config
        self.rewrite(None)

    def rewrite(self, table: str | None) -> None:
        """Queues one table's page, or with None every page."""
        if self._config.publish_dir and table not in self._queued:
            self._queued.add(table)
            self._thread.submit(self._publish, table)

    def close(self) -> None:
        """Waits for the pages that are queued."""
        self._thread.shutdown()

    def _publish(self, wanted: str | None) -> None:
        self._queued.remove(wanted)
        config = self._config
        if (folder := config.publish_dir) is None:
            return
        try:
            with sqlite_files.open_for_reading(config.data_dir / database.FILE_NAME) as db:
                _write_pages(Store(db), folder, [table.name for table in config.tables], wanted)
        except OSError as error:
            log.error("cannot publish the results in %s: %s", folder, error.strerror)
        except Exception:
            log.exception("cannot publish the results in %s", folder)


def _write_pages(store: Store, folder: Path, configured: list[str], wanted: str | None) -> None:
    with contextlib.suppress(FileExistsError):
        folder.mkdir(parents=True)
        folder.chmod(0o755)  # The bot's umask would keep the web server out.
    for table, name in page_names.file_names([*configured, *store.tables()]).items():
        # The page of a table that has left the config must still lose a forgotten name.
        is_due = wanted in (table, None) and (table in configured or files.exists(folder / name))
        if is_due and (page := html.page(store, table, MOST_GAMES)):
            _replace(folder / name, page)


def _replace(path: Path, page: Iterable[str]) -> None:
    """Write a page atomically, so that a reader never gets part of one."""
    draft = path.with_name(f".{path.name}.tmp")
    draft.unlink(missing_ok=True)
    try:
        with draft.open("x", encoding="utf-8") as file:
            file.writelines(page)
            file.flush()
            os.fchmod(file.fileno(), 0o644)
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
