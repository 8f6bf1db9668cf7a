"""The giver's moves: pick a slip, give a clue, say stop. The first two may be made ahead."""

from cluesome_chat.game import events, turns
from cluesome_chat.game.matching import word_count
from cluesome_chat.game.play import Play
from cluesome_chat.game.refusals import Refused, Why, require
from cluesome_chat.game.scoring import most_right_for_success
from cluesome_chat.game.settings import LONGEST_CLUE, LONGEST_SLIP
from cluesome_chat.game.state import Clue, Game, Phase


def pick(play: Play, seat: int, number: int) -> None:
    _require_turn_to_come(play.game, seat)
    slip = next((s for s in play.game.hand(seat) if play.game.slips[s].number == number), None)
    _choose(play, seat, slip)


def pick_on_honor(play: Play, seat: int, author: int, text: str) -> None:
    _require_turn_to_come(play.game, seat)
    require(len(text) <= LONGEST_SLIP, Why.SLIP_TOO_LONG)
    slip = next((s for s in play.game.hand(seat) if play.game.slips[s].author == author), None)
    if slip is not None:
        play.set_slip(slip, text=text)
    _choose(play, seat, slip)


def prepare(play: Play, seat: int, text: str) -> None:
    game = play.game
    _require_turn_to_come(game, seat)
    slip = play.turn.slip if game.is_giver(seat) else game.seats[seat].noted_pick
    if slip is None:
        raise Refused(Why.PICK_FIRST)
    require(len(text) <= LONGEST_CLUE, Why.CLUE_TOO_LONG)
    play.set_seat(seat, noted_clue=text)
    play.tell(events.Noted(seat, game.slips[slip].text, text))


def add_line(play: Play, seat: int, text: str) -> None:
    _slip_being_clued(play, seat)
    require(play.now >= play.turn.late_answer_until, Why.LATE_ANSWER)
    play.set_turn(lines=(*play.turn.lines, text))
    require(len(_clue_text(play)) <= LONGEST_CLUE, Why.CLUE_TOO_LONG)


def clue_and_stop(play: Play, seat: int, text: str) -> None:
    play.set_seat(seat, noted_clue="")
    if play.game.is_giver(seat):  # Nobody sends an answer with !clue.
        play.set_turn(late_answer_until=0)
    add_line(play, seat, text)
    stop(play, seat)


def stop(play: Play, seat: int) -> None:
    game, slip, text = play.game, _slip_being_clued(play, seat), _clue_text(play)
    require(text, Why.CLUE_FIRST)
    require(len(text) <= LONGEST_CLUE, Why.CLUE_TOO_LONG)
    require(not game.short, Why.SHORT)
    require(not game.stalled, Why.PAUSED)
    clue = Clue(seat, slip, text, game.guessers(seat, slip), not game.was_clued(slip))
    play.set(phase=Phase.ANSWERING)
    play.set_turn(
        running=clue, prompted=False, lines=(), answer_seconds=game.settings.answer_seconds
    )
    play.set_seat(seat, noted_clue="")
    prompt(play)


def prompt(play: Play) -> None:
    game, clue = play.game, play.game.running
    assert clue is not None
    play.stop_clock()
    play.set(prompts=game.prompts + 1)
    play.tell(
        events.Prompted(
            number=play.game.prompts,
            giver=clue.giver,
            clue=clue.text,
            words=word_count(game.slips[clue.slip].text),
            seconds=play.turn.answer_seconds,
            guessers=clue.guessers,
            most_right=most_right_for_success(game, len(clue.guessers)),
        )
    )


def _choose(play: Play, seat: int, slip: int | None) -> None:
    game = play.game
    if game.is_giver(seat) and play.turn.slip is not None:
        require(not game.was_clued(play.turn.slip), Why.SAME_SLIP)
    if slip is None:
        raise Refused(Why.NOT_IN_HAND)
    if not game.is_giver(seat):
        # A clue prepared for one slip must not be released for another.
        clue = game.seats[seat].noted_clue if game.seats[seat].noted_pick == slip else ""
        play.set_seat(seat, noted_pick=slip, noted_clue=clue)
        play.tell(events.Noted(seat, game.slips[slip].text, clue))
        return
    if play.turn.slip != slip:
        play.set_seat(seat, noted_clue="")
        turns.take_up(play, slip)
    turns.announce_pick(play)


def _require_turn_to_come(game: Game, seat: int) -> None:
    require(game.turn or game.round > 1, Why.NOT_STARTED)
    if game.is_giver(seat):
        require(not game.running, Why.CLOCK_RUNNING)
    else:
        require(seat in game.queue or game.round < game.settings.rounds, Why.NO_TURN_LEFT)


def _slip_being_clued(play: Play, seat: int) -> int:
    require(play.game.is_giver(seat), Why.NOT_GIVER)
    require(not play.game.running, Why.CLOCK_RUNNING)
    if play.turn.slip is None:
        raise Refused(Why.PICK_FIRST)
    return play.turn.slip


def _clue_text(play: Play) -> str:
    prepared, lines = play.game.seats[play.turn.giver].noted_clue, play.turn.lines
    return " / ".join(lines if not prepared or prepared in lines else (prepared, *lines))
