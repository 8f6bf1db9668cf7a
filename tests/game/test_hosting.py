import pytest
from attrs import evolve

from cluesome_chat.game import events, flow, hosting, scoring, seating, slips
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.settings import Settings
from tests.game.table import AUTHOR, GIVER, Table, lobby, started, texts_by

ONE_SLOW = (4, 4, 4, 4, 1)


def test_any_setting_may_change_in_the_lobby():
    table = lobby(rounds=2)
    assert table.do(hosting.change, "deal", "deck") == [events.SettingChanged("deal", "deck")]
    assert table.game.settings == Settings(deal="deck", rounds=2)


def test_only_timers_change_during_a_game_and_not_for_the_running_clue():
    table = started().clue()
    assert table.refusal(hosting.change, "half", "success") is Reason.LOBBY_ONLY
    table.game = evolve(table.game, round=2)
    table.do(hosting.change, "clue_seconds", 50)
    table.do(hosting.change, "answer_seconds", 10)
    assert table.seconds_left == 30
    table.play(right=0)
    assert (table.seconds_left, table.clue().seconds_left) == (50, 10)


@pytest.mark.parametrize(("seconds", "left"), [(50, 50), (0, None)])
def test_a_new_clue_seconds_applies_to_the_turn_or_the_writing_in_hand(seconds, left):
    giving, writing = started(), started(rounds=2)
    writing.play(right=1)
    writing.skip(6)
    for table in (giving, writing):
        table.wait(20)
        table.do(hosting.change, "answer_seconds", 10)
        assert table.seconds_left == 100
        table.do(hosting.change, "clue_seconds", seconds)
        assert table.seconds_left == left


def test_a_new_clue_seconds_puts_no_clock_on_the_first_passing_of_slips():
    table = started(deal="honor")
    table.do(hosting.change, "clue_seconds", 50)
    assert table.seconds_left is None


def test_a_kicked_player_may_open_a_lobby_that_has_emptied():
    table = lobby(2)
    table.do(seating.leave, 1, kicked=True)
    table.do(seating.leave, 0)
    table.do(hosting.reset_if_empty, Settings())
    assert table.do(seating.join, 1) == [events.SeatChanged(1, "opened")]


def test_a_lobby_that_empties_forgets_what_its_players_chose_and_were_told():
    table = lobby(5, ONE_SLOW, rounds=2)
    table.do(hosting.start, at_once=False)
    for seat in range(5):
        assert table.changes_nothing(hosting.reset_if_empty, Settings())
        table.do(seating.leave, seat)
        table.wait(20)
    table.do(hosting.reset_if_empty, Settings())
    game = table.game
    assert (game.settings, game.named_as_slow, game.deck_suggested) == (Settings(), (), False)


def test_a_game_that_empties_keeps_its_settings():
    table = started(rounds=2).clue()
    for seat in range(7):
        table.do(seating.leave, seat)
    assert table.changes_nothing(hosting.reset_if_empty, Settings())


@pytest.mark.parametrize(("deal", "fewest"), [("bot", 5), ("honor", 5), ("deck", 4)])
def test_a_game_needs_five_who_are_present_or_four_with_house_slips(deal, fewest):
    table = lobby(fewest, deal=deal)
    table.disconnect(1)
    assert table.refusal(hosting.start, at_once=True) is Reason.TOO_FEW
    table.do(seating.set_connected, {1: True})
    table.do(hosting.start, at_once=False)
    assert table.game.under_way


def test_starting_forms_the_circle_calls_its_first_seat_and_shows_each_hand_once():
    table = lobby()
    formed, called, *hands = table.do(hosting.start, at_once=False)
    assert sorted(formed.circle) == list(range(7))
    assert called == events.TurnCalled(1, 7, *formed.circle[:2])
    assert tuple(hand.seat for hand in hands) == formed.circle == table.game.circle
    assert table.refusal(hosting.start, at_once=True) is Reason.STARTED


def test_the_circle_is_drawn_from_the_seed():
    def circle(seed):
        table = lobby(deal="honor")
        table.game = evolve(table.game, seed=seed)
        return table.do(hosting.start, at_once=True)[0].circle

    assert circle(1) == circle(1) != circle(2)


