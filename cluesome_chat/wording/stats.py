"""What is said of a table's standings."""

from collections.abc import Sequence

from cluesome_chat.match import Period, PlayerStats
from cluesome_chat.wording.text import Text, entries, listed, plural, text

NO_GAMES: dict[Period, Text] = {
    "month": text("This table has no finished game this month; type !join to open one."),
    "year": text("This table has no finished game this year; type !join to open one."),
    "all": text("This table has no finished game yet; type !join to open one."),
}

_LEADERS = 10


def leaders(period: Period, names: Sequence[str], records: Sequence[PlayerStats]) -> Text:
    rows = entries(
        text("{rank}. {name} ({totals})", rank=record.rank, name=name, totals=_totals(record))
        for name, record in zip(names, records[:_LEADERS], strict=False)
    )
    match period:
        case "month":
            return text("Leaders this month:{leaders}", leaders=rows)
        case "year":
            return text("Leaders this year:{leaders}", leaders=rows)
        case "all":
            return text("All-time leaders:{leaders}", leaders=rows)


def own_place(name: str, record: PlayerStats | None, players: int) -> Text:
    if record is None:
        return text("{name}, you have no place there yet.", name=name)
    return text(
        "{name}, you are number {rank} of {players} ({totals}).",
        name=name,
        rank=record.rank,
        players=players,
        totals=_totals(record),
    )


def one_record(period: Period, name: str, record: PlayerStats) -> Text:
    cluesomes = plural("{count} cluesome", "{count} cluesomes", record.cluesomes)
    rank, totals = record.rank, listed([_totals(record), cluesomes])
    match period:
        case "month":
            return text(
                "{name} is number {rank} this month: {totals}.", name=name, rank=rank, totals=totals
            )
        case "year":
            return text(
                "{name} is number {rank} this year: {totals}.", name=name, rank=rank, totals=totals
            )
        case "all":
            return text(
                "{name} is number {rank} of all time: {totals}.",
                name=name,
                rank=rank,
                totals=totals,
            )


def _totals(record: PlayerStats) -> Text:
    return listed(
        [
            plural("{count} point", "{count} points", record.points),
            plural("{count} game", "{count} games", record.games),
            plural("{count} win", "{count} wins", record.wins),
        ]
    )
