"""A match as named pieces of JSON, so that a move rewrites only the pieces it changed."""

import json
from collections.abc import Iterator, Mapping

import cattrs
from attrs import evolve

from cluesome_chat.match import Match

_converter = cattrs.Converter(forbid_extra_keys=True)


class Unreadable(Exception):
    """It does not say what was wrong, since that could quote a slip."""


def changed_pieces(before: Match | None, match: Match) -> Iterator[tuple[str, str]]:
    """State is frozen, so what is still the same object has not changed."""
    old = _bulk(before) if before else {}
    for name, piece in _bulk(match).items():
        if old.get(name) is not piece:
            yield name, _dump(piece)
    game = evolve(match.game, seats=(), slips=(), clues=())
    yield "party", _dump(evolve(match, players=(), game=game))


def assemble(pieces: Mapping[str, str]) -> Match:
    try:
        parsed = {name: json.loads(piece) for name, piece in pieces.items()}
        match = parsed.pop("party")
        match["players"] = parsed.pop("players")
        match["game"]["seats"], match["game"]["slips"] = parsed.pop("seats"), parsed.pop("slips")
        match["game"]["clues"] = [parsed[f"clue {n}"] for n in range(len(parsed))]
        return _converter.structure(match, Match)
    except (ValueError, LookupError, TypeError, cattrs.BaseValidationError):
        raise Unreadable from None


def _bulk(match: Match) -> dict[str, object]:
    game = match.game
    clues = {f"clue {number}": clue for number, clue in enumerate(game.clues)}
    return {"players": match.players, "seats": game.seats, "slips": game.slips, **clues}


def _dump(piece: object) -> str:
    return json.dumps(_converter.unstructure(piece), separators=(",", ":"))
