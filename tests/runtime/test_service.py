"""The bot as a process, with a fake clock: signals and exit statuses."""

import signal
from pathlib import Path

import pytest
from attrs import evolve

from cluesome_chat.runtime.bot import Bot
from cluesome_chat.runtime.config.file import ConfigError
from cluesome_chat.runtime.service import serve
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
