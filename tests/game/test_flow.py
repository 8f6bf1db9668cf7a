import pytest
from attrs import evolve

from cluesome_chat.game import (
    cluing,
    events,
    flow,
    guessing,
    hosting,
    rulings,
    seating,
    slips,
)
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.state import ClueLine
from tests.game.table import AUTHOR, GIVER, GUESSERS, START, lobby, saying, started


def stopped(**settings):
    table = started(**settings)
    table.pick()
    table.do(cluing.clue_and_stop, GIVER, "a clue")
    return table


def test_answers_count_from_stop_and_the_clock_starts_once_with_the_prompt():
    table = stopped()
    table.answer(1, "yurt")
    assert (table.held(1).text, table.seconds_left) == ("yurt", None)
    table.send_prompt()
    table.wait(1)
    assert table.changes_nothing(flow.prompt_sent, 1)
    assert table.seconds_left == 29


def test_everyone_may_have_answered_before_the_last_room_is_prompted():
    table = stopped()
    for seat in GUESSERS:
        table.answer(seat, "yurt")
    table.send_prompt()
    assert table.seconds_left == 2.5


def test_a_prompt_that_is_out_of_date_starts_no_clock():
    table = stopped()
    table.do(rulings.strike, AUTHOR, False, "foul", None)
    assert table.changes_nothing(flow.prompt_sent, 1)
    table.do(cluing.clue_and_stop, GIVER, "another")
    assert table.changes_nothing(flow.prompt_sent, 1)
    table.do(hosting.pause)
    assert table.changes_nothing(flow.prompt_sent, 2)
    table.do(rulings.strike, AUTHOR, False, "foul", None)
    table.do(hosting.change, "clue_seconds", 0)
    table.do(hosting.resume)
    assert table.changes_nothing(flow.prompt_sent, 2)


@pytest.mark.parametrize(("thinking", "seconds_left"), [(0, 2.5), (19, 2.5), (29, 1)])
def test_the_clock_ends_soon_after_the_last_guesser_responds(thinking, seconds_left):
    table = started().clue()
    table.wait(thinking)
    for seat in GUESSERS:
        table.answer(seat, "yurt")
    assert table.seconds_left == seconds_left
    assert isinstance(table.wait(seconds_left)[0], events.Revealed)


def test_changing_an_answer_does_not_put_off_the_reveal():
    table = started().clue()
    for seat in GUESSERS:
        table.answer(seat, "yurt")
    table.wait(2)
    table.answer(1, "tuba")
    assert table.seconds_left == 0.5


def test_a_pause_stops_every_clock_and_resuming_says_where_the_turn_stands():
    table = started()
    table.pick()
    table.do(cluing.add_lines, GIVER, [ClueLine("brass")])
    table.do(hosting.pause)
    assert table.wait(600) == []
    assert table.do(hosting.resume)[:3] == [
        events.Resumed(),
        events.TurnCalled(1, 7, GIVER, 1),
        events.Picked(GIVER, AUTHOR, False, "brass"),
    ]
    assert (table.seconds_left, table.wait(30)) == (120, [])


def test_a_clue_is_prompted_again_after_an_outage_and_keeps_its_answers():
    table = started().clue()
    table.answer(1, "yurt")
    table.do(flow.hold, True)
    assert table.wait(100) == []
    (prompted,) = table.do(flow.hold, False)
    table.send_prompt()
    assert (prompted.number, table.held(1).text, table.seconds_left) == (2, "yurt", 30)


def test_a_hold_that_is_no_news_changes_nothing():
    table = started()
    assert table.changes_nothing(flow.hold, False)
    table.do(hosting.end)
    assert table.changes_nothing(flow.hold, True)


def between_rounds():
    table = started(rounds=2)
    table.play(right=1)
    table.skip(6)
    return table


def test_writers_are_asked_again_after_a_pause():
    table = between_rounds()
    table.do(hosting.pause)
    assert table.do(hosting.resume) == [events.Resumed(), events.SlipsWanted(2, (AUTHOR,))]
    assert table.seconds_left == 120


def test_a_round_does_not_begin_during_a_pause_and_is_called_once_after_it():
    table = between_rounds()
    table.do(hosting.pause)
    table.do(slips.write, AUTHOR, ["tuba"])
    assert table.game.phase is Phase.WRITING
    table.do(hosting.resume)
    assert table.said(events.TurnCalled) == [events.TurnCalled(8, 14, GIVER, 1)]


def test_a_round_does_not_begin_with_nobody_there():
    table = between_rounds()
    table.disconnect(*range(7))
    assert table.game.phase is Phase.WRITING


def test_writers_are_asked_once_when_a_round_ends_while_short_of_guessers():
    table = started(5, rounds=2)
    table.play(right=1)
    table.skip(3)
    table.disconnect(1)
    table.skip()
    assert table.said(events.SlipsWanted) == [events.SlipsWanted(2, (4,))]


def test_play_pauses_by_itself_while_a_clue_might_have_under_three_guessers():
    table = started(5)
    assert table.disconnect(1) == [events.Paused("short")]
    assert table.seconds_left is None
    back = table.do(seating.set_connected, {1: True})
    assert back[:2] == [events.Resumed(), events.TurnCalled(1, 5, GIVER, 1)]


