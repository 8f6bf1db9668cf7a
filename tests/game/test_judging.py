"""The question to the judge, the wait for their reply, and what the reply does."""

import pytest

from cluesome_chat.game import events, flow, guessing, hosting, judging, owed, scoring, seating
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.rulings import accept, reject, reply, strike
from cluesome_chat.game.scoring import Outcome
from cluesome_chat.game.state import Answer, Doubt, PaperLine, Reading
from tests.game.table import AUTHOR, GIVER, saying, started

SLIP, TYPO, PLURAL = "igloo", "iglo", "igloos"


def closed(*written, deal="bot", **settings):
    """The clock has just closed on `SLIP`. Each paper, from seat 1 on, is a line or a list."""
    table = started(deal=deal, **settings)
    table.pick_slip(SLIP)
    table.clue()
    for seat, lines in enumerate(written, 1):
        for line in lines if isinstance(lines, list) else [lines]:
            table.send(seat, saying(line) if isinstance(line, str) else line)
    table.wait(table.seconds_left)
    return table


def waiting(*written, **settings):
    table = closed(*(written or [TYPO]), **settings)
    assert table.game.phase is Phase.JUDGING
    table.send_prompt()
    return table


def question(table):
    (asked,) = table.said(events.Asked)
    return asked.doubts


def right(table):
    return [answer.seat for answer in table.verdict.answers if answer.right]


def test_plain_answers_are_revealed_at_once_and_nobody_is_asked():
    table = closed(SLIP, "yurt")
    assert (right(table), table.said(events.Asked)) == ([1], [])
    assert not judging.is_asked(table.game, AUTHOR)


@pytest.mark.parametrize(("deal", "judge"), [("bot", AUTHOR), ("deck", GIVER), ("honor", AUTHOR)])
def test_the_judge_is_the_author_or_the_giver_of_a_house_slip(deal, judge):
    table = closed(TYPO, "yurt", deal=deal)
    assert table.events[-1] == events.Asked(judge, SLIP, (Doubt((1,), (TYPO,), 1),), 15, number=2)
    assert table.refusal(reply, 3, [0]) is Reason.TOO_LATE_TO_RULE
    table.do(reply, judge, [0])
    assert table.events[0] == events.RulingTaken(judge)
    assert (table.verdict.outcome, table.giver) == (Outcome.CLUESOME, 1)


def test_a_countdown_waits_for_the_judge_too_and_a_pause_then_voids_nothing():
    table = started(reveal="countdown").go()
    table.close(wrong=[f"{table.slip}s", *["yurt"] * 3])
    table.do(hosting.pause)
    table.do(reply, AUTHOR, [0])
    assert right(table) == [1]


def test_the_judge_sees_the_nearest_line_the_answer_and_the_last_line_but_nothing_secret():
    secret = [saying("a; b; c", kind="list"), saying("pick umbrela", kind="preparing")]
    table = closed(["tuba", TYPO, "tent", "yurt", saying("thanks", kind="remark"), *secret])
    assert question(table) == (Doubt((1,), (TYPO, "yurt", "thanks"), sent=5),)


def test_a_line_that_was_sent_twice_is_shown_where_it_was_last():
    table = closed(["yurt", TYPO, "yurt"])
    assert question(table) == (Doubt((1,), (TYPO, "yurt"), sent=3),)


def test_papers_that_read_alike_are_one_entry():
    table = closed(TYPO, PLURAL, TYPO.upper(), ["yurt", TYPO])
    assert [doubt.seats for doubt in question(table)] == [(1, 3), (2,), (4,)]


@pytest.mark.parametrize(("chosen", "seats"), [([], []), ([1], [2, 3]), ([0, 1], [1, 2, 3])])
def test_a_reply_counts_the_entries_that_it_names_and_brings_the_reveal(chosen, seats):
    table = waiting(TYPO, PLURAL, PLURAL)
    table.do(reply, AUTHOR, chosen)
    assert (right(table), table.said(events.Ruled)) == (seats, [])
    assert table.refusal(reply, AUTHOR, [0]) is Reason.TOO_LATE_TO_RULE


def test_accepting_a_paper_counts_its_nearest_line_for_all_whose_answer_that_is():
    table = waiting([TYPO, "yurt"], TYPO, "yurt", [TYPO, "tent"])
    table.do(reply, AUTHOR, [0])
    assert right(table) == [1, 2]


