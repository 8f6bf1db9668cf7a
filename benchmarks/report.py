"""Figures as rows of a Markdown table, and the machine that they came from."""

import os
import platform
import re
import sqlite3
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    figure: str
    beside: str = ""
    ratio: float | None = None
    target: str = ""
    met: bool | None = None


def duration(seconds):
    return f"{round(seconds, 1):g} s" if abs(seconds) >= 1 else f"{1000 * seconds:.3g} ms"


def megabytes(size):
    return f"{size / 1e6:.1f} MB"


def within(measure, seconds, limit):
    return Row(measure, duration(seconds), target=f"≤ {duration(limit)}", met=seconds <= limit)


def compared(measure, ours, peer, theirs, most, unit=duration):
    """`most` is the highest ratio that meets the target."""
    ratio = ours / theirs
    return Row(measure, unit(ours), f"{peer}: {unit(theirs)}", ratio, f"≤ {most}x", ratio <= most)


def table(rows):
    lines = [["Measure", "Figure", "Beside", "Ratio", "Target", "Result"], ["---"] * 6]
    for row in rows:
        ratio = "" if row.ratio is None else f"{row.ratio:.3g}x"
        result = {True: "met", False: "**missed**", None: ""}[row.met]
        lines.append([row.measure, row.figure, row.beside, ratio, row.target, result])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def hardware():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (
        f"Hardware: {model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{memory / 2**30:.0f} GiB, Linux, Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}."
    )
