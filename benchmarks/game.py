"""A game played at a human pace, noting each wait for the bot as the host's client sees it."""

import asyncio
import itertools
import re
from typing import NamedTuple

from benchmarks.players import now, word
from cluesome_chat.game.settings import Settings

JOIN_EVERY_SECONDS = 1.5
WRITE_SECONDS = 20
PICK_SECONDS = 3
CLUE_SECONDS = 12  # From seeing the hand, or being asked for another clue, to "stop".
ANSWER_SECONDS = Settings().answer_seconds
LAST_ANSWER_AT = ANSWER_SECONDS - 1  # It must still reach the bot in time.
CLUES_IN_TURN = (1, 2, 1, 2, 2)  # 1.6 on average

TURN_CALLED = r"Turn \d+ of \d+: (?P<giver>\w+)\.(?: \w+ is next\.)?"
HAND = r"Your hand: (\d) (\w+) \((\w+)\).*\sTo pick one"
# The scores are followed by what happens next, so this is complete only with the last line.
REVEAL = rf"(?s)Points: .*(?:{TURN_CALLED}|or type !pass|!again for a new game)"


class Lobby(NamedTuple):
    seconds: float  # From the first !join to the first turn.
    waiting: float  # How much of that an instant bot would have saved.


async def sleep_until(when):
    await asyncio.sleep(when - now())


class Game:
    def __init__(self, players, answers_from):
        """Answers are spread evenly, from `answers_from` seconds after the prompt."""
        self.players = {player.name: player for player in players}
        self.host = players[0]
        self.circle = []
        self.unscripted = set()
        self.hand_waits, self.prompt_waits, self.reveal_waits = [], [], []
        self.lost_answers = 0
        self.first_turn_at = self.last_reveal_at = None
        self._answers_from = answers_from
        self._next_to_be_silent = list(self.players)

    async def fill_lobby(self):
        began = now()
        written_at = await self.gather()
        await self.start()
        return Lobby(self.first_turn_at - began, self.first_turn_at - written_at)

    async def gather(self):
        """Returns when the last slips were sent."""

        async def sit(player, at):
            await sleep_until(at)
            await player.say("!join")
            await sleep_until(at + WRITE_SECONDS)
            await player.whisper("; ".join(word() for _ in range(4)))

        arrivals = [now() + n * JOIN_EVERY_SECONDS for n in range(len(self.players))]
        await asyncio.gather(*map(sit, self.players.values(), arrivals))
        await self.host.hears(f"All {len(self.players)} are ready", seconds=600)
        return arrivals[-1] + WRITE_SECONDS

    async def start(self):
        await self.host.say("!start")
        called, self.first_turn_at = await self.host.hears(rf"The circle: (.*?)\.\s{TURN_CALLED}")
        self.circle = called[1].split(", ")

    async def play(self, most_clues=None):
        called_at = self.first_turn_at
        for name, clues in zip(self.circle, itertools.cycle(CLUES_IN_TURN)):
            giver = self.players[name]
            hand, hand_at = await giver.hears(HAND, private=True)
            number, slip, author = hand.groups()
            self.hand_waits.append(max(0, hand_at - called_at))
            asked_at = max(hand_at, called_at)
            await sleep_until(asked_at + PICK_SECONDS)
            await giver.whisper(f"!pick {number}")
            for solved in [False] * (clues - 1) + [True]:
                await self._clue(giver, author, slip if solved else word(), asked_at)
                asked_at = called_at = self.last_reveal_at
                if len(self.reveal_waits) == most_clues:
                    return

    async def _clue(self, giver, author, first_answer, asked_at):
        await sleep_until(asked_at + CLUE_SECONDS - 1)
        await giver.say("Where a keeper works nights")
        await sleep_until(asked_at + CLUE_SECONDS)
        stopped_at = now()
        await giver.say("stop")
        _, prompted_at = await self.host.hears("Answer now")
        self.prompt_waits.append(prompted_at - stopped_at)

        guessers = self._answering(sitting_out={giver.name, author, *self.unscripted})
        answers = [first_answer, *(self.wrong_answer() for _ in guessers[1:])]
        gap = (LAST_ANSWER_AT - self._answers_from) / (len(guessers) - 1)

        async def answer(place):
            await sleep_until(prompted_at + self._answers_from + place * gap)
            await guessers[place].whisper(answers[place])

        await asyncio.gather(*map(answer, range(len(guessers))))
        reveal, self.last_reveal_at = await self.host.hears(REVEAL)
        self.reveal_waits.append(self.last_reveal_at - prompted_at - ANSWER_SECONDS)
        self.lost_answers += len(set(answers) - set(re.findall(r"\w+", reveal.string)))

    def wrong_answer(self):
        return word()

    def _answering(self, sitting_out):
        """All guessers but one. They take turns at silence, or the bot would count one as away."""
        silent, *rest = [name for name in self._next_to_be_silent if name not in sitting_out]
        self._next_to_be_silent.remove(silent)
        self._next_to_be_silent.append(silent)
        return [self.players[name] for name in rest]
