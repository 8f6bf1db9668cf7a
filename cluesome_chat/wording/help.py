"""The rules in brief, and what each command is for."""

from collections.abc import Sequence

from attrs import frozen

from cluesome_chat.wording.text import Text, entries, own, text

_POINTS = (
    "each clue costs its giver 1, and exactly one right answer earns them 3",
    "the author gets 1",
    "a right answer gets 1, or 2 with a bet, and 1 more if it is the only one",
    "a lost bet costs 1",
)
_FOULS = ("naming only a set that holds the item", "a personal reference", "a bare translation")
RULES = (
    text(
        "Each player writes four slips, which go to the next four seats. On your turn, pick one "
        "and clue it so that somebody gets it but under half do. Answers must be exact. If nobody "
        "gets it, clue it again; if too many do, pick another."
    ),
    text("*Points:*{points}", points=entries(map(own, _POINTS))),
    text("*Fouls:*{fouls}", fouls=entries(map(own, _FOULS), ", ")),
)


@frozen
class Entry:
    usage: str
    does: str
    example: str = ""

    @property
    def name(self) -> str:
        return self.usage.split()[0]


GROUPS = {
    "Anyone": [
        Entry("join", "take a seat, opening a game if none is on"),
        Entry("leave", "give up your seat; your score stays"),
        Entry("status", "see what the game waits for, and from whom"),
        Entry("scores", "see the scores"),
        Entry("rules", "read the rules in brief"),
        Entry("help [COMMAND, or all]", "see what you can do now, one command, or all", "help bet"),
    ],
    "Slips": [
        Entry(
            "slip TEXT",
            "add one slip as typed, or keep it for your next game",
            "slip piece of cake",
        ),
        Entry("fix N TEXT", "correct a slip that is not yet dealt", "fix 2 Marie Curie"),
        Entry("drop N", "remove a slip that is not yet dealt; with all, every one", "drop 2"),
        Entry("fill", "have your four slips completed from the house deck"),
        Entry("hand", "see your hand again"),
        Entry("ready", "say, in the honor deal, that yours are sent"),
    ],
    "Giver": [
        Entry("pick N", "choose a slip; in the honor deal, give its author and text", "pick 2"),
        Entry(
            "clue TEXT", "give a clue and stop, or in private to prepare one", "clue A cold home"
        ),
        Entry("stop", "end your clue and start the clock"),
    ],
    "Guesser": [
        Entry("answer TEXT", "answer exactly as typed", "answer you bet"),
        Entry("bet [ANSWER]", "bet on your answer: 2 if right, -1 if wrong", "bet igloo"),
        Entry("pass", "say you have no idea or, after one clue, end your turn"),
    ],
    "Author or host": [
        Entry("accept NAMES", "count answers as right, for all who gave them", "accept Bo"),
        Entry("reject NAMES", "take an acceptance back", "reject Bo"),
        Entry("foul [GIVER]", "rule a clue a foul, so that no answer scores"),
        Entry("void [GIVER]", "cancel a clue whose answer was blurted out", "void Bo"),
        Entry("predict", "hear that chat has no predictions"),
    ],
    "Host": [
        Entry("start [now]", "deal; with now, without waiting for slow writers", "start now"),
        Entry("pause", "stop the clocks"),
        Entry("resume", "go on after a pause"),
        Entry("skip", "end this turn; from other players it is a vote"),
        Entry("more", "add a round, even after the end, with the scores kept"),
        Entry("end", "end the game early"),
        Entry("again", "open a new game for the same players"),
        Entry("kick NAME", "remove a player from the game", "kick Bo"),
        Entry("host NAME", "make someone else the host", "host Bo"),
        Entry("seat NICK NAME", "give a returning person their disconnected seat", "seat Bo_ Bo"),
        Entry("set KEY VALUE", "change a setting for this game", "set answer_seconds 45"),
        Entry("decks", "list the decks that the host can choose from"),
    ],
    "Between games": [
        Entry(
            "pocket [remove N, or clear]",
            "list or drop the slips kept for your next game",
            "pocket remove 2",
        ),
        Entry("recap", "relive the last game"),
        Entry(
            "stats [NAME] [month, year or all]",
            "see the standings and your place, or one person's record",
            "stats month",
        ),
        Entry(
            "notify [on, off or N]", "get a mention when a lobby opens, or N are seated", "notify 5"
        ),
        Entry("forget [confirm]", "have all I keep of you erased"),
    ],
}
ENTRIES = {entry.name: entry for group in GROUPS.values() for entry in group}


def every_command() -> list[Text]:
    groups = []
    for title, group in GROUPS.items():
        commands = own(" ".join(f"!{entry.name}" for entry in group))
        groups.append(text("*{title}:* {commands}", title=own(title), commands=commands))
    return [
        text("The commands:{groups}", groups=entries(groups)),
        text("For an example of one, type !help pick"),
    ]


def some_commands(names: Sequence[str]) -> list[Text]:
    commands = entries((own(f"!{name}") for name in names), ", ")
    return [
        text("Useful now:{commands}", commands=commands),
        text("For every command, type !help all"),
    ]


def one_command(name: str) -> Text:
    entry = ENTRIES[name]
    return text(
        "Use !{usage} to {purpose}. Example: !{example}",
        usage=own(entry.usage),
        purpose=own(entry.does),
        example=own(entry.example or name),
    )


def usage(name: str) -> Text:
    entry = ENTRIES[name]
    return text(
        "Use !{usage}, like this: !{example}",
        usage=own(entry.usage),
        example=own(entry.example or name),
    )
