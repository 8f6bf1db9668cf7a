"""One room on each network, and the few things that the contract tests do differently there."""

import contextlib
import socket

from cluesome_adapters.irc.adapter import IrcAdapter
from cluesome_adapters.matrix.adapter import MatrixAdapter
from tests.contract.tcp import TcpAdapter
from tests.support.clients import until
from tests.support.link import build, running


class Venue:
    def __init__(self, network, folder):
        self.network, self.data_dir = network, folder / "data"

    async def open(self):
        self.room = await self.network.room()
        table = self.network.connection(self.room)
        self.adapter = build(self.adapter_class, table, self.data_dir.parent)
        return self

    def running(self):
        return running(self.adapter, self.data_dir)

    async def arrive(self, link, name):
        """A new client in the room, with the adapter's idea of them in `person`."""
        (client,) = await self.network.clients([name], self.room)
        await client.say(f"{name} is here")
        client.person = (await link.hears(f"{name} is here")).person
        return client

    async def early_comers(self):
        return await self.network.clients(["Early"], self.room)

    async def leave(self, client):
        await client.close()

    async def say(self, message):
        for part in self.adapter.split(message):
            await self.adapter.send(part)

    @contextlib.asynccontextmanager
    async def outage(self):
        """Takes the server from under the running adapter, and gives what that made it raise."""
        try:
            async with self.running() as link:
                self.network.server.stop()
                await until(link.task.done, 60)
            yield link.task.exception()
        finally:
            if self.network.server.child.poll() is not None:
                self.network.server.start()


class IrcVenue(Venue):
    adapter_class = IrcAdapter

    def live_markup(self, client):
        return [line.text for line in client.lines if not line.text.isprintable()]


class MatrixVenue(Venue):
    adapter_class = MatrixAdapter

    async def leave(self, client):
        await client.account.call("POST", f"rooms/{client.room_id}/leave")

    def live_markup(self, client):
        return [
            content
            for content in client.contents
            if content["m.mentions"] or "<" in content["formatted_body"].replace("<br>", "")
        ]


class TcpVenue(Venue):
    """The adapter is its own server: nobody is there before it, and only its port can be lost."""

    adapter_class = TcpAdapter

    async def early_comers(self):
        return []

    def live_markup(self, client):
        forged = [line for line in client.raw if line.startswith("QUIT")]
        return forged + [line for line in client.raw if not line.isprintable()]

    @contextlib.asynccontextmanager
    async def outage(self):
        with socket.create_server(("127.0.0.1", self.network.port)):
            try:
                async with self.running():
                    error = None
            except OSError as raised:
                error = raised
            yield error
