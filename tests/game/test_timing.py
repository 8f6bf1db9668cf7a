"""Whether an answer was in time, and which clue it is for. `age` is how long it took to come."""

import pytest

from cluesome_chat.game import countdown, events, guessing, hosting, rulings
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.state import Answer, Reading, Window
from tests.game.table import AUTHOR, START, saying, started

FAR = 5


def running(lag=0, lossy=False):
    table = started().clue()
    table.lags[FAR] = lag
    if lossy:
        table.lossy.add(FAR)
    return table


def refusal(table, age, seat=FAR):
    rule = countdown.answer if table.game.countdown else guessing.answer
    return table.refusal(rule, seat, saying("yurt"), age)


def revealed_after(table):
    table.wait(60)
    return table.game.clues[-1].window.revealed_at - START


@pytest.mark.parametrize(("lag", "seconds"), [(0, 30), (1, 33), (3, 37), (8, 40)])
def test_the_reveal_waits_up_to_ten_seconds_for_a_silent_guesser_who_lags(lag, seconds):
    assert revealed_after(running(lag)) == seconds


@pytest.mark.parametrize(("lag", "seconds"), [(0, 36), (1, 36), (4, 39)])
def test_a_link_that_drops_messages_and_lags_gets_the_longer_wait(lag, seconds):
    assert revealed_after(running(lag, lossy=True)) == seconds


def test_the_reveal_waits_for_the_slowest_link():
    table = running(lag=1)
    table.lags[1] = 3
    assert revealed_after(table) == 37


def test_the_reveal_does_not_wait_for_one_who_has_answered_or_is_disconnected():
    answered, gone = running(lag=3), running(lag=3)
    answered.answer(FAR, "yurt")
    gone.disconnect(FAR)
    assert revealed_after(answered) == revealed_after(gone) == 30


def test_the_wait_ends_soon_after_the_awaited_answer_comes():
    table = running(lag=4)
    table.wait(32)
    table.answer(FAR, "yurt", age=4)
    assert revealed_after(table) == 34.5


def test_whatever_comes_over_a_slow_link_during_the_wait_counts():
    table = running(lag=3)
    table.wait(36)
    table.answer(FAR, "yurt")
    assert table.held(FAR) == Reading("yurt")


def test_over_any_other_link_it_must_have_been_sent_before_the_close():
    table = running(lag=3)
    table.wait(31)
    assert refusal(table, age=1, seat=1) is Reason.TOO_LATE
    assert refusal(table, age=31.5, seat=1) is Reason.TOO_LATE
    for seat, age in (1, 1.5), (2, 31):
        table.answer(seat, "yurt", age=age)
        assert table.held(seat) == Reading("yurt")


def test_only_those_whose_network_drops_messages_are_asked_to_send_again():
    table = running(lossy=True)
    table.lags[1] = 1
    assert table.wait(35)[-1] == events.ResendAsked((FAR,))
    assert table.answer(FAR, "yurt") == [events.LineKept(FAR, "answer", Reading("yurt"), None)]
    assert running(lag=3).wait(35) == [events.LastCall((1, 2, 3, 4, 5))]


def test_a_pause_during_the_wait_gives_everyone_a_new_clock():
    table = running(lag=3)
    table.wait(31)
    table.do(hosting.pause)
    table.do(hosting.resume)
    assert table.game.phase is Phase.ANSWERING
    assert table.answer(1, "yurt") == [events.LineKept(1, "answer", Reading("yurt"), None)]


def test_whatever_arrives_while_the_clock_runs_counts_however_old_it_seems():
    table = running()
    table.answer(FAR, "yurt", age=5000)
    assert table.held(FAR) == Reading("yurt")


def test_an_answer_counts_for_the_running_clue_after_the_clock_is_set_back():
    table = running()
    table.wait(30)
    table.clue()
    table.now -= 10
    table.answer(FAR, "yurt")
    assert (table.held(FAR).text, table.game.clues[0].answers) == ("yurt", ())


