"""Start-up and a move with 10,000 finished games stored for the same channel, and with none."""

import functools
from statistics import median

from attrs import evolve

from benchmarks import bots, round_trips, stored
from benchmarks.footprint import start_and_idle
from benchmarks.report import compared
from benchmarks.round_trips import in_turn, interleaved, players_of, unthrottled_cluesome

GAMES = 10_000
PLAYERS = 8
STARTS, MOVES = 9, 300


async def start_ups(folder, bot_folders):
    async with round_trips.channel(folder / "starts") as network:
        (watcher,) = await network.clients(["Watcher"], bots.ROOM)
        port = network.server.port
        probes = {
            name: functools.partial(start_and_idle, unthrottled_cluesome(path, port), watcher, 0.1)
            for name, path in bot_folders.items()
        }
        samples = await interleaved(probes, STARTS, pause=0.1, warm_up=1)
    return {name: median(seconds for seconds, _ in taken) for name, taken in samples.items()}


async def moves(folder, bot_folders):
    def players_of_bot(name):
        return players_of(
            folder / f"moves-{name}", lambda _, port: unthrottled_cluesome(bot_folders[name], port)
        )

    async with players_of_bot("full") as full, players_of_bot("empty") as empty:
        probes = {
            name: in_turn(await round_trips.guessers_of_a_clue(players), round_trips.move)
            for name, players in [("full", full), ("empty", empty)]
        }
        samples = await interleaved(probes, MOVES, pause=0.01)
    return {name: median(taken) for name, taken in samples.items()}


async def measure(folder):
    table = f"net/{bots.ROOM}"
    finished = evolve(await stored.played(PLAYERS, turns=PLAYERS), table=table, rooms=(table,))
    bot_folders = {"full": folder / "full", "empty": folder / "empty"}
    stored.save(folder / "full/data", (evolve(finished, id=f"{n:016x}") for n in range(GAMES)))
    medians = {
        "start to joined": await start_ups(folder, bot_folders),
        "reply to a move": await moves(folder, bot_folders),
    }
    return [
        compared(f"{GAMES:,} games stored: {what}", of["full"], "none stored", of["empty"], 1.2)
        for what, of in medians.items()
    ]
