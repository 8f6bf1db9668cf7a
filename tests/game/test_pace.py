"""A slow game. The other tests play at the live pace."""

import pytest

from cluesome_chat.game import clocks, cluing, events, flow, hosting, rulings, seating, slips
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from tests.game.table import AUTHOR, DAY, GIVER, GUESSERS, PASS, lobby, started, texts_by


def slow(**settings):
    return started(pace="slow", **settings)


def prepare(table, *seats):
    for seat in seats:
        table.do(cluing.pick, seat, 1)
        table.do(cluing.prepare, seat, f"clue by {seat}")


def reminded(table):
    return [(event.seat, type(*event.told), event.seconds) for event in table.events]


def judging():
    table = slow().clue()
    table.close(wrong=[f"{table.slip}s"])
    return table


@pytest.mark.parametrize(("key", "value"), [("deal", "honor"), ("reveal", "countdown")])
def test_it_cannot_go_with_a_setting_that_needs_everyone_in_one_room(key, value):
    assert lobby(pace="slow").refusal(hosting.change, key, value) is Reason.NEEDS_LIVE_PACE
    assert lobby(**{key: value}).refusal(hosting.change, "pace", "slow") is Reason.NEEDS_LIVE_PACE


def test_the_pace_does_not_change_after_the_deal_but_its_clock_may():
    table = slow()
    assert table.refusal(hosting.change, "pace", "live") is Reason.LOBBY_ONLY
    table.do(hosting.change, "slow_seconds", 600)
    assert table.seconds_left == 600


def test_a_lobby_starts_by_itself_one_clock_after_enough_are_ready():
    table = lobby(6, (4, 4, 4, 4, 0, 1), pace="slow")
    assert table.wait(DAY) == []
    assert table.do(slips.write, 4, texts_by(4))[-1] == events.StartsSoon(DAY)
    table.wait(DAY / 2)
    assert table.disconnect(*range(6)) == []
    table.wait(DAY / 2 - 1)
    assert reminded(table) == [(5, events.SlipsKept, DAY / 4)]
    assert isinstance(table.wait(1)[0], events.CircleFormed)


@pytest.mark.parametrize(
    ("move", "left"),
    [((seating.leave, 4), None), ((hosting.change, "pace", "live"), None),
     ((hosting.change, "slow_seconds", 600), 600)],
)  # fmt: skip
def test_the_lobbys_clock_follows_its_players_and_settings(move, left):
    table = lobby(5, pace="slow")
    table.do(*move)
    assert table.seconds_left == left


def test_a_lobby_that_is_back_to_four_is_told_of_the_deck():
    table = lobby(5, pace="slow")
    table.do(seating.leave, 4)
    assert table.wait(DAY) == [events.DeckSuggested()]


def test_a_prepared_clue_goes_out_with_its_turn_and_each_guesser_gets_a_copy():
    table = slow()
    prepare(table, 1)
    table.play(right=1)
    assert table.said(events.Prompted)[0].clue == "clue by 1"
    assert table.said(events.ClueSent) == [
        events.ClueSent(seat, 1, "clue by 1", 2, DAY) for seat in (2, 3, 4, 5, 6)
    ]
    assert table.said(events.HandShown | events.Noted) == []


def test_the_first_who_is_ready_goes_ahead_and_with_none_the_clock_runs_for_the_next():
    table, called = slow(), []
    prepare(table, 5, 3)
    for _ in range(3):
        table.send_prompt()
        table.play(right=1)
        called += table.said(events.TurnCalled)
    assert [(turn.giver, turn.next_giver) for turn in called] == [(3, None), (5, None), (1, None)]
    assert (table.game.phase, table.seconds_left) == (Phase.PICKING, DAY)


def test_the_givers_own_clue_needs_no_stop_but_waits_out_a_pause():
    table = slow()
    table.do(hosting.pause)
    prepare(table, GIVER)
    assert table.game.phase is Phase.CLUING
    table.do(hosting.resume)
    assert table.game.phase is Phase.ANSWERING


def test_a_clue_that_was_waiting_when_the_game_ended_does_not_hide_the_givers_hand():
    table = slow()
    table.do(hosting.pause)
    prepare(table, GIVER)
    table.do(hosting.end)
    table.do(hosting.add_round)
    assert [shown.seat for shown in table.said(events.HandShown)] == [GIVER]


