"""A table's results as one web page, with no script and nothing fetched from elsewhere."""

import itertools
import time
from collections.abc import Iterator
from html import escape

from attrs import frozen

from cluesome_chat.game import scoring
from cluesome_chat.match import Match, Period, PlayerStats
from cluesome_chat.runtime.export import chart, page_names
from cluesome_chat.runtime.storage.store import Store, period_key
from cluesome_chat.wording import results_page as wording
from cluesome_chat.wording import verdicts
from cluesome_chat.wording.labels import PlayerNames, labels
from cluesome_chat.wording.text import Text, listed, own, plain, render

_PERIODS: tuple[Period, ...] = ("all", "year", "month")
_TAGS = {"quote": "<bdi>{}</bdi>", "key": "<b><bdi>{}</bdi></b>", "strong": "<b>{}</b>"}
_STYLE = """
:root { color-scheme: light dark }
body { font: 1rem/1.45 system-ui, sans-serif; max-width: 40rem; margin: auto; padding: 1rem;
       overflow-wrap: anywhere }
h1 { font-size: 1.4rem } h2 { font-size: 1.2rem; margin: 1.5rem 0 .4rem }
details { border-top: 1px solid #8886 } summary { font-weight: 600; padding: .6rem 0 }
table { border-collapse: collapse; width: 100%; margin-bottom: 1rem }
td, th { padding: .15rem .3rem; border-bottom: 1px solid #8883; text-align: right;
         white-space: nowrap }
tr > :nth-child(2) { text-align: left; white-space: normal; width: 100% }
svg { width: 100%; font-size: 11px; fill: currentColor } polyline { fill: none; stroke-width: 2 }
.key { width: 1.6rem; stroke-width: 3; vertical-align: middle }
ol { padding-left: 1.8rem; margin-top: 0 } li { margin-bottom: 1rem } li p { margin: .15rem 0 }
"""


def page(store: Store, table: str, most_games: int | None = None) -> Iterator[str] | None:
    """Stream the page in the latest game's language. None if the table has had no clue yet."""
    played = (match for match in store.newest_first(table) if match.game.clues)
    games = itertools.islice(played, most_games)
    if (latest := next(games, None)) is None:
        return None
    return _Writer(latest.game.settings.language).page(store, latest, games)


@frozen
class _Writer:
    language: str

    def page(self, store: Store, latest: Match, earlier: Iterator[Match]) -> Iterator[str]:
        title = escape(plain(wording.title(page_names.short_name(latest.table)), self.language))
        yield (
            f'<!doctype html><html lang="{escape(self.language)}"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            '<meta http-equiv="Content-Security-Policy" '
            "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
            f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1>"
        )
        yield self._game(latest, unfolded=True)
        yield self._standings(store, latest)
        for number, match in enumerate(earlier):
            if number == 0:
                yield f"<h2>{self._html(wording.EARLIER_GAMES)}</h2>"
            yield self._game(match, unfolded=False)
        yield "</html>\n"

    def _standings(self, store: Store, latest: Match) -> str:
        """For all time, and for the year and the month of the latest game."""
        when, sections = latest.game.active_at, []
        for period in _PERIODS:
            if records := store.stats(latest.table, period, when):
                heading = wording.ALL_TIME if period == "all" else own(period_key(period, when))
                sections.append(self._fold(heading, self._ranking(records), period == "all"))
        return f"<h2>{self._html(wording.STANDINGS)}</h2>{''.join(sections)}" if sections else ""

    def _ranking(self, records: list[PlayerStats]) -> str:
        names = labels([record.player for record in records])
        rows = [
            [record.rank, self._name(name), record.points, record.games, record.wins]
            for name, record in zip(names, records, strict=True)
        ]
        return self._table([wording.PLAYER, wording.POINTS, wording.GAMES, wording.WINS], rows)

    def _game(self, match: Match, unfolded: bool) -> str:
        game, names = match.game, PlayerNames(match.players)
        scores = scoring.standings(game)
        clues = [scoring.verdict(game, clue) for clue in game.clues]
        rows: list[list[object]] = [
            [chart.legend(place), self._name(names[seat]), score]
            for place, (seat, score) in enumerate(scores.items())
        ]
        lines = {seat: plain(listed([names[seat]]), self.language) for seat in scores}
        items = "".join(self._clue(clue, names) for clue in clues)
        body = (
            self._table([wording.PLAYER, wording.POINTS], rows)
            + chart.scores_by_turn(lines, clues, plain(wording.CHART, self.language))
            + self._fold(wording.clues_heading(len(clues)), f"<ol>{items}</ol>", not unfolded)
        )
        started = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(match.started))
        return self._fold(wording.game_heading(game, started), body, unfolded)

    def _clue(self, clue: scoring.Verdict, names: PlayerNames) -> str:
        lines = [
            wording.clue(names[clue.giver], clue.text),
            *verdicts.reveal(clue, names, totals={}),
            wording.slip_source(None if clue.author is None else names[clue.author]),
        ]
        return "<li>" + "".join(f"<p>{self._html(line)}" for line in lines)

    def _table(self, headings: list[Text], rows: list[list[object]]) -> str:
        """Build a table from cells that are already HTML. The first column has no heading."""
        head = "".join(f"<th>{self._html(heading)}" for heading in headings)
        body = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
        return f"<table><tr><td>{head}{body}</table>"

    def _fold(self, heading: Text, body: str, unfolded: bool) -> str:
        tag = "<details open>" if unfolded else "<details>"
        return f"{tag}<summary>{self._html(heading)}</summary>{body}</details>"

    def _name(self, name: str) -> str:
        return self._html(listed([name]))

    def _html(self, line: Text) -> str:
        spans = render(line, self.language)
        return "".join(_TAGS.get(span.kind, "{}").format(escape(span.text)) for span in spans)
