"""What the demo itself tells the person, beside the bot's own messages."""

from cluesome_adapters.console.deck import DECK
from cluesome_adapters.console.view import GameView, Stage

INTRODUCTION = (
    "In Cluesome you give a clue that somebody gets but most people miss. You will play one round "
    "with six scripted players: first you guess, and then you give a clue of your own.\n"
    "In a real game everyone begins by writing four slips for others to clue. Here that is done "
    "for you. Just type, and I send it to the room or to the bot in private, as a player would.\n"
    "Press Enter to begin. Ctrl-D quits."
)
FAREWELL = (
    "That ends the demo. Run it again for a new deal or, to host a real game, run: "
    "cluesome-chat init"
)
_HOW_TO_GUESS = (
    'Type your guess, like "teapot", or "teapot bet" if you are sure. If you are stumped, type '
    '"pass". A close answer is not lost: the bot asks the slip\'s author whether it counts.'
)
HOW_TO_JUDGE = 'You wrote this slip, so you decide on close answers. Type "yes" or "no".'
_HOW_TO_PICK = "Your turn. Type the number of the slip that you want to clue."
_HOW_TO_CLUE = (
    f"The scripted players know {len(DECK)} things, yours among them, and the words that commonly "
    'go with each: for a teapot, they would know "spout", "brew" and "china". They go by single '
    'English words, and cannot follow grammar, puns, spelling games or "not". A sidelong word or '
    "two reaches a few of them. A giveaway, or a pile of hints, reaches too many.\n"
    'What you type now goes to the room. Type your clue, and then "stop" on a new line.'
)


class Coach:
    def __init__(self, view: GameView, person: str) -> None:
        self._view, self._person = view, person
        self._taught: set[str] = set()
        self._on_their_clue = ""

    def remark(self, stage: Stage) -> str:
        giving = self._view.giver == self._person
        if stage is Stage.ANSWERING and giving:
            self._on_their_clue = self._explain_clue()
        elif stage is Stage.REVEALED:
            remark, self._on_their_clue = self._on_their_clue, ""
            return remark
        elif stage is Stage.ANSWERING:
            return self._once(_HOW_TO_GUESS)
        elif stage is Stage.PICKING and giving and self._view.stage is stage:  # Not picked ahead.
            return self._once(_HOW_TO_PICK)
        elif stage is Stage.CLUING and giving:
            return self._once(_HOW_TO_CLUE)
        return ""

    def _once(self, lesson: str) -> str:
        if lesson in self._taught:
            return ""
        self._taught.add(lesson)
        return lesson

    def _explain_clue(self) -> str:
        slip = self._view.slip
        if links := slip.links(self._view.clue):
            return f"The words that they link with {slip.name}: {', '.join(links)}."
        return (
            f"They link none of those words with {slip.name}, though a person might. Try a word "
            "for what it does, what it looks like or where it is found."
        )
