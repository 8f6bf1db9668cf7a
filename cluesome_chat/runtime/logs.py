"""What reaches the log: one line an event, and never a slip, an answer or a credential."""

import logging
import traceback
from pathlib import Path
from typing import Any

from cluesome_chat.game import events
from cluesome_chat.reading.cleaning import clean
from cluesome_chat.tables.transaction import Transaction

log = logging.getLogger("cluesome_chat.game")


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return clean(super().format(record)).replace("\n", " ")

    def formatException(self, exc_info: Any) -> str:
        """Format the traceback without the exception's text, which could quote a player."""
        frames = reversed(traceback.extract_tb(exc_info[2]))
        trail = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
        return f"({exc_info[0].__name__} at {trail})"


def set_up(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    handler.setLevel(level.upper())
    # Libraries' own debug output holds raw traffic, so the level asked for is not passed to them.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for package in ("cluesome_chat", "cluesome_adapters"):
        logging.getLogger(package).setLevel(level.upper())


def record(tx: Transaction) -> None:
    for event in tx.happened:
        if summary := _summary(event):
            log.info("%s: game %s: %s", tx.table.name, tx.match.id, summary)
        else:
            log.debug("%s: game %s: %s", tx.table.name, tx.match.id, type(event).__name__)


def _summary(event: events.Event) -> str | None:
    match event:
        case events.SeatChanged(seat, how):
            return f"seat {seat + 1} {how}"
        case events.CircleFormed(circle):
            return f"started with {len(circle)} players"
        case events.TurnCalled(number, total):
            return f"turn {number} of {total}"
        case events.Revealed(verdict):
            return f"clue revealed, {verdict.outcome.value}"
        case events.Ruled(ruling, _, verdict):
            return f"ruling {ruling}, now {verdict.outcome.value}"
        case events.Interrupted():
            return "clue void, interrupted"
        case events.Paused(cause):
            return f"paused, {cause}"
        case events.GameOver(cause):
            return f"over, {cause}"
        case _:
            return None
