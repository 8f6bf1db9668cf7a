"""People coming and going."""

from cluesome_chat.game import events, slips, turns
from cluesome_chat.game.play import Play, without
from cluesome_chat.game.refusals import Why, require
from cluesome_chat.game.settings import MOST_PLAYERS, MOST_SEATS
from cluesome_chat.game.state import Seat


def join(play: Play, seat: int) -> None:
    """Take a seat back or, if its number is the next free one, a new seat."""
    game = play.game
    if seat == len(game.seats):
        require(seat < MOST_SEATS, Why.TABLE_FULL)
        play.set(seats=(*game.seats, Seat()))
    else:
        require(not game.seats[seat].kicked, Why.KICKED)
        require(game.seats[seat].left, Why.SEATED)
        play.set_seat(seat, left=False, idle=False, silent_clues=0)
    require(len(game.seniority) < MOST_PLAYERS, Why.TABLE_FULL)
    play.set(seniority=(*game.seniority, seat))
    if not game.under_way and not game.seniority:
        play.set(host=seat)
        play.tell(events.SeatChanged(seat, "opened"))
    elif seat in game.players:
        play.tell(events.SeatChanged(seat, "returned"))
    else:
        play.tell(events.SeatChanged(seat, "joined"))
        if game.under_way:
            queue = game.queue if game.honor else (*game.queue, seat)
            play.set(latecomers=(*game.latecomers, seat), queue=queue)
    slips.deal_late(play)
    if game.turn and seat in play.game.queue and not play.game.hand(seat):
        play.tell(events.SparesWanted(seat))


def leave(play: Play, seat: int, kicked: bool = False) -> None:
    game = play.game
    require(not game.seats[seat].kicked, Why.NOT_PRESENT)
    play.set_seat(seat, left=True, kicked=kicked)
    play.set(seniority=without(game.seniority, seat))
    play.tell(events.SeatChanged(seat, "kicked" if kicked else "left"))
    # A clue already given is played out, since the guessers have a stake in it.
    if game.is_giver(seat) and not game.running:
        turns.end_turn(play, "left")


def set_connected(play: Play, connected: dict[int, bool]) -> None:
    for seat, is_connected in connected.items():
        returning = is_connected and not play.game.seats[seat].connected
        play.set_seat(seat, connected=is_connected)
        if returning and play.game.is_giver(seat) and not play.game.running:
            slips.show_hand(play, seat)


def spoke(play: Play, seat: int) -> None:
    if play.game.seats[seat].idle:
        play.set_seat(seat, idle=False, silent_clues=0)
        play.tell(events.SeatChanged(seat, "awake"))


def hand_over(play: Play, seat: int) -> None:
    """Someone else now sits in this seat."""
    old = play.game.seats[seat]
    require(not old.kicked, Why.NOT_PRESENT)
    require(not old.connected, Why.SEAT_IN_USE)
    play.set_seat(seat, connected=True, idle=False, silent_clues=0)
    if old.left:
        join(play, seat)


def make_host(play: Play, seat: int) -> None:
    require(play.game.seats[seat].present, Why.NOT_PRESENT)
    play.set(host=seat)
    play.tell(events.SeatChanged(seat, "host"))
