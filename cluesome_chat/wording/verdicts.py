"""The wording of a reveal, and of the scores."""

from collections.abc import Iterable

from cluesome_chat.game import events, scoring
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.scoring import Outcome, Verdict
from cluesome_chat.game.state import Answer, Game
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.text import Text, listed, own, sentences, text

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
    "foul": "{name}'s clue is ruled out.",
    "void": "{name}'s clue is ruled out.",
}


def reveal(verdict: Verdict, names: PlayerNames) -> list[Text]:
    right = [answer for answer in verdict.answers if answer.right]
    headline = text(_HEADLINES[verdict.outcome], right=len(right), guessers=len(verdict.guessers))
    if verdict.slip is not None:
        headline = sentences(headline, text("It was {slip}.", slip=verdict.slip))
    parts: dict[str, Text] = {}
    if verdict.outcome not in (Outcome.FOUL, Outcome.VOID):
        answered = {answer.seat for answer in verdict.answers}
        wrong = _grouped((answer for answer in verdict.answers if not answer.right), names)
        parts = {
            "Right: {list}.": listed(_solver(answer, names) for answer in right if answer.exact),
            "Accepted: {list}.": _grouped((answer for answer in right if answer.accepted), names),
            "Wrong: {list}." if right else "Guesses: {list}.": wrong,
            "No answer: {list}.": names.each(s for s in verdict.guessers if s not in answered),
        }
    parts["Points: {list}."] = _points(verdict, names)
    return [headline, *(text(template, list=part) for template, part in parts.items() if part)]


def ruled(event: events.Ruled, names: PlayerNames) -> list[Text]:
    return [text(_RULINGS[event.ruling], name=names[event.about]), *reveal(event.verdict, names)]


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
    return [sentences(over, result), text("Type !again for another.")]


def scores(game: Game, names: PlayerNames) -> Text:
    template = "Last game's scores: {scores}." if game.over else "Scores: {scores}."
    return text(template, scores=_standings(scoring.standings(game), names))


def winners(scores: dict[SeatId, int], names: PlayerNames) -> Text:
    *others, last = scoring.winners(scores)
    if others:
        template = "{others} and {name} share the win with {score}."
    else:
        template = "{name} wins with {score}."
    return text(template, others=names.each(others), name=names[last], score=scores[last])


def _result(scores: dict[SeatId, int], game: Game, names: PlayerNames) -> Text:
    if game.phase is Phase.ABANDONED:
        return text("Scores: {scores}.", scores=_standings(scores, names))
    best = scoring.winners(scores)
    rest = _standings({seat: n for seat, n in scores.items() if seat not in best}, names)
    return sentences(winners(scores, names), text("{scores}.", scores=rest) if rest else ())


def _standings(scores: dict[SeatId, int], names: PlayerNames) -> Text:
    return listed(text("{name} {score}", name=names[s], score=n) for s, n in scores.items())


def _solver(answer: Answer, names: PlayerNames) -> Text:
    return text("{name} (bet)" if answer.bet else "{name}", name=names[answer.seat])


def _grouped(answers: Iterable[Answer], names: PlayerNames) -> Text:
    entries = []
    for group in scoring.alike(answers):
        who = listed(text("{name} bet" if a.bet else "{name}", name=names[a.seat]) for a in group)
        entries.append(text("{answer} ({who})", answer=group[0].text, who=who))
    return listed(entries, "; ")


def _points(verdict: Verdict, names: PlayerNames) -> Text:
    templates = {
        verdict.author: "{name} {points} (author)",
        verdict.giver: "{name} {points} (clue)",
    }
    if verdict.outcome is Outcome.CLUESOME:
        templates[verdict.giver] = "{name} {points} (clue -1, cluesome +3)"
    best_first = sorted(verdict.points.items(), key=lambda entry: -entry[1])
    return listed(
        text(templates.get(seat, "{name} {points}"), name=names[seat], points=own(f"{points:+}"))
        for seat, points in best_first
    )
