import pytest

from cluesome_chat.reading import keywords


def test_a_keyword_is_the_same_from_any_keyboard():
    assert keywords.keyword("¡Sííí, DON’T  ｓｔｏｐ!") == "si dont stop"


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("45", 45), ("45s", 45), ("2min", 120), ("12h", 43200), ("2_days", 172800), ("-5", None),
     ("1_week", 604800), ("1_month", None), ("h", None)],
)  # fmt: skip
def test_a_length_of_time(text, seconds):
    assert keywords.seconds(text) == seconds
