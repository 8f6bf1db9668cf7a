import pytest

from cluesome_chat.game import cluing, events, hosting, turns
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.state import ClueLine
from tests.game.table import AUTHOR, GIVER, GUESSERS, lobby, started

TALK = ClueLine("hmm", small_talk=True)


def typing(*lines, **settings):
    table = started(**settings)
    table.pick()
    for line in lines:
        table.do(cluing.add_lines, GIVER, [line if line is TALK else ClueLine(line, source=line)])
    return table


def clue_at_stop(table):
    (prompted,) = table.do(cluing.stop, table.giver)
    return prompted.clue


def on_honor():
    table = started(deal="honor")
    table.do(hosting.start, at_once=True)
    return table


def test_a_pick_names_the_author_who_alone_is_told_the_slip():
    table = started()
    text = table.hand(GIVER)[1].text
    assert table.do(cluing.pick, GIVER, 2) == [
        events.Picked(GIVER, 5, prepared=False, clue_so_far=""),
        events.SlipInPlay(5, GIVER, text),
    ]
    assert (table.slip, table.game.phase) == (text, Phase.CLUING)


def test_a_house_slip_has_no_author_to_tell_or_to_sit_out():
    table = started(4, deal="deck")
    assert table.pick() == [events.Picked(GIVER, None, False, "")]
    assert table.clue().game.running.guessers == (1, 2, 3)


def test_only_a_slip_in_the_hand_can_be_picked():
    table = started()
    assert table.refusal(cluing.pick, GIVER, 5) is Reason.NOT_IN_HAND
    table.play(right=5)
    assert table.refusal(cluing.pick, GIVER, 1) is Reason.NOT_IN_HAND


def test_the_pick_may_change_until_the_slip_has_had_a_clue():
    table = typing("brass")
    table.do(cluing.prepare, GIVER, "oompah")
    assert table.do(cluing.pick, GIVER, 2)[0] == events.Picked(GIVER, 5, False, "")
    table.clue()
    assert table.refusal(cluing.pick, GIVER, 3) is Reason.CLOCK_RUNNING
    table.play(right=0)
    assert table.refusal(cluing.pick, GIVER, 3) is Reason.SAME_SLIP


def test_picking_the_same_slip_again_keeps_the_clue_so_far():
    assert typing("brass").pick()[0] == events.Picked(GIVER, AUTHOR, False, "brass")


def test_a_pick_and_a_clue_made_ahead_are_taken_up_with_the_turn():
    table = started()
    assert table.game.seats[1].noted_clue == ""
    text = table.hand(1)[2].text
    assert table.do(cluing.pick, 1, 3) == [events.Noted(1, text, "")]
    assert table.do(cluing.prepare, 1, "oompah") == [events.Noted(1, text, "oompah")]
    table.skip()
    assert table.said(events.Picked) == [events.Picked(1, 5, True, "")]
    assert table.said(events.Noted) == [events.Noted(1, text, "oompah")]
    assert (table.slip, clue_at_stop(table)) == (text, "oompah")


@pytest.mark.parametrize(("number", "clue"), [(1, "oompah"), (2, "")])
def test_a_prepared_clue_stays_only_with_its_own_slip(number, clue):
    table = started()
    table.do(cluing.pick, 1, 1)
    table.do(cluing.prepare, 1, "oompah")
    assert table.do(cluing.pick, 1, number)[0].clue == clue
    assert table.game.seats[1].noted_clue == clue


def test_a_pick_ahead_needs_a_turn_to_come():
    assert lobby().refusal(cluing.pick, 1, 1) is Reason.NOT_STARTED
    assert started(deal="honor").refusal(cluing.pick_on_honor, 1, 0, "x") is Reason.NOT_STARTED
    table = started()
    table.skip()
    assert table.refusal(cluing.pick, 0, 1) is Reason.NO_TURN_LEFT
    assert table.refusal(cluing.prepare, 0, "oompah") is Reason.NO_TURN_LEFT
    table.do(hosting.add_round)
    assert table.do(cluing.pick, 0, 1) == [events.Noted(0, table.hand(0)[0].text, "")]


