"""Several tables, or one noisy person, on one connection's default limit, on a simulated clock."""

import asyncio
import logging
import random

from benchmarks import crowd
from benchmarks.crowd import FirstNightMatrix, Table, names_for
from benchmarks.players import now
from benchmarks.report import Row, compared, duration, within
from benchmarks.simulated import InstantIrc, InstantMatrix
from cluesome_adapters.irc.adapter import IrcAdapter
from cluesome_chat.runtime import fast_forward
from cluesome_chat.runtime.outbox.capacity import games_at_full_pace

NETWORKS = {
    "IRC": (InstantIrc, IrcAdapter.send_rate),
    "Matrix": (InstantMatrix, InstantMatrix.send_rate),
}
NOISES = {
    "a host alternates `!pause` and `!resume`": crowd.pause_and_resume,
    "someone loops `!join` and `!end`": crowd.open_and_end,
    "a host loops `!again` and `!end`": crowd.open_again_and_end,
    "an onlooker types `!rules` every 3 s": crowd.ask_for_rules,
    "a client has an auto-reply": crowd.reply_automatically,
}
QUIET_SECONDS = 600  # So that each run starts with a full rate limit.
START_EVERY_SECONDS = 7  # So that the tables are not in step.
NOISE_AHEAD_SECONDS = 300
FULL_PACE = 1.05
WELCOME, RECEIPT = "Welcome", "Got it"

_chance = random.Random(0)


def clients_in(network, room):
    return [client for client in network.clients.values() if client.room == room]


async def play(table, after):
    await asyncio.sleep(after)
    await table.start()
    await table.play()


async def many_tables(kind, count, with_commands):
    """The tables after their games, and how long each lone command waited."""
    rooms = {f"#table{n}": [*names_for(n), f"Onlooker{n}"] for n in range(count)}
    network = kind({**rooms, "#idle": ["Una", "Vic", "Wes"]})
    tables = [Table(clients_in(network, room)[:-1]) for room in rooms]
    async with network.with_bot():
        await asyncio.sleep(QUIET_SECONDS)
        await network.clients["Wes"].whisper("!help")
        await asyncio.gather(*(table.gather() for table in tables))
        await asyncio.sleep(QUIET_SECONDS)
        games = asyncio.gather(*(play(t, n * START_EVERY_SECONDS) for n, t in enumerate(tables)))
        waits = await lone_commands(network, tables) if with_commands else []
        await games
    return tables, waits


async def lone_commands(network, tables):
    una, vic, wes = clients_in(network, "#idle")
    onlooker, other = network.clients["Onlooker0"], network.clients["Onlooker1"]
    end_of_help = wes.lines[-1].text[-20:]
    while not all(table.first_turn_at for table in tables):
        await asyncio.sleep(1)
    waits = []
    for command in [
        (onlooker, onlooker.say, "!help", end_of_help),
        (una, una.say, "!join", "opened a game"),
        (other, other.whisper, "!help", end_of_help),
        (vic, vic.say, "!join", "joined"),
    ]:
        await asyncio.sleep(60)
        waits.append(await crowd.seconds_for_reply(*command))
    assert all(table.last_reveal_at > now() - 300 for table in tables), "the games ended too soon"
    return waits


async def crowded_rows(where, kind, rate, count):
    tables, waits = await many_tables(kind, count, with_commands=True)
    where = f"{where}, {count} tables"
    lost = sum(table.host.count("ran out of time", private=False) for table in tables)
    delays = [(table.seconds - table.own_seconds) / table.turns for table in tables]
    floor = max(tables[0].own_seconds, sum(table.essential_sends for table in tables) / rate)
    longest = max(table.seconds for table in tables)
    measure = f"{where}: delay a turn, worst table"
    if min(delays) > 10:
        delay = compared(measure, max(delays), "best table", min(delays), 1.5)
    else:  # A ratio of small delays says nothing.
        delay = Row(measure, duration(max(delays)))
    return [
        Row(f"{where}: turns lost or postponed", str(lost), target="0", met=not lost),
        within(f"{where}: a lone command's reply, worst of {len(waits)}", max(waits), 90),
        delay,
        game_length(f"{where}: longest game", longest, "floor", floor, 1.2),
    ]


