import pytest
from attrs import evolve

from cluesome_chat.game import events, scoring, seating
from cluesome_chat.game.events import SeatChanged
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.state import Seat
from tests.game.table import AUTHOR, GIVER, lobby, started


def with_idle(seat):
    table = started()
    for _ in range(2):
        table.clue()
        for other in set(table.game.running.guessers) - {seat}:
            table.answer(other, "yurt")
        table.wait(30)
    assert table.game.seats[seat].idle
    return table


def test_the_first_to_join_opens_the_lobby_and_is_its_host():
    table = lobby(0)
    assert table.do(seating.join, 0) == [SeatChanged(0, "opened")]
    table.do(seating.leave, 0)
    assert table.do(seating.join, 1) == [SeatChanged(1, "opened")]
    assert table.do(seating.join, 0) == [SeatChanged(0, "joined")]
    assert (table.game.host, table.game.players) == (1, (1, 0))


def test_nobody_joins_twice():
    assert lobby().refusal(seating.join, 3) is Reason.SEATED


def test_a_table_seats_fifty():
    table = lobby(50, deal="deck")
    assert table.refusal(seating.join, 50) is Reason.TABLE_FULL
    table.do(seating.leave, 3)
    table.do(seating.join, 50)
    assert table.refusal(seating.join, 3) is Reason.TABLE_FULL


def test_a_game_remembers_at_most_200_seats():
    table = lobby(0)
    table.game = evolve(table.game, seats=(Seat(left=True),) * 199)
    table.do(seating.join, 199)
    assert table.refusal(seating.join, 200) is Reason.TABLE_FULL


def test_latecomers_give_last():
    table = started()
    assert table.do(seating.join, 7) == [SeatChanged(7, "joined")]
    table.do(seating.join, 8)
    assert table.game.queue == (1, 2, 3, 4, 5, 6, 7, 8)
    assert table.game.latecomers == (7, 8)


def test_a_leaver_keeps_their_score_hand_and_turn_for_when_they_return():
    table = started()
    table.play(right=2)
    hand = table.hand(2)
    assert table.do(seating.leave, 2) == [SeatChanged(2, "left")]
    assert scoring.standings(table.game)[2] == 1
    assert table.do(seating.join, 2) == [SeatChanged(2, "returned")]
    table.skip()
    assert (table.giver, table.hand(2), table.game.seniority[-1]) == (2, hand, 2)


def test_the_first_to_return_to_an_empty_game_opens_no_lobby():
    table = started().clue()
    for seat in range(7):
        table.do(seating.leave, seat)
    assert table.do(seating.join, 3) == [SeatChanged(3, "returned"), SeatChanged(3, "host")]


def test_a_kick_is_final():
    table = started()
    assert table.do(seating.leave, 3, kicked=True) == [SeatChanged(3, "kicked")]
    assert table.refusal(seating.join, 3) is Reason.KICKED
    assert table.refusal(seating.leave, 3) is Reason.NOT_PRESENT
    table.disconnect(3, 4)
    assert table.refusal(seating.hand_over, 3, None) is Reason.NOT_PRESENT
    assert table.refusal(seating.hand_over, 4, given_up=3) is Reason.WAS_KICKED


def test_a_giver_who_leaves_ends_their_turn_once_a_running_clue_is_played_out():
    assert events.TurnEnded(GIVER, "left") in started().do(seating.leave, GIVER)
    table = started().clue()
    table.do(seating.leave, GIVER)
    assert events.TurnEnded(GIVER, "left") in table.play(right=0)


def test_only_a_giver_who_has_to_act_is_shown_their_hand_on_reconnecting():
    table = started()
    table.do(seating.make_host, 1)
    table.pick()
    assert table.do(seating.set_connected, {GIVER: True}) == []
    table.disconnect(GIVER, 2)
    assert table.disconnect(GIVER) == []
    hand = table.hand(GIVER)
    assert table.do(seating.set_connected, {GIVER: True, 2: True}) == [
        events.Repeated(GIVER, (events.HandShown(GIVER, tuple(hand), False, picked=hand[0]),))
    ]
    table.clue().disconnect(GIVER)
    assert table.do(seating.set_connected, {GIVER: True}) == []


def test_any_word_brings_back_a_guesser_who_was_away():
    table = with_idle(5)
    assert table.do(seating.spoke, 5) == [SeatChanged(5, "awake")]
    assert table.game.seats[5] == Seat()
    assert table.changes_nothing(seating.spoke, 5)
    assert table.events == []


@pytest.mark.parametrize(
    ("seat", "warned_at", "quiet"),
    [
        (Seat(), None, False),
        (Seat(idle=True), None, True),
        (Seat(silent_clues=1), None, True),
        (Seat(), 1000, True),
    ],
)
def test_a_word_changes_the_game_only_from_someone_who_has_been_quiet(seat, warned_at, quiet):
    table = lobby(1)
    table.game = evolve(table.game, seats=(seat,), warned_at=warned_at)
    assert seating.has_been_quiet(table.game, 0) == quiet
    assert table.changes_nothing(seating.spoke, 0) != quiet


def test_rejoining_or_a_new_holder_brings_back_a_seat_that_was_away():
    rejoined, handed_over = with_idle(5), with_idle(5)
    rejoined.do(seating.leave, 5)
    rejoined.do(seating.join, 5)
    handed_over.disconnect(5)
    handed_over.do(seating.hand_over, 5, None)
    assert rejoined.game.seats[5] == handed_over.game.seats[5] == Seat()


def test_only_a_disconnected_seat_is_handed_over_even_if_its_player_left():
    table = started()
    table.do(seating.leave, 3)
    table.do(seating.leave, 4)
    assert table.refusal(seating.hand_over, 3, None) is Reason.SEAT_IN_USE
    table.disconnect(3)
    assert table.do(seating.hand_over, 3, given_up=4) == [SeatChanged(3, "returned")]


@pytest.mark.parametrize("going", [(seating.leave, 3), (seating.set_connected, {3: False})])
def test_only_someone_present_can_be_made_host(going):
    table = started()
    table.do(*going)
    assert table.refusal(seating.make_host, 3) is Reason.NOT_PRESENT
    assert table.do(seating.make_host, AUTHOR) == [SeatChanged(AUTHOR, "host")]
    assert table.game.host == AUTHOR


def test_someone_who_steps_away_keeps_their_seat_and_is_not_waited_for():
    table = started().clue()
    assert table.do(seating.step_away, 5) == [SeatChanged(5, "idle")]
    assert (table.game.unanswered(), 5 in table.game.seniority) == ((1, 2, 3, 4), True)
    table.do(seating.leave, 4)
    assert table.refusal(seating.step_away, 4) is Reason.NOT_PRESENT


def test_a_giver_who_steps_away_goes_last_once_a_running_clue_is_played_out():
    at_once, later = started(), started().clue()
    assert at_once.do(seating.step_away, 3) == [SeatChanged(3, "idle")]
    at_once.do(seating.step_away, GIVER)
    later.do(seating.step_away, GIVER)
    later.play(right=0)
    for table in (at_once, later):
        assert table.said(events.TurnEnded) == [events.TurnEnded(GIVER, "stepped_away")]
        assert table.game.queue[-1] == GIVER
