"""Each benchmark still plays through, briefly. Only simulated figures are held to a target."""

import asyncio
import importlib

import pytest

from benchmarks import bots, copies, report, runner
from benchmarks.game import Pace
from tests.support.processes import COMMAND

QUICK = Pace(join_every=0, write=0, pick=0, clue=0, first_answer=0, answer_seconds=3)
ONE_CLUE = {"players": 5, "clues": 1, "pace": QUICK}
BRIEFLY = {
    "reveal_irc": ONE_CLUE,
    "reveal_matrix": ONE_CLUE,
    "first_night": {"players": 5, "pace": QUICK, "rest_seconds": 0},
    "idle": {"seconds": 1},
    "sharing": {"clues": 2},
    "reply_irc": {"rounds": 1, "peers": {"echo": bots.irc_echo}},
    "reply_matrix": {"rounds": 1},
    "matrix_keys": {"members": 10},
    "footprint": {"rounds": 1, "peer": bots.irc_echo},
    "tables": {"count": 10},
    "history": {"games": 3, "rounds": 1},
}


@pytest.mark.server
@pytest.mark.parametrize("name", [name for name in runner.NAMES if name != "copies"])
async def test_a_benchmark_gives_its_figures(name, tmp_path, monkeypatch):
    monkeypatch.setattr(bots, "PROGRAMS", COMMAND.parent)
    measure = importlib.import_module(f"benchmarks.{name}").measure
    rows = await asyncio.wait_for(measure(tmp_path, **BRIEFLY[name]), 240)
    assert rows
    assert all(any(map(str.isdigit, row.figure)) for row in rows)


async def test_copies_come_at_a_clue_a_minute_and_delay_no_game(tmp_path):
    rows = await copies.measure(tmp_path)
    assert [row.met for row in rows if row.target] == [True, True]


def test_a_target_that_either_network_misses_is_marked():
    row = report.on_both(report.within("Wait", 0.05, 0.1), report.within("Wait", 2, 0.1))
    assert report.table([row]).endswith("| Wait | IRC 50 ms, Matrix 2 s | ≤ 100 ms, **missed** |")
