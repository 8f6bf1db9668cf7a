"""Commands that open a game or change who sits at it."""

import contextlib
import itertools
from collections.abc import Sequence

from attrs import evolve

from cluesome_chat.commands.request import Request, UsageError, find
from cluesome_chat.game import guessing, hosting, onlookers, owed, seating, slips
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.refusals import Refused
from cluesome_chat.game.settings import Settings
from cluesome_chat.game.state import Game
from cluesome_chat.ids import NOBODY
from cluesome_chat.match import Match
from cluesome_chat.reading.names import Names
from cluesome_chat.reading.small_talk import is_politeness
from cluesome_chat.tables import pockets, presence
from cluesome_chat.tables.members import Member
from cluesome_chat.tables.transaction import CommandError, Transaction
from cluesome_chat.wording import lobby, replies
from cluesome_chat.wording.labels import PlayerNames, mention
from cluesome_chat.wording.outgoing import Kind, Outgoing

_MENTION_SECONDS = 3600  # Nobody is called to the table more often than this.
_MOST_MENTIONS = 40  # In one message.


def join(request: Request) -> None:
    tx = request.tx
    if tx.running:
        tx.apply(hosting.reset_if_empty, tx.table.settings)
    else:
        _open(tx, tx.table.settings)
    if presence.sits_elsewhere(tx, request.sender.id, tx.game.settings):
        raise CommandError(replies.SEATED_ELSEWHERE)
    seated_before = len(tx.game.seniority)
    _sit(tx, request.sender)
    _mention_subscribers(tx, seated_before)


def again(request: Request) -> None:
    tx = request.tx
    if tx.running:
        raise CommandError(replies.STILL_ON)
    closed = tx.state.closed_lobbies.get(tx.table.name)
    # Someone who sat with others in a closed lobby means that one, and not the game before it.
    is_theirs = closed and len(closed.players) > 1 and closed.seat_of(request.sender.id) is not None
    last = closed if closed and (is_theirs or tx.after is None) else tx.match
    if not request.has_host_powers_in(last):
        raise CommandError(replies.host_only_or_join(PlayerNames(last.players)[last.game.host]))
    seats = sorted(last.game.seniority, key=lambda seat: last.players[seat].id != request.sender.id)
    settings = last.game.settings if last.rooms == tx.table.rooms else tx.table.settings
    here = {
        seat: member
        for seat in seats
        if (member := presence.at_table(tx, last.players[seat].id))
        and not presence.sits_elsewhere(tx, member.id, settings)
    }
    if not here:
        raise CommandError(replies.NOBODY_FOR_AGAIN)
    _open(tx, settings)
    for seat, member in here.items():
        # A verified player's undealt slips are already in their pocket.
        unseen = [] if member.verified else pockets.undealt_texts(last.game, seat)
        _sit(tx, member, unseen, announced=False)
    just_called = closed is not None and tx.now - closed.started < _MENTION_SECONDS
    tx.announce(lobby.again(tx.game, tx.names, mention=not just_called))
    _mention_subscribers(tx, seated_before=0)


def away(request: Request) -> None:
    # People type a reason, as in "!away brb". From a host it may be a misspelt name.
    may_name = request.has_host_powers or request.situation.names.fitting(request.with_ids)
    names_someone = may_name and not is_politeness(request.argument, request.words)
    seat = request.seat_named(request.with_ids) if names_someone else request.seat
    if seat != request.seat_if_any:
        request.require_host_powers()
    request.tx.apply(seating.step_away, seat)


def leave(request: Request) -> None:
    request.tx.apply(seating.leave, request.seat)


def kick(request: Request) -> None:
    request.tx.apply(seating.leave, request.seat_named(request.with_ids), kicked=True)


def host(request: Request) -> None:
    request.tx.apply(seating.make_host, request.seat_named(request.with_ids))


