"""A room in the terminal, with one person and six scripted players, or seven scripted players."""

import asyncio
import os
import random
import re
import shutil
import sys
import textwrap

from cluesome_adapters.console.coach import FAREWELL, HOW_TO_JUDGE, INTRODUCTION, Coach
from cluesome_adapters.console.deck import DECK
from cluesome_adapters.console.mates import Line, Mates
from cluesome_adapters.console.view import GameView, Stage
from cluesome_chat.adapter import Adapter, Heard, Link, Message, Options, Person

_ROOM = "terminal"
_NAMES = ("Ada", "Bo", "Cy", "Dot", "Eve", "Fay", "Gus")
_HOST = _NAMES[0]
_TURNS_BEFORE_YOURS = 2
_THINKING_SECONDS = 1.5
_JUDGING_SECONDS = 4
_REPLY_SECONDS = 0.2  # Time for the bot to answer one line before the next is sent.
_NO_CLUE = re.compile(r"!.*|pass|(pick )?[1-4]", re.IGNORECASE)


class ConsoleAdapter(Adapter):
    rooms = (_ROOM,)
    send_burst = 1000
    send_rate = 1000

    def __init__(self, options: Options) -> None:
        self._auto = options.flag("auto", False)
        chance = random.Random(options.integer("seed", 0, 0, 2**31))
        items = chance.sample(list(DECK.values()), len(DECK))
        self._view = GameView({name: items[4 * i : 4 * i + 4] for i, name in enumerate(_NAMES)})
        self._mates = Mates(self._view, chance)
        self._people = {n: Person(id=n, name=n, rooms=frozenset(self.rooms)) for n in _NAMES}
        self._you = ""  # The seat whose view is shown, once the circle is known.
        self._coach: Coach | None = None
        self._mates_to_move = asyncio.Event()
        self._typed: asyncio.Queue[str | None] = asyncio.Queue()  # None ends the demo.
        self._unfinished_line = b""

    async def run(self, link: Link) -> None:
        self._link = link
        link.joined(_ROOM, list(self._people.values()))
        for line in self._mates.fill_lobby():
            self._speak(line)
        await asyncio.sleep(_REPLY_SECONDS)
        if not self._auto:
            _remark(INTRODUCTION)
            asyncio.get_running_loop().add_reader(sys.stdin, self._read_keyboard)
            if await self._typed.get() is None:
                return
        self._speak(Line(_HOST, "!start"))
        async with asyncio.TaskGroup() as tasks:
            mates = tasks.create_task(self._play_mates())
            await self._play_person()
            mates.cancel()

    async def send(self, message: Message) -> None:
        had_hand = self._you in self._view.hands
        stages = self._view.follow(message)
        if self._view.circle and not self._you:
            self._take_seat()
        if self._you and message.room:
            _show(f"<Bot> {message.text}")
        elif message.person == self._you and had_hand:  # The hand comes again when it is needed.
            _show(f"[Bot, in private] {message.text}")
        if message.person and "count as" in message.text:
            self._judge(message.person, message.text)
        for stage in stages:
            self._mates_to_move.set()
            if self._coach and (remark := self._coach.remark(stage)):
                _remark(remark)
        if Stage.OVER in stages:
            _remark(FAREWELL)
            self._typed.put_nowait(None)

    def _judge(self, judge: str, question: str) -> None:
        if judge == self._you and self._coach:
            _remark(HOW_TO_JUDGE)
            return
        if judge != self._you:
            _remark(f"The slip is {judge}'s, so I let you read what the bot asks them: {question}")
        reply = Line(judge, "yes", private=True)
        asyncio.get_running_loop().call_later(_JUDGING_SECONDS, self._speak, reply)

    def _take_seat(self) -> None:
        """Choose the person's seat, now that the circle is known: one that guesses before it gives.

        It is never the host's, since the mates could not follow all that a host may do.
        """
        later_seats = self._view.circle[_TURNS_BEFORE_YOURS:]
        self._you = next(name for name in later_seats if name != _HOST)
        if self._auto:
            _remark(f"A sample game by seven scripted players. You see what {self._you} sees.")
        else:
            self._coach = Coach(self._view, self._you)
            _remark(f"You are {self._you}.")

    async def _play_mates(self) -> None:
        while await self._mates_to_move.wait():
            await asyncio.sleep(_THINKING_SECONDS)
            self._mates_to_move.clear()
            for line in self._mates.play(self._you, plays_for_viewer=self._auto):
                self._speak(line)

    async def _play_person(self) -> None:
        while (said := await self._typed.get()) is not None:
            if not (said and self._you):
                continue
            cluing = self._view.stage is Stage.CLUING and self._view.giver == self._you
            in_room = cluing and not _NO_CLUE.fullmatch(said)
            self._speak(Line(self._you, said, private=not in_room))
            await asyncio.sleep(_REPLY_SECONDS)

    def _read_keyboard(self) -> None:
        data = os.read(sys.stdin.fileno(), 4096)
        if not data:
            asyncio.get_running_loop().remove_reader(sys.stdin)
            self._typed.put_nowait(None)
        *lines, self._unfinished_line = (self._unfinished_line + data).split(b"\n")
        for line in lines:
            self._typed.put_nowait(line.decode(errors="replace").strip())

    def _speak(self, line: Line) -> None:
        if self._you and not line.private:
            _show(f"<{line.speaker}> {line.text}")
        elif line.speaker == self._you:
            _show(f"[{line.speaker}, in private] {line.text}")
        room = None if line.private else _ROOM
        self._link.heard(Heard(person=self._people[line.speaker], text=line.text, room=room))


def _remark(text: str) -> None:
    _show(f"(Demo) {text}")


def _show(text: str) -> None:
    width = shutil.get_terminal_size((100, 24)).columns if sys.stdout.isatty() else 10_000
    for number, line in enumerate(text.split("\n")):
        indent = "      "
        shown = textwrap.fill(
            line, width, initial_indent=indent if number else "", subsequent_indent=indent
        )
        try:
            print(shown, flush=True)
        except BrokenPipeError:
            raise SystemExit(0) from None
