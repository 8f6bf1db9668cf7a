import pytest

from cluesome_chat.game import cluing, countdown, events, guessing, rulings, scoring, seating
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.scoring import Outcome
from cluesome_chat.game.state import Answer, ClueLine, Doubt, Reading
from tests.game.table import AUTHOR, BET, GIVER, GUESSERS, NO_BET, PASS, lobby, saying, started

YURT = Reading("yurt")


def refusal(table, seat=1, text="yurt", in_room=False, age=0):
    return table.refusal(countdown.answer if in_room else guessing.answer, seat, saying(text), age)


def test_an_answer_needs_a_running_clue():
    assert refusal(started()) is Reason.NO_CLOCK
    assert refusal(started(), in_room=True) is Reason.NO_CLOCK


@pytest.mark.parametrize("seat", [GIVER, AUTHOR])
def test_the_giver_and_the_author_sit_out(seat):
    assert refusal(started().clue(), seat) is Reason.NOT_GUESSER


def test_a_sealed_answer_does_not_count_in_the_room():
    assert refusal(started().clue(), in_room=True) is Reason.SAID_IN_ROOM


def test_an_answer_has_at_most_80_characters():
    table = started().clue()
    assert refusal(table, text="x" * 81) is Reason.ANSWER_TOO_LONG
    assert table.answer(1, "x" * 80) == [events.LineKept(1, "answer", Reading("x" * 80), None)]


def test_small_talk_may_be_of_any_length():
    talk = saying("x" * 81, kind="remark")
    assert started().clue().send(1, talk) == [events.LineKept(1, "remark", None, None)]


def test_whoever_was_away_at_stop_becomes_a_guesser_by_answering():
    table = started()
    table.disconnect(2)
    table.clue().answer(2, "yurt")
    table.answer(2, "tuba")
    assert table.game.running.guessers == (1, 3, 4, 5, 2)


def test_answers_are_kept_in_seat_order_whichever_came_first():
    table = started().clue()
    for seat in (3, 1, 2):
        table.answer(seat, "yurt")
    assert [paper.seat for paper in table.game.turn.papers] == [1, 2, 3]


@pytest.mark.parametrize(
    ("line", "held"),
    [
        (saying("tuba", bet=True), Reading("tuba", True)),
        (BET, Reading("yurt", True)),
        (NO_BET, YURT),
        (PASS, None),
        (saying("thanks", kind="remark"), YURT),
    ],
)
def test_a_receipt_says_what_became_of_the_earlier_answer(line, held):
    table = started().clue()
    table.answer(1, "yurt")
    assert table.send(1, line) == [events.LineKept(1, line.kind, held, before=YURT)]


def test_a_command_starts_the_paper_afresh():
    table = started().clue()
    table.answer(1, table.slip, bet=True)
    table.do(guessing.answer, 1, saying("yurt"), afresh=True)
    assert table.game.turn.paper_of(1).lines == (saying("yurt"),)


def cluing_begun(**settings):
    table = started(**settings)
    table.pick()
    table.do(cluing.add_lines, GIVER, [ClueLine("brass")])
    return table


def test_a_paper_opens_with_the_clues_first_line():
    table = started()
    table.pick()
    assert refusal(table) is Reason.NO_CLOCK
    table = cluing_begun()
    assert table.answer(1, table.slip) == [events.LineKept(1, "answer", Reading(table.slip), None)]
    table.clue().wait(30)
    assert table.verdict.outcome is Outcome.CLUESOME


def test_there_is_no_early_guess_in_a_countdown_or_from_one_who_sits_out_or_owes_slips():
    assert refusal(cluing_begun(reveal="countdown"), in_room=True) is Reason.NO_CLOCK
    assert refusal(cluing_begun(), AUTHOR) is Reason.NO_CLOCK
    assert refusal(cluing_begun(written=(4, 3, 4, 4, 4, 4, 4))) is Reason.NO_CLOCK


def test_an_early_guess_does_not_close_the_clock_early_until_it_is_sent_again():
    table = cluing_begun()
    table.answer(1, "yurt")
    table.clue()
    for seat in GUESSERS[1:]:
        table.answer(seat, "yurt")
    assert table.seconds_left == 30
    table.answer(1, "yurt")
    assert table.seconds_left == 2.5


