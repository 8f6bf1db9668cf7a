"""The IRC adapter's face to the runtime."""

import asyncio
import logging
import re
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from cluesome_adapters.irc import settings, wire
from cluesome_adapters.irc.check import check
from cluesome_adapters.irc.client import Client
from cluesome_adapters.irc.listener import Listener
from cluesome_adapters.irc.login import register
from cluesome_chat.adapter import Adapter, Fatal, Finding, Link, Message, Options, Person, Span

log = logging.getLogger(__name__)

_NICK_RETRY_SECONDS = 60


class IrcAdapter(Adapter):
    send_burst = 5
    send_rate = 0.5

    def __init__(self, options: Options) -> None:
        self._settings = settings.read(options)
        self.rooms = self._settings.rooms
        self._seats: dict[str, Sequence[Person]] = {}
        self._listener: Listener | None = None
        self._has_worked = False

    async def run(self, link: Link) -> None:
        client = Client(self._settings, self._settings.nick, link.charge)
        try:
            await client.connect()
            welcome = await register(client)
            self._has_worked = True
            log.info("%s: connected as %s", self._settings.host, client.nick)
            self._listener = Listener(client, link, self._seats)
            self._listener.began = welcome.tags.get("time", "")
            await self._listen(self._listener)
        except Fatal as error:
            # The same settings worked before, so more likely the network's services are down.
            raise ConnectionError(error) if self._has_worked else error from None
        finally:
            self._listener = None
            client.close("Games are saved, and go on when I am back")

    async def send(self, message: Message) -> None:
        listener = self._connected()
        if target := self._target(message):
            # A nick may have grown since `split`.
            for line in wire.split(message.text, listener.client.room_for_text(target)):
                listener.client.send(f"PRIVMSG {target} :{line}")

    def split(self, message: Message) -> Sequence[Message]:
        """No bold or colour: some channels refuse it, and it hides the phrases from scripts."""
        if self._listener is None:
            return [message]
        client = self._listener.client
        contact = f" (/msg {client.nick})" if message.room else ""
        text = "\n".join(
            _lead(line[0]) + "".join(s.text + contact * (s.kind == "contact") for s in line)
            for line in message.lines
        )
        # Lines are run together, so one that ends in an example needs a mark where it stops.
        text = re.sub(r"(?<![.!:])\n", " |\n", text)
        parts = wire.split(text, client.room_for_text(self._target(message) or ""))
        return [evolve(message, lines=((Span("text", part),),)) for part in parts]

    def seat(self, room: str, players: Sequence[Person]) -> None:
        self._seats[room] = players
        for channel in self._listener.channels.values() if self._listener else ():
            channel.changed.set()

    async def ping(self) -> None:
        await self._connected().client.ping()

    async def check(self, data_dir: Path) -> Sequence[Finding]:
        return await check(self._settings)

    async def _listen(self, listener: Listener) -> None:
        channels = listener.channels.values()
        chores = [chore for c in channels for chore in (c.keep_joined(), c.keep_voices())]
        tasks = [asyncio.create_task(chore) for chore in (*chores, _keep_nick(listener.client))]
        try:
            while True:
                listener.handle(await listener.client.next_line())
        finally:
            for task in tasks:
                task.cancel()
            for channel in channels:
                channel.cancel_hold()

    def _connected(self) -> Listener:
        if self._listener is None:
            raise ConnectionError("not connected")
        return self._listener

    def _target(self, message: Message) -> str | None:
        """Looked up at the last moment, so that a secret goes to whoever the person is now."""
        return message.room or self._connected().nick_of(message.person or "")


async def _keep_nick(client: Client) -> None:
    while True:
        await asyncio.sleep(_NICK_RETRY_SECONDS)
        client.take_back_nick()


def _lead(first: Span) -> str:
    """A name from another network, like "Bot: quit", must not begin a line and command a bot."""
    theirs = first.kind not in ("text", "strong")
    return "» " if theirs and not re.fullmatch(r"\w[\w\[-`{-}-]*", first.text) else ""
