"""A one-room line chat on loopback. Play with `nc 127.0.0.1 7654`."""

import asyncio
import re
import socket
import uuid
from contextlib import closing, suppress

from attrs import evolve, frozen

from cluesome_chat.adapter import Adapter, Heard, Link, Message, Options, Person, Span

ROOM = "lounge"
LONGEST_PART = 2000
MOST_UNREAD_BYTES = 1_000_000


@frozen
class Guest:
    name: str
    writer: asyncio.StreamWriter

    def show(self, line: str) -> None:
        # With no line break or escape code, a player's text cannot pass for another line.
        plain = "".join(character if character.isprintable() else " " for character in line)
        if self.writer.transport.get_write_buffer_size() > MOST_UNREAD_BYTES:
            self.writer.transport.abort()  # Waiting for one guest would hold up the others.
        elif not self.writer.is_closing():
            self.writer.write(f"{plain}\n".encode())


class TcpAdapter(Adapter):
    rooms = (ROOM,)
    send_burst = 100
    send_rate = 100.0

    def __init__(self, options: Options) -> None:
        self._port = options.integer("port", 7654, 1, 65535)
        self._guests: dict[str, Guest] = {}

    async def run(self, link: Link) -> None:
        with socket.create_server(("127.0.0.1", self._port)) as door:
            door.setblocking(False)
            link.joined(ROOM, [])
            async with asyncio.TaskGroup() as visits:
                while True:
                    caller, _ = await asyncio.get_running_loop().sock_accept(door)
                    visits.create_task(self._admit(link, caller))

    async def _admit(self, link: Link, caller: socket.socket) -> None:
        reader, writer = await asyncio.open_connection(sock=caller)
        # A reset or an endless line ends one visit, and not the whole chat.
        with closing(writer), suppress(OSError, ValueError):
            writer.write(b"Your name?\n")
            guest = Guest((await reader.readline()).decode(errors="replace").strip(), writer)
            if not re.fullmatch(r"[A-Za-z0-9]{1,20}", guest.name):
                guest.show("A name is 1 to 20 letters or digits.")
            elif any(other.name.lower() == guest.name.lower() for other in self._guests.values()):
                guest.show("That name is taken.")
            else:
                await self._listen(link, guest, reader)

    async def _listen(self, link: Link, guest: Guest, reader: asyncio.StreamReader) -> None:
        # Anyone can type any name, so the id, and with it the seat, belongs to this visit alone.
        person = Person(id=uuid.uuid4().hex, name=guest.name, rooms=frozenset([ROOM]))
        self._guests[person.id] = guest
        try:
            guest.show("Welcome. Type !help. Start a line with /msg to tell the bot alone.")
            link.seen(person)
            async for line in reader:
                text = line.decode(errors="replace").strip()
                if text.startswith("/"):  # So that a mistyped /msg does not give a secret away.
                    link.heard(Heard(person=person, text=text.partition(" ")[2]))
                else:
                    for other in self._guests.values():
                        if other is not guest:
                            other.show(f"<{guest.name}> {text}")
                    link.heard(Heard(person=person, text=text, room=ROOM))
        finally:
            del self._guests[person.id]
            link.seen(evolve(person, rooms=frozenset()))

    def split(self, message: Message) -> list[Message]:
        text = message.text
        parts = (text[at : at + LONGEST_PART] for at in range(0, len(text), LONGEST_PART))
        return [evolve(message, lines=((Span("quote", part),),)) for part in parts]

    async def send(self, message: Message) -> None:
        for person, guest in self._guests.items():
            if message.room or person == message.person:
                for line in message.text.split("\n"):
                    guest.show(f"[{'bot' if message.room else 'private'}] {line}")
