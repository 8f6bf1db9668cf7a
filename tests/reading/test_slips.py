"""Cutting a message into slips."""

import pytest

from cluesome_chat.reading.slips import read
from cluesome_chat.reading.vocabulary import vocabulary

WORDS = vocabulary("en")
FOUR = ["cat", "dog", "emu", "fox"]


@pytest.mark.parametrize(
    "text",
    [
        "cat,dog,emu,fox", "cat, dog, emu, and fox", "cat, dog, emu & fox", "cat，dog，emu，fox",
        "cat、dog、emu、fox", "1.cat 2.dog 3.emu 4.fox", "1) cat, 2) dog, 3) emu, 4) fox",
        "(1) cat (2) dog (3) emu (4) fox", "1. cat\n2. dog\n3. emu\n4. fox",
        "- cat - dog - emu - fox",
        "-cat\n-dog\n-emu\n-fox", "• cat • dog • emu • fox", "1 cat; 2 dog; 3 emu; 4 fox",
        "１．cat ２．dog ３．emu ４．fox", "my slips: cat; dog; emu; fox", "cat, dog, emu, fox,",
        "hi, here are mine: cat, dog, emu, fox", "Here you go:\ncat\ndog\nemu\nfox",
        "cat / dog / emu / fox", "cat | dog | emu | fox",
    ],
)  # fmt: skip
def test_a_list_that_took_some_reading(text):
    assert read(text, WORDS)[:2] == (FOUR, False)


@pytest.mark.parametrize("text", ["cat;dog;emu;fox;", "cat；dog؛ emu\nfox"])
def test_a_plain_list(text):
    assert read(text, WORDS) == (FOUR, True, False)


@pytest.mark.parametrize(
    ("text", "slips"),
    [
        ("cat, dog, emu, fish and chips", ["cat", "dog", "emu", "fish and chips"]),
        ("20,000 Leagues, cat, dog, emu", ["20,000 Leagues", "cat", "dog", "emu"]),
        ("1984,1066,cat,dog", ["1984", "1066", "cat", "dog"]),
        ("2,4,6,8 Motorway", ["2,4,6,8 Motorway"]),
        ("1. FC Köln; cat", ["1. FC Köln", "cat"]),
        ("1. Apollo 13 2. Catch-22 3. 3.14", ["Apollo 13", "Catch-22", "3.14"]),
        ("3. emu 4. fox", ["emu", "fox"]),
        ("1 hit wonder; 2 left feet", ["1 hit wonder", "2 left feet"]),
        ("-40; -273", ["-40", "-273"]),
        ("Paris - Roubaix - Lille", ["Paris - Roubaix - Lille"]),
        (
            "VOLCANO. J. R. R. Tolkien. HOT DOG. EMU.",
            ["VOLCANO", "J. R. R. Tolkien", "HOT DOG", "EMU"],
        ),
        ("cat / AC/DC / emu", ["cat", "AC/DC", "emu"]),
        ("sofa / couch", ["sofa / couch"]),
        ("cat, dog, emu", ["cat, dog, emu"]),
    ],
)
def test_what_belongs_to_a_slip_stays_in_it(text, slips):
    assert read(text, WORDS).slips == slips


def test_only_a_list_by_commas_or_full_stops_may_as_well_be_one_title():
    texts = ["cat, dog, emu, fox", "cat. dog. emu. fox.", "cat / dog / emu", "1. cat 2. dog"]
    assert [read(text, WORDS).by_commas for text in texts] == [True, True, False, False]
