"""Several tables, or one noisy person, on one connection's default limit, on a simulated clock."""

import asyncio
import itertools
import random

from benchmarks.game import Game, Pace
from benchmarks.players import Player
from benchmarks.report import Row, compared, within
from benchmarks.simulated import InstantIrc, InstantMatrix, simulate
from cluesome_chat.runtime.outbox.capacity import games_at_full_pace
from tests.support.script import NAMES

QUIET_SECONDS = 600  # So that each run starts with a full rate limit.
PACE = Pace()


class LongAnswers(Game):
    def answers(self, slip, solved):
        chinese = ("".join(map(chr, random.sample(range(0x4E00, 0x9FA0), 80))) for _ in range(20))
        return [slip, *chinese] if solved else chinese


def names_for(table, players=10):
    return [f"{name}{table}" for name in NAMES[:players]]


async def many_tables(kind, count, clues):
    """The games, and the longest that one of three commands in another room waited."""
    rooms = {f"#table{number}": names_for(number) for number in range(count)}
    network = kind({**rooms, "#idle": ["Una", "Vic"]})
    games = [Game(network.clients_in(room), PACE) for room in rooms]
    una, vic = map(Player, network.clients_in("#idle"))

    async def play(place, game):
        await asyncio.sleep(7 * place)  # So that the tables are not in step.
        await game.play(clues)

    async with network.with_bot(), asyncio.TaskGroup() as tasks:
        await asyncio.gather(*(game.gather() for game in games))
        await asyncio.sleep(QUIET_SECONDS)
        for place, game in enumerate(games):
            tasks.create_task(play(place, game))
        waits = []
        commands = [(una, "!status", "."), (una, "!join", "opened"), (vic, "!join", "joined")]
        for player, command, reply in commands:
            await asyncio.sleep(100)
            waits.append(await player.round_trip(command, reply, private=False))
    return games, max(waits)


async def crowded_rows(where, kind, count, clues):
    games, reply_wait = await simulate(many_tables(kind, count, clues))
    where, lengths = f"{where}, {count} tables", [game.seconds for game in games]
    turns, clues = len(games[0].hand_waits), len(games[0].reveal_waits)
    own = clues * (PACE.clue + PACE.answer_seconds)
    if count <= games_at_full_pace(kind.send_rate):
        return [compared(f"{where}: longest game", max(lengths), "players' time", own, 1.05)]
    # A turn needs a hand and a pick, and a clue needs a prompt and a reveal.
    floor = max(own, count * 2 * (turns + clues) / kind.send_rate)
    lost = sum(game.host.count("ran out of time", private=False) for game in games)
    return [
        compared(f"{where}: longest game", max(lengths), "floor", floor, 1.2),
        compared(f"{where}: worst delay", max(lengths) - own, "least", min(lengths) - own, 1.5),
        within(f"{where}: a lone command's reply", reply_wait, 90),
        Row(f"{where}: turns lost", str(lost), target="0", met=not lost),
    ]


async def beside_noise(kind, commands, clues):
    """A game of newcomers, while the host next door types a command every second."""
    network = kind({"#table": names_for(0), "#noisy": names_for(1)})
    game, noisy = (Game(network.clients_in(room), PACE) for room in network.rooms)

    async def make_noise():
        for command in itertools.cycle(commands):
            await noisy.host.say(command)
            await asyncio.sleep(1)

    async with network.with_bot(), asyncio.TaskGroup() as tasks:
        if "!pause" in commands:
            await noisy.gather()
            await noisy.start()
        noise = tasks.create_task(make_noise())
        await asyncio.sleep(300)  # Their first few commands cost as much as anyone's.
        await game.gather()
        await game.play(clues)
        noise.cancel()
    return game


async def noise_rows(where, kind, clues):
    noises = [], ["!pause", "!resume"], ["!join", "!end"], ["!rules", "!status"]
    quiet, *games = [await simulate(beside_noise(kind, noise, clues)) for noise in noises]
    where, longest = f"{where}, beside noise", max(game.seconds for game in games)
    rows = [compared(f"{where}: game", longest, "quiet", quiet.seconds, 1.05)]
    if not kind.direct_rooms:  # There, the adapter does the welcoming.
        welcomes = min(game.count("Welcome") for game in games)
        rows.append(Row(f"{where}: welcomes", str(welcomes), target="10", met=welcomes == 10))
    return rows


async def long_answers(kind, clues):
    network = kind({"#table": names_for(0, 20)})
    game = LongAnswers(network.clients_in("#table"), PACE)
    async with network.with_bot():
        await game.gather()
        await game.play(clues)
    return round(max(game.reveal_waits), 3)


async def measure(folder, clues=16):
    rows = []
    for where, kind in {"IRC": InstantIrc, "Matrix": InstantMatrix}.items():
        for count in games_at_full_pace(kind.send_rate), 10:
            rows += await crowded_rows(where, kind, count, clues)
        rows += await noise_rows(where, kind, clues)
        late = await simulate(long_answers(kind, clues))
        rows.append(within(f"{where}, 20 long answers: the reveal is late by", late, 0.1))
    return rows
