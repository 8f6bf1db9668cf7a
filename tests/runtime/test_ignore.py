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
    night = Simulation()
    night.crash()
    ignore = loading.load(ConfigFile(Path("config"), CONFIG)).connections["net"].ignore
    night.config.connections["net"] = evolve(night.config.connections["net"], ignore=ignore)
    night.boot()
    night.change(id_, name=name)
    link = night.adapters["net"].link
    said = [
        night.say(id_, "!join"),
        night.whisper(id_, "!help"),
        night.do(lambda: link.advise(night.person(id_), "log in.")),
    ]
    assert [not reply for reply in said] == [ignored] * 3
