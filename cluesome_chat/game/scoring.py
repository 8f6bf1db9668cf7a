"""Outcomes and points. They are always worked out from the clue records, never stored."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum

from attrs import evolve, frozen

from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.matching import key
from cluesome_chat.game.state import Answer, Clue, Game

AUTHOR_POINTS = 1
CLUE_POINTS = -1
CLUESOME_POINTS = 3
SOLVER_POINTS = 1


class Outcome(Enum):
    CLUESOME = "cluesome"
    SUCCESS = "success"
    TOO_HARD = "too_hard"
    TOO_EASY = "too_easy"
    FOUL = "foul"
    VOID = "void"

    @property
    def passes_turn(self) -> bool:
        return self in (Outcome.CLUESOME, Outcome.SUCCESS)


@frozen
class Verdict:
    """The public result of a clue, with no secrets in it."""

    giver: SeatId
    author: SeatId | None
    text: str
    slip: str | None
    outcome: Outcome
    guessers: tuple[SeatId, ...]
    answers: tuple[Answer, ...]
    withheld: bool  # A guess may give the secret slip away, so `answers` is empty.
    points: dict[SeatId, int]


def outcome(game: Game, clue: Clue) -> Outcome:
    right = sum(answer.right for answer in clue.answers)
    if clue.ruling:
        return Outcome(clue.ruling)
    if right == 0:
        return Outcome.TOO_HARD
    if right == 1:
        return Outcome.CLUESOME
    if right <= most_right_for_success(game, len(clue.guessers)):
        return Outcome.SUCCESS
    return Outcome.TOO_EASY


def points(game: Game, clue: Clue) -> dict[SeatId, int]:
    result = outcome(game, clue)
    if result is Outcome.VOID:
        return {}
    cluesome = result is Outcome.CLUESOME
    earned = {clue.giver: CLUE_POINTS + (CLUESOME_POINTS if cluesome else 0)}
    author = game.slips[clue.slip].author
    if clue.first_for_slip and author is not None:
        earned[author] = AUTHOR_POINTS
    if result is Outcome.FOUL:
        return earned
    for answer in clue.answers:
        if answer.right:
            earned[answer.seat] = (2 if answer.bet else 1) + (SOLVER_POINTS if cluesome else 0)
        elif answer.bet:
            earned[answer.seat] = -1
    return earned


def verdict(game: Game, clue: Clue) -> Verdict:
    slip = game.slips[clue.slip]
    withheld = not slip.shown_in_round and any(answer.in_doubt for answer in clue.answers)
    published = () if withheld else map(_as_published, clue.answers)
    return Verdict(
        giver=clue.giver,
        author=slip.author,
        text=clue.text,
        slip=slip.text if slip.shown_in_round else None,
        outcome=outcome(game, clue),
        guessers=clue.guessers,
        answers=tuple(answer for answer in published if answer.text),
        withheld=withheld,
        points=points(game, clue),
    )


def standings(game: Game) -> dict[SeatId, int]:
    """Every player's score, highest first."""
    scores = Counter(dict.fromkeys(sorted(game.players), 0))
    for clue in game.clues:
        scores.update(points(game, clue))
    return dict(scores.most_common())


def winners(scores: dict[SeatId, int]) -> list[SeatId]:
    best = max(scores.values(), default=0)
    return [seat for seat, score in scores.items() if score == best]


def alike(answers: Iterable[Answer]) -> list[list[Answer]]:
    """Answers grouped by what they say, the most popular first."""
    groups: dict[str, list[Answer]] = {}
    for answer in answers:
        groups.setdefault(key(answer.text), []).append(answer)
    return sorted(groups.values(), key=len, reverse=True)


def most_right_for_success(game: Game, guessers: int) -> int:
    return guessers // 2 if game.settings.half == "success" else (guessers - 1) // 2


def _as_published(answer: Answer) -> Answer:
    """An accepted paper shows its line nearest the slip, and any other only its answer."""
    if not answer.nearest:
        return answer
    text = answer.nearest if answer.accepted else answer.text
    return evolve(answer, text=text, nearest="", nearest_reading="")
