import pytest
from cluesome_chat.game.answers import Reply

from cluesome_chat.game import cluing, events, guessing, rulings, scoring, seating
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.scoring import Outcome
from cluesome_chat.game.state import Answer, Reading
from tests.game.table import AUTHOR, GIVER, GUESSERS, lobby, saying, started

YURT, PASS = Reading("yurt"), Reading("")


def refusal(table, seat=1, text="yurt", in_room=False, age=0):
    return table.refusal(guessing.answer, seat, saying(text), in_room, age=age)


def test_an_answer_needs_a_running_clue():
    assert refusal(started()) is Reason.NO_CLOCK
    assert refusal(started(), in_room=True) is Reason.NO_CLOCK


def test_an_answer_before_the_prompt_is_sent_is_refused():
    table = started()
    table.pick()
    table.do(cluing.clue_and_stop, GIVER, "a clue")
    assert refusal(table) is Reason.NOT_PROMPTED


@pytest.mark.parametrize("seat", [GIVER, AUTHOR])
def test_the_giver_and_the_author_sit_out(seat):
    assert refusal(started().clue(), seat) is Reason.NOT_GUESSER


def test_a_sealed_answer_does_not_count_in_the_room():
    assert refusal(started().clue(), in_room=True) is Reason.SAID_IN_ROOM


def test_an_answer_has_at_most_80_characters():
    table = started().clue()
    assert refusal(table, text="x" * 81) is Reason.ANSWER_TOO_LONG
    assert table.answer(1, "x" * 80) == [events.AnswerKept(1, Reading("x" * 80))]


def test_small_talk_may_be_of_any_length():
    talk = saying("x" * 81, kind="small_talk")
    assert started().clue().reply(1, talk) == [events.NoAnswerYet(1, "small_talk")]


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
    assert [answer.seat for answer in table.game.running.answers] == [1, 2, 3]


@pytest.mark.parametrize(
    ("reply", "receipt"),
    [
        (saying("yurt"), events.AnswerKept(1, YURT)),
        (saying("tuba", bet=True), events.AnswerKept(1, Reading("tuba", True), replaced=YURT)),
        (Reply("bet"), events.AnswerKept(1, Reading("yurt", True), replaced=YURT)),
        (Reply("no_bet"), events.AnswerUnchanged(1, YURT)),
        (Reply("pass"), events.AnswerKept(1, PASS, replaced=YURT)),
        (saying("thanks", kind="small_talk"), events.AnswerUnchanged(1, YURT)),
        (Reply("answer", (YURT,), True), events.AnswerKept(1, YURT, may_surprise=True)),
    ],
)
def test_a_receipt_says_what_became_of_the_earlier_answer(reply, receipt):
    table = started().clue()
    table.answer(1, "yurt")
    assert table.reply(1, reply) == [receipt]


@pytest.mark.parametrize(
    ("reply", "receipt"),
    [
        (saying("yurt"), events.AnswerKept(1, YURT)),
        (Reply("bet"), events.NoAnswerYet(1, "bet")),
        (Reply("no_bet"), events.NoAnswerYet(1, "no_bet")),
        (saying("no idea", kind="giving_up"), events.AnswerKept(1, PASS)),
    ],
)
def test_a_pass_is_no_answer_to_replace_or_bet_on(reply, receipt):
    table = started().clue()
    table.reply(1, Reply("pass"))
    assert table.reply(1, reply) == [receipt]


def test_the_same_answer_again_changes_nothing():
    table = started().clue()
    table.answer(1, "yurt", source="first")
    assert table.changes_nothing(guessing.answer, 1, saying("yurt"), False, "second")


def test_a_countdown_takes_answers_only_in_the_room_and_after_go():
    assert refusal(started(reveal="countdown").clue(), in_room=True) is Reason.WAIT_FOR_GO
    assert refusal(started(reveal="countdown").go(), in_room=False) is Reason.WAIT_FOR_GO


def test_after_go_the_first_answer_counts_and_gets_no_receipt():
    table = started(reveal="countdown").go()
    assert table.answer(1, "yurt") == []
    assert refusal(table, text="tuba", in_room=True) is Reason.ANSWERED
    assert table.refusal(guessing.answer, 1, Reply("bet"), True) is Reason.ANSWERED


def test_small_talk_after_go_does_not_use_up_the_one_line():
    table = started(reveal="countdown").go()
    table.reply(1, saying("hmm", kind="small_talk"))
    table.answer(1, "yurt")
    assert table.held(1) == Answer(1, "yurt")


