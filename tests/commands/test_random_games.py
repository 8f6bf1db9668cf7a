"""Twin games that differ only in their slips, so that whatever depends on a secret shows.

In the random ones, people come, go, idle, pause and appeal, and the bot crashes. Set CLUESOME_GAMES
for a longer run than the usual few.
"""

import os
import random
import re
from collections import Counter

import pytest
from attrs import evolve

from cluesome_chat.commands.registry import COMMANDS
from cluesome_chat.game import judging
from cluesome_chat.game.phases import Phase
from cluesome_chat.moderator import hearing
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation, has_apology

GAMES = int(os.environ.get("CLUESOME_GAMES", "12"))
PEOPLE, ONLOOKER = NAMES[:9], "Onlooker"
SECRET = re.compile(r"(?:slip|guess) \d+x")
TALK = ["thanks", "no idea", "hmm", "?", "bet", "no bet", "how do I bet?", "you bet", "lol 🙂"]
FORMS = ["{}", "{}", "{} bet", "bet {}", "maybe {}", "is it {}?", "{} no bet", "{} 🙂", "!bet {}"]
ARGUMENTS = [
    ",",
    "1",
    "2",
    "all",
    "now",
    "Ada",
    "Bo",
    "and",
    "!clue",
    "foo",
    "0",
    "-1",
    "deal",
    "?",
]


def in_twin(text):
    return re.sub(r"slip (\d+x)", r"doppelganger \1", text)


@pytest.fixture(autouse=True)
def _refusals_change_nothing(monkeypatch):
    def checked(request, intent):
        tx, is_done = request.tx, dispatch(request, intent)
        is_whole = is_done or substance(tx.after) == substance(tx.before)
        broken.extend([] if is_whole and (is_done or not tx.pockets) else [intent])
        return is_done

    def substance(match):
        """All but what changes with any word from a player who was away."""
        game = match and match.game
        notes = game and [evolve(seat, idle=False, silent_clues=0) for seat in game.seats]
        return game and (game.slips, game.clues, game.turn and game.turn.lines, notes)

    dispatch, broken = hearing.dispatch, []
    monkeypatch.setattr(hearing, "dispatch", checked)
    yield
    assert broken == []


