import pytest

from cluesome_chat.game import seating
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.step import Step
from tests.game.table import lobby, started


def test_a_move_that_is_not_listed_is_a_fault():
    with pytest.raises(AssertionError):
        lobby().do(Step.enter, Phase.ANSWERING)


@pytest.mark.parametrize(("rounds", "phase"), [(1, Phase.FINISHED), (2, Phase.WRITING)])
def test_a_countdown_can_end_a_round(rounds, phase):
    table = started(reveal="countdown", rounds=rounds)
    table.skip(6)
    table.go().answer(0, table.slip)
    table.wait(5)
    assert (table.game.phase, table.seconds_left) == (phase, 120)


def test_rounds_in_which_nobody_can_give_end_at_once():
    table = started(deal="honor", rounds=3)
    for seat in range(7):
        table.do(seating.leave, seat)
    table.do(seating.join, 7)
    assert (table.game.round, table.game.phase) == (3, Phase.FINISHED)
    assert table.game.counts_for_stats
