"""A refused message changes nothing, and no game waits or ends unseen."""

import pytest

from cluesome_chat.game import events
from tests.support.script import NAMES
from tests.support.simulation import Simulation, has_apology


def assert_refused_whole(sim, act):
    before = sim.match
    assert act()
    assert [sim.match] == list(sim.store.every_game()) == [before]


def test_too_long_a_list_deletes_no_earlier_slip():
    sim = Simulation()
    sim.say("Ada", "!join")
    sim.whisper("Ada", "!slip football")
    listing = "; ".join(["foot", "ball", *map(str, range(11))])
    assert_refused_whole(sim, lambda: sim.whisper("Ada", listing))


def test_a_clue_and_stop_during_a_pause_is_not_kept():
    sim = Simulation().start(5)
    sim.pick()
    sim.say("Ada", "!pause")
    assert_refused_whole(sim, lambda: sim.say(sim.giver, "A fruit. Stop."))


@pytest.mark.parametrize("text", ["!pick 1 !clue " + "x" * 1001, "!pick , !clue foo"], ids=len)
def test_a_pick_goes_with_its_refused_clue(text):
    sim = Simulation().start(5)
    assert_refused_whole(sim, lambda: sim.whisper(sim.giver, text))
    assert not has_apology(sim.told(sim.giver))


def test_a_giver_who_has_no_clock_and_goes_is_given_two_minutes():
    sim = Simulation(clue_seconds=0).start(7)
    giver = sim.giver
    assert sim.disconnect(giver).events(events.GiverAbsent)
    sim.wait(119)
    assert sim.giver == giver
    sim.wait(2)
    assert sim.giver != giver


def test_a_new_clue_seconds_applies_to_the_turn_in_hand():
    sim = Simulation(clue_seconds=0).start(7)
    giver = sim.giver
    sim.say("Ada", "!set clue_seconds 20")
    sim.wait(21)
    assert sim.giver != giver


def test_a_game_is_not_closed_while_a_clock_runs():
    sim = Simulation(clue_seconds=3600).start(7)
    sim.wait(2 * 3600 - 10)
    assert sim.game.deadline
    assert "Game over" in sim.wait(3 * 3600)


def test_more_on_a_closed_game_gives_nobody_a_second_turn():
    sim = Simulation(deal="deck").start(5)
    sim.play(1)
    sim.play(1)
    sim.say("Ada", "!pause")
    sim.wait(3601)
    sim.say("Ada", "!more")
    assert sorted(sim.who(clue.giver) for clue in sim.finish().game.clues) == NAMES[:5]


def test_a_kicked_player_can_open_a_lobby_once_the_old_one_is_empty():
    sim = Simulation().sit(["Ada", "Bo"])
    sim.say("Ada", "!kick Bo")
    sim.say("Ada", "!leave")
    sim.say("Bo", "!join")
    assert (sim.match.seated, sim.host) == (["net/Bo"], "Bo")


def test_a_crowd_of_subscribers_take_turns_at_being_mentioned():
    sim = Simulation()
    for number in range(60):
        sim.say(f"Fan{number}", "!notify")
    called = []
    for _ in range(2):
        called.append(sim.say("Ada", "!join").count("Fan"))
        sim.say("Ada", "!end")
    assert called == [40, 20]
