"""One short sentence for each refused move, saying what to do now."""

from cluesome_chat.game import settings
from cluesome_chat.game.refusals import Reason
from cluesome_chat.wording.text import Text, about, text

_SENTENCES = {
    Reason.SEATED: text("You already have a seat; !status says what the game waits for."),
    Reason.KICKED: text("You were removed from this game, but you can join the next."),
    Reason.TABLE_FULL: text(
        "The table is full at {most}; you can join the next.", most=settings.MOST_PLAYERS
    ),
    Reason.NOT_PRESENT: text("They are not at the table now; !status says who is."),
    Reason.WAS_KICKED: text("They were removed from this game."),
    Reason.SEAT_IN_USE: text("Only the seat of someone who is disconnected can be handed over."),
    Reason.SLIP_TOO_LONG: text(
        "A slip may have {longest} characters; shorten it.", longest=settings.LONGEST_SLIP
    ),
    Reason.SLIP_REPEATED: text("You already have that slip; send a different one."),
    Reason.TOO_MANY_SLIPS: text(
        "I hold at most {most} unused slips for one person.", most=settings.MOST_UNDEALT
    ),
    Reason.NO_SUCH_SLIP: text("You have no slip with that number; add one with !slip TEXT."),
    Reason.SLIP_DEALT: text(
        "That slip is dealt and cannot change, but you can add one with !slip TEXT."
    ),
    Reason.HONOR_SLIPS: text(
        "In the honor deal your slips go to other players once we start, not to me."
    ),
    Reason.DECK_SLIPS: text("This game uses my own slips, so you need write none."),
    Reason.NOTHING_TO_FILL: text("I need no more slips from you, so there is nothing to fill."),
    Reason.NOT_PASSING: text("Say ready only when I ask you to pass slips, in the honor deal."),
    Reason.NOT_STARTED: text("The turns have not begun; !status says what the game waits for."),
    Reason.STARTED: text("The game has started; !status says what it waits for."),
    Reason.TOO_FEW: text(
        "A game needs at least {fewest} players, or "
        "{with_deck} after !set deal deck, so ask more to join.",
        fewest=settings.FEWEST_PLAYERS,
        with_deck=settings.FEWEST_PLAYERS_WITH_DECK,
    ),
    Reason.NO_SLIPS: text("Nobody has sent me a slip yet; to use mine, type !set deal deck"),
    Reason.PAUSED: text("Play is paused; !status says what it waits for."),
    Reason.NOT_PAUSED: text("Play is not paused; !status says what it waits for."),
    Reason.SHORT: text("Play waits until there are three guessers; anyone may !join."),
    Reason.LOBBY_ONLY: text(
        "Once a game has started, only the settings that end in _seconds can change."
    ),
    Reason.NEEDS_LIVE_PACE: text(
        "The honor deal and the countdown need everyone online together, so not at the slow pace."
    ),
    Reason.LONG_OVER: text("That game has been over for too long; type !again for a new one."),
    Reason.TOO_MANY_ROUNDS: text(
        "A game may have {most} rounds at most.", most=settings.MOST_ROUNDS
    ),
    Reason.NOT_GIVER: text("It is not your turn; !status says whose it is."),
    Reason.NO_TURN_LEFT: text("You have no turn left to prepare, but you can still guess."),
    Reason.NO_TURN: text("No turn is under way; !status says what the game waits for."),
    Reason.NOT_IN_HAND: text("You hold no such slip; !hand shows what you can pick."),
    Reason.SAME_SLIP: text(
        "You have clued this slip already, so give another clue for it, or !pass."
    ),
    Reason.PICK_FIRST: text("Pick a slip first; !hand shows yours."),
    Reason.CLUE_FIRST: text("I have no clue from you yet; type !clue and your clue."),
    Reason.CLUE_TOO_LONG: text(
        "That would take the clue past 1,000 characters, so I left it out; add less, or say stop."
    ),
    Reason.PASS_TOO_SOON: text("Try one clue first; after that you may !pass."),
    Reason.CLOCK_RUNNING: text("The guessers are answering, so wait for the reveal."),
    Reason.VOTED: text("You have already asked to skip this turn."),
    Reason.NO_CLOCK: text("No clock is running, so that is not an answer; wait for the next clue."),
    Reason.NOT_GUESSER: text("You are not guessing on this clue, so wait for the reveal."),
    Reason.WAIT_FOR_GO: text(
        "In a countdown, answers count only in the room, once I have said go."
    ),
    Reason.SAID_IN_ROOM: text("An answer in the room does not count; send it to me here."),
    Reason.ANSWERED: text("Only your first answer counts, so a bet must be on the same line."),
    Reason.ANSWER_TOO_LONG: text(
        "An answer may have {longest} characters; shorten it.", longest=settings.LONGEST_SLIP
    ),
    Reason.TOO_LATE: text("That came too late for its clue, so it does not count."),
    Reason.TOO_MANY_ONLOOKERS: text(
        "I cannot take more guesses from onlookers; to play, type !join."
    ),
    Reason.STALE_EDIT: text(
        "That is no part of your answer to this clue; send a new message instead."
    ),
    Reason.NOTHING_TO_RULE: text("No such clue is open to a ruling now."),
    Reason.TOO_LATE_TO_RULE: text("It is too late to rule on that clue."),
    Reason.NOT_JUDGE: text("That is for {names} to rule on."),
    Reason.AUTHOR_ONLY: text("While the slip is secret, only its author can accept an answer."),
    Reason.GIVER_ONLY: text("While a house slip is secret, only its giver can accept an answer."),
    Reason.NOT_NEAR: text("A giver can accept only an answer that I asked them about."),
    Reason.OWN_CLUE: text("Nobody rules on their own clue; ask {names}."),
    Reason.OWN_ANSWER: text("Nobody accepts their own answer, so someone else must rule on it."),
    Reason.NO_WRONG_ANSWER: text("I have no wrong answer from {names} on the last clue to accept."),
    Reason.NOT_ACCEPTED: text("Only an answer that was accepted can be rejected."),
    Reason.WHICH_CLUE: text(
        "You cannot rule on this clue; to void the one before, type !void {names}"
    ),
    Reason.RULED: text("That clue has already been ruled out."),
}


def refusal(reason: Reason, players: Text = ()) -> Text:
    return about([players], _SENTENCES[reason])
