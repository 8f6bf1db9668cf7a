"""People coming and going."""

from attrs import evolve

from cluesome_chat.game import dealing, events, owed, turns
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.refusals import Reason, require
from cluesome_chat.game.settings import MOST_PLAYERS, MOST_SEATS
from cluesome_chat.game.state import Game, Seat
from cluesome_chat.game.step import Step, without


def join(step: Step, seat: SeatId) -> None:
    """Take a seat back or, if its number is the next free one, a new seat."""
    game = step.game
    if seat == len(game.seats):
        require(seat < MOST_SEATS, Reason.TABLE_FULL)
        step.game = evolve(step.game, seats=(*game.seats, Seat()))
    else:
        require(not game.seats[seat].kicked, Reason.KICKED)
        require(game.seats[seat].left, Reason.SEATED)
        step.set_seat(seat, evolve(step.seat(seat), left=False, idle=False, silent_clues=0))
    require(len(game.seniority) < MOST_PLAYERS, Reason.TABLE_FULL)
    step.game = evolve(step.game, seniority=(*game.seniority, seat))
    if not game.under_way and not game.seniority:
        step.game = evolve(step.game, host=seat, chosen_host=seat)
        step.emit(events.SeatChanged(seat, "opened"))
    elif seat in game.players:
        step.emit(events.SeatChanged(seat, "returned"))
    else:
        step.emit(events.SeatChanged(seat, "joined"))
        if game.under_way:
            step.game = evolve(step.game, latecomers=(*game.latecomers, seat))
            if seat in step.game.givers:
                step.game = evolve(step.game, queue=(*game.queue, seat))
    dealing.deal_late(step)
    owed.tell_newcomer(step, seat)


def leave(step: Step, seat: SeatId, kicked: bool = False) -> None:
    game = step.game
    require(not game.seats[seat].kicked, Reason.NOT_PRESENT)
    step.set_seat(seat, evolve(step.seat(seat), left=True, kicked=kicked))
    step.game = evolve(step.game, seniority=without(game.seniority, seat))
    step.emit(events.SeatChanged(seat, "kicked" if kicked else "left"))
    # A clue already given is played out, since the guessers have a stake in it.
    if game.is_giver(seat) and not game.running:
        turns.end_turn(step, "left")


def set_connected(step: Step, connected: dict[SeatId, bool]) -> None:
    for seat, is_connected in connected.items():
        returning = is_connected and not step.game.seats[seat].connected
        step.set_seat(seat, evolve(step.seat(seat), connected=is_connected))
        if returning:
            owed.tell(step, seat)


def step_away(step: Step, seat: SeatId) -> None:
    """They keep their seat, and nobody waits for them until they speak."""
    game = step.game
    require(not game.seats[seat].left, Reason.NOT_PRESENT)
    step.set_seat(seat, evolve(step.seat(seat), idle=True))
    step.emit(events.SeatChanged(seat, "idle"))
    if game.is_giver(seat) and not game.running:
        turns.postpone(step, "stepped_away")


def has_been_quiet(game: Game, seat: SeatId) -> bool:
    """Whether `spoke` would change anything."""
    return game.seats[seat].idle or game.seats[seat].silent_clues > 0 or game.warned_at is not None


def spoke(step: Step, seat: SeatId) -> None:
    """Mark a player as present, since any message shows that they are there."""
    was_away = step.seat(seat).idle
    step.set_seat(seat, evolve(step.seat(seat), idle=False, silent_clues=0))
    if step.game.warned_at is not None:
        step.put_off_closing()
    if was_away:
        step.emit(events.SeatChanged(seat, "awake"))
        owed.tell(step, seat)


def hand_over(step: Step, seat: SeatId, given_up: SeatId | None) -> None:
    """Someone else now sits in this seat. `given_up` is the one that they had before, if any."""
    require(given_up is None or not step.seat(given_up).kicked, Reason.WAS_KICKED)
    old = step.game.seats[seat]
    require(not old.kicked, Reason.NOT_PRESENT)
    require(not old.connected, Reason.SEAT_IN_USE)
    step.set_seat(seat, evolve(step.seat(seat), connected=True, idle=False, silent_clues=0))
    if old.left:
        join(step, seat)


def make_host(step: Step, seat: SeatId) -> None:
    require(seat in step.game.present, Reason.NOT_PRESENT)
    step.game = evolve(step.game, host=seat, chosen_host=seat)
    step.emit(events.SeatChanged(seat, "host"))


def replace_absent_host(step: Step) -> None:
    """The longest-seated player stands in while the host is away, and takes over if they leave."""
    game, present = step.game, step.game.present
    host = next((seat for seat in (game.chosen_host, game.host, *present) if seat in present), None)
    if host is None:
        return
    chosen = host if game.seats[game.chosen_host].left else game.chosen_host
    if (host, chosen) != (game.host, game.chosen_host):
        step.game = evolve(game, host=host, chosen_host=chosen)
    if host != game.host:
        step.emit(events.SeatChanged(host, "host"))
