"""A room in the terminal, with one person and six scripted players, or seven scripted players."""

import asyncio
import os
import random
import re
import shutil
import sys
import textwrap

from cluesome_adapters.console.deck import DECK
from cluesome_adapters.console.mates import Mate
from cluesome_chat.adapter import Adapter, Heard, Link, Message, Options, Person

_ROOM = "terminal"
_MATES = ("Ada", "Bo", "Cy", "Dot", "Eve", "Fay")
_LEARNER, _STAND_IN = "Sam", "Gus"
_THINKING_SECONDS = 1.5
_INTRODUCTION = (
    f"You are {_LEARNER}. The other six players are scripted: they know a small deck of things, "
    "and guess from the words in your clue. Type what the bot asks for. I send it to the room or "
    "in private, as a player would. Ctrl-D quits. Begin with: !join"
)


class ConsoleAdapter(Adapter):
    rooms = (_ROOM,)
    send_burst = 1000
    send_rate = 1000

    def __init__(self, options: Options) -> None:
        self._auto = options.flag("auto", False)
        chance = random.Random(options.integer("seed", 0, 0, 2**31))
        items = chance.sample(sorted(DECK), len(DECK))
        names = (*_MATES, _STAND_IN) if self._auto else _MATES
        self._mates = [Mate(n, items[4 * i : 4 * i + 4], chance) for i, n in enumerate(names)]
        self._you = _STAND_IN if self._auto else _LEARNER
        self._cluing = False
        self._typed = b""
        # Each is a pause, who then speaks, what they say and whether in private. None ends it all.
        self._script: asyncio.Queue[tuple[float, str, str, bool] | None] = asyncio.Queue()

    async def run(self, link: Link) -> None:
        names = dict.fromkeys([*(mate.name for mate in self._mates), self._you])
        people = {name: Person(id=name, name=name, rooms=frozenset(self.rooms)) for name in names}
        self._link, self._people = link, people
        link.joined(_ROOM, list(people.values()))
        if self._auto:
            _show(f"A sample game. All seven players are scripted; you see what {self._you} sees.")
            self._script.put_nowait((0, self._you, "!join", False))
        else:
            _show(_INTRODUCTION)
            asyncio.get_running_loop().add_reader(sys.stdin, self._read_keyboard)
        while cue := await self._script.get():
            pause, name, said, private = cue
            await asyncio.sleep(pause)
            if name == self._you or not private:
                _show(f"[{name}, in private] {said}" if private else f"<{name}> {said}")
            self._speak(name, said, private)

    async def send(self, message: Message) -> None:
        said, private = message.text, message.room is None
        if message.person in (None, self._you):
            _show(f"[Bot, in private] {said}" if private else f"<Bot> {said}")
        if re.search(r"(?m)^(Answer now|Turn \d|Too \w+:|.*, give (your|another) clue)", said):
            self._cluing = bool(re.search(rf"{self._you}, give (your|another) clue", said))
        for mate in self._mates:
            if message.person in (None, mate.name):
                for reply, in_private in mate.react(said, private):
                    if (mate.name, reply) != (self._you, "!join"):
                        pause = 0.2 if in_private or reply == "!join" else _THINKING_SECONDS
                        self._script.put_nowait((pause, mate.name, reply, in_private))
        if self._auto and "All 7 are ready" in said:
            self._script.put_nowait((0, self._you, "!start", False))
        if re.search("(?m)^Game over", said):
            self._script.put_nowait(None)

    def _read_keyboard(self) -> None:
        data = os.read(sys.stdin.fileno(), 4096)
        if not data:
            asyncio.get_running_loop().remove_reader(sys.stdin)
            self._script.put_nowait(None)
        *lines, self._typed = (self._typed + data).split(b"\n")
        for line in lines:
            said = line.decode(errors="replace").strip()
            secret = re.match(r"(?i)!(slip|fix|pick|answer|bet|hand)\b", said)
            self._speak(self._you, said, bool(secret) or not (self._cluing or said.startswith("!")))

    def _speak(self, name: str, said: str, private: bool) -> None:
        self._link.heard(
            Heard(person=self._people[name], text=said, room=None if private else _ROOM)
        )


def _show(text: str) -> None:
    width = shutil.get_terminal_size((100, 24)).columns if sys.stdout.isatty() else 10_000
    for number, line in enumerate(text.split("\n")):
        indent = "      "
        shown = textwrap.fill(
            line, width, initial_indent=indent * bool(number), subsequent_indent=indent
        )
        try:
            print(shown, flush=True)
        except BrokenPipeError:
            raise SystemExit(0) from None
