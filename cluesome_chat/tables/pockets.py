"""Keeping pockets in step with a game, so that no unseen slip is lost and none is used twice."""

from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.settings import MOST_UNDEALT
from cluesome_chat.game.state import Game
from cluesome_chat.tables.transaction import Transaction


def follow_the_game(tx: Transaction) -> None:
    """A slip leaves the pocket once it is dealt, fixed or dropped. Spares go there at the end."""
    if tx.before is None or tx.after is None or tx.before.id != tx.after.id:
        return
    before, game = tx.before.game, tx.after.game
    has_ended = game.over and not before.over
    if game.slips is before.slips and not has_ended:
        return
    unchanged = set() if has_ended else set(before.slips).intersection(game.slips)
    authors = {slip.author for slip in game.slips if slip not in unchanged}
    for seat in sorted(author for author in authors if author is not None):
        player = tx.after.players[seat]
        if not (player.id and player.verified):
            continue
        pocket = tx.pockets.get(player.id, tx.state.archive.pocket(player.id))
        used = _used_since(before, game, seat)
        kept = [slip for slip in pocket if slip not in used]
        if has_ended:
            kept = list(dict.fromkeys([*kept, *undealt_texts(game, seat)]))[:MOST_UNDEALT]
        if tuple(kept) != pocket:
            tx.pockets[player.id] = tuple(kept)


def undealt_texts(game: Game, seat: SeatId) -> list[str]:
    return [game.slips[slip].text for slip in game.undealt(seat)]


def _used_since(before: Game, game: Game, seat: SeatId) -> set[str]:
    newly_written = (
        game.slips[slip].text for slip in game.written_by(seat) if slip >= len(before.slips)
    )
    return {*undealt_texts(before, seat), *newly_written} - set(undealt_texts(game, seat))
