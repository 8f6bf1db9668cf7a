"""Whose turn it is: rounds, calling a giver, and every way that a turn or the game ends."""

from typing import Literal

from attrs import evolve

from cluesome_chat.game import dealing, events, onlookers, scoring, slips
from cluesome_chat.game.ids import SeatId, SlipId
from cluesome_chat.game.pace import Timer
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason, require
from cluesome_chat.game.settings import FEWEST_GUESSERS
from cluesome_chat.game.state import Clue, Doubt, Game, Turn
from cluesome_chat.game.step import Step, without


def open_round(step: Step) -> None:
    game = step.game
    step.enter(Phase.WRITING)
    step.game = evolve(
        step.game,
        round=game.round + 1,
        named_as_slow=(),
        queue=game.givers,
        seats=tuple(evolve(seat, ready=False, postponed=False) for seat in game.seats),
    )


def ask_for_slips(step: Step) -> None:
    game = step.game
    writers = slips.writers(game)
    step.start_clock(game.pace.writing if game.round > 1 else Timer())
    if writers:
        step.emit(events.SlipsWanted(game.round, writers))
    if slips.are_being_passed(game):
        slips.tell_whom_they_owe(step, writers)


def begin_without_waiting(step: Step) -> None:
    """Begin the round with the slips that there are, unless they have yet to be passed by hand."""
    (ask_for_slips if slips.are_being_passed(step.game) else begin_round)(step)


def begin_round(step: Step) -> None:
    dealt = dealing.deal(step)
    call_next(step)
    for seat in dealt:
        if not step.game.is_giver(seat):
            dealing.show_hand(step, seat)


def call_next(step: Step) -> None:
    """Start the next turn or round, or finish. Absent givers stay queued in case they return."""
    step.game = game = evolve(step.game, turn=None)
    waiting = [seat for seat in game.queue if not game.seats[seat].left]
    # When nearly everyone is gone the game must wait for them, not run out of givers and end.
    deserted = len(game.present) <= FEWEST_GUESSERS
    givers = waiting if deserted else [seat for seat in waiting if seat in game.present]
    if givers:
        _call(step, next((seat for seat in givers if goes_by_itself(game, seat)), givers[0]))
        return
    for seat in waiting:
        step.emit(events.TurnEnded(seat, "away"))
    if game.round < game.rounds:
        open_round(step)
        ask_for_slips(step)
    else:
        finish(step, "finished")


def announce(step: Step) -> None:
    """Say whose turn it is and how far it has come, and give them a full clock."""
    game, giver = step.game, step.turn.giver
    step.emit(events.TurnCalled(game.turns_called, total_turns(game), giver, _next_giver(game)))
    if game.phase is Phase.CLUING:
        announce_pick(step)
    if not goes_by_itself(game, giver):
        dealing.show_hand(step, giver)
    step.start_clock(game.pace.giving)


def goes_by_itself(game: Game, giver: SeatId) -> bool:
    """Whether the giver's prepared clue goes out without a "stop", as it does in a slow game."""
    return game.pace.in_private and bool(game.seats[giver].noted_clue)


def total_turns(game: Game) -> int:
    present = set(game.present)
    each_round = len(present.intersection(game.givers))
    later_rounds = game.rounds - game.round
    return game.turns_called + len(present.intersection(game.queue)) + later_rounds * each_round


def take_up(step: Step, slip: SlipId) -> None:
    step.enter(Phase.CLUING)
    _begin_clue(step, slip)
    step.set_seat(step.turn.giver, evolve(step.seat(step.turn.giver), noted_pick=None))


def announce_pick(step: Step) -> None:
    game, turn = step.game, step.turn
    assert turn.slip is not None
    slip, prepared = game.slips[turn.slip], game.seats[turn.giver].noted_clue
    step.emit(events.Picked(turn.giver, slip.author, bool(prepared), typed_clue(turn)))
    if prepared and not goes_by_itself(game, turn.giver):
        step.emit(events.Noted(turn.giver, slip.text, prepared))
    if slip.author is not None:
        step.emit(events.SlipInPlay(slip.author, turn.giver, slip.text))


def typed_clue(turn: Turn) -> str:
    return " / ".join(line.text for line in turn.lines)


def has_typed_clue(turn: Turn) -> bool:
    return not all(line.small_talk for line in turn.lines)


def drop_running_clue(step: Step) -> None:
    turn = evolve(step.turn, running=None, papers=(), onlookers=())
    step.game = evolve(step.game, turn=turn, clock=None)


def record(step: Step, clue: Clue, question: tuple[Doubt, ...] = ()) -> None:
    """End the running clue. `question` is what its judge may still rule on."""
    step.game = evolve(step.game, clues=(*step.game.clues, clue), question=question)
    drop_running_clue(step)
    step.turn = evolve(step.turn, clues_given=step.turn.clues_given + 1)
    show_if_spent(step, clue)


def show_if_spent(step: Step, clue: Clue) -> None:
    if clue.ruling == "void" or any(answer.right for answer in clue.answers):
        _show(step, clue.slip)


