"""Commands that open a game or change who sits at it."""

from attrs import evolve

from cluesome_chat.commands.request import Request, UsageError, find
from cluesome_chat.game import seating, slips
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.refusals import Refused
from cluesome_chat.game.settings import Settings
from cluesome_chat.game.state import Game
from cluesome_chat.ids import NOBODY
from cluesome_chat.match import Match
from cluesome_chat.reading.names import split_off
from cluesome_chat.tables import presence
from cluesome_chat.tables.members import Member
from cluesome_chat.tables.transaction import CommandError, Transaction
from cluesome_chat.wording import lobby, replies
from cluesome_chat.wording.labels import labels, mention
from cluesome_chat.wording.outgoing import Outgoing, Priority

NOTIFY_SECONDS = 3600


def join(request: Request) -> None:
    tx = request.tx
    if _sits_elsewhere(tx, request.sender):
        raise CommandError(replies.SEATED_ELSEWHERE)
    opening = not tx.running
    if opening:
        _open(tx, tx.table.settings)
    _sit(tx, request.sender)
    if opening:
        _mention_subscribers(tx)


def again(request: Request) -> None:
    tx = request.tx
    if tx.running:
        raise CommandError(replies.STILL_ON)
    last = tx.match
    if not request.has_host_powers:
        host = tx.names[last.game.host]
        raise CommandError(replies.host_only_or_join(host))
    ids = dict.fromkeys(last.players[seat].id for seat in last.game.seniority)
    host_first = sorted(ids, key=lambda player: player != request.sender.id)
    here = filter(None, (presence.at_table(tx, player) for player in host_first))
    people = [person for person in here if not _sits_elsewhere(tx, person)]
    if not people:
        raise CommandError(replies.NOBODY_FOR_AGAIN)
    _open(tx, last.game.settings if last.rooms == tx.table.rooms else tx.table.settings)
    for person in people:
        _sit(tx, person)
    tx.drop_announcements()
    tx.announce(lobby.again(tx.game, tx.names))
    _mention_subscribers(tx)


def leave(request: Request) -> None:
    request.tx.apply(seating.leave, request.seat)


def kick(request: Request) -> None:
    request.tx.apply(seating.leave, request.seat_named(request.one_line), kicked=True)


def host(request: Request) -> None:
    request.tx.apply(seating.make_host, request.seat_named(request.one_line))


def seat(request: Request) -> None:
    tx = request.tx
    if " " not in request.one_line:
        raise UsageError
    here = [member for member in tx.state.members.values() if presence.at_table(tx, member.id)]
    names_here = labels([member.as_player() for member in here])
    newcomer_name, player_name = split_off(request.one_line, names_here)
    newcomer, seat = here[find(newcomer_name, names_here)], request.seat_named(player_name)
    if newcomer.id in tx.state.seated_at:
        raise CommandError(replies.already_seated(newcomer.name))
    given_up, label = tx.match.seat_of(newcomer.id), tx.names[seat]
    tx.apply(seating.hand_over, seat, given_up)
    if given_up is not None:  # One person, one seat.
        tx.set_player(given_up, evolve(tx.match.players[given_up], id=NOBODY))
    tx.set_player(seat, newcomer.as_player())
    tx.announce(lobby.seat_handed_over(newcomer.name, label))
    if tx.game.hand(seat):
        tx.apply(slips.show_hand, seat)


def _sits_elsewhere(tx: Transaction, person: Member) -> bool:
    return tx.state.seated_at.get(person.id, tx.table.name) != tx.table.name


def _open(tx: Transaction, settings: Settings) -> None:
    state, table = tx.state, tx.table
    # The id is public and the seed is not, so they are drawn apart.
    game = Game(settings, seed=state.draw(), active_at=tx.now)
    tx.match = Match(f"{state.draw():016x}", table.name, table.rooms, tx.now, game)
    presence.reconcile(tx)


def _sit(tx: Transaction, person: Member) -> None:
    before, archive = tx.match, tx.state.archive
    if (taken := before.seat_of(person.id)) is not None:
        tx.apply(seating.join, taken)
        return
    number, player = SeatId(len(before.players)), person.as_player()
    player = evolve(player, first_game=not archive.has_played(player))
    tx.match = evolve(before, players=(*before.players, player))
    try:
        tx.apply(seating.join, number)
    except Refused:
        tx.match = before
        raise
    if (pocket := archive.pocket(person.id)) and not tx.game.honor:
        tx.apply(slips.write, number, pocket)
    elif player.first_game:
        welcome = [lobby.welcome(tx.game)]
        tx.say_to(person.id, Outgoing(welcome, Priority.LOW, topic="slips", perishable=True))


def _mention_subscribers(tx: Transaction) -> None:
    due = []
    for subscriber, last in tx.state.archive.subscribers(tx.table.name).items():
        person = presence.at_table(tx, subscriber)
        if person and tx.now - last >= NOTIFY_SECONDS and tx.match.seat_of(person.id) is None:
            tx.subscriptions[subscriber] = tx.now
            due.append(mention(person.name, subscriber))
    if due:
        tx.announce(lobby.subscribers_called(due))
