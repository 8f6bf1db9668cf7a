"""Random games, in which people come, go, idle, pause and appeal, and the bot crashes."""

import random
import re
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from cluesome_chat.game.phases import Phase
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation

SETTINGS = st.fixed_dictionaries(
    {
        "deal": st.sampled_from(["bot", "bot", "honor"]),
        "reveal": st.sampled_from(["sealed", "sealed", "countdown"]),
        "clue_seconds": st.sampled_from([120, 0]),
        "rounds": st.sampled_from([1, 2]),
        "max_clues": st.sampled_from([0, 2]),
        "seed": st.integers(0, 99),
    }
)


class Games(RuleBasedStateMachine):
    """Plays two nights alike, except that the twin's slips are all spelled differently.

    Slips are "slip N" on one night and "doppelganger N" on the other, and wrong answers are
    "guess N". So whatever either night says, those words show which secrets are in it.
    """

    @initialize(chosen=SETTINGS, players=st.integers(5, 8), late_writer=st.booleans())
    def begin(self, chosen, players, late_writer):
        self.night, self.twin = Simulation(**chosen), Simulation(**chosen)
        self.serial = self.checked = 0
        self.typed = {name: set() for name in (ROOM, *NAMES)}
        self.hands = {}
        for name in NAMES[:9]:
            self.both(lambda night, name=name: night.reconnect(name))
        for name in NAMES[:players]:
            self.say(name, "!join")
            if not (late_writer and name == "Bo"):
                self.whisper(name, "; ".join(self.fresh("slip") for _ in range(4)))
        self.say("Ada", "!start now")
        for name in NAMES[:players]:
            self.say(name, "!ready")

    def fresh(self, kind):
        self.serial += 1
        return f"{kind} {self.serial}x"

    def both(self, action):
        action(self.night)
        action(self.twin)
        self.check_secrets()

    def say(self, who, text, room=ROOM):
        self.typed[room or who].update(re.findall(r"\w+ \d+x", text))
        twin_text = re.sub(r"slip (\d+x)", r"doppelganger \1", text)
        self.both(lambda night: night.say(who, text if night is self.night else twin_text, room))

    def whisper(self, who, text):
        self.say(who, text, None)

    def check_secrets(self):
        if not self.night.match:
            return
        game = self.night.game
        public = {game.slips[c.slip].text for c in game.clues if self.is_spent(c)}
        public |= {answer.text for clue in game.clues for answer in clue.answers}
        for sent in self.night.sent[self.checked :]:
            assert "went wrong" not in sent.text
            allowed = public | self.typed[ROOM] | self.typed[sent.to]
            for slip in game.slips:
                if sent.to in (
                    self.night.who(s) for s in (slip.author, slip.holder) if s is not None
                ):
                    allowed = allowed | {slip.text}
            if game.over:  # A clue cut short by the end of the game leaves no record.
                allowed |= set(re.findall(r"The slip was (slip \d+x)", sent.text))
            assert set(re.findall(r"(?:slip|guess) \d+x", sent.text)) <= allowed, sent
        self.checked = len(self.night.sent)

    def is_spent(self, clue):
        """Worked out from the rules, not read from the game's own flag."""
        game = self.night.game
        still_in_play = game.turn and game.turn.slip == clue.slip
        return not still_in_play or clue.ruling == "void" or any(a.right for a in clue.answers)

    @rule(seed=st.integers(0, 2**16))
    def act(self, seed):
        """One weighted rule. Given many, Hypothesis seldom strings together a whole clue."""
        self.chance = random.Random(f"{seed} {len(self.night.sent)} {self.serial}")
        game, who = self.night.game, self.chance.choice(NAMES[:9])
        if game.turn and not game.stalled and self.chance.random() < 0.5:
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
        right = self.chance.choice([0, 0, 1, 2, 5])
        for place, name in enumerate(self.chance.sample(guessers, len(guessers))):
            wrong = self.fresh("guess")
            text = (
                slip if place < right else self.chance.choice([wrong, f"!bet {wrong}", "!pass", ""])
            )
            speak(name, text)
        if self.chance.random() < 0.7:
            self.wait(30)

    def pick(self, who):
        game, seat = self.night.game, self.night.match.seat_of(f"net/{who}")
        if hand := game.hand(seat) if seat is not None else []:
            slip = game.slips[self.chance.choice(hand)]
            named = f"{self.night.who(slip.author)} {slip.text or self.fresh('slip')}"
            self.whisper(who, f"!pick {named if game.honor else slip.number}")

    def command(self, who):
        if self.night.game.over:
            return
        anyones = ["!join", "!join", "!leave", "!skip", "!pass", "!hand", "!status", "!ready", "hi"]
        self.say(who, self.chance.choice([*anyones, "!forget confirm"]))
        if f"net/{who}" in self.night.match.seated and self.chance.random() < 0.7:
            self.whisper(who, f"!slip {self.fresh('slip')}")

    def steer(self, who):
        commands = ["!pause", "!start now", "!foul", "!void", f"!kick {who}", f"!host {who}"]
        self.say(
            self.night.host, "!resume" if self.night.game.paused else self.chance.choice(commands)
        )

    def appeal(self, _):
        game = self.night.game
        if game.clues and game.clues[-1].answers:
            author = self.night.who(game.slips[game.clues[-1].slip].author)
            whom = self.night.who(self.chance.choice(game.clues[-1].answers).seat)
            for command in ("!accept", "!reject")[: self.chance.randint(1, 2)]:
                self.say(author, f"{command} {whom}")

    def idle(self, _):
        # In short steps, so that each message is checked against the game as it then stood.
        for _ in range(self.chance.choice([1, 5])):
            self.wait(30)

    def wait(self, seconds):
        self.both(lambda night: night.wait(seconds))

    def come_or_go(self, who):
        connected = self.chance.random() < 0.6
        self.both(lambda night: night.reconnect(who) if connected else night.disconnect(who))

    def crash(self, _):
        self.both(lambda night: (night.crash(), night.boot()))

    @invariant()
    def what_is_stored_is_the_game(self):
        assert list(self.night.store.every_game())[-1] == self.night.match

    @invariant()
    def no_hand_holds_its_owners_slip(self):
        for index, slip in enumerate(self.night.game.slips):
            assert slip.holder != slip.author
            assert slip.holder is None or self.hands.setdefault(index, slip.holder) == slip.holder

    @invariant()
    def scores_are_the_sum_of_the_clues(self):
        (game,), total = self.night.export()["games"], Counter()
        for clue in game["clues"]:
            total.update(clue["points"])
        assert all(player["score"] == total[player["name"]] for player in game["players"])
        assert total.keys() <= {player["name"] for player in game["players"]}

    @invariant()
    def the_slips_spelling_changes_nothing_else(self):
        """With `check_secrets`, this shows that others learn nothing at all from a secret slip."""

        def transcript(night):
            lines = [(s.to, s.at, s.text) for s in night.sent if "Near your slip" not in s.text]
            return [(to, round(at, 2), text) for to, at, text in lines], night.export()

        assert re.sub(r"doppelganger (\d+x)", r"slip \1", str(transcript(self.twin))) == str(
            transcript(self.night)
        )
        secret = {s.text for s in self.night.game.slips if s.text and not s.shown_in_round}
        assert not [text for text in secret if text in str(self.night.export())]

    def teardown(self):
        if hasattr(self, "night"):
            self.night.wait(3601)
            assert self.night.game.over, "the game must end by itself when all fall silent"
            if not self.twin.game.over:
                play_to_the_end(self.twin)
                assert self.twin.game.phase is Phase.FINISHED, "it must be possible to finish"
            self.night.close()
            self.twin.close()


def play_to_the_end(night):
    night.wait(10)  # Someone may have used up their allowance of messages.
    for name in NAMES[9:14]:
        if not night.game.over:
            night.say(name, "!join")
    for _ in range(60):
        if night.game.over:
            return
        if night.game.paused:
            night.say(night.host, "!resume")
        elif night.game.phase is Phase.WRITING:
            night.say(night.host, "!start now")
        elif night.game.running:
            night.wait(31)
        else:
            night.play(1)


TestGames = Games.TestCase
TestGames.settings = settings(max_examples=20, stateful_step_count=40)
