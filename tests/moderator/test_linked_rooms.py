"""One table across two networks."""

import pytest

from cluesome_chat.wording import help, replies, status
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation, words


@pytest.fixture
def sim():
    sim = Simulation(networks=("near", "far"))
    sim.homes.update(dict.fromkeys(NAMES[6:8], "far"))
    return sim


def heard_in(sim, network):
    return "\n".join(s.text for s in sim.sent if (s.connection, s.to) == (network, ROOM))


def test_linked_rooms(sim):
    sim.start(8).play(1)
    assert heard_in(sim, "near") == heard_in(sim, "far")
    assert "Cluesome!" in heard_in(sim, "far")
    assert {s.connection for s in sim.sent if s.to == "Hal"} == {"far"}
    assert sim.say("Hal", "just chatting") == ""
    sim.say("Hal", "!rules")
    assert [words(help.RULES[0]) in heard_in(sim, end) for end in ("near", "far")] == [False, True]
    spans = [
        span for s in sim.sent for line in s.message.lines for span in line if s.connection == "far"
    ]
    assert {span.person for span in spans if span.kind == "mention"} <= {"Gus", "Hal"}


def test_a_name_is_qualified_only_when_two_clash(sim):
    sim.change("Hal", name="Ada")
    assert "Ada (near), Bo, Ada (far)" in sim.sit(["Ada", "Bo", "Hal"]).say("Bo", "!status")


def test_answers_count_from_the_first_prompt_and_the_clock_from_the_last(sim):
    sim.start(8).pick()
    sim.adapters["far"].send_seconds = 8
    sim.clue()
    sim.whisper(sim.guessers[0], sim.slip)
    assert "Cluesome!" not in sim.wait(37.9)
    assert "Cluesome!" in sim.wait(0.2)


def test_play_pauses_for_a_lost_network_and_may_go_on_without_it(sim):
    sim.start(8).clue()
    far = sim.adapters["far"]
    sim.whisper(next(name for name in sim.guessers if name in NAMES[:6]), sim.slip)
    assert words(status.cut_off(sim.match, ["far/#room"])) in sim.do(lambda: far.link.parted(ROOM))
    assert sim.wait(100) == ""
    assert "Answer now" in sim.say("Ada", "!resume")
    assert "Cluesome!" in sim.wait(30)
    sim.finish().wait(1000)
    assert sim.game.turns_called < 8
    sim.sent.clear()
    sim.do(far.rejoin)
    assert "Game over" in heard_in(sim, "far")
    assert heard_in(sim, "near") == ""


def test_anyone_may_go_on_when_the_host_is_cut_off(sim):
    sim.start(8).say("Ada", "!host Hal")
    sim.do(lambda: sim.adapters["far"].link.parted(ROOM))
    sim.say("Bo", "!resume")
    assert (sim.host, sim.game.stalled) == ("Ada", False)


@pytest.mark.parametrize("setting", ["deal honor", "reveal countdown"])
def test_the_traditional_forms_are_refused(sim, setting):
    refusal = replies.needs_one_room(*setting.split())
    assert words(refusal) in sim.sit(["Ada"]).say("Ada", f"!set {setting}")
    assert not (sim.game.honor or sim.game.countdown)


def test_a_network_that_is_down_for_hours_costs_the_table_nothing(sim):
    sim.start(8).play(0)
    slip, far = sim.slip, sim.adapters["far"]
    sim.do(lambda: far.link.parted(ROOM))
    assert sim.wait(3 * 3600) == ""
    sim.do(far.rejoin)
    sim.wait(60)
    assert (sim.slip, sim.game.under_way) == (slip, True)
    assert slip not in sim.room
