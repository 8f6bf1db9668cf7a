import itertools
import unicodedata

import pytest

from cluesome_chat.game.matching import is_slip, key, word_count
from cluesome_chat.game.settings import Settings
from tests.support.cases import rows


@pytest.mark.parametrize("row", rows("answers.tsv"), ids=lambda row: row["why"])
def test_the_table_of_answers(row):
    assert ("right" if key(row["slip"]) == key(row["answer"]) else "wrong") == row["verdict"]


@pytest.mark.parametrize(
    ("slip", "answer"),
    [
        ("Søren Đorđević", "soren dordevic"),
        ("İstanbul", "istanbul"),
        ("Diyarbakır", "DIYARBAKIR"),
        ("Việt Nam", "vietnam"),
        ("ΟΔΟΣ", "οδος"),
        ("ｶﾞｷ", "ガキ"),
        ("❤️", "❤"),
        ("zoo", "**zoo**"),
        ("zoo", "`zoo`"),
        ("zoo", "~~zoo~~"),
        ("M*A*S*H", "mash"),
        ("AC/DC", "ac dc"),
        ("Hawaiʻi", "hawaii"),
        ("Rubik's", "Rubik´s"),
        ("3,14", "3.14"),
        ("1,000,000", "1 000 000"),
        ("1, 2, 3", "1,2,3"),
        ("½", "1/2"),
        ("ёж", "еж"),
        ("за́мок", "замок"),
        ("Ἀθῆναι", "αθηναι"),
        ("أحمد", "احمد"),
        ("१९८४", "1984"),
        ("۳٫۱۴", "3.14"),
        ("🧑🏿‍🚀", "🧑‍🚀"),
        ("Œdipus ©", "oedipus"),
        ("−40", "-40"),
        ("ܫܠܵܡܵܐ", "ܫܠܡܐ"),
        ("pizza", "🍕pizza🍕 ❤️"),
        ("?!", "? !"),
        ("tuba", "\u0301tuba \u0301"),
        ("кот", "\u0306кот \u0306"),
        ("का", "\u093eका"),
    ],
)
def test_also_the_same(slip, answer):
    assert key(slip) == key(answer)


@pytest.mark.parametrize(
    ("slip", "answer"),
    [
        ("100%", "100"),
        ("$5", "5"),
        ("1/2", "12"),
        ("-40", "40"),
        ("3,14", "314"),
        ("їжак", "іжак"),
        ("ѓ", "г"),
        ("سؤال", "سوال"),
        ("👍🏽", "👎🏽"),
        ("™", "®"),
        (
            "🏴\U000e0067\U000e0062\U000e0073\U000e007f",
            "🏴\U000e0067\U000e0062\U000e0065\U000e007f",
        ),
        ("=", "≠"),
        ("I ❤ NY", "I NY"),
        ("B♭", "B"),
    ],
)
def test_also_different(slip, answer):
    assert key(slip) != key(answer)


def test_case_spacing_and_final_punctuation_never_matter():
    latin = [c for c in map(chr, range(0x250)) if unicodedata.category(c) in ("Ll", "Lu", "Nd")]
    for word in map("".join, itertools.pairwise(latin)):
        variant = unicodedata.normalize("NFD", " ".join(word.casefold()))
        assert key(f"“{variant}”!") == key(word)


def test_a_slips_words_are_counted_without_its_ornaments():
    assert word_count("Ping-Pong paddle 🏓") == 2


@pytest.mark.parametrize(
    ("slip", "answer", "loosely"),
    [
        ("The Beatles", "beatles", True), ("igloo", "“An igloo”", True),
        ("rock and roll", "rock&roll", True), ("R&B", "r and b", True), ("Theo", "the O", True),
        ("igloo", "igloos", False), ("igloo", "my igloo", False), ("Theo", "o", False),
        ("A", "the", False), ("a tuba", "the tuba", True),
        ("Jack the Ripper", "Jack Ripper", False),
    ],
)  # fmt: skip
def test_a_loose_match_ignores_a_leading_article_and_takes_an_ampersand(slip, answer, loosely):
    assert is_slip(answer, slip, Settings(match="loose")) == loosely
    assert is_slip(answer, slip, Settings()) == (key(slip) == key(answer))
