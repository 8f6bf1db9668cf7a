"""The bot as a process, with a fake clock: signals and exit statuses."""

import signal
from pathlib import Path

import pytest
from attrs import evolve

from cluesome_chat.adapter import Fatal
from cluesome_chat.runtime.bot import Bot
from cluesome_chat.runtime.config.file import ConfigError
from cluesome_chat.runtime.service import serve
from cluesome_chat.runtime.storage import database
from tests.support.simulation import Simulation


def serving(sim, read_config):
    sim.crash()
    sim.do(lambda: setattr(sim, "bot", Bot(sim.store)))
    task = sim.loop.create_task(serve(sim.bot, read_config, sim.config))
    sim.wait(1)
    return task


def send(sim, number):
    sim.do(lambda: signal.raise_signal(number), 1)


@pytest.mark.parametrize("fault", [ConfigError("bad"), RecursionError(), "another data_dir"])
def test_no_bad_file_stops_a_running_bot(caplog, fault):
    def read_config():
        if isinstance(fault, Exception):
            raise fault
        return evolve(sim.config, prefix="@", data_dir=Path("elsewhere"))

    sim = Simulation().sit(["Ada"])
    task = serving(sim, read_config)
    send(sim, signal.SIGHUP)
    assert "the old settings stay" in caplog.text
    assert "In the lobby: Ada" in sim.say("Ada", "!status")
    send(sim, signal.SIGTERM)
    assert task.result() == 0


def test_a_stopped_connection_spares_the_others_until_a_reload_and_the_last_one_exits_with_2():
    async def refused(link):
        raise Fatal("wrong password")

    sim = Simulation(networks=("one", "two"))
    one, two = sim.adapters.values()
    two.run = refused
    task = serving(sim, lambda: sim.config)
    assert "No game is on" in sim.say("Ada", "!status")
    del two.run
    first_link = one.link
    send(sim, signal.SIGHUP)
    sim.homes["Bo"] = "two"
    assert "No game is on" in sim.say("Bo", "!status")
    assert one.link is first_link
    one.run = two.run = refused
    for connection in sim.bot.connections.values():
        sim.do(lambda connection=connection: connection._fail(ConnectionError()))
    sim.wait(5)
    assert task.result() == 2


@pytest.mark.parametrize("found_by", ["a move", "a message id", "a clock"])
def test_damage_that_turns_up_during_a_game_stops_the_bot(tmp_path, found_by):
    path = tmp_path / "games.db"
    refusal = pytest.raises(database.DataError, match=r"games\.db is damaged")
    with refusal, database.for_running(tmp_path) as db:
        db.execute("PRAGMA synchronous = OFF")
        sim = Simulation(db=db).start(5)
        task = serving(sim, None)
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        db.execute("PRAGMA shrink_memory")
        sound = path.read_bytes()
        damaged = sound[:4096].ljust(len(sound), b"\xff")
        path.write_bytes(damaged)
        if found_by != "a clock":
            sim.say("Zed", "!join", id="$1" if found_by == "a message id" else "")
        sim.wait(121 if found_by == "a clock" else 1)
        task.result()
    assert path.read_bytes() == damaged
