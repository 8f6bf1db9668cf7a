"""What one person can do now, in a sentence, and the few commands that suit them."""

from cluesome_chat.game import judging, slips
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.state import Game
from cluesome_chat.wording.status import NO_GAME
from cluesome_chat.wording.text import Text, plural, text

HOW_TO_RULE = text("Reply to the question that I sent you [in private](contact), with yes or no.")


def next_step(game: Game | None, seat: SeatId | None) -> Text:
    """It may be said in the room, so it holds nothing secret."""
    if game is None or game.over:
        return NO_GAME
    if seat is None:
        return text("Type !join to take a seat, and I will say what to do at each step.")
    if game.honor and slips.owed(game, seat):
        return text("Message a slip to each of the next four in the circle, then say ready.")
    if owed := slips.owed(game, seat):
        return plural(
            "Send me {count} word, phrase or name for others to clue, [in private](contact).",
            "Send me {count} words, phrases or names for others to clue, "
            "[in private](contact), with ; between them.",
            owed,
        )
    if game.phase is Phase.LOBBY and game.honor:
        return text("Think of four slips: words, phrases or names for other players to clue.")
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
    if game.is_giver(seat) and game.phase is Phase.CLUING and game.pace.in_private:
        return text("Send me !clue and your clue, [in private](contact).")
    if game.is_giver(seat) and game.phase is Phase.CLUING:
        return text("Give your clue in the room, then say stop.")
    if game.is_giver(seat) and game.honor:
        return text("Pick a slip: send me its author and its text, [in private](contact).")
    if game.is_giver(seat):
        return text("Pick a slip from the hand that I sent you, by replying with its number.")
    if game.countdown:
        return text("After a clue, wait until I say go, then type your guess in the room.")
    if game.running:
        return text("Send me your guess [in private](contact), and add the word bet if sure.")
    return text("After the next clue, send me your guess [in private](contact).")


def commands_for_now(game: Game | None, seat: SeatId | None, is_host: bool) -> list[str]:
    if game is None or game.over:
        return ["rules", "recap", "stats", "notify"]
    if seat is None:
        return ["rules", "status", "scores"] if game.under_way else ["rules", "status"]
    if game.phase is Phase.LOBBY:
        own = ["fill", "fix", "drop"] if game.collects_slips else []
        return [*own, "rules", "status", "leave", *(["set"] if is_host else [])]
    own = ["hand", "pass"] if game.is_giver(seat) else ["hand"]
    if game.clues and (is_host or game.slips[game.clues[-1].slip].author == seat):
        own.append("accept")
    hosts = ["resume" if game.paused else "pause", "skip", "more", "end"] if is_host else []
    return [*own, "status", "scores", "away", *(hosts or ["leave"])]
