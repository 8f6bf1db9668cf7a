"""Rewriting a game that an earlier version stored. Once it is released, none of this may change."""

import json
from typing import Any

_Json = dict[str, Any]
_APPEAL_SECONDS = 120
_GONE_FROM_TURN = (
    "remind_at",
    "prompted",
    "answer_seconds",
    "opened_at",
    "due_at",
    "closed_at",
    "late_answer_until",
)


def piece_for_version_3(name: str, stored: bytes) -> str | None:
    """None if it cannot be read, so that it is left as it is."""
    try:
        piece = json.loads(stored)
        if name == "party":
            _upgrade_game(piece["game"])
        else:
            _upgrade_answers(piece["answers"])
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
    return json.dumps(piece, separators=(",", ":"))


def _upgrade_game(game: _Json) -> None:
    """Only the clock for appeals is carried over, since the others start again with the bot."""
    deadline = game.pop("deadline", None)
    game.pop("nudge_at", None)
    game.pop("last_window", None)
    game["chosen_host"] = game["host"]
    if deadline is not None and game["phase"] in ("finished", "abandoned"):
        game["clock"] = {"seconds": _APPEAL_SECONDS, "ends_at": deadline}
    if game["settings"]["reveal"] == "countdown":
        game["phase"] = {"answering": "thinking", "go": "answering"}.get(
            game["phase"], game["phase"]
        )
    if turn := game["turn"]:
        for key in _GONE_FROM_TURN:
            turn.pop(key, None)
        turn["onlookers"] = list(map(_as_onlooker, turn.get("onlookers", ())))
        if clue := turn["running"]:
            turn["papers"], clue["answers"] = list(map(_as_paper, clue["answers"])), []


def _upgrade_answers(answers: list[_Json]) -> None:
    for answer in answers:
        for key in ("source", "other_readings", "undecided"):
            answer.pop(key, None)


def _as_paper(answer: _Json) -> _Json:
    readings = answer.get("other_readings", [])
    if answer["text"]:
        kind, readings = "answer", [{"text": answer["text"], "bet": answer["bet"]}, *readings]
    else:
        kind = "remark" if answer.get("undecided") else "giving_up"
    return {"seat": answer["seat"], "lines": [_line(kind, readings, answer.get("source", ""))]}


def _as_onlooker(guess: _Json) -> _Json:
    line = _line("remark" if guess["small_talk"] else "answer", guess["readings"])
    return {"person": guess["person"], "name": guess["name"], "lines": [line]}


def _line(kind: str, readings: list[_Json], source: str = "") -> _Json:
    readings = readings or [{"text": ""}]
    return {"kind": kind, "text": readings[0]["text"], "readings": readings, "source": source}
