"""Keeping a game in step with who, and which rooms, the bot can reach."""

from attrs import evolve

from cluesome_chat.game import clocks, events, flow, hosting, rulings, scoring, seating
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.settings import Settings
from cluesome_chat.ids import PersonId, RoomId, connection_of
from cluesome_chat.tables.members import Member
from cluesome_chat.tables.transaction import Transaction
from cluesome_chat.wording import status, verdicts
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.text import Text


def at_table(tx: Transaction, person: PersonId) -> Member | None:
    member = tx.state.members.get(person)
    return member if member and not member.rooms.isdisjoint(tx.rooms_up) else None


def sits_elsewhere(tx: Transaction, person: PersonId, settings: Settings) -> bool:
    """Whether they have a seat of this pace at another table."""
    return tx.state.seated_at.get((person, settings.pace), tx.table.name) != tx.table.name


def is_busy(tx: Transaction, person: PersonId) -> bool:
    """Whether this is a slow game, and their private messages go to a live game instead."""
    live_table = tx.state.seated_at.get((person, "live"), tx.table.name)
    return tx.game.pace.in_private and live_table != tx.table.name


def is_connected(tx: Transaction, member: Member) -> bool:
    return member.reachable and not is_busy(tx, member.id)


def _update_player(tx: Transaction, member: Member, was: PersonId | None = None) -> None:
    """A seat takes its player's new name and, if they have logged in, their new id."""
    match = tx.match
    seat = match.seat_of(member.id)
    if seat is None and was and not sits_elsewhere(tx, member.id, match.game.settings):
        seat = match.seat_of(was)
    if seat is not None:
        player = member.as_player(first_game=match.players[seat].first_game)
        if player != match.players[seat]:
            tx.set_player(seat, player)


def member_changed(tx: Transaction, member: Member, was: PersonId | None) -> None:
    seated = any(tx.match.seat_of(person) is not None for person in (member.id, was) if person)
    if seated and (tx.running or tx.game.question):  # The last clue's judge may yet come back.
        _update_player(tx, member, was)
        # If their old id still has a seat, the new id already had one, so the old is given up.
        spare = tx.match.seat_of(was) if was and was != member.id else None
        if tx.running and spare is not None and not tx.game.seats[spare].left:
            tx.apply(seating.leave, spare)
        reconcile(tx)


def reconcile(tx: Transaction) -> None:
    """Mark seats as connected or not, and hold the clocks while a room is cut off."""
    lost = tx.lost_rooms
    # Nothing is known of people on a network that is cut off, so their seats stay as they were.
    unknown = {connection_of(room) for room in lost}
    connected = {}
    for seat, player in enumerate(tx.match.players):
        if member := at_table(tx, player.id):
            _update_player(tx, member)
        if member or connection_of(player.id) not in unknown:
            connected[SeatId(seat)] = member is not None and is_connected(tx, member)
    tx.apply(seating.set_connected, connected)
    if tx.running:
        tx.apply(flow.hold, bool(lost))


def room_lost(tx: Transaction) -> None:
    if tx.running:
        if tx.game.under_way and tx.lost_rooms and tx.rooms_up:
            tx.announce(status.cut_off(tx.match, tx.lost_rooms), kind=Kind.TURN)
        reconcile(tx)


def room_back(tx: Transaction, room: RoomId) -> None:
    match, game = tx.match, tx.game
    if game.over and game.deadline is None and room not in match.excused:
        return
    # A slow game may see many restarts, so it repeats nothing that is known to have been sent.
    is_settled = game.phase is Phase.LOBBY or (game.phase is Phase.ANSWERING and game.clock)
    is_quiet = game.pace.keeps_deadline and is_settled and not game.paused
    if not is_quiet:
        tx.say(Outgoing(_what_may_have_been_missed(tx), Kind.TURN, rooms=(room,)))
    if room in match.excused:
        tx.match = evolve(match, excused=tuple(other for other in match.excused if other != room))
    if game.over:
        tx.apply(rulings.reopen_appeals)
        return
    tx.apply(flow.hold, True)
    if tx.running:
        reconcile(tx)
    if tx.running and not is_quiet and (tx.game.stalled or tx.game.phase is Phase.LOBBY):
        tx.announce(*status.status(tx.match, tx.now, tx.lost_rooms), kind=Kind.TURN)


def _what_may_have_been_missed(tx: Transaction) -> list[Text]:
    """The last reveal and the end of the game, which the outage may have swallowed."""
    game, names, lines = tx.game, tx.names, [status.BACK]
    scores = scoring.standings(game) if game.circle else {}
    # A giver who has gone on to another clue must have seen the verdict, if in the same room.
    if game.clues and not (game.running and len(tx.match.rooms) == 1):
        lines.append(status.LAST_CLUE_AGAIN)
        lines += verdicts.reveal(scoring.verdict(game, game.clues[-1]), names, scores)
    if game.over:
        lines += verdicts.game_over(events.GameOver("finished", scores), game, names)
    return lines


def start_over(tx: Transaction) -> None:
    """After a failure, treat the time since as an outage."""
    if not tx.running:
        tx.apply(clocks.tick)
        return
    room_lost(tx)
    for room in tx.rooms_up:
        room_back(tx, room)


def close(tx: Transaction) -> None:
    """End a game whose rooms have left the config, without the usual offer of another."""
    tx.apply_silently(hosting.end)
    tx.announce(status.CLOSED, kind=Kind.TURN)
    if tx.game.circle:
        tx.announce(verdicts.scores(tx.game, tx.names), kind=Kind.TURN)


def go_on_without(tx: Transaction) -> None:
    tx.announce(status.GOING_ON_WITHOUT, kind=Kind.TURN)
    tx.match = evolve(tx.match, excused=(*tx.match.excused, *tx.lost_rooms))
    reconcile(tx)
