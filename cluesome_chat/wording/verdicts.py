"""The wording of a reveal, and of the scores."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from cluesome_chat.game import events, hosting, scoring
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.scoring import Outcome, Verdict
from cluesome_chat.game.settings import LONGEST_PAPER_LINE, LONGEST_SLIP
from cluesome_chat.game.state import Answer, Game
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.text import (
    Field,
    Text,
    counted,
    entries,
    listed,
    own,
    plural,
    sentences,
    shortened,
    text,
)

_ONLOOKERS_NAMED = 3


Totals = Mapping[SeatId, int]


def reveal_forms(verdict: Verdict, names: PlayerNames, totals: Totals) -> list[list[Text]]:
    """The whole reveal, then forms with ever less of the wrong answers."""
    return [reveal(verdict, names, totals, longest) for longest in (LONGEST_SLIP, 24, 8, 0)]


def reveal(
    verdict: Verdict, names: PlayerNames, totals: Totals, longest: int = LONGEST_SLIP
) -> list[Text]:
    """Word a reveal. Wrong answers are cut to `longest` characters, or at 0 only counted."""
    headline = _headline(verdict)
    if verdict.slip is not None:
        headline = sentences(headline, text("It was *{slip}*.", slip=verdict.slip))
    lines, has_answers = [headline], verdict.outcome not in (Outcome.FOUL, Outcome.VOID)
    if has_answers and verdict.withheld:
        lines.append(text("I show no guesses, since one of them could give the slip away."))
    elif has_answers:
        lines += _answers(verdict, names, longest)
    if verdict.points:
        lines.append(text("Points:{points}", points=entries(_points(verdict, names, totals), ", ")))
    return lines


def _headline(verdict: Verdict) -> Text:
    right, total = sum(answer.right for answer in verdict.answers), len(verdict.guessers)
    match verdict.outcome:
        case Outcome.CLUESOME:
            return text("*Cluesome!*")
        case Outcome.SUCCESS:
            return text("*Success:* {right} of {total}.", right=right, total=total)
        case Outcome.TOO_HARD:
            return text("*Too hard:* {right} of {total}.", right=right, total=total)
        case Outcome.TOO_EASY:
            return text("*Too easy:* {right} of {total}.", right=right, total=total)
        case Outcome.FOUL:
            return text("*Foul.*")
        case Outcome.VOID:
            return text("*Void:* nothing scores.")


def _answers(verdict: Verdict, names: PlayerNames, longest: int) -> Iterator[Text]:
    answers = verdict.answers
    if exact := [_solver(answer, names) for answer in answers if answer.exact]:
        yield counted("Right: {players}.", len(exact), players=listed(exact))
    if accepted := _accepted(answers, names):
        yield accepted
    wrong = [answer for answer in answers if not answer.right]
    if wrong and not longest:
        yield plural(
            "I have no room to show {count} wrong answer.",
            "I have no room to show {count} wrong answers.",
            len(wrong),
        )
    elif wrong and len(wrong) == len(answers):
        yield text("Guesses:{answers}", answers=entries(_grouped(wrong, names, longest)))
    elif wrong:
        yield text("Wrong:{answers}", answers=entries(_grouped(wrong, names, longest)))
    answered = {answer.seat for answer in answers}
    if silent := [seat for seat in verdict.guessers if seat not in answered]:
        yield counted("No answer: {players}.", len(silent), players=names.each(silent))


def _accepted(answers: Iterable[Answer], names: PlayerNames) -> Text:
    groups = _grouped((each for each in answers if each.accepted), names, LONGEST_PAPER_LINE)
    return counted("Accepted:{answers}", len(groups), answers=entries(groups)) if groups else ()


def ruled(event: events.Ruled, names: PlayerNames, totals: Totals) -> list[Text]:
    """Word a ruling: the whole reveal again or, if the outcome stands, only the changed points."""
    new, old = event.verdict, event.before
    if old is None or (old.outcome, old.slip) != (new.outcome, new.slip):
        return [_ruling(event, names), *reveal(new, names, totals)]
    changes = Counter(new.points)
    changes.subtract(old.points)
    gains = entries((_gain(seat, n, names, totals) for seat, n in changes.items() if n), ", ")
    accepted = _accepted((answer for answer in new.answers if answer not in old.answers), names)
    news = accepted if event.ruling == "accept" and accepted else _ruling(event, names)
    return [sentences(news, text("Points:{points}", points=gains) if gains else ())]


def _ruling(event: events.Ruled, names: PlayerNames) -> Text:
    count, name = len(event.about), names.each(event.about)
    match event.ruling:
        case "accept":
            return plural(
                "{name}'s answer is accepted, so the clue is scored afresh.",
                "The answers of {name} are accepted, so the clue is scored afresh.",
                count,
                name=name,
            )
        case "reject":
            return plural(
                "{name}'s answer is rejected after all, so the clue is scored afresh.",
                "The answers of {name} are rejected after all, so the clue is scored afresh.",
                count,
                name=name,
            )
        case "late":
            return text(
                "{name}'s answer was sent in time but delayed, so the clue is scored afresh.",
                name=name,
            )
        case "foul" | "void":
            return text("{name}'s clue is ruled out.", name=name)


def onlookers_right(onlookers: Sequence[str]) -> Text:
    names, others = listed(onlookers[:_ONLOOKERS_NAMED]), len(onlookers) - _ONLOOKERS_NAMED
    if others > 0:
        news = counted(
            "Among those watching, {names} and {count} more got it.", others, names=names
        )
    else:
        news = counted("Among those watching, {names} got it.", len(onlookers), names=names)
    return sentences(news, text("To score, type !join."))


def game_over(event: events.GameOver, game: Game, names: PlayerNames) -> list[Text]:
    deserted = event.cause == "deserted"
    if not event.scores:
        if deserted:
            closed = text("*Game over*: the lobby is closed, as nobody made a move.")
        else:
            closed = text("*Game over*: the lobby is closed.")
        return [sentences(closed, text("Type !join to open another."))]
    result = _result(event.scores, game, names)
    if event.cause == "corrected":
        return [sentences(text("That changes the final result."), result)]
    over = text("*Game over*, as nobody made a move.") if deserted else text("*Game over*.")
    if not game.clues:
        return [sentences(over, text("Type !again for a new game."))]
    offer = text("Type !more for another round, or !again for a new game.")
    if hosting.was_cut_short(game):
        offer = text("Type !more to play the rest of the round, or !again for a new game.")
    return [sentences(over, result), offer]


def results_link(url: str) -> Text:
    return text("The results are at {url}", url=own(url))


def scores(game: Game, names: PlayerNames) -> Text:
    rows = _standings(scoring.standings(game), names)
    if game.over:
        return text("Last game's scores:{scores}", scores=rows)
    return text("Scores:{scores}", scores=rows)


def winners(scores: dict[SeatId, int], names: PlayerNames) -> Text:
    *seats, last = scoring.winners(scores)
    others, name, score = names.each(seats), names[last], scores[last]
    if others:
        return counted(
            "{others} and {name} share the win with {count}.", score, others=others, name=name
        )
    return counted("{name} wins with {count}.", score, name=name)


def leaders(scores: dict[SeatId, int], names: PlayerNames) -> Text:
    *seats, last = scoring.winners(scores)
    others, name, score = names.each(seats), names[last], scores[last]
    if others:
        return counted(
            "{others} and {name} share the lead with {count}.", score, others=others, name=name
        )
    return counted("{name} leads with {count}.", score, name=name)


def _result(scores: dict[SeatId, int], game: Game, names: PlayerNames) -> Text:
    best = scoring.winners(scores)
    rest = _standings({seat: n for seat, n in scores.items() if seat not in best}, names)
    top = winners(scores, names) if game.phase is Phase.FINISHED else leaders(scores, names)
    return (*top, *rest)


def _standings(scores: dict[SeatId, int], names: PlayerNames) -> Text:
    rows = [text("{name} {score}", name=names[seat], score=n) for seat, n in scores.items()]
    return entries(rows, ", ")


def _solver(answer: Answer, names: PlayerNames) -> Field:
    return text("{name} (bet)", name=names[answer.seat]) if answer.bet else names[answer.seat]


def _grouped(answers: Iterable[Answer], names: PlayerNames, longest: int) -> list[Text]:
    groups = []
    for group in scoring.alike(answers):
        who = listed(
            text("{name} bet", name=names[a.seat]) if a.bet else names[a.seat] for a in group
        )
        groups.append(text("{answer} ({who})", answer=shortened(group[0].text, longest), who=who))
    return groups


def _points(verdict: Verdict, names: PlayerNames, totals: Totals) -> Iterator[Text]:
    for seat, points in sorted(verdict.points.items(), key=lambda entry: -entry[1]):
        gain = _gain(seat, points, names, totals)
        if seat == verdict.giver and verdict.outcome is Outcome.CLUESOME:
            yield text("{gain} (clue -1, cluesome +3)", gain=gain)
        elif seat == verdict.giver:
            yield text("{gain} (clue)", gain=gain)
        elif seat == verdict.author:
            yield text("{gain} (author)", gain=gain)
        else:
            yield gain


def _gain(seat: SeatId, points: int, names: PlayerNames, totals: Totals) -> Text:
    name, signed = names[seat], own(f"{points:+}")
    if seat not in totals:
        return text("{name} {points}", name=name, points=signed)
    return text("{name} {points} making {total}", name=name, points=signed, total=totals[seat])
