"""Start-up, moves, commands and exports with 10,000 finished games stored for one channel."""

import asyncio
import functools
import re
import subprocess
import sys
import time
from statistics import median

from attrs import evolve

from benchmarks import bots, round_trips, stored
from benchmarks.footprint import start_and_idle
from benchmarks.report import compared, duration, megabytes, within
from benchmarks.round_trips import in_turn, interleaved, players_of, unthrottled_cluesome
from cluesome_chat.commands.registry import COMMANDS
from cluesome_chat.runtime.storage import database
from cluesome_chat.runtime.storage.store import Store
from tests.support.script import NAMES
from tests.support.simulation import Simulation

GAMES = 10_000
PLAYERS = 8
PEOPLE = 2000
LONG_GAME_CLUES, LONG_GAME_PLAYERS = 1000, 20
STARTS, MOVES = 9, 300
MOST_SECONDS = 0.1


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


class Timed(Simulation):
    """Notes the longest that each kind of message has held the loop."""

    def __init__(self, db):
        self.longest, self.most_cpu = {}, {}
        super().__init__(db=db, seed=2)  # With the same seed, its games would take stored ids.

    def say(self, who, text, *room):
        self.wait(0.25)  # Within the limit on one person's messages.
        began, cpu_before = time.perf_counter(), time.thread_time()
        said = super().say(who, text, *room)
        seconds, cpu = time.perf_counter() - began, time.thread_time() - cpu_before
        kind = f"`{text.split()[0]}`" if text.startswith("!") else "an answer"
        self.longest[kind] = max(seconds, self.longest.get(kind, 0))
        self.most_cpu[kind] = max(cpu, self.most_cpu.get(kind, 0))
        assert "not taken" not in said, said
        return said


def time_commands(data_dir):
    """Every command, before and after the end of a very long game, and after a restart."""
    timed_apart = ["leave", "end", "skip", "again", "more"]
    harmless = [f"!{name}" for name in COMMANDS if name not in timed_apart] + ["!stats Player7"]
    with database.for_running(data_dir) as db:
        simulation = Timed(db)
        for name in NAMES[:LONG_GAME_PLAYERS]:
            simulation.reconnect(name)
        for line in harmless:
            simulation.say(simulation.host, line)
        simulation.play(right=1)
        while not simulation.game.over:
            simulation.say(simulation.giver, "!skip")
        for line in ["!again", "!more", *harmless]:
            simulation.say(simulation.host, line)
        simulation.crash()
        simulation.store = Store(db)
        simulation.boot()
        recap = simulation.say("Zed", "!recap")
        assert "twelve chars" in recap, recap
        simulation.say(simulation.host, "!leave")
        assert "Game over" in simulation.say(simulation.host, "!end")
        assert "forgotten you" in simulation.say("Ada", "!forget confirm")
        simulation.close()
    return simulation.longest, simulation.most_cpu


async def commands(folder, finished):
    running = await stored.played(LONG_GAME_PLAYERS, turns=LONG_GAME_PLAYERS - 2)
    long_game = stored.lengthened(running, LONG_GAME_CLUES)
    stored.save(folder / "data", [*stored.copies(finished, GAMES, PEOPLE), long_game])
    longest, most_cpu = await asyncio.to_thread(time_commands, folder / "data")
    named = ["`!forget`", "`!recap`", "`!stats`"]
    slowest_other = max(longest.keys() - named, key=longest.get)
    rows = []
    for kind in [*named, slowest_other]:
        what = kind if kind in named else f"the slowest other, {kind}"
        row = within(what, longest[kind], MOST_SECONDS)
        rows.append(row._replace(beside=f"CPU time: {duration(most_cpu[kind])}"))
    return rows


def export_memory(bot_folder, form):
    # The kernel's own figure for a child would start from this process's size.
    script = (
        "import sys; from cluesome_chat.cli import main; assert main(sys.argv[1:]) == 0; "
        "sys.stderr.write(open('/proc/self/status').read())"
    )
    command = [sys.executable, "-c", script, "export", "--format", form]
    output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    status = subprocess.run(command, cwd=bot_folder, check=True, **output).stderr
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])


async def measure(folder):
    finished = await stored.played(PLAYERS, turns=PLAYERS)
    table = f"net/{bots.ROOM}"
    on_irc = evolve(finished, table=table, rooms=(table,))
    bot_folders = {"full": folder / "full", "empty": folder / "empty"}
    stored.save(folder / "full/data", stored.copies(on_irc, GAMES, PEOPLE))
    medians = {
        "start to joined": await start_ups(folder, bot_folders),
        "reply to a move": await moves(folder, bot_folders),
    }
    rows = [
        compared(what, of["full"], "none stored", of["empty"], 1.2) for what, of in medians.items()
    ]
    for form in ("json", "html"):
        full, empty = (export_memory(path, form) for path in bot_folders.values())
        what = f"peak memory of an export as {form.upper()}"
        rows.append(compared(what, full, "none stored", empty, 1.5, megabytes))
    rows += await commands(folder / "commands", finished)
    return [row._replace(measure=f"{GAMES:,} games stored: {row.measure}") for row in rows]
