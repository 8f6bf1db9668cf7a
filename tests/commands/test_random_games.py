"""Twin games that differ only in their slips, so that whatever depends on a secret shows.

In the random ones, people come, go, idle, pause and appeal, and the bot crashes. Set CLUESOME_GAMES
for a longer run than the usual few.
"""

import os
import random
import re
from collections import Counter

import pytest

from cluesome_chat.game.phases import Phase
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation

GAMES = int(os.environ.get("CLUESOME_GAMES", "9"))
PEOPLE, ONLOOKER = NAMES[:9], "Onlooker"
SECRET = re.compile(r"(?:slip|guess) \d+x")
TALK = ["thanks", "no idea", "hmm", "?", "bet", "no bet", "how do I bet?", "you bet", "lol 🙂"]
FORMS = ["{}", "{}", "{} bet", "bet {}", "maybe {}", "is it {}?", "{} no bet", "{} 🙂", "!bet {}"]


def in_twin(text):
    return re.sub(r"slip (\d+x)", r"doppelganger \1", text)


class TwinGames:
    """Slips are "slip N" in one game and "doppelganger N" in the other, and wrong answers are
    "guess N". So whatever either game says, those words show which secrets are in it.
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
        deck = [f"slip {number}x" for number in range(1000, 1400)]
        self.night = Simulation(deck=deck, **settings)
        self.twin = Simulation(deck=list(map(in_twin, deck)), **settings)
        self.serial = self.checked = 0
        self.typed = {name: set() for name in (ROOM, ONLOOKER, *NAMES)}
        self.holders = {}
        for name in PEOPLE:
            self.both(lambda night, name=name: night.reconnect(name))
        players = NAMES[: chance.randint(5, 8)]
        for name in players:
            self.say(name, "!join")
            if name != "Bo" or chance.random() < 0.5:
                self.whisper(name, "; ".join(self.fresh("slip") for _ in range(4)))
        self.say("Ada", "!start now")
        for name in players if self.night.game.honor else ():
            self.say(name, "ready")

    def fresh(self, kind):
        self.serial += 1
        return f"{kind} {self.serial}x"

    def both(self, action):
        action(self.night)
        action(self.twin)
        self.check_what_was_said()

    def say(self, who, text, room=ROOM):
        self.typed[room or who].update(SECRET.findall(text))
        self.both(
            lambda night: night.say(who, text if night is self.night else in_twin(text), room)
        )

    def whisper(self, who, text):
        self.say(who, text, None)

    def wait(self, seconds):
        self.both(lambda night: night.wait(seconds))

    # What people do

    def act(self):
        game, who = self.night.game, self.chance.choice(PEOPLE)
        if game.over:
            self.say(self.night.host, "!more")
        elif game.turn and not game.stalled and self.chance.random() < 0.55:
            (self.answer if game.running else self.give_clue)()
        else:
            others = [self.pick, self.command, self.command, self.steer, self.steer, self.appeal]
            self.chance.choice([*others, self.idle, self.come_or_go, self.crash])(who)

    def give_clue(self):
        giver = self.night.giver
        if self.night.game.phase is Phase.PICKING:
            self.pick(giver)
        self.say(giver, "a hint")
        if self.chance.random() < 0.8:
            self.say(giver, "stop")

    def answer(self):
        slip, guessers = self.night.slip, self.night.guessers
        if self.night.game.countdown:
            self.wait(30)
        speak = self.say if self.night.game.countdown else self.whisper
        self.whisper(ONLOOKER, self.chance.choice([slip, self.fresh("guess")]))
        right = self.chance.choice([0, 0, 1, 2, 5])
        for place, name in enumerate(self.chance.sample(guessers, len(guessers))):
            form = self.chance.choice(FORMS if place < right else [*FORMS, "!pass", "", "idk"])
            speak(name, form.format(slip if place < right else self.fresh("guess")))
            if self.chance.random() < 0.2:
                speak(name, self.chance.choice(TALK))
        if self.chance.random() < 0.7:
            self.wait(30)

    def pick(self, who):
        game, seat = self.night.game, self.night.match.seat_of(f"net/{who}")
        if hand := game.hand(seat) if seat is not None else []:
            slip = game.slips[self.chance.choice(hand)]
            choice = self.chance.choice([slip.number, slip.text])
            if game.honor:
                choice = f"{self.night.who(slip.author)} {slip.text or self.fresh('slip')}"
            self.whisper(who, f"!pick {choice}")

    def command(self, who):
        anyones = [
            "!join",
            "!join",
            "!leave",
            "!skip",
            "!pass",
            "!hand",
            "!status",
            "!ready",
            "!fill",
            "!help",
            "hi",
        ]
        self.say(who, self.chance.choice([*anyones, "!drop 5", "!forget confirm"]))
        if f"net/{who}" in self.night.match.seated and self.chance.random() < 0.7:
            self.whisper(who, f"!slip {self.fresh('slip')}")

    def steer(self, who):
        commands = ["!pause", "!start now", "!foul", "!void", f"!kick {who}", f"!host {who}"]
        if self.night.game.clues and self.night.game.round == 1:
            commands += ["!more", "!end"]
        command = "!resume" if self.night.game.paused else self.chance.choice(commands)
        self.say(self.night.host, command)

    def appeal(self, _):
        game = self.night.game
        if game.clues and game.clues[-1].answers:
            author = game.slips[game.clues[-1].slip].author
            judge = self.night.host if author is None else self.night.who(author)
            whom = self.night.who(self.chance.choice(game.clues[-1].answers).seat)
            for command in ("!accept", "!reject")[: self.chance.randint(1, 2)]:
                self.say(judge, f"{command} {whom}")

    def idle(self, _):
        # In short steps, so that each message is checked against the game as it then stood.
        for _ in range(self.chance.choice([1, 5])):
            self.wait(30)

    def come_or_go(self, who):
        connected = self.chance.random() < 0.6
        self.both(lambda night: night.reconnect(who) if connected else night.disconnect(who))

    def crash(self, _):
        self.both(lambda night: (night.crash(), night.boot()))

    # What must hold

    def check_what_was_said(self):
        """Others learn nothing from a secret: it is not named, and its spelling changes nothing."""
        new, twins = self.night.sent[self.checked :], self.twin.sent[self.checked :]
        self.checked = len(self.night.sent)
        assert [(s.to, round(s.at, 2), in_twin(s.text)) for s in new] == [
            (s.to, round(s.at, 2), s.text) for s in twins
        ]
        for sent in new:
            assert "went wrong" not in sent.text
            if secrets := set(SECRET.findall(sent.text)):
                assert secrets <= self.may_know(sent), sent
            if "Among those watching" in sent.text:
                assert re.search("(It|slip) was slip", sent.text), sent

    def may_know(self, sent):
        game = self.night.game
        known = {game.slips[clue.slip].text for clue in game.clues if self.is_spent(clue)}
        known |= {answer.text for clue in game.clues for answer in clue.answers}
        known |= self.typed[ROOM] | self.typed[sent.to]
        seat = self.night.match.seat_of(f"net/{sent.to}")
        if seat is not None:
            known |= {slip.text for slip in game.slips if seat in (slip.author, slip.holder)}
        if game.over:  # A clue cut short by the end of the game leaves no record.
            known |= set(re.findall(r"The slip was (slip \d+x)", sent.text))
        return known

    def is_spent(self, clue):
        """Worked out from the rules, not read from the game's own flag."""
        game = self.night.game
        still_in_play = game.turn and game.turn.slip == clue.slip
        return not still_in_play or clue.ruling == "void" or any(a.right for a in clue.answers)

    def check_the_game(self):
        game = self.night.game
        assert list(self.night.store.every_game()) == [self.night.match]
        for index, slip in enumerate(game.slips):
            if slip.holder is not None:
                assert slip.holder != slip.author
                assert self.holders.setdefault(index, slip.holder) == slip.holder
        house = [slip.text for slip in game.slips if slip.author is None]
        assert len(house) == len(set(house))

        (exported,), total = self.night.export()["games"], Counter()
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
        if games.night.match:
            games.act()
        if games.night.match and step % 6 == 0:
            games.check_the_game()
    games.night.wait(7200)
    assert not games.night.store.running(), "the game must end by itself when all fall silent"
    if games.twin.store.running():
        play_to_the_end(games.twin)
        assert games.twin.game.phase is Phase.FINISHED, "it must be possible to finish"


