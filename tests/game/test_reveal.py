import pytest

from cluesome_chat.game import events, flow, guessing, hosting, seating
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from tests.game.table import GIVER, GUESSERS, PASS, saying, started


def play_without(table, *silent):
    table.clue()
    for seat in table.game.running.guessers:
        if seat not in silent:
            table.send(seat, PASS)
    return table.wait(30)


def test_a_countdown_says_go_when_the_time_to_think_is_up():
    table = started(reveal="countdown").clue()
    assert table.wait(30) == [events.Go(2)]
    assert table.refusal(guessing.answer, 1, saying("yurt"), True) is Reason.WAIT_FOR_GO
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


def test_two_clues_in_a_row_without_a_word_make_a_guesser_away():
    table = started()
    play_without(table, 5)
    assert not table.said(events.SeatChanged)
    assert 5 in table.game.present
    play_without(table, 5)
    assert table.said(events.SeatChanged) == [events.SeatChanged(5, "idle")]
    assert table.clue().game.running.guessers == (1, 2, 3, 4)


def test_small_talk_is_not_silence():
    table = started()
    for _ in range(2):
        table.clue().send(5, saying("hmm", kind="remark"))
        table.wait(30)
    assert 5 in table.game.present
    assert not table.game.paused


def test_a_guesser_who_lost_their_connection_is_not_counted_as_silent():
    table = started()
    play_without(table, 5)
    table.clue().disconnect(5)
    table.answer(1, "yurt")
    table.wait(30)
    table.do(seating.set_connected, {5: True})
    assert 5 in table.game.present


def test_one_total_silence_is_a_hard_clue_and_a_second_pauses_play():
    table = started()
    assert play_without(table, *GUESSERS)[-1] == events.GiverGoesOn(GIVER, same_slip=True)
    assert play_without(table, *GUESSERS)[-1] == events.Paused("silence")
    assert table.game.paused
    assert len(table.game.present) == 7


def test_a_third_total_silence_pauses_play_again():
    table = started()
    play_without(table, *GUESSERS)
    play_without(table, *GUESSERS)
    table.do(hosting.resume)
    assert play_without(table, *GUESSERS)[-1] == events.Paused("silence")


def test_any_reply_between_two_total_silences_keeps_play_going():
    table = started()
    play_without(table, *GUESSERS)
    play_without(table)
    play_without(table, *GUESSERS)
    assert not table.game.paused
    play_without(table, *GUESSERS)
    assert table.game.paused
