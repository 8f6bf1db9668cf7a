"""Several tables, or one noisy person, on one connection's default limit, on a simulated clock."""

import asyncio
import itertools
import random

from benchmarks.game import Game, Pace
from benchmarks.players import Player
from benchmarks.report import Row, on_both, ratio, within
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


async def many_tables(kind, count, clues, commands=()):
    """The games, and how long each command waited, typed in a room with no game."""
    rooms = {f"#table{number}": names_for(number) for number in range(count)}
    network = kind({**rooms, "#idle": NAMES[:3]})
    games = [Game(network.clients_in(room), PACE) for room in rooms]
    askers = map(Player, network.clients_in("#idle"))

    async def play(place, game):
        await asyncio.sleep(7 * place)  # So that the tables are not in step.
        await game.play(clues)

    async with network.with_bot(), asyncio.TaskGroup() as tasks:
        await asyncio.gather(*(game.gather() for game in games))
        await asyncio.sleep(QUIET_SECONDS)
        for place, game in enumerate(games):
            tasks.create_task(play(place, game))
        waits = []
        for player, (command, reply) in zip(askers, commands, strict=False):
            await asyncio.sleep(100)
            waits.append(await player.round_trip(command, reply, private=False))
    return games, waits


async def promised_rows(kind, clues):
    games, _ = await simulate(many_tables(kind, games_at_full_pace(kind.send_rate), clues))
    longest = max(game.seconds for game in games) / players_seconds(games[0])
    return [ratio("Tables that `check` promises: length, against players' time", longest, 1.05)]


async def crowded_rows(kind, clues, count=10):
    commands = ("!status", "No game"), ("!join", "opened"), ("!join", "joined")
    games, waits = await simulate(many_tables(kind, count, clues, commands))
    lengths, own = [game.seconds for game in games], players_seconds(games[0])
    # A turn needs a hand and a pick, and a clue needs a prompt and a reveal.
    sends = 2 * (len(games[0].hand_waits) + len(games[0].reveal_waits))
    floor = max(own, count * sends / kind.send_rate)
    spread = (max(lengths) - own) / (min(lengths) - own)
    lost = sum(game.host.count("ran out of time", private=False) for game in games)
    return [
        ratio(f"{count} tables: length, against the floor", max(lengths) / floor, 1.2),
        ratio(f"{count} tables: worst delay, against the least", spread, 1.5),
        within(f"{count} tables: a lone command's reply", max(waits), 90),
        Row(f"{count} tables: turns lost", str(lost), target="0", met=not lost),
    ]


def players_seconds(game):
    return len(game.reveal_waits) * (PACE.clue + PACE.answer_seconds)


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


async def noise_rows(kind, clues):
    noises = [], ["!pause", "!resume"], ["!join", "!end"], ["!rules", "!status"]
    quiet, *games = [await simulate(beside_noise(kind, noise, clues)) for noise in noises]
    longest = max(game.seconds for game in games)
    rows = [ratio("Beside noise: length, against quiet", longest / quiet.seconds, 1.05)]
    if not kind.direct_rooms:  # There, the adapter does the welcoming.
        welcomes = min(game.count("Welcome") for game in games)
        rows.append(Row("Beside noise: IRC welcomes", str(welcomes), "", "10", welcomes == 10))
    return rows


async def long_answers(kind, clues):
    network = kind({"#table": names_for(0, 20)})
    game = LongAnswers(network.clients_in("#table"), PACE)
    async with network.with_bot():
        await game.gather()
        await game.play(clues)
    return round(max(game.reveal_waits), 3)


async def rows_for(kind, clues):
    late = await simulate(long_answers(kind, clues))
    return [
        *await promised_rows(kind, clues),
        *await crowded_rows(kind, clues),
        within("Reveal of 20 long answers, after the deadline", late, 0.1),
        *await noise_rows(kind, clues),
    ]


async def measure(folder, clues=16):
    irc, matrix = await rows_for(InstantIrc, clues), await rows_for(InstantMatrix, clues)
    return [*map(on_both, irc, matrix), *irc[len(matrix) :]]
