"""1,000 tables of 20 in one process beside 100, in real time and with the real store on disk."""

import asyncio
import gc
import signal
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import NamedTuple

from attrs import evolve

from benchmarks import stored, usage
from benchmarks.game import ANSWER_SECONDS, CLUE_SECONDS, PICK_SECONDS
from benchmarks.players import word
from benchmarks.report import Row, compared, duration, p99, within
from cluesome_chat.adapter import Adapter, Heard, Person
from cluesome_chat.match import Table
from cluesome_chat.runtime import service
from cluesome_chat.runtime.bot import Bot
from cluesome_chat.runtime.config.loading import Config, ConnectionConfig
from cluesome_chat.runtime.storage import database
from cluesome_chat.runtime.storage.store import Store

FEW, MANY = 100, 1000
TURNS_PLAYED = 10  # Of 20, since a table's memory grows with its clues.
# Tables begin one after another over the length of a clue, and only then does the count begin.
WARM_UP_SECONDS = CLUE_SECONDS + ANSWER_SECONDS
SECONDS = 25
MOST_BYTES_A_TABLE = 150_000


class Load(NamedTuple):
    cost: float
    messages_a_second: float
    bytes_a_table: float
    lateness: list[float]


class Hall(Adapter):
    """An in-memory network whose players look at the game's state, which costs next to nothing."""

    def __init__(self, bot, tables):
        self._bot = bot
        self.rooms = [table.name.partition("/")[2] for table in tables]
        self.messages, self.lateness = 0, []
        self.open = asyncio.Event()
        self._deadlines = {}

    async def run(self, link):
        self._link = link
        for room in self.rooms:
            link.joined(room, [self._person(room, seat) for seat in self._game(room).players])
        self.open.set()
        async with asyncio.TaskGroup() as tables:
            for number, room in enumerate(self.rooms):
                tables.create_task(self._play(room, WARM_UP_SECONDS * number / len(self.rooms)))

    async def send(self, message):
        if message.room in self._deadlines and "Points:" in message.text:
            deadline, revealed = self._deadlines.pop(message.room)
            self.lateness.append(self._bot.now() - deadline)
            revealed.set()

    async def _play(self, room, delay):
        await asyncio.sleep(delay)
        while not (game := self._game(room)).over:
            giver, slip = game.turn.giver, game.slips[game.hand(game.turn.giver)[0]]
            self._hear(room, giver, f"!pick {slip.number}")
            await asyncio.sleep(CLUE_SECONDS - PICK_SECONDS)
            self._hear(room, giver, "Where a keeper works nights", in_room=True)
            self._hear(room, giver, "stop", in_room=True)
            guessers = list(self._game(room).running.guessers)
            del guessers[len(game.clues) % len(guessers)]  # So that the clock runs out.
            for seat in guessers:
                await asyncio.sleep((ANSWER_SECONDS - 2) / len(guessers))
                self._hear(room, seat, slip.text if seat == guessers[0] else word())
                if seat == guessers[0]:
                    revealed = asyncio.Event()
                    self._deadlines[room] = self._game(room).deadline, revealed
            await revealed.wait()
            await asyncio.sleep(PICK_SECONDS)

    def _hear(self, room, seat, text, in_room=False):
        self.messages += 1
        person = self._person(room, seat)
        self._link.heard(Heard(person=person, text=text, room=room if in_room else None))

    def _game(self, room):
        return self._bot.moderator.match_at(f"net/{room}").game

    def _person(self, room, seat):
        player = self._bot.moderator.match_at(f"net/{room}").players[seat]
        return Person(
            id=player.id.partition("/")[2], name=player.name, rooms=frozenset([room]), verified=True
        )


async def load_of(data_dir):
    with database.for_running(data_dir) as db:
        gc.collect()
        empty = usage.resident_bytes()
        bot = Bot(Store(db))
        tables = [Table(m.table, m.rooms, m.game.settings) for m in Store(db).running()]
        hall = Hall(bot, tables)
        connections = {"net": ConnectionConfig(hall, 10**6, 10**6, {})}
        config = Config(data_dir, "!", connections, tuple(tables))
        serving = asyncio.create_task(service.serve(bot, lambda: config, config))
        await hall.open.wait()
        await asyncio.sleep(WARM_UP_SECONDS)
        hall.messages, hall.lateness, cpu = 0, [], time.process_time()
        await asyncio.sleep(SECONDS)
        load = Load(
            (time.process_time() - cpu) / hall.messages,
            hall.messages / SECONDS,
            (usage.resident_bytes() - empty) / len(tables),
            list(hall.lateness),
        )
        signal.raise_signal(signal.SIGTERM)
        await serving
    return load


def run_hall(data_dir):
    return asyncio.run(load_of(data_dir))


def copy_at(match, number):
    table = f"net/#room{number}"
    players = tuple(evolve(player, id=f"{player.id}{number}") for player in match.players)
    return evolve(match, id=f"{number:016x}", table=table, rooms=(table,), players=players)


async def measure(folder):
    halfway = await stored.played(20, TURNS_PLAYED)
    for count in FEW, MANY:
        stored.save(folder / str(count), (copy_at(halfway, number) for number in range(count)))
    # At the same time, so that both meet the same machine, but each with its own memory.
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        few, many = pool.map(run_hall, [folder / str(FEW), folder / str(MANY)])
    where = f"{MANY:,} tables"
    cost = f"{where}, {many.messages_a_second:.0f} messages a second: CPU for each"
    return [
        compared(cost, many.cost, f"{FEW} tables", few.cost, 1.2),
        Row(
            f"{where}: memory for each",
            f"{many.bytes_a_table / 1000:.0f} kB",
            target=f"≤ {MOST_BYTES_A_TABLE // 1000} kB",
            met=many.bytes_a_table <= MOST_BYTES_A_TABLE,
        ),
        within(f"{where}: reveal after its deadline, p99", p99(many.lateness), 0.05),
        Row(f"{where}: reveal after its deadline, worst", duration(max(many.lateness))),
    ]
