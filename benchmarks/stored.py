"""Filling a data folder with copies of one game, through the real store."""

import asyncio
import os
import random

from attrs import evolve

from cluesome_chat.game.state import Answer
from cluesome_chat.match import Player, Table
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


def copies(match, count, people):
    """Its first player is in every copy, and the others are drawn from this many people."""
    chance = random.Random(1)
    others = [Player(f"net/player{n}", f"Player{n}", verified=True) for n in range(people)]
    for number in range(count):
        players = match.players[0], *chance.sample(others, len(match.players) - 1)
        yield evolve(match, id=f"{number:016x}", players=players)


def lengthened(match, clues):
    """The game with its clues made up to this many by ones that all missed, no two alike."""
    first = match.game.clues[0]
    missed = [
        evolve(
            first,
            first_for_slip=False,
            answers=tuple(Answer(seat, f"Guess {number} by {seat}") for seat in first.guessers),
        )
        for number in range(clues - len(match.game.clues))
    ]
    return evolve(match, game=evolve(match.game, clues=(*missed, *match.game.clues)))


def save(data_dir, matches):
    with database.for_running(data_dir) as db:
        db.execute("PRAGMA synchronous = OFF")  # Only this filling is spared the wait.
        store = Store(db)
        for match in matches:
            table = Table(match.table, match.rooms, match.game.settings)
            store.save(Transaction(None, table, match.started, None, match))
    with (data_dir / database.FILE_NAME).open("rb") as file:
        os.fsync(file.fileno())  # Or else whatever is measured first would wait for it.
