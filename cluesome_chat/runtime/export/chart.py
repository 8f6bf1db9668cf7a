"""A game's scores by turn, as an SVG line chart."""

import itertools
from collections import Counter
from collections.abc import Sequence
from html import escape

from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.scoring import Verdict

_WIDTH, _HEIGHT, _MARGIN = 360, 220, 28
_GOLDEN_ANGLE = 137.5  # Hues this far apart never repeat, and neighbours differ most.
_DASHES = ("none", "7 3", "2 3", "9 3 2 3")
_LINES_A_DASH = 5  # More hues than this are hard to tell apart by themselves.


def scores_by_turn(names: dict[SeatId, str], clues: Sequence[Verdict], label: str) -> str:
    """Draw the chart. `names` must be in the order of the standings."""
    totals: list[Counter[SeatId]] = [Counter()]
    for _, clues_of_turn in itertools.groupby(clues, lambda clue: clue.giver):
        totals.append(totals[-1].copy())
        for clue in clues_of_turn:
            totals[-1].update(clue.points)
    turns = len(totals) - 1
    scores = [score for total in totals for score in total.values()]
    low, high = min([0, *scores]), max([1, *scores])

    def x(turn: int) -> float:
        return round(_MARGIN + turn * (_WIDTH - _MARGIN - 10) / turns, 1)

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
        for turn in range(1, turns + 1, 1 + turns // 11)
    ]
    # The leaders come last, so that they are drawn on top.
    for place, (seat, name) in reversed(list(enumerate(names.items()))):
        points = " ".join(f"{x(turn)},{y(total[seat])}" for turn, total in enumerate(totals))
        title = f"<title>{escape(name)}</title>"
        marks.append(f'<polyline points="{points}" {_stroke(place)}>{title}</polyline>')
    box = f"0 0 {_WIDTH} {_HEIGHT}"
    return f'<svg viewBox="{box}" role="img" aria-label="{escape(label)}">{"".join(marks)}</svg>'


def legend(place: int) -> str:
    """A sample of the line of the player in this place, counted from 0."""
    return f'<svg class="key" viewBox="0 0 26 8"><path d="M0 4H26" {_stroke(place)}/></svg>'


def _stroke(place: int) -> str:
    hue = round(210 + place * _GOLDEN_ANGLE) % 360
    dashes = _DASHES[place // _LINES_A_DASH % len(_DASHES)]
    return f'stroke="hsl({hue},70%,46%)" stroke-dasharray="{dashes}"'
