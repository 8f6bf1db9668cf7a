import pytest

from cluesome_chat.game import events, hosting, seating, slips
from cluesome_chat.game.events import SlipsKept
from cluesome_chat.game.refusals import Reason
from tests.game.table import AUTHOR, GIVER, lobby, started, texts_by

SLOW_AUTHOR = (4, 4, 4, 4, 4, 4, 0)


def numbered(*texts):
    return tuple(enumerate(texts, 1))


def test_slips_are_kept_and_numbered_in_the_order_written():
    table = lobby(written=0)
    table.do(slips.write, 1, ["tuba"])
    assert table.do(slips.write, 1, ["yurt"]) == [SlipsKept(1, numbered("tuba", "yurt"))]
    assert (slips.owed(table.game, 1), slips.owed(table.game, 2)) == (2, 4)


def test_the_good_slips_of_a_list_are_kept_and_the_others_named():
    (kept,) = lobby(written=0).do(slips.write, 1, ["x" * 81, "x" * 80, "tuba", "Tuba!"])
    assert kept.undealt == numbered("x" * 80, "tuba")
    assert kept.refused == (("x" * 81, Reason.SLIP_TOO_LONG), ("Tuba!", Reason.SLIP_REPEATED))


def test_you_may_repeat_anothers_slip_but_not_your_own():
    table = lobby()
    assert table.do(slips.write, 1, ["slip 2a"])[0].refused == ()
    assert table.do(slips.write, 1, ["slip 1a"])[0].refused == (("slip 1a", Reason.SLIP_REPEATED),)


@pytest.mark.parametrize(
    ("listed", "order"), [("abcd", "abcdxy"), ("abc", "xyabc"), ("aybc", "yabcx")]
)
def test_a_list_of_four_goes_ahead_of_loose_lines_which_become_spares(listed, order):
    table = lobby(written=0)
    for loose in "xy":
        table.do(slips.write, 1, [loose])
    assert table.do(slips.write, 1, list(listed))[0].undealt == numbered(*order)
    assert table.changes_nothing(slips.write, 1, list(listed))


def test_a_list_that_is_sent_again_is_no_error():
    kept = lobby().do(slips.write, 1, ["SLIP 1A", "tuba"])
    assert kept == [SlipsKept(1, numbered(*texts_by(1), "tuba"))]


def test_a_writer_has_at_most_twelve_undealt_slips():
    table = lobby(written=0)
    assert table.refusal(slips.write, 1, texts_by(1, 13)) is Reason.TOO_MANY_SLIPS
    assert table.do(slips.write, 1, texts_by(1, 12))[0].refused == ()
    assert table.do(slips.write, 1, ["tuba"])[0].refused == (("tuba", Reason.TOO_MANY_SLIPS),)
    assert table.do(slips.fix, 1, 1, "tuba")[0].undealt[0] == (1, "tuba")


@pytest.mark.parametrize(
    ("written", "texts", "as_typed", "routine"),
    [
        (0, ["a", "b", "c", "d"], True, True),
        (0, ["a", "b", "c", "d"], False, False),
        (0, ["a", "b", "c"], True, False),
        (0, ["a", "b", "c", "d", "e"], True, False),
        (1, ["a", "b", "c"], True, False),
        (1, ["a", "b", "c", "d"], True, False),
        (1, ["a", "b", "c", "c"], True, False),
    ],
)
def test_only_a_plain_list_of_four_needs_no_reading_back(written, texts, as_typed, routine):
    assert lobby(written=written).do(slips.write, 1, texts, as_typed)[0].routine == routine


@pytest.mark.parametrize(
    ("deal", "reason"), [("honor", Reason.HONOR_SLIPS), ("deck", Reason.DECK_SLIPS)]
)
def test_the_bot_takes_no_slips_in_the_other_deals(deal, reason):
    table = lobby(deal=deal)
    assert table.refusal(slips.write, 1, ["tuba"]) is reason
    assert started(deal=deal).refusal(slips.fill, 1) is reason
    assert table.refusal(slips.fix, 1, 1, "tuba") is reason
    assert table.refusal(slips.drop, 1, None) is reason


def test_a_slip_can_be_fixed_under_the_same_rules():
    table = lobby(written=2)
    assert table.do(slips.fix, 1, 2, "Slip 1B") == [SlipsKept(1, numbered("slip 1a", "Slip 1B"))]
    assert table.refusal(slips.fix, 1, 2, "slip 1a") is Reason.SLIP_REPEATED
    assert table.refusal(slips.fix, 1, 2, "x" * 81) is Reason.SLIP_TOO_LONG


