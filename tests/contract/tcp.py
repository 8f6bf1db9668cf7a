"""The example adapter's network and clients, in the shape of those in `tests.support`."""

import asyncio
import contextlib
import re
import runpy
from pathlib import Path

from tests.support.clients import Client, until
from tests.support.processes import free_port

EXAMPLE = Path(__file__).parents[2] / "examples/tcp_adapter"
TcpAdapter = runpy.run_path(str(EXAMPLE / "cluesome_tcp.py"))["TcpAdapter"]


class TcpNetwork:
    def __init__(self):
        self.port = free_port()
        self._clients = []

    async def room(self):
        return "lounge"

    def connection(self, room, **keys):
        return {"adapter": "tcp", "port": self.port} | keys

    async def knock(self, name):
        """A client that has given its name and had an answer, welcome or not."""
        self._clients.append(client := TcpClient(name))
        await client.connect(self.port)
        return client

    async def clients(self, names, room):
        clients = [await self.knock(name) for name in names]
        assert all(client.raw[1].startswith("Welcome") for client in clients)
        return clients

    async def close(self):
        await asyncio.gather(*(client.close() for client in self._clients))


class TcpClient(Client):
    async def connect(self, port):
        self.raw = []
        reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        self.reading = asyncio.create_task(self._read_lines(reader))
        await self.say(self.name)
        await until(lambda: len(self.raw) >= 2)

    async def say(self, text):
        self.writer.write(f"{text}\n".encode())

    async def whisper(self, text):
        await self.say(f"/msg {text}")

    async def close(self):
        self.writer.close()
        await self.reading

    async def _read_lines(self, reader):
        with contextlib.suppress(ConnectionError):
            async for data in reader:
                self.raw.append(line := data.decode().removesuffix("\n"))
                if said := re.fullmatch(r"\[(bot|private)\] (.*)", line):
                    self.receive(said[2], private=said[1] == "private")