def test_the_reveal_shows_an_accepted_papers_nearest_line_as_typed_and_any_others_answer():
    with_bet = PaperLine("answer", f"{TYPO} bet", (Reading(TYPO, bet=True),))
    only_asked = saying(f"do you mean {SLIP}?", kind="question")
    table = waiting([with_bet, "yurt"], [PLURAL, saying("tent", bet=True)], only_asked)
    table.do(reply, AUTHOR, [0])
    assert table.verdict.answers == (
        Answer(1, f"{TYPO} bet", bet=False, accepted=True),
        Answer(2, "tent", bet=True),
    )


def test_no_guess_is_shown_while_one_may_give_a_secret_slip_away_but_bets_are_lost():
    table = waiting(TYPO, saying("yurt", bet=True))
    table.do(reply, AUTHOR, [])
    assert (table.verdict.withheld, table.verdict.answers) == (True, ())
    assert table.verdict.points[2] == -1
    table.skip()
    verdict = scoring.verdict(table.game, table.game.clues[0])
    assert (verdict.withheld, len(verdict.answers)) == (False, 2)


@pytest.mark.parametrize(("exact", "waits"), [(0, True), (1, True), (2, True), (3, False)])
def test_the_reveal_waits_only_if_a_ruling_could_change_the_outcome(exact, waits):
    table = closed(*[SLIP] * exact, TYPO)
    assert bool(table.said(events.Revealed)) != waits
    assert table.said(events.Asked)[0].seconds == (15 if waits else 0)


def test_a_success_that_would_stay_one_does_not_wait():
    assert closed(SLIP, SLIP, TYPO, players=9).verdict.outcome is Outcome.SUCCESS


def test_with_no_judge_seconds_the_question_follows_the_reveal():
    table = closed(TYPO, judge_seconds=0)
    assert (table.verdict.outcome, table.events[-1].doubts) == (Outcome.TOO_HARD, question(table))
    assert closed(TYPO, judge_seconds=1).seconds_left == 1


def test_the_room_is_told_of_a_wait_that_lasts_and_with_no_reply_the_bots_reading_stands():
    table = waiting()
    assert table.wait(2.5) == []
    assert table.wait(0.5) == [events.JudgeAwaited(AUTHOR)]
    assert table.wait(11.5) == []
    table.wait(0.5)
    assert (table.verdict.outcome, table.said(events.Asked)) == (Outcome.TOO_HARD, [])


@pytest.mark.parametrize(("judge_seconds", "seconds"), [(15, 5), (2, 2)])
def test_it_does_not_wait_for_a_judge_who_cannot_be_sent_the_question(judge_seconds, seconds):
    table = closed(TYPO, judge_seconds=judge_seconds)
    table.do(flow.prompt_sent, 1)  # That was the clue's own prompt.
    assert table.seconds_left == seconds


GOING = [
    (seating.leave, AUTHOR),
    (seating.step_away, AUTHOR),
    (seating.set_connected, {AUTHOR: False}),
]


@pytest.mark.parametrize("going", GOING)
def test_it_does_not_wait_for_a_judge_who_goes_before_the_close_or_after_it(going):
    before, after = started().clue(), waiting()
    before.do(*going)
    before.close(wrong=[f"{before.slip}s"])
    after.do(*going)
    assert before.verdict.withheld and after.verdict.withheld
    assert bool(before.said(events.Asked)) == (going[0] is not seating.leave)


def test_a_reply_after_the_reveal_rescores_until_the_next_clock_closes():
    in_time, too_late = closed(TYPO, judge_seconds=0), closed(TYPO, judge_seconds=0)
    in_time.clue().do(reply, AUTHOR, [0])
    assert (right(in_time), in_time.said(events.Ruled)[0].about, in_time.giver) == ([1], (1,), 1)
    too_late.play(wrong=["yurt"])
    assert too_late.refusal(reply, AUTHOR, [0]) is Reason.TOO_LATE_TO_RULE


def test_a_no_after_the_reveal_tells_the_table_nothing():
    assert closed(TYPO, judge_seconds=0).do(reply, AUTHOR, []) == [events.RulingTaken(AUTHOR)]