def test_on_honor_the_start_says_whom_to_pass_slips_to_and_waits_with_no_clock():
    table = lobby(5, deal="honor")
    formed, wanted, *owed = table.do(hosting.start, at_once=False)
    assert wanted == events.SlipsWanted(1, (0, 1, 2, 3, 4))
    assert len(owed) == 5
    assert events.SlipsOwed(formed.circle[0], formed.circle[1:]) in owed
    assert (table.game.phase, table.seconds_left) == (Phase.WRITING, None)


def test_a_first_start_names_slow_writers_and_a_second_deals_without_them():
    table = lobby(5, ONE_SLOW)
    assert table.do(hosting.start, at_once=False) == [events.SlowWritersNamed((4,))]
    table.do(hosting.start, at_once=False)
    (owed,) = table.said(events.SlipsOwed)
    assert owed.seat == 4
    assert [len(table.hand(holder)) for holder in owed.holders] == [3, 3, 3]


def test_a_writer_who_joined_since_the_first_start_is_named_too():
    table = lobby(5, ONE_SLOW)
    table.do(hosting.start, at_once=False)
    table.do(seating.join, 5)
    assert table.do(hosting.start, at_once=False) == [events.SlowWritersNamed((4, 5))]


def test_slow_writers_are_named_afresh_in_each_round():
    table = lobby(5, ONE_SLOW, rounds=2)
    table.do(hosting.start, at_once=False)
    table.do(hosting.start, at_once=False)
    table.skip(5)
    assert table.do(hosting.start, at_once=False) == [events.SlowWritersNamed((4,))]
    table.do(hosting.start, at_once=False)
    assert (table.game.round, table.game.phase) == (2, Phase.PICKING)
    assert not table.said(events.CircleFormed)


def test_a_game_cannot_start_without_a_slip_from_someone_seated():
    table = lobby(6, (0, 0, 0, 0, 0, 1))
    table.do(seating.leave, 5)
    assert table.refusal(hosting.start, at_once=True) is Reason.NO_SLIPS
    table.do(seating.join, 5)
    table.do(hosting.start, at_once=True)
    assert table.game.under_way


def test_only_a_game_in_play_can_be_paused_and_only_a_paused_one_resumed():
    assert lobby().refusal(hosting.pause) is Reason.NOT_STARTED
    table = started()
    assert table.refusal(hosting.resume) is Reason.NOT_PAUSED
    assert table.do(hosting.pause) == [events.Paused("asked")]
    assert table.refusal(hosting.pause) is Reason.PAUSED
    table.do(hosting.end)
    assert table.refusal(hosting.pause) is Reason.NOT_STARTED


def test_resuming_cannot_make_up_for_too_few_guessers():
    table = started(5)
    table.disconnect(1)
    assert table.refusal(hosting.resume) is Reason.SHORT
    table.do(hosting.pause)
    assert table.do(hosting.resume) == [events.Paused("short")]


def test_a_round_added_during_the_game_comes_after_those_planned():
    table = started(rounds=2)
    assert table.do(hosting.add_round) == [events.RoundAdded(3)]
    assert (table.game.round, table.giver) == (1, GIVER)


def test_a_round_added_after_the_end_keeps_scores_and_unused_slips():
    table = started()
    table.play(right=1)
    scores, hand = table.skip(6)[-1].scores, table.hand(1)
    assert table.do(hosting.add_round) == [events.RoundAdded(2), events.SlipsWanted(2, (AUTHOR,))]
    assert (scoring.standings(table.game), table.hand(1)) == (scores, hand)
    assert table.seconds_left == 120


def test_a_round_that_was_cut_short_is_played_out_and_the_game_is_no_longer_stopped():
    table = started(5, rounds=20)
    table.skip()
    table.do(hosting.pause)
    table.do(flow.hold, True)
    table.disconnect(2)
    table.do(hosting.end)
    assert not table.game.stalled
    table.do(seating.set_connected, {2: True})
    assert table.do(hosting.add_round)[:2] == [events.Resumed(), events.TurnCalled(2, 100, 1, 2)]


