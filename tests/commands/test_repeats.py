"""People and programs that keep the bot talking."""

import itertools

import pytest

from cluesome_chat.commands.registry import COMMANDS
from tests.support.script import NAMES
from tests.support.simulation import Simulation


@pytest.mark.parametrize("moment", ["no game", "lobby", "picking", "answering"])
@pytest.mark.parametrize("auto_reply", ["Gone fishing", "I am away (message {})", "!nosuch"])
def test_an_auto_reply_runs_out(moment, auto_reply):
    night = Simulation()
    if moment != "no game":
        night.sit(NAMES[:5])
    if moment in ("picking", "answering"):
        night.say("Ada", "!start")
    if moment == "answering":
        night.clue()
    who = night.giver if moment in ("picking", "answering") else "Bo"
    replies = (night.whisper(who, auto_reply.format(count)) for count in range(50))
    spares = 8 if moment == "lobby" else 0
    assert 0 < len(list(itertools.takewhile(bool, replies))) <= 3 + spares


def test_a_hint_is_given_three_times_and_again_after_a_real_move():
    night = Simulation().start(5)
    assert [bool(night.whisper(night.giver, "umm what")) for _ in range(5)] == [True] * 3 + [
        False
    ] * 2
    assert night.whisper(night.giver, "!nosuch")
    night.play(5)
    assert night.whisper(night.giver, "umm what")


def test_rules_and_help_are_answered_in_a_room_once_in_a_while():
    night = Simulation()
    for command in ("!rules", "!help", "!help all"):
        assert [bool(night.say(name, command)) for name in NAMES[:3]] == [True, False, False]
        assert night.whisper("Bo", command)
    night.wait(61)
    assert night.say("Bo", "!rules")


@pytest.mark.parametrize("opening", ["!join", "!again"])
def test_opening_and_closing_lobbies_leaves_no_trace(opening):
    night = Simulation().start(5).finish()
    scores, pest = night.say("Zed", "!scores"), "Ada" if opening == "!again" else "Pest"
    night.say("Zed", "!notify")
    night.sent.clear()
    for _ in range(5):
        night.say(pest, opening)
        night.say(pest, "!end")
    spans = [span for sent in night.sent for line in sent.message.lines for span in line]
    mentioned = [span.person for span in spans if span.kind == "mention"]
    assert len(mentioned) == len(set(mentioned))
    assert len(night.export()["games"]) == 1
    assert night.told(pest).count("Welcome") <= 1
    assert night.say("Zed", "!scores") == scores
    night.say("Ada", "!join")
    night.say("Ada", "!end")
    assert "A new game for Ada, Bo, Cy, Dot, Eve." in night.say("Ada", "!again")


def test_a_newcomers_first_receipt_and_a_change_go_ahead_of_early_hands():
    night = Simulation(pace=(5, 0.5)).start(20)
    night.wait(3)
    night.clue()
    night.wait(5)
    guesser = night.guessers[-1]
    for text, receipt in [("yurt", "Got it: yurt"), ("igloo", "in place of yurt")]:
        night.whisper(guesser, text)
        night.wait(5)
        assert receipt in night.told(guesser)
    assert "Your hand" not in night.told(night.who(night.game.circle[-2]))


def test_an_answer_counts_however_many_replies_its_sender_waits_for():
    night = Simulation(pace=(5, 0.5)).start(5)
    night.wait(50)
    night.clue()
    night.wait(3)
    guesser = night.guessers[0]
    for name in list(COMMANDS)[:20]:
        night.whisper(guesser, f"!help {name}")
    night.whisper(guesser, night.slip)
    assert night.game.running.answers