def play_to_the_end(night):
    night.wait(10)  # Someone may have used up their limit of messages.
    for name in NAMES[9:13]:
        if not night.game.over:
            night.say(name, "!join")
    for _ in range(300):
        if night.game.over:
            return
        if night.game.paused:
            night.say(night.host, "!resume")
        elif night.game.phase is Phase.WRITING:
            night.say(night.host, "!start now")
        elif night.game.running:
            night.wait(31)
        elif not night.game.clues or night.game.turns_called % 4 == 0:
            night.play(1)
        else:
            night.say(night.host, "!skip")


@pytest.mark.parametrize("reveal", ["sealed", "countdown"])
@pytest.mark.parametrize(
    "slip", ["thanks", "no idea", "bet", "you bet", "maybe igloo", "How do I bet?", "a; b", "igloo"]
)
def test_nothing_before_the_reveal_shows_that_the_slip_is_small_talk_a_hedge_or_a_bet(slip, reveal):
    def said_before_the_reveal(secret):
        night = Simulation(reveal=reveal).start_with_slip(secret, players=7)
        chance, guessers = random.Random(slip), night.guessers[1:]
        if night.game.countdown:
            night.wait(30)
        night.sent.clear()
        for _ in range(25):
            text = chance.choice(FORMS).format(chance.choice([slip, slip, *TALK]))
            room = ROOM if night.game.countdown or chance.random() < 0.2 else None
            night.say(
                chance.choice([*guessers, ONLOOKER]), chance.choice([text, slip, "!status"]), room
            )
        night.wait(4 if night.game.countdown else 29)
        assert night.game.running
        return [(sent.to, sent.at, sent.text) for sent in night.sent], night.game.deadline

    assert said_before_the_reveal(slip) == said_before_the_reveal(re.sub(r"\S+", "zebra", slip))
