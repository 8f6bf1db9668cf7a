import pytest

from cluesome_chat.game import cluing, events, hosting, owed, seating, slips
from cluesome_chat.game.refusals import Reason
from tests.game.table import AUTHOR, DAY, GIVER, PASS, lobby, saying, started, texts_by


def told(table, seat):
    return [each for one in table.said(events.Repeated) if one.seat == seat for each in one.told]


def shown(table, seat):
    table.do(owed.show, seat)
    (event,) = told(table, seat)
    return event


def on_return(table, seat):
    table.disconnect(seat)
    table.do(seating.set_connected, {seat: True})
    return [type(event) for event in told(table, seat)]


def test_a_player_is_shown_their_slips_before_the_deal_and_their_hand_after_it():
    assert shown(lobby(), 1) == events.SlipsKept(1, tuple(enumerate(texts_by(1), 1)))
    assert lobby(deal="deck").refusal(owed.show, 1) is Reason.DECK_SLIPS
    table = started(written=(4, 4, 4, 4, 4, 4, 0), rounds=2)
    table.pick()
    assert shown(table, 1) == events.HandShown(1, tuple(table.hand(1)), False, None)
    table.skip(7)
    assert isinstance(shown(table, AUTHOR), events.HandShown)


def test_on_honor_a_player_is_shown_whom_they_owe_a_slip_until_they_are_ready():
    table = started(deal="honor")
    table.do(seating.leave, 3)
    assert shown(table, 1) == events.SlipsOwed(1, (2, 4, 5))
    table.do(slips.ready, 1)
    assert isinstance(shown(table, 1), events.HandShown)


def test_a_guesser_at_a_live_table_is_told_nothing_since_the_room_has_the_clue():
    table = started().clue()
    assert on_return(table, 1) == []
    table.do(seating.join, 7)
    assert told(table, 7) == []


def test_at_a_slow_table_whoever_returns_is_told_only_what_they_still_owe():
    table = started(pace="slow", rounds=2).clue()
    assert on_return(table, 1) == [events.HandShown, events.ClueSent]
    table.send(1, saying("hmm", kind="remark"))
    table.do(cluing.pick, 1, 1)
    table.do(cluing.prepare, 1, "oompah")
    assert on_return(table, 1) == [events.ClueSent]
    table.send(1, PASS)
    assert on_return(table, 1) == on_return(table, GIVER) == []
    assert on_return(table, AUTHOR) == [events.HandShown]


def test_a_hand_is_not_shown_to_one_who_has_given_or_has_none_or_has_left():
    table = started(pace="slow")
    table.skip()
    table.do(seating.join, 7)
    table.do(seating.leave, 3)
    assert on_return(table, GIVER) == on_return(table, 7) == on_return(table, 3) == []


def test_in_a_slow_lobby_whoever_returns_is_told_if_they_owe_slips():
    table = lobby(2, (4, 1), pace="slow")
    assert (on_return(table, 0), on_return(table, 1)) == ([], [events.SlipsKept])
    assert table.do(seating.join, 2) == [events.SeatChanged(2, "joined")]


def test_a_newcomer_or_one_who_was_away_gets_the_clue_with_the_time_that_is_left():
    table = started(pace="slow").clue()
    table.do(seating.step_away, 1)
    table.wait(DAY / 2)
    for move, seat in (seating.join, 7), (seating.spoke, 1):
        table.do(move, seat)
        assert told(table, seat)[-1] == events.ClueSent(seat, GIVER, "a clue", 2, DAY / 2)


@pytest.mark.parametrize(("prompted", "seconds"), [(False, DAY), (True, DAY / 2)])
def test_during_an_interruption_the_time_left_is_what_it_will_be_afterwards(prompted, seconds):
    table = started(pace="slow")
    table.pick()
    table.do(cluing.clue_and_stop, GIVER, "a clue")
    if prompted:
        table.send_prompt()
    table.do(hosting.pause)
    table.wait(2 * DAY)
    on_return(table, 1)
    assert told(table, 1)[-1].seconds == seconds


def test_a_judge_who_returns_gets_the_question_and_no_guesser_gets_the_clue():
    table = started(pace="slow").clue()
    table.answer(1, f"{table.slip}s")
    table.wait(DAY + 100)
    assert on_return(table, 2) == [events.HandShown]
    assert on_return(table, AUTHOR) == [events.Asked, events.HandShown]
    assert told(table, AUTHOR)[0].seconds == DAY / 4 - 100


def test_nothing_is_owed_once_the_game_is_over():
    table = started(pace="slow")
    table.do(hosting.end)
    assert on_return(table, 1) == []
