import pytest

from cluesome_chat.game import settings
from cluesome_chat.game.settings import Settings


def test_the_defaults_are_the_standard_game():
    assert Settings() == Settings(
        "bot", "sealed", 30, 120, 15, "exact", "live", 86400, "too_easy", 0, 1, "en", ""
    )


@pytest.mark.parametrize(
    ("key", "least", "most"),
    [("answer_seconds", 1, 600), ("clue_seconds", 0, 3600), ("max_clues", 0, 100),
     ("rounds", 1, 20), ("judge_seconds", 0, 300), ("slow_seconds", 10, 7 * 86400)],
)  # fmt: skip
def test_the_limits_of_each_number(key, least, most):
    assert settings.ALLOWED[key] == range(least, most + 1)


def test_the_words_that_each_choice_takes():
    assert settings.ALLOWED["deal"] == ("bot", "honor", "deck")
    assert settings.ALLOWED["reveal"] == ("sealed", "countdown")
    assert settings.ALLOWED["half"] == ("too_easy", "success")


def test_a_value_that_is_not_allowed_never_becomes_a_setting():
    values = {"deal": "honor", "reveal": "countdown", "half": "success"}
    assert settings.changed(Settings(), values) == Settings(**values)
    with pytest.raises(AssertionError):
        settings.changed(Settings(), {**values, "deal": "honour"})


def test_differences_are_from_the_tables_own_settings():
    assert settings.differences(Settings(rounds=2), Settings(rounds=2, deal="deck")) == {
        "deal": "bot"
    }