@pytest.mark.parametrize("next_clue_waits", [False, True])
def test_an_accept_for_the_clue_before_is_too_late_and_does_not_count_a_new_answer(next_clue_waits):
    table = closed(TYPO)
    table.wait(5)
    table.close(wrong=["yurt", PLURAL if next_clue_waits else "tent"])
    assert table.refusal(accept, AUTHOR, False, [1]) is Reason.TOO_LATE_TO_RULE
    assert table.refusal(accept, 4, True, [1]) is Reason.AUTHOR_ONLY
    table.do(accept, AUTHOR, False, [2])
    assert right(table) == [2]


def test_a_guesser_who_is_in_doubt_twice_can_be_accepted_the_second_time():
    table = closed(TYPO, judge_seconds=0)
    table.play(wrong=[PLURAL])
    table.do(accept, AUTHOR, False, [1])
    assert [clue.answers[0].right for clue in table.game.clues] == [False, True]


def test_a_judge_is_known_to_have_left_a_doubt_for_two_clues():
    table, judges = closed(TYPO, judge_seconds=0), []
    for _ in range(3):
        judges.append([seat for seat in range(7) if judging.left_a_doubt(table.game, seat)])
        table.play(wrong=["yurt"])
    assert judges == [[AUTHOR], [AUTHOR], []]


def test_during_the_wait_accept_means_this_clue_and_is_the_whole_ruling():
    table = waiting(TYPO, PLURAL, "yurt")
    assert table.refusal(accept, 4, True, [1]) is Reason.AUTHOR_ONLY
    table.do(accept, AUTHOR, False, [1, 3])
    assert (right(table), table.said(events.Ruled)) == ([1, 3], [])


def test_reject_takes_papers_out_of_the_question_and_the_others_keep_their_letters():
    table = waiting(TYPO, PLURAL)
    assert table.refusal(reject, 4, True, [1]) is Reason.AUTHOR_ONLY
    assert table.refusal(reject, AUTHOR, False, [1, 3]) is Reason.NOT_ACCEPTED
    assert table.do(reject, AUTHOR, False, [1]) == [events.RulingTaken(AUTHOR)]
    assert [doubt.seats for doubt in table.game.question] == [(), (2,)]
    table.do(reject, AUTHOR, False, [2])
    assert table.verdict.outcome is Outcome.TOO_HARD


def test_a_hosts_ruling_on_a_shown_slip_leaves_the_judge_the_rest_of_the_question():
    table = closed(SLIP, TYPO, PLURAL, judge_seconds=0)
    table.do(accept, None, True, [2])
    assert judging.in_question(table.game) == [3]


def test_a_giver_may_accept_what_they_were_asked_about_even_once_the_slip_is_shown():
    table = closed(SLIP, TYPO, "yurt", deal="deck", judge_seconds=0)
    assert table.refusal(accept, GIVER, False, [2, 3]) is Reason.OWN_CLUE
    table.do(accept, GIVER, False, [2])
    assert right(table) == [1, 2]


def test_no_answer_can_be_changed_during_the_wait():
    table = waiting()
    assert table.game.unanswered() == ()
    assert table.refusal(guessing.answer, 1, saying(SLIP)) is Reason.TOO_LATE


def test_a_delayed_answer_is_added_unannounced_and_may_end_the_wait():
    table = waiting(SLIP, TYPO)
    assert table.answer(3, SLIP, age=1) == []
    table.answer(4, SLIP, age=1)
    assert right(table) == [1, 3, 4]


def test_a_delayed_near_miss_is_added_to_the_question_and_does_not_lengthen_the_wait():
    table = waiting()
    table.wait(2)
    table.answer(2, PLURAL, age=3)
    assert ([doubt.seats for doubt in question(table)], table.seconds_left) == ([(1,), (2,)], 13)


def test_a_delayed_change_of_mind_is_shown_to_the_judge_and_a_correction_spares_them():
    changed, corrected = waiting(), waiting()
    changed.answer(1, "yurt", age=1)
    assert question(changed) == (Doubt((), (TYPO,), 1), Doubt((1,), (TYPO, "yurt"), 2))
    corrected.answer(1, SLIP, age=1)
    assert right(corrected) == [1]


