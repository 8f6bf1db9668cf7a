"""People and programs that keep the bot talking."""

import itertools

import pytest

from cluesome_chat.commands.registry import COMMANDS
from tests.support.script import NAMES
from tests.support.simulation import Simulation


@pytest.mark.parametrize("moment", ["no game", "lobby", "picking", "answering"])
@pytest.mark.parametrize("auto_reply", ["Gone fishing", "I am away (message {})", "!nosuch"])
def test_an_auto_reply_runs_out(moment, auto_reply):
    sim = Simulation()
    if moment != "no game":
        sim.sit(NAMES[:5])
    if moment in ("picking", "answering"):
        sim.say("Ada", "!start")
    if moment == "answering":
        sim.clue()
    who = sim.giver if moment in ("picking", "answering") else "Bo"
    replies = (sim.whisper(who, auto_reply.format(count)) for count in range(50))
    spares = 8 if moment == "lobby" else 0
    assert 0 < len(list(itertools.takewhile(bool, replies))) <= 3 + spares


def test_a_hint_is_given_three_times_and_again_after_a_real_move():
    sim = Simulation().start(5)
    assert [bool(sim.whisper(sim.giver, "umm what")) for _ in range(5)] == [True] * 3 + [False] * 2
    assert sim.whisper(sim.giver, "!nosuch")
    sim.play(5)
    assert sim.whisper(sim.giver, "umm what")


def test_rules_and_help_are_answered_in_a_room_once_in_a_while():
    sim = Simulation()
    for command in ("!rules", "!help", "!help all"):
        assert [bool(sim.say(name, command)) for name in NAMES[:3]] == [True, False, False]
        assert sim.whisper("Bo", command)
    sim.wait(61)
    assert sim.say("Bo", "!rules")


def test_someone_who_keeps_asking_waits_longer_and_keeps_nobody_else_waiting():
    sim, answered_at = Simulation(), []
    for second in range(0, 700, 4):
        if sim.say("Pest", "!rules"):
            answered_at.append(second)
        sim.wait(4)
    assert answered_at == [0, 600]
    assert sim.say("Bo", "!rules")


@pytest.mark.parametrize("opening", ["!join", "!again"])
def test_opening_and_closing_lobbies_leaves_no_trace(opening):
    sim = Simulation().start(5).finish()
    scores, pest = sim.say("Zed", "!scores"), "Ada" if opening == "!again" else "Pest"
    sim.say("Zed", "!notify")
    sim.sent.clear()
    for _ in range(5):
        sim.say(pest, opening)
        sim.say(pest, "!end")
    spans = [span for sent in sim.sent for line in sent.message.lines for span in line]
    mentioned = [span.person for span in spans if span.kind == "mention"]
    assert len(mentioned) == len(set(mentioned))
    assert len(sim.export()["games"]) == 1
    assert len([sent for sent in sim.sent if sent.to == pest]) <= 1
    assert sim.say("Zed", "!scores") == scores
    sim.say("Ada", "!join")
    sim.say("Ada", "!end")
    sim.say("Ada", "!again")
    assert sim.present == NAMES[:5]


def test_a_newcomers_first_receipt_and_a_change_go_ahead_of_early_hands():
    sim = Simulation(limit=(5, 0.5)).start(20)
    sim.wait(3)
    sim.clue()
    sim.wait(10)
    guesser = sim.guessers[-1]
    for text in ("yurt", "kazoo"):
        sim.whisper(guesser, text)
        sim.wait(5)
        assert text in sim.told(guesser)
    late = sim.who(sim.game.circle[-2])
    assert sim.hand(late)[0] not in sim.told(late)


def test_an_answer_counts_however_many_replies_its_sender_waits_for():
    sim = Simulation(limit=(5, 0.5)).start(5)
    sim.wait(50)
    sim.clue()
    sim.wait(3)
    guesser = sim.guessers[0]
    for name in list(COMMANDS)[:20]:
        sim.whisper(guesser, f"!help {name}")
    sim.whisper(guesser, sim.slip)
    assert guesser in sim.held
