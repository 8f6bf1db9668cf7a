"""A guesser's paper: which answer its lines amount to, and how it is marked.

Nothing said before the clock closes may depend on the slip, so only `marked` looks at it.
"""

from collections.abc import Sequence

from attrs import evolve

from cluesome_chat.game import doubts
from cluesome_chat.game.matching import is_slip
from cluesome_chat.game.refusals import Reason, require
from cluesome_chat.game.settings import LONGEST_SLIP, MOST_PAPER_LINES, Settings
from cluesome_chat.game.state import Answer, Paper, PaperLine, Reading

Lines = tuple[PaperLine, ...]
ANSWERS = ("answer", "correction")
BETS = ("bet", "no_bet")


def extended(lines: Lines, line: PaperLine) -> Lines:
    """Append a line, unless it repeats the last. A full paper drops a line, but not its answer."""
    require_fit(line)
    if lines and evolve(lines[-1], source=line.source) == line:
        return lines
    lines = (*lines, line)
    if len(lines) <= MOST_PAPER_LINES:
        return lines
    less_one = ((*lines[:place], *lines[place + 1 :]) for place in range(len(lines)))
    return next(shorter for shorter in less_one if readings(shorter) == readings(lines))


def require_fit(line: PaperLine) -> None:
    if line.kind in ANSWERS:
        require(len(line.readings[0].text) <= LONGEST_SLIP, Reason.ANSWER_TOO_LONG)


def readings(lines: Sequence[PaperLine]) -> tuple[Reading, ...]:
    """The readings of the last answer, with any bet. With no answer, those of the last line."""
    found: tuple[Reading, ...] = ()
    answered = False
    for line in lines:
        if line.kind == "correction" and answered:
            found = _with_bet(line.readings, found[0].bet)
        elif line.kind in ANSWERS:
            found, answered = line.readings, True
        elif not answered:  # A bet on what is never published could not lose.
            found = _with_bet(line.readings, False)
        elif line.kind in BETS:
            found = _with_bet(found, line.kind == "bet")
    return found


def held(lines: Sequence[PaperLine]) -> Reading | None:
    """The paper's current answer, which the reveal shows if it is wrong."""
    return readings(lines)[0] if any(line.kind in ANSWERS for line in lines) else None


def right_reading(lines: Sequence[PaperLine], slip: str, settings: Settings) -> Reading | None:
    return next((each for each in readings(lines) if is_slip(each.text, slip, settings)), None)


def marked(paper: Paper, slip: str, settings: Settings) -> Answer | None:
    """Mark a paper against the slip. None if it has no answer and nothing close to the slip."""
    if right := right_reading(paper.lines, slip, settings):
        return Answer(paper.seat, right.text, right.bet, exact=True)
    wrong = held(paper.lines) or Reading("")
    answer = Answer(paper.seat, wrong.text, wrong.bet)
    if nearest := doubts.nearest_line(paper.lines, slip):
        return evolve(answer, nearest=nearest.text, nearest_reading=nearest.readings[0].text)
    return answer if answer.text else None


def lines_of(answer: Answer | None) -> Lines:
    """Rebuild a paper's lines from its marked answer, so that a delayed line can be added."""
    if answer is None:
        return ()
    held_line = PaperLine("answer", answer.text, (Reading(answer.text, answer.bet),))
    nearest = PaperLine("question", answer.nearest, (Reading(answer.nearest_reading),))
    lines = (held_line,) if answer.nearest_reading == answer.text else (nearest, held_line)
    return tuple(line for line in lines if line.text)


def _with_bet(found: Sequence[Reading], bet: bool) -> tuple[Reading, ...]:
    return tuple(Reading(reading.text, bet) for reading in found)
