"""Keeping pockets in step with a game, so that no unseen slip is lost and none is used twice."""

from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.settings import MOST_UNDEALT
from cluesome_chat.game.state import Game
from cluesome_chat.ids import PersonId
from cluesome_chat.tables.transaction import Transaction


def follow_the_game(tx: Transaction) -> None:
    """A slip leaves the pocket once it is dealt, fixed or dropped.

    Undealt slips go there when their author leaves the game, or it ends.
    """
    if not (tx.before and tx.after) or tx.after is tx.before or tx.after.id != tx.before.id:
        return
    before, game = tx.before.game, tx.after.game
    departed = _seated(before) - _seated(game)
    changed = () if game.slips is before.slips else set(game.slips) - set(before.slips)
    authors = {slip.author for slip in changed if slip.author is not None}
    for seat in sorted(authors | departed):
        player = tx.after.players[seat]
        if not (player.id and player.verified):
            continue
        pocket = tx.pockets.get(player.id, tx.state.archive.pocket(player.id))
        used = _used_since(before, game, seat)
        kept = [slip for slip in pocket if slip not in used]
        if seat in departed:
            kept = list(dict.fromkeys([*kept, *undealt_texts(game, seat)]))[:MOST_UNDEALT]
        if tuple(kept) != pocket:
            tx.pockets[player.id] = tuple(kept)


def unused(tx: Transaction, person: PersonId) -> list[str]:
    """Their pocket's slips, without those that are waiting to be dealt at another table."""
    taken = []
    for table in tx.state.tables_seating(person):
        match = tx.state.matches[table]
        if (seat := match.seat_of(person)) is not None:
            taken += undealt_texts(match.game, seat)
    return [slip for slip in tx.state.archive.pocket(person) if slip not in taken]


def undealt_texts(game: Game, seat: SeatId) -> list[str]:
    return [game.slips[slip].text for slip in game.undealt(seat)]


def _used_since(before: Game, game: Game, seat: SeatId) -> set[str]:
    newly_written = (
        game.slips[slip].text for slip in game.written_by(seat) if slip >= len(before.slips)
    )
    return {*undealt_texts(before, seat), *newly_written} - set(undealt_texts(game, seat))


def _seated(game: Game) -> set[SeatId]:
    return set() if game.over else set(game.seniority)