def seat(request: Request) -> None:
    tx = request.tx
    here = [member for member in tx.state.members.values() if presence.at_table(tx, member.id)]
    names_here = Names([member.as_player() for member in here])
    newcomer_name, player_name = names_here.split_off(request.with_ids)
    if not player_name:
        raise UsageError
    newcomer, seat = here[find(newcomer_name, names_here)], request.seat_named(player_name)
    if (newcomer.id, tx.game.settings.pace) in tx.state.seated_at:
        raise CommandError(replies.already_seated(newcomer.name))
    given_up, label = tx.match.seat_of(newcomer.id), tx.names[seat]
    tx.apply(seating.hand_over, seat, given_up)
    if given_up is not None:  # One person, one seat.
        tx.set_player(given_up, evolve(tx.match.players[given_up], id=NOBODY))
    tx.set_player(seat, newcomer.as_player())
    tx.announce(lobby.seat_handed_over(newcomer.name, label))
    if tx.game.hand(seat):
        tx.apply(owed.show, seat)


def _open(tx: Transaction, settings: Settings) -> None:
    state, table = tx.state, tx.table
    # The id is public and the seed is not, so they are drawn apart.
    game = Game(settings, seed=state.draw(), active_at=tx.now)
    tx.match = Match(f"{state.draw():016x}", table.name, table.rooms, tx.now, game)
    presence.reconcile(tx)


def _sit(
    tx: Transaction, member: Member, carried_over: Sequence[str] = (), announced: bool = True
) -> None:
    before, archive = tx.match, tx.state.archive
    if (taken := before.seat_of(member.id)) is not None:
        tx.apply(seating.join, taken)
        return
    seat = SeatId(len(before.players))
    player = member.as_player(first_game=not archive.has_played(member.as_player()))
    tx.match = evolve(before, players=(*before.players, player))
    (tx.apply if announced else tx.apply_silently)(seating.join, seat)
    _count_onlookers_guess(tx, member, seat)
    if not presence.is_connected(tx, member):
        presence.reconcile(tx)
    if (kept := carried_over or pockets.unused(tx, member.id)) and tx.game.collects_slips:
        tx.apply(slips.write, seat, kept, as_typed=True)
    elif presence.is_busy(tx, member.id):
        tx.announce(replies.to_person(member.name, lobby.LIVE_GAME_FIRST))
    elif player.first_game and not _has_been_welcomed(tx, member):
        welcome = [lobby.welcome(tx.game)]
        kind = Kind.NOTE if tx.game.pace.in_private else Kind.NEWS
        tx.say_to(member.id, Outgoing(welcome, kind, topic="slips"))


def _count_onlookers_guess(tx: Transaction, member: Member, seat: SeatId) -> None:
    """An onlooker who joins keeps their guess, as they were told that joining would score."""
    guesses = tx.game.turn.onlookers if tx.game.turn else ()
    if guess := next((guess for guess in guesses if guess.person == member.id), None):
        tx.apply(onlookers.withdraw, member.id)
        with contextlib.suppress(Refused):  # The clock may have run out meanwhile.
            for line in guess.lines:
                tx.apply(guessing.answer, seat, line)


def _has_been_welcomed(tx: Transaction, member: Member) -> bool:
    closed = tx.state.closed_lobbies.get(tx.table.name)
    in_last_lobby = closed is not None and closed.seat_of(member.id) is not None
    # A direct room opens with a welcome of its own, which asks for slips.
    by_direct_room = tx.game.collects_slips and tx.state.networks.has_direct_room(member.id)
    return in_last_lobby or by_direct_room


def _mention_subscribers(tx: Transaction, seated_before: int) -> None:
    """Mention the !notify subscribers whose threshold is reached, longest-waiting first."""
    seated = len(tx.game.seniority)
    due = [
        (member, wish)
        for person, wish in tx.state.archive.subscribers(tx.table.name).items()
        if seated_before < wish.seated <= seated
        and tx.now - wish.mentioned_at >= _MENTION_SECONDS
        and (member := presence.at_table(tx, person))
    ]
    due.sort(key=lambda entry: entry[1].mentioned_at)
    unseated = (entry for entry in due if tx.match.seat_of(entry[0].id) is None)
    mentions = []
    for member, wish in itertools.islice(unseated, _MOST_MENTIONS):
        tx.subscriptions[member.id] = evolve(wish, mentioned_at=tx.now)
        mentions.append(mention(member.name, member.id))
    if mentions:
        tx.announce(lobby.subscribers_called(mentions, seated))
