"""What first-timers reach for, and when a phone sounds."""

from collections import Counter

import pytest

from cluesome_chat.game import events
from tests.support.script import NAMES
from tests.support.simulation import Simulation


def sounds(sim):
    return Counter(person for sent in sim.sent for person in sent.message.alerts)


@pytest.mark.parametrize("direct_rooms", [False, True])
def test_a_phone_sounds_once_for_each_thing_to_do(direct_rooms):
    sim = Simulation().sit(NAMES[:7])
    sim.adapters["net"].direct_rooms = direct_rooms
    sim.sent.clear()
    sim.say("Ada", "!start")
    giver = sim.giver
    sim.wait(61)
    sim.clue()
    judge, guessers = sim.judge, sim.guessers
    sim.whisper(guessers[0], f"a {sim.slip}")
    sim.wait(40)
    assert sounds(sim) == Counter([giver, judge, *guessers])


@pytest.mark.parametrize("typed", ["!away", "!away making tea"])
def test_away(typed):
    sim = Simulation().start(8)
    sim.clue()
    *others, away = sim.guessers
    sim.say(away, typed)
    for guesser in others:
        sim.whisper(guesser, "yurt")
    assert "Too hard" in sim.wait(3)
    sim.clue()
    assert away not in sim.guessers
    sim.answer(0)
    sim.say(away, "back now")
    sim.clue()
    assert away in sim.guessers


def test_someone_away_who_leaves_is_not_first_said_to_be_back():
    sim = Simulation().start(8)
    away = sim.who(sim.game.queue[-1])
    sim.say(away, "!away")
    assert [seat.how for seat in sim.say(away, "!leave").events(events.SeatChanged)] == ["left"]


def test_only_the_host_sends_someone_else_away():
    sim = Simulation().start(8)
    sim.play(1)
    giver = sim.giver
    sim.say(next(name for name in NAMES[1:] if name != giver), f"!away {giver}")
    assert sim.giver == giver
    sim.say("Ada", f"!away {giver}")
    assert (sim.giver != giver, sim.who(sim.game.queue[-1])) == (True, giver)


@pytest.mark.parametrize(("meanwhile", "host"), [("hello", "Ada"), ("!host Cy", "Cy")])
def test_a_host_who_was_away_is_host_again_unless_another_was_named(meanwhile, host):
    sim = Simulation().start(8)
    sim.say("Ada", "!away")
    assert sim.host == "Bo"
    sim.say("Bo", meanwhile)
    sim.say("Ada", "back")
    assert sim.host == host


@pytest.mark.parametrize(
    ("typed", "meant"), [("!quit", "!leave"), ("!score", "!scores"), ("!guess igloo", "!answer")]
)
def test_a_near_command_is_pointed_out_once_and_in_private(typed, meant):
    sim = Simulation().start(5)
    sim.sent.clear()
    for speaker in ("Bo", "Bo", "Stranger"):
        sim.say(speaker, typed)
    (sent,) = sim.sent
    assert (sent.to, meant in sent.text) == ("Bo", True)


def test_a_near_command_is_pointed_out_just_after_the_game_but_not_long_after():
    sim = Simulation().start(5).finish()
    assert "!scores" in sim.say("Bo", "!score")
    sim.wait(3601)
    assert sim.say("Cy", "!score") == ""


@pytest.mark.parametrize("typed", ["A cold home STOP", "A cold home, Stop", "A cold home\nstop"])
def test_a_clue_in_private_that_ends_in_stop_is_given_or_prepared(typed):
    sim = Simulation().start(7)
    second = sim.who(sim.game.queue[0])
    sim.whisper(second, "pick 1")
    sim.whisper(second, typed)
    sim.pick()
    sim.whisper(sim.giver, typed.replace("cold", "warm"))
    assert sim.game.running.text == "A warm home"
    sim.answer(1)
    sim.say(second, "stop")
    assert sim.game.running.text == "A cold home"


def test_a_private_clue_that_merely_ends_in_stop_is_shown_to_its_giver_first():
    sim = Simulation().start(5)
    sim.pick()
    assert "A cold home" in sim.whisper(sim.giver, "A cold home stop")
    assert not sim.game.running
    sim.whisper(sim.giver, "stop")
    assert sim.game.running.text == "A cold home"


def test_notify_during_a_lobby_keeps_the_mention_for_the_next():
    sim = Simulation().sit(["Ada"])
    sim.say("Zed", "!notify on")
    assert "Zed" not in sim.say("Bo", "!join")
    sim.say("Ada", "!end")
    sim.say("Ada", "!join")
    assert sounds(sim)["Zed"] == 1
