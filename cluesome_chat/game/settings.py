"""A table's settings with their allowed values, and the game's fixed limits."""

from collections.abc import Mapping
from typing import Literal, get_args

import attrs
from attrs import frozen

from cluesome_chat import languages

HAND_SIZE = 4
FEWEST_PLAYERS = 5  # With fewer, no clue can be a success.
FEWEST_PLAYERS_WITH_DECK = 4  # No author sits out.
BEST_SIZES = range(7, 21)
MOST_PLAYERS = 50
MOST_SEATS = 200  # Leavers' seats are kept, so they need a bound too.
FEWEST_GUESSERS = 3
LONGEST_SLIP = 80
LONGEST_CLUE = 1000
LONGEST_PAPER_LINE = 200
MOST_PAPER_LINES = 8
MOST_UNDEALT = 12
MOST_ROUNDS = 20
MOST_ONLOOKERS = 50

LAST_CALL_SECONDS = 10
AFTERTHOUGHT_SECONDS = 2.5  # Time to add a bet once every answer is in.
GO_SECONDS = 5
LONGEST_WAIT_SECONDS = 10  # For a slow link, before the reveal and again after it.
RESEND_SECONDS = 6
STOP_REMINDER_SECONDS = 15
DECK_SUGGESTION_SECONDS = 20
HOST_PATIENCE_SECONDS = 120
ABSENT_GIVER_SECONDS = 120  # For a giver who is away, at a table that has no clock for givers.
JUDGE_NAMED_SECONDS = 3  # A shorter wait for the judge needs no explaining.


Deal = Literal["bot", "honor", "deck"]
Reveal = Literal["sealed", "countdown"]
Half = Literal["too_easy", "success"]
Matching = Literal["exact", "loose"]
PaceName = Literal["live", "slow"]


@frozen
class Settings:
    deal: Deal = "bot"
    reveal: Reveal = "sealed"
    answer_seconds: int = 30
    clue_seconds: int = 120
    judge_seconds: int = 15
    match: Matching = "exact"
    pace: PaceName = "live"
    slow_seconds: int = 24 * 3600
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
    "judge_seconds": range(301),
    "match": get_args(Matching),
    "pace": get_args(PaceName),
    "slow_seconds": range(10, 7 * 24 * 3600 + 1),
    "half": get_args(Half),
    "max_clues": range(101),
    "rounds": range(1, MOST_ROUNDS + 1),
    "language": languages.available(),
}
TIMERS = ("answer_seconds", "clue_seconds", "judge_seconds", "slow_seconds")
# These need the players to be in one room, at the same time.
NEEDS_COMPANY = {"deal": "honor", "reveal": "countdown"}


def changed(settings: Settings, values: Mapping[str, str | int]) -> Settings:
    """Return the settings with these values, which `ALLOWED` checks since mypy cannot."""
    assert all(key == "deck" or value in ALLOWED[key] for key, value in values.items())
    return Settings(**{**attrs.asdict(settings), **values})


def conflict(settings: Settings) -> tuple[str, str] | None:
    """The key and value of a setting that cannot go with the slow pace, if that is chosen."""
    clashes = (entry for entry in NEEDS_COMPANY.items() if getattr(settings, entry[0]) == entry[1])
    return next(clashes, None) if settings.pace == "slow" else None


def differences(settings: Settings, usual: Settings) -> dict[str, str | int]:
    return {
        key: value for key, value in attrs.asdict(settings).items() if value != getattr(usual, key)
    }