def test_a_pick_may_be_made_between_rounds():
    table = started(rounds=2)
    table.play(right=1)
    table.skip(6)
    assert table.game.phase is Phase.WRITING
    assert table.do(cluing.pick, 1, 1) == [events.Noted(1, table.hand(1)[0].text, "")]


def test_on_honor_the_giver_names_the_author_and_says_what_the_slip_is():
    table = on_honor()
    assert table.refusal(cluing.pick_on_honor, GIVER, 1, "tuba") is Reason.NOT_IN_HAND
    assert table.refusal(cluing.pick_on_honor, GIVER, 5, "x" * 81) is Reason.SLIP_TOO_LONG
    table.do(cluing.pick_on_honor, GIVER, 5, "x" * 80)
    assert table.said(events.SlipInPlay) == [events.SlipInPlay(5, GIVER, "x" * 80)]


def test_on_honor_a_slip_that_has_had_a_clue_cannot_be_reworded():
    table = on_honor()
    table.do(cluing.pick_on_honor, GIVER, AUTHOR, "tuba")
    table.play(wrong=["yurt"])
    assert table.refusal(cluing.pick_on_honor, GIVER, AUTHOR, "yurt") is Reason.SAME_SLIP


@pytest.mark.parametrize(
    "move",
    [(cluing.add_lines, [TALK]), (cluing.edit_lines, "m1", []), (cluing.clue_and_stop, "x" * 1001),
     (cluing.stop,)],
)  # fmt: skip
def test_only_the_giver_clues_and_only_between_the_pick_and_stop(move):
    table, (rule, *args) = started(), move
    assert table.refusal(rule, GIVER, *args) is Reason.PICK_FIRST
    table.pick()
    assert table.refusal(rule, 1, *args) is Reason.NOT_GIVER
    assert table.clue().refusal(rule, GIVER, *args) is Reason.CLOCK_RUNNING


@pytest.mark.parametrize("seat", [GIVER, 1])
def test_a_clue_is_prepared_after_a_pick(seat):
    assert started().refusal(cluing.prepare, seat, "oompah") is Reason.PICK_FIRST


def test_stop_prompts_the_guessers():
    table = typing("brass", "and big", answer_seconds=45)
    assert table.do(cluing.stop, GIVER) == [
        events.Prompted(1, GIVER, "brass / and big", 2, 45, GUESSERS, most_right=2)
    ]
    assert (table.game.phase, table.seconds_left) == (Phase.ANSWERING, None)


def test_no_line_is_left_out_of_the_clue():
    assert clue_at_stop(typing(TALK, "brass", TALK)) == "hmm / brass / hmm"
    assert clue_at_stop(typing(TALK)) == "hmm"
    assert typing().refusal(cluing.stop, GIVER) is Reason.CLUE_FIRST


def test_a_prepared_clue_is_the_whole_clue():
    table = typing("brass")
    table.do(cluing.prepare, GIVER, "oompah")
    table.do(cluing.add_lines, GIVER, [ClueLine("x" * 1000)])
    assert clue_at_stop(table) == "oompah"
    assert typing("brass").do(cluing.clue_and_stop, GIVER, "oompah")[0].clue == "oompah"


def test_stop_uses_up_the_clue():
    table = typing("brass")
    table.do(cluing.clue_and_stop, GIVER, "oompah")
    assert (table.game.seats[GIVER].noted_clue, table.game.turn.lines) == ("", ())


def test_the_next_clue_starts_from_nothing():
    table = typing("brass")
    table.play(right=0)
    assert table.refusal(cluing.stop, GIVER) is Reason.CLUE_FIRST


@pytest.mark.parametrize("rule", [cluing.prepare, cluing.clue_and_stop])
def test_a_whole_clue_has_at_most_1000_characters(rule):
    table = typing()
    assert table.refusal(rule, GIVER, "x" * 1001) is Reason.CLUE_TOO_LONG
    assert table.do(rule, GIVER, "x" * 1000)[0].clue == "x" * 1000


