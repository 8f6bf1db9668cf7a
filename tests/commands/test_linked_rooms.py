"""One table across two networks."""

import pytest

from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation


@pytest.fixture
def night():
    night = Simulation(networks=("near", "far"))
    night.homes.update(dict.fromkeys(NAMES[6:8], "far"))
    return night


def heard_in(night, network):
    return "\n".join(s.text for s in night.sent if (s.connection, s.to) == (network, ROOM))


def test_both_rooms_see_the_game_and_private_play_stays_home(night):
    night.start(8).play(1)
    assert heard_in(night, "near") == heard_in(night, "far")
    assert "Cluesome!" in heard_in(night, "far")
    assert {s.connection for s in night.sent if s.to == "Hal"} == {"far"}
    assert night.say("Hal", "just chatting") == ""
    night.say("Hal", "!rules")
    assert "Fouls" not in heard_in(night, "near")
    spans = [
        span
        for s in night.sent
        for line in s.message.lines
        for span in line
        if s.connection == "far"
    ]
    assert {span.person for span in spans if span.kind == "mention"} <= {"Gus", "Hal"}


def test_a_name_is_qualified_only_when_two_clash(night):
    night.change("Hal", name="Ada")
    assert "In the lobby: Ada (near), Bo, Ada (far)." in night.sit(["Ada", "Bo", "Hal"]).say(
        "Bo", "!status"
    )


def test_answers_count_from_the_first_prompt_and_the_clock_from_the_last(night):
    night.start(8).pick()
    night.adapters["far"].delay = 8
    night.clue()
    night.whisper(night.guessers[0], night.slip)
    assert "Cluesome!" not in night.wait(37.9)
    assert "Cluesome!" in night.wait(0.2)


def test_play_pauses_for_a_lost_network_and_may_go_on_without_it(night):
    night.start(8).clue()
    far = night.adapters["far"]
    night.whisper(next(name for name in night.guessers if name in NAMES[:6]), night.slip)
    assert "cut off from far/#room" in night.do(lambda: far.link.parted(ROOM))
    assert night.wait(100) == ""
    assert "Answer now" in night.say("Ada", "!resume")
    assert "Cluesome!" in night.wait(30)
    night.finish().wait(1000)
    assert night.game.turns_called < 8
    night.sent.clear()
    night.do(far.rejoin)
    assert "Game over" in heard_in(night, "far")
    assert heard_in(night, "near") == ""


def test_anyone_may_go_on_when_the_host_is_cut_off(night):
    night.start(8).say("Ada", "!host Hal")
    night.do(lambda: night.adapters["far"].link.parted(ROOM))
    assert "Ada is the host now" in night.say("Bo", "!resume")
    assert not night.game.stalled


@pytest.mark.parametrize("setting", ["deal honor", "reveal countdown"])
def test_the_traditional_forms_are_refused(night, setting):
    assert "one room" in night.sit(["Ada"]).say("Ada", f"!set {setting}")
    assert not (night.game.honor or night.game.countdown)


def test_a_network_that_is_down_for_hours_costs_the_table_nothing(night):
    night.start(8).play(0)
    slip, far = night.slip, night.adapters["far"]
    night.do(lambda: far.link.parted(ROOM))
    assert night.wait(3 * 3600) == ""
    night.do(far.rejoin)
    night.wait(60)
    assert (night.slip, night.game.under_way) == (slip, True)
    assert slip not in night.room
