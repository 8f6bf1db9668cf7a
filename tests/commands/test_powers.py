"""Who may do what, where the rules alone cannot tell."""

from cluesome_chat.game.refusals import Reason
from cluesome_chat.wording import replies
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation, words


def test_a_move_puts_off_abandonment_and_talk_does_not():
    sim = Simulation().sit(["Ada"])
    sim.wait(3000)
    sim.say("Bo", "!join")
    sim.wait(3000)
    sim.say("Bo", "!status")
    assert not sim.game.over
    assert "Game over" in sim.wait(601)


def test_a_slip_typed_in_the_room_is_not_taken():
    sim = Simulation().sit(["Ada"])
    before = sim.game
    for command in ("!slip tuba", "!fix 1 tuba"):
        assert words(replies.SECRET_IN_THE_ROOM) in sim.say("Ada", command)
    assert sim.game is before


def test_an_operator_of_another_room_is_no_host():
    sim = Simulation(rooms=(ROOM, "#other")).start(5)
    sim.change("Op", rooms=frozenset([ROOM, "#other"]), moderates=frozenset(["#other"]))
    assert words(replies.host_only("Ada")) in sim.say("Op", "!end")


def test_a_moderator_cannot_leave_and_then_rule_on_their_own_clue():
    sim = Simulation().start(8)
    giver = sim.giver
    sim.change(giver, moderates=frozenset([ROOM]))
    sim.pick()
    author = sim.author
    sim.play(5)
    sim.say(giver, "!leave")
    assert words(Reason.OWN_CLUE, author) in sim.say(giver, "!void")


def test_a_kicked_player_cannot_be_given_a_seat():
    sim = Simulation().start(7)
    sim.say("Ada", "!kick Bo")
    sim.disconnect("Cy")
    assert words(Reason.WAS_KICKED) in sim.say("Ada", "!seat Bo Cy")
    sim.disconnect("Bo")
    sim.say("Zed", "hello")
    assert words(Reason.NOT_PRESENT) in sim.say("Ada", "!seat Zed Bo")
    assert [player.name for player in sim.match.players] == NAMES[:7]


def test_logging_in_with_two_seats_gives_up_the_guests():
    sim = Simulation().start(6)
    sim.disconnect("Bo")
    sim.say("Guest", "!join")
    assert "Guest" in sim.change("Bo", was="Guest", rooms=frozenset([ROOM]))
    assert sim.present == NAMES[:6]
