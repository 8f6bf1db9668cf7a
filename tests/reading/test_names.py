"""Whom a typed name means."""

import pytest

from cluesome_chat.reading import names

PEOPLE = [
    names.Named(label, f"net/@{number}:x")
    for number, label in enumerate(["Bo", "@Bo", "Sam Hill", "Sam Lee", "Tom and Jerry"])
]


@pytest.mark.parametrize(
    ("typed", "found"),
    [("bo", [0]), ("Bo.", [0]), ("@bo", [1]), ("ＢＯ", [0]), ("sam", [2, 3]), ('"Lee"', [3]),
     ("@2:x", [2]), ("net/@3:x", [3]), ("Zed", [])],
)  # fmt: skip
def test_fitting(typed, found):
    assert names.fitting(typed, PEOPLE) == found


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
    assert [names.fitting(name, PEOPLE) for name in names.several(typed, PEOPLE)] == [
        [index] for index in found
    ]
