"""The wording of a reveal, and of the scores."""

from collections.abc import Iterable, Sequence

from cluesome_chat.chat.speech import Text, listed, text
from cluesome_chat.game import scoring
from cluesome_chat.game.matching import key
from cluesome_chat.game.scoring import Outcome, Verdict
from cluesome_chat.game.state import Answer

_HEADLINES = {
    Outcome.CLUESOME: "*Cluesome!*",
    Outcome.SUCCESS: "*Success:* {} of {}.",
    Outcome.TOO_HARD: "*Too hard:* {} of {}.",
    Outcome.TOO_EASY: "*Too easy:* {} of {}.",
    Outcome.FOUL: "*Foul.*",
    Outcome.VOID: "*Void:* nothing scores.",
}


def reveal(verdict: Verdict, names: Sequence[str]) -> list[Text]:
    right = [answer for answer in verdict.answers if answer.right]
    headline = text(_HEADLINES[verdict.outcome], len(right), len(verdict.guessers))
    if verdict.slip is not None:
        headline += text(" It was {}.", verdict.slip)
    parts: dict[str, Text] = {}
    if verdict.outcome not in (Outcome.FOUL, Outcome.VOID):
        answered = {answer.seat for answer in verdict.answers}
        exact = (answer for answer in right if answer.exact)
        wrong = (answer for answer in verdict.answers if not answer.right)
        parts = {
            "Right": listed(text("{}" + " (bet)" * a.bet, names[a.seat]) for a in exact),
            "Accepted": _grouped((answer for answer in right if answer.accepted), names),
            "Wrong" if right else "Guesses": _grouped(wrong, names),
            "No answer": listed(names[seat] for seat in verdict.guessers if seat not in answered),
        }
    parts["Points"] = _points(verdict, names)
    return [headline, *(text(title + ": {}.", part) for title, part in parts.items() if part)]


def alike(answers: Iterable[Answer]) -> list[list[Answer]]:
    """Answers grouped by what they say, the most popular first."""
    groups: dict[str, list[Answer]] = {}
    for answer in answers:
        groups.setdefault(key(answer.text), []).append(answer)
    return sorted(groups.values(), key=len, reverse=True)


def standings(scores: dict[int, int], names: Sequence[str]) -> Text:
    return listed(text("{} {}", names[seat], score) for seat, score in scores.items())


def winners(scores: dict[int, int], names: Sequence[str]) -> Text:
    *others, last = scoring.winners(scores)
    if others:
        shared = listed(names[seat] for seat in others)
        return text("{} and {} share the win with {}.", shared, names[last], scores[last])
    return text("{} wins with {}.", names[last], scores[last])


def _grouped(answers: Iterable[Answer], names: Sequence[str]) -> Text:
    entries = []
    for group in alike(answers):
        who = listed(text("{}" + " bet" * answer.bet, names[answer.seat]) for answer in group)
        entries.append(text("{} ({})", group[0].text, who))
    return listed(entries, "; ")


def _points(verdict: Verdict, names: Sequence[str]) -> Text:
    reasons = {verdict.author: " (author)", verdict.giver: " (clue)"}
    if verdict.outcome is Outcome.CLUESOME:
        reasons[verdict.giver] = (
            f" (clue {scoring.CLUE_POINTS:+}, cluesome {scoring.CLUESOME_POINTS:+})"
        )
    best_first = sorted(verdict.points.items(), key=lambda entry: -entry[1])
    return listed(text(f"{{}} {n:+}{reasons.get(seat, '')}", names[seat]) for seat, n in best_first)
