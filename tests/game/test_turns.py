import pytest

from cluesome_chat.game import cluing, events, hosting, rulings, scoring, seating, slips, turns
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from tests.game.table import AUTHOR, GIVER, lobby, started


def ended(table):
    return [(event.giver, event.cause) for event in table.said(events.TurnEnded)]


@pytest.mark.parametrize("right", [1, 2])
def test_a_success_calls_the_next_giver_with_a_full_clock(right):
    table = started()
    table.play(right)
    assert table.events[1:] == [
        events.TurnCalled(2, 7, giver=1, next_giver=2),
        events.HandShown(1, tuple(table.hand(1)), must_pick=True, picked=None),
    ]
    assert (table.game.phase, table.seconds_left) == (Phase.PICKING, 120)


def test_a_slip_that_was_too_hard_gets_another_clue():
    table = started().clue()
    slip = table.slip
    assert table.play(right=0)[1:] == [events.GiverGoesOn(GIVER, same_slip=True)]
    assert (table.slip, table.game.phase, table.seconds_left) == (slip, Phase.CLUING, 120)


def test_after_a_clue_that_was_too_easy_the_same_giver_picks_again():
    table = started()
    rest = tuple(table.hand(GIVER)[1:])
    assert table.play(right=3)[1:] == [
        events.GiverGoesOn(GIVER, same_slip=False),
        events.HandShown(GIVER, rest, must_pick=True, picked=None),
    ]


def test_an_earlier_givers_success_does_not_end_this_turn():
    table = started()
    table.play(right=1)
    table.play(right=0)
    assert table.giver == 1


def test_a_turn_ends_on_an_empty_hand():
    table = started()
    for _ in range(4):
        table.play(right=3)
    assert ended(table) == [(GIVER, "no_slip")]


def test_a_turn_ends_at_max_clues_counting_only_its_own_that_are_not_void():
    table = started(max_clues=2)
    table.play(right=1)
    table.clue().do(rulings.strike, None, True, "void", None)
    table.play(right=0)
    assert ended(table) == []
    table.play(right=0)
    assert ended(table) == [(1, "max_clues")]


def test_the_giver_may_pass_after_one_clue_which_shows_the_slip():
    table = started()
    assert table.refusal(turns.give_up, GIVER) is Reason.PASS_TOO_SOON
    assert table.clue().refusal(turns.give_up, GIVER) is Reason.CLOCK_RUNNING
    slip = table.slip
    table.play(right=0)
    assert table.refusal(turns.give_up, 1) is Reason.NOT_GIVER
    passed = table.do(turns.give_up, GIVER)
    assert passed[:2] == [events.TurnEnded(GIVER, "passed"), events.SlipShown(slip)]
    assert len(table.hand(GIVER)) == 3


def test_a_slip_that_was_only_picked_stays_secret_and_its_clue_is_forgotten():
    table = started()
    table.play(right=3)
    table.pick()
    table.do(cluing.prepare, GIVER, "oompah")
    table.skip()
    assert not table.said(events.SlipShown)
    assert (len(table.hand(GIVER)), table.game.seats[GIVER].noted_clue) == (3, "")


def test_over_half_of_those_present_may_skip_a_turn_with_one_vote_each():
    table = started()
    assert table.do(turns.skip, 1, as_host=False) == [events.SkipVoted(1, 4)]
    assert table.refusal(turns.skip, 1, as_host=False) is Reason.VOTED
    table.disconnect(1, 2)
    assert table.do(turns.skip, 3, as_host=False) == [events.SkipVoted(1, 3)]
    table.do(turns.skip, 4, as_host=False)
    table.do(turns.skip, 5, as_host=False)
    assert ended(table) == [(GIVER, "skipped")]


def test_a_host_may_skip_even_after_voting_or_with_nobody_present():
    table = started()
    table.do(turns.skip, 1, as_host=False)
    table.disconnect(*range(7))
    table.do(turns.skip, 1, as_host=True)
    assert ended(table) == [(GIVER, "skipped")]


def test_a_skip_waits_for_the_reveal_of_a_running_clue():
    by_host, by_vote = started().clue(), started().clue()
    assert by_host.skip() == [events.SkipVoted(7, 4)]
    for seat in range(1, 5):
        by_vote.do(turns.skip, seat, as_host=False)
    for table in (by_host, by_vote):
        table.play(right=0)
        assert ended(table) == [(GIVER, "skipped")]


def test_there_is_no_turn_to_skip_in_the_lobby():
    assert lobby().refusal(turns.skip, None, as_host=True) is Reason.NO_TURN


def test_an_idle_giver_is_nudged_at_half_time():
    table = started()
    assert table.wait(59) == []
    assert table.wait(1) == [events.GiverNudged(GIVER, 60)]


def test_a_first_timeout_moves_the_giver_to_the_end_and_a_second_costs_the_turn():
    table = started()
    table.wait(120)
    assert ended(table) == [(GIVER, "postponed")]
    assert table.said(events.TurnCalled) == [events.TurnCalled(1, 7, 1, 2)]
    table.skip(6)
    assert table.said(events.TurnCalled) == [events.TurnCalled(7, 7, GIVER, None)]
    table.wait(120)
    assert ended(table) == [(GIVER, "idle")]


def test_a_giver_may_be_postponed_once_in_each_round():
    table = started(rounds=2)
    table.wait(120)
    table.skip(7)
    table.wait(120)
    assert (table.game.round, ended(table)) == (2, [(GIVER, "postponed")])


