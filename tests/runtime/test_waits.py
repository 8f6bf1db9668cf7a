"""The giver's and the writers' clocks stand still while they wait for the bot."""

import pytest

from cluesome_chat.adapter import Throttled
from tests.support.script import NAMES
from tests.support.simulation import Simulation


def hold_back(night, seconds, phrase=""):
    """The server refuses each message with the phrase once, for this long."""
    adapter, refused = night.adapters["net"], set()
    deliver = adapter.send

    async def send(message):
        if phrase in message.text and message.id not in refused:
            refused.add(message.id)
            raise Throttled(seconds)
        await deliver(message)

    adapter.send = send


def seconds_left(night):
    return round(night.game.deadline - night.bot.now())


@pytest.mark.parametrize("phrase", ["Turn 1", "To pick one"])
def test_the_givers_time_runs_from_their_call_and_their_hand(phrase):
    night = Simulation().sit(NAMES[:5])
    hold_back(night, 200, phrase)
    night.say("Ada", "!start")
    assert phrase in night.wait(201)
    assert seconds_left(night) == 119
    assert "seconds left" not in night.wait(58)
    assert "60 seconds left" in night.wait(2)
    giver = night.giver
    night.wait(60)
    assert night.giver != giver


def test_the_clock_stands_still_for_the_pick_and_keeps_the_time_already_used():
    night = Simulation().start(5)
    night.wait(100)
    hold_back(night, 200, "is cluing")
    night.pick()
    assert "is cluing" in night.wait(201)
    assert seconds_left(night) == 19


def test_a_new_clock_gets_back_only_its_own_share_of_a_wait():
    night = Simulation().sit(NAMES[:5])
    hold_back(night, 50, "Turn 1")
    night.say("Ada", "!start")
    night.wait(40)
    night.say("Ada", "!skip")
    night.wait(11)
    assert seconds_left(night) == 119


def test_a_giver_cannot_stop_their_clock_for_ever():
    night = Simulation().start(5)
    giver = night.giver
    night.pick()
    hold_back(night, 9)
    for _ in range(13):
        night.pick()
        night.wait(10)
    assert (night.giver, seconds_left(night)) == (giver, 120 + 2 * 9 - 130)


def test_each_giver_may_wait_for_replies():
    night = Simulation().start(5)
    for _ in range(3):
        night.whisper(night.giver, "!hand")
    night.say("Ada", "!skip")
    hold_back(night, 9)
    night.whisper(night.giver, "!hand")
    night.wait(10)
    assert seconds_left(night) == 119


def test_a_reply_to_somebody_else_stops_no_clock():
    night = Simulation().start(5)
    hold_back(night, 9)
    night.say("Onlooker", "!status")
    night.wait(10)
    assert seconds_left(night) == 110


def test_a_hand_that_is_still_queued_does_not_hold_up_the_answers():
    night = Simulation().start(5)
    night.adapters["net"].delay = 500
    night.whisper(night.giver, "!hand")
    night.adapters["net"].delay = 0
    night.clue()
    night.whisper(night.guessers[0], night.slip)
    assert "Cluesome!" in night.wait(35)


def test_the_writers_time_runs_from_their_call():
    night = Simulation(rounds=2).start(5)
    hold_back(night, 200, "Round 2")
    for _ in range(5):
        night.play(1)
    assert "Round 2" in night.wait(200)
    assert seconds_left(night) == 119


def test_the_clock_goes_on_if_what_it_waits_for_is_dropped():
    night = Simulation().start(5)
    hold_back(night, 200, "is cluing")
    night.pick()
    night.wait(30)
    night.do(night.bot.connections["net"].outbox.clear)
    assert seconds_left(night) == 120
    assert "ran out of time" in night.wait(180)


def test_a_negligible_wait_is_not_written_to_disk():
    night = Simulation().start(5)
    hold_back(night, 0.5, "is cluing")
    night.pick()
    writes = night.db.total_changes
    assert "is cluing" in night.wait(1)
    assert night.db.total_changes == writes
