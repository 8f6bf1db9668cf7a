import pytest

from cluesome_chat.game import cluing, events, hosting, scoring, seating, slips
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.rulings import accept, reject, reopen_appeals, reply, strike
from cluesome_chat.game.scoring import Outcome
from cluesome_chat.game.state import Clue, ClueLine
from tests.game.table import AUTHOR, GIVER, started

OPERATOR = None  # Has the host's powers, and no seat.


def after_typo(right=0, **settings):
    """After the right answers come a near miss and a wrong answer."""
    table = started(**settings).clue()
    table.typo = f"{table.slip}s"
    table.play(right, wrong=[table.typo, "yurt"])
    return table


def ruled(table):
    (event,) = table.said(events.Ruled)
    return event.ruling, event.about, event.verdict.outcome


@pytest.mark.parametrize(("host", "judge"), [(GIVER, 3), (1, 3), (5, 5)])
def test_the_next_in_line_rules_on_a_house_slip_where_the_host_has_a_stake(host, judge):
    table = started(deal="deck").clue()
    table.do(seating.make_host, host)
    typo = f"{table.slip}s"
    for seat, text in (1, typo), (2, typo), (3, "yurt"), (4, table.slip):
        table.answer(seat, text)
    table.wait(30)
    table.do(reply, GIVER, [])
    assert table.refusal(accept, 6, False, [2]) is Reason.NOT_JUDGE
    assert table.refused_about == (judge,)
    assert table.refusal(accept, 4, False, [1, 3]) is Reason.NOT_JUDGE
    assert table.refusal(accept, GIVER, True, [2]) is Reason.OWN_CLUE
    assert table.refused_about == (judge,)
    table.do(accept, judge, False, [2])
    assert [answer.right for answer in table.game.clues[0].answers] == [True, True, False, True]


def test_accepting_an_answer_scores_the_clue_afresh_and_passes_the_turn():
    table = after_typo()
    table.do(accept, AUTHOR, False, [1])
    assert ruled(table) == ("accept", (1,), Outcome.CLUESOME)
    assert (scoring.standings(table.game)[1], table.giver) == (2, 1)


def test_an_answer_is_accepted_for_all_who_gave_it():
    table = started()
    table.play(wrong=["yurt", "Yurt!", "tuba", "igloo"])
    table.do(accept, AUTHOR, False, [1, 3])
    assert ruled(table) == ("accept", (1, 3), Outcome.TOO_EASY)
    assert [answer.seat for answer in table.game.clues[0].answers if answer.right] == [1, 2, 3]
    assert table.said(events.GiverGoesOn) == [events.GiverGoesOn(GIVER, same_slip=False)]


def test_an_accepted_answer_can_be_rejected_even_by_the_host_who_gave_it():
    table = after_typo(right=1)
    table.do(accept, AUTHOR, False, [2])
    table.do(reject, 2, True, [2])
    assert ruled(table) == ("reject", (2,), Outcome.CLUESOME)
    assert table.giver == 1


@pytest.mark.parametrize("guesser", [1, 2, 5], ids=["exact", "accepted", "passed"])
def test_only_a_wrong_answer_is_accepted(guesser):
    table = after_typo(right=1)
    table.do(accept, AUTHOR, False, [2])
    assert table.refusal(accept, AUTHOR, False, [guesser]) is Reason.NO_WRONG_ANSWER
    assert table.refused_about == (guesser,)


@pytest.mark.parametrize("guesser", [1, 3, 5], ids=["exact", "wrong", "passed"])
def test_only_an_accepted_answer_is_rejected(guesser):
    table = after_typo(right=1)
    table.do(accept, AUTHOR, False, [2])
    assert table.refusal(reject, AUTHOR, False, [guesser]) is Reason.NOT_ACCEPTED
    assert table.refusal(reject, 4, False, [2]) is Reason.NOT_JUDGE


@pytest.mark.parametrize(
    ("right", "judge", "as_host", "reason"),
    [
        (1, 4, False, Reason.NOT_JUDGE),
        (1, GIVER, True, Reason.OWN_CLUE),
        (1, 2, True, Reason.OWN_ANSWER),
        (0, 4, True, Reason.AUTHOR_ONLY),
    ],
)
def test_who_may_not_accept(right, judge, as_host, reason):
    assert after_typo(right).refusal(accept, judge, as_host, [2]) is reason


def test_a_host_cannot_accept_their_own_answer_by_naming_another_who_gave_it():
    table = started()
    table.play(right=1, wrong=["yurt", "yurt"])
    assert table.refusal(accept, 3, True, [2]) is Reason.OWN_ANSWER


@pytest.mark.parametrize("deal", ["bot", "deck"])
def test_once_the_slip_is_shown_the_host_may_accept_any_answer(deal):
    table = after_typo(right=1, deal=deal)
    table.do(accept, OPERATOR, True, [3])
    assert ruled(table) == ("accept", (3,), Outcome.SUCCESS)


