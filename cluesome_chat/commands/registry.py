"""The one table of commands. What each is for is in `wording/help.py`."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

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
class Entry:
    run: Callable[[Request], None]
    needs: Needs
    argument: Argument = Argument.NONE


COMMANDS = {
    "join": Entry(seats.join, Needs.TABLE, Argument.OPTIONAL),
    "leave": Entry(seats.leave, Needs.GAME),
    "away": Entry(seats.away, Needs.GAME, Argument.OPTIONAL),
    "status": Entry(info.status, Needs.TABLE),
    "scores": Entry(info.scores, Needs.TABLE),
    "rules": Entry(info.rules, Needs.NOTHING, Argument.OPTIONAL),
    "help": Entry(info.help_, Needs.NOTHING, Argument.OPTIONAL),
    "slip": Entry(writing.slip, Needs.NOTHING, Argument.SECRET),
    "fix": Entry(writing.fix, Needs.GAME, Argument.SECRET),
    "drop": Entry(writing.drop, Needs.GAME, Argument.REQUIRED),
    "fill": Entry(writing.fill, Needs.GAME),
    "hand": Entry(writing.hand, Needs.GAME),
    "ready": Entry(writing.ready, Needs.GAME),
    "pick": Entry(giving.pick, Needs.GAME, Argument.REQUIRED),
    "clue": Entry(giving.clue, Needs.GAME, Argument.REQUIRED),
    "stop": Entry(giving.stop, Needs.GAME),
    "answer": Entry(answering.answer, Needs.ANSWERS, Argument.REQUIRED),
    "bet": Entry(answering.bet, Needs.ANSWERS, Argument.OPTIONAL),
    "pass": Entry(answering.pass_, Needs.ANSWERS),
    "accept": Entry(rulings.accept, Needs.CLUES, Argument.REQUIRED),
    "reject": Entry(rulings.reject, Needs.CLUES, Argument.REQUIRED),
    "foul": Entry(partial(rulings.strike, ruling="foul"), Needs.CLUES, Argument.OPTIONAL),
    "void": Entry(partial(rulings.strike, ruling="void"), Needs.CLUES, Argument.OPTIONAL),
    "predict": Entry(info.predict, Needs.NOTHING, Argument.OPTIONAL),
    "start": Entry(host.start, Needs.GAME, Argument.OPTIONAL),
    "pause": Entry(host.pause, Needs.HOST),
    "resume": Entry(host.resume, Needs.GAME),
    "skip": Entry(host.skip, Needs.GAME),
    "more": Entry(host.more, Needs.TABLE),
    "end": Entry(host.end, Needs.HOST),
    "again": Entry(seats.again, Needs.TABLE),
    "kick": Entry(seats.kick, Needs.HOST, Argument.REQUIRED),
    "host": Entry(seats.host, Needs.HOST, Argument.REQUIRED),
    "seat": Entry(seats.seat, Needs.HOST, Argument.REQUIRED),
    "set": Entry(host.change_setting, Needs.HOST, Argument.REQUIRED),
    "decks": Entry(decks.decks, Needs.TABLE),
    "pocket": Entry(history.pocket, Needs.NOTHING, Argument.OPTIONAL),
    "recap": Entry(history.recap, Needs.TABLE),
    "stats": Entry(stats.stats, Needs.TABLE, Argument.OPTIONAL),
    "notify": Entry(history.notify, Needs.TABLE, Argument.OPTIONAL),
    "forget": Entry(history.forget, Needs.NOTHING, Argument.OPTIONAL),
}


WITH_ARGUMENT = {name for name, each in COMMANDS.items() if each.argument is not Argument.NONE}
