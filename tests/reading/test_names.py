"""Whom a typed name means."""

import pytest

from cluesome_chat.match import Player
from cluesome_chat.reading.names import Names

NAMES = Names(
    [
        Player(f"net/@{number}:x", label, verified=True)
        for number, label in enumerate(["Bo", "@Bo", "Sam Hill", "Sam Lee", "Tom and Jerry"])
    ]
)


@pytest.mark.parametrize(
    ("typed", "found"),
    [("bo", [0]), ("Bo.", [0]), ("@bo", [1]), ("ＢＯ", [0]), ("sam", [2, 3]), ('"Lee"', [3]),
     ("@2:x", [2]), ("net/@3:x", [3]), ("Zed", [])],
)  # fmt: skip
def test_fitting(typed, found):
    assert NAMES.fitting(typed) == found


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Bo Sam Lee", [0, 3]),
        ("Bo,Hill and @Bo", [0, 2, 1]),
        ("Tom and Jerry", [4]),
        ("Tom and Jerry & Bo", [4, 0]),
    ],
)
def test_several(typed, found):
    assert [NAMES.fitting(name) for name in NAMES.several(typed, ["and"])] == [
        [index] for index in found
    ]


@pytest.mark.parametrize(
    ("typed", "name", "rest"),
    [
        ("Sam Lee big top", "Sam Lee", "big top"),
        ("Sam Lee", "Sam", "Lee"),
        ("Zed a b", "Zed", "a b"),
    ],
)
def test_the_longest_name_that_leaves_a_rest_comes_off_the_front(typed, name, rest):
    assert NAMES.split_off(typed) == (name, rest)
