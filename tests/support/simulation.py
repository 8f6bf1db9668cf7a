"""The whole bot with a fake clock and an in-memory network, driven one line at a time."""

import asyncio
import json
import random
import sqlite3
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from cluesome_chat.adapter import Adapter, Heard, Person
from cluesome_chat.game import judging, papers, scoring
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.settings import Settings
from cluesome_chat.match import Table
from cluesome_chat.runtime.bot import Bot
from cluesome_chat.runtime.config.loading import Config, ConnectionConfig
from cluesome_chat.runtime.export import document
from cluesome_chat.runtime.fast_forward import FastForwardLoop
from cluesome_chat.runtime.storage import database
from cluesome_chat.runtime.storage.store import Store
from cluesome_chat.wording import replies
from cluesome_chat.wording.refusals import refusal
from cluesome_chat.wording.text import listed, plain
from tests.support.script import NAMES

ROOM = "#room"
# The benchmarks also simulate games in other threads.
_MIGRATED = database.migrate(sqlite3.connect(":memory:", check_same_thread=False))


def empty_database():
    """A copy is much quicker than running the migrations for each test."""
    db = sqlite3.connect(":memory:")
    _MIGRATED.backup(db)
    return database.migrate(db)


def words(sentence, *names):
    """A sentence from the wording package, or that for a `Reason` and the players it names."""
    is_reason = isinstance(sentence, Reason)
    return plain(refusal(sentence, listed(names)) if is_reason else sentence, "en")


def has_apology(said):
    return words(replies.MOVE_FAILED) in said or words(replies.STEP_FAILED) in said


class Said(str):
    """What the bot said during one action, with the game's events meanwhile."""

    happened = ()

    def events(self, kind):
        """There are none if nothing was said, so that an event which goes untold fails its test."""
        return [event for event in self.happened if self and isinstance(event, kind)]


class Sent(NamedTuple):
    connection: str
    to: str
    text: str
    at: float
    message: object


class MemoryAdapter(Adapter):
    def __init__(self, name, sent, rooms=(ROOM,), split=None):
        self.name, self.sent, self.rooms, self._split = name, sent, rooms, split
        self.people = {}
        self.send_seconds = 0
        self.closed_until = {}
        self.stalled = False
        self.lags = {}
        self.lossy = set()

    def lag(self, person):
        return self.lags.get(person, 0)

    def may_lose(self, person):
        return person in self.lossy

    async def run(self, link):
        self.link = link
        for room in self.rooms:
            self.rejoin(room)
        await asyncio.Event().wait()

    def rejoin(self, room=ROOM):
        self.link.joined(room, [p for p in self.people.values() if room in p.rooms])

    def split(self, message):
        return self._split(message) if self._split else [message]

    def delay(self, message):
        until = self.closed_until.get(message.room or message.person, 0)
        return max(0, until - asyncio.get_running_loop().time())

    async def send(self, message):
        if self.send_seconds:
            await asyncio.sleep(self.send_seconds)
        now = asyncio.get_running_loop().time()
        self.sent.append(
            Sent(self.name, message.room or message.person, message.text, now, message)
        )

    async def ping(self):
        if self.stalled:
            await asyncio.sleep(10)
            self.stalled = False
            raise ConnectionError("stalled")


