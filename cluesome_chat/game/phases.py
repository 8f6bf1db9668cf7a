"""The phases of a game, the ways between them, and the clock that runs in each.

A game is in one phase at a time, and `Step.enter` allows only the moves listed here. Being paused
is not a phase: it stops the phase's clock, and leaves the phase as it was.
"""

from enum import Enum, auto


class Phase(Enum):
    LOBBY = "lobby"
    WRITING = "writing"  # Slips are being passed by hand, or replaced between rounds.
    PICKING = "picking"
    CLUING = "cluing"
    ANSWERING = "answering"
    GO = "go"  # The few seconds in which a countdown's answers count.
    FINISHED = "finished"
    ABANDONED = "abandoned"


# A turn leads to the next turn, the next round or the end, or is cut short with the game.
_AFTER_A_TURN = {Phase.PICKING, Phase.WRITING, Phase.FINISHED, Phase.ABANDONED}

TRANSITIONS: dict[Phase, set[Phase]] = {
    # The host starts, or the lobby closes.
    Phase.LOBBY: {Phase.WRITING, Phase.ABANDONED},
    # The slips are in. If nobody can give, the round ends at once.
    Phase.WRITING: _AFTER_A_TURN,
    # The giver picks a slip.
    Phase.PICKING: {Phase.CLUING, *_AFTER_A_TURN},
    # The giver says "stop", or changes the pick.
    Phase.CLUING: {Phase.ANSWERING, Phase.CLUING, *_AFTER_A_TURN},
    # A countdown reaches "Go!". After a reveal, a slip that was too hard is clued again.
    Phase.ANSWERING: {Phase.GO, Phase.CLUING, *_AFTER_A_TURN},
    Phase.GO: {Phase.CLUING, *_AFTER_A_TURN},
    # The host adds a round.
    Phase.FINISHED: {Phase.WRITING},
    Phase.ABANDONED: {Phase.WRITING},
}


class Clock(Enum):
    """What `Game.deadline` is the end of."""

    WRITERS = auto()  # The time to replace used slips.
    GIVER = auto()  # The time to pick a slip and clue it.
    THINKING = auto()  # A countdown's time before "Go!".
    ANSWERS = auto()  # The time in which answers count, and then any wait for slow links.
    APPEALS = auto()  # The time after a game in which its last clue may be ruled on.


def clock_of(phase: Phase, countdown: bool) -> Clock | None:
    match phase:
        case Phase.LOBBY:
            return None
        case Phase.WRITING:
            return Clock.WRITERS
        case Phase.PICKING | Phase.CLUING:
            return Clock.GIVER
        case Phase.ANSWERING:
            return Clock.THINKING if countdown else Clock.ANSWERS
        case Phase.GO:
            return Clock.ANSWERS
        case Phase.FINISHED | Phase.ABANDONED:
            return Clock.APPEALS