class TwinGames:
    """Slips are "slip N" in one game and "doppelganger N" in the other, and wrong answers are
    "guess N". So whatever either game says, those words show which secrets are in it. A close
    answer is the slip and then "guess N".
    """

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        settings = {
            "deal": ["bot", "deck", "honor"][seed % 3],
            "reveal": chance.choice(["sealed", "sealed", "countdown"]),
            "clue_seconds": chance.choice([120, 0]),
            "rounds": chance.choice([1, 1, 2]),
            "max_clues": chance.choice([0, 2]),
            "seed": seed,
        }
        if seed % 4 == 3 and settings["deal"] != "honor":
            settings |= {"pace": "slow", "slow_seconds": 120, "reveal": "sealed"}
        deck = [f"slip {number}x" for number in range(1000, 1400)]
        self.sim = Simulation(deck=deck, **settings)
        self.twin = Simulation(deck=list(map(in_twin, deck)), **settings)
        self.serial = self.checked = 0
        self.typed = {name: set() for name in (ROOM, ONLOOKER, *NAMES)}
        self.holders, self.last_running = {}, None
        for name in PEOPLE:
            self.both(lambda sim, name=name: sim.reconnect(name))
        players = NAMES[: chance.randint(5, 8)]
        for name in players:
            self.say(name, "!join")
            if name != "Bo" or chance.random() < 0.5:
                self.whisper(name, "; ".join(self.fresh("slip") for _ in range(4)))
        self.say("Ada", "!start now")
        for name in players if self.sim.game.honor else ():
            self.say(name, "ready")

    def fresh(self, kind):
        """Numbers for guesses are long and random, so that none is near a slip by chance."""
        self.serial += 1
        return f"{kind} {self.serial if kind == 'slip' else self.chance.getrandbits(99)}x"

    def both(self, action):
        action(self.sim)
        action(self.twin)
        self.check_what_was_said()

    def say(self, who, text, room=ROOM):
        self.typed[room or who].update(SECRET.findall(text))
        self.both(lambda sim: sim.say(who, text if sim is self.sim else in_twin(text), room))

    def whisper(self, who, text):
        self.say(who, text, None)

    def wait(self, seconds):
        self.both(lambda sim: sim.wait(seconds))

    # What people do

    def act(self):
        game, who = self.sim.game, self.chance.choice(PEOPLE)
        if game.over:
            self.say(self.sim.host, "!more")
        elif game.question and self.chance.random() < 0.4:
            judge = judging.judge_of(game, game.closed_clue)
            self.whisper(self.sim.who(judge), self.chance.choice(["yes", "no", "A", "B"]))
        elif game.turn and not game.stalled and self.chance.random() < 0.55:
            (self.answer if game.running else self.give_clue)()
        else:
            others = [self.pick, self.command, self.command, self.steer, self.steer, self.appeal]
            others += [self.anything, self.idle, self.come_or_go, self.crash]
            self.chance.choice(others)(who)

    def give_clue(self):
        giver = self.sim.giver
        if self.sim.game.phase is Phase.PICKING:
            self.pick(giver)
        self.say(giver, "a hint")
        if self.chance.random() < 0.8:
            self.say(giver, "stop" if self.chance.random() < 0.5 else "and more. Stop")

    def answer(self):
        slip, guessers = self.sim.slip, self.sim.guessers
        if self.sim.game.countdown:
            self.wait(30)
        speak = self.say if self.sim.game.countdown else self.whisper
        self.whisper(ONLOOKER, self.chance.choice([slip, self.fresh("guess")]))
        right = self.chance.choice([0, 0, 1, 2, 5])
        for place, name in enumerate(self.chance.sample(guessers, len(guessers))):
            form = self.chance.choice(FORMS if place < right else [*FORMS, "!pass", "", "idk"])
            if self.chance.random() < 0.15 and not self.sim.game.countdown:
                speak(name, slip)
            speak(name, form.format(slip if place < right else self.fresh("guess")))
            if self.chance.random() < 0.2:
                speak(name, self.chance.choice(TALK))
        if self.chance.random() < 0.7:
            self.wait(self.sim.game.pace.answering.seconds)

    def pick(self, who):
        game, seat = self.sim.game, self.sim.seat(who)
        if hand := game.hand(seat) if seat is not None else []:
            slip = game.slips[self.chance.choice(hand)]
            choice = self.chance.choice([slip.number, slip.text])
            if game.honor:
                choice = f"{self.sim.who(slip.author)} {slip.text or self.fresh('slip')}"
            self.whisper(who, f"!pick {choice}" + self.chance.choice(["", " !clue ready made"]))

    def command(self, who):
        anyones = ["!join", "!join", "!leave", "!skip", "!pass", "!hand", "!status", "!ready"]
        anyones += ["!fill", "!help", "!away", "hi"]
        self.say(who, self.chance.choice([*anyones, "!drop 5", "!forget confirm"]))
        if f"net/{who}" in self.sim.match.seated and self.chance.random() < 0.7:
            self.whisper(who, f"!slip {self.fresh('slip')}")

    def anything(self, who):
        name = self.chance.choice(sorted(COMMANDS.keys() - {"again", "end", "recap"}))
        arguments = self.chance.choices(ARGUMENTS, k=self.chance.randint(0, 3))
        self.say(who, " ".join([f"!{name}", *arguments]), self.chance.choice([ROOM, None]))

    def steer(self, who):
        commands = ["!pause", "!start now", "!foul", "!void", f"!kick {who}", f"!host {who}"]
        if self.sim.game.clues and self.sim.game.round == 1:
            commands += ["!more", "!end"]
        command = "!resume" if self.sim.game.paused else self.chance.choice(commands)
        self.say(self.sim.host, command)

    def appeal(self, _):
        game = self.sim.game
        if game.clues and game.clues[-1].answers:
            author = game.slips[game.clues[-1].slip].author
            judge = self.sim.host if author is None else self.sim.who(author)
            whom = self.sim.who(self.chance.choice(game.clues[-1].answers).seat)
            for command in ("!accept", "!reject")[: self.chance.randint(1, 2)]:
                self.say(judge, f"{command} {whom}")

    def idle(self, _):
        # In short steps, so that each message is checked against the game as it then stood.
        for _ in range(self.chance.choice([1, 5])):
            self.wait(30)

    def come_or_go(self, who):
        connected = self.chance.random() < 0.6
        self.both(lambda sim: sim.reconnect(who) if connected else sim.disconnect(who))

    def crash(self, _):
        self.both(lambda sim: (sim.crash(), sim.boot()))

    # What must hold

    def check_what_was_said(self):
        """Others learn nothing from a secret: it is not named, and its spelling changes nothing."""
        new, twins = self.sim.sent[self.checked :], self.twin.sent[self.checked :]
        self.checked, game = len(self.sim.sent), self.sim.match and self.sim.game
        assert [(s.to, round(s.at, 2), in_twin(s.text)) for s in new] == [
            (s.to, round(s.at, 2), s.text) for s in twins
        ]
        for sent in new:
            assert not has_apology(sent.text)
            if secrets := set(SECRET.findall(sent.text)):
                assert secrets <= self.may_know(sent), sent
            if sent.to == ROOM and ONLOOKER in sent.text:
                spent = (game.slips[clue.slip].text for clue in game.clues if self.is_spent(clue))
                assert any(slip in sent.text for slip in spent), sent
        self.last_running = (game and game.running) or self.last_running

    def may_know(self, sent):
        game = self.sim.game
        known = {game.slips[clue.slip].text for clue in game.clues if self.is_spent(clue)}
        for clue in game.clues:
            is_withheld = any(a.in_doubt for a in clue.answers) and not self.is_spent(clue)
            known |= set() if is_withheld else {answer.text for answer in clue.answers}
        known |= self.typed[ROOM] | self.typed[sent.to]
        seat = self.sim.seat(sent.to)
        if seat is not None:
            known |= {slip.text for slip in game.slips if seat in (slip.author, slip.holder)}
        judged = [*game.clues[-2:], *([game.running] if game.phase is Phase.JUDGING else [])]
        for clue in (clue for clue in judged if seat == judging.judge_of(game, clue)):
            doubtful = (self.sim.who(answer.seat) for answer in clue.answers if answer.nearest)
            known.update(*(self.typed[name] for name in doubtful))
        if game.over and self.last_running:  # A clue cut short by the end leaves no record.
            known.add(game.slips[self.last_running.slip].text)
        return known

    def is_spent(self, clue):
        """Worked out from the rules, not read from the game's own flag."""
        game = self.sim.game
        still_in_play = game.turn and game.turn.slip == clue.slip
        return not still_in_play or clue.ruling == "void" or any(a.right for a in clue.answers)

    def check_the_game(self):
        game = self.sim.game
        assert list(self.sim.store.every_game()) == [self.sim.match]
        for index, slip in enumerate(game.slips):
            if slip.holder is not None:
                assert slip.holder != slip.author
                assert self.holders.setdefault(index, slip.holder) == slip.holder
        house = [slip.text for slip in game.slips if slip.author is None]
        assert len(house) == len(set(house))

        (exported,), total = self.sim.export()["games"], Counter()
        for clue in exported["clues"]:
            total.update(clue["points"])
        assert all(player["score"] == total[player["name"]] for player in exported["players"])
        assert total.keys() <= {player["name"] for player in exported["players"]}
        secret = {slip.text for slip in game.slips if not slip.shown_in_round}
        named = set(SECRET.findall(str(exported)))
        assert not named & (secret | {text for text in self.typed[ONLOOKER] if "guess" in text})
        assert ONLOOKER not in str(exported)


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_random_game(seed):
    games = TwinGames(seed)
    for step in range(1, 61):
        if games.sim.match:
            games.act()
        if games.sim.match and step % 6 == 0:
            games.check_the_game()
    games.sim.wait(4 * games.sim.game.pace.closing if games.sim.match else 0)
    assert not games.sim.store.running(), "the game must end by itself when all fall silent"
    if games.twin.store.running():
        play_to_the_end(games.twin)
        assert games.twin.game.phase is Phase.FINISHED, "it must be possible to finish"


