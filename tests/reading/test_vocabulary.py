import pytest

from cluesome_chat.reading.vocabulary import vocabulary


def test_an_entry_stands_for_each_choice_in_its_brackets():
    assert vocabulary("en").pass_ == {"pass", "i pass", "ill pass"}


@pytest.mark.parametrize(
    ("text", "says"),
    [("Stop!", True), ("ok, no wait, stop please", True), ("bus stop", False), ("ok", False),
     ("ok " * 20 + "stop", False)],
)  # fmt: skip
def test_a_keyword_may_have_a_few_fillers_round_it(text, says):
    words = vocabulary("en")
    assert words.says(text, words.stop) == says


def test_numbers_and_ordinals_name_the_four_slips():
    numbers = vocabulary("en").numbers
    assert [numbers[word] for word in ("one", "second one", "three", "4th")] == [1, 2, 3, 4]
