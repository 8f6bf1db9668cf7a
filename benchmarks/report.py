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
    row = ratio(measure, ours / theirs, most)
    return row._replace(figure=unit(ours), beside=f"{row.figure} {peer}")


def ratio(measure, times, most):
    return Row(measure, f"{times:.2f}x", target=f"≤ {most}x", met=times <= most)


def on_both(irc, matrix):
    """One row for a measure that has the same target on each network."""
    assert (irc.measure, irc.target) == (matrix.measure, matrix.target)
    figure = f"IRC {irc.figure}, Matrix {matrix.figure}"
    return irc._replace(figure=figure, met=irc.met and matrix.met)


def table(rows):
    lines = [["Measure", "Figure", "Target"], ["---"] * 3]
    for row in rows:
        figure = f"{row.figure} ({row.beside})" if row.beside else row.figure
        target = f"{row.target}, **missed**" if row.met is False else row.target
        lines.append([row.measure, figure, target])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def hardware():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return (
        f"Measured on {model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{memory / 2**30:.0f} GiB, Linux, Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}."
    )
