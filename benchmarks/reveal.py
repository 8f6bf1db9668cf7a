"""What the reveal benchmarks share: the worst case for a send limit, and its rows."""

from statistics import median

from benchmarks.game import ANSWER_SECONDS, Game
from benchmarks.players import seat
from benchmarks.report import Row, duration, within
from tests.support.script import NAMES

CLUES = 10


async def last_minute_game(network, room):
    return Game(await seat(network, NAMES, room), answers_from=ANSWER_SECONDS - 5)


def worst(measure, waits, limit):
    row = within(f"{measure}, worst of {len(waits)}", max(waits), limit)
    return row._replace(figure=f"{row.figure} (median {duration(median(waits))})")


def reveal_row(where, game, limit):
    row = worst(f"{where}: reveal after the deadline", game.reveal_waits, limit)
    if game.lost_answers:
        return row._replace(figure=f"{row.figure}, {game.lost_answers} answers lost", met=False)
    return row


def rows(where, game, limit):
    return [
        reveal_row(where, game, limit),
        worst(f"{where}: prompt after `stop`", game.prompt_waits, 0.5),
        worst(f"{where}: giver's hand after the turn is called", game.hand_waits, 0.5),
    ]


def lobby_row(where, lobby):
    figure = f"{lobby.seconds:.1f} s, of which {lobby.waiting:.1f} s waiting"
    return Row(f"{where}: first `!join` to first turn", figure)
