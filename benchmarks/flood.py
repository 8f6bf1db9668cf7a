"""The reveal on stock InspIRCd while one client, whom the server does not throttle, floods."""

import asyncio

from benchmarks import bots, reveal, usage
from benchmarks.game import sleep_until
from benchmarks.players import now, seat, word
from benchmarks.report import Row, compared, duration, megabytes
from benchmarks.reveal_irc import stock_inspircd

PER_SECOND = 100
CLUES = 3
MOST_MESSAGES = 180 * PER_SECOND


async def flood(player):
    """Answers, which go to disk, mixed with commands, which use up the rate limit."""
    began = now()
    for count in range(MOST_MESSAGES):
        await sleep_until(began + count / PER_SECOND)
        if count % 7 == 0:
            await player.say("!rules")
        else:
            await player.whisper([word(), "!status", "!hand"][count % 3])


async def flooded_game(folder, seated):
    async with stock_inspircd(folder) as (network, bot):
        game = await reveal.last_minute_game(network, bots.ROOM)
        await game.fill_lobby()
        if seated:
            # Far enough round the circle that these clues need nothing from them.
            flooder = game.players[game.circle[10]]
            game.unscripted.add(flooder.name)
        else:
            (flooder,) = await seat(network, ["Pest"], bots.ROOM)
        before = usage.resident_bytes(bot.child.pid)
        flooding = asyncio.create_task(flood(flooder))
        try:
            await game.play(CLUES)
            assert not flooding.done(), "the flood ended before the game"
        finally:
            flooding.cancel()
        after = usage.resident_bytes(bot.child.pid)
    where = f"Flood by {'a player' if seated else 'an onlooker'}"
    return [
        reveal.reveal_row(where, game, limit=0.5),
        Row(f"{where}: prompt after `stop`, worst", duration(max(game.prompt_waits))),
        compared(f"{where}: memory after", after, "before", before, unit=megabytes),
    ]


async def measure(folder):
    seated, unseated = await asyncio.gather(
        flooded_game(folder / "seated", True), flooded_game(folder / "unseated", False)
    )
    return seated + unseated