def test_typed_lines_have_at_most_1000_characters_between_them():
    table = typing("x" * 996)
    assert table.refusal(cluing.add_lines, GIVER, [ClueLine("yz")]) is Reason.CLUE_TOO_LONG
    table.do(cluing.add_lines, GIVER, [ClueLine("y")])
    assert len(clue_at_stop(table)) == 1000


def test_edits_and_deletions_before_stop_are_followed():
    table = typing("one", "two", "three")
    table.do(cluing.edit_lines, GIVER, "two", [ClueLine("2a", "two"), ClueLine("2b", "two")])
    assert turns.typed_clue(table.game.turn) == "one / 2a / 2b / three"
    table.do(cluing.edit_lines, GIVER, "two", [])
    assert table.refusal(cluing.edit_lines, GIVER, "two", []) is Reason.STALE_EDIT
    assert clue_at_stop(table) == "one / three"


def test_no_clock_starts_while_play_is_paused_or_short_of_guessers():
    paused, short = typing("brass"), typing("brass")
    paused.do(hosting.pause)
    short.disconnect(1, 2, 3)
    assert paused.refusal(cluing.stop, GIVER) is Reason.PAUSED
    assert short.refusal(cluing.stop, GIVER) is Reason.SHORT


def test_a_giver_is_reminded_to_stop_once_after_15_quiet_seconds():
    table = typing("brass")
    table.wait(10)
    table.do(cluing.add_lines, GIVER, [ClueLine("and big")])
    assert table.wait(14) == []
    table.do(cluing.add_lines, GIVER, [TALK])
    assert table.wait(1) == [events.StopAwaited(GIVER)]
    table.do(cluing.add_lines, GIVER, [ClueLine("and loud")])
    assert table.wait(20) == []


def test_each_clue_has_its_own_reminder():
    table = typing("brass")
    table.wait(15)
    table.play(right=0)
    table.do(cluing.add_lines, GIVER, [ClueLine("and big")])
    assert table.wait(15) == [events.StopAwaited(GIVER)]


def test_there_is_no_reminder_once_the_clue_is_deleted_or_stopped():
    deleted, stopped = typing("brass"), typing("brass")
    deleted.do(cluing.edit_lines, GIVER, "brass", [])
    stopped.do(cluing.stop, GIVER)
    assert stopped.wait(20) == []
    assert events.StopAwaited(GIVER) not in deleted.wait(20)


def test_when_the_givers_time_runs_out_the_clock_starts_on_any_clue_that_they_have():
    typed, prepared, talked = typing("brass"), typing(), typing(TALK)
    prepared.do(cluing.prepare, GIVER, "oompah")
    assert typed.wait(120)[-1].clue == "brass"
    assert prepared.wait(120)[-1].clue == "oompah"
    assert events.TurnEnded(GIVER, "postponed") in talked.wait(120)


def test_a_clue_prepared_before_the_game_ended_is_not_given_in_an_added_round():
    table = typing()
    table.do(cluing.prepare, GIVER, "oompah")
    table.do(hosting.end)
    table.do(hosting.add_round)
    assert events.TurnEnded(GIVER, "postponed") in table.wait(120)


def test_a_giver_who_was_asked_at_once_whether_they_meant_stop_is_not_reminded_again():
    table = typing("a yellow fruit stop")
    assert table.do(cluing.remind_to_stop) == [events.StopAwaited(GIVER)]
    assert table.wait(20) == []
    table.do(hosting.pause)
    table.do(hosting.resume)
    assert table.wait(60) == [events.GiverNudged(GIVER, 60)]


def test_a_clue_may_be_typed_while_no_clock_runs():
    table = started()
    for _ in range(2):
        table.clue().wait(30)
    assert (table.game.paused, table.game.clock) == (True, None)
    table.do(cluing.add_lines, GIVER, [ClueLine("brass")])
    assert table.do(hosting.resume)[2].clue_so_far == "brass"


def test_with_no_time_limit_a_clue_that_was_deleted_brings_no_nudge():
    table = typing("brass", clue_seconds=0)
    table.do(cluing.edit_lines, GIVER, "brass", [])
    assert table.wait(20) == []
