"""A match as named pieces of JSON, so that a move rewrites only the pieces it changed."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping

import cattrs
from attrs import evolve

from cluesome_chat.match import Match, Player

_converter = cattrs.Converter(forbid_extra_keys=True)


class Unreadable(Exception):
    """A stored game cannot be parsed. It gives no cause, since that could quote a slip."""


def changed_pieces(before: Match | None, match: Match) -> Iterator[tuple[str, str]]:
    """Yield the name and JSON of each changed piece. State is frozen, so identity is the test."""
    old = _bulk(before) if before else {}
    for name, piece in _bulk(match).items():
        if old.get(name) is not piece:
            yield name, dump(piece)
    game = evolve(match.game, seats=(), slips=(), clues=())
    yield "party", dump(evolve(match, players=(), game=game))


def read_pieces(db: sqlite3.Connection, game: str) -> dict[str, bytes]:
    """Read a game's pieces as bytes, since SQLite's error for damaged text would quote slips."""
    return dict(db.execute("SELECT name, CAST(json AS BLOB) FROM pieces WHERE game = ?", [game]))


def assemble(pieces: Mapping[str, bytes], person: Callable[[int | None], Player]) -> Match:
    """Rebuild a match. A finished game stores its players as row ids, which `person` looks up."""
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
