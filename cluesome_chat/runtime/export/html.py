"""The export as web pages: one a table, each whole in itself, with no script."""

import itertools
import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from cluesome_chat.runtime.export.document import describe
from cluesome_chat.runtime.storage.store import Store

Json = dict[str, Any]

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b58900")
_WIDTH, _HEIGHT, _MARGIN = 360, 220, 28
_STYLE = """
:root { color-scheme: light dark }
body { font: 1rem/1.45 system-ui, sans-serif; max-width: 40rem; margin: auto; padding: 1rem;
       overflow-wrap: anywhere }
h1 { font-size: 1.4rem } h3 { margin-bottom: .3rem }
summary h2 { display: inline; font-size: 1.15rem }
details { border-top: 1px solid #8886; padding: .7rem 0 }
table { border-collapse: collapse; width: 100% } th { text-align: left }
td, th { padding: .15rem .3rem; border-bottom: 1px solid #8883 }
tr > :last-child { text-align: right }
svg { width: 100%; font-size: 11px; fill: currentColor } polyline { fill: none; stroke-width: 2 }
ol { padding-left: 1.8rem } li { margin-bottom: 1rem } li p { margin: .15rem 0 }
.key { display: inline-block; width: 1rem; height: .25rem; margin: 0 .4rem .2rem 0 }
"""


def pages(store: Store) -> Iterator[tuple[str, Iterator[str]]]:
    """Each table's file name, and its page a game at a time."""
    taken: set[str] = set()
    for table in store.tables():
        games = (describe(match) for match in store.newest_first(table) if match.game.circle)
        if (latest := next(games, None)) is None:
            continue
        name = re.sub(r"\W+", "-", table).strip("-").lower()
        while name in taken:
            name += "_"
        taken.add(name)
        yield f"{name}.html", _page(table, latest, games)


def _page(table: str, latest: Json, earlier: Iterable[Json]) -> Iterator[str]:
    yield (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        f"<title>Cluesome at {escape(table)}</title><style>{_STYLE}</style>"
        f"<h1>Cluesome at {escape(table)}</h1>"
    )
    yield _game(latest, unfolded=True)
    for game in earlier:
        yield _game(game, unfolded=False)
    yield "</html>\n"


def _game(game: Json, unfolded: bool) -> str:
    tag = "<details open>" if unfolded else "<details>"
    started = game["started"][:16].replace("T", " ")
    state = {"finished": "", "playing": ", still on", "abandoned": ", ended early"}[game["state"]]
    rows = "".join(
        f'<tr><td><span class="key" style="background:{_colour(rank)}"></span>'
        f"{_inert(player['name'])}<td>{player['score']}"
        for rank, player in enumerate(game["players"])
    )
    return (
        f"{tag}<summary><h2>{started} UTC{state}</h2></summary>"
        f"<h3>Standings</h3><table><tr><th>Player<th>Score{rows}</table>"
        f"<h3>Scores by turn</h3>{_chart(game)}"
        f"<h3>Clues</h3><ol>{''.join(map(_clue, game['clues']))}</ol></details>"
    )


def _chart(game: Json) -> str:
    totals = {player["name"]: [0] for player in game["players"]}
    turns = [list(clues) for _, clues in itertools.groupby(game["clues"], lambda c: c["giver"])]
    for clues in turns:
        for name, line in totals.items():
            line.append(line[-1] + sum(clue["points"].get(name, 0) for clue in clues))
    low, high = min(map(min, totals.values())), max(1, *map(max, totals.values()))

    def x(turn: int) -> float:
        return round(_MARGIN + turn * (_WIDTH - _MARGIN - 10) / max(1, len(turns)), 1)

    def y(score: int) -> float:
        return round(10 + (high - score) * (_HEIGHT - _MARGIN - 10) / (high - low), 1)

    step = 1 + (high - low) // 7
    marks = [
        f'<path d="M{_MARGIN} {y(score)}H{_WIDTH - 10}" stroke="#8884"/>'
        f'<text x="{_MARGIN - 6}" y="{y(score) + 4}" text-anchor="end">{score}</text>'
        for score in range(low, high + 1)
        if score % step == 0
    ]
    marks += [
        f'<text x="{x(turn)}" y="{_HEIGHT - 10}" text-anchor="middle">{turn}</text>'
        for turn in range(1, len(turns) + 1, 1 + len(turns) // 11)
    ]
    # The leaders come last, so that they are drawn on top.
    for rank, (name, line) in reversed(list(enumerate(totals.items()))):
        points = " ".join(f"{x(turn)},{y(score)}" for turn, score in enumerate(line))
        title = f"<title>{escape(name)}</title>"
        marks.append(f'<polyline points="{points}" stroke="{_colour(rank)}">{title}</polyline>')
    label = "Each player's score after each turn, coloured as in the standings"
    box = f"0 0 {_WIDTH} {_HEIGHT}"
    return f'<svg viewBox="{box}" role="img" aria-label="{label}">{"".join(marks)}</svg>'


def _clue(clue: Json) -> str:
    slip = "still secret" if clue["slip"] is None else f"<b>{_inert(clue['slip'])}</b>"
    lines = [
        f"{_inert(clue['giver'])}: <q>{_inert(clue['clue'])}</q>",
        f"{clue['outcome'].replace('_', ' ').capitalize()}. "
        f"{_inert(clue['author'])}'s slip: {slip}.",
    ]
    for title, correct in (("Right", True), ("Wrong", False)):
        if answers := [_answer(a) for a in clue["answers"] if a["correct"] == correct]:
            lines.append(f"{title}: {'; '.join(answers)}.")
    if points := [f"{_inert(name)} {points:+}" for name, points in clue["points"].items()]:
        lines.append(f"Points: {', '.join(points)}.")
    return "<li>" + "".join(f"<p>{line}</p>" for line in lines)


def _answer(answer: Json) -> str:
    bet = ", bet" if answer["bet"] else ""
    return f"{_inert(answer['text'])} ({_inert(answer['player'])}{bet})"


def _colour(rank: int) -> str:
    return _COLOURS[rank] if rank < len(_COLOURS) else "#9997"


def _inert(text: str) -> str:
    return f"<bdi>{escape(text)}</bdi>"