def test_a_delayed_bet_on_a_doubtful_answer_is_no_second_line():
    table = waiting()
    table.send(1, saying("bet", kind="bet"), age=1)
    assert question(table)[-1] == Doubt((1,), (TYPO, "bet"), 2)
    table.do(reply, AUTHOR, [1])
    assert table.verdict.points[1] == 3


def test_a_delayed_answer_is_accepted_only_if_it_is_the_line_that_was():
    table = waiting([TYPO, "yurt"])
    table.do(reply, AUTHOR, [0])
    table.answer(2, "yurt", age=1)
    table.answer(3, TYPO, age=1)
    table.send(1, saying("bet", kind="bet"), age=1)
    assert right(table) == [1, 3]


def test_the_question_outlasts_a_delayed_answer_that_cancels_the_next_clue():
    table = closed(TYPO, judge_seconds=0)
    table.clue().answer(2, SLIP, age=1)
    assert table.said(events.ClueCancelled)
    table.do(reply, AUTHOR, [0])
    assert right(table) == [1, 2]


@pytest.mark.parametrize(
    ("stop", "go_on"),
    [([hosting.pause], [hosting.resume]), ([flow.hold, True], [flow.hold, False])],
)
def test_after_an_interruption_the_judge_is_asked_again_with_a_full_wait(stop, go_on):
    table = waiting()
    table.wait(10)
    table.do(*stop)
    assert table.wait(100) == []
    table.do(owed.tell, AUTHOR)
    assert table.events[0].told[0].seconds == 15
    assert table.do(*go_on)[-1].seconds == 15
    table.send_prompt()
    assert table.seconds_left == 15


def test_setting_judge_seconds_to_nothing_ends_the_wait():
    table = waiting()
    table.do(hosting.change, "judge_seconds", 0)
    assert table.verdict.outcome is Outcome.TOO_HARD


def test_a_skip_waits_for_the_ruling():
    table = waiting()
    assert table.skip() == [events.SkipVoted(7, 4)]
    table.do(reply, AUTHOR, [])
    assert table.said(events.TurnEnded) == [events.TurnEnded(GIVER, "skipped")]


@pytest.mark.parametrize("judge_seconds", [0, 15])
def test_a_foul_ends_the_question_and_shows_no_guess(judge_seconds):
    table = closed(TYPO, judge_seconds=judge_seconds)
    table.do(strike, None, True, "foul", None)
    assert (table.verdict.answers, table.verdict.slip, table.seconds_left) == ((), None, 120)
    assert table.refusal(reply, AUTHOR, [0]) is Reason.TOO_LATE_TO_RULE


def test_a_foul_on_the_clue_before_leaves_the_question():
    table = started()
    table.play(right=1)
    table.clue().close(wrong=[f"{table.slip}s"])
    table.do(strike, None, True, "foul", GIVER)
    assert (table.game.phase, judging.in_question(table.game)) == (Phase.JUDGING, [2])


def test_ending_the_game_reveals_the_clue_and_the_judge_may_reply_while_appeals_are_open():
    in_time, too_late = waiting(SLIP, TYPO), waiting(SLIP, TYPO)
    for table in (in_time, too_late):
        table.do(hosting.end)
        assert right(table) == [1]
    in_time.disconnect(AUTHOR)
    (repeated,) = in_time.do(seating.set_connected, {AUTHOR: True})
    assert [type(event) for event in repeated.told] == [events.Asked]
    assert in_time.do(reply, AUTHOR, [0])[-1].scores[2] == 1
    too_late.wait(120)
    assert not judging.is_asked(too_late.game, AUTHOR)


def test_a_loose_match_needs_no_judge():
    table = closed(f"the {SLIP}", match="loose")
    assert (right(table), table.said(events.Asked)) == ([1], [])


def test_a_foul_during_the_wait_keeps_the_slip_secret_though_somebody_had_it():
    table = waiting(SLIP, TYPO)
    table.do(strike, AUTHOR, False, "foul", None)
    assert (table.verdict.slip, table.verdict.answers) == (None, ())


@pytest.mark.parametrize("last_waits", [False, True])
def test_a_doubt_from_two_clues_back_does_not_stand_in_the_way_of_an_accept(last_waits):
    table = closed(TYPO)
    table.wait(5)
    table.play(wrong=["tent"])
    table.close(wrong=["yurt", PLURAL if last_waits else "tent"])
    table.do(accept, AUTHOR, False, [1])
    assert right(table) == [1]
