"""The rules in brief, and what each command is for."""

from collections.abc import Sequence

from cluesome_chat.wording.text import Text, entries, own, text

_POINTS = (
    text("each clue costs its giver 1, and exactly one right answer earns them 3"),
    text("the author gets 1"),
    text("a right answer gets 1, or 2 with a bet, and 1 more if it is the only one"),
    text("a lost bet costs 1"),
)
RULES = (
    text(
        "Each player writes four slips, which go to the next four seats. On your turn, pick one "
        "and clue it so that somebody gets it but under half do. If nobody gets it, clue it "
        "again; if too many do, pick another. Answers must be exact, but I show what you sent "
        "to the slip's author if it is close, and they decide."
    ),
    text("*Points:*{points}", points=entries(_POINTS)),
    text(
        "*Fouls:* naming only a set that holds the item, a personal reference, a bare translation."
    ),
)

GROUPS = {
    text("Anyone"): {
        "join": text("Use !join to take a seat, opening a game if none is on."),
        "leave": text("Use !leave to give up your seat; your score stays."),
        "away": text(
            "Use !away [NAME] to keep a seat without being waited for; the host may name someone. "
            "Example: !away Bo"
        ),
        "status": text("Use !status to see what the game waits for, and from whom."),
        "scores": text("Use !scores to see the scores."),
        "rules": text("Use !rules to read the rules in brief."),
        "help": text(
            "Use !help [COMMAND, or all] to see what you can do now, one command, or all. "
            "Example: !help bet"
        ),
    },
    text("Slips"): {
        "slip": text(
            "Use !slip TEXT to add one slip as typed, or keep it for your next game. "
            "Example: !slip piece of cake"
        ),
        "fix": text(
            "Use !fix N TEXT to correct a slip that is not yet dealt. Example: !fix 2 Marie Curie"
        ),
        "drop": text(
            "Use !drop N to remove a slip that is not yet dealt; with all, every one. "
            "Example: !drop 2"
        ),
        "fill": text("Use !fill to have your four slips completed from the house deck."),
        "hand": text("Use !hand to see your hand again."),
        "ready": text("Use !ready to say, in the honor deal, that yours are sent."),
    },
    text("Giver"): {
        "pick": text(
            "Use !pick N to choose a slip; in the honor deal, give its author and text. "
            "Example: !pick 2"
        ),
        "clue": text(
            "Use !clue TEXT to give a clue and stop or, in private, prepare one. "
            "Example: !clue A cold home"
        ),
        "stop": text("Use !stop to end your clue and start the clock."),
    },
    text("Guesser"): {
        "answer": text("Use !answer TEXT to answer exactly as typed. Example: !answer you bet"),
        "bet": text(
            "Use !bet [ANSWER] to bet on your answer: 2 if right, -1 if wrong. Example: !bet igloo"
        ),
        "pass": text("Use !pass to say you have no idea or, after one clue, end your turn."),
    },
    text("Author or host"): {
        "accept": text(
            "Use !accept NAMES to count answers as right, for all who gave them. "
            "Example: !accept Bo"
        ),
        "reject": text(
            "Use !reject NAMES to refuse answers, or take an acceptance back. Example: !reject Bo"
        ),
        "foul": text("Use !foul [GIVER] to rule a clue a foul, so that no answer scores."),
        "void": text(
            "Use !void [GIVER] to cancel a clue whose answer was blurted out. Example: !void Bo"
        ),
        "predict": text("Use !predict to hear that chat has no predictions."),
    },
    text("Host"): {
        "start": text(
            "Use !start [now] to deal; with now, without waiting for slow writers. "
            "Example: !start now"
        ),
        "pause": text("Use !pause to stop the clocks."),
        "resume": text("Use !resume to go on after a pause."),
        "skip": text("Use !skip to end this turn; from other players it is a vote."),
        "more": text("Use !more to add a round, even after the end, with the scores kept."),
        "end": text("Use !end to end the game early."),
        "again": text("Use !again to open a new game for the same players."),
        "kick": text("Use !kick NAME to remove a player from the game. Example: !kick Bo"),
        "host": text("Use !host NAME to make someone else the host. Example: !host Bo"),
        "seat": text(
            "Use !seat NICK NAME to give a returning person their disconnected seat. "
            "Example: !seat Bo_ Bo"
        ),
        "set": text(
            "Use !set KEY VALUE to change a setting for this game. Example: !set answer_seconds 45"
        ),
        "decks": text("Use !decks to list the decks that the host can choose from."),
    },
    text("Between games"): {
        "pocket": text(
            "Use !pocket [remove N, or clear] to list or drop the slips kept for your next game. "
            "Example: !pocket remove 2"
        ),
        "recap": text("Use !recap to relive the last game."),
        "stats": text(
            "Use !stats [NAME] [month, year or all] to see the standings and your place, or one "
            "person's record. Example: !stats month"
        ),
        "notify": text(
            "Use !notify [on, off or N] to get a mention when a lobby opens, or N are seated. "
            "Example: !notify 5"
        ),
        "forget": text("Use !forget [confirm] to have all I keep of you erased."),
    },
}
ENTRIES = {name: entry for group in GROUPS.values() for name, entry in group.items()}


def every_command() -> list[Text]:
    groups = []
    for title, group in GROUPS.items():
        commands = own(" ".join(f"!{name}" for name in group))
        groups.append(text("*{title}:* {commands}", title=title, commands=commands))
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
