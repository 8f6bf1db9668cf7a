"""Networks that deliver at once and wait for nothing, so that they suit a simulated clock."""

import asyncio
import uuid

from benchmarks.bots import ROOM
from cluesome_adapters.matrix.writing import split
from cluesome_chat.adapter import Adapter, Heard, Person
from tests.support.clients import Client
from tests.support.irc import BOT


class InstantClient(Client):
    def __init__(self, name, network):
        super().__init__(name)
        self._network = network

    async def say(self, text):
        self._network.carry(self.name, ROOM, text)

    async def whisper(self, text):
        self._network.carry(self.name, None, text)


class InstantNetwork:
    def __init__(self, names):
        self.clients = {name: InstantClient(name, self) for name in names}

    def deliver(self, to, text):
        for client in self.clients.values() if to == ROOM else [self.clients[to]]:
            client.receive(text, private=to != ROOM)


class InstantIrc(InstantNetwork):
    """Just enough of a server for the real adapter, which it makes a channel operator."""

    def carry(self, name, room, text):
        self._send(f":{name}!{name}@guest.example PRIVMSG {room or BOT} :{text}")

    async def serve(self, reader, writer):
        self._writer = writer
        async for line in reader:
            command, _, rest = line.decode().rstrip().partition(" ")
            if command == "PRIVMSG":
                self.deliver(*rest.split(" :", 1))
            else:
                self._send(*self._replies(command, rest))
        writer.close()

    def _replies(self, command, rest):
        if command == "USER":
            yield from (f":server 001 {BOT} :Welcome", f":server 422 {BOT} :No MOTD")
        elif command == "MODE" and not rest.partition(" ")[2].startswith(("+", "-")):
            yield f":server 368 {BOT} {ROOM} :End of bans"
        elif command in ("JOIN", "MODE"):
            yield f":{BOT}!~cluesome@host-203-0-113-7.provider.example {command} {rest}"
        elif command == "WHO":
            for nick, flags in [(BOT, "H@"), *((name, "H") for name in self.clients)]:
                yield f":server 352 {BOT} {ROOM} {nick} guest.example server {nick} {flags} :0 x"
            yield f":server 315 {BOT} {ROOM} :End"
        elif command == "ISON":
            yield f":server 303 {BOT} :{rest}"

    def _send(self, *lines):
        self._writer.write("".join(f"{line}\r\n" for line in lines).encode())


class InstantMatrix(InstantNetwork, Adapter):
    """One event a message and free read receipts, with every direct room already open."""

    rooms = (ROOM,)

    def carry(self, name, room, text):
        self._link.heard(Heard(person=_person(name), text=text, room=room, id=uuid.uuid4().hex))

    async def run(self, link):
        self._link = link
        link.joined(ROOM, [_person(name) for name in self.clients])
        await asyncio.Event().wait()

    def split(self, message):
        return split(message, "@cluesome:localhost")

    def acknowledge(self, message):
        return True

    async def send(self, message):
        self.deliver(message.room or message.person, message.text)


def _person(name):
    return Person(id=name, name=name, rooms=frozenset([ROOM]))
