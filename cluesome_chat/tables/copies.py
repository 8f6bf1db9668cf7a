"""Copies of clues and results for guessers' direct rooms, so that one chat is enough for them.

With plenty of sends to spare, each result is copied at once. Otherwise it travels with the next
clue, which is copied to all of a connection's guessers or, if its limit cannot pay, to none.
"""

from collections import Counter
from collections.abc import Iterable

from attrs import evolve

from cluesome_chat.game import events
from cluesome_chat.game.ids import SeatId
from cluesome_chat.ids import PersonId, connection_of
from cluesome_chat.match import Match
from cluesome_chat.tables.state import Networks
from cluesome_chat.wording import copies, prompts
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.outgoing import Kind, Outgoing


def with_copies(
    event: events.PublicEvent, message: Outgoing, match: Match, networks: Networks
) -> tuple[Match, list[Outgoing]]:
    """Return the updated match, and an event's room `message` followed by its private copies."""
    if isinstance(event, events.Prompted):
        return _with_clue_copies(event, message, match, networks)
    said = [message]
    for person in _with_direct_rooms(_readers(event, match), match, networks):
        if networks.has_plenty(person):
            said.append(Outgoing(message.lines, Kind.EXTRA, person=person))
        elif isinstance(event, events.GameOver) and not match.told_to_watch_room:
            result = copies.last_result(match.game, PlayerNames(match.players))
            said.append(Outgoing([*result, *message.lines], Kind.HINT, person=person))
    return match, said


def _with_clue_copies(
    event: events.Prompted, prompt: Outgoing, match: Match, networks: Networks
) -> tuple[Match, list[Outgoing]]:
    game, names = match.game, PlayerNames(match.players)
    wanting = _with_direct_rooms(event.guessers, match, networks)
    needed = Counter(map(connection_of, wanting))
    served = [
        person
        for person in wanting
        if networks.copies_payable(person, match.table) >= needed[connection_of(person)]
    ]
    lines = list(prompt.lines)
    if wanting and prompts.has_first_timer(event, game, names):
        lines.append(copies.READ_RECEIPTS)
    said = []
    for person in served:
        result = [] if networks.has_plenty(person) else copies.last_result(game, names)
        copy = [*result, *copies.clue(event, names), *lines[1:]]
        said.append(Outgoing(copy, Kind.HINT, person=person, notify=True, topic="clue"))
    if served != wanting and not match.told_to_watch_room:
        lines.append(copies.WATCH_THE_ROOM)
        match = evolve(match, told_to_watch_room=True)
    guessers = (match.players[seat].id for seat in event.guessers)
    alerts = tuple(person for person in guessers if person not in served)
    return match, [evolve(prompt, lines=lines, alerts=alerts), *said]


def _readers(event: events.PublicEvent, match: Match) -> Iterable[SeatId]:
    """Who would want a copy of this result."""
    if isinstance(event, events.Revealed):
        # The next giver's copy would push their hand up the screen.
        return [seat for seat in event.verdict.guessers if not match.game.is_giver(seat)]
    if isinstance(event, events.Ruled):
        return event.verdict.guessers
    return match.game.present if isinstance(event, events.GameOver) and event.scores else ()


def _with_direct_rooms(seats: Iterable[SeatId], match: Match, networks: Networks) -> list[PersonId]:
    if match.game.countdown:  # Its answers are typed in the room.
        return []
    return list(filter(networks.has_direct_room, (match.players[seat].id for seat in seats)))
