import pytest

from cluesome_chat.game import delays, events
from tests.game.table import GIVER, started


@pytest.mark.parametrize(("waited", "seconds_left"), [(0.5, 90.5), (20, 110), (50, 120)])
def test_a_giver_gets_back_time_spent_waiting_for_the_bot_up_to_a_full_clock(waited, seconds_left):
    table = started()
    table.wait(30)
    table.do(delays.give_back, waited)
    assert table.seconds_left == seconds_left
    assert table.wait(seconds_left - 60) == [events.GiverNudged(GIVER, 60)]


def test_writers_get_their_time_back_too():
    table = started(rounds=2)
    table.play(right=1)
    table.skip(6)
    table.wait(30)
    table.do(delays.give_back, 20)
    assert (table.seconds_left, table.game.clock.remind_at) == (110, None)


def test_a_full_clock_is_left_alone():
    assert started().changes_nothing(delays.give_back, 20)


def test_the_time_for_answers_never_stands_still_nor_does_a_clock_that_is_off():
    for table in (started().clue(), started(clue_seconds=0)):
        table.wait(10)
        assert not delays.can_stand_still(table.game)
        assert table.changes_nothing(delays.give_back, 5)
