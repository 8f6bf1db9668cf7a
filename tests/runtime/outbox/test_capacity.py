"""What `check` says that a rate limit carries."""

import pytest

from cluesome_chat.runtime.outbox.capacity import described


@pytest.mark.parametrize(
    ("rate", "words"), [(0.5, "carries 5 games"), (0.19, "carries 1 game "), (0.05, "too low")]
)
def test_capacity_is_in_whole_games(rate, words):
    assert words in described(5, rate, direct_rooms=False)
    assert "direct chats" not in described(5, rate, direct_rooms=False)


@pytest.mark.parametrize(
    ("burst", "rate", "words"),
    [(10, 0.2, "up to 7 players"), (100, 10, "any size"), (5, 0.2, "No table")],
)
def test_the_table_size_that_gets_copies_is_named(burst, rate, words):
    assert words in described(burst, rate, direct_rooms=True)
