"""What guessers with a direct room are told there, and about it."""

from cluesome_chat.game import events
from cluesome_chat.wording import clues, prompts
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.text import text

READ_RECEIPTS = text("When I have your answer, I mark it as read.")
SEE_THE_ROOM = text("Part of it can be seen only in the game room.")


def clue(event: events.Prompted, names: PlayerNames) -> Outgoing:
    line = prompts.prompt_copy(event, names)
    if clues.needs_the_original(event.clue):
        return Outgoing([line, SEE_THE_ROOM], Kind.EXTRA, notify=True)
    return Outgoing([line], Kind.EXTRA)
