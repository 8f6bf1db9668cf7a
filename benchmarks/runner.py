"""Runs the named benchmarks, or all of them, and prints one Markdown table."""

import argparse
import asyncio
import importlib
import logging
import os
import sys
import tempfile
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks import report

# These mostly sleep, so they run at the same time. The others get the machine to themselves.
SLEEPERS = ["reveal_irc", "reveal_matrix", "first_night", "idle"]
NAMES = [
    *SLEEPERS,
    "sharing",
    "copies",
    "reply_irc",
    "reply_matrix",
    "matrix_keys",
    "footprint",
    "tables",
    "history",
]
MOST_SECONDS = 1200


def measure(name):
    # The servers take their ports from a block for each worker.
    os.environ["PYTEST_XDIST_WORKER"] = f"gw{10 + NAMES.index(name)}"
    logging.disable(logging.WARNING)  # The bot rightly warns when messages wait.
    began = time.monotonic()
    # /tmp is often in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix="cluesome-bench-", dir="/var/tmp") as folder:
        Path(folder).chmod(0o711)  # The peers may run as another user.
        rows = importlib.import_module(f"benchmarks.{name}").measure(Path(folder))
        rows = asyncio.run(asyncio.wait_for(rows, MOST_SECONDS))
    print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    return rows


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    wanted = parser.parse_args().names or NAMES
    if unknown := [name for name in wanted if name not in NAMES]:
        parser.error(f"there is no {unknown[0]}; choose from {', '.join(NAMES)}")
    together = [name for name in SLEEPERS if name in wanted]
    alone = [[name] for name in NAMES if name in wanted and name not in SLEEPERS]
    rows, failed = [], False
    for group in filter(None, [together, *alone]):
        print(f"Running {', '.join(group)}", file=sys.stderr)
        # A process each, so that one benchmark's clients never delay another's time stamps.
        with ProcessPoolExecutor(len(group), get_context("spawn")) as pool:
            for name, result in [(name, pool.submit(measure, name)) for name in group]:
                try:
                    rows += result.result()
                except Exception:
                    print(f"{name} failed:\n{traceback.format_exc()}", file=sys.stderr)
                    failed = True
    print(report.table(rows), report.hardware(), sep="\n\n")
    return int(failed)
