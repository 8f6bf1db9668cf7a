"""One guesser, one answer: what each kind of reply does to it, and which reading counts."""

import itertools

import pytest
from cluesome_chat.game.answers import Reply

from cluesome_chat.game import answers
from cluesome_chat.game.state import Answer, Reading
from tests.game.table import saying, started

YOU_BET = Reply("answer", (Reading("you", bet=True), Reading("you bet")))
TALK = ["small_talk", "giving_up", "list", "preparing", "crossed"]


def held_after(*replies):
    table = started().clue()
    for reply in replies:
        table.reply(1, reply)
    return table.held(1)


def published(slip, *replies):
    return answers.marked(held_after(*replies), slip)


def test_the_last_answer_counts_with_its_own_bet_or_lack_of_one():
    assert published("tuba", saying("tuba", bet=True), saying("yurt")) == Answer(1, "yurt")


@pytest.mark.parametrize(
    ("slip", "answer"),
    [
        ("You", Answer(1, "you", bet=True, exact=True)),
        ("You bet!", Answer(1, "you bet", exact=True)),
        ("tuba", Answer(1, "you", bet=True)),
    ],
)
def test_the_reveal_takes_the_reading_that_is_the_slip_or_else_the_likeliest(slip, answer):
    assert published(slip, YOU_BET) == answer


@pytest.mark.parametrize("slip", ["you", "you bet", "tuba"])
def test_a_lone_bet_or_no_bet_applies_to_every_reading(slip):
    assert published(slip, YOU_BET, Reply("bet")).bet
    assert not published(slip, YOU_BET, Reply("bet"), Reply("no_bet")).bet


def test_a_pass_withdraws_an_answer_and_its_bet():
    assert published("tuba", saying("tuba", bet=True), Reply("pass")) is None


@pytest.mark.parametrize("kind", TALK)
def test_talk_leaves_an_answer_alone_and_is_no_second_guess(kind):
    talk = saying("hello", kind=kind)
    assert published("hello", saying("yurt", bet=True), talk) == Answer(1, "yurt", bet=True)


@pytest.mark.parametrize("kind", [*TALK, "bet", "no_bet"])
def test_talk_is_published_only_if_it_is_the_slip_and_never_with_a_bet(kind):
    talk = saying("hello", bet=True, kind=kind)
    assert published("tuba", talk) is None
    assert published("hello", talk) == Answer(1, "hello", exact=True)


@pytest.mark.parametrize("kind", ["bet", "no_bet"])
def test_a_lone_bet_leaves_small_talk_as_it_was(kind):
    talk = saying("hello", kind="small_talk")
    assert published("hello", talk, saying("bet", kind=kind)) == Answer(1, "hello", exact=True)


def test_later_talk_replaces_earlier_talk():
    talk = [saying("hello", kind="small_talk"), saying("thanks", kind="small_talk")]
    assert published("hello", *talk) is None
    assert published("thanks", *talk).right


def test_of_all_talk_only_giving_up_lets_the_clue_go_on_without_them():
    decided = [kind for kind in TALK if not held_after(saying("hm", kind=kind)).undecided]
    assert decided == ["giving_up"]


def test_a_reading_longer_than_any_slip_is_not_kept():
    reply = Reply("answer", (Reading("x"), Reading("x" * 80), Reading("x" * 81)))
    assert held_after(reply).other_readings == (Reading("x" * 80),)


def test_no_run_of_replies_buys_a_second_guess_or_a_bet_that_cannot_lose():
    kinds = ["answer", "bet", "no_bet", "pass", "small_talk", "giving_up"]
    slips = ["one", "two", "three"]
    for run in itertools.product(itertools.product(kinds, [False, True]), repeat=2):
        for last in kinds:
            held = None
            for text, (kind, bet) in zip(slips, [*run, (last, False)], strict=True):
                held = answers.updated(held, 1, saying(text, bet, kind), "")
            right = [new for slip in slips if (new := answers.marked(held, slip)) and new.right]
            assert len(right) <= 1
            if right and right[0].bet:
                assert answers.marked(held, "none of them").bet