def test_an_early_guess_may_be_edited_and_is_dropped_if_the_pick_changes():
    table = cluing_begun()
    table.answer(1, "tuba", source="m1")
    table.do(guessing.edit, 1, "m1", saying("yurt"))
    table.pick()
    assert table.held(1) == YURT
    table.do(cluing.pick, GIVER, 2)
    assert table.held(1) is None


def test_an_early_guess_outlasts_a_lost_connection_but_not_leaving():
    table = cluing_begun()
    for seat in (1, 2):
        table.answer(seat, "yurt")
    table.disconnect(1)
    table.do(seating.leave, 2)
    assert table.clue().game.running.guessers == (3, 4, 5, 1)
    assert (table.held(1), table.held(2)) == (YURT, None)


def test_the_same_answer_again_changes_nothing():
    table = started().clue()
    table.answer(1, "yurt", source="first")
    assert table.changes_nothing(guessing.answer, 1, saying("yurt", source="second"))


def test_an_edit_replaces_the_line_that_came_in_that_message():
    table = started().clue()
    table.answer(1, "tba", source="m1")
    table.answer(1, "yurt", source="m2")
    receipts = table.do(guessing.edit, 1, "m1", saying("tuba"))
    assert receipts == [events.LineKept(1, "answer", YURT, before=YURT)]
    assert [line.text for line in table.game.turn.paper_of(1).lines] == ["tuba", "yurt"]
    assert table.refusal(guessing.edit, 1, "m2", saying("x" * 81)) is Reason.ANSWER_TOO_LONG


def test_deleting_a_message_takes_its_line_off_the_paper():
    table = started().clue()
    table.answer(1, "yurt", source="m1")
    table.answer(1, "tuba", source="m2")
    assert table.do(guessing.edit, 1, "m2", None) == [
        events.LineKept(1, None, YURT, Reading("tuba"))
    ]
    table.do(guessing.edit, 1, "m1", None)
    assert table.game.turn.papers == ()


def test_only_the_message_that_holds_a_sealed_answer_can_be_edited():
    sealed, after_go = started().clue(), started(reveal="countdown").go()
    assert sealed.refusal(guessing.edit, 1, "m1", None) is Reason.STALE_EDIT
    sealed.answer(1, "yurt", source="m2")
    assert sealed.refusal(guessing.edit, 1, "m1", None) is Reason.STALE_EDIT
    after_go.answer(1, "yurt", source="m1")
    assert after_go.refusal(guessing.edit, 1, "m1", None) is Reason.STALE_EDIT


def test_an_edit_cannot_change_an_answer_that_is_revealed():
    table = started().clue()
    table.answer(1, "yurt", source="m1")
    table.wait(30)
    assert table.refusal(guessing.edit, 1, "m1", None) is Reason.NO_CLOCK
    assert table.refusal(guessing.edit, 1, "m1", None, age=1) is Reason.TOO_LATE


def test_a_guesser_who_talks_in_the_room_is_told_once_where_answers_go():
    table = started().clue()
    table.send(2, saying("hmm", kind="remark"))
    for seat in (1, 2):
        assert table.do(guessing.talked_in_room, seat) == [events.ToldWhereToAnswer(seat)]
        assert table.do(guessing.talked_in_room, seat) == []


def test_in_a_countdown_they_are_told_only_before_go():
    told = [events.ToldWhereToAnswer(1)]
    assert started(reveal="countdown").clue().do(guessing.talked_in_room, 1) == told
    assert started(reveal="countdown").go().do(guessing.talked_in_room, 1) == []


def test_nobody_is_told_where_answers_go_who_has_none_to_send():
    assert lobby().do(guessing.talked_in_room, 1) == []
    table = started()
    table.pick()
    assert table.do(guessing.talked_in_room, 1) == []
    table.do(cluing.clue_and_stop, GIVER, "a clue")
    assert table.do(guessing.talked_in_room, 1) == []
    table.send_prompt()
    table.answer(1, "yurt")
    assert table.do(guessing.talked_in_room, 1) == []
    assert table.do(guessing.talked_in_room, AUTHOR) == []


def just_revealed(*wrong, **settings):
    """A second has passed since a clue that was too hard. Seat 5 was silent."""
    table = started(**settings).clue()
    for seat, text in enumerate(wrong, 1):
        table.answer(seat, text.format(slip=table.slip))
    slip = table.slip
    table.wait(30)
    if table.game.running:
        table.do(rulings.reply, AUTHOR, [])
    table.wait(1)
    return table, slip


