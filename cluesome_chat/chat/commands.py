"""The one table of commands, from which dispatch, help and the docs' check all come."""

from collections.abc import Callable
from enum import Enum, auto

from attrs import frozen

from cluesome_chat.chat import hosting, joining, memory, playing, verdicts
from cluesome_chat.chat.names import Hint
from cluesome_chat.chat.request import Request
from cluesome_chat.chat.speech import text
from cluesome_chat.chat.status import NO_GAME, status
from cluesome_chat.chat.text import suggestion
from cluesome_chat.game import scoring


class Needs(Enum):
    NOTHING = auto()
    TABLE = auto()
    CLUES = auto()  # A game that is on, or the one just over.
    GAME = auto()
    HOST = auto()


@frozen
class Command:
    usage: str
    run: Callable[[Request], None]
    needs: Needs
    does: str
    example: str = ""
    secret: bool = False  # Its argument must not be typed in the room.

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    @property
    def takes_argument(self) -> bool:
        return " " in self.usage and " [" not in self.usage


def _status(request: Request) -> None:
    scene = request.scene
    lines = status(scene.voice, scene.now, scene.lost_rooms) if scene.running else [text(NO_GAME)]
    request.reply(*lines, topic="status", perishable=True)


def _scores(request: Request) -> None:
    scene = request.scene
    if not scene.game.circle:
        raise Hint("There are no scores until the game starts.")
    scores = verdicts.standings(scoring.standings(scene.game), scene.voice.names)
    title = "Scores" if scene.running else "Last game's scores"
    request.reply(text(f"{title}: {{}}.", scores), topic="scores")


def _rules(request: Request) -> None:
    request.reply(*map(text, _RULES), topic="rules")


def _help(request: Request) -> None:
    name = request.argument.lower().removeprefix(request.scene.world.prefix)
    if not name:
        groups = (
            f"{title}: {' '.join(f'!{command.name}' for command in group)}."
            for title, group in GROUPS.items()
        )
        request.reply(text(_HOW_TO_PLAY), text(" ".join(groups)), topic="help")
    elif command := COMMANDS.get(name):
        example = command.example or command.name
        request.reply(text(f"Use !{command.usage} to {command.does}. Example: !{example}"))
    else:
        raise unknown(name)


def unknown(name: str) -> Hint:
    return Hint(f"I have no such command.{suggestion(name, COMMANDS, '!') or ' Try !help.'}")


_HOW_TO_PLAY = (
    "To play: !join, send me four words, phrases or names [in private], and follow my prompts. "
    "For an example of a command: !help pick."
)
_RULES = (
    "Each player writes four slips, which go to the next four seats. On your turn, pick one and "
    "clue it so that somebody gets it but under half do. Answers must be exact. If nobody gets it, "
    "clue it again; if too many do, pick another.",
    "Each clue costs its giver 1, and exactly one right answer earns them 3. The author gets 1. A "
    "right answer gets 1, or 2 with a bet, and 1 more if it is the only one; a lost bet costs 1.",
    "Fouls: naming only a set that holds the item, a personal reference, a bare translation.",
)

# fmt: off
GROUPS = {
    "Anyone": [
        Command("join", joining.join, Needs.TABLE, "take a seat, opening a game if none is on"),
        Command("leave", joining.leave, Needs.GAME, "give up your seat; your score stays"),
        Command("status", _status, Needs.TABLE, "see what the game waits for, and from whom"),
        Command("scores", _scores, Needs.TABLE, "see the scores"),
        Command("rules", _rules, Needs.NOTHING, "read the rules in brief"),
        Command("help [COMMAND]", _help, Needs.NOTHING, "list the commands, or explain one",
                "help bet"),
    ],
    "Slips": [
        Command("slip TEXT", playing.slip, Needs.NOTHING,
                "add one slip as typed, or keep it for your next game", "slip piece of cake", True),
        Command("fix N TEXT", playing.fix, Needs.GAME, "correct a slip that is not yet dealt",
                "fix 2 Marie Curie", True),
        Command("hand", playing.hand, Needs.GAME, "see your hand again"),
        Command("ready", playing.ready, Needs.GAME, "say, in the honor deal, that yours are sent"),
    ],
    "Giver": [
        Command("pick N", playing.pick, Needs.GAME,
                "choose a slip; in the honor deal, give its author and text", "pick 2"),
        Command("clue TEXT", playing.clue, Needs.GAME,
                "give a clue and stop, or in private to prepare one", "clue A cold home"),
        Command("stop", playing.stop, Needs.GAME, "end your clue and start the clock"),
    ],
    "Guesser": [
        Command("answer TEXT", playing.answer, Needs.GAME, "answer exactly as typed",
                "answer you bet"),
        Command("bet [ANSWER]", playing.bet, Needs.GAME,
                "bet on your answer: 2 if right, -1 if wrong", "bet igloo"),
        Command("pass", playing.pass_, Needs.GAME,
                "say you have no idea or, after one clue, end your turn"),
    ],
    "Author or host": [
        Command("accept NAME", hosting.accept, Needs.CLUES,
                "count an answer as right, for all who gave it", "accept Bo"),
        Command("reject NAME", hosting.reject, Needs.CLUES, "take an acceptance back", "reject Bo"),
        Command("foul [GIVER]", hosting.foul, Needs.CLUES,
                "rule a clue a foul, so that no answer scores", "foul"),
        Command("void [GIVER]", hosting.void, Needs.CLUES,
                "cancel a clue whose answer was blurted out", "void Bo"),
        Command("predict", hosting.predict, Needs.NOTHING, "hear that chat has no predictions"),
    ],
    "Host": [
        Command("start [now]", hosting.start, Needs.GAME,
                "deal; with now, without waiting for slow writers", "start now"),
        Command("pause", hosting.pause, Needs.HOST, "stop the clocks"),
        Command("resume", hosting.resume, Needs.GAME, "go on after a pause"),
        Command("skip", hosting.skip, Needs.GAME, "end this turn; from other players it is a vote"),
        Command("end", hosting.end, Needs.HOST, "end the game early"),
        Command("again", joining.again, Needs.TABLE, "open a new game for the same players"),
        Command("kick NAME", joining.kick, Needs.HOST, "remove a player from the game", "kick Bo"),
        Command("host NAME", joining.host, Needs.HOST, "make someone else the host", "host Bo"),
        Command("seat NICK NAME", joining.seat, Needs.HOST,
                "give a returning person their disconnected seat", "seat Bo_ Bo"),
        Command("set KEY VALUE", hosting.change_setting, Needs.HOST,
                "change a setting for this game", "set answer_seconds 45"),
    ],
    "Between games": [
        Command("pocket [remove N, or clear]", memory.pocket, Needs.NOTHING,
                "list or drop the slips kept for your next game", "pocket remove 2"),
        Command("recap", memory.recap, Needs.TABLE, "relive the last game"),
        Command("stats [NAME]", memory.stats, Needs.TABLE,
                "see the table's leaders, or one person's record", "stats Bo"),
        Command("notify [on or off]", memory.notify, Needs.TABLE,
                "get a mention when a lobby opens", "notify on"),
        Command("forget [confirm]", memory.forget, Needs.NOTHING, "have all I keep of you erased"),
    ],
}
# fmt: on
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}
