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

# Those that mostly sleep run in pairs, to save time. Two busy Synapses would slow each other.
GROUPS = [
    ["reveal_irc", "first_night"],
    ["reveal_matrix", "idle"],
    ["sharing", "copies"],
    ["reply_irc"],
    ["reply_matrix"],
    ["matrix_keys"],
    ["footprint"],
    ["tables"],
    ["history"],
]
NAMES = [name for group in GROUPS for name in group]
MOST_SECONDS = 600
PAGE = Path(__file__).parents[1] / "docs/performance.md"
FIGURES = "## Figures\n\n"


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
    parser.add_argument("--record", action="store_true", help=f"put every figure in {PAGE.name}")
    args = parser.parse_args()
    if args.record and args.names:
        parser.error("--record replaces every figure, so it takes no names")
    wanted = args.names or NAMES
    if unknown := [name for name in wanted if name not in NAMES]:
        parser.error(f"there is no {unknown[0]}; choose from {', '.join(NAMES)}")
    groups = [[name for name in group if name in wanted] for group in GROUPS]
    rows, failed = [], False
    for group in filter(None, groups):
        print(f"Running {', '.join(group)}", file=sys.stderr)
        # A process each, so that one benchmark's clients never delay another's time stamps.
        with ProcessPoolExecutor(len(group), get_context("spawn")) as pool:
            for name, result in [(name, pool.submit(measure, name)) for name in group]:
                try:
                    rows += result.result()
                except Exception:
                    print(f"{name} failed:\n{traceback.format_exc()}", file=sys.stderr)
                    failed = True
    figures = f"{report.hardware()}\n\n{report.table(rows)}\n"
    print(figures, end="")
    if args.record and not failed:
        PAGE.write_text(PAGE.read_text().partition(FIGURES)[0] + FIGURES + figures)
    return int(failed)
