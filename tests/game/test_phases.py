import pytest

from cluesome_chat.game import hosting, seating
from cluesome_chat.game.phases import Clock, Phase
from cluesome_chat.game.step import Step
from tests.game.table import lobby, started


def test_a_move_that_is_not_listed_is_a_fault():
    with pytest.raises(AssertionError):
        lobby().do(Step.enter, Phase.ANSWERING)


def test_each_phase_of_a_game_has_its_clock():
    table = started(reveal="countdown")
    clocks = [lobby().game.clock, started(deal="honor").game.clock, table.game.clock]
    for move in (table.clue, lambda: table.wait(30), lambda: table.do(hosting.end)):
        move()
        clocks.append(table.game.clock)
    assert clocks == [
        None, Clock.WRITERS, Clock.GIVER, Clock.THINKING, Clock.ANSWERS, Clock.APPEALS,
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("rounds", "phase", "clock"),
    [(1, Phase.FINISHED, Clock.APPEALS), (2, Phase.WRITING, Clock.WRITERS)],
)
def test_a_countdown_can_end_a_round(rounds, phase, clock):
    table = started(reveal="countdown", rounds=rounds)
    table.skip(6)
    table.go().answer(0, table.slip)
    table.wait(5)
    assert (table.game.phase, table.game.clock) == (phase, clock)


def test_rounds_in_which_nobody_can_give_end_at_once():
    table = started(deal="honor", rounds=3)
    for seat in range(7):
        table.do(seating.leave, seat)
    table.do(seating.join, 7)
    assert (table.game.round, table.game.phase) == (3, Phase.FINISHED)
    assert table.game.counts_for_stats
