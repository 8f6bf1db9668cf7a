"""Games as the public JSON format. It is built from verdicts, so it holds no secret."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from cluesome_chat.chat.names import labels
from cluesome_chat.chat.party import Party
from cluesome_chat.game import scoring


def document(parties: Iterable[Party]) -> dict[str, Any]:
    return {"format": 1, "games": [describe(party) for party in parties]}


def describe(party: Party) -> dict[str, Any]:
    game, names = party.game, labels(party.players)
    return {
        "id": party.id,
        "rooms": list(party.rooms),
        "state": "playing" if game.under_way else game.phase.value,
        "started": datetime.fromtimestamp(party.started, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "players": [{"name": names[s], "score": n} for s, n in scoring.standings(game).items()],
        "clues": [_clue(scoring.verdict(game, clue), names) for clue in game.clues],
    }


def _clue(verdict: scoring.Verdict, names: list[str]) -> dict[str, Any]:
    return {
        "giver": names[verdict.giver],
        "author": names[verdict.author],
        "clue": verdict.text,
        "slip": verdict.slip,
        "outcome": verdict.outcome.value,
        "answers": [
            {"player": names[a.seat], "text": a.text, "bet": a.bet, "correct": a.right}
            for a in verdict.answers
        ],
        "points": {names[seat]: points for seat, points in verdict.points.items()},
    }
