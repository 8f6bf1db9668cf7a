"""One short sentence for each refused move, saying what to do now."""

from cluesome_chat.game import settings
from cluesome_chat.game.refusals import Reason
from cluesome_chat.wording.text import Text, text

_SENTENCES = {
    Reason.SEATED: "You already have a seat; !status says what the game waits for.",
    Reason.KICKED: "You were removed from this game, but you can join the next.",
    Reason.TABLE_FULL: f"The table is full at {settings.MOST_PLAYERS}; you can join the next.",
    Reason.NOT_PRESENT: "They are not at the table now; !status says who is.",
    Reason.WAS_KICKED: "They were removed from this game.",
    Reason.SEAT_IN_USE: "Only the seat of someone who is disconnected can be handed over.",
    Reason.SLIP_TOO_LONG: f"A slip may have {settings.LONGEST_SLIP} characters; shorten it.",
    Reason.SLIP_REPEATED: "You already have that slip; send a different one.",
    Reason.TOO_MANY_SLIPS: f"I hold at most {settings.MOST_UNDEALT} unused slips for one person.",
    Reason.NO_SUCH_SLIP: "You have no slip with that number; add one with !slip TEXT.",
    Reason.SLIP_DEALT: "That slip is dealt and cannot change, but you can add one with !slip TEXT.",
    Reason.HONOR_SLIPS: "In the honor deal your slips go to other players once we start, "
    "not to me.",
    Reason.DECK_SLIPS: "This game uses my own slips, so you need write none.",
    Reason.NOTHING_TO_FILL: "I need no more slips from you, so there is nothing to fill.",
    Reason.NOT_PASSING: "Say ready only when I ask you to pass slips, in the honor deal.",
    Reason.NOT_STARTED: "The turns have not begun; !status says what the game waits for.",
    Reason.STARTED: "The game has started; !status says what it waits for.",
    Reason.TOO_FEW: f"A game needs at least {settings.FEWEST_PLAYERS} players, or "
    f"{settings.FEWEST_PLAYERS_WITH_DECK} after !set deal deck, so ask more to join.",
    Reason.NO_SLIPS: "Nobody has sent me a slip yet; to use mine, type !set deal deck",
    Reason.PAUSED: "Play is paused; !status says what it waits for.",
    Reason.NOT_PAUSED: "Play is not paused; !status says what it waits for.",
    Reason.SHORT: "Play waits until there are three guessers; anyone may !join.",
    Reason.LOBBY_ONLY: "Once a game has started, only answer_seconds and clue_seconds can change.",
    Reason.LONG_OVER: "That game has been over for too long; type !again for a new one.",
    Reason.TOO_MANY_ROUNDS: f"A game may have {settings.MOST_ROUNDS} rounds at most.",
    Reason.NOT_GIVER: "It is not your turn; !status says whose it is.",
    Reason.NO_TURN_LEFT: "You have no turn left to prepare, but you can still guess.",
    Reason.NO_TURN: "No turn is under way; !status says what the game waits for.",
    Reason.NOT_IN_HAND: "You hold no such slip; !hand shows what you can pick.",
    Reason.SAME_SLIP: "You have clued this slip already, so give another clue for it, or !pass.",
    Reason.PICK_FIRST: "Pick a slip first; !hand shows yours.",
    Reason.CLUE_FIRST: "Give your clue in the room first, then say stop.",
    Reason.CLUE_TOO_LONG: f"That would take the clue past {settings.LONGEST_CLUE:,} characters, "
    "so I left it out; add less, or say stop.",
    Reason.LATE_ANSWER: "I took that for a late answer; if it was your clue, say it again.",
    Reason.PASS_TOO_SOON: "Try one clue first; after that you may !pass.",
    Reason.CLOCK_RUNNING: "The guessers are answering, so wait for the reveal.",
    Reason.VOTED: "You have already asked to skip this turn.",
    Reason.NO_CLOCK: "No clock is running, so that is not an answer; wait for the next clue.",
    Reason.NOT_PROMPTED: "That was sent before my prompt, so send it again once you see the clue.",
    Reason.NOT_GUESSER: "You are not guessing on this clue, so wait for the reveal.",
    Reason.WAIT_FOR_GO: "In a countdown, answers count only in the room, once I have said go.",
    Reason.SAID_IN_ROOM: "An answer in the room does not count; send it to me here.",
    Reason.ANSWERED: "Only your first answer counts, so a bet must be on the same line.",
    Reason.ANSWER_TOO_LONG: f"An answer may have {settings.LONGEST_SLIP} characters; shorten it.",
    Reason.TOO_LATE: "That came too late for its clue, so it does not count.",
    Reason.TOO_MANY_ONLOOKERS: "I cannot take more guesses from onlookers; to play, type !join.",
    Reason.STALE_EDIT: "Only your latest answer can be edited; send a new message instead.",
    Reason.NOTHING_TO_RULE: "No such clue is open to a ruling now.",
    Reason.NOT_JUDGE: "That is for {players} to rule on.",
    Reason.AUTHOR_ONLY: "While the slip is secret, only its author can accept an answer.",
    Reason.GIVER_ONLY: "While a house slip is secret, only its giver can accept an answer.",
    Reason.NOT_NEAR: "A giver can accept only an answer that I named as near the slip.",
    Reason.OWN_CLUE: "Nobody rules on their own clue; ask {players}.",
    Reason.OWN_ANSWER: "Nobody accepts their own answer, so someone else must rule on it.",
    Reason.NO_WRONG_ANSWER: "I have no wrong answer from {players} on the last clue to accept.",
    Reason.NOT_ACCEPTED: "Only an answer that was accepted can be rejected.",
    Reason.WHICH_CLUE: "You cannot rule on this clue; to void the one before, type !void {players}",
    Reason.RULED: "That clue has already been ruled out.",
}


def refusal(reason: Reason, players: Text = ()) -> Text:
    return text(_SENTENCES[reason], players=players)
