"""The systemd unit, checked by systemd's own tools and against the real command."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.support.irc import program
from tests.support.processes import COMMAND

pytestmark = pytest.mark.server

UNIT = Path(__file__).parents[1] / "deploy/cluesome-chat.service"
# On systemd's scale, where 100 is a service with no protection at all.
MOST_EXPOSURE = 25


@pytest.fixture
def unit(tmp_path):
    """The unit's text, with this test's folder for the places that an operator would create."""
    (tmp_path / "cluesome-chat").symlink_to(COMMAND)
    return re.sub(r"/opt/cluesome-chat/bin|/etc/cluesome-chat", str(tmp_path), UNIT.read_text())


def analyze(unit, folder, *arguments):
    (folder / UNIT.name).write_text(unit)
    command = [program("systemd-analyze"), *arguments, folder / UNIT.name]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def complaints(unit, folder):
    """A misspelled key only warns, so the exit status is not enough."""
    result = analyze(unit, folder, "verify")
    ours = [line for line in result.stderr.splitlines() if UNIT.name in line]
    return f"failed: {result.stderr}" if result.returncode else "\n".join(ours)


def values(unit, key):
    return re.findall(rf"^{key}=(.*)", unit, re.MULTILINE)


def test_systemd_has_no_complaint(unit, tmp_path):
    assert complaints(unit, tmp_path) == ""


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("ProtectHome=", "ProtectHouse=", "ProtectHouse"),
        ("Restart=on-failure", "Restart=sometimes", "sometimes"),
        ("/cluesome-chat run", "/missing run", "not executable"),
    ],
)
def test_systemd_complains_of_a_broken_unit(unit, tmp_path, right, wrong, named):
    assert named in complaints(unit.replace(right, wrong), tmp_path)


def test_the_unit_is_hardened(unit, tmp_path):
    rating = "security", "--offline=true", f"--threshold={MOST_EXPOSURE}"
    result = analyze(unit, tmp_path, *rating)
    assert result.returncode == 0, result.stdout + result.stderr
    unprotected = re.sub(r"(?m)^(Protect|Restrict|Capability).*", "", unit)
    assert analyze(unprotected, tmp_path, *rating).returncode != 0


def test_a_bad_config_fails_a_reload_and_prevents_a_restart(unit, tmp_path):
    (tmp_path / "config.toml").write_text("prefix = 1\n")
    (start,), (check, signal) = values(unit, "ExecStart"), values(unit, "ExecReload")
    for command in start, check:
        result = subprocess.run(shlex.split(command), capture_output=True, text=True, timeout=60)
        assert "config.toml:1: prefix" in result.stderr
        assert [str(result.returncode)] == values(unit, "RestartPreventExitStatus")
    assert "kill -HUP" in signal