def test_an_edit_replaces_the_answer_that_came_in_that_message():
    table = started().clue()
    table.answer(1, "yurt", source="m1")
    receipts = table.do(guessing.edit, 1, "m1", saying("tuba"))
    assert receipts == [events.AnswerKept(1, Reading("tuba"), replaced=YURT)]
    assert table.held(1) == Answer(1, "tuba", source="m1")


def test_small_talk_can_be_edited_into_an_answer_and_back():
    table, talk = started().clue(), saying("hmm", kind="small_talk")
    table.reply(1, talk, source="m1")
    assert table.do(guessing.edit, 1, "m1", saying("yurt")) == [events.AnswerKept(1, YURT)]
    assert table.do(guessing.edit, 1, "m1", talk) == [events.NoAnswerYet(1, "small_talk")]


def test_deleting_the_message_withdraws_its_answer():
    table = started().clue()
    table.answer(1, "yurt", source="m1")
    assert table.do(guessing.edit, 1, "m1", None) == [events.AnswerWithdrawn(1)]
    assert table.game.running.answers == ()


def test_an_answer_or_a_deletion_counts_in_the_clocks_last_moment():
    table = started().clue()
    table.lags[1] = 3
    table.answer(2, "yurt", source="m1")
    table.wait(30)
    table.do(guessing.edit, 2, "m1", None)
    table.do(guessing.answer, 3, saying("yurt"), False)
    assert table.game.running.answers == (Answer(3, "yurt"),)


def test_only_the_message_that_holds_a_sealed_answer_can_be_edited():
    sealed, countdown = started().clue(), started(reveal="countdown").go()
    assert sealed.refusal(guessing.edit, 1, "m1", None) is Reason.STALE_EDIT
    sealed.answer(1, "yurt", source="m2")
    assert sealed.refusal(guessing.edit, 1, "m1", None) is Reason.STALE_EDIT
    countdown.answer(1, "yurt", source="m1")
    assert countdown.refusal(guessing.edit, 1, "m1", None) is Reason.STALE_EDIT


def test_an_edit_cannot_change_an_answer_that_is_revealed():
    table = started().clue()
    table.answer(1, "yurt", source="m1")
    table.wait(30)
    assert table.refusal(guessing.edit, 1, "m1", None) is Reason.NO_CLOCK
    assert table.refusal(guessing.edit, 1, "m1", None, age=1) is Reason.TOO_LATE


def test_a_guesser_who_talks_in_the_room_is_told_once_where_answers_go():
    table = started().clue()
    table.reply(2, saying("hmm", kind="small_talk"))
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
    table.wait(31)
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
    assert table.game.running.answers == ()


def test_a_delayed_bet_or_pass_applies_to_the_answer_that_was_revealed():
    table, _ = just_revealed("yurt", "tuba")
    table.reply(1, Reply("bet"), age=2)
    table.reply(2, Reply("pass"), age=2)
    assert table.game.clues[0].answers == (Answer(1, "yurt", bet=True),)


@pytest.mark.parametrize("seat", [1, 5])
def test_delayed_small_talk_is_not_announced(seat):
    table, _ = just_revealed("yurt")
    assert table.reply(seat, saying("thanks", kind="small_talk"), age=2) == []


def test_a_delayed_near_miss_is_reported_to_the_author():
    table, slip = just_revealed("yurt")
    table.answer(5, f"{slip}s", age=2)
    assert table.said(events.NearMisses) == [events.NearMisses(AUTHOR, ((5, f"{slip}s"),))]


def test_an_accepted_answer_stays_accepted_when_its_bet_is_delayed():
    table, _ = just_revealed("{slip}s")
    table.do(rulings.accept, AUTHOR, False, [1], True)
    (ruled,) = table.reply(1, Reply("bet"), age=2)
    assert ruled.verdict.points[1] == 3


def test_a_delayed_answer_is_accepted_if_the_same_words_were():
    table, slip = just_revealed("{slip}s", "yurt")
    table.do(rulings.accept, AUTHOR, False, [1], True)
    table.answer(5, f"{slip.upper()}S", age=2)
    table.reply(2, Reply("pass"), age=2)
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


def test_a_delayed_line_is_no_second_answer_in_a_countdown():
    table = started(reveal="countdown").go()
    table.answer(1, "yurt")
    table.wait(6)
    assert refusal(table, text=table.slip, in_room=True, age=2) is Reason.ANSWERED
    assert table.answer(2, table.slip, age=2)[0].verdict.outcome is Outcome.CLUESOME


def test_a_latecomer_may_answer_at_once():
    table = started().clue()
    table.do(seating.join, 7)
    table.answer(7, "yurt")
    assert table.game.running.guessers == (*GUESSERS, 7)
