"""The giver's and the writers' clocks stand still while they wait for the bot."""

import pytest

from cluesome_chat.adapter import Throttled
from tests.support.script import NAMES
from tests.support.simulation import Simulation


def hold_back(sim, seconds, phrase=""):
    """The server refuses each message with the phrase once, for this long."""
    adapter, refused = sim.adapters["net"], set()
    deliver = adapter.send

    async def send(message):
        if phrase in message.text and message.id not in refused:
            refused.add(message.id)
            raise Throttled(seconds)
        await deliver(message)

    adapter.send = send


def seconds_left(sim):
    return round(sim.game.deadline - sim.bot.now())


@pytest.mark.parametrize("phrase", ["Turn 1", "To pick one"])
def test_the_givers_time_runs_from_their_call_and_their_hand(phrase):
    sim = Simulation().sit(NAMES[:5])
    hold_back(sim, 200, phrase)
    sim.say("Ada", "!start")
    assert phrase in sim.wait(201)
    assert seconds_left(sim) == 119
    assert "seconds left" not in sim.wait(58)
    assert "60 seconds left" in sim.wait(2)
    giver = sim.giver
    sim.wait(60)
    assert sim.giver != giver


def test_the_clock_stands_still_for_the_pick_and_keeps_the_time_already_used():
    sim = Simulation().start(5)
    sim.wait(100)
    hold_back(sim, 200, "is cluing")
    sim.pick()
    assert "is cluing" in sim.wait(201)
    assert seconds_left(sim) == 19


def test_a_new_clock_gets_back_only_its_own_share_of_a_wait():
    sim = Simulation().sit(NAMES[:5])
    hold_back(sim, 50, "Turn 1")
    sim.say("Ada", "!start")
    sim.wait(40)
    sim.say("Ada", "!skip")
    sim.wait(11)
    assert seconds_left(sim) == 119


def test_a_giver_cannot_stop_their_clock_for_ever():
    sim = Simulation().start(5)
    giver = sim.giver
    sim.pick()
    hold_back(sim, 9)
    for _ in range(13):
        sim.pick()
        sim.wait(10)
    assert (sim.giver, seconds_left(sim)) == (giver, 120 + 2 * 9 - 130)


def test_each_giver_may_wait_for_replies():
    sim = Simulation().start(5)
    for _ in range(3):
        sim.whisper(sim.giver, "!hand")
    sim.say("Ada", "!skip")
    hold_back(sim, 9)
    sim.whisper(sim.giver, "!hand")
    sim.wait(10)
    assert seconds_left(sim) == 119


def test_a_reply_to_somebody_else_stops_no_clock():
    sim = Simulation().start(5)
    hold_back(sim, 9)
    sim.say("Onlooker", "!status")
    sim.wait(10)
    assert seconds_left(sim) == 110


def test_a_hand_that_is_still_queued_does_not_hold_up_the_answers():
    sim = Simulation().start(5)
    sim.adapters["net"].send_seconds = 500
    sim.whisper(sim.giver, "!hand")
    sim.adapters["net"].send_seconds = 0
    sim.clue()
    sim.whisper(sim.guessers[0], sim.slip)
    assert "Cluesome!" in sim.wait(35)


def test_the_writers_time_runs_from_their_call():
    sim = Simulation(rounds=2).start(5)
    hold_back(sim, 200, "Round 2")
    for _ in range(5):
        sim.play(1)
    assert "Round 2" in sim.wait(200)
    assert seconds_left(sim) == 119


def test_the_clock_goes_on_if_what_it_waits_for_is_dropped():
    sim = Simulation().start(5)
    hold_back(sim, 200, "is cluing")
    sim.pick()
    sim.wait(30)
    sim.do(sim.bot.connections["net"].outbox.clear)
    assert seconds_left(sim) == 120
    assert "ran out of time" in sim.wait(180)


def test_a_negligible_wait_is_not_written_to_disk():
    sim = Simulation().start(5)
    hold_back(sim, 0.5, "is cluing")
    sim.pick()
    writes = sim.db.total_changes
    assert "is cluing" in sim.wait(1)
    assert sim.db.total_changes == writes


def test_a_message_that_is_replaced_at_once_does_not_stop_the_clock_for_ever():
    sim = Simulation(deal="honor").start(6)
    giver, absent = sim.giver, sim.who(sim.game.circle[-1])
    for name in (absent, sim.who(sim.game.circle[1])):
        sim.say(name, "!away")
    sim.whisper(giver, f"!pick {absent} tuba")  # Play goes on, so the pick is told twice.
    sim.wait(121)
    assert sim.giver != giver
