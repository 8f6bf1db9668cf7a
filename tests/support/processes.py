"""Child processes on loopback: the servers, and the bot as an operator runs it."""

import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from tests.support.clients import until

CONFIGS = Path(__file__).parent / "configs"
COMMAND = Path(sys.executable).parent / "cluesome-chat"
UNTHROTTLED = {"send_burst": 1000, "send_rate": 1000}

_offered = set()


def free_port():
    """A port below the range the kernel hands out, in a block that only this test worker uses."""
    block = 10000 + 1000 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw20")[2:])
    for port in random.SystemRandom().sample(range(block, block + 1000), 1000):
        with socket.socket() as probe:
            if port not in _offered and probe.connect_ex(("127.0.0.1", port)) != 0:
                _offered.add(port)
                return port
    raise RuntimeError("no free port")


def fill_config(name, **values):
    text = (CONFIGS / name).read_text()
    for key, value in values.items():
        text = text.replace(f"@{key}@", str(value))
    return text


class Process:
    """A program that can be stopped and started again, with its output in a file."""

    def __init__(self, folder, command, port=None):
        self.folder, self.command, self.port = folder, [str(word) for word in command], port
        self.log_file = folder / f"{Path(command[0]).name}.out"
        self.child = None

    def start(self):
        with self.log_file.open("ab") as log:
            self.child = subprocess.Popen(
                self.command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        deadline = time.monotonic() + 90
        while self.port and not self._listening():
            assert self.child.poll() is None and time.monotonic() < deadline, self.log
            time.sleep(0.05)
        return self

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self, how=signal.SIGTERM):
        if self.child is None:
            return None
        self.child.send_signal(how)
        try:
            return self.child.wait(15)
        finally:
            self.child.kill()

    @property
    def log(self):
        return self.log_file.read_text(errors="replace")

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()


def to_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {to_toml(item)}' for key, item in value.items()) + "}"
    return json.dumps(value)


class Bot(Process):
    """The installed command. Keyword arguments are the top-level keys of its config."""

    def __init__(self, folder, command=COMMAND, **config):
        folder.mkdir(exist_ok=True)
        super().__init__(folder, [command, "run", "--log-level", "debug"])
        self.configure(**config)

    def configure(self, **config):
        lines = [f"{key} = {to_toml(value)}\n" for key, value in config.items()]
        (self.folder / "config.toml").write_text("".join(lines))

    def run(self, *arguments):
        command = [self.command[0], *map(str, arguments)]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=120)

    def games(self):
        return json.loads(self.run("export").stdout)["games"]

    async def logged(self, text, times=1, seconds=60):
        await until(lambda: self.log.count(text) >= times, seconds, lambda: self.log)

    async def ready(self, rooms=1):
        """Wait until the bot has joined a room this many times in all."""
        await self.logged(": joined ", rooms)
