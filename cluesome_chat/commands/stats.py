"""The table's standings over a month, a year or all time."""

from cluesome_chat.commands.request import Request, find
from cluesome_chat.match import Period
from cluesome_chat.reading.keywords import keyword
from cluesome_chat.reading.names import Names
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording import stats as wording

_PERIODS: dict[str, Period] = {
    "month": "month",
    "this month": "month",
    "year": "year",
    "this year": "year",
    "all": "all",
    "all time": "all",
}


def stats(request: Request) -> None:
    tx, asker = request.tx, request.sender.as_player()
    name, period = _name_and_period(request.with_ids)
    records = tx.state.archive.stats(tx.table.name, period, tx.now)
    if not records:
        raise CommandError(wording.NO_GAMES[period])
    names = Names([record.player for record in records])
    if name:
        index = find(name, names)
        request.reply(wording.one_record(period, names.labels[index], records[index]))
        return
    own = next((r for r in records if r.player.history_key == asker.history_key), None)
    request.reply(
        wording.leaders(period, names.labels, records),
        wording.own_place(asker.name, own, len(records)),
        topic=f"stats {period} {asker.id}",
    )


def _name_and_period(argument: str) -> tuple[str, Period]:
    """Parse an optional name and period. Someone called Year is found with "Year all"."""
    words = argument.split()
    for length in (2, 1):
        if period := _PERIODS.get(keyword(" ".join(words[-length:]))):
            return " ".join(words[:-length]), period
    return argument, "all"
