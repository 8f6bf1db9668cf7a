import pytest
from attrs import evolve

from cluesome_chat.game import cluing, events, hosting, seating, slips, turns
from tests.game.table import AUTHOR, GIVER, lobby, started, texts_by


def authors(table, holder):
    return [slip.author for slip in table.hand(holder)]


def texts(table, holder):
    return [slip.text for slip in table.hand(holder)]


@pytest.mark.parametrize("deal", ["bot", "honor"])
def test_one_slip_goes_to_each_of_the_next_four_seats(deal):
    table = started(deal=deal)
    if deal == "honor":
        table.do(hosting.start, at_once=True)
    assert (authors(table, 0), authors(table, 5)) == ([6, 5, 4, 3], [4, 3, 2, 1])
    assert [slip.number for slip in table.hand(0)] == [1, 2, 3, 4]


def test_the_deal_is_drawn_from_the_seed():
    def dealt(seed):
        table = lobby()
        table.game = evolve(table.game, seed=seed, circle=tuple(range(7)))
        table.do(turns.open_round)
        return table.game.slips

    assert dealt(1) == dealt(1) != dealt(2)


def test_slips_past_the_fourth_are_spares():
    game = started(written=6).game
    spares = [slip.text for slip in game.slips if slip.undealt]
    assert spares == [text for seat in range(7) for text in texts_by(seat, 6)[4:]]


def test_a_slow_writers_place_is_kept_for_them_and_not_filled_from_spares():
    assert authors(started(written=(6, 6, 6, 6, 6, 6, 0)), GIVER) == [5, 4, 3]


def test_a_hand_that_would_be_empty_is_filled_from_other_peoples_spares():
    assert authors(started(written=(8, 6, 0, 0, 0, 0, 0)), GIVER) == [1, 1]


def test_a_latecomer_gets_up_to_four_spares_as_they_come_but_never_their_own():
    table = started(written=(4, 5, 4, 4, 4, 4, 4))
    assert table.do(seating.join, 7)[1] == events.HandShown(7, tuple(table.hand(7)), False, None)
    table.do(slips.write, 7, ["tuba"])
    assert not table.said(events.HandShown)
    table.do(slips.write, 2, texts_by(9))
    assert authors(table, 7) == [1, 2, 2, 2]


def test_no_spare_comes_from_one_who_was_kicked_or_never_played():
    table = lobby(written=(4, 5, 5, 4, 4, 4, 4))
    table.do(seating.leave, 0)
    table.do(hosting.start, at_once=True)
    table.do(seating.leave, 1, kicked=True)
    table.do(seating.leave, 2)
    table.do(seating.join, 7)
    assert authors(table, 7) == [2]


def test_nothing_is_dealt_to_one_who_has_left_or_has_given():
    table = started(written=(4, 4, 4, 4, 4, 4, 0))
    table.skip()
    table.do(seating.leave, 2)
    table.do(slips.write, AUTHOR, texts_by(AUTHOR))
    assert [shown.seat for shown in table.said(events.HandShown)] == [1, 3]


def test_a_giver_whose_hand_is_empty_gets_house_slips():
    table = started()
    table.do(seating.join, 7)
    table.skip(7)
    assert (table.giver, authors(table, 7)) == (7, [None] * 4)


def test_from_the_deck_every_hand_is_four_different_house_slips():
    table = started(4, deal="deck")
    table.do(seating.join, 4)
    for seat in range(5):
        assert texts(table, seat) == ["house 1", "house 2", "house 3", "house 4"]
        assert authors(table, seat) == [None] * 4


def test_a_used_slip_is_replaced_in_the_next_round_and_spares_go_first():
    table = started(written=5, rounds=2)
    table.play(right=3)
    table.do(slips.write, 1, ["tuba"])
    assert authors(table, GIVER) == [5, 4, 3]
    table.skip(7)
    assert not table.said(events.SlipsWanted)
    assert texts(table, GIVER)[0] == "slip 6e"


def test_house_slips_are_replaced_with_no_wait():
    table = started(4, deal="deck", rounds=2)
    table.play(right=1)
    table.skip(3)
    assert (table.game.round, len(table.hand(GIVER))) == (2, 4)


def test_a_latecomer_owes_no_slips():
    table = started(rounds=2)
    table.do(seating.join, 7)
    table.skip(8)
    assert (table.game.round, table.giver) == (2, GIVER)


def test_on_honor_the_bot_knows_no_slip_and_deals_nothing_during_a_round():
    table = started(deal="honor")
    table.do(seating.leave, 3)
    table.do(hosting.start, at_once=True)
    assert texts(table, GIVER) == [""] * 4
    assert table.do(seating.join, 3) == [events.SeatChanged(3, "returned")]


def test_slips_sent_between_rounds_can_be_changed_until_the_round_begins():
    table = started(written=(4, 4, 4, 4, 4, 4, 0), rounds=2)
    table.skip(7)
    assert table.do(slips.write, AUTHOR, ["tuba"]) == [events.SlipsKept(AUTHOR, ((1, "tuba"),))]


def test_on_honor_a_later_round_replaces_only_the_slips_that_were_used():
    table = started(deal="honor", rounds=2)
    table.do(hosting.start, at_once=True)
    table.do(cluing.pick_on_honor, GIVER, AUTHOR, "tuba")
    table.play(right=1)
    table.skip(6)
    table.do(slips.ready, AUTHOR)
    assert authors(table, GIVER) == [6, 5, 4, 3]
    assert [slip.text for slip in table.game.slips] == ["tuba"] + [""] * 28
