"""A game played at a set pace, noting each wait for the bot as the players' clients see it."""

import asyncio
import itertools
from typing import NamedTuple

from benchmarks.players import Player, now, sleep_until, word
from benchmarks.report import within

CLUES_IN_TURN = (1, 2, 1, 2, 2)  # 1.6 on average
TURN_CALLED = r"Turn \d+ of \d+: (?P<giver>\w+)\.(?: \w+ is next\.)?"
CIRCLE = rf"(?s)The circle: (.*?)\..*{TURN_CALLED}"
HAND = r"Your hand: (\d) (\w+) \((\w+)\).*\sTo pick one"
# The scores are followed by what happens next, so this is complete only with the last line.
REVEAL = rf"(?s)Points: .*(?:{TURN_CALLED}|or type !pass|!again for a new game)"


class Pace(NamedTuple):
    """In seconds."""

    join_every: float = 1.5
    write: float = 20
    pick: float = 3
    clue: float = 12  # From seeing the hand, or being asked for another clue, to "stop".
    first_answer: float = 2  # The others are spread evenly, until a second is left.
    answer_seconds: int = 30


LAST_MINUTE = Pace(first_answer=25)


class Game:
    def __init__(self, clients, pace):
        self.players = {client.name: Player(client) for client in clients}
        self.host = self.players[clients[0].name]
        self.pace = pace
        self.hand_waits, self.prompt_waits, self.reveal_waits = [], [], []
        self.first_turn_at = self.last_reveal_at = None
        self._circle = []
        self._next_to_be_silent = list(self.players)

    @property
    def seconds(self):
        return self.last_reveal_at - self.first_turn_at

    def count(self, words):
        """How often the players were told this in private."""
        return sum(player.count(words, private=True) for player in self.players.values())

    def rows(self, where, most_late):
        return [
            within(f"{where}: reveal after the deadline", max(self.reveal_waits), most_late),
            within(f"{where}: prompt after `stop`", max(self.prompt_waits), 0.5),
            within(f"{where}: hand after the turn is called", max(self.hand_waits), 0.5),
        ]

    async def gather(self):
        async def sit(place, player):
            await asyncio.sleep(place * self.pace.join_every)
            await self.join(player)
            await asyncio.sleep(self.pace.write)
            await player.whisper("; ".join(word() for _ in range(4)))

        await asyncio.gather(*itertools.starmap(sit, enumerate(self.players.values())))
        ready, _ = await self.host.hears(rf"All {len(self.players)} are ready\. (\w+)")
        self.host = self.players[ready[1]]  # Somebody else's !join may have arrived first.

    async def join(self, player):
        await player.say("!join")

    async def start(self):
        await self.host.say("!start")
        called, self.first_turn_at = await self.host.hears(CIRCLE)
        self._circle = called[1].split(", ")

    async def play(self, most_clues=None):
        await self.start()
        called_at = self.first_turn_at
        for name, clues in zip(self._circle, itertools.cycle(CLUES_IN_TURN)):
            giver = self.players[name]
            hand, hand_at = await giver.hears(HAND, private=True)
            number, slip, author = hand.groups()
            self.hand_waits.append(max(0, hand_at - called_at))
            await sleep_until(max(hand_at, called_at) + self.pace.pick)
            await giver.whisper(f"!pick {number}")
            _, picked_at = await self.host.hears("is cluing")
            stop_at = picked_at - self.pace.pick + self.pace.clue
            for solved in [False] * (clues - 1) + [True]:
                await sleep_until(stop_at)
                await self._clue(giver, author, self.answers(slip, solved))
                called_at = self.last_reveal_at
                stop_at = called_at + self.pace.clue
                if len(self.reveal_waits) == most_clues:
                    return

    def answers(self, slip, solved):
        return itertools.chain([slip] if solved else [], iter(word, None))

    async def _clue(self, giver, author, answers):
        await giver.say("Where a keeper works nights")
        stopped_at = now()
        await giver.say("stop")
        _, prompted_at = await self.host.hears("Answer now")
        self.prompt_waits.append(prompted_at - stopped_at)
        guessers, pace = self._answering(sitting_out={giver.name, author}), self.pace
        gap = (pace.answer_seconds - 1 - pace.first_answer) / (len(guessers) - 1)

        async def answer(place, text):
            await sleep_until(prompted_at + pace.first_answer + place * gap)
            await guessers[place].whisper(text)

        await asyncio.gather(*map(answer, range(len(guessers)), answers))
        _, self.last_reveal_at = await self.host.hears(REVEAL)
        self.reveal_waits.append(self.last_reveal_at - prompted_at - pace.answer_seconds)

    def _answering(self, sitting_out):
        """All guessers but one. They take turns at silence, or the bot would count one as away."""
        silent, *rest = [name for name in self._next_to_be_silent if name not in sitting_out]
        self._next_to_be_silent.remove(silent)
        self._next_to_be_silent.append(silent)
        return [self.players[name] for name in rest]