def test_only_its_giver_may_accept_for_a_secret_house_slip_and_only_a_near_miss():
    table = after_typo(deal="deck")
    assert table.refusal(accept, 4, True, [1]) is Reason.GIVER_ONLY
    assert table.refusal(accept, GIVER, False, [2]) is Reason.NOT_NEAR
    table.do(accept, GIVER, False, [1])
    assert ruled(table) == ("accept", (1,), Outcome.CLUESOME)
    assert table.refusal(reject, GIVER, True, [1]) is Reason.OWN_CLUE


def test_having_no_seat_makes_nobody_the_author_of_a_house_slip():
    table = after_typo(right=1, deal="deck")
    assert table.refusal(accept, None, False, [2]) is Reason.NOT_JUDGE


def test_a_rescoring_that_shows_the_slip_cancels_a_later_clue_for_it():
    table = after_typo().clue()
    table.answer(3, table.slip, bet=True)
    table.do(accept, AUTHOR, False, [1])
    assert table.said(events.ClueCancelled)
    assert (len(table.game.clues), scoring.standings(table.game)[3], table.giver) == (1, 0, 1)


def test_a_giver_whose_clue_is_cancelled_picks_again_if_the_first_was_too_easy():
    table = started()
    table.play(wrong=["yurt"] * 3)
    table.clue().do(accept, AUTHOR, False, [1])
    assert (table.game.running, table.game.phase, table.giver) == (None, Phase.PICKING, GIVER)


def too_easy_by_one_accepted_answer():
    table = started()
    table.play(wrong=["yurt", "yurt", "tuba"])
    table.do(accept, AUTHOR, False, [1, 3])
    assert not table.said(events.ClueCancelled)
    return table


def test_a_slip_picked_since_goes_back_when_a_rescoring_passes_the_turn():
    table = too_easy_by_one_accepted_answer()
    table.pick()
    table.do(reject, AUTHOR, False, [3])
    assert (table.giver, len(table.hand(GIVER))) == (1, 3)


def test_a_clue_for_another_slip_is_played_out_before_a_rescoring_passes_the_turn():
    table = too_easy_by_one_accepted_answer().clue()
    slip = table.slip
    assert len(table.do(reject, AUTHOR, False, [3])) == 1
    table.play(right=0)
    assert table.said(events.SlipShown) == [events.SlipShown(slip)]
    assert table.giver == 1


def test_a_rescoring_that_leaves_the_outcome_leaves_the_givers_pick():
    table = after_typo(right=3)
    table.pick()
    assert len(table.do(accept, AUTHOR, False, [4])) == 1
    assert table.game.phase is Phase.CLUING


def test_a_rescoring_does_not_disturb_the_next_givers_turn():
    table = after_typo(right=1)
    assert len(table.do(accept, AUTHOR, False, [2])) == 1
    assert table.giver == 1


def test_a_clue_in_the_making_is_forgotten_when_a_rescoring_shows_its_slip():
    table = started()
    table.play(wrong=["yurt"] * 3)
    table.do(cluing.add_lines, GIVER, [ClueLine("brass")])
    table.do(cluing.prepare, GIVER, "oompah")
    table.do(accept, AUTHOR, False, [1])
    assert (table.game.turn.lines, table.game.seats[GIVER].noted_clue) == ((), "")


def test_a_ruling_between_rounds_does_not_keep_the_slip_from_being_replaced():
    table = after_typo(right=1, rounds=2)
    table.skip(6)
    table.do(accept, AUTHOR, False, [2])
    assert (table.game.phase, slips.writers(table.game)) == (Phase.WRITING, (AUTHOR,))


def test_a_ruling_changes_the_last_clue_and_no_other():
    table = started()
    table.play(right=0)
    table.play(right=0)
    table.play(right=1)
    table.do(strike, AUTHOR, False, "foul", None)
    assert [clue.ruling for clue in table.game.clues] == ["", "", "foul"]
    assert table.said(events.Ruled)[0].before.outcome is Outcome.CLUESOME


def test_the_last_clue_is_open_for_two_minutes_after_the_game():
    table = after_typo(right=1, clue_seconds=30)
    table.do(hosting.end)
    table.wait(119)
    table.do(accept, AUTHOR, False, [2])
    assert table.events[-1] == events.GameOver("corrected", scoring.standings(table.game))
    table.now += 1
    assert table.refusal(accept, AUTHOR, False, [3]) is Reason.TOO_LATE_TO_RULE
    table.wait(1)
    assert table.refusal(accept, AUTHOR, False, [3]) is Reason.TOO_LATE_TO_RULE
    assert table.refusal(strike, AUTHOR, False, "foul", None) is Reason.NOTHING_TO_RULE


def test_a_clue_is_open_during_the_game_whatever_the_clock():
    table = after_typo(clue_seconds=0)
    table.wait(600)
    table.do(accept, AUTHOR, False, [1])
    assert ruled(table) == ("accept", (1,), Outcome.CLUESOME)
    table.do(strike, AUTHOR, False, "foul", None)
    assert ruled(table) == ("foul", (GIVER,), Outcome.FOUL)


def test_there_is_nothing_to_rule_on_before_the_first_clue():
    table = started()
    table.pick()
    assert table.refusal(accept, AUTHOR, True, [1]) is Reason.NOTHING_TO_RULE
    assert table.refusal(strike, AUTHOR, True, "void", None) is Reason.NOTHING_TO_RULE


