"""Filling a data folder with copies of one game, through the real store."""

import asyncio
import os

from cluesome_chat.match import Table
from cluesome_chat.runtime.storage import database
from cluesome_chat.runtime.storage.store import Store
from cluesome_chat.tables.transaction import Transaction
from tests.support.simulation import Simulation


async def played(players, turns):
    """A game after this many turns of one clue each."""

    def play():
        simulation = Simulation().start(players)
        for _ in range(turns):
            simulation.play(right=1, wrong="twelve chars")
        simulation.wait(0 if turns < players else 600)  # Until the time for appeals is over.
        simulation.close()
        return simulation.match

    return await asyncio.to_thread(play)  # It runs an event loop of its own.


def save(data_dir, matches):
    with database.for_running(data_dir) as db:
        db.execute("PRAGMA synchronous = OFF")  # Only this filling is spared the wait.
        store = Store(db)
        for match in matches:
            table = Table(match.table, match.rooms, match.game.settings)
            store.save(Transaction(None, table, match.started, None, match))
    with (data_dir / database.FILE_NAME).open("rb") as file:
        os.fsync(file.fileno())  # Or else whatever is measured first would wait for it.
