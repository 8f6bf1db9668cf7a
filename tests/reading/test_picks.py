"""Which slip of a hand a message chooses."""

import pytest

from cluesome_chat.reading import picks
from cluesome_chat.reading.vocabulary import vocabulary

WORDS = vocabulary("en")
HAND = {1: "umbrella", 2: "4", 3: "Formula One", 4: "second"}


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("#1", 1), ("1.", 1), ("１", 1), ("1️⃣", 1), ("number 3 please", 3), ("the first one", 1),
        ("two", 2), ('"Umbrella!"', 1), ("1 umbrella", 1), ("umbrella (Bo)", 1), ("formula one", 3),
        ("4", 4), ("second", 4), ("5", 5), ("umbrela", None), ("1 or 2", None),
        ("no wait, actually 2", 2), ("wait one", None), ("I’ll take #2", 2),
    ],
)  # fmt: skip
def test_in_hand(text, number):
    assert picks.in_hand(text, HAND, WORDS) == number


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Pick: 2", "2"),
        ("I’ll pick #2", "#2"),
        ("pickle", None),
        ("pick", None),
        ("ice pick", None),
    ],
)
def test_after_verb(text, rest):
    assert picks.after_verb(text, WORDS) == rest


@pytest.mark.parametrize("between", [" !clue ", "\n!clue ", " !Clue: ", ", and !clue "])
def test_a_clue_after_a_pick(between):
    assert picks.split_off_clue(f"pick 2{between}A cold home", "!") == ("pick 2", "A cold home")
