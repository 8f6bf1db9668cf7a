"""Games as the public JSON format. It is built from verdicts, so it holds no secret."""

import json
import textwrap
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from cluesome_chat.game import scoring
from cluesome_chat.match import Match
from cluesome_chat.wording.labels import labels


def chunks(matches: Iterable[Match]) -> Iterator[str]:
    """The document a game at a time, so that memory does not grow with the history."""
    yield '{\n  "format": 1,\n  "games": ['
    separator = "\n"
    for match in matches:
        yield separator + textwrap.indent(json.dumps(describe(match), indent=2), "    ")
        separator = ",\n"
    yield "\n  ]\n}\n"


def describe(match: Match) -> dict[str, Any]:
    game, names = match.game, labels(match.players)
    return {
        "id": match.id,
        "rooms": list(match.rooms),
        "state": "playing" if game.under_way else game.phase.value,
        "started": datetime.fromtimestamp(match.started, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "players": [{"name": names[s], "score": n} for s, n in scoring.standings(game).items()],
        "clues": [_clue(scoring.verdict(game, clue), names) for clue in game.clues],
    }


def _clue(verdict: scoring.Verdict, names: list[str]) -> dict[str, Any]:
    return {
        "giver": names[verdict.giver],
        "author": "(house)" if verdict.author is None else names[verdict.author],
        "clue": verdict.text,
        "slip": verdict.slip,
        "outcome": verdict.outcome.value,
        "answers": [
            {"player": names[a.seat], "text": a.text, "bet": a.bet, "correct": a.right}
            for a in verdict.answers
        ],
        "points": {names[seat]: points for seat, points in verdict.points.items()},
    }
