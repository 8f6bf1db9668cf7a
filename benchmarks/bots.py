"""The installed command and its peers, each ready to start. On IRC all take the same nick."""

import os
import shutil
import sys
from pathlib import Path

from tests.support.irc import BOT
from tests.support.processes import COMMAND, Bot, Process

ROOM = "#game"
PEERS = Path(__file__).parent / "peers"
PEER_PROGRAMS = Path(__file__).parent.parent / ".venv-peers/bin"


def cluesome(folder, connection, **config):
    bot = Bot(folder, connections={"net": connection}, **config)
    bot.command = [str(COMMAND), "run"]  # The tests' debug log is a cost that operators do not pay.
    return bot


def irc_echo(folder, port):
    folder.mkdir()
    return Process(folder, [sys.executable, PEERS / "irc_echo.py", port, BOT, ROOM])


def nio_echo(folder, account, room):
    folder.mkdir()
    return Process(folder, [sys.executable, PEERS / "nio_echo.py", *account, room])


def sopel(folder, port):
    command = [PEER_PROGRAMS / "sopel", "start", "--config", _configure(folder, "sopel.cfg", port)]
    shutil.copy(PEERS / "sopel_echo.py", folder)
    return _unprivileged(folder, [*command, "--config-dir", folder])


def limnoria(folder, port):
    config = _configure(folder, "limnoria.conf", port)
    return _unprivileged(folder, [PEER_PROGRAMS / "limnoria", config])


def _configure(folder, name, port):
    folder.mkdir()
    text = (PEERS / name).read_text().format(folder=folder, port=port, nick=BOT, room=ROOM)
    (folder / name).write_text(text)
    return folder / name


def _unprivileged(folder, command):
    """Both peers refuse to run as root."""
    if os.getuid() == 0:
        for path in folder, *folder.iterdir():
            shutil.chown(path, "nobody")
        command = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", *command]
    return Process(folder, command)
