"""Whose turn it is: rounds, calling a giver, and every way that a turn or the game ends."""

from typing import Literal

from attrs import evolve

from cluesome_chat.game import events, scoring, slips
from cluesome_chat.game.play import Play, without
from cluesome_chat.game.refusals import Why, require
from cluesome_chat.game.settings import APPEAL_SECONDS, FEWEST_GUESSERS
from cluesome_chat.game.state import Clue, Game, Phase, Turn


def open_round(play: Play) -> None:
    game = play.game
    play.set(
        phase=Phase.WRITING,
        round=game.round + 1,
        queue=game.circle if game.honor else game.players,
        seats=tuple(evolve(seat, ready=False, postponed=False) for seat in game.seats),
    )


def ask_for_slips(play: Play) -> None:
    game = play.game
    writers = slips.writers(game)
    play.start_clock(game.settings.clue_seconds if game.round > 1 else 0)
    if writers:
        play.tell(events.SlipsWanted(game.round, writers))
    for writer in writers if game.honor else ():
        play.tell(events.SlipsOwed(writer, slips.holders_lacking(game, writer)))


def begin_round(play: Play) -> None:
    dealt = slips.deal(play)
    call_next(play)
    for seat in dealt:
        if not (play.game.is_giver(seat) or play.game.honor):
            slips.show_hand(play, seat)


def call_next(play: Play) -> None:
    """Givers who are away keep their place in the queue, in case they are back in time."""
    play.set(turn=None)
    # When nearly everyone is gone the game must wait for them, not run out of givers and end.
    deserted = len(play.game.present) <= FEWEST_GUESSERS
    for giver in play.game.queue:
        seat = play.game.seats[giver]
        if seat.present or (deserted and not seat.left):
            play.set(queue=without(play.game.queue, giver))
            if play.game.hand(giver):
                play.set(phase=Phase.PICKING, turn=Turn(giver))
                play.set(turns_called=play.game.turns_called + 1)
                if seat.noted_pick is not None:
                    take_up(play, seat.noted_pick)
                announce(play)
                return
            play.tell(events.TurnEnded(giver, "no_slip"))
    for giver in play.game.queue:
        if not play.game.seats[giver].left:
            play.tell(events.TurnEnded(giver, "away"))
    if play.game.round < play.game.settings.rounds:
        open_round(play)
        ask_for_slips(play)
    else:
        finish(play, "finished")


def announce(play: Play) -> None:
    """Say whose turn it is and how far it has come, and give them a full clock."""
    game, giver = play.game, play.turn.giver
    play.tell(events.TurnCalled(game.turns_called, total_turns(game), giver, _next_giver(game)))
    if game.phase is Phase.CLUING:
        announce_pick(play)
    slips.show_hand(play, giver)
    _start_giver_clock(play)


def total_turns(game: Game) -> int:
    present = set(game.present)
    each_round = len(present.intersection(game.circle if game.honor else game.players))
    later_rounds = game.settings.rounds - game.round
    return game.turns_called + len(present.intersection(game.queue)) + later_rounds * each_round


def take_up(play: Play, slip: int) -> None:
    play.set(phase=Phase.CLUING)
    play.set_turn(slip=slip, lines=())
    play.set_seat(play.turn.giver, noted_pick=None)


def announce_pick(play: Play) -> None:
    game, turn = play.game, play.turn
    assert turn.slip is not None
    slip, prepared = game.slips[turn.slip], game.seats[turn.giver].noted_clue
    play.tell(events.Picked(turn.giver, slip.author, bool(prepared), " / ".join(turn.lines)))
    if prepared:
        play.tell(events.Noted(turn.giver, slip.text, prepared))
    if game.honor:
        play.tell(events.SlipNamed(slip.author, turn.giver, slip.text))


def record(play: Play, clue: Clue) -> None:
    """Close the running clue."""
    play.set(clues=(*play.game.clues, clue))
    play.set_turn(running=None, clues_given=play.turn.clues_given + 1)
    show_if_spent(play, clue)


def show_if_spent(play: Play, clue: Clue) -> None:
    if clue.ruling == "void" or any(answer.right for answer in clue.answers):
        _show(play, clue.slip)


