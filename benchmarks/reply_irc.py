"""Replies to !status and to a move, beside three echo bots and a bare commit."""

import sqlite3
import time
from contextlib import AsyncExitStack, closing
from statistics import median

from benchmarks import bots, round_trips
from benchmarks.players import word
from benchmarks.report import compared, p99
from benchmarks.round_trips import in_turn, players_of

ROUNDS = 500
PEERS = {"bare echo": bots.irc_echo, "Sopel": bots.sopel, "Limnoria": bots.limnoria}


def bare_commit(db):
    """As durable as the bot's own."""
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "CREATE TABLE move (text); INSERT INTO move VALUES ('')"
    )

    async def commit():
        text, began = word(), time.monotonic()
        with db:
            db.execute("UPDATE move SET text = ?", [text])
        return time.monotonic() - began

    return commit


async def measure(folder):
    async with AsyncExitStack() as stack:
        ours = players_of(folder / "ours", round_trips.unthrottled_cluesome)
        guessers = await round_trips.guessers_of_a_clue(await stack.enter_async_context(ours))
        probes = {
            "status": in_turn(guessers, round_trips.status),
            "move": in_turn(guessers, round_trips.move),
            "commit": bare_commit(stack.enter_context(closing(sqlite3.connect(folder / "db")))),
        }
        for number, (name, peer) in enumerate(PEERS.items()):
            players = await stack.enter_async_context(players_of(folder / f"peer{number}", peer))
            probes[name] = in_turn(players, round_trips.echo)
        samples = await round_trips.interleaved(probes, ROUNDS, pause=0.005)

    def status_beside(peer, statistic, most=None):
        ours, theirs = statistic(samples["status"]), statistic(samples[peer])
        return compared(f"IRC: reply to `!status`, {statistic.__name__}", ours, peer, theirs, most)

    floor = median(samples["bare echo"]) + median(samples["commit"])
    move = median(samples["move"])
    return [
        status_beside("bare echo", median, 1.5),
        status_beside("Sopel", median, 1),
        status_beside("Limnoria", median, 1),
        status_beside("bare echo", p99),
        status_beside("Sopel", p99, 1),
        status_beside("Limnoria", p99, 1),
        compared("IRC: reply to a move, median", move, "bare echo plus commit", floor, 1.5),
    ]
