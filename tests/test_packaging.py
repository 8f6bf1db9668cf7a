"""The package as a user gets it: built from an sdist, and installed far from the checkout."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.contract.tcp import EXAMPLE, TcpNetwork
from tests.support.processes import Bot
from tests.support.script import NAMES, Script

pytestmark = pytest.mark.server

ROOT = Path(__file__).parents[1]
LITTER = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "node_modules")
PACKAGES = ["cluesome_chat", "cluesome_common", "adapters/cluesome_adapters"]
SOURCES = [*PACKAGES, "setup.cfg", "pyproject.toml", "README.md"]


def run(folder, *command):
    result = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=600
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def build_wheel(folder):
    """Only the named sources are copied: a checkout may also hold a bot's config and data."""
    tree = folder / "tree"
    tree.mkdir()
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, tree / name, ignore=LITTER)
        else:
            shutil.copy(ROOT / name, tree)
    # Given no flags, `build` makes the sdist and then the wheel from that.
    run(folder, sys.executable, "-m", "build", "--outdir", "dist", tree)
    shutil.rmtree(tree)
    (wheel,) = folder.glob("dist/*.whl")
    return wheel


def source_files():
    return {
        path.relative_to(package.parent).as_posix()
        for package in map(ROOT.joinpath, PACKAGES)
        for pattern in ("*.py", "*.toml", "*.txt", "*.po", "*.mo", "py.typed")
        for path in package.rglob(pattern)
    }


# One test, because each worker that took a part of it would have to build and install again.
async def test_the_wheel_installs_and_plays_through_a_third_party_adapter(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    wheel = build_wheel(tmp_path)
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == source_files()

    run(tmp_path, sys.executable, "-m", "venv", "--without-pip", "env")
    python, command = tmp_path / "env/bin/python", tmp_path / "env/bin/cluesome-chat"
    install = sys.executable, "-m", "pip", "--python", python, "install", "--no-compile"
    run(tmp_path, *install, wheel)
    assert "Wrote config.toml" in run(tmp_path, command, "init")
    assert "Game over" in run(tmp_path, command, "demo", "--auto", "--seed", "1")
    # The demo loads neither of these, so it would not miss a dependency of theirs.
    imports = "import cluesome_adapters.irc.adapter, cluesome_adapters.matrix.adapter as m"
    assert str(tmp_path / "env") in run(tmp_path, python, "-c", f"{imports}; print(m.__file__)")

    example = shutil.copytree(EXAMPLE, tmp_path / "example", ignore=LITTER)
    run(tmp_path, *install, example)
    assert "is fine" in run(example, command, "check")
    await play(Bot(tmp_path / "bot", command), TcpNetwork())


async def play(bot, network):
    room = await network.room()
    bot.configure(connections={"local": network.connection(room)})
    with bot:
        await bot.ready()
        scores = await Script(await network.clients(NAMES[:7], room)).play()
        (game,) = bot.games()
        assert bot.stop() == 0
    await network.close()
    assert game["state"] == "finished"
    assert {player["name"]: player["score"] for player in game["players"]} == scores
    assert "ERROR" not in bot.log


async def test_a_bot_on_irc_alone_imports_nothing_of_matrix(irc, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONVERBOSE", "1")
    with Bot(tmp_path / "bot", connections={"irc": irc.connection(await irc.room())}) as bot:
        await bot.ready()
    assert "import 'cluesome_adapters.irc.adapter'" in bot.log
    for module in "nio", "aiohttp", "cluesome_adapters.matrix":
        assert f"import '{module}'" not in bot.log