def test_a_pick_made_ahead_is_used_for_one_turn_only():
    table = started(rounds=2)
    table.do(cluing.pick, 1, 1)
    table.skip(8)
    assert (table.giver, table.game.phase) == (1, Phase.PICKING)


def test_a_giver_who_times_out_on_the_last_of_four_slips_is_not_called_again():
    table = started()
    for right in (3, 3, 3, 0):
        table.play(right)
    table.wait(120)
    table.skip(6)
    assert ended(table) == [(6, "skipped"), (GIVER, "no_slip")]


def test_with_no_clue_seconds_a_giver_has_no_clock():
    assert started(clue_seconds=0).wait(3000) == []


def test_a_giver_who_is_away_keeps_their_turn_until_the_round_ends():
    table = started()
    table.disconnect(1, 3)
    table.skip()
    assert table.said(events.TurnCalled) == [events.TurnCalled(2, 5, giver=2, next_giver=4)]
    table.do(seating.set_connected, {1: True})
    table.skip()
    assert table.giver == 1
    table.skip(4)
    assert ended(table) == [(6, "skipped"), (3, "away")]
    assert table.game.phase is Phase.FINISHED


@pytest.mark.parametrize(("away", "giver"), [((2, 3), 4), ((2, 3, 4), 2)])
def test_a_table_too_small_to_play_waits_for_its_next_giver_unless_they_left(away, giver):
    table = started()
    table.do(seating.leave, 1)
    table.disconnect(*away)
    table.skip()
    assert table.giver == giver


def test_between_rounds_authors_have_clue_seconds_to_replace_used_slips():
    table = started(rounds=3)
    table.play(right=1)
    assert table.said(events.TurnCalled)[0].total == 21
    assert table.skip(6)[1:] == [events.SlipsWanted(2, (AUTHOR,))]
    assert table.wait(119) == []
    assert table.wait(1)[0] == events.TurnCalled(8, 21, GIVER, 1)
    assert len(table.hand(GIVER)) == 3


def test_the_next_round_begins_as_soon_as_the_slips_are_in():
    table = started(rounds=2)
    table.play(right=1)
    table.skip()
    table.play(right=1)
    table.skip(4)
    table.do(slips.write, AUTHOR, ["tuba"])
    assert table.game.phase is Phase.WRITING
    table.do(slips.write, 1, ["yurt"])
    hands = [(shown.seat, shown.slips[0].text) for shown in table.said(events.HandShown)]
    assert hands == [(GIVER, "tuba"), (2, "yurt")]


def test_on_honor_each_round_waits_for_everyone_who_must_pass_a_slip():
    table = started(deal="honor", rounds=2)
    for seat in range(7):
        table.do(slips.ready, seat)
    assert [shown.seat for shown in table.said(events.HandShown)] == [GIVER]
    table.do(cluing.pick_on_honor, GIVER, AUTHOR, "tuba")
    table.play(right=1)
    assert table.skip(6)[1:] == [
        events.SlipsWanted(2, (AUTHOR,)),
        events.SlipsOwed(AUTHOR, (GIVER,)),
    ]


@pytest.mark.parametrize(("deal", "turns_in_all"), [("deck", 16), ("honor", 14)])
def test_a_latecomer_gives_in_every_round_unless_slips_are_passed_by_hand(deal, turns_in_all):
    table = started(deal=deal, rounds=2)
    table.do(seating.join, 7)
    assert turns.total_turns(table.game) == turns_in_all
    while not table.game.over:
        if table.game.turn is None:
            table.do(hosting.start, at_once=True)
        table.skip()
    assert table.game.turns_called == turns_in_all


def test_the_game_is_over_after_the_last_turn():
    table = started()
    table.skip(6)
    table.play(right=1)
    assert table.events[-1] == events.GameOver("finished", scoring.standings(table.game))
    assert (table.game.phase, table.game.turn) == (Phase.FINISHED, None)


def test_ending_the_game_shows_the_running_slip_and_scores_none_of_its_answers():
    table = started().clue()
    slip = table.slip
    table.answer(1, slip)
    assert table.do(hosting.end) == [
        events.SlipShown(slip),
        events.GameOver("ended", dict.fromkeys(range(7), 0)),
    ]
    assert (table.game.phase, table.game.turn) == (Phase.ABANDONED, None)


def test_a_lobby_that_is_closed_has_no_scores_and_does_not_count():
    table = lobby(deal="honor")
    assert table.do(hosting.end) == [events.GameOver("ended", {})]
    assert not table.game.counts_for_stats


@pytest.mark.parametrize(("played", "counts"), [(2, False), (3, True)])
def test_a_game_counts_once_half_its_turns_are_played(played, counts):
    table = started(6)
    table.skip(played)
    table.do(hosting.end)
    assert table.game.counts_for_stats == counts


@pytest.mark.parametrize(("rounds", "counts"), [(2, True), (3, False)])
def test_between_rounds_every_turn_that_was_called_has_been_played(rounds, counts):
    table = started(rounds=rounds)
    table.play(right=1)
    table.skip(6)
    table.do(hosting.end)
    assert table.game.counts_for_stats == counts


def test_the_turns_of_those_who_have_gone_are_not_among_those_to_be_played():
    table = started()
    table.skip()
    table.disconnect(2, 3, 4, 5, 6)
    table.do(hosting.end)
    assert table.game.counts_for_stats


def test_a_finished_game_still_counts_if_added_rounds_are_cut_short():
    table = started()
    table.skip(7)
    table.do(hosting.add_round)
    table.do(hosting.add_round)
    table.do(hosting.end)
    assert table.game.counts_for_stats
