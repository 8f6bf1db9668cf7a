"""A judge's reply to a question of three entries."""

import pytest

from cluesome_chat.reading.judging import reply
from cluesome_chat.reading.vocabulary import vocabulary


@pytest.mark.parametrize(
    ("chosen", "texts"),
    {
        (0, 1, 2): ["yes", "Yes!", "y", "ok, yes please", "yesss 👍", "all", "ＹＥＳ", "C, B, A"],
        (): ["no", "No.", "nope", "none", "no, sorry", "hmm no", "yeah no"],
        (0,): ["A", "a.", "yes A", "(a)"],
        (0, 2): ["A C", "a,c", "C and A", "A & C", "a c a"],
        None: ["1", "D", "A D", "maybe", "not A", "no A", "a cat", "yes or no?", "and", "🙂"],
    }.items(),
)
def test_replies(chosen, texts):
    assert {text: reply(text, 3, vocabulary("en")) for text in texts} == dict.fromkeys(
        texts, chosen
    )
