"""The phases of a game, and the ways between them.

A game is in one phase at a time, and `Step.enter` allows only the moves listed here. `Game.clock`
is the time that this phase has left, and `clocks.py` says what happens when it runs out. Being
paused is not a phase: it stops the clock, and leaves the phase as it was.
"""

from enum import Enum


class Phase(Enum):
    LOBBY = "lobby"
    WRITING = "writing"  # Slips are being passed by hand, or replaced between rounds.
    PICKING = "picking"
    CLUING = "cluing"
    THINKING = "thinking"  # A countdown, before "Go!".
    ANSWERING = "answering"
    GRACE = "grace"  # The clock has closed, but an answer may be on its way over a slow link.
    JUDGING = "judging"  # The answers are marked, and the reveal waits for the judge.
    FINISHED = "finished"
    ABANDONED = "abandoned"


GIVING = (Phase.PICKING, Phase.CLUING)
TAKING_ANSWERS = (Phase.ANSWERING, Phase.GRACE)

# A turn leads to the next turn, the next round or the end, or is cut short with the game.
_AFTER_A_TURN = {Phase.PICKING, Phase.WRITING, Phase.FINISHED, Phase.ABANDONED}
# A clue is revealed or struck out, and then the same slip may be clued again.
_AFTER_A_CLUE = {Phase.CLUING, *_AFTER_A_TURN}

TRANSITIONS: dict[Phase, set[Phase]] = {
    # The game starts, or the lobby closes.
    Phase.LOBBY: {Phase.WRITING, Phase.ABANDONED},
    # The slips are in. If nobody can give, the round ends at once.
    Phase.WRITING: _AFTER_A_TURN,
    # The giver picks a slip.
    Phase.PICKING: {Phase.CLUING, *_AFTER_A_TURN},
    # The giver says "stop", or changes the pick.
    Phase.CLUING: {Phase.THINKING, Phase.ANSWERING, *_AFTER_A_CLUE},
    # The bot says "Go!".
    Phase.THINKING: {Phase.ANSWERING, *_AFTER_A_CLUE},
    # The clock closes.
    Phase.ANSWERING: {Phase.GRACE, Phase.JUDGING, *_AFTER_A_CLUE},
    # The wait ends or, after an interruption, the clock starts over.
    Phase.GRACE: {Phase.JUDGING, Phase.ANSWERING, *_AFTER_A_CLUE},
    Phase.JUDGING: _AFTER_A_CLUE,
    # The host takes the game up again.
    Phase.FINISHED: {Phase.WRITING},
    Phase.ABANDONED: {Phase.WRITING},
}
