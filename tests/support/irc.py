"""IRC servers on loopback, and people who talk to the bot through them."""

import asyncio
import base64
import contextlib
import os
import re
import shutil
import subprocess

from tests.support.clients import Client, until
from tests.support.processes import UNTHROTTLED, Bot, Process, fill_config, free_port

BOT = "Cluesome"
ROOM = "#game"


def program(name):
    path = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    assert path, f"{name} is not installed; scripts/test says how"
    return path


def make_certificate(folder, name, *options):
    """Writes NAME.pem and NAME.key."""
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
        f"-subj /CN={name}.test -keyout {name}.key -out {name}.pem"
    )
    subprocess.run([*command.split(), *options], cwd=folder, check=True, capture_output=True)


class Ngircd(Process):
    def __init__(self, folder, extra=""):
        folder.mkdir(exist_ok=True)
        port, config = free_port(), folder / "ngircd.conf"
        config.write_text(fill_config("ngircd.conf", PORT=port) + extra)
        super().__init__(folder, [program("ngircd"), "-n", "-f", config], port)


class Inspircd(Process):
    """`stock_port` has the stock flood limits; `port` and `tls_port` have none."""

    def __init__(self, folder, extra=""):
        folder.mkdir(exist_ok=True)
        self.stock_port, self.tls_port, self.link_port = free_port(), free_port(), free_port()
        port, config, self.ca_file = free_port(), folder / "inspircd.conf", folder / "ca.pem"
        ports = {"STOCK_PORT": self.stock_port, "TLS_PORT": self.tls_port, "PORT": port}
        text = fill_config("inspircd.conf", DIR=folder, LINK_PORT=self.link_port, **ports)
        config.write_text(text + extra)
        make_certificate(folder, "ca")
        signed = "-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1"
        make_certificate(folder, "server", *signed.split())
        flags = ["--runasroot", "--nofork", "--nopid", "--config", config]
        super().__init__(folder, [program("inspircd"), *flags], port)


class Atheme(Process):
    def __init__(self, inspircd):
        folder = inspircd.folder / "atheme"
        folder.mkdir()
        config = folder / "atheme.conf"
        config.write_text(fill_config("atheme.conf", LINK_PORT=inspircd.link_port))
        (folder / "services.db").write_text("GRVER 1\nDBV 12\n")
        flags = ["-n", "-c", config, "-D", folder, "-l", folder / "log", "-p", folder / "pid"]
        super().__init__(folder, [program("atheme-services"), *flags])


class Znc(Process):
    """A bouncer for one user, who logs in with `password`."""

    password = "bot/net:test-only"

    def __init__(self, folder, server_port):
        (folder / "configs").mkdir(parents=True)
        port, config = free_port(), folder / "configs/znc.conf"
        config.write_text(fill_config("znc.conf", PORT=port, SERVER_PORT=server_port))
        super().__init__(folder, [program("znc"), "--foreground", "--datadir", "."], port)
        if os.getuid() == 0:  # As root, ZNC waits 30 seconds before it starts.
            for path in (folder, config.parent, config):
                shutil.chown(path, "nobody")
            self.command[:0] = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]

    async def tell_status(self, command):
        owner = IrcClient("Owner", self.port, None, password=self.password)
        await owner.connect()
        owner.send(f"PRIVMSG *status :{command}")
        await owner.close()


class IrcNetwork:
    bot = BOT

    def __init__(self, server):
        self.server = server
        self._clients = []

    async def room(self):
        return ROOM

    def connection(self, room, **keys):
        address = {"host": "127.0.0.1", "port": self.server.port, "tls": False}
        return {"adapter": "irc", **address, "nick": BOT, "rooms": [room]} | keys

    async def clients(self, names, room, **details):
        clients = [IrcClient(name, self.server.port, room, **details) for name in names]
        self._clients += clients
        # InspIRCd registers clients on a one-second tick, and ngIRCd has a short listen backlog.
        if isinstance(self.server, Inspircd):
            await asyncio.gather(*(client.connect() for client in clients))
        else:
            for client in clients:
                await client.connect()
        return clients

    async def register(self, *accounts):
        """Make services accounts, each with the password "secret-NAME"."""
        for client in await self.clients(accounts, None):
            for _ in range(100):
                client.send(f"PRIVMSG NickServ :REGISTER secret-{client.name} a@insp.test")
                await asyncio.sleep(0.2)
                if any(" 900 " in line for line in client.raw):
                    break
            await client.expect_raw(" 900 ")
            await client.close()

    async def close(self):
        await asyncio.gather(*(client.close() for client in self._clients))


def bot_on(network, folder, game=None, **keys):
    connection = network.connection(ROOM, **UNTHROTTLED, **keys)
    return Bot(folder / "bot", game=game or {}, connections={"irc": connection})


class IrcClient(Client):
    def __init__(self, name, port, room, user=None, account=None, password=None):
        super().__init__(name)
        self.port, self.room, self.account, self.password = port, room, account, password
        self.user = user or name.lower()
        self.raw = []
        self._writer = self._reading = None

    async def connect(self):
        self.raw.clear()
        reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        self._reading = asyncio.create_task(self._read_lines(reader))
        if self.password:
            self.send(f"PASS {self.password}")
        if self.account:
            self.send("CAP REQ :sasl\r\nAUTHENTICATE PLAIN")
            await self.expect_raw("AUTHENTICATE")
            secret = base64.b64encode(f"\0{self.account}\0secret-{self.account}".encode())
            self.send(b"AUTHENTICATE " + secret)
            await self.expect_raw(" 903 ")
            self.send("CAP END")
        self.send(f"NICK {self.name}\r\nUSER {self.user} 0 * :test")
        await self.expect_raw(" 001 ")
        if self.room:
            self.send(f"JOIN {self.room}")
            await self.expect_raw(" 366 ")

    def send(self, line):
        self._writer.write((line.encode() if isinstance(line, str) else line) + b"\r\n")

    async def say(self, text):
        self.send(f"PRIVMSG {self.room} :{text}")

    async def whisper(self, text):
        self.send(f"PRIVMSG {BOT} :{text}")

    async def expect_raw(self, pattern, times=1):
        def found():
            return sum(bool(re.search(pattern, line)) for line in self.raw) >= times

        await until(found, describe=lambda: f"{self.name}: no {pattern!r} in {self.raw}")

    async def close(self):
        """Quit, and wait until the server has told the others."""
        if not self._writer.is_closing():
            self.send("QUIT :bye")
            await asyncio.wait([self._reading], timeout=5)
            self._writer.close()
        self._reading.cancel()

    async def _read_lines(self, reader):
        with contextlib.suppress(ConnectionError):
            while data := await reader.readline():
                line = data.decode(errors="replace").rstrip("\r\n")
                self.raw.append(line)
                if line.startswith("PING"):
                    self.send("PONG" + line[4:])
                elif said := re.fullmatch(rf":{BOT}_?!\S+ PRIVMSG (\S+) :(.*)", line):
                    self.receive(said[2], private=said[1] != self.room)
        self._writer.close()
