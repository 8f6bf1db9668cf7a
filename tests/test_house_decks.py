"""Each language's house deck can be dealt, and answered."""

import pytest

from cluesome_chat import languages
from cluesome_chat.game.matching import key
from cluesome_chat.game.settings import LONGEST_SLIP


@pytest.mark.parametrize("language", languages.available())
def test_a_house_deck_has_200_slips_that_the_rules_can_tell_apart(language):
    deck = languages.deck(language)
    assert len({key(slip) for slip in deck}) == len(deck) >= 200
    assert [slip for slip in deck if slip != slip.strip()] == []
    assert [slip for slip in deck if not 0 < len(slip) <= LONGEST_SLIP] == []


@pytest.mark.parametrize("language", sorted(set(languages.available()) - {"en"}))
def test_a_house_deck_is_not_the_english_one(language):
    deck = set(map(key, languages.deck(language)))
    assert len(deck & set(map(key, languages.deck("en")))) < len(deck) / 4
