"""Scripted players for whole games on real servers, who keep their own score.

They act only on what the bot says to them. What they do depends on who is giving and on how many
clues that giver has had, so hearing something twice, after a restart, changes nothing.
"""

import asyncio
import re
import time
from collections import Counter

from tests.support.clients import until

NAMES = ["Ada", "Bo", "Cy", "Dot", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo"]
NAMES += ["Kit", "Lou", "Max", "Ned", "Oz", "Pam", "Quin", "Roy", "Sal", "Tom"]
PLANS = [["one"], ["none", "some"], ["most", "one"], ["some"]]


async def insist(client, act, pattern, private, every=3):
    """Repeat a harmless move until the bot answers, since a dead bot may have missed it."""

    def answered():
        return any(
            line.private == private and re.search(pattern, line.text) for line in client.lines
        )

    for _ in range(60):
        await act()
        deadline = time.monotonic() + every
        await until(lambda deadline=deadline: answered() or time.monotonic() > deadline, every + 60)
        if answered():
            return
    raise AssertionError(f"{client.name}: no {pattern!r} in\n{client.seen}")


async def fill_lobby(clients, honor=False, every=3):
    async def sit(client):
        async def act():
            await client.say("!join")
            if not honor:
                await client.whisper("; ".join(f"secret {client.name} {n}" for n in range(4)))

        if honor:
            await insist(client, act, rf"\b{client.name}\b.* (opened|joined)", False, every)
        else:
            await insist(client, act, "Got all 4", True, every)

    await sit(clients[0])
    await asyncio.gather(*map(sit, clients[1:]))


class Script:
    def __init__(self, clients, honor=False, lossy=()):
        """`lossy` are the clients whose messages vanish while the bot is away, as on IRC."""
        self.clients, self.honor, self.lossy = clients, honor, lossy
        self.names = [client.name for client in clients]
        self.verdicts = set()
        self.picks = {}
        self.clues = {}
        self.before_answering = None
        self._current = {}
        self._done = set()
        self._tasks = []
        for client in clients:
            client.listeners.append(lambda line, client=client: self._react(client, line))

    async def play(self, seconds=240):
        host = self.clients[0]
        await fill_lobby(self.clients, self.honor)
        await insist(host, lambda: host.say("!start"), "The circle|Turn 1 of", False)

        def finished():
            for task in self._tasks:
                if task.done():
                    task.result()
            return all(len(self.announced(c)) == len(self.names) for c in self.clients)

        await until(finished, seconds, lambda: host.seen)
        for client in self.clients:
            assert self.announced(client) == self.expected(), client.seen
        return self.expected()

    def run(self, action):
        """Do something beside the game. If it fails, so does `play`."""
        self._tasks.append(asyncio.create_task(action))

    def announced(self, client):
        # Only the room's lines, since a copy of the last reveal may follow in private.
        room = "\n".join(line.text for line in client.lines[-20:] if not line.private)
        if "Game over" not in room:
            return {}
        ending = room.rpartition("Game over")[2].replace("\n… ", " ")
        winners = re.match(r"\.\s+(.*?) (?:wins|share the win) with (-?\d+)", ending, re.DOTALL)
        if not winners or "again" not in ending:
            return {}
        scores = {name: int(winners[2]) for name in re.split(", | and ", winners[1])}
        return scores | {
            n: int(s) for n, s in re.findall(r"(\w+) (-?\d+)", ending[winners.end() :])
        }

    def expected(self):
        """The rules' scoring table, applied to what the players did."""
        scores, clued = Counter(dict.fromkeys(self.names, 0)), set()
        for (giver, _), (author, slip, answers) in self.clues.items():
            solvers = [name for name, (text, _) in answers.items() if text == slip]
            scores[giver] += 2 if len(solvers) == 1 else -1
            scores[author] += slip not in clued
            clued.add(slip)
            for name, (_, bet) in answers.items():
                if name in solvers:
                    scores[name] += 1 + bet + (len(solvers) == 1)
                else:
                    scores[name] -= bet
        return dict(scores)

    def _react(self, client, line):
        name, said = client.name, line.text
        self.verdicts.update(
            (g, int(n)) for g, n in re.findall(r"miss (\w+) (\d+)", said) if not line.private
        )
        attempt = sum(giver == name for giver, _ in self.verdicts)
        if line.private and said.startswith("Got it") and name in self._current:
            self._done.add(("acknowledged", name, self._current[name]))
        elif line.private and "To pick one" in said:
            # Some networks send the hand and what to do with it as separate lines.
            hand = next(
                old.text
                for old in reversed(client.lines)
                if re.search("Your hand|You hold", old.text)
            )
            self._once(client, ("pick", attempt), self._pick, hand)
        elif "then say ready" in said and not line.private:
            self._once(client, "ready", lambda client: client.say("!ready"))
        if line.private:
            return
        if re.search(rf"\b{name}, (give your|give another|so far)", said.replace("… ", "")):
            self._once(client, ("clue", attempt), self._clue, attempt)
        if prompt := re.search(r'(Answer now|Think for).*"hint (\w+) (\d+)"', said):
            self._current[name] = prompt[2], int(prompt[3])
        if (prompt and prompt[1] == "Answer now") or said == "Go!":
            clue = self._current[name]
            if ("acknowledged", name, clue) not in self._done:
                self._once(client, ("answer", clue), self._answer, clue, said == "Go!")

    def _once(self, client, step, act, *details):
        if client in self.lossy or (client.name, step) not in self._done:
            self._done.add((client.name, step))
            self.run(act(client, *details))

    async def _pick(self, client, hand):
        def distance(card):
            return (self.names.index(card[2]) - self.names.index(client.name)) % len(self.names)

        if self.honor:
            authors = re.search(r"from (.*?)\.", hand)[1].split(", ")
            seat = self.names.index(client.name)  # Their name would make each miss a near one.
            cards = [(f"{a} secret {a} {seat}", f"secret {a} {seat}", a) for a in authors]
        else:
            cards = re.findall(r"(\d) (secret \w+ \d) \((\w+)\)", hand)
        choice, slip, author = min(cards, key=distance)
        self.picks[client.name] = author, slip
        await client.whisper(f"!pick {choice}")

    async def _clue(self, client, attempt):
        giver, (author, slip) = client.name, self.picks[client.name]
        guessers = [name for name in self.names if name not in (giver, author)]
        size = PLANS[self.names.index(giver) % len(PLANS)][attempt]
        some = (len(guessers) - 1) // 2
        right = {"none": 0, "one": 1, "some": some, "most": len(guessers) - 1}[size]
        answers = {
            name: (slip if place < right else f"miss {giver} {attempt}", (place + attempt) % 2 == 0)
            for place, name in enumerate(guessers)
        }
        self.clues[giver, attempt] = author, slip, answers
        if client in self.lossy:
            await client.say(f"!clue hint {giver} {attempt}")
        else:
            await client.say(f"hint {giver} {attempt}")
            await client.say("stop")

    async def _answer(self, client, clue, in_room):
        if answer := self.clues[clue][2].get(client.name):
            if self.before_answering and not await self.before_answering(client, clue):
                return
            text, bet = answer
            await (client.say if in_room else client.whisper)(f"!bet {text}" if bet else text)
