"""Replies to a message that the bot cannot carry out as typed, or that changes nothing."""

from collections.abc import Iterable, Sequence

from cluesome_chat.game.settings import ALLOWED
from cluesome_chat.game.state import Game
from cluesome_chat.wording.suggestion import nearest
from cluesome_chat.wording.text import Field, Text, counted, own, sentences, text

# What other bots call these commands.
_ELSEWHERE_CALLED = {"quit": "leave", "exit": "leave", "guess": "answer", "afk": "away"}

# Any command
SAY_IT_IN_THE_ROOM = text("Say that in the room where you want to play.")
SECRET_IN_THE_ROOM = text(
    "Everyone can read that here, so send me a different one [in private](contact)."
)
NO_SCORES = text("There are no scores until the game starts.")
NO_PREDICTIONS = text("Chat play has no author predictions, so there is nothing to send.")

# Seats
SEATED_ELSEWHERE = text("You have a seat at another table; send me !leave in private first.")
MORE_IN_LOBBY = text(
    "A lobby is open; to add a round to the game before it, close the lobby with !end first."
)
MORE_AFTER_FORGETTING = text("I have forgotten one of that game's players, so type !again instead.")
STILL_ON = text("This game is still on; !again opens the next once it is over.")
NOBODY_FOR_AGAIN = text("None of the last game's players is here; type !join to open a game.")

# Play
TEXT_ONLY = text("In private I read only plain text, so that changed nothing.")
SLIPS_IN_THE_ROOM = text(
    "Everyone can read slips here, so send me four different ones [in private](contact)."
)
PICK_BEFORE_CLUE = text("Pick a slip first: I take what you say as its clue only after that.")
HOW_TO_PREPARE = text(
    "No clock is running; if that was the clue for your turn, put !clue before it."
)
HOW_TO_ADD_A_SLIP = text("No clock is running; if that was one of your slips, put !slip before it.")
LATE_ANSWER_OR_SLIP = text("That is too late for an answer; if it is a slip, put !slip before it.")
QUESTION_CLOSED = text("That question is closed; only the last clue is still open to !accept NAME.")
EDITED_SLIP = text("I do not follow edits to slips; change one with !fix N TEXT.")
EDITED_COMMAND = text("I do not follow edits to commands; send it as a new message.")
HONOR_PICK_IN_ROOM = text(
    "A pick shows the slip in the honor deal, so send it to me [in private](contact)."
)
HONOR_PICK_FORM = text("Give the author and the slip's text, like: !pick Ada piece of cake")
PICK_AHEAD_IN_PRIVATE = text("It is not your turn, but you can pick ahead [in private](contact).")

# Limits and failures
TOO_MANY_REPLIES = text("I skipped that, as too many replies are waiting; try again soon.")
MOVE_NOT_SAVED = text("I cannot write to my disk, so that move was not taken; try again.")
MOVE_FAILED = text("Something went wrong on my side, so that move was not taken; try again.")
STEP_NOT_SAVED = text("I cannot write to my disk. The game is safe and waits while I keep trying.")
STEP_FAILED = text(
    "Something went wrong on my side. The game is safe and waits while I keep trying."
)


def to_person(name: str, reply: Text) -> Text:
    return text("{name}: {reply}", name=name, reply=reply)


def no_seat(game: Game) -> Text:
    if all(game.seats[seat].connected for seat in game.seniority):
        return text("You have no seat in this game; type !join to take one.")
    return text("You have no seat; !join, or ask the host to !seat you if you had one.")


def has_seat_of_that_pace(name: str) -> Text:
    return text(
        "{name} has a seat in another game of that pace, so I left it as it was.", name=name
    )


def not_a_slip(next_step: Text) -> Text:
    return sentences(
        text("I did not take that as a slip; if it is one, put !slip before it."), next_step
    )


def advice(words: str) -> Text:
    """An adapter's advice, which it has translated, for those named as its subjects."""
    return text("{names}: {advice}", advice=own(words))


def too_fast(per_second: int) -> Text:
    return counted("I take {count} messages a second and skip the rest.", per_second)


def too_long(longest: int) -> Text:
    return counted("A message may have {count} characters; shorten it.", longest)


def unknown_command(name: str, known: Iterable[str]) -> Text:
    return nearest_command(name, known) or text("I have no such command. Try !help.")


def nearest_command(name: str, known: Iterable[str]) -> Text:
    meant = _ELSEWHERE_CALLED.get(name) or nearest(name, known)
    if not meant:
        return ()
    return text("I have no such command. Did you mean !{command}?", command=own(meant))


def takes_no_argument(name: str) -> Text:
    return text("If you mean !{command}, type it by itself.", command=own(name))


def unknown_name(typed: str) -> Text:
    return text("I know nobody here called {name}; check the spelling.", name=typed[:64])


def ambiguous_name(names: Sequence[str]) -> Text:
    return text("That could be {names}; give the whole name.", names=_any_of(names))


def _any_of(names: Sequence[str]) -> Field:
    half = len(names) // 2
    if not half:
        return names[0]
    return text("{one} or {other}", one=_any_of(names[:half]), other=_any_of(names[half:]))


def host_only(host: str) -> Text:
    return text("That is for the host, {host}.", host=host)


def host_only_for_now(host: str) -> Text:
    return text(
        "That is for the host, {host}, or for any player after a two-minute wait.", host=host
    )


def host_only_or_join(host: str) -> Text:
    return text("That is for the host, {host}; you can open a game with !join.", host=host)


def already_seated(name: str) -> Text:
    return text("{name} already has a seat, so cannot be given another.", name=name)


def unknown_setting(key: str) -> Text:
    keys = [*ALLOWED, "deck"]
    known, meant = text("The settings are {keys}.", keys=own(", ".join(keys))), nearest(key, keys)
    return sentences(known, text("Did you mean {key}?", key=own(meant)) if meant else ())


def bad_setting(key: str) -> Text:
    allowed = ALLOWED[key]
    if isinstance(allowed, range):
        low, high = allowed[0], allowed[-1]
        return text("Set {key} to a number from {low} to {high}.", key=own(key), low=low, high=high)
    others, last = own(", ".join(allowed[:-1])), own(allowed[-1])
    return text("Set {key} to {others} or {last}.", key=own(key), others=others, last=last)


def needs_one_room(key: str, value: str) -> Text:
    return text(
        "To set {key} to {value}, everyone must be in one room, and this table spans several.",
        key=own(key),
        value=own(value),
    )
