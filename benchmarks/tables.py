"""One clue at each of 1,000 tables of 20, beside 100, with the real store on disk."""

import asyncio
import gc
import time

from attrs import evolve

from benchmarks import stored, usage
from benchmarks.game import Pace
from benchmarks.report import Row, compared
from cluesome_chat.adapter import Person
from cluesome_chat.ids import local_part
from cluesome_chat.runtime.storage import database
from tests.support.simulation import Simulation


class Hall(Simulation):
    """Every stored game's players are in its room. `match` is the one at `table`."""

    @property
    def match(self):
        return self.bot.moderator.match_at(self.table)

    def boot(self):
        for match in self.store.running():
            for player in match.players:
                who, rooms = local_part(player.id), frozenset([local_part(match.table)])
                self.adapter(who).people[who] = Person(id=who, name=player.name, rooms=rooms)
        return super().boot()


def copy_at(match, number):
    table = f"net/#room{number}"
    players = tuple(evolve(player, id=f"{player.id}{number}") for player in match.players)
    return evolve(match, id=f"{number:016x}", table=table, rooms=(table,), players=players)


def load(data_dir, match, count):
    """For one table: the CPU time and the real time that a clue takes, and the memory."""
    stored.save(data_dir, (copy_at(match, number) for number in range(count)))
    with database.for_running(data_dir) as db:
        empty = usage.resident_bytes()
        hall = Hall(rooms=[f"#room{number}" for number in range(count)], limit=(1e6, 1e6), db=db)
        gc.freeze()  # The service makes full collections rare.
        cpu, began = time.process_time(), time.monotonic()
        for table in hall.config.tables:
            hall.table = table.name
            hall.pick()
            hall.say(hall.giver, "!clue a hint", local_part(table.name))
            for place, name in enumerate(hall.guessers):
                hall.whisper(name, "yurt" if place else hall.slip)
            hall.sent.clear()
        assert "Cluesome!" in hall.wait(5)
        spent = time.process_time() - cpu, time.monotonic() - began, usage.resident_bytes() - empty
        hall.close()
        gc.unfreeze()
    return [amount / count for amount in spent]


async def measure(folder, count=1000):
    halfway = await stored.played(players=20, turns=10)  # A table's memory grows with its clues.
    cpu, seconds, size = await asyncio.to_thread(load, folder / "many", halfway, count)
    cpu_of_few, _, _ = await asyncio.to_thread(load, folder / "few", halfway, count // 10)
    where, clue_seconds = f"{count:,} tables", Pace().clue + Pace().answer_seconds
    return [
        compared(f"{where}: CPU for a clue", cpu, f"{count // 10} tables", cpu_of_few, 1.2),
        Row(f"{where}: memory", f"{size / 1000:.0f} kB", target="≤ 150 kB", met=size <= 150_000),
        Row("Tables that would keep one process busy", f"{clue_seconds / seconds:.0f}"),
    ]
