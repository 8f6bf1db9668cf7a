"""What one person can do now, in a sentence, and the few commands that suit them."""

from cluesome_chat.game import judging, slips
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.state import Game
from cluesome_chat.wording.deals import deal_of
from cluesome_chat.wording.modes import mode_of
from cluesome_chat.wording.status import NO_GAME
from cluesome_chat.wording.text import Text, text

HOW_TO_RULE = text("Reply to the question that I sent you [in private](contact), with yes or no.")


def next_step(game: Game | None, seat: SeatId | None) -> Text:
    """What this player can do now. It may be said in the room, so it holds no secret."""
    if game is None or game.over:
        return NO_GAME
    if seat is None:
        return text("Type !join to take a seat, and I will say what to do at each step.")
    if owed := slips.owed(game, seat):
        return deal_of(game).step_to_write(owed)
    if game.phase is Phase.LOBBY and (step := deal_of(game).step_in_lobby):
        return step
    if game.phase is Phase.LOBBY and seat == game.host:
        return text("You are the host, so once everyone is in, type !start.")
    if game.turn is None:
        return text("You are all set, and I will tell you when it is your turn.")
    return _in_a_turn(game, seat)


def _in_a_turn(game: Game, seat: SeatId) -> Text:
    if game.phase is Phase.JUDGING and judging.is_asked(game, seat):
        return HOW_TO_RULE
    if game.phase is Phase.JUDGING:
        return text("The answers are in, so wait for the reveal.")
    if game.running and not game.may_guess(seat, game.running):
        return text("You sit this clue out, so wait for the reveal.")
    mode = mode_of(game)
    if game.is_giver(seat):
        return mode.step_to_clue if game.phase is Phase.CLUING else deal_of(game).step_to_pick
    return mode.step_to_guess if game.running else mode.step_between_clues


def commands_for_now(game: Game | None, seat: SeatId | None, is_host: bool) -> list[str]:
    if game is None or game.over:
        return ["rules", "recap", "stats", "notify"]
    if seat is None:
        return ["rules", "status", "scores"] if game.under_way else ["rules", "status"]
    if game.phase is Phase.LOBBY:
        hosts = ["set"] if is_host else []
        return [*deal_of(game).commands_in_lobby, "rules", "status", "leave", *hosts]
    own = ["hand", "pass"] if game.is_giver(seat) else ["hand"]
    if game.clues and (is_host or game.slips[game.clues[-1].slip].author == seat):
        own.append("accept")
    hosts = ["resume" if game.paused else "pause", "skip", "more", "end"] if is_host else []
    return [*own, "status", "scores", "away", *(hosts or ["leave"])]
