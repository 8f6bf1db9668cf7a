"""What the reveal benchmarks share: the worst case for a send limit, and its rows."""

from benchmarks.game import ANSWER_SECONDS, Game
from benchmarks.players import seat
from benchmarks.report import Row, within
from tests.support.script import NAMES

CLUES = 10


async def last_minute_game(network, room):
    return Game(await seat(network, NAMES, room), answers_from=ANSWER_SECONDS - 5)


def reveal_row(where, game, limit):
    measure = f"{where}: reveal after the deadline, worst of {len(game.reveal_waits)}"
    row = within(measure, max(game.reveal_waits), limit)
    if game.lost_answers:
        return row._replace(figure=f"{row.figure}, {game.lost_answers} answers lost", met=False)
    return row


def rows(where, lobby, game, limit, with_receipts):
    """`with_receipts` is a reference, not measured here: a bot that confirms each answer."""
    beside = f"confirming each answer (reference): {with_receipts} s"
    ratio = max(game.reveal_waits) / with_receipts
    return [
        reveal_row(where, game, limit)._replace(beside=beside, ratio=ratio),
        within(f"{where}: prompt after `stop`, worst", max(game.prompt_waits), 0.5),
        within(f"{where}: giver's hand after the turn is called, worst", max(game.hand_waits), 0.5),
        lobby_row(f"{where}, first night", lobby),
    ]


def lobby_row(where, lobby):
    figure = f"{lobby.seconds:.1f} s, of which {lobby.waiting:.1f} s waiting"
    return Row(f"{where}: first `!join` to first turn", figure)
