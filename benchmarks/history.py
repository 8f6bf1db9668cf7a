"""Start-up, moves, commands and exports with 10,000 finished games stored for one channel."""

import asyncio
import random
import re
import subprocess
import sys
import time
from statistics import median

from attrs import evolve

from benchmarks import bots, footprint, stored
from benchmarks.players import word
from benchmarks.report import compared, megabytes, within
from cluesome_chat.commands.registry import COMMANDS
from cluesome_chat.match import Player
from cluesome_chat.runtime.storage import database
from tests.support.simulation import Simulation


def copies(match, count):
    """Its first player is in every copy, and the others are drawn from 2,000 people."""
    chance = random.Random(1)
    others = [Player(f"net/player{n}", f"Player{n}", verified=True) for n in range(2000)]
    for number in range(count):
        players = match.players[0], *chance.sample(others, len(match.players) - 1)
        yield evolve(match, id=f"{number:016x}", players=players)


def time_messages(data_dir):
    """The median seconds that an answer takes, and the most that a command does."""

    def timed(act, *arguments):
        sim.wait(0.25)  # Within the limit on one person's messages.
        began = time.perf_counter()
        assert "not taken" not in act(*arguments)
        return time.perf_counter() - began

    with database.for_running(data_dir) as db:
        sim = Simulation(db=db, seed=2, answer_seconds=600).start(8)
        sim.clue()
        move = median(timed(sim.whisper, name, word()) for name in sim.guessers[1:] * 40)
        lines = [*(f"!{name}" for name in COMMANDS), "!stats Player7", "!end", "!forget confirm"]
        slowest = max(timed(sim.say, "Ada", line) for line in lines)
        sim.close()
    return move, slowest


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


async def measure(folder, games=10_000, rounds=7):
    where, full, empty = f"{games:,} games stored", folder / "full", folder / "empty"
    stored.save(full / "data", copies(await stored.played(players=8, turns=8), games))
    makers = dict.fromkeys(["full", "empty"], bots.unthrottled_cluesome)
    start, _ = await footprint.starts(folder, makers, rounds)
    exports = [max(export_memory(bot, form) for form in ("json", "html")) for bot in (full, empty)]
    move, slowest = await asyncio.to_thread(time_messages, full / "data")
    usual_move, _ = await asyncio.to_thread(time_messages, empty / "data")
    return [
        compared(f"{where}: start to joined", start["full"], "with none", start["empty"], 1.2),
        compared(f"{where}: an answer", move, "with none", usual_move, 1.2),
        compared(f"{where}: export memory", exports[0], "with none", exports[1], 1.5, megabytes),
        within(f"{where}: the slowest command", slowest, 0.1),
    ]
