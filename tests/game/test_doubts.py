"""Which papers go to the judge."""

import random

import pytest

from cluesome_chat import languages
from cluesome_chat.game.doubts import nearest_line
from cluesome_chat.game.state import PaperLine, Reading
from tests.game.table import saying
from tests.support.cases import rows


def is_asked(slip, paper):
    return nearest_line(list(map(saying, paper.split(" | "))), slip) is not None


def test_the_table_of_doubts():
    cases = [tuple(row.values()) for row in rows("doubts.tsv")]
    asked = [case for case in cases if is_asked(*case[:2])]
    assert asked == [case for case in cases if case[2] == "asked"]


@pytest.mark.parametrize("language", languages.available())
def test_one_house_slip_is_seldom_near_another(language):
    chance, deck = random.Random(1), list(languages.deck(language))
    assert sum(is_asked(*chance.sample(deck, 2)) for _ in range(500)) <= 3


@pytest.mark.parametrize(
    ("kind", "if_close", "if_the_slip"),
    [("answer", True, True), ("correction", True, True), ("question", True, True),
     ("remark", False, True), ("giving_up", False, True), ("bet", False, True),
     ("list", False, False), ("preparing", False, False), ("pass", False, False)],
)  # fmt: skip
def test_a_stock_phrase_must_be_the_slip_and_what_may_be_secret_is_never_shown(
    kind, if_close, if_the_slip
):
    lines = [saying("pass", kind=kind)]
    assert [bool(nearest_line(lines, slip)) for slip in ("compass", "Pass!")] == [
        if_close,
        if_the_slip,
    ]


def test_a_line_is_compared_both_as_typed_and_without_its_bet_or_hedge():
    line = PaperLine("answer", "could it be flies bet", (Reading("flies", bet=True),))
    assert nearest_line([line], "fly") is nearest_line([line], "Could it be fries") is line


@pytest.mark.parametrize(
    ("texts", "nearest"),
    [
        (["iglo", "surely it is an igloo"], 1),
        (["an igloo", "igloo", "igloos", "tent"], 1),
        (["iglo", "iglu"], 0),
        (["igloo", "Igloo!"], 1),
    ],
)
def test_the_nearest_line_holds_the_slip_or_is_most_like_it_and_is_the_latest_such(texts, nearest):
    assert nearest_line(list(map(saying, texts)), "igloo").text == texts[nearest]


def test_long_and_repetitive_text_is_judged_like_any_other():
    paper = " | ".join(f"{'but ' * 49}{number}" for number in range(8))
    assert is_asked("x" + "but " * 19, paper)
    assert not is_asked("tub " * 20, paper)


def test_the_line_that_a_correction_mends_may_be_the_nearest():
    lines = [saying("Lion long"), saying("king", kind="correction")]
    assert nearest_line(lines, "The Lion King") is lines[0]