def test_after_a_clue_that_was_too_hard_the_giver_is_told_in_private_and_has_a_clock():
    table = slow()
    prepare(table, 1)
    table.play(right=0)
    assert (table.events[-1].seat, table.events[-1].must_pick) == (GIVER, False)
    assert (table.giver, table.seconds_left) == (GIVER, DAY)


def test_one_reminder_goes_to_those_who_owe_a_move_with_a_quarter_of_the_clock_left():
    table = slow()
    table.wait(DAY - 1)
    assert reminded(table) == [(GIVER, events.HandShown, DAY / 4)]
    table.clue().send(1, PASS)
    table.answer(2, "yurt")
    table.wait(DAY - 1)
    assert reminded(table) == [(seat, events.ClueSent, DAY / 4) for seat in (3, 4, 5)]


def test_writers_have_a_clock_and_a_reminder_between_rounds():
    table = slow(rounds=2)
    table.play(right=1)
    table.skip(6)
    table.wait(DAY - 1)
    assert (reminded(table), table.seconds_left) == ([(AUTHOR, events.SlipsKept, DAY / 4)], 1)


def test_being_offline_changes_nothing_and_the_clock_still_closes_early():
    table = slow()
    assert table.disconnect(*range(7)) == []
    table.clue()
    for seat in GUESSERS:
        assert table.seconds_left == DAY
        table.send(seat, PASS)
    assert table.seconds_left == 2.5


def test_three_unanswered_clues_make_a_guesser_away():
    table = slow()
    for _ in range(3):
        assert 5 in table.game.present
        for seat in table.clue().game.running.guessers[:-1]:
            table.send(seat, PASS)
        table.wait(DAY)
    assert 5 not in table.game.present


def test_total_silence_does_not_leave_the_game_waiting_for_its_host():
    table = slow()
    for _ in range(4):
        table.clue().wait(DAY)
    assert (table.game.stalled, table.seconds_left) == (False, DAY)


@pytest.mark.parametrize(("outage", "left"), [(DAY / 4, DAY * 3 / 4), (3 * DAY, DAY / 2)])
def test_after_an_outage_the_deadline_stands_but_half_a_clock_remains(outage, left):
    for table in (lobby(pace="slow"), slow(), slow().clue()):
        table.do(flow.hold, True)
        assert table.wait(outage) + table.do(flow.hold, False) == []
        assert (table.seconds_left, clocks.next_tick(table.game)) == (
            left,
            table.now + left - DAY / 4,
        )


def test_an_outage_brings_no_second_reminder():
    table = slow().clue()
    table.wait(DAY - 10)
    table.do(flow.hold, True)
    table.do(flow.hold, False)
    assert table.wait(DAY / 2 - 1) == []


def test_a_clue_that_was_never_sent_is_prompted_again_for_those_who_have_not_answered():
    table = slow()
    prepare(table, GIVER)
    table.answer(1, "yurt")
    table.do(flow.hold, True)
    table.do(flow.hold, False)
    assert [event.seat for event in table.said(events.ClueSent)] == [2, 3, 4, 5]


def test_the_reveal_waits_a_quarter_of_a_clock_even_for_a_judge_who_is_offline():
    table = judging()
    table.disconnect(AUTHOR)
    assert table.seconds_left == DAY / 4


@pytest.mark.parametrize("was_sent", [False, True])
def test_after_an_outage_the_question_is_repeated_only_if_it_was_never_sent(was_sent):
    table = judging()
    if was_sent:
        table.send_prompt()
    table.do(flow.hold, True)
    table.wait(DAY)
    table.do(flow.hold, False)
    assert (bool(table.said(events.Asked)), table.seconds_left) == (not was_sent, DAY / 8)


@pytest.mark.parametrize(
    ("clock", "warning", "closing"),
    [(10, 300, 7 * DAY), (DAY, DAY / 4, 7 * DAY), (2 * DAY, DAY / 2, 14 * DAY)],
)
def test_a_table_is_closed_after_a_week_or_seven_clocks(clock, warning, closing):
    table = lobby(2, pace="slow", slow_seconds=clock)
    assert table.wait(closing - 1) == [events.ClosesSoon(warning)]
    assert table.wait(1)[0].cause == "deserted"


def test_appeals_are_open_for_one_clock():
    table = slow()
    table.play(right=1, wrong=["yurt"])
    table.do(hosting.end)
    table.wait(DAY - 1)
    table.do(rulings.accept, AUTHOR, False, [2])
    assert table.seconds_left == 1
