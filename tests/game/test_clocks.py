import pytest

from cluesome_chat.game import clocks, cluing, events, flow, hosting, seating
from cluesome_chat.game.phases import Phase
from tests.game.table import GIVER, lobby, saying, started


def paused():
    table = started()
    table.do(hosting.pause)
    return table


def untimed():
    return started(clue_seconds=0)


def test_a_tick_before_anything_is_due_changes_nothing():
    table = started()
    table.now += 59
    assert table.changes_nothing(clocks.tick)


def test_the_last_call_names_those_who_have_not_answered_ten_seconds_before_the_end():
    table = started().clue()
    table.answer(1, "yurt")
    table.send(2, saying("hmm", kind="remark"))
    table.do(seating.leave, 3)
    assert table.wait(19.5) == []
    assert table.wait(0.5) == [events.LastCall((2, 4, 5))]


@pytest.mark.parametrize(
    ("reveal", "seconds", "called"),
    [("sealed", 15, True), ("sealed", 14, False), ("countdown", 30, False)],
)
def test_a_short_clock_or_a_countdown_has_no_last_call(reveal, seconds, called):
    table = started(reveal=reveal, answer_seconds=seconds).clue()
    assert bool(table.wait(seconds - 1)) == called


@pytest.mark.parametrize("opened", [lobby, untimed, paused])
def test_an_hour_without_a_move_closes_a_table_after_a_warning(opened):
    table = opened()
    assert table.wait(3299) == []
    assert table.wait(1) == [events.ClosesSoon(300)]
    assert table.wait(299) == []
    assert [event.cause for event in table.wait(1)] == ["deserted"]
    table.wait(120)
    assert clocks.next_tick(table.game) is None


def test_a_warning_that_comes_late_still_gives_five_minutes():
    table = lobby()
    table.now += 5000
    assert table.wait(299) == [events.ClosesSoon(300)]


def test_any_word_after_the_warning_keeps_the_table_open_for_another_hour():
    table = lobby()
    table.wait(3400)
    table.do(seating.spoke, 1)
    assert table.wait(3299) == []
    assert table.wait(1) == [events.ClosesSoon(300)]


def test_time_in_which_the_bot_is_cut_off_does_not_count_towards_the_hour():
    table = lobby()
    table.wait(3400)
    table.do(flow.hold, True)
    assert table.wait(5000) == []
    table.do(flow.hold, False)
    assert clocks.next_tick(table.game) == table.now + 3300


def test_a_table_is_not_closed_while_a_clock_runs():
    table = started(clue_seconds=3600)
    table.wait(7199)
    assert (table.giver, table.game.stalled, table.said(events.ClosesSoon)) == (1, False, [])


@pytest.mark.parametrize(("clue_seconds", "deserted_after"), [(3600, 7200), (600, 3600)])
def test_givers_are_not_called_for_ever_at_a_table_that_has_gone(clue_seconds, deserted_after):
    table = started(clue_seconds=clue_seconds)
    assert table.wait(deserted_after)[-2:] == [events.Paused("deserted"), events.ClosesSoon(300)]
    assert table.game.paused
    table.wait(300)
    assert table.game.phase is Phase.ABANDONED


def test_a_giver_with_no_clock_who_disconnects_has_two_minutes_to_come_back():
    table = untimed()
    table.do(seating.make_host, 1)
    assert table.disconnect(GIVER) == [events.GiverAbsent(GIVER)]
    table.wait(119)
    table.do(seating.set_connected, {GIVER: True})
    assert table.wait(500) == []
    table.disconnect(GIVER)
    table.wait(60)
    assert table.disconnect(2) == []
    assert table.wait(60)[0] == events.TurnEnded(GIVER, "postponed")


def test_a_clue_that_goes_out_when_a_long_clock_ends_brings_no_warning():
    table = started(clue_seconds=3600)
    table.pick()
    table.do(cluing.prepare, GIVER, "oompah")
    assert isinstance(table.wait(3601)[-1], events.Prompted)


def test_a_warning_does_not_outlast_a_return_to_play():
    table = started(5)
    table.disconnect(1)
    table.wait(3500)
    table.do(seating.set_connected, {1: True})
    table.wait(110)
    table.disconnect(1)
    assert table.wait(3400) == [events.ClosesSoon(300)]