@pytest.mark.parametrize("age", [11, 39.5])
def test_an_answer_sent_while_the_clock_ran_may_come_ten_seconds_after_the_reveal(age):
    table = running()
    table.wait(40)
    assert table.answer(FAR, "yurt", age=age)[0].ruling == "late"
    table.wait(0.5)
    assert refusal(table, age) is Reason.NO_CLOCK


@pytest.mark.parametrize("age", [5, 35.5])
def test_what_was_sent_after_the_reveal_or_before_the_clue_is_not_for_that_clue(age):
    table = running()
    table.wait(35)
    table.lags[FAR] = 8
    assert refusal(table, age) is Reason.NO_CLOCK


def test_a_delayed_answer_may_have_been_sent_in_the_clues_first_moment():
    table = running()
    table.wait(35)
    assert table.answer(FAR, "yurt", age=35)[0].ruling == "late"


def test_an_answer_may_be_added_in_the_very_moment_of_the_reveal():
    table = running()
    table.wait(30)
    assert table.answer(FAR, "yurt", age=1)[0].ruling == "late"


def test_a_delayed_answer_must_have_been_sent_within_its_senders_own_clock():
    table = running(lag=8)
    table.wait(46)
    assert refusal(table, age=8) is Reason.TOO_LATE
    assert table.answer(FAR, "yurt", age=8.5)[0].ruling == "late"


def test_the_author_cannot_answer_late():
    table = running()
    table.wait(31)
    assert refusal(table, age=2, seat=AUTHOR) is Reason.NO_CLOCK


@pytest.mark.parametrize("clued_again", [False, True])
def test_a_foul_closes_the_last_clue_to_delayed_answers(clued_again):
    table = running()
    table.wait(31)
    if clued_again:
        table.clue()
    table.do(rulings.strike, AUTHOR, False, "foul", None)
    assert refusal(table, age=2) is (Reason.NO_CLOCK if clued_again else Reason.TOO_LATE)


def test_an_edit_that_was_sent_in_time_is_added_like_an_answer_and_a_deletion_is_not():
    table = started().clue()
    slip = table.slip
    table.answer(1, "yurt", source="$1")
    table.wait(31)
    assert table.refusal(guessing.edit, 1, "$1", None, 4) is Reason.TOO_LATE
    table.do(guessing.edit, 1, "$1", saying(slip), 4)
    assert table.game.clues[0].answers == (Answer(1, slip, exact=True),)


@pytest.mark.parametrize("silences", [1, 2])
def test_a_delayed_answer_ends_a_pause_for_silence_and_no_other(silences):
    table = started()
    for _ in range(silences):
        table.clue().wait(31)
    if not table.game.paused:
        table.do(hosting.pause)
    table.answer(1, table.slip, age=3)
    assert table.giver == 1
    assert (table.game.paused, table.seconds_left) == ((True, None), (False, 120))[silences - 1]


def test_a_delayed_answer_counts_after_the_host_has_ended_the_pause_for_silence():
    table = started()
    for _ in range(2):
        table.clue().wait(31)
    table.do(hosting.resume)
    table.answer(1, table.slip, age=3)
    assert table.giver == 1


def test_no_edit_adds_an_answer_to_a_countdown():
    table = started(reveal="countdown").go()
    table.wait(6)
    assert table.refusal(guessing.edit, 1, "$1", saying(table.slip), 3) is Reason.STALE_EDIT


def test_a_countdown_is_revealed_as_soon_as_the_answer_that_it_waited_for_comes():
    table = started(reveal="countdown").go()
    table.lags[FAR] = 3
    table.wait(6)
    table.answer(FAR, "yurt")
    assert table.game.clues[0].window == Window(START + 30, START + 35, START + 36)


def test_a_slow_link_earns_no_time_once_the_papers_are_marked():
    table = running(lag=1)
    table.answer(1, f"{table.slip}s")
    table.wait(34)
    assert (table.game.phase, refusal(table, age=0)) == (Phase.JUDGING, Reason.TOO_LATE)


def test_whoever_was_away_at_stop_becomes_a_guesser_by_a_delayed_answer():
    table = started()
    table.disconnect(2)
    table.clue().wait(31)
    table.answer(2, "yurt", age=2)
    assert table.verdict.guessers == (1, 3, 4, 5, 2)