def go_on(step: Step) -> None:
    """After a clue: the next giver, a new slip, or another clue for the same one."""
    onlookers.name_if_slip_is_shown(step)
    game, turn = step.game, step.turn
    clue, this_turn = game.clues[-1], game.clues[-turn.clues_given :]
    counted = sum(given.ruling != "void" for given in this_turn)
    same_slip = not game.slips[clue.slip].shown_in_round
    votes, needed = _skip_tally(step)
    # An earlier clue may have been rescored as a success while this one ran.
    if any(scoring.outcome(game, given).passes_turn for given in this_turn):
        end_turn(step)
    elif votes >= needed:
        end_turn(step, "skipped")
    elif game.seats[turn.giver].left:
        end_turn(step, "left")
    elif game.seats[turn.giver].idle:
        postpone(step, "stepped_away")
    elif 0 < game.settings.max_clues <= counted:
        end_turn(step, "max_clues")
    elif not game.hand(turn.giver):
        end_turn(step, "no_slip")
    else:
        step.enter(Phase.CLUING if same_slip else Phase.PICKING)
        _begin_clue(step, clue.slip if same_slip else None)
        step.set_seat(turn.giver, evolve(step.seat(turn.giver), noted_clue=""))
        if game.stalled:  # They are told when play goes on.
            return
        step.emit(events.GiverGoesOn(turn.giver, same_slip))
        if not same_slip or game.pace.in_private:
            dealing.show_hand(step, turn.giver)
        step.start_clock(game.pace.giving)


def give_up(step: Step, seat: SeatId) -> None:
    require(step.game.is_giver(seat), Reason.NOT_GIVER)
    require(not step.game.running, Reason.CLOCK_RUNNING)
    require(step.turn.clues_given, Reason.PASS_TOO_SOON)
    end_turn(step, "passed")


def skip(step: Step, seat: SeatId | None, as_host: bool) -> None:
    """Vote to skip the turn, or skip it as host. A running clue is played out first.

    Votes count meanwhile, so that quick clues cannot hold off a skip.
    """
    game, turn = step.game, step.turn
    require(as_host or seat not in turn.skip_votes, Reason.VOTED)
    voters = game.seniority if as_host else (*turn.skip_votes, seat)
    step.turn = evolve(
        step.turn, skip_votes=tuple(voter for voter in game.seniority if voter in voters)
    )
    votes, needed = _skip_tally(step)
    if (as_host or votes >= needed) and not turn.running:
        end_turn(step, "skipped")
    else:
        step.emit(events.SkipVoted(votes, needed))


def time_out(step: Step) -> None:
    game, giver = step.game, step.turn.giver
    if game.seats[giver].postponed:
        end_turn(step, "idle")
    else:
        step.set_seat(giver, evolve(step.seat(giver), postponed=True))
        postpone(step, "postponed")


def postpone(step: Step, cause: events.TurnEnd) -> None:
    """Move the giver to the end of the round."""
    game = step.game
    step.game = evolve(
        game, queue=(*game.queue, step.turn.giver), turns_called=game.turns_called - 1
    )
    end_turn(step, cause)


def end_turn(step: Step, cause: events.TurnEnd | None = None) -> None:
    if cause:
        step.emit(events.TurnEnded(step.turn.giver, cause))
    _put_down_slip(step)
    call_next(step)


def finish(step: Step, cause: Literal["finished", "ended", "deserted"]) -> None:
    game = step.game
    turns_played = game.turns_called - 1 if game.turn else game.turns_called
    half_played = game.half_played or (turns_played > 0 and 2 * turns_played >= total_turns(game))
    if game.turn:
        if not (game.turn.clues_given or game.running):  # They keep the turn for !more.
            step.game = evolve(
                game, queue=(game.turn.giver, *game.queue), turns_called=turns_played
            )
        _put_down_slip(step)
    step.enter(Phase.FINISHED if cause == "finished" else Phase.ABANDONED)
    step.game = evolve(
        step.game, turn=None, paused=False, held=False, short=False, half_played=half_played
    )
    step.put_off_closing()
    step.start_clock(Timer(game.pace.appeals))
    step.emit(events.GameOver(cause, scoring.standings(step.game) if step.game.circle else {}))


def _call(step: Step, giver: SeatId) -> None:
    game = step.game
    step.game = evolve(game, queue=without(game.queue, giver), turns_called=game.turns_called + 1)
    step.enter(Phase.PICKING)
    step.turn = Turn(giver)
    if not game.hand(giver):
        dealing.deal_house_slips(step, [giver])
    if not step.game.hand(giver):  # They used all four before their turn was postponed.
        end_turn(step, "no_slip")
        return
    if (pick := game.seats[giver].noted_pick) is not None:
        take_up(step, pick)
    announce(step)


def _put_down_slip(step: Step) -> None:
    """A slip that was clued is shown. One that was only picked stays in the hand."""
    step.set_seat(step.turn.giver, evolve(step.seat(step.turn.giver), noted_clue=""))
    slip = step.turn.slip
    if slip is None or step.game.slips[slip].shown_in_round:
        return
    if step.game.running or step.game.was_clued(slip):
        _show(step, slip)
        step.emit(events.SlipShown(step.game.slips[slip].text))
        onlookers.name_if_slip_is_shown(step)


def _show(step: Step, slip: SlipId) -> None:
    if not step.game.slips[slip].shown_in_round:
        step.set_slip(slip, evolve(step.slip(slip), shown_in_round=step.game.round))


def _skip_tally(step: Step) -> tuple[int, int]:
    present = set(step.game.present)
    return len(present.intersection(step.turn.skip_votes)), len(present) // 2 + 1


def _next_giver(game: Game) -> SeatId | None:
    """Who gives next. None in a slow game, where whoever is ready goes first."""
    waiting = (seat for seat in game.queue if seat in game.present)
    return None if game.pace.in_private else next(waiting, None)


def _begin_clue(step: Step, slip: SlipId | None) -> None:
    step.turn = evolve(step.turn, slip=slip, lines=(), reminded=False, papers=())
