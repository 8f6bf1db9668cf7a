"""The reply to !status during a clue, beside other bots' echoes, with throttles off."""

import itertools
from contextlib import AsyncExitStack
from statistics import median

from benchmarks import bots
from benchmarks.game import HAND, TURN_CALLED
from benchmarks.players import Player, interleaved, word
from benchmarks.report import compared
from tests.support.script import NAMES

PEERS = {"Sopel": bots.sopel, "Limnoria": bots.limnoria}


async def start_a_clue(players):
    for player in players:
        await player.round_trip("!join", rf"{player.name} (opened|joined)", private=False)
        await player.round_trip("; ".join(word() for _ in range(4)), "Got all 4")
    await players[0].say("!start")
    called, _ = await players[0].hears(TURN_CALLED)
    giver = next(player for player in players if player.name == called["giver"])
    hand, _ = await giver.hears(HAND, private=True)
    await giver.whisper(f"!pick {hand[1]}")
    await giver.round_trip("!clue a hint", "Answer now", private=False)


def in_turn(players, text, reply):
    """People take turns, so that nobody reaches the bot's limit on messages from one person."""
    turns = itertools.cycle(players)
    return lambda: next(turns).round_trip(text, reply)


async def measure(folder, rounds=500, peers=PEERS):
    probes = {}
    async with AsyncExitStack() as stack:
        for name, make in {"ours": bots.unthrottled_cluesome, **peers}.items():
            network, watcher = await stack.enter_async_context(bots.channel(folder / name))
            bot = make(folder / name / "bot", network.server.port)
            stack.callback(bot.stop)
            await bots.start(bot, watcher)
            players = list(map(Player, await network.clients(NAMES, bots.ROOM)))
            if name == "ours":
                await start_a_clue(players)
                probes[name] = in_turn(players, "!status", "Turn 1 of")
            else:
                probes[name] = in_turn(players, "!echo hello", "hello")
        samples = await interleaved(probes, rounds, pause=0.005, warm_up=20)
    ours = median(samples["ours"])
    return [compared("IRC: `!status`", ours, name, median(samples[name]), 1) for name in peers]
