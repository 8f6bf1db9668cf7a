"""One guesser, one answer: what each kind of line does to a paper, and how it is marked."""

import functools
import itertools

import pytest

from cluesome_chat.game import papers
from cluesome_chat.game.settings import Settings
from cluesome_chat.game.state import Answer, Paper, PaperLine, Reading
from tests.game.table import BET, NO_BET, saying

YOU_BET = PaperLine("answer", "you bet", (Reading("you", bet=True), Reading("you bet")))
TALK = ["remark", "question", "giving_up", "list", "preparing"]


def paper(*lines):
    return Paper(1, functools.reduce(papers.extended, lines, ()))


def marked(slip, *lines):
    return papers.marked(paper(*lines), slip, Settings())


def test_the_last_answer_counts_with_its_own_bet_or_lack_of_one():
    assert marked("kazoo", saying("tuba", bet=True), saying("yurt")) == Answer(1, "yurt")


@pytest.mark.parametrize("bet", [False, True])
def test_a_correction_keeps_the_bet(bet):
    lines = saying("tba", bet), saying("thanks", kind="remark"), saying("tuba", kind="correction")
    assert marked("tuba", *lines) == Answer(1, "tuba", bet, exact=True)


def test_a_correction_of_nothing_is_an_answer():
    assert marked("tuba", saying("yurt", kind="correction")) == Answer(1, "yurt")


@pytest.mark.parametrize(
    ("slip", "answer"),
    [
        ("You", Answer(1, "you", bet=True, exact=True)),
        ("You bet!", Answer(1, "you bet", exact=True)),
        ("tuba", Answer(1, "you", bet=True)),
    ],
)
def test_marking_takes_the_reading_that_is_the_slip_or_else_the_likeliest(slip, answer):
    assert marked(slip, YOU_BET) == answer


@pytest.mark.parametrize("slip", ["you", "you bet", "tuba"])
def test_a_lone_bet_or_no_bet_applies_to_every_reading(slip):
    assert marked(slip, YOU_BET, BET).bet
    assert not marked(slip, YOU_BET, BET, NO_BET).bet


@pytest.mark.parametrize("kind", TALK)
def test_talk_leaves_an_answer_alone_and_is_no_second_guess(kind):
    answer = marked("hello", saying("yurt", bet=True), saying("hello", kind=kind))
    assert (answer.text, answer.bet, answer.right) == ("yurt", True, False)
    assert answer.in_doubt == (kind not in ("list", "preparing"))


@pytest.mark.parametrize("kind", [*TALK, "bet", "no_bet"])
def test_talk_is_published_only_if_it_is_the_slip_and_never_with_a_bet(kind):
    talk = saying("hello", bet=True, kind=kind)
    assert marked("tuba", talk) is None
    assert marked("hello", talk) == Answer(1, "hello", exact=True)


def test_talk_that_later_talk_replaced_is_for_the_judge():
    talk = [saying("hello", kind="remark"), saying("thanks", kind="remark")]
    assert marked("hello", *talk) == Answer(1, "", nearest="hello", nearest_reading="hello")
    assert marked("thanks", *talk).exact


def test_a_doubtful_paper_keeps_its_answer_its_bet_and_its_nearest_line_as_typed():
    typo = PaperLine("answer", "maybe iglo", (Reading("iglo"), Reading("maybe iglo")))
    assert marked("igloo", typo, saying("tent", bet=True)) == Answer(
        1, "tent", bet=True, nearest="maybe iglo", nearest_reading="iglo"
    )


def test_of_all_talk_only_giving_up_lets_the_clue_go_on_without_them():
    kinds = [*TALK, "bet", "no_bet", "answer", "correction", "pass"]
    decided = [kind for kind in kinds if paper(saying("hm", kind=kind)).decided]
    assert decided == ["giving_up", "answer", "correction", "pass"]
    assert paper(saying("yurt"), saying("hm", kind="remark")).decided


def test_a_paper_is_its_last_eight_lines():
    lines = [saying(letter) for letter in "abcdefghij"]
    assert paper(*lines).lines == tuple(lines[2:])
    assert paper(*lines[:9]).lines == tuple(lines[1:9])


def test_no_number_of_remarks_pushes_off_the_answer_or_its_bet():
    remarks = [saying(letter, kind="remark") for letter in "abcdefghij"]
    assert paper(saying("yurt"), BET, *remarks).lines == (saying("yurt"), BET, *remarks[-6:])


def test_no_run_of_lines_buys_a_second_guess_or_a_bet_that_cannot_lose():
    kinds = ["answer", "correction", "bet", "no_bet", "remark", "question"]
    slips = ["one", "two", "three"]
    for run in itertools.product(itertools.product([False, True], kinds), repeat=3):
        lines = [saying(text, *how) for text, how in zip(slips, run, strict=True)]
        right = list(filter(None, (papers.right_reading(lines, s, Settings()) for s in slips)))
        assert len(right) <= 1
        if right and right[0].bet:
            assert papers.held(lines).bet
