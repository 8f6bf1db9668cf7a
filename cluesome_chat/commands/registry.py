"""The one table of commands. What each is for is in `wording/help.py`."""

from collections.abc import Callable
from enum import Enum, auto

from attrs import frozen

from cluesome_chat.commands import (
    answering,
    decks,
    giving,
    history,
    host,
    info,
    rulings,
    seats,
    stats,
    writing,
)
from cluesome_chat.commands.request import Request


class Needs(Enum):
    NOTHING = auto()
    TABLE = auto()
    CLUES = auto()  # A game that is on, or the one just over.
    ANSWERS = auto()  # A game that is on, or one that ended while the message was on its way.
    GAME = auto()
    HOST = auto()


class Argument(Enum):
    NONE = auto()
    OPTIONAL = auto()
    REQUIRED = auto()
    SECRET = auto()  # Required, and not to be typed in the room.


@frozen
class Command:
    run: Callable[[Request], None]
    needs: Needs
    argument: Argument = Argument.NONE


COMMANDS = {
    "join": Command(seats.join, Needs.TABLE, Argument.OPTIONAL),
    "leave": Command(seats.leave, Needs.GAME),
    "away": Command(seats.away, Needs.GAME, Argument.OPTIONAL),
    "status": Command(info.status, Needs.TABLE),
    "scores": Command(info.scores, Needs.TABLE),
    "rules": Command(info.rules, Needs.NOTHING, Argument.OPTIONAL),
    "help": Command(info.help_, Needs.NOTHING, Argument.OPTIONAL),
    "slip": Command(writing.slip, Needs.NOTHING, Argument.SECRET),
    "fix": Command(writing.fix, Needs.GAME, Argument.SECRET),
    "drop": Command(writing.drop, Needs.GAME, Argument.REQUIRED),
    "fill": Command(writing.fill, Needs.GAME),
    "hand": Command(writing.hand, Needs.GAME),
    "ready": Command(writing.ready, Needs.GAME),
    "pick": Command(giving.pick, Needs.GAME, Argument.REQUIRED),
    "clue": Command(giving.clue, Needs.GAME, Argument.REQUIRED),
    "stop": Command(giving.stop, Needs.GAME),
    "answer": Command(answering.answer, Needs.ANSWERS, Argument.REQUIRED),
    "bet": Command(answering.bet, Needs.ANSWERS, Argument.OPTIONAL),
    "pass": Command(answering.pass_, Needs.ANSWERS),
    "accept": Command(rulings.accept, Needs.CLUES, Argument.REQUIRED),
    "reject": Command(rulings.reject, Needs.CLUES, Argument.REQUIRED),
    "foul": Command(rulings.foul, Needs.CLUES, Argument.OPTIONAL),
    "void": Command(rulings.void, Needs.CLUES, Argument.OPTIONAL),
    "predict": Command(info.predict, Needs.NOTHING, Argument.OPTIONAL),
    "start": Command(host.start, Needs.GAME, Argument.OPTIONAL),
    "pause": Command(host.pause, Needs.HOST),
    "resume": Command(host.resume, Needs.GAME),
    "skip": Command(host.skip, Needs.GAME),
    "more": Command(host.more, Needs.TABLE),
    "end": Command(host.end, Needs.HOST),
    "again": Command(seats.again, Needs.TABLE),
    "kick": Command(seats.kick, Needs.HOST, Argument.REQUIRED),
    "host": Command(seats.host, Needs.HOST, Argument.REQUIRED),
    "seat": Command(seats.seat, Needs.HOST, Argument.REQUIRED),
    "set": Command(host.change_setting, Needs.HOST, Argument.REQUIRED),
    "decks": Command(decks.decks, Needs.TABLE),
    "pocket": Command(history.pocket, Needs.NOTHING, Argument.OPTIONAL),
    "recap": Command(history.recap, Needs.TABLE),
    "stats": Command(stats.stats, Needs.TABLE, Argument.OPTIONAL),
    "notify": Command(history.notify, Needs.TABLE, Argument.OPTIONAL),
    "forget": Command(history.forget, Needs.NOTHING, Argument.OPTIONAL),
}


WITH_ARGUMENT = {name for name, each in COMMANDS.items() if each.argument is not Argument.NONE}
