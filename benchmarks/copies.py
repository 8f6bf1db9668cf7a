"""Clues in guessers' direct chats at Synapse's default limit, on a simulated clock."""

import asyncio
import functools
import itertools

from benchmarks.game import Game, Pace
from benchmarks.report import Row, within
from benchmarks.simulated import InstantMatrix, simulate
from cluesome_chat.runtime.outbox.capacity import SECONDS_A_CLUE, players_with_copies
from tests.support.script import NAMES

PLAYERS = players_with_copies(InstantMatrix.send_burst, InstantMatrix.send_rate)
PACES = (
    Pace(pick=10, clue=SECONDS_A_CLUE - 30),
    Pace(),
    Pace(clue=10, answer_seconds=15),
)


class CloseGame(Game):
    """Every clue has a near miss, which its judge turns down as soon as they are asked.

    So a late question to the judge shows as a late reveal.
    """

    def __init__(self, clients, pace):
        super().__init__(clients, pace)
        self.rulings = []
        for client in clients:
            client.listeners.append(functools.partial(self._judge, client))

    def answers(self, slip, solved):
        near_miss = f"{slip[:-1]}{len(self.reveal_waits) % 10}"
        return itertools.chain([near_miss], super().answers(slip, solved))

    def _judge(self, client, line):
        if line.private and "Does this count as" in line.text:
            self.rulings.append(asyncio.create_task(client.whisper("no")))


async def played(pace):
    """How many copies came within 5 s of their prompt, how many were due, and the longest wait."""
    network, in_time = InstantMatrix({"#table": NAMES[:PLAYERS]}), 0
    async with network.with_bot(answer_seconds=pace.answer_seconds):
        game = CloseGame(list(network.clients.values()), pace)
        await game.gather()
        await asyncio.sleep(30)  # The host looks round before starting.
        await game.play()
    assert len(game.rulings) == len(game.reveal_waits), "a judge was not asked"
    for at, text in network.log:
        if "Answer now" in text:
            prompted_at = at
        elif "'s clue is" in text:
            in_time += at - prompted_at <= 5
    waits = *game.hand_waits, *game.prompt_waits, *game.reveal_waits
    return in_time, len(game.reveal_waits) * (PLAYERS - 2), round(max(waits), 3)


async def measure(folder):
    rows, waits = [], []
    for pace in PACES:
        in_time, due, wait = await simulate(played(pace))
        seconds = pace.clue + pace.answer_seconds
        row = Row(f"Copies within 5 s, at {seconds} s a clue", f"{in_time} of {due}")
        if seconds >= SECONDS_A_CLUE:
            row = row._replace(target="all", met=in_time == due)
        rows.append(row)
        waits.append(wait)
    return [*rows, within("The longest that those games waited", max(waits), 0)]
