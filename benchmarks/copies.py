"""Clues in guessers' direct chats at Synapse's default limit, on a simulated clock."""

import asyncio
import itertools

from benchmarks.game import Game, Pace
from benchmarks.players import now
from benchmarks.report import Row, within
from benchmarks.simulated import InstantMatrix, simulate
from cluesome_chat.runtime.outbox.capacity import SECONDS_A_CLUE, players_with_copies
from tests.support.script import NAMES

PLAYERS = players_with_copies(InstantMatrix.send_burst, InstantMatrix.send_rate)
PACES = {
    SECONDS_A_CLUE: Pace(pick=10, clue=SECONDS_A_CLUE - 30),
    42: Pace(),
    25: Pace(clue=10, answer_seconds=15),
}


class CloseGame(Game):
    """Every clue has a near miss, which its judge turns down as soon as they are asked."""

    def __init__(self, clients, pace):
        super().__init__(clients, pace)
        self.asked_at, self._near_miss = [], "none yet"
        for client in clients:
            client.listeners.append(lambda line, client=client: self._judge(client, line))

    def answers(self, slip, solved):
        self._near_miss = f"{slip[:-1]}{len(self.reveal_waits) % 10}"
        return itertools.chain([self._near_miss], super().answers(slip, solved))

    def _judge(self, client, line):
        if line.private and self._near_miss in line.text and "Points:" not in line.text:
            self.asked_at.append(now() - self.first_turn_at)
            self._ruling = asyncio.create_task(client.whisper("no"))


async def played(pace, direct_rooms):
    """The game, and how long after its prompt each copy came."""
    network, delays = InstantMatrix({"#table": NAMES[:PLAYERS]}), []
    network.direct_rooms = direct_rooms
    async with network.with_bot(answer_seconds=pace.answer_seconds):
        game = CloseGame(list(network.clients.values()), pace)
        await game.gather()
        await asyncio.sleep(30)  # The host looks round before starting.
        await game.play()
    for at, text in network.log:
        if "Answer now" in text:
            prompted_at = at
        elif "'s clue is" in text:
            delays.append(at - prompted_at)
    return game, delays


def waits(game):
    return [*game.hand_waits, *game.prompt_waits, *game.reveal_waits, *game.asked_at]


async def measure(folder):
    rows = []
    for seconds, pace in PACES.items():
        game, delays = await simulate(played(pace, direct_rooms=True))
        plain, _ = await simulate(played(pace, direct_rooms=False))
        assert len(game.asked_at) == len(game.reveal_waits), "a judge was not asked"
        where, due = f"{PLAYERS} players, a clue in {seconds} s", len(game.asked_at) * (PLAYERS - 2)
        in_time = sum(delay <= 5 for delay in delays)
        row = Row(f"{where}: copies within 5 s", f"{in_time} of {due}")
        if seconds >= SECONDS_A_CLUE:
            row = row._replace(target="all", met=in_time == due)
        later = max(ours - theirs for ours, theirs in zip(waits(game), waits(plain), strict=True))
        rows += [row, within(f"{where}: the game is later for them by", round(later, 2), 0)]
    return rows
