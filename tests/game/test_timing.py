"""Whether an answer was in time, and which clue it is for. `age` is how long it took to come."""

import pytest
from cluesome_chat.game.answers import Reply

from cluesome_chat.game import events, guessing, hosting, rulings, timing
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.state import Answer, Reading
from tests.game.table import AUTHOR, START, saying, started

FAR = 5


def running(lag=0, lossy=False):
    table = started().clue()
    table.lags[FAR] = lag
    if lossy:
        table.lossy.add(FAR)
    return table


def refusal(table, age, seat=FAR):
    return table.refusal(guessing.answer, seat, saying("yurt"), table.game.countdown, age=age)


def revealed_after(table):
    table.wait(60)
    return table.game.last_window.revealed_at - START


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


def test_a_guessers_clock_starts_when_the_prompt_reaches_them():
    table = running(lag=3)
    table.wait(36)
    assert refusal(table, age=2.5) is Reason.TOO_LATE
    assert table.answer(FAR, "yurt", age=3) == [events.AnswerKept(FAR, Reading("yurt"))]


def test_the_wait_gives_no_more_time_to_those_without_lag():
    table = running(lag=3)
    table.wait(31)
    assert refusal(table, age=0, seat=1) is Reason.TOO_LATE


def test_only_those_whose_network_drops_messages_are_asked_to_send_again():
    table = running(lossy=True)
    table.lags[1] = 1
    assert table.wait(35)[-1] == events.ResendAsked((FAR,))
    assert table.answer(FAR, "yurt") == [events.AnswerKept(FAR, Reading("yurt"))]
    assert running(lag=3).wait(35) == [events.LastCall((1, 2, 3, 4, 5))]


def test_an_answer_that_is_sent_again_as_asked_counts_even_if_it_is_delayed():
    table = running(lossy=True)
    table.wait(37)
    table.answer(FAR, "yurt", age=2)
    assert table.game.clues[0].answers == (Answer(FAR, "yurt"),)


def test_a_pause_during_the_wait_gives_everyone_a_new_clock():
    table = running(lag=3)
    table.wait(31)
    table.do(hosting.pause)
    table.do(hosting.resume)
    assert table.answer(1, "yurt") == [events.AnswerKept(1, Reading("yurt"))]


def test_what_was_sent_before_stop_or_go_is_no_answer():
    sealed, countdown = running(), started(reveal="countdown").go()
    for table in (sealed, countdown):
        table.wait(2)
        assert refusal(table, age=2.5) is Reason.NOT_PROMPTED
        table.answer(FAR, "yurt", age=2)
        assert table.held(FAR).text == "yurt"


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
    assert refusal(table, age) is Reason.TOO_LATE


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
    assert refusal(table, age=7.5) is Reason.TOO_LATE
    assert table.answer(FAR, "yurt", age=8)[0].ruling == "late"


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
    assert refusal(table, age=2) is Reason.TOO_LATE


def next_clue(seconds, lag):
    """The next clue began with the reveal, this many seconds ago."""
    table = running()
    table.wait(30)
    table.clue().wait(seconds)
    table.lags[FAR] = lag
    return table


@pytest.mark.parametrize(
    ("lag", "age", "sent_after", "crossed"),
    [(4, 4, 2.5, True), (4, 4, 3, False), (9, 4, 3, False), (4, 9, 3, False),
     (1.5, 1.5, 0, True), (1, 1, 0, False), (0, 4, 0, False)],
)  # fmt: skip
def test_an_answer_crossed_if_the_reveal_was_still_on_its_way(lag, age, sent_after, crossed):
    table = next_clue(sent_after + age, lag)
    assert (table.answer(FAR, "yurt", age=age) == [events.NoAnswerYet(FAR, "crossed")]) == crossed


def test_an_answer_that_crossed_counts_only_if_it_is_right_and_then_without_its_bet():
    table = next_clue(5, lag=4)
    table.lags[1], slip = 4, table.slip
    table.answer(FAR, slip, bet=True, age=4)
    table.answer(1, "yurt", bet=True, age=4)
    table.wait(40)
    assert table.game.clues[1].answers == (Answer(FAR, slip, exact=True),)


def test_a_pass_is_a_pass_even_if_it_crossed():
    table = next_clue(5, lag=4)
    assert table.reply(FAR, Reply("pass"), age=4) == [events.AnswerKept(FAR, Reading(""))]


def test_a_guesser_may_be_answering_for_ten_seconds_after_the_reveal():
    def may_be_answering(text="kazoo"):
        game, now, readings = table.game, table.now, [Reading(text)]
        return [
            seat for seat in range(7) if timing.may_be_answering_late(game, seat, now, readings)
        ]

    table = started().clue()
    slip = table.slip
    assert may_be_answering() == []
    for seat in 1, 2, 3, 4:
        table.answer(seat, "yurt")
    table.wait(40)
    assert may_be_answering() == may_be_answering(slip) == [5]  # The slip is still secret.
    table.wait(0.1)
    assert may_be_answering() == []
    table.play(right=1, wrong=["yurt"] * 4)
    assert (may_be_answering(), may_be_answering(slip)) == ([], [1, 2, 3, 4, 5])


def test_an_edit_that_was_sent_in_time_is_added_like_an_answer_and_a_deletion_is_not():
    table = started().clue()
    slip = table.slip
    table.answer(1, "yurt", source="$1")
    table.wait(31)
    assert table.refusal(guessing.edit, 1, "$1", None, 4) is Reason.TOO_LATE
    table.do(guessing.edit, 1, "$1", saying(slip), 4)
    assert table.game.clues[0].answers == (Answer(1, slip, exact=True),)


@pytest.mark.parametrize(
    ("arrival", "bet", "counts"), [(2.9, False, False), (3, False, True), (2.9, True, True)]
)
def test_talk_that_crossed_with_go_does_not_use_up_the_one_line(arrival, bet, counts):
    table = started(reveal="countdown")
    table.lags[1] = 2
    table.go().wait(arrival)
    table.answer(1, "tough crowd", bet, age=2)
    assert bool(table.held(1).text) == counts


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
    assert table.refusal(guessing.edit, 1, "$1", saying(table.slip), 3) is Reason.TOO_LATE
