"""The installed command and its peers, each ready to start. On IRC all take the same nick."""

import asyncio
import os
import shutil
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.irc import BOT, IrcNetwork, Ngircd
from tests.support.processes import COMMAND, UNTHROTTLED, Bot, Process

ROOM = "#room"
PEERS = Path(__file__).parent / "peers"
# The IRC bots that are compared share one environment, since its Python and its size both matter.
PROGRAMS = Path(__file__).parent.parent / ".venv-peers/bin"


def cluesome(folder, connection, command=COMMAND, **game):
    bot = Bot(folder, connections={"net": connection}, game=game)
    bot.command = [str(command), "run"]  # The tests' debug log is a cost that operators do not pay.
    return bot


def unthrottled_cluesome(folder, port):
    address = {"host": "127.0.0.1", "port": port, "tls": False}
    connection = {"adapter": "irc", "nick": BOT, "rooms": [ROOM], **address, **UNTHROTTLED}
    return cluesome(folder, connection, PROGRAMS / COMMAND.name, answer_seconds=600)


def irc_echo(folder, port):
    folder.mkdir()
    return Process(folder, [PROGRAMS / "python", PEERS / "irc_echo.py", port, BOT, ROOM])


def nio_echo(folder, account, room):
    folder.mkdir()
    return Process(folder, [sys.executable, PEERS / "nio_echo.py", *account, room])


def sopel(folder, port):
    command = [PROGRAMS / "sopel", "start", "--config", _configure(folder, "sopel.cfg", port)]
    shutil.copy(PEERS / "sopel_echo.py", folder)
    return _unprivileged(folder, [*command, "--config-dir", folder])


def limnoria(folder, port):
    config = _configure(folder, "limnoria.conf", port)
    return _unprivileged(folder, [PROGRAMS / "limnoria", config])


@asynccontextmanager
async def channel(folder):
    """An ngIRCd with no throttles, and a client who watches the channel."""
    folder.mkdir()
    with Ngircd(folder / "server") as server:
        network = IrcNetwork(server)
        try:
            yield network, *await network.clients(["Watcher"], ROOM)
        finally:
            await network.close()


async def start(bot, watcher):
    """Returns the seconds from starting the process until the watcher saw it join."""
    watcher.raw.clear()
    began = time.monotonic()
    bot.start()
    while not any(line.startswith(f":{BOT}!") and " JOIN " in line for line in watcher.raw):
        assert bot.child.poll() is None and time.monotonic() - began < 60, bot.log
        await asyncio.sleep(0.002)
    return time.monotonic() - began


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
