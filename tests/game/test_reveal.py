from cluesome_chat.game import events, hosting, seating
from tests.game.table import GIVER, GUESSERS, PASS, saying, started


def play_without(table, *silent):
    table.clue()
    for seat in table.game.running.guessers:
        if seat not in silent:
            table.send(seat, PASS)
    return table.wait(30)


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
