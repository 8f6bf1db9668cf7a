"""The wording of a reveal, and of the scores."""

from collections.abc import Iterable, Iterator, Sequence

from cluesome_chat.game import events, scoring
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.scoring import Outcome, Verdict
from cluesome_chat.game.settings import LONGEST_SLIP
from cluesome_chat.game.state import Answer, Game
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.text import Text, entries, listed, own, sentences, shortened, text

_HEADLINES = {
    Outcome.CLUESOME: "*Cluesome!*",
    Outcome.SUCCESS: "*Success:* {right} of {guessers}.",
    Outcome.TOO_HARD: "*Too hard:* {right} of {guessers}.",
    Outcome.TOO_EASY: "*Too easy:* {right} of {guessers}.",
    Outcome.FOUL: "*Foul.*",
    Outcome.VOID: "*Void:* nothing scores.",
}
_RULINGS: dict[events.Ruling, str] = {
    "accept": "{name}'s answer is accepted, so the clue is scored afresh.",
    "reject": "{name}'s answer is rejected after all, so the clue is scored afresh.",
    "late": "{name}'s answer was sent in time but delayed, so the clue is scored afresh.",
    "foul": "{name}'s clue is ruled out.",
    "void": "{name}'s clue is ruled out.",
}
_RULINGS_ON_SEVERAL: dict[events.Ruling, str] = {
    "accept": "The answers of {name} are accepted, so the clue is scored afresh.",
    "reject": "The answers of {name} are rejected after all, so the clue is scored afresh.",
}
_ONLOOKERS_NAMED = 3


def reveal_forms(verdict: Verdict, names: PlayerNames) -> list[list[Text]]:
    """The whole reveal, then forms with ever less of the wrong answers."""
    return [reveal(verdict, names, longest) for longest in (LONGEST_SLIP, 24, 8, 0)]


def reveal(verdict: Verdict, names: PlayerNames, longest: int = LONGEST_SLIP) -> list[Text]:
    """Wrong answers are cut to `longest` characters. At 0 they are only counted."""
    right = [answer for answer in verdict.answers if answer.right]
    headline = text(_HEADLINES[verdict.outcome], right=len(right), guessers=len(verdict.guessers))
    if verdict.slip is not None:
        headline = sentences(headline, text("It was *{slip}*.", slip=verdict.slip))
    lines = [headline]
    if verdict.outcome not in (Outcome.FOUL, Outcome.VOID):
        lines += _answers(verdict, names, longest)
    if points := _points(verdict, names):
        lines.append(text("Points:{points}", points=entries(points, ", ")))
    return lines


def _answers(verdict: Verdict, names: PlayerNames, longest: int) -> Iterator[Text]:
    answers = verdict.answers
    if exact := [_solver(answer, names) for answer in answers if answer.exact]:
        yield text("Right: {players}.", players=listed(exact))
    if accepted := _grouped([answer for answer in answers if answer.accepted], names, LONGEST_SLIP):
        yield text("Accepted:{answers}", answers=entries(accepted))
    wrong = [answer for answer in answers if not answer.right]
    if wrong and not longest:
        yield text("I have no room to show {count:wrong answer|wrong answers}.", count=len(wrong))
    elif wrong:
        template = "Guesses:{answers}" if len(wrong) == len(answers) else "Wrong:{answers}"
        yield text(template, answers=entries(_grouped(wrong, names, longest)))
    answered = {answer.seat for answer in answers}
    if silent := [seat for seat in verdict.guessers if seat not in answered]:
        yield text("No answer: {players}.", players=names.each(silent))


def ruled(event: events.Ruled, names: PlayerNames) -> list[Text]:
    template = (_RULINGS if len(event.about) == 1 else _RULINGS_ON_SEVERAL)[event.ruling]
    return [text(template, name=names.each(event.about)), *reveal(event.verdict, names)]


def onlookers_right(onlookers: Sequence[str]) -> Text:
    others = len(onlookers) - _ONLOOKERS_NAMED
    if others > 0:
        template = "Among those watching, {names} and {others} more got it."
    else:
        template = "Among those watching, {names} got it."
    news = text(template, names=listed(onlookers[:_ONLOOKERS_NAMED]), others=others)
    return sentences(news, text("To score, type !join."))


def game_over(event: events.GameOver, game: Game, names: PlayerNames) -> list[Text]:
    deserted = event.cause == "deserted"
    if not event.scores:
        if deserted:
            closed = text("*Game over*: the lobby is closed after an hour without a move.")
        else:
            closed = text("*Game over*: the lobby is closed.")
        return [sentences(closed, text("Type !join to open another."))]
    result = _result(event.scores, game, names)
    if event.cause == "corrected":
        return [sentences(text("That changes the final result."), result)]
    over = text("*Game over* after an hour without a move.") if deserted else text("*Game over*.")
    if not game.clues:
        return [sentences(over, text("Type !again for a new game."))]
    return [
        sentences(over, result),
        text("Type !more for another round, or !again for a new game."),
    ]


def scores(game: Game, names: PlayerNames) -> Text:
    template = "Last game's scores:{scores}" if game.over else "Scores:{scores}"
    return text(template, scores=_standings(scoring.standings(game), names))


def winners(scores: dict[SeatId, int], names: PlayerNames) -> Text:
    *others, last = scoring.winners(scores)
    if others:
        template = "{others} and {name} share the win with {score}."
    else:
        template = "{name} wins with {score}."
    return text(template, others=names.each(others), name=names[last], score=scores[last])


def leaders(scores: dict[SeatId, int], names: PlayerNames) -> Text:
    *others, last = scoring.winners(scores)
    template = (
        "{others} and {name} share the lead with {score}."
        if others
        else "{name} leads with {score}."
    )
    return text(template, others=names.each(others), name=names[last], score=scores[last])


def _result(scores: dict[SeatId, int], game: Game, names: PlayerNames) -> Text:
    best = scoring.winners(scores)
    rest = _standings({seat: n for seat, n in scores.items() if seat not in best}, names)
    top = winners(scores, names) if game.phase is Phase.FINISHED else leaders(scores, names)
    return (*top, *rest)


def _standings(scores: dict[SeatId, int], names: PlayerNames) -> Text:
    rows = [text("{name} {score}", name=names[seat], score=n) for seat, n in scores.items()]
    return entries(rows, ", ")


def _solver(answer: Answer, names: PlayerNames) -> Text:
    return text("{name} (bet)" if answer.bet else "{name}", name=names[answer.seat])


def _grouped(answers: Iterable[Answer], names: PlayerNames, longest: int) -> list[Text]:
    groups = []
    for group in scoring.alike(answers):
        who = listed(text("{name} bet" if a.bet else "{name}", name=names[a.seat]) for a in group)
        groups.append(text("{answer} ({who})", answer=shortened(group[0].text, longest), who=who))
    return groups


def _points(verdict: Verdict, names: PlayerNames) -> list[Text]:
    templates = {
        verdict.author: "{name} {points} (author)",
        verdict.giver: "{name} {points} (clue)",
    }
    if verdict.outcome is Outcome.CLUESOME:
        templates[verdict.giver] = "{name} {points} (clue -1, cluesome +3)"
    best_first = sorted(verdict.points.items(), key=lambda entry: -entry[1])
    return [
        text(templates.get(seat, "{name} {points}"), name=names[seat], points=own(f"{points:+}"))
        for seat, points in best_first
    ]
