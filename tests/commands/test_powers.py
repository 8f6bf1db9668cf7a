"""Who may do what, where the rules alone cannot tell."""

from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation


def test_a_move_puts_off_abandonment_and_talk_does_not():
    night = Simulation().sit(["Ada"])
    night.wait(3000)
    night.say("Bo", "!join")
    night.wait(3000)
    night.say("Bo", "!status")
    assert "lobby is closed" not in night.room
    assert "lobby is closed" in night.wait(601)


def test_a_slip_typed_in_the_room_is_not_taken():
    night = Simulation().sit(["Ada"])
    before = night.game
    for command in ("!slip tuba", "!fix 1 tuba"):
        assert "Everyone can read that" in night.say("Ada", command)
    assert night.game is before


def test_an_operator_of_another_room_is_no_host():
    night = Simulation(rooms=(ROOM, "#other")).start(5)
    night.change("Op", rooms=frozenset([ROOM, "#other"]), moderates=frozenset(["#other"]))
    assert "for the host" in night.say("Op", "!end")


def test_a_moderator_cannot_leave_and_then_rule_on_their_own_clue():
    night = Simulation().start(8)
    giver = night.giver
    night.change(giver, moderates=frozenset([ROOM]))
    night.play(5)
    night.say(giver, "!leave")
    assert "own clue" in night.say(giver, "!void")


def test_a_kicked_player_cannot_be_given_a_seat():
    night = Simulation().start(7)
    night.say("Ada", "!kick Bo")
    night.disconnect("Cy")
    assert "were removed" in night.say("Ada", "!seat Bo Cy")
    night.disconnect("Bo")
    night.say("Zed", "hello")
    assert "not at the table" in night.say("Ada", "!seat Zed Bo")
    assert [player.name for player in night.match.players] == NAMES[:7]


def test_logging_in_with_two_seats_gives_up_the_guests():
    night = Simulation().start(6)
    night.disconnect("Bo")
    night.say("Guest", "!join")
    assert "Guest left" in night.change("Bo", was="Guest", rooms=frozenset([ROOM]))
    assert [night.who(seat) for seat in night.game.present] == NAMES[:6]