def test_after_a_drop_the_others_keep_their_numbers_and_the_next_slip_fills_the_gap():
    table = lobby()
    assert table.do(slips.drop, 1, [1, 3]) == [SlipsKept(1, ((2, "slip 1b"), (4, "slip 1d")))]
    assert slips.writers(table.game) == (1,)
    (kept,) = table.do(slips.write, 1, ["tuba"])
    assert kept == SlipsKept(1, ((1, "tuba"), (2, "slip 1b"), (4, "slip 1d")))


def test_dropping_all_leaves_the_slips_that_are_dealt():
    table = started(written=6)
    hand = table.hand(2)
    assert table.do(slips.drop, 1, None) == [SlipsKept(1, ())]
    assert table.hand(2) == hand


@pytest.mark.parametrize(
    ("number", "reason"),
    [(0, Reason.NO_SUCH_SLIP), (4, Reason.SLIP_DEALT), (5, Reason.NO_SUCH_SLIP),
     (7, Reason.NO_SUCH_SLIP)],
)  # fmt: skip
def test_only_an_undealt_slip_can_be_fixed_or_dropped(number, reason):
    table = started(written=6)
    table.do(slips.drop, 1, [5])
    assert table.refusal(slips.fix, 1, number, "tuba") is reason
    assert table.refusal(slips.drop, 1, [number]) is reason


def test_fill_completes_a_writers_four_with_house_slips_that_become_their_own():
    table = lobby(written=0)
    table.do(slips.write, 1, ["house 2"])
    kept = table.do(slips.fill, 1)
    assert kept == [SlipsKept(1, numbered("house 2", "house 1", "house 3", "house 4"))]
    assert table.refusal(slips.fill, 1) is Reason.NOTHING_TO_FILL


def test_fill_adds_a_single_missing_slip_and_always_reads_back_what_it_drew():
    assert lobby(written=3).do(slips.fill, 1)[0].undealt[-1] == (4, "house 1")
    assert not lobby(written=0).do(slips.fill, 1)[0].routine


def test_a_slow_writers_slips_are_dealt_as_they_come():
    table = started(written=SLOW_AUTHOR)
    shown, kept = table.do(slips.write, AUTHOR, ["tuba"])
    assert (shown.seat, shown.slips[0].text) == (GIVER, "tuba")
    assert kept == SlipsKept(AUTHOR, (), dealt=("tuba",))
    assert len(table.do(slips.fill, AUTHOR)[-1].dealt) == 3


def test_fill_draws_no_more_once_slips_are_waiting_for_those_who_have_given():
    table = started(written=SLOW_AUTHOR)
    table.skip()
    kept = table.do(slips.fill, AUTHOR)[-1]
    assert (len(kept.dealt), len(kept.undealt)) == (3, 1)
    assert table.refusal(slips.fill, AUTHOR) is Reason.NOTHING_TO_FILL


def test_the_table_waits_for_no_slips_during_a_round_or_from_a_writer_who_is_away():
    assert slips.writers(started(written=SLOW_AUTHOR).game) == ()
    table = lobby(written=SLOW_AUTHOR)
    table.disconnect(AUTHOR)
    assert slips.writers(table.game) == ()


def test_spares_are_owed_to_nobody():
    assert slips.owed(lobby(written=6).game, 1) == 0


def test_slips_sent_before_a_change_to_the_honor_deal_excuse_nobody_from_passing():
    table = lobby()
    table.do(hosting.change, "deal", "honor")
    table.do(hosting.start, at_once=False)
    assert slips.owed(table.game, 1) == 4


def test_ready_is_only_for_slips_that_are_being_passed_by_hand():
    table = started(deal="honor")
    assert table.do(slips.ready, 1) == [events.SeatChanged(1, "ready")]
    assert slips.writers(table.game) == (0, 2, 3, 4, 5, 6)
    assert lobby(deal="honor").refusal(slips.ready, 1) is Reason.NOT_PASSING
    by_bot = started(written=SLOW_AUTHOR, rounds=2)
    by_bot.skip(7)
    assert by_bot.refusal(slips.ready, AUTHOR) is Reason.NOT_PASSING


def test_a_slow_writer_may_still_write_and_so_may_a_latecomer_until_they_have():
    table = started(written=(4, 4, 3, 4, 4, 4, 4))
    table.do(seating.join, 7)
    assert [seat for seat in range(8) if slips.may_still_write(table.game, seat)] == [2, 7]
    table.do(slips.write, 7, ["kazoo"])
    assert not slips.may_still_write(table.game, 7)


def test_nobody_may_still_write_when_the_house_supplies_the_slips():
    table = started(deal="deck")
    table.do(seating.join, 7)
    assert not slips.may_still_write(table.game, 7)
