import pytest

from cluesome_chat.game import countdown, events, flow, guessing, hosting
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.scoring import Outcome
from tests.game.table import BET, GUESSERS, saying, started


def test_a_countdown_says_go_when_the_time_to_think_is_up():
    table = started(reveal="countdown").clue()
    assert table.wait(30) == [events.Go(2)]
    assert table.refusal(countdown.answer, 1, saying("yurt")) is Reason.WAIT_FOR_GO
    assert table.seconds_left is None


def test_answers_count_for_five_seconds_after_go():
    table = started(reveal="countdown").go()
    assert table.wait(4.5) == []
    table.wait(0.5)
    assert table.said(events.Revealed)


def test_a_countdown_is_revealed_with_its_last_answer():
    table = started(reveal="countdown").go()
    for seat in GUESSERS:
        assert not table.said(events.Revealed)
        table.answer(seat, "yurt")
    assert table.said(events.Revealed)
    assert table.game.clues[0].window.closed_at == table.now


@pytest.mark.parametrize("stop", [(hosting.pause,), (flow.hold, True)])
def test_a_stop_after_go_voids_the_clue_and_shows_its_slip(stop):
    table = started(reveal="countdown").go()
    slip = table.slip
    table.answer(1, slip)
    assert table.do(*stop)[-1] == events.Interrupted(slip)
    (clue,) = table.game.clues
    assert (clue.ruling, clue.answers, table.game.phase) == ("void", (), Phase.PICKING)


def test_a_countdown_takes_answers_only_in_the_room_and_after_go():
    assert (
        started(reveal="countdown").clue().refusal(countdown.answer, 1, saying("yurt"))
        is Reason.WAIT_FOR_GO
    )
    assert (
        started(reveal="countdown").go().refusal(guessing.answer, 1, saying("yurt"))
        is Reason.WAIT_FOR_GO
    )


def test_after_go_the_first_answer_counts_and_gets_no_receipt():
    table = started(reveal="countdown").go()
    assert table.answer(1, "yurt") == []
    assert table.refusal(countdown.answer, 1, saying("tuba")) is Reason.ANSWERED
    assert table.refusal(countdown.answer, 1, BET) is Reason.ANSWERED


def test_small_talk_after_go_does_not_use_up_the_one_line():
    table = started(reveal="countdown").go()
    table.send(1, saying("hmm", kind="remark"))
    table.answer(1, "yurt")
    assert table.game.turn.paper_of(1).lines == (saying("yurt"),)


def test_a_delayed_line_is_no_second_answer_in_a_countdown():
    table = started(reveal="countdown").go()
    table.answer(1, "yurt")
    table.wait(6)
    assert table.refusal(countdown.answer, 1, saying(table.slip), age=2) is Reason.ANSWERED
    assert table.answer(2, table.slip, age=2)[0].verdict.outcome is Outcome.CLUESOME