def test_a_delayed_answer_is_added_to_its_own_clue_which_is_scored_afresh():
    table, slip = just_revealed("yurt")
    table.answer(5, slip, bet=True, age=2)
    (ruled,) = table.said(events.Ruled)
    assert (ruled.ruling, ruled.about, ruled.verdict.outcome) == ("late", (5,), Outcome.CLUESOME)
    assert ruled.verdict.points[5] == 3
    assert table.giver == 1


def test_a_delayed_wrong_answer_is_never_held_against_the_next_clue():
    table, _ = just_revealed("yurt")
    table.clue().answer(5, "tuba", bet=True, age=2)
    assert table.game.clues[0].answer_of(5) == Answer(5, "tuba", bet=True)
    assert table.game.turn.papers == ()


def test_a_delayed_bet_or_pass_applies_to_the_answer_that_was_revealed():
    table, _ = just_revealed("yurt", "tuba")
    table.send(1, BET, age=2)
    table.send(2, PASS, age=2)
    assert table.game.clues[0].answers == (Answer(1, "yurt", bet=True),)


@pytest.mark.parametrize("seat", [1, 5])
def test_delayed_small_talk_is_not_announced(seat):
    table, _ = just_revealed("yurt")
    assert table.send(seat, saying("thanks", kind="remark"), age=2) == []


def test_a_delayed_near_miss_is_reported_to_the_author():
    table, slip = just_revealed("yurt")
    table.answer(5, f"{slip}s", age=2)
    assert table.said(events.Asked) == [
        events.Asked(AUTHOR, slip, (Doubt((5,), (f"{slip}s",), 1),), seconds=0, number=1)
    ]


def test_an_accepted_answer_stays_accepted_when_its_bet_is_delayed():
    table, _ = just_revealed("{slip}s")
    table.do(rulings.accept, AUTHOR, False, [1])
    (ruled,) = table.send(1, BET, age=2)
    assert ruled.verdict.points[1] == 3


def test_a_delayed_answer_is_accepted_if_the_same_words_were():
    table, slip = just_revealed("{slip}s", "yurt")
    table.do(rulings.accept, AUTHOR, False, [1])
    table.answer(5, f"{slip.upper()}S", age=2)
    table.send(2, PASS, age=2)
    table.answer(1, "yurt", age=2)
    assert [answer.seat for answer in table.game.clues[0].answers if answer.right] == [5]


def test_a_delayed_answer_shows_that_the_silence_was_not_total():
    table, _ = just_revealed()
    table.answer(5, "yurt", age=2)
    table.clue().wait(30)
    assert not table.game.paused
    table.clue().wait(30)
    assert table.game.paused


def test_a_delayed_answer_goes_to_the_latest_clue_of_several():
    table, slip = just_revealed("yurt")
    table.do(rulings.strike, AUTHOR, False, "foul", None)
    table.play(wrong=["tuba"])
    table.answer(5, slip, age=1)
    assert [answer.text for answer in table.game.clues[1].answers] == ["tuba", slip]


def test_a_delayed_answer_corrects_the_result_of_a_game_that_is_over():
    table = started(max_clues=1)
    table.skip(6)
    slip = table.clue().slip
    table.wait(31)
    table.answer(1, slip, age=2)
    assert table.events[-1] == events.GameOver("corrected", scoring.standings(table.game))
    assert table.events[-1].scores[1] == 2


def test_a_latecomer_may_answer_at_once():
    table = started().clue()
    table.do(seating.join, 7)
    table.answer(7, "yurt")
    assert table.game.running.guessers == (*GUESSERS, 7)


def test_a_delayed_edit_keeps_the_bet_and_the_near_miss_that_came_before_it():
    table, slip = just_revealed("{slip}s")
    table.answer(1, "yurt", bet=True, age=2)
    table.do(guessing.edit, 1, "m1", saying("tent", kind="correction"), 2)
    assert table.game.clues[0].answers == (
        Answer(1, "tent", bet=True, nearest=f"{slip}s", nearest_reading=f"{slip}s"),
    )


def test_a_delayed_answer_counts_if_a_plainly_wrong_one_like_it_was_accepted():
    table, _ = just_revealed("yurt")
    table.do(rulings.accept, AUTHOR, False, [1])
    table.answer(2, "Yurt", age=2)
    assert table.verdict.outcome is Outcome.SUCCESS
