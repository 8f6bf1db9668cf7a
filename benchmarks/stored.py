"""Filling a data folder with copies of one game, through the real store."""

import asyncio

from cluesome_chat.chat.party import Table
from cluesome_chat.chat.scene import Scene
from cluesome_chat.runtime.storage import database
from cluesome_chat.runtime.storage.store import Store
from tests.support.night import Night


async def played(players, turns):
    """A game after this many turns of one clue each."""

    def play():
        night = Night().start(players)
        for _ in range(turns):
            night.play(right=1, wrong="twelve chars")
        night.wait(0 if turns < players else 600)  # Until the time for appeals is over.
        night.close()
        return night.party

    return await asyncio.to_thread(play)  # A night runs an event loop of its own.


def save(data_dir, parties):
    with database.for_running(data_dir) as db:
        db.execute("PRAGMA synchronous = OFF")  # Only this filling is spared the wait.
        store = Store(db)
        for party in parties:
            table = Table(party.table, party.rooms, party.game.settings)
            store.save(Scene(None, table, party.started, None, party))
        db.execute("PRAGMA synchronous = FULL")
