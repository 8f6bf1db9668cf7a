"""Timing replies on ngIRCd with throttles off. Each bot has a server and 20 clients of its own."""

import asyncio
import itertools
import random
import time
from contextlib import asynccontextmanager

from benchmarks import bots
from benchmarks.game import HAND, TURN_CALLED
from benchmarks.players import seat, word
from tests.support.irc import BOT, IrcNetwork, Ngircd
from tests.support.processes import UNTHROTTLED
from tests.support.script import NAMES


def unthrottled_cluesome(folder, port):
    address = {"host": "127.0.0.1", "port": port, "tls": False}
    connection = {"adapter": "irc", "nick": BOT, "rooms": [bots.ROOM], **address, **UNTHROTTLED}
    return bots.cluesome(folder, connection, game={"answer_seconds": 600})


@asynccontextmanager
async def channel(folder):
    folder.mkdir()
    with Ngircd(folder / "server") as server:
        network = IrcNetwork(server)
        try:
            yield network
        finally:
            await network.close()


async def start(bot, watcher):
    """Returns the seconds from starting the process until the watcher saw it join."""
    watcher.raw.clear()
    began = time.monotonic()
    bot.start()
    while not any(line.startswith(f":{BOT}!") and " JOIN " in line for line in watcher.raw):
        assert bot.child.poll() is None and time.monotonic() - began < 60, bot.log
        await asyncio.sleep(0.002)
    return time.monotonic() - began


@asynccontextmanager
async def players_of(folder, make_bot):
    async with channel(folder) as network:
        (watcher,) = await network.clients(["Watcher"], bots.ROOM)
        bot = make_bot(folder / "bot", network.server.port)
        try:
            await start(bot, watcher)
            yield await seat(network, NAMES, bots.ROOM)
        finally:
            bot.stop()


async def guessers_of_a_clue(players):
    """Play up to a running clue. One guesser is left out, so that it keeps running."""
    for player in players:
        await player.round_trip("!join", rf"{player.name} (opened|joined)", private=False)
        await player.round_trip("; ".join(word() for _ in range(4)), "Got all 4")
    await players[0].say("!start")
    called, _ = await players[0].hears(TURN_CALLED)
    giver = next(player for player in players if player.name == called["giver"])
    hand, _ = await giver.hears(HAND, private=True)
    await giver.whisper(f"!pick {hand[1]}")
    await giver.round_trip("!clue a hint", "Answer now", private=False)
    return [player for player in players if player.name not in (giver.name, hand[3])][1:]


def in_turn(players, ask):
    """People take turns, so that nobody reaches the bot's limit on messages from one person."""
    turns = itertools.cycle(players)
    return lambda: ask(next(turns))


async def status(player):
    return await player.round_trip("!status", "Turn 1 of")


async def move(player):
    answer = word()
    return await player.round_trip(answer, f"Got it: {answer}")


async def echo(player):
    said = word()
    return await player.round_trip(f"!echo {said}", said)


async def interleaved(probes, rounds, pause, warm_up=20):
    """Each probe's samples, taken in a new order each round."""
    samples = {name: [] for name in probes}
    for _ in range(warm_up + rounds):
        for name in random.sample(list(probes), len(probes)):
            await asyncio.sleep(pause)
            samples[name].append(await probes[name]())
    return {name: taken[warm_up:] for name, taken in samples.items()}
