"""Whether a giver's line ends their clue."""

import pytest

from cluesome_chat.reading import stop
from cluesome_chat.reading.vocabulary import vocabulary

WORDS = vocabulary("en")


@pytest.mark.parametrize(
    ("line", "clue"),
    [
        ("ＳＴＯＰ！", ""), ("ok, stop", ""), ("*stop*", ""), ("stooop", ""), ("stop 🙂", ""),
        ("What has keys? stop", "What has keys?"), ("A fruit... stop please", "A fruit..."),
        ("A fruit.Stop", "A fruit."), ("果物。stop", "果物。"), ("A fruit (stop)", "A fruit"),
        ("A fruit, STOP!", "A fruit"), ("A fruit !stop", "A fruit"), ("A FRUIT. STOP", "A FRUIT."),
        ('He said "no." Stop', 'He said "no."'), ("A fruit, stop", "A fruit"),
        ("A fruit - stop", "A fruit"), ("A fruit. OK. Stop.", "A fruit."),
    ],
)  # fmt: skip
def test_a_line_that_stops(line, clue):
    assert stop.split(line, WORDS) == (clue, True)


@pytest.mark.parametrize(
    "line",
    ["Bus stop.", "WAIT AT THE BUS STOP", "Stop and search", "Done. Stop it", "non-stop", "?"],
)
def test_a_line_that_does_not(line):
    assert stop.split(line, WORDS) == (line, False)


def test_a_line_that_merely_ends_in_the_word_is_told_apart():
    assert stop.ends_in_stop("a yellow fruit stop.", WORDS)
    assert not stop.ends_in_stop("Stop and search", WORDS)
    assert stop.without_last_word("a yellow fruit stop.") == "a yellow fruit "