@pytest.mark.parametrize("how_far", [Table.clue, Table.play])
def test_a_giver_who_had_given_a_clue_gets_no_second_turn_when_the_game_is_taken_up(how_far):
    table = started()
    how_far(table)
    table.do(hosting.end)
    table.do(hosting.add_round)
    assert (table.giver, table.game.queue) == (1, (2, 3, 4, 5, 6))


def test_a_game_that_was_ended_in_a_rounds_last_turn_gets_one_more_round():
    table = started(rounds=3)
    table.skip(6)
    table.clue().do(hosting.end)
    assert table.do(hosting.add_round)[0] == events.RoundAdded(2)


def test_on_honor_a_game_that_is_taken_up_still_waits_for_slips_to_be_passed():
    table = started(deal="honor")
    table.do(hosting.end)
    assert table.do(hosting.add_round)[1] == events.SlipsWanted(1, tuple(range(7)))


def test_a_round_can_be_added_for_an_hour_after_the_end():
    table = started()
    table.now += 3600
    assert table.do(hosting.add_round) == [events.RoundAdded(2)]
    table.do(hosting.end)
    table.now += 3600
    assert table.refusal(hosting.add_round) is Reason.LONG_OVER
    table.now -= 1
    assert table.do(hosting.add_round)[0] == events.Resumed()


def test_rounds_are_added_only_to_a_game_that_began_and_up_to_twenty():
    assert lobby().refusal(hosting.add_round) is Reason.NOT_STARTED
    table = started(rounds=19)
    assert table.do(hosting.add_round) == [events.RoundAdded(20)]
    assert table.refusal(hosting.add_round) is Reason.TOO_MANY_ROUNDS


def anyone_may_act_in(table, seconds):
    return hosting.anyone_may_act(table.game, table.now + seconds)


def test_anyone_may_start_a_lobby_that_has_been_big_enough_for_two_minutes():
    table = lobby(4)
    assert not anyone_may_act_in(table, 500)
    table.wait(50)
    table.do(seating.join, 4)
    table.wait(50)
    table.do(seating.join, 5)
    assert (anyone_may_act_in(table, 69), anyone_may_act_in(table, 70)) == (False, True)


@pytest.mark.parametrize("stop", [(hosting.pause,), (flow.hold, True)])
def test_anyone_may_resume_after_two_minutes(stop):
    table = started()
    assert not anyone_may_act_in(table, 500)
    table.do(*stop)
    assert anyone_may_act_in(table, 120)


def test_the_two_minutes_start_again_with_each_new_thing_to_wait_for():
    table = lobby(deal="honor")
    for move in ((hosting.start, True), (hosting.pause,)):
        table.wait(100)
        table.do(*move)
        assert (anyone_may_act_in(table, 119), anyone_may_act_in(table, 120)) == (False, True)


def becomes_ready(table, *move):
    before = table.game
    table.do(*move)
    return hosting.became_ready(before, table.game)


def test_the_host_hears_when_the_last_slips_are_in_and_again_if_the_table_grows():
    table = lobby(6, (4, 4, 4, 4, 0, 4))
    table.disconnect(5)
    assert not becomes_ready(table, slips.write, 4, texts_by(4, 3))
    assert becomes_ready(table, slips.write, 4, ["tuba"])
    assert not becomes_ready(table, slips.write, 4, ["yurt"])
    assert becomes_ready(table, seating.set_connected, {5: True})


def test_with_nothing_to_write_the_host_hears_only_once_that_there_are_enough():
    table = lobby(2, deal="deck")
    assert [becomes_ready(table, seating.join, seat) for seat in (2, 3, 4)] == [False, True, False]


def test_even_the_twentieth_round_is_played_out_and_with_no_wait_for_slow_writers():
    table = started(5, ONE_SLOW)
    table.game = evolve(table.game, round=20)
    table.do(hosting.end)
    table.do(hosting.add_round)
    assert table.giver == GIVER
