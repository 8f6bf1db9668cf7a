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


def serving(night, read_config):
    night.crash()
    night.do(lambda: setattr(night, "bot", Bot(night.store)))
    task = night.loop.create_task(serve(night.bot, read_config, night.config))
    night.wait(1)
    return task


def send(night, number):
    night.do(lambda: signal.raise_signal(number), 1)


@pytest.mark.parametrize("fault", [ConfigError("bad"), RecursionError(), "another data_dir"])
def test_no_bad_file_stops_a_running_bot(caplog, fault):
    def read_config():
        if isinstance(fault, Exception):
            raise fault
        return evolve(night.config, prefix="@", data_dir=Path("elsewhere"))

    night = Simulation().sit(["Ada"])
    task = serving(night, read_config)
    send(night, signal.SIGHUP)
    assert "the old settings stay" in caplog.text
    assert "In the lobby: Ada" in night.say("Ada", "!status")
    send(night, signal.SIGTERM)
    assert task.result() == 0


def test_a_stopped_connection_spares_the_others_until_a_reload_and_the_last_one_exits_with_2():
    async def refused(link):
        raise Fatal("wrong password")

    night = Simulation(networks=("one", "two"))
    one, two = night.adapters.values()
    two.run = refused
    task = serving(night, lambda: night.config)
    assert "No game is on" in night.say("Ada", "!status")
    del two.run
    first_link = one.link
    send(night, signal.SIGHUP)
    night.homes["Bo"] = "two"
    assert "No game is on" in night.say("Bo", "!status")
    assert one.link is first_link
    one.run = two.run = refused
    for connection in night.bot.connections.values():
        night.do(lambda connection=connection: connection._fail(ConnectionError()))
    night.wait(5)
    assert task.result() == 2


@pytest.mark.parametrize("found_by", ["a move", "a message id", "a clock"])
def test_damage_that_turns_up_during_a_game_stops_the_bot(tmp_path, found_by):
    path = tmp_path / "games.db"
    refusal = pytest.raises(database.DataError, match=r"games\.db is damaged")
    with refusal, database.for_running(tmp_path) as db:
        db.execute("PRAGMA synchronous = OFF")
        night = Simulation(db=db).start(5)
        task = serving(night, None)
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        db.execute("PRAGMA shrink_memory")
        sound = path.read_bytes()
        damaged = sound[:4096].ljust(len(sound), b"\xff")
        path.write_bytes(damaged)
        if found_by != "a clock":
            night.say("Zed", "!join", id="$1" if found_by == "a message id" else "")
        night.wait(121 if found_by == "a clock" else 1)
        task.result()
    assert path.read_bytes() == damaged
