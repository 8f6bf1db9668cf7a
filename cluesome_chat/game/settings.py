"""What a table may choose, and the numbers it may not."""

from collections.abc import Mapping
from typing import Literal, get_args

import attrs
from attrs import frozen

HAND_SIZE = 4
FEWEST_PLAYERS = 5  # With fewer, no clue can be a success.
FEWEST_PLAYERS_WITH_DECK = 4  # No author sits out.
BEST_SIZES = range(7, 21)
MOST_PLAYERS = 50
MOST_SEATS = 200  # Leavers' seats are kept, so they need a bound too.
FEWEST_GUESSERS = 3
LONGEST_SLIP = 80
LONGEST_CLUE = 1000
MOST_UNDEALT = 12
MOST_ROUNDS = 20
MOST_ONLOOKERS = 50
SILENT_CLUES = 2

LAST_CALL_SECONDS = 10
AFTERTHOUGHT_SECONDS = 2.5  # Time to add a bet once every answer is in.
GO_SECONDS = 5
LATE_ANSWER_SECONDS = 3
LONGEST_WAIT_SECONDS = 10  # For a slow link, before the reveal and again after it.
RESEND_SECONDS = 6
STOP_REMINDER_SECONDS = 15
DECK_SUGGESTION_SECONDS = 20
HOST_PATIENCE_SECONDS = 120
APPEAL_SECONDS = 120
ABANDON_SECONDS = 3600


Deal = Literal["bot", "honor", "deck"]
Reveal = Literal["sealed", "countdown"]
Half = Literal["too_easy", "success"]


@frozen
class Settings:
    deal: Deal = "bot"
    reveal: Reveal = "sealed"
    answer_seconds: int = 30
    clue_seconds: int = 120
    half: Half = "too_easy"
    max_clues: int = 0
    rounds: int = 1
    language: str = "en"
    deck: str = ""  # The name of one of the table's decks. Empty for the house deck.


ALLOWED: dict[str, tuple[str, ...] | range] = {
    "deal": get_args(Deal),
    "reveal": get_args(Reveal),
    "answer_seconds": range(1, 601),
    "clue_seconds": range(3601),
    "half": get_args(Half),
    "max_clues": range(101),
    "rounds": range(1, MOST_ROUNDS + 1),
}
TIMERS = ("answer_seconds", "clue_seconds")


def changed(settings: Settings, values: Mapping[str, str | int]) -> Settings:
    """For values that people typed, which mypy cannot check, and so `ALLOWED` does."""
    assert all(value in ALLOWED[key] for key, value in values.items())
    return Settings(**{**attrs.asdict(settings), **values})


def differences(settings: Settings, usual: Settings) -> dict[str, str | int]:
    return {
        key: value for key, value in attrs.asdict(settings).items() if value != getattr(usual, key)
    }