def test_picking_the_slip_of_an_author_who_is_away_leaves_enough_guessers():
    table = started(5)
    table.disconnect(4)
    assert events.Resumed() in table.pick()
    assert table.do(cluing.pick, GIVER, 2)[-1] == events.Paused("short")


def test_four_are_enough_with_house_slips():
    table = started(4, deal="deck")
    assert not table.game.short
    assert table.disconnect(1) == [events.Paused("short")]


def test_one_slip_with_an_author_in_a_hand_of_house_slips_may_cost_a_guesser():
    table = started(5, written=(4, 0, 0, 0, 0), rounds=2)
    table.play(right=1)
    table.skip(4)
    table.do(slips.write, 4, ["tuba"])
    table.do(hosting.start, at_once=True)
    assert [slip.author for slip in table.hand(GIVER)] == [4, None, None, None]
    assert table.disconnect(1) == [events.Paused("short")]


def test_a_running_clue_is_played_out_however_few_are_left():
    table = started(5).clue()
    assert table.disconnect(1, 2) == []
    assert table.wait(30)[-1] == events.Paused("short")


def test_enough_guessers_do_not_end_a_pause_that_was_asked_for():
    table = started(5)
    table.disconnect(1)
    table.do(hosting.pause)
    assert table.do(seating.set_connected, {1: True}) == []


def test_the_longest_seated_player_stands_in_while_the_host_is_away():
    table = lobby()
    assert table.disconnect(0, 1) == [events.SeatChanged(2, "host")]
    assert table.do(seating.set_connected, {1: True}) == []
    assert table.do(seating.set_connected, {0: True}) == [events.SeatChanged(0, "host")]


def test_a_host_who_leaves_does_not_get_the_game_back():
    table = lobby()
    table.do(seating.leave, 0)
    table.do(seating.join, 0)
    assert table.game.host == 1


def test_a_game_that_is_over_keeps_its_host():
    table = started()
    table.do(hosting.end)
    assert table.disconnect(0) == []


def test_four_who_wait_20_seconds_for_a_fifth_are_told_of_the_deck_once():
    table = lobby(4)
    table.wait(19)
    table.do(slips.write, 0, ["tuba"])
    assert table.wait(1) == [events.DeckSuggested()]
    table.do(seating.leave, 3)
    table.do(seating.join, 3)
    assert table.wait(100) == []


def test_no_other_lobby_is_told_of_the_deck():
    assert lobby(3).wait(100) == lobby(5).wait(100) == lobby(4, deal="deck").wait(100) == []


def test_only_a_change_to_a_game_that_is_on_counts_as_a_move():
    table = started()
    before = table.game
    assert flow.with_activity(before, before, START + 5) is before
    table.pick()
    moved = flow.with_activity(before, evolve(table.game, warned_at=START), START + 5)
    assert (moved.active_at, moved.warned_at) == (START + 5, None)
    table.do(hosting.end)
    assert flow.with_activity(before, table.game, START + 5).active_at == START


def test_a_clock_that_was_cut_short_runs_its_full_length_once_someone_is_awaited_again():
    table = started().clue()
    for seat in GUESSERS:
        table.answer(seat, "yurt", source="m1")
    table.wait(1)
    assert table.seconds_left == 1.5
    table.do(guessing.edit, 1, "m1", None)
    assert table.seconds_left == 29


@pytest.mark.parametrize("arrival", ["joins", "reconnects"])
def test_the_clock_waits_for_someone_who_came_after_stop(arrival):
    table = started(8 if arrival == "reconnects" else 7)
    if arrival == "reconnects":
        table.disconnect(2)
    for seat in table.clue().game.running.guessers:
        table.answer(seat, "yurt")
    if arrival == "joins":
        table.do(seating.join, newcomer := 7)
    else:
        table.do(seating.set_connected, {(newcomer := 2): True})
    assert table.seconds_left == 30
    table.answer(newcomer, table.slip)
    assert table.seconds_left == 2.5


def test_the_clock_waits_for_a_guesser_who_has_only_talked_or_has_lost_their_connection():
    talked, gone = started().clue(), started().clue()
    talked.do(seating.join, 7)
    talked.send(7, saying("hmm", kind="remark"))
    talked.answer(5, "yurt")
    gone.disconnect(5)
    for table in (talked, gone):
        for seat in (1, 2, 3, 4):
            table.answer(seat, "yurt")
        assert table.seconds_left == 30


def test_a_live_lobby_never_starts_by_itself():
    table = lobby(4, deal="deck")
    assert table.do(seating.join, 4) == [events.SeatChanged(4, "joined")]
    assert table.game.clock is None


def test_an_outage_in_a_lobby_only_restarts_the_wait_for_a_fifth():
    table = lobby(4, written=0)
    table.do(flow.hold, True)
    table.wait(100)
    assert table.do(flow.hold, False) + table.wait(19) == []
    assert table.wait(1) == [events.DeckSuggested()]


def test_after_a_foul_during_a_pause_the_givers_clock_starts_when_play_goes_on():
    table = started().clue()
    table.do(hosting.pause)
    table.do(rulings.strike, AUTHOR, False, "foul", None)
    assert table.game.clock is None
    table.do(hosting.resume)
    assert table.seconds_left == 120
