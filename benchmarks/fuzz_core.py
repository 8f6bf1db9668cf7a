"""Messages through the whole core at a table of 50, for the fuzzer."""

import atexit
import functools
from collections.abc import Callable, Sequence

from cluesome_chat import languages
from cluesome_chat.commands.registry import COMMANDS
from cluesome_chat.game import papers
from cluesome_chat.game.settings import (
    LONGEST_PAPER_LINE,
    LONGEST_SLIP,
    MOST_PAPER_LINES,
    MOST_PLAYERS,
    Settings,
)
from cluesome_chat.game.state import Paper
from cluesome_chat.meaning.situation import LONGEST_MESSAGE
from cluesome_chat.moderator.hearing import Backlog, Hearing
from cluesome_chat.reading import answers
from cluesome_chat.reading.cleaning import cut
from cluesome_chat.reading.vocabulary import vocabulary
from cluesome_chat.tables.members import Incoming
from tests.support.simulation import ROOM, Simulation

_PLAYERS = [f"Player {number}" for number in range(MOST_PLAYERS)]
_MARKS = [*"\"'“`,;:.!?…-–*/|()[]#@&_ \n1aAé\u0301ﷺ猫🙂🍕\u200d", ". ", " - ", " / ", "1. ", ":)"]
_NAMES = ["Player ", "Player 1 ", "Player 1, ", "from ", " !clue "]
_WORDS = [f"{entries[0].strip('(').split('|')[0]} " for entries in languages.words("en").values()]
_TOKENS = [*_MARKS, *_NAMES, *_WORDS, "bet ", "stop ", "pick ", "is it ", "no bet "]


def readers() -> dict[str, tuple[Callable[[str], object], Sequence[str], int]]:
    lobby, honor = Simulation().sit(_PLAYERS), _under_way(deal="honor")
    picking, cluing, answering, judging = (_under_way() for _ in range(4))
    for sim in Simulation.open:
        atexit.register(sim.close)
    cluing.pick()
    answering.clue()
    judging.clue()
    judging.answer(0, wrong=f"a {judging.slip}")
    moments = {
        "a stranger in the room": _hearing(answering, "Stranger", ROOM),
        "a writer": _hearing(lobby, _PLAYERS[1], None),
        "a writer in the room": _hearing(lobby, _PLAYERS[1], ROOM),
        "a giver who picks": _hearing(picking, picking.giver, None),
        "a giver in the honor deal": _hearing(honor, honor.giver, None),
        "a giver who clues": _hearing(cluing, cluing.giver, ROOM),
        "a giver who clues in private": _hearing(cluing, cluing.giver, None),
        "a guesser": _hearing(answering, answering.guessers[0], None),
        "the judge": _hearing(judging, judging.judge, None),
    }
    as_host = _hearing(judging, judging.host, None)
    for name in COMMANDS:
        moments[f"!{name}"] = lambda text, name=name: as_host(f"!{name} {text}"[:LONGEST_MESSAGE])
    found = {name: (reader, _TOKENS, LONGEST_MESSAGE) for name, reader in moments.items()}
    return found | {"marking a full paper": (_mark, _TOKENS, LONGEST_PAPER_LINE)}


def _under_way(**settings: str) -> Simulation:
    sim = Simulation(**settings).sit(_PLAYERS)
    for _ in range(2):
        sim.say(sim.host, "!start now")
    return sim


def _hearing(sim: Simulation, who: str, room: str | None) -> Callable[[str], object]:
    sim.say(who, "hello")
    moderator = sim.bot.moderator
    message = functools.partial(
        Incoming, sender=moderator._state.members[f"net/{who}"], room=room and f"net/{room}",
        addressed=False, id="", replaces="", kind="text", spans=(), thread="", age=0,
    )  # fmt: skip

    def hear(text: str) -> object:
        """Nothing is kept, so that every message meets the same game and a fresh flood limit."""
        moderator._hearing = Hearing()
        action = moderator.message_heard(message(text=text), Backlog(0, 0), sim.bot.now())
        tx = moderator.begin(action, sim.bot.now())
        action.run(tx)
        return [said.worded("!") for said in tx.outgoing()]

    return hear


def _mark(text: str) -> object:
    text = cut(text, LONGEST_MESSAGE)
    typed = (f"{text[number:]}{number}" for number in range(1, MOST_PAPER_LINES + 1))
    lines = tuple(answers.read(line, vocabulary("en")) for line in typed)
    return papers.marked(Paper(0, lines), f"x{text[::-1]}"[:LONGEST_SLIP], Settings())
