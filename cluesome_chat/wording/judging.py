"""The question to the judge."""

from cluesome_chat.game import events
from cluesome_chat.game.state import Doubt
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.text import Text, counted, entries, listed, own, plural, sentences, text
from cluesome_chat.wording.times import time_left

# Letters, since a number could be a pick. Those left out mean yes, no, "and" or "or" somewhere.
LETTERS = "ABCDEFGHLMPQRTVWXZ"


def question(event: events.Asked, names: PlayerNames) -> Outgoing:
    lettered = zip(LETTERS, event.doubts, strict=False)
    asked = {letter: doubt for letter, doubt in lettered if doubt.seats}
    rows = [_paper(doubt, names) for doubt in asked.values()]
    how = text("Reply yes or no.")
    if len(asked) > 1:
        pairs = zip(asked, rows, strict=True)
        rows = [text("*{letter}* {paper}", letter=own(letter), paper=row) for letter, row in pairs]
        how = text(
            "Reply yes for all, no for none, or with the letters of those that do, like {letter}.",
            letter=own(next(iter(asked))),
        )
    which = plural(
        "Does this count as *{slip}*?{papers}",
        "Which of these count as *{slip}*?{papers}",
        len(rows),
        slip=event.slip,
        papers=entries(rows),
    )
    if any(doubt.sent > 1 for doubt in asked.values()):
        how = sentences(text("A changed guess does not count."), how)
    if not event.seconds:
        return Outgoing([which, how], Kind.TURN, notify=True, topic="judge")
    how = sentences(how, text("The reveal waits for you."), time_left(event.seconds))
    return Outgoing([which, how], Kind.REVEAL, notify=True, topic="judge", prompt=event.number)


def _paper(doubt: Doubt, names: PlayerNames) -> Text:
    writers = names.each(doubt.seats)
    first, *later = (text('"{line}"', line=line) for line in doubt.lines)
    lines = listed([first, *(text("then {line}", line=line) for line in later)])
    if doubt.sent > len(doubt.lines):
        return counted(
            "{writers}: {lines} (of {count} lines)", doubt.sent, writers=writers, lines=lines
        )
    return text("{writers}: {lines}", writers=writers, lines=lines)
