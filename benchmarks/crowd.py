"""Many tables and noisy people on one simulated network, all acting on what the bot says."""

import asyncio
import itertools
import re

from benchmarks.game import ANSWER_SECONDS, CLUE_SECONDS, CLUES_IN_TURN, PICK_SECONDS, Game
from benchmarks.players import Player, now
from benchmarks.simulated import InstantMatrix
from tests.support.script import NAMES

PATIENCE_SECONDS = 1800


class FirstNightMatrix(InstantMatrix):
    """Each newcomer's welcome is an invite to a direct room, which spends a send."""

    def __init__(self, names_by_room):
        super().__init__(names_by_room)
        self._invites = {}
        self._one_at_a_time = asyncio.Lock()

    def seat(self, room, players):
        for player in players:
            if player.id not in self._invites:
                self._invites[player.id] = asyncio.create_task(self._invite(player.id))

    async def _invite(self, name):
        async with self._one_at_a_time:
            await self._link.reserve()
            self.deliver(name, "Welcome")


class PatientPlayer(Player):
    def __init__(self, client):
        super().__init__(client)
        self.client = client

    async def hears(self, pattern, private=False, seconds=None):
        return await super().hears(pattern, private, PATIENCE_SECONDS)

    def count(self, pattern, private):
        lines = (line.text for line in self.client.lines if line.private == private)
        return len(re.findall(pattern, "\n".join(lines)))


class Table(Game):
    """A game whose giver waits to see each message before acting on it."""

    def __init__(self, clients):
        super().__init__([PatientPlayer(client) for client in clients], answers_from=2)
        self.turns = len(self.players)
        self.clues = sum(itertools.islice(itertools.cycle(CLUES_IN_TURN), self.turns))
        self._last_giver = None

    @property
    def own_seconds(self):
        return self.clues * (CLUE_SECONDS + ANSWER_SECONDS)

    @property
    def essential_sends(self):
        """A hand and a pick for each turn, and a prompt and a reveal for each clue."""
        return 2 * self.turns + 2 * self.clues

    @property
    def seconds(self):
        return self.last_reveal_at - self.first_turn_at

    def count(self, pattern):
        """How often the players were told this in private."""
        return sum(player.count(pattern, private=True) for player in self.players.values())

    async def _clue(self, giver, author, first_answer, asked_at):
        if giver is not self._last_giver:
            self._last_giver = giver
            _, picked_at = await self.host.hears("is cluing")
            asked_at = picked_at - PICK_SECONDS
        await super()._clue(giver, author, first_answer, asked_at)


def names_for(table, players=10):
    return [f"{name}{table}" for name in NAMES[:players]]


async def seconds_for_reply(client, speak, text, ending):
    """From saying `text` until the bot's reply is complete."""
    complete = asyncio.Event()
    client.listeners.append(lambda line: ending in line.text and complete.set())
    began = now()
    await speak(text)
    await asyncio.wait_for(complete.wait(), PATIENCE_SECONDS)
    return now() - began


async def repeat(client, texts, every):
    for text in itertools.cycle(texts):
        await client.say(text)
        await asyncio.sleep(every)


async def pause_and_resume(clients):
    table = Table(clients)
    await table.fill_lobby()
    await repeat(table.host, ["!pause", "!resume"], every=1)


async def open_and_end(clients):
    await repeat(clients[0], ["!join", "!end"], every=1)


async def open_again_and_end(clients):
    table = Table(clients)
    await table.fill_lobby()
    await table.play(1)
    await repeat(table.host, ["!end", "!again"], every=1)


async def ask_for_rules(clients):
    await repeat(clients[0], ["!rules"], every=3)


async def reply_automatically(clients):
    away = Player(clients[0])
    while True:
        await away.whisper("I am away from my desk.")
        await away.hears(".", private=True, seconds=None)
        await asyncio.sleep(0.5)