@pytest.mark.parametrize(("ruling", "same_slip"), [("foul", True), ("void", False)])
@pytest.mark.parametrize("named", [None, GIVER])
def test_striking_the_running_clue_drops_its_answers_unseen(ruling, same_slip, named):
    table = started().clue()
    table.answer(1, table.slip)
    table.do(strike, AUTHOR, False, ruling, named)
    assert ruled(table) == (ruling, (GIVER,), Outcome(ruling))
    assert table.game.clues[0].answers == ()
    assert table.said(events.GiverGoesOn) == [events.GiverGoesOn(GIVER, same_slip)]


def test_a_clue_that_is_being_typed_can_be_void_but_not_yet_a_foul():
    table = started()
    table.pick()
    table.do(cluing.add_lines, GIVER, [ClueLine("brass")])
    slip = table.game.turn.slip
    assert table.refusal(strike, AUTHOR, False, "foul", None) is Reason.NOTHING_TO_RULE
    table.do(strike, AUTHOR, False, "void", None)
    assert table.game.clues == (Clue(GIVER, slip, "brass", (), False, ruling="void"),)
    assert table.game.phase is Phase.PICKING


@pytest.mark.parametrize(("judge", "reason"), [(GIVER, Reason.OWN_CLUE), (3, Reason.NOT_JUDGE)])
def test_only_the_author_or_a_host_who_did_not_give_it_strikes_a_clue(judge, reason):
    table = started().clue()
    assert table.refusal(strike, judge, judge == GIVER, "foul", None) is reason
    table.play(right=1)
    assert table.refusal(strike, judge, judge == GIVER, "foul", None) is reason


def test_a_foul_on_a_hard_clue_keeps_the_slip_secret_and_a_void_shows_it():
    table = after_typo()
    (foul,) = table.do(strike, AUTHOR, False, "foul", None)
    assert (foul.verdict.slip, table.game.phase) == (None, Phase.CLUING)
    table.do(strike, AUTHOR, False, "void", None)
    assert ruled(table) == ("void", (GIVER,), Outcome.VOID)
    assert table.game.phase is Phase.PICKING


def test_a_foul_can_only_become_void_and_a_void_is_final():
    table = after_typo(right=1)
    table.do(strike, AUTHOR, False, "foul", None)
    assert table.refusal(strike, AUTHOR, False, "foul", None) is Reason.RULED
    assert table.refusal(accept, AUTHOR, False, [2]) is Reason.RULED
    table.do(strike, AUTHOR, False, "void", None)
    assert table.refusal(strike, AUTHOR, False, "foul", None) is Reason.RULED


def next_givers_clue():
    """Seat 1's clue runs, on a slip by seat 0. Seat 0's last, on one by seat 6, was a cluesome."""
    table = started()
    for number, right in ((2, 3), (3, 3), (1, 1)):
        table.do(cluing.pick, GIVER, number)
        table.play(right)
    return table.clue()


def test_the_givers_name_means_the_clue_before():
    table = next_givers_clue()
    assert table.refusal(strike, OPERATOR, True, "foul", 3) is Reason.NOTHING_TO_RULE
    table.do(strike, OPERATOR, True, "foul", GIVER)
    assert ruled(table) == ("foul", (GIVER,), Outcome.FOUL)
    assert table.game.running


def test_a_foul_from_one_who_may_judge_only_the_clue_before_means_that_one():
    table = next_givers_clue()
    assert table.refusal(strike, AUTHOR, False, "foul", 1) is Reason.NOT_JUDGE
    assert table.refusal(strike, 3, False, "void", None) is Reason.NOT_JUDGE
    table.do(strike, AUTHOR, False, "foul", None)
    assert ruled(table) == ("foul", (GIVER,), Outcome.FOUL)


def test_a_void_that_may_mean_either_clue_must_name_the_giver():
    table = next_givers_clue()
    assert table.refusal(strike, 1, True, "void", None) is Reason.WHICH_CLUE
    assert table.refused_about == (GIVER,)


def test_a_foul_never_falls_back_on_an_earlier_clue_of_the_same_turn():
    table = started()
    table.play(right=5)
    assert table.clue().refusal(strike, AUTHOR, False, "foul", None) is Reason.NOT_JUDGE


def test_the_last_clue_may_be_struck_after_the_game():
    table = after_typo(right=1)
    table.do(hosting.end)
    table.do(strike, AUTHOR, False, "void", None)
    assert table.events[-1] == events.GameOver("corrected", dict.fromkeys(range(7), 0))


@pytest.mark.parametrize(("seconds", "left"), [(3599, 120), (3600, -3480)])
def test_appeals_that_an_outage_cut_short_are_reopened_for_an_hour(seconds, left):
    table = after_typo()
    table.do(hosting.end)
    table.now += seconds
    table.do(reopen_appeals)
    assert table.seconds_left == left


def test_appeals_that_ran_their_time_stay_closed():
    table = after_typo()
    table.do(hosting.end)
    table.wait(120)
    assert table.changes_nothing(reopen_appeals)
