"""The Matrix adapter, as the bot sees it."""

import time
from collections.abc import Sequence
from contextlib import aclosing, closing
from pathlib import Path

from cluesome_adapters.matrix.account.discovery import locate
from cluesome_adapters.matrix.account.login import REVOKED, sign_in
from cluesome_adapters.matrix.check import check
from cluesome_adapters.matrix.client.api import ApiError, Homeserver, LoggedOut
from cluesome_adapters.matrix.client.settings import read_settings
from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.connection import Connection
from cluesome_adapters.matrix.messages.writing import split
from cluesome_adapters.matrix.rooms.players import Players
from cluesome_chat.adapter import (
    Adapter,
    Fatal,
    Finding,
    Heard,
    Link,
    Message,
    Options,
    Person,
    Throttled,
)


class MatrixAdapter(Adapter):
    # Synapse's defaults, which hold for the account across all of its rooms.
    send_burst = 10
    send_rate = 0.2
    direct_rooms = True

    def __init__(self, options: Options) -> None:
        self._settings = read_settings(options)
        self.rooms = self._settings.rooms
        self._store = Store()
        self._players = Players()
        self._connection: Connection | None = None

    async def run(self, link: Link) -> None:
        settings, store = self._settings, self._store
        store.open(link.data_dir)
        try:
            with closing(store):
                async with aclosing(Homeserver(settings.ca_file)) as server:
                    await locate(server, settings, store.all("login"))
                    encryption = await sign_in(server, store, settings)
                    self._connection = Connection(
                        settings, server, store, encryption, link, self._players
                    )
                    await self._connection.run()
        except LoggedOut:
            if settings.password:
                raise
            raise Fatal(f"{settings.user} was logged out: {REVOKED}") from None
        except ApiError as refusal:
            raise ConnectionError(f"{server.url} refused the bot: {refusal}") from None
        except Throttled:
            raise ConnectionError(f"{server.url} is limiting the bot's requests") from None
        finally:
            self._connection = None

    async def send(self, message: Message) -> None:
        await self._connected().send(message)

    def split(self, message: Message) -> Sequence[Message]:
        return split(message)

    def cost(self, message: Message) -> float:
        """A private message that must be held costs nothing now, and a send when it is released."""
        connection = self._connection
        is_held = (
            message.person and connection and not connection.roster.joined_room(message.person)
        )
        return 0 if is_held else 1

    def lag(self, person: str) -> float:
        return self._connection.timing.lag(person, time.time()) if self._connection else 0

    def expect(self, person: str) -> None:
        self._players.expected.add(person)
        self._wake_jobs()

    def seat(self, room: str, players: Sequence[Person]) -> None:
        self._players.seat(room, players)
        self._wake_jobs()

    def acknowledge(self, message: Heard) -> bool:
        return self._connection is not None and self._connection.mark_read(message.id)

    async def ping(self) -> None:
        await self._connected().ping()

    async def check(self, data_dir: Path) -> Sequence[Finding]:
        return await check(self._settings, data_dir)

    def _wake_jobs(self) -> None:
        if self._connection:
            self._connection.roster.changed.fire()

    def _connected(self) -> Connection:
        if self._connection is None:
            raise ConnectionError(f"{self._settings.user} is not connected")
        return self._connection
