"""Networks that deliver at once and wait for nothing, so that they suit a simulated clock."""

import asyncio
import contextlib
import random
import sqlite3
import uuid
from pathlib import Path

from benchmarks.players import now
from cluesome_adapters.irc.adapter import IrcAdapter
from cluesome_adapters.matrix.adapter import MatrixAdapter
from cluesome_adapters.matrix.messages.writing import split
from cluesome_chat.adapter import Adapter, Heard, Person
from cluesome_chat.game.settings import Settings
from cluesome_chat.match import Table
from cluesome_chat.runtime import fast_forward
from cluesome_chat.runtime.bot import Bot
from cluesome_chat.runtime.config import loading
from cluesome_chat.runtime.config.file import ConfigFile
from cluesome_chat.runtime.storage import database
from cluesome_chat.runtime.storage.store import Store
from tests.support.clients import Client
from tests.support.irc import BOT
from tests.support.processes import to_toml


async def simulate(coroutine):
    """Run it on a loop of its own, whose clock skips every wait."""
    return await asyncio.to_thread(fast_forward.run, coroutine)


class InstantClient(Client):
    def __init__(self, name, room, network):
        super().__init__(name)
        self.room, self._network = room, network

    async def say(self, text):
        self._network.carry(self.name, self.room, text)

    async def whisper(self, text):
        self._network.carry(self.name, None, text)


class InstantNetwork:
    def __init__(self, names_by_room):
        self.rooms = tuple(names_by_room)
        self.log = []
        self._names = names_by_room
        self.clients = {
            name: InstantClient(name, room, self)
            for room, names in names_by_room.items()
            for name in names
        }

    def clients_in(self, room):
        return [self.clients[name] for name in self._names[room]]

    def deliver(self, to, text):
        self.log.append((now(), text))
        for name in self._names.get(to, [to]):
            self.clients[name].receive(text, private=to == name)


class InstantIrc(InstantNetwork):
    """Just enough of a server for the real adapter, which it makes a channel operator."""

    send_rate, direct_rooms = IrcAdapter.send_rate, IrcAdapter.direct_rooms

    def carry(self, name, room, text):
        self._send(f":{name}!{name}@guest.example PRIVMSG {room or BOT} :{text}")

    @contextlib.asynccontextmanager
    async def with_bot(self):
        async with await asyncio.start_server(self._serve, "127.0.0.1") as server:
            port = server.sockets[0].getsockname()[1]
            address = {"host": "127.0.0.1", "port": port, "tls": False}
            connection = to_toml({"adapter": "irc", "rooms": list(self.rooms), **address})
            source = ConfigFile(Path("simulated"), f"connections.net = {connection}")
            async with _running(loading.load(source)):
                yield
            await asyncio.sleep(1)  # For the server to see the bot leave.

    async def _serve(self, reader, writer):
        self._writer = writer
        async for line in reader:
            command, _, rest = line.decode().rstrip().partition(" ")
            if command == "PRIVMSG":
                self.deliver(*rest.split(" :", 1))
            else:
                self._send(*self._replies(command, rest))
        writer.close()

    def _replies(self, command, rest):
        room = rest.partition(" ")[0]
        if command == "USER":
            yield f":server 001 {BOT} :Welcome"
            yield f":server 422 {BOT} :No MOTD"
        elif command == "MODE" and not rest.partition(" ")[2].startswith(("+", "-")):
            yield f":server 368 {BOT} {room} :End of bans"
        elif command in ("JOIN", "MODE"):
            yield f":{BOT}!~cluesome@host-203-0-113-7.provider.example {command} {rest}"
        elif command == "WHO":
            for nick, flags in [(BOT, "H@"), *((name, "H") for name in self._names[room])]:
                yield f":server 352 {BOT} {room} {nick} guest.example server {nick} {flags} :0 x"
            yield f":server 315 {BOT} {room} :End"
        elif command == "ISON":
            yield f":server 303 {BOT} :{rest}"

    def _send(self, *lines):
        self._writer.write("".join(f"{line}\r\n" for line in lines).encode())


class InstantMatrix(InstantNetwork, Adapter):
    """One event a message and free read receipts, with every direct room already open."""

    send_burst, send_rate = MatrixAdapter.send_burst, MatrixAdapter.send_rate
    direct_rooms = True

    def with_bot(self, **settings):
        connections = {"net": loading.ConnectionConfig(self, self.send_burst, self.send_rate, {})}
        tables = tuple(Table(room, (f"net/{room}",), Settings(**settings)) for room in self.rooms)
        return _running(loading.Config(Path("unused"), "!", connections, tables))

    def carry(self, name, room, text):
        person = self._person(name)
        self._link.heard(Heard(person=person, text=text, room=room, id=uuid.uuid4().hex))

    async def run(self, link):
        self._link = link
        for room, names in self._names.items():
            link.joined(room, [self._person(name) for name in names])
        await asyncio.Event().wait()

    def split(self, message):
        return split(message)

    def acknowledge(self, message):
        return True

    async def send(self, message):
        self.deliver(message.room or message.person, message.text)

    def _person(self, name):
        return Person(id=name, name=name, rooms=frozenset([self.clients[name].room]))


@contextlib.asynccontextmanager
async def _running(config):
    chance = random.Random(0)
    bot = Bot(Store(database.migrate(sqlite3.connect(":memory:"))), lambda: chance.getrandbits(64))
    await bot.configure(config)
    await asyncio.sleep(120)  # To join every room, at the rate limit's pace.
    try:
        yield
    finally:
        await bot.stop()
