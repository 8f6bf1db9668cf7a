"""A match as named pieces of JSON, so that a move rewrites only the pieces it changed."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping

import cattrs
from attrs import evolve

from cluesome_chat.match import Match, Player

_converter = cattrs.Converter(forbid_extra_keys=True)


class Unreadable(Exception):
    """It does not say what was wrong, since that could quote a slip."""


def changed_pieces(before: Match | None, match: Match) -> Iterator[tuple[str, str]]:
    """State is frozen, so what is still the same object has not changed."""
    old = _bulk(before) if before else {}
    for name, piece in _bulk(match).items():
        if old.get(name) is not piece:
            yield name, dump(piece)
    game = evolve(match.game, seats=(), slips=(), clues=())
    yield "party", dump(evolve(match, players=(), game=game))


def read_pieces(db: sqlite3.Connection, game: str) -> dict[str, bytes]:
    """As bytes, since SQLite's complaint about damaged text would quote it, slips and all."""
    return dict(db.execute("SELECT name, CAST(json AS BLOB) FROM pieces WHERE game = ?", [game]))


def assemble(pieces: Mapping[str, bytes], person: Callable[[int | None], Player]) -> Match:
    """Once a game is over its players are stored as serials, which `person` looks up."""
    try:
        parsed = {name: json.loads(piece) for name, piece in pieces.items()}
        whole, players = parsed.pop("party"), parsed.pop("players")
        whole["game"]["seats"], whole["game"]["slips"] = parsed.pop("seats"), parsed.pop("slips")
        whole["game"]["clues"] = [parsed[f"clue {n}"] for n in range(len(parsed))]
        whole["players"] = [
            entry if isinstance(entry, dict) else _converter.unstructure(person(entry))
            for entry in players
        ]
        return _converter.structure(whole, Match)
    except (ValueError, LookupError, TypeError, cattrs.BaseValidationError):
        raise Unreadable from None


def load_player(stored: str | bytes) -> Player:
    return _converter.structure(json.loads(stored), Player)


def dump(piece: object) -> str:
    return json.dumps(_converter.unstructure(piece), separators=(",", ":"))


def _bulk(match: Match) -> dict[str, object]:
    game = match.game
    clues = {f"clue {number}": clue for number, clue in enumerate(game.clues)}
    return {"players": match.players, "seats": game.seats, "slips": game.slips, **clues}