class Simulation:
    """Each method that acts returns all that the bot then said, to anyone."""

    open = []  # noqa: RUF012 - closed after each test

    def __init__(
        self, networks=("net",), rooms=(ROOM,), limit=(1000, 1000), split=None, db=None,
        prefix="!", seed=1, deck=(), **settings,
    ):  # fmt: skip
        self.loop = FastForwardLoop()
        self.db = db or empty_database()
        self.store = Store(self.db)
        self.sent, self._happened = [], []
        self.adapters = {name: MemoryAdapter(name, self.sent, rooms, split) for name in networks}
        self.homes = {}
        keys = [f"{network}/{room}" for network in networks for room in rooms]
        tables = [Table(key, (key,), Settings(**settings), tuple(deck)) for key in keys]
        if len(networks) > 1:
            tables = [Table("linked", tuple(keys), Settings(**settings))]
        connections = {n: ConnectionConfig(a, *limit, {}) for n, a in self.adapters.items()}
        self.config = Config(Path("unused"), prefix, connections, tuple(tables))
        self._chance = random.Random(seed)
        self.open.append(self)
        self.boot()

    def boot(self):
        async def start():
            self.bot = Bot(self.store, lambda: self._chance.getrandbits(64))
            self.bot._epoch = 1_800_000_000  # So that the fake clock runs on across a crash.
            keep = self.bot.moderator.keep
            self.bot.moderator.keep = lambda tx: self._happened.extend(tx.happened) or keep(tx)
            await self.bot.configure(self.config)

        mark = len(self.sent)
        self.loop.run_until_complete(start())
        self.wait(0.001)
        return self._since(mark)

    def crash(self):
        """Stop without a word or a write, as a killed process does."""
        self.bot._stopping = True
        for connection in self.bot.connections.values():
            connection.outbox.clear()
        self.loop.run_until_complete(self.bot.stop())

    def close(self):
        self.open.remove(self)
        self.crash()
        self.loop.close()

    def do(self, action, seconds=0.001):
        async def run():
            action()
            await asyncio.sleep(seconds)

        mark = len(self.sent)
        self.loop.run_until_complete(run())
        said = Said(self._since(mark))
        said.happened, self._happened = self._happened, []
        return said

    def wait(self, seconds):
        return self.do(lambda: None, seconds)

    def adapter(self, who):
        return self.adapters[self.homes.setdefault(who, next(iter(self.adapters)))]

    def person(self, who):
        new = Person(id=who, name=who, rooms=frozenset([ROOM]), verified=True)
        return self.adapter(who).people.setdefault(who, new)

    def change(self, who, was="", **changes):
        person = self.adapter(who).people[who] = evolve(self.person(who), **changes)
        return self.do(lambda: self.adapter(who).link.seen(person, was=was))

    def disconnect(self, who):
        return self.change(who, rooms=frozenset())

    def reconnect(self, who):
        return self.change(who, rooms=frozenset([ROOM]))

    def say(self, who, text, room=ROOM, **details):
        heard = Heard(person=self.person(who), text=text, room=room, **details)
        return self.do(lambda: self.adapter(who).link.heard(heard))

    def whisper(self, who, text, **details):
        return self.say(who, text, None, **details)

    def told(self, destination):
        return "\n".join(sent.text for sent in self.sent if sent.to == destination)

    def _since(self, mark):
        return "\n".join(sent.text for sent in self.sent[mark:])

    @property
    def room(self):
        return self.told(ROOM)

    @property
    def match(self):
        return self.bot.moderator.match_at(self.config.tables[0].name)

    @property
    def game(self):
        return self.match.game

    def who(self, seat):
        return self.match.players[seat].id.partition("/")[2]

    def seat(self, who):
        return self.match.seat_of(f"{self.adapter(who).name}/{who}")

    def undealt(self, who):
        return [self.game.slips[slip].text for slip in self.game.undealt(self.seat(who))]

    def hand(self, who):
        return [self.game.slips[slip].text for slip in self.game.hand(self.seat(who))]

    @property
    def present(self):
        return [self.who(seat) for seat in self.game.present]

    @property
    def host(self):
        return self.who(self.game.host)

    @property
    def giver(self):
        return self.who(self.game.turn.giver)

    @property
    def author(self):
        return self.who(self.game.slips[self.game.turn.slip].author)

    @property
    def slip(self):
        return self.game.slips[self.game.turn.slip].text

    @property
    def judge(self):
        return self.who(judging.judge_of(self.game, self.game.running or self.game.clues[-1]))

    @property
    def held(self):
        """Each guesser's answer so far, with its bet."""
        answers = {self.who(p.seat): papers.held(p.lines) for p in self.game.turn.papers}
        return {who: (answer.text, answer.bet) for who, answer in answers.items() if answer}

    @property
    def guessers(self):
        return [self.who(seat) for seat in self.game.running.guessers]

    @property
    def solvers(self):
        """Who was right on the last clue, and whether each had bet."""
        return {self.who(a.seat): a.bet for a in self.game.clues[-1].answers if a.right}

    @property
    def tally(self):
        """How many were right on the last clue, and of how many."""
        return len(self.solvers), len(self.game.clues[-1].guessers)

    @property
    def scores(self):
        return {self.who(s): n for s, n in scoring.standings(self.game).items() if n}

    def export(self):
        return json.loads("".join(document.chunks(self.store.every_game())))

    def sit(self, names):
        for name in names:
            self.say(name, "!join")
            if self.game.collects_slips:
                self.whisper(
                    name, "; ".join(f"{name} {w}" for w in ("apple", "bread", "cocoa", "dates"))
                )
        return self

    def start(self, players=8):
        self.sit(NAMES[:players])
        self.say(self.host, "!start")
        for name in NAMES[:players] if self.game.honor else ():
            self.say(name, "!ready")
        return self

    def start_with_slip(self, text, players=5):
        """Play up to the first prompt, with this as the secret slip."""
        for name in NAMES[:players]:
            self.say(name, "!join")
            if self.game.collects_slips:
                self.whisper(name, f"!slip {text}")
        self.say(self.host, "!start now")
        if self.game.honor:
            self.say(self.host, "!start now")
            self.whisper(self.giver, f"!pick {self.who(self.game.circle[-1])} {text}")
        while not self.game.honor and self.hand(self.giver)[0] != text:
            self.say(self.host, "!skip")
        self.clue()
        return self

    def pick(self):
        slip = self.game.slips[self.game.hand(self.game.turn.giver)[0]]
        choice = slip.number
        if self.game.honor:
            choice = f"{self.who(slip.author)} {self.who(slip.author)} for {self.giver}"
        return self.whisper(self.giver, f"!pick {choice}")

    def clue(self, text="a hint"):
        if self.game.turn.slip is None:
            self.pick()
        return self.say(self.giver, f"!clue {text}")

    def answer(self, right, wrong="yurt"):
        """The first `right` guessers get it. Returns what is said up to the reveal."""
        mark, slip = len(self.sent), self.slip
        if self.game.countdown:
            self.wait(self.game.settings.answer_seconds)
        for place, name in enumerate(self.guessers):
            speak = self.say if self.game.countdown else self.whisper
            speak(name, slip if place < right else wrong)
        self.wait(3)
        return self._since(mark)

    def play(self, right, wrong="yurt"):
        self.clue()
        return self.answer(right, wrong)

    def finish(self):
        while not self.game.over:
            self.play(1)
        return self
