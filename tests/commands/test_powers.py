"""Who may do what, where the rules alone cannot tell."""

from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation


def test_a_move_puts_off_abandonment_and_talk_does_not():
    sim = Simulation().sit(["Ada"])
    sim.wait(3000)
    sim.say("Bo", "!join")
    sim.wait(3000)
    sim.say("Bo", "!status")
    assert "lobby is closed" not in sim.room
    assert "lobby is closed" in sim.wait(601)


def test_a_slip_typed_in_the_room_is_not_taken():
    sim = Simulation().sit(["Ada"])
    before = sim.game
    for command in ("!slip tuba", "!fix 1 tuba"):
        assert "Everyone can read that" in sim.say("Ada", command)
    assert sim.game is before


def test_an_operator_of_another_room_is_no_host():
    sim = Simulation(rooms=(ROOM, "#other")).start(5)
    sim.change("Op", rooms=frozenset([ROOM, "#other"]), moderates=frozenset(["#other"]))
    assert "for the host" in sim.say("Op", "!end")


def test_a_moderator_cannot_leave_and_then_rule_on_their_own_clue():
    sim = Simulation().start(8)
    giver = sim.giver
    sim.change(giver, moderates=frozenset([ROOM]))
    sim.play(5)
    sim.say(giver, "!leave")
    assert "own clue" in sim.say(giver, "!void")


def test_a_kicked_player_cannot_be_given_a_seat():
    sim = Simulation().start(7)
    sim.say("Ada", "!kick Bo")
    sim.disconnect("Cy")
    assert "were removed" in sim.say("Ada", "!seat Bo Cy")
    sim.disconnect("Bo")
    sim.say("Zed", "hello")
    assert "not at the table" in sim.say("Ada", "!seat Zed Bo")
    assert [player.name for player in sim.match.players] == NAMES[:7]


def test_logging_in_with_two_seats_gives_up_the_guests():
    sim = Simulation().start(6)
    sim.disconnect("Bo")
    sim.say("Guest", "!join")
    assert "Guest left" in sim.change("Bo", was="Guest", rooms=frozenset([ROOM]))
    assert [sim.who(seat) for seat in sim.game.present] == NAMES[:6]