async def capacity_row(where, kind, rate):
    count = games_at_full_pace(rate)
    tables, _ = await many_tables(kind, count, with_commands=False)
    longest, own = max(table.seconds for table in tables), tables[0].own_seconds
    measure = f"{where}, the {count} tables that `check` promises: longest game"
    return game_length(measure, longest, "players' own time", own, FULL_PACE)


async def beside(kind, noise):
    """A table of newcomers after its game, and how many messages the noisy person saw.

    The onlooker is in the game's room, and the other noisy people are next door.
    """
    network = kind({"#table": [*names_for(0), "Onlooker"], "#noisy": names_for(1)})
    *players, onlooker = clients_in(network, "#table")
    table = Table(players)
    makers = [onlooker] if noise is crowd.ask_for_rules else clients_in(network, "#noisy")
    async with network.with_bot(), asyncio.TaskGroup() as tasks:
        await asyncio.sleep(QUIET_SECONDS)
        noisy = tasks.create_task(noise(makers) if noise else asyncio.sleep(0))
        await asyncio.sleep(NOISE_AHEAD_SECONDS)
        await table.fill_lobby()
        await table.play()
        noisy.cancel()
    return table, len(makers[0].lines)


async def noise_rows(where, kind):
    quiet, _ = await beside(kind, None)
    rows = []
    for what, noise in NOISES.items():
        table, heard = await beside(kind, noise)
        measure = f"{where}, {what}"
        rows += [
            game_length(f"{measure}: game", table.seconds, "quiet", quiet.seconds, FULL_PACE),
            no_fewer(f"{measure}: welcomes", table.count(WELCOME), quiet.count(WELCOME)),
        ]
        if noise is crowd.ask_for_rules and (usual := quiet.count(RECEIPT)):
            rows.append(Row(f"{measure}: receipts", str(table.count(RECEIPT)), f"quiet: {usual}"))
        if noise is crowd.reply_automatically:
            rows.append(Row(f"{measure}: messages to it", str(heard)))
    return rows


class LongAnswers(Table):
    def wrong_answer(self):
        return "".join(chr(_chance.randrange(0x4E00, 0x9FA0)) for _ in range(80))


async def twenty_players(kind, table_class, clues):
    network = kind({"#table": names_for(0, 20)})
    table = table_class(network.clients.values())
    async with network.with_bot():
        await asyncio.sleep(QUIET_SECONDS)
        await table.fill_lobby()
        await table.play(clues)
    return table


async def one_table_rows(where, kind):
    rows = []
    for what, table_class in [("short", Table), ("80-character Chinese", LongAnswers)]:
        table = await twenty_players(kind, table_class, clues=8)
        measure = f"{where}, 20 players, {what} answers: reveal's last line late by, worst of 8"
        rows.append(within(measure, round(max(table.reveal_waits), 3), 0.1))
    if kind is InstantIrc:  # On Matrix, receipts are free.
        table = await twenty_players(kind, Table, clues=3)
        told = sum(bool(player.count(RECEIPT, private=True)) for player in table.players.values())
        rows.append(Row(f"{where}, 20 newcomers: those with a receipt in two turns", str(told)))
    return rows


def game_length(measure, seconds, peer, theirs, most):
    return compared(measure, seconds, peer, theirs, most, unit="{:.0f} s".format)


def no_fewer(measure, count, quiet):
    return Row(measure, str(count), f"quiet: {quiet}", target="no fewer", met=count >= quiet > 0)


async def every_row():
    rows = []
    for where, (kind, rate) in NETWORKS.items():
        rows.append(await capacity_row(where, kind, rate))
        for count in 3, 10:
            rows += await crowded_rows(where, kind, rate, count)
        rows += await noise_rows(where, FirstNightMatrix if kind is InstantMatrix else kind)
        rows += await one_table_rows(where, kind)
    return rows


async def measure(folder):
    logging.disable(logging.WARNING)  # The bot rightly warns that messages wait.
    return await asyncio.to_thread(fast_forward.run, every_row())
