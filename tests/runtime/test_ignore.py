"""The `ignore` key of a connection."""

from pathlib import Path

import pytest
from attrs import evolve

from cluesome_chat.runtime.config import loading
from cluesome_chat.runtime.config.file import ConfigFile
from tests.support.simulation import Simulation

CONFIG = """
[connections.net]
adapter = "irc"
host = "localhost"
rooms = ["#room"]
ignore = ["*BOT", "@spam:*.example", "[away]", "wh?"]
"""


@pytest.mark.parametrize(
    ("id_", "name", "ignored"),
    [
        ("1", "WeatherBot", True),
        ("@Spam:one.example", "Ada", True),
        ("1", "[Away]", True),
        ("1", "Botany", False),
        ("a", "who", False),
    ],
)
def test_ignored_people_are_neither_heard_nor_advised(id_, name, ignored):
    sim = Simulation()
    sim.crash()
    ignore = loading.load(ConfigFile(Path("config"), CONFIG)).connections["net"].ignore
    sim.config.connections["net"] = evolve(sim.config.connections["net"], ignore=ignore)
    sim.boot()
    sim.change(id_, name=name)
    link = sim.adapters["net"].link
    said = [
        sim.say(id_, "!join"),
        sim.whisper(id_, "!help"),
        sim.do(lambda: link.advise(sim.person(id_), "log in.")),
    ]
    assert [not reply for reply in said] == [ignored] * 3