def go_on(play: Play) -> None:
    """After a clue: the next giver, a new slip, or another clue for the same one."""
    game, turn = play.game, play.turn
    clue = game.clues[-1]
    counted = sum(given.ruling != "void" for given in game.clues[-turn.clues_given :])
    same_slip = not game.slips[clue.slip].shown_in_round
    votes, needed = _skip_tally(play)
    if scoring.outcome(game, clue).passes_turn:
        end_turn(play)
    elif votes >= needed:
        end_turn(play, "skipped")
    elif game.seats[turn.giver].left:
        end_turn(play, "left")
    elif 0 < game.settings.max_clues <= counted:
        end_turn(play, "max_clues")
    elif not game.hand(turn.giver):
        end_turn(play, "no_slip")
    else:
        play.set(phase=Phase.CLUING if same_slip else Phase.PICKING)
        play.set_turn(slip=clue.slip if same_slip else None, lines=())
        play.set_seat(turn.giver, noted_clue="")
        if game.stalled:  # They are told when play goes on.
            return
        play.tell(events.GiverGoesOn(turn.giver, same_slip))
        if not same_slip:
            slips.show_hand(play, turn.giver)
        _start_giver_clock(play)


def give_up(play: Play, seat: int) -> None:
    require(play.game.is_giver(seat), Why.NOT_GIVER)
    require(not play.game.running, Why.CLOCK_RUNNING)
    require(play.turn.clues_given, Why.PASS_TOO_SOON)
    end_turn(play, "passed")


def skip(play: Play, seat: int | None, as_host: bool) -> None:
    """A running clue is seen out, but the votes count: quick clues must not hold off a skip."""
    game, turn = play.game, play.turn
    require(as_host or seat not in turn.skip_votes, Why.VOTED)
    voters = game.seniority if as_host else (*turn.skip_votes, seat)
    play.set_turn(skip_votes=tuple(voter for voter in game.seniority if voter in voters))
    votes, needed = _skip_tally(play)
    if (as_host or votes >= needed) and not turn.running:
        end_turn(play, "skipped")
    else:
        play.tell(events.SkipVoted(votes, needed))


def time_out(play: Play) -> None:
    game, giver = play.game, play.turn.giver
    if game.seats[giver].postponed:
        end_turn(play, "idle")
    else:
        play.set_seat(giver, postponed=True)
        play.set(queue=(*game.queue, giver), turns_called=game.turns_called - 1)
        end_turn(play, "postponed")


def end_turn(play: Play, cause: events.TurnEnd | None = None) -> None:
    if cause:
        play.tell(events.TurnEnded(play.turn.giver, cause))
    _put_down_slip(play)
    play.set_seat(play.turn.giver, noted_clue="")
    call_next(play)


def finish(play: Play, cause: Literal["finished", "ended", "deserted"]) -> None:
    if play.game.turn:
        _put_down_slip(play)
    phase = Phase.FINISHED if cause == "finished" else Phase.ABANDONED
    play.set(phase=phase, turn=None, paused=False, held=False, short=False)
    play.start_clock(APPEAL_SECONDS)
    play.tell(events.GameOver(cause, scoring.standings(play.game) if play.game.circle else {}))


def _put_down_slip(play: Play) -> None:
    """A slip that was clued is shown. One that was only picked stays in the hand."""
    slip = play.turn.slip
    if slip is None or play.game.slips[slip].shown_in_round:
        return
    if play.game.running or play.game.was_clued(slip):
        _show(play, slip)
        play.tell(events.SlipShown(play.game.slips[slip].text))


def _show(play: Play, slip: int) -> None:
    if not play.game.slips[slip].shown_in_round:
        play.set_slip(slip, shown_in_round=play.game.round)


def _skip_tally(play: Play) -> tuple[int, int]:
    present = set(play.game.present)
    return len(present.intersection(play.turn.skip_votes)), len(present) // 2 + 1


def _next_giver(game: Game) -> int | None:
    return next((seat for seat in game.queue if game.seats[seat].present), None)


def _start_giver_clock(play: Play) -> None:
    seconds = play.game.settings.clue_seconds
    play.start_clock(seconds, nudge_after=seconds / 2)
