"""Copies of clues and results for guessers' direct rooms, so that one chat is enough for them."""

from collections.abc import Sequence
from typing import Protocol

from attrs import evolve

from cluesome_chat.game import events
from cluesome_chat.game.ids import SeatId
from cluesome_chat.ids import PersonId
from cluesome_chat.match import Match
from cluesome_chat.wording import copies, prompts
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.outgoing import Kind, Outgoing


class DirectRooms(Protocol):
    def has_direct_room(self, person: PersonId) -> bool: ...


def with_copies(
    event: events.PublicEvent, message: Outgoing, match: Match, networks: DirectRooms
) -> tuple[Match, list[Outgoing]]:
    """Returns the match to keep, and all to say for an event: its room `message`, then the rest."""
    game, names = match.game, PlayerNames(match.players)
    seats: Sequence[SeatId] = ()
    copy = Outgoing(message.lines, Kind.EXTRA)
    if isinstance(event, events.Prompted):
        seats, copy = event.guessers, copies.clue(event, names)
    elif isinstance(event, events.Revealed):
        # The next giver's copy would push their hand up the screen.
        seats = [seat for seat in event.verdict.guessers if not game.is_giver(seat)]
    elif isinstance(event, events.Ruled):
        seats = event.verdict.guessers
    elif isinstance(event, events.GameOver) and event.scores:
        seats = game.present
    people = [match.players[seat].id for seat in seats if not game.countdown]
    said = [evolve(copy, person=person) for person in people if networks.has_direct_room(person)]
    if said and isinstance(event, events.Prompted) and prompts.has_first_timer(event, game, names):
        said.append(Outgoing([copies.READ_RECEIPTS]))
    return match, [message, *said]
