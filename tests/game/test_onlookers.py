import pytest

from cluesome_chat.game import events, onlookers, rulings
from cluesome_chat.game.refusals import Reason
from tests.game.table import AUTHOR, PASS, saying, started


def guess(table, name, text, kind="answer"):
    return table.do(onlookers.guess, f"net/{name}", name, saying(text, kind=kind))


def refusal(table, text="yurt"):
    return table.refusal(onlookers.guess, "net/Zed", "Zed", saying(text))


def named(table):
    return [event.names for event in table.said(events.OnlookersRight)]


def test_onlookers_who_were_right_are_named_but_change_no_outcome():
    table = started().clue()
    assert guess(table, "Yan", table.slip) == []
    guess(table, "Zed", "yurt")
    table.play(right=1)
    assert named(table) == [("Yan",)]
    assert len(table.game.clues[0].answers) == 1


def test_nobody_is_named_until_the_slip_is_shown_and_then_only_once():
    table = started()
    for names in (["Yan", "Zed"], ["Zed"]):
        table.clue()
        for name in names:
            guess(table, name, table.slip)
        table.play(right=0)
        assert named(table) == []
    table.play(right=5)
    assert named(table) == [("Yan", "Zed")]
    table.play(right=1)
    assert named(table) == []


def test_they_are_named_when_a_skip_shows_the_slip():
    table = started().clue()
    guess(table, "Zed", table.slip)
    table.play(right=0)
    table.skip()
    assert named(table) == [("Zed",)]


def test_a_guess_on_a_foul_is_dropped():
    table = started().clue()
    guess(table, "Zed", table.slip)
    table.do(rulings.strike, AUTHOR, False, "foul", None)
    table.play(right=1)
    assert named(table) == []


@pytest.mark.parametrize(
    ("first", "second", "first_counts"),
    [("answer", "answer", False), ("answer", "remark", True),
     ("remark", "answer", False), ("remark", "remark", False)],
)  # fmt: skip
def test_an_onlooker_has_one_guess_which_small_talk_leaves_alone(first, second, first_counts):
    table = started().clue()
    guess(table, "Zed", table.slip, first)
    guess(table, "Zed", "thanks", second)
    table.play(right=1)
    assert bool(named(table)) == first_counts


def test_small_talk_is_right_if_it_is_the_slip_whatever_others_have_guessed():
    table = started().clue()
    guess(table, "Yan", "yurt")
    guess(table, "Zed", table.slip, "remark")
    table.play(right=1)
    assert named(table) == [("Zed",)]


def test_an_onlooker_may_withdraw_their_own_guess():
    table = started().clue()
    for name in ("Yan", "Zed"):
        guess(table, name, table.slip)
    table.do(onlookers.withdraw, "net/Zed")
    table.play(right=1)
    assert named(table) == [("Yan",)]


def test_the_same_guess_again_changes_nothing():
    table = started().clue()
    guess(table, "Zed", "yurt")
    assert table.changes_nothing(onlookers.guess, "net/Zed", "Zed", saying("yurt"))


def test_onlookers_guess_only_while_a_sealed_clue_takes_answers():
    table = started()
    table.pick()
    assert refusal(table) is Reason.NO_CLOCK
    table.close(wrong=[f"{table.slip}s"])
    assert refusal(table) is Reason.NO_CLOCK
    assert refusal(started(reveal="countdown").go()) is Reason.NO_CLOCK


def test_a_guess_has_at_most_80_characters():
    assert refusal(started().clue(), "x" * 81) is Reason.ANSWER_TOO_LONG


def test_fifty_onlookers_may_guess_and_those_may_still_change_their_minds():
    table = started().clue()
    for number in range(50):
        guess(table, str(number), "yurt")
    assert refusal(table) is Reason.TOO_MANY_ONLOOKERS
    guess(table, "7", table.slip)
    table.play(right=1)
    assert named(table) == [("7",)]


def test_a_pass_withdraws_their_guess():
    table = started().clue()
    guess(table, "Zed", table.slip)
    table.do(onlookers.guess, "net/Zed", "Zed", PASS, afresh=True)
    table.play(right=1)
    assert named(table) == []