def play_to_the_end(sim):
    sim.wait(10)  # Someone may have used up their limit of messages.
    for name in NAMES[9:13]:
        if not sim.game.over:
            sim.say(name, "!join")
    for _ in range(300):
        if sim.game.over:
            return
        if sim.game.paused:
            sim.say(sim.host, "!resume")
        elif sim.game.phase is Phase.WRITING:
            sim.say(sim.host, "!start now")
        elif sim.game.running:
            sim.wait(sim.game.pace.answering.seconds + 1)
        elif not sim.game.clues or sim.game.turns_called % 4 == 0:
            sim.play(1)
        else:
            sim.say(sim.host, "!skip")


@pytest.mark.parametrize("reveal", ["sealed", "countdown"])
@pytest.mark.parametrize(
    "slip",
    ["thanks", "no idea", "bet", "you bet", "maybe igloo", "How do I bet?", "a; b; c", "igloo"],
)
def test_nothing_before_the_reveal_shows_that_the_slip_is_small_talk_a_hedge_or_a_bet(slip, reveal):
    def said_before_the_reveal(secret):
        sim = Simulation(reveal=reveal).start_with_slip(secret, players=7)
        chance, guessers = random.Random(slip), sim.guessers[1:]
        if sim.game.countdown:
            sim.wait(30)
        sim.sent.clear()
        for _ in range(25):
            text = chance.choice(FORMS).format(chance.choice([slip, slip, *TALK]))
            room = ROOM if sim.game.countdown or chance.random() < 0.2 else None
            sim.say(
                chance.choice([*guessers, ONLOOKER]), chance.choice([text, slip, "!status"]), room
            )
        sim.wait(4 if sim.game.countdown else 29)
        assert sim.game.running
        return [(sent.to, sent.at, sent.text) for sent in sim.sent], sim.game.deadline

    assert said_before_the_reveal(slip) == said_before_the_reveal(re.sub(r"\S+", "zebra", slip))
