"""The question to the judge about doubtful papers. `rulings.py` takes the reply."""

from collections.abc import Collection, Sequence

from attrs import evolve

from cluesome_chat.game import events, papers, scoring
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.matching import key
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.state import Answer, Clue, Doubt, Game, Paper
from cluesome_chat.game.step import Step


def judge_of(game: Game, clue: Clue) -> SeatId:
    author = game.slips[clue.slip].author
    return clue.giver if author is None else author


def is_asked(game: Game, seat: SeatId) -> bool:
    clue = game.closed_clue
    return bool(in_question(game)) and clue is not None and seat == judge_of(game, clue)


def in_question(game: Game) -> list[SeatId]:
    return [seat for doubt in game.question for seat in doubt.seats]


def was_asked_of_clue_before(game: Game, seat: SeatId | None) -> set[SeatId]:
    """The guessers whom this judge left in doubt on the clue before `closed_clue`."""
    before = game.clues[-1:] if game.phase is Phase.JUDGING else game.clues[-2:-1]
    theirs = (clue for clue in before if seat == judge_of(game, clue))
    return {answer.seat for clue in theirs for answer in clue.answers if answer.in_doubt}


def left_a_doubt(game: Game, seat: SeatId) -> bool:
    """Whether they judged one of the last two clues, and left a paper of it unaccepted."""
    theirs = (clue for clue in game.clues[-2:] if seat == judge_of(game, clue))
    return any(answer.in_doubt for clue in theirs for answer in clue.answers)


def doubts(written: Sequence[Paper], answers: Sequence[Answer]) -> tuple[Doubt, ...]:
    """Group alike doubtful papers. Each shows its closest line, its answer and its last line."""
    nearest = {answer.seat: answer.nearest for answer in answers if answer.in_doubt}
    alike: dict[object, Doubt] = {}
    for paper in (paper for paper in written if paper.seat in nearest):
        lines = [line for line in paper.lines if line.kind not in ("list", "preparing")]
        last_answer = [line.text for line in lines if line.kind in papers.ANSWERS][-1:]
        chosen = {nearest[paper.seat], *last_answer, lines[-1].text}
        latest_first = dict.fromkeys(line.text for line in reversed(lines) if line.text in chosen)
        shown = tuple(reversed(latest_first))
        likeness = tuple(map(key, shown)), len(lines)
        same = alike.get(likeness, Doubt((), shown, len(lines)))
        alike[likeness] = evolve(same, seats=(*same.seats, paper.seat))
    return tuple(alike.values())


def withdraw(step: Step, seats: Collection[SeatId]) -> None:
    """Take these papers out of the question. Their entries stay, so that no letter changes."""
    left = (
        evolve(doubt, seats=tuple(seat for seat in doubt.seats if seat not in seats))
        for doubt in step.game.question
    )
    step.game = evolve(step.game, question=tuple(left))


def question(game: Game, now: float) -> events.Asked:
    clue = game.closed_clue
    assert clue is not None
    slip = game.slips[clue.slip].text
    seconds = game.seconds_left(now) if game.phase is Phase.JUDGING else 0
    return events.Asked(judge_of(game, clue), slip, game.question, seconds, game.prompts)


def ask(step: Step) -> None:
    if in_question(step.game):
        asked = question(step.game, step.now)
        if not step.seat(asked.seat).left:
            step.emit(asked)


def is_worth_waiting(game: Game) -> bool:
    """Whether the judge is there, and their ruling could change the running clue's outcome."""
    clue = game.running
    assert clue is not None
    at_best = with_verdict(clue, with_the_same_answers(clue, in_question(game)), accepted=True)
    could_change = scoring.outcome(game, at_best) is not scoring.outcome(game, clue)
    return could_change and game.pace.judging > 0 and judge_of(game, clue) in game.present


def with_the_same_answers(clue: Clue, guessers: Collection[SeatId]) -> list[SeatId]:
    """These guessers, and everyone whose answer is the line that a ruling on them would count."""
    named = [answer for answer in clue.answers if answer.seat in guessers and not answer.exact]
    lines = {key(answer.nearest_reading or answer.text) for answer in named}
    wrong = (answer for answer in clue.answers if not answer.exact)
    return [answer.seat for answer in wrong if answer in named or key(answer.text) in lines]


def was_accepted(clue: Clue, delayed: Answer) -> bool:
    """Whether the judge has already accepted the text of this delayed answer."""
    accepted = [old for old in clue.answers if old.accepted]
    own = {key(old.text) for old in accepted if old.seat == delayed.seat}
    return key(delayed.text) in own | {key(old.nearest_reading or old.text) for old in accepted}


def with_verdict(clue: Clue, seats: Collection[SeatId], accepted: bool) -> Clue:
    answers = (evolve(a, accepted=accepted) if a.seat in seats else a for a in clue.answers)
    return evolve(clue, answers=tuple(answers))
