"""The pace of a game: how long each clock runs, and who counts as present.

The rules ask `Game.pace` for these, and never ask whether a game is live or slow.
"""

import functools

from attrs import frozen

from cluesome_chat.game.settings import LAST_CALL_SECONDS, Settings

_HOUR = 3600
_WEEK = 7 * 24 * _HOUR
_WARNING_SECONDS = 300


@frozen
class Timer:
    seconds: float = 0  # With 0, there is no time limit.
    reminder: float = 0  # How many seconds are left at the reminder. With 0, there is none.


@frozen
class Pace:
    lobby: Timer  # From when enough are ready until the game starts by itself.
    writing: Timer
    giving: Timer
    answering: Timer
    judging: float  # The longest that a reveal waits for the judge.
    reaching_judge: float  # The same, while the question has not been sent.
    appeals: float  # How long rulings stay open after the game.
    closing: float  # How long an idle game lasts.
    warning: float  # How long before closing the table is warned.
    silent_clues: int  # This many unanswered clues in a row make a guesser away.
    offline_is_away: bool
    needs_host: bool  # Play pauses for the host when nobody answers.
    keeps_deadline: bool  # An interruption leaves the deadline, and does not restart the clock.
    in_private: bool  # Clues are prepared, and players are told what they owe, in private.


@functools.lru_cache(maxsize=64)
def pace_of(settings: Settings) -> Pace:
    return _slow(settings.slow_seconds) if settings.pace == "slow" else _live(settings)


def _live(settings: Settings) -> Pace:
    has_last_call = settings.answer_seconds >= 1.5 * LAST_CALL_SECONDS
    return Pace(
        lobby=Timer(),
        writing=Timer(settings.clue_seconds),
        giving=Timer(settings.clue_seconds, settings.clue_seconds / 2),
        answering=Timer(settings.answer_seconds, LAST_CALL_SECONDS if has_last_call else 0),
        judging=settings.judge_seconds,
        reaching_judge=5,
        appeals=120,
        closing=_HOUR,
        warning=_WARNING_SECONDS,
        silent_clues=2,
        offline_is_away=True,
        needs_host=True,
        keeps_deadline=False,
        in_private=False,
    )


def _slow(seconds: int) -> Pace:
    quarter = seconds / 4
    timer = Timer(seconds, quarter)
    return Pace(
        lobby=timer,
        writing=timer,
        giving=timer,
        answering=timer,
        judging=quarter,
        reaching_judge=quarter,
        appeals=seconds,
        closing=max(_WEEK, 7 * seconds),
        warning=max(_WARNING_SECONDS, quarter),
        silent_clues=3,
        offline_is_away=False,
        needs_host=False,
        keeps_deadline=True,
        in_private=True,
    )
