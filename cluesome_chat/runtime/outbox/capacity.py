"""What a game needs of a rate limit, and so what a limit can carry. The benchmarks check these."""

import math

from cluesome_chat.game.settings import MOST_PLAYERS

SECONDS_A_SEND = 10  # For one game, on average.
SENDS_A_CLUE = 6  # A hand, a pick, a prompt, a last call, a question to the judge and a reveal.
SECONDS_A_CLUE = 55
# A reveal and the next hand. A question to the judge is earned while the guessers think.
_SENDS_TO_END_A_CLUE = 2


def games_at_full_pace(rate: float) -> int:
    return math.floor(rate * SECONDS_A_SEND)


def copies_payable(available: float) -> float:
    """How many copies can follow a prompt at once, and leave enough to end its clue."""
    return available - 1 - _SENDS_TO_END_A_CLUE


def players_with_copies(burst: int, rate: float) -> int:
    """The largest table whose guessers get every clue in their direct rooms."""
    # Two sends of the burst may just have gone on an early hand and on the pick.
    guessers = min(copies_payable(burst - 2), rate * SECONDS_A_CLUE - SENDS_A_CLUE)
    return math.floor(guessers) + 2  # The giver and the author need no copy.


def described(burst: int, rate: float, direct_rooms: bool) -> str:
    """Describe what a rate limit can carry, for the `check` command."""
    match games_at_full_pace(rate):
        case 0:
            games = "send_rate is too low for even one game at full pace."
        case 1:
            games = "send_rate carries 1 game at full pace. More will run, but slowly."
        case count:
            games = f"send_rate carries {count} games at full pace. More will run, but slowly."
    return f"{games} {_copies_described(burst, rate)}" if direct_rooms else games


def _copies_described(burst: int, rate: float) -> str:
    players = players_with_copies(burst, rate)
    if players >= MOST_PLAYERS:
        return "A table of any size gets each clue in its guessers' direct chats."
    served = f"One table of up to {players} players" if players >= 5 else "No table"
    return (
        f"{served} gets each clue in its guessers' direct chats. For more, have the server's "
        "admin lift the bot's rate limit, and raise send_burst and send_rate."
    )
