"""A game that is played through `flow.step` alone, with a clock that the test moves.

In `started()` the circle is in seat order, so seat 0 gives first, from slips by seats 6, 5, 4 and
3. The first of them makes seat 6 the author, and seats 1 to 5 the guessers.
"""

import functools
import itertools

import pytest
from attrs import evolve

from cluesome_chat.game import (
    clocks,
    cluing,
    countdown,
    events,
    flow,
    guessing,
    hosting,
    papers,
    seating,
    slips,
    turns,
)
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Refused
from cluesome_chat.game.settings import Settings
from cluesome_chat.game.state import Game, PaperLine, Reading
from cluesome_chat.game.step import Context, Step

START, DAY = 1000, 24 * 3600
GIVER, AUTHOR, GUESSERS = 0, 6, (1, 2, 3, 4, 5)
PASS = PaperLine("pass", "", (Reading(""),))
BET, NO_BET = (PaperLine(kind, kind, (Reading(kind),)) for kind in ("bet", "no_bet"))


class Table:
    def __init__(self, game):
        self.game, self.now = game, START
        self.lags, self.lossy = {}, set()
        self.events = []  # Those of the last move or wait.

    @property
    def context(self):
        return Context(
            self.now, lambda seat: self.lags.get(seat, 0), self.lossy.__contains__, _house_slip
        )

    def do(self, rule, *args, **kwargs):
        self.game, self.events = flow.step(self.game, self.context, rule, *args, **kwargs)
        return self.events

    def refusal(self, rule, *args, **kwargs):
        with pytest.raises(Refused) as refused:
            self.do(rule, *args, **kwargs)
        self.refused_about = refused.value.seats
        return refused.value.reason

    def changes_nothing(self, rule, *args, **kwargs):
        """Callers tell by identity whether there is anything to store."""
        before = self.game
        self.do(rule, *args, **kwargs)
        return self.game is before

    def wait(self, seconds):
        until, happened = self.now + seconds, []
        while (due := clocks.next_tick(self.game)) is not None and due <= until:
            self.now = max(self.now, due)
            before = self.game
            happened += self.do(clocks.tick)
            assert self.game != before, "The same tick would be due for ever."
        self.now, self.events = until, happened
        return happened

    def said(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def verdict(self):
        (event,) = self.said(events.Revealed | events.Ruled)
        return event.verdict

    @property
    def giver(self):
        return self.game.turn.giver

    @property
    def slip(self):
        return self.game.slips[self.game.turn.slip].text

    @property
    def seconds_left(self):
        return None if self.game.deadline is None else self.game.deadline - self.now

    def hand(self, seat):
        return [self.game.slips[slip] for slip in self.game.hand(seat)]

    def held(self, seat):
        paper = self.game.turn.paper_of(seat)
        return papers.held(paper.lines) if paper else None

    def disconnect(self, *seats):
        return self.do(seating.set_connected, dict.fromkeys(seats, False))

    def pick(self):
        return self.do(cluing.pick, self.giver, self.hand(self.giver)[0].number)

    def pick_slip(self, text):
        """Pick the first slip in the hand, as if this were what had been written on it."""
        if self.game.honor:
            self.do(hosting.start, at_once=True)
            self.do(cluing.pick_on_honor, GIVER, AUTHOR, text)
        else:
            self.pick()
            slip = self.game.turn.slip
            self.do(Step.set_slip, slip, evolve(self.game.slips[slip], text=text))

    def send_prompt(self):
        return self.do(flow.prompt_sent, self.game.prompts)

    def clue(self):
        """Start a clue's clock, on the first slip in the hand unless one is picked."""
        if self.game.turn.slip is None:
            self.pick()
        self.do(cluing.clue_and_stop, self.giver, "a clue")
        self.send_prompt()
        return self

    def go(self):
        """Take a countdown as far as "Go!"."""
        self.clue().wait(self.game.settings.answer_seconds)
        self.send_prompt()
        return self

    def send(self, seat, line, age=0):
        if self.game.countdown:
            return self.do(countdown.answer, seat, line, age)
        return self.do(guessing.answer, seat, line, age, afresh=line is PASS)

    def answer(self, seat, text, bet=False, source="", age=0):
        return self.send(seat, saying(text, bet, source=source), age)

    def close(self, right=0, wrong=()):
        """Run a clue's clock out. Guessers are right, then give these answers, then pass."""
        if not self.game.running:
            self.clue()
        texts = [self.slip] * right + list(wrong)
        for seat, text in itertools.zip_longest(self.game.running.guessers, texts):
            self.send(seat, saying(text) if text else PASS)
        return self.wait(self.seconds_left)

    def play(self, right=0, wrong=()):
        """The same, as far as the reveal. A judge who is asked does not reply."""
        happened = self.close(right, wrong)
        if self.game.phase is Phase.JUDGING:
            self.events = happened + self.wait(self.seconds_left)
        return self.events

    def skip(self, times=1):
        for _ in range(times):
            self.do(turns.skip, None, as_host=True)
        return self.events


def saying(text, bet=False, kind="answer", source=""):
    return PaperLine(kind, text, (Reading(text, bet),), source)


def texts_by(seat, count=4):
    return [f"slip {seat}{letter}" for letter in "abcdefghijklm"[:count]]


def lobby(players=7, written=4, **settings):
    """`written` is how many slips each player has sent, or a tuple with a number for each."""
    return Table(_lobby(players, written, Settings(**settings)))


def started(players=7, written=4, **settings):
    return Table(_started(players, written, Settings(**settings)))


@functools.cache
def _lobby(players, written, settings):
    table = Table(Game(settings, seed=1, active_at=START))
    for seat in range(players):
        table.do(seating.join, seat)
        count = written[seat] if isinstance(written, tuple) else written
        if count and settings.deal == "bot":
            table.do(slips.write, seat, texts_by(seat, count))
    return table.game


@functools.cache
def _started(players, written, settings):
    table = Table(evolve(_lobby(players, written, settings), circle=tuple(range(players))))
    table.do(turns.open_round)
    if table.game.turn is None and settings.deal == "bot":  # Someone has not written four.
        table.do(turns.begin_round)
    return table.game


def _house_slip(avoid):
    return next(text for number in itertools.count(1) if (text := f"house {number}") not in avoid)
