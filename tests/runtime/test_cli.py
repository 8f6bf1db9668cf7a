import json
import os
import re
import subprocess

import pytest

from cluesome_chat.cli import main
from cluesome_chat.runtime.storage import database
from tests.support.processes import COMMAND
from tests.support.simulation import Simulation


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.mark.parametrize("network", ["irc", "matrix", "both"])
def test_init_writes_a_private_file_that_needs_only_filling_in(tmp_path, capsys, network):
    path = tmp_path / "config.toml"
    assert main(["init", "--network", network]) == 0
    assert "cluesome-chat check" in capsys.readouterr().out
    assert path.stat().st_mode & 0o777 == 0o600
    assert main(["check"]) == 2
    assert all("example value" in line for line in capsys.readouterr().err.splitlines())
    filled = re.sub("example.org|YOU|CHANGE-ME", "test", path.read_text())
    path.write_text(filled)
    assert main(["check"]) == 0
    assert re.search(r"send_rate carries [25] games", capsys.readouterr().out)
    assert main(["init", "--network", network]) == 2
    assert path.read_text() == filled


def test_a_missing_config_gets_a_sentence_and_status_2(capsys):
    assert main(["run"]) == 2
    sentence = "config.toml: no such file. Write one with: cluesome-chat init\n"
    assert capsys.readouterr().err == sentence


def test_the_log_level_is_the_least_that_is_logged(tmp_path, monkeypatch, capsys):
    async def serve(*_):
        return 0

    monkeypatch.setattr("cluesome_chat.cli.serve", serve)
    config = 'connections.c = { adapter = "irc", host = "127.0.0.1", rooms = "#r" }'
    (tmp_path / "config.toml").write_text(config)
    for flags, is_logged in [([], True), (["--log-level", "Warning"], False)]:
        assert main(["run", *flags]) == 0
        assert ("INFO starting" in capsys.readouterr().err) == is_logged


def test_a_terminal_that_knows_only_ascii(tmp_path, monkeypatch):
    config = (
        'connections.c = { adapter = "irc", host = "h", rooms = "#r", realname = "Zoë 👩\u200d💻" }'
    )
    (tmp_path / "config.toml").write_text(config)
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    result = subprocess.run([COMMAND, "check"], capture_output=True, text=True, timeout=60)
    assert 'realname = "Zo\\xeb ' in result.stdout


def test_version_and_help(capsys):
    def printed_for(flag):
        with pytest.raises(SystemExit, match=r"^0$"):
            main([flag])
        return capsys.readouterr().out

    assert re.fullmatch(r"cluesome-chat \d+\.\d+\.\d+\n", printed_for("--version"))
    assert re.search("(?s)demo.*init.*check.*run.*export.*backup", printed_for("--help"))


@pytest.fixture
def played(tmp_path):
    (tmp_path / "config.toml").write_text('connections.irc.sasl_password_env = "NOT_SET"')
    with database.for_running(tmp_path / "data") as db:
        sim = Simulation(db=db)
        sim.change("Ada", name="<script>alert(1)</script>")
        sim.start(5).clue('"><img src=x>')
        sim.answer(1, wrong="!bet </p>&amp;")
        sim.finish().say("Ada", "!again")
        yield sim
        sim.close()


def test_export_needs_no_secrets_and_works_beside_a_running_bot(played, capsys):
    assert main(["export"]) == 0
    exported = json.loads(capsys.readouterr().out)
    assert exported["format"] == 1
    game, lobby = exported["games"]
    assert (game["state"], lobby["state"], game["rooms"]) == ("finished", "lobby", ["net/#room"])
    assert game.keys() == {"id", "rooms", "state", "started", "players", "clues"}
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", game["started"])
    clue = game["clues"][0]
    assert clue.keys() == {"giver", "author", "clue", "slip", "outcome", "answers", "points"}
    assert [(a["text"], a["bet"], a["correct"]) for a in clue["answers"]] == [
        (clue["slip"], False, True),
        *[("</p>&amp;", True, False)] * 2,
    ]


def test_export_writes_a_page_for_each_table(played, tmp_path, capsys):
    assert main(["export", "--format", "html", "--output", "site"]) == 0
    assert capsys.readouterr().out == "site/net-room.html\n"
    page = (tmp_path / "site/net-room.html").read_text()
    assert "&lt;/p&gt;&amp;amp;" in page
    assert not re.search("<script|<img|href=|https?:", page)
    assert page.count("<polyline") == page.count("<li>") == 5


def test_a_backup_is_a_data_folder_with_the_adapters_files(played, tmp_path, capsys):
    (tmp_path / "data/connections/x").mkdir(parents=True)
    (tmp_path / "data/connections/x/keys").write_text("keys")
    assert main(["backup", "copy"]) == 0
    assert (tmp_path / "copy/connections/x/keys").read_text() == "keys"
    assert {path.stat().st_mode & 0o077 for path in tmp_path.glob("copy/**/*")} == {0}
    with database.for_running(tmp_path / "copy") as db:
        restored = Simulation(db=db)
        assert restored.export() == played.export()
        restored.close()
    assert main(["backup", "copy"]) == 2
    assert "not an empty folder" in capsys.readouterr().err
