"""Runs one adapter with no game behind it, and records what it reports."""

import asyncio
import contextlib
import uuid

from cluesome_chat.adapter import Message, Span
from cluesome_chat.runtime.config.file import ConfigFile
from cluesome_chat.runtime.config.options import TableOptions
from tests.support.clients import until


def build(adapter_class, table, folder):
    source = ConfigFile(folder / "config.toml", "")
    adapter = adapter_class(TableOptions(source, (), table))
    assert source.problems == []
    return adapter


def message(*spans, **fields):
    line = tuple(Span("text", span) if isinstance(span, str) else span for span in spans)
    return Message(lines=(line,), id=uuid.uuid4().hex, **fields)


class RecordingLink:
    def __init__(self, data_dir):
        self.data_dir = data_dir
        self.rooms = {}
        self.messages = []
        self.sightings = []
        self.advice = []
        self.spent = 0

    def joined(self, room, members):
        self.rooms[room] = list(members)

    def parted(self, room):
        self.rooms.pop(room, None)

    def heard(self, message):
        self.messages.append(message)

    def seen(self, person, *, was=""):
        self.sightings.append((person, was))

    def advise(self, person, text, *, room=None):
        self.advice.append((person, text, room))

    def translate(self, sentence, *, room=None, person=None):
        return sentence

    async def reserve(self):
        self.spent += 1

    def charge(self):
        self.spent += 1

    async def hears(self, text):
        found = await until(
            lambda: [heard for heard in self.messages if heard.text == text],
            describe=lambda: f"no {text!r} in {self.messages}",
        )
        return found[-1]


@contextlib.asynccontextmanager
async def running(adapter, data_dir):
    """Run the adapter until the block ends. The block starts once every room is joined."""
    link = RecordingLink(data_dir)
    link.task = asyncio.create_task(adapter.run(link))
    try:
        await until(lambda: link.task.done() or len(link.rooms) == len(adapter.rooms), 60)
        if link.task.done():
            link.task.result()
        yield link
    finally:
        link.task.cancel()
        await asyncio.gather(link.task, return_exceptions=True)
