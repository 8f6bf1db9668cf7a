"""What is said of pockets, earlier games, mentions and forgetting."""

import heapq
from collections import Counter
from collections.abc import Sequence

from cluesome_chat.game import scoring
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.state import Clue, Game
from cluesome_chat.match import Match
from cluesome_chat.wording import verdicts
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.text import Text, entries, listed, numbered, sentences, shortened, text

NOT_IN_POCKET = text("Your pocket has no slip with that number; !pocket lists them.")
POCKET_NEEDS_ACCOUNT = text(
    "A pocket needs a services account; log in, or send slips after you !join."
)
NOTIFY_OFF = text("I will not mention you when a lobby opens here.")
FORGET_LATER = text("You are in a game that is still on; ask again once it is over.")
FORGET_CONFIRM = text(
    "This erases your pocket and your mentions, and takes your name off every stored game, "
    "for good. To go ahead, type !forget confirm"
)
FORGOTTEN = text("Done. I have forgotten you.")

_NONE = text("none")
_RECAP_ENTRIES = 4
_RECAP_CLUES_SEARCHED = 50


def notify_on(seated: int) -> Text:
    if seated == 1:
        return text("I will mention you when a lobby opens here, at most once an hour.")
    return text(
        "I will mention you when {count} are seated here, at most once an hour.", count=seated
    )


def pocket(slips: Sequence[str]) -> list[Text]:
    if not slips:
        return [text("Your pocket is empty. Add to it between games with !slip TEXT.")]
    return [
        text("In your pocket for your next game:{slips}", slips=numbered(enumerate(slips, 1))),
        text("To drop the first, type !pocket remove 1"),
    ]


def seen_before(slips: Sequence[str]) -> Text:
    return text("This table saw {slips} in an earlier game.", slips=listed(slips, "; "))


def recap(match: Match) -> list[Text]:
    game, names = match.game, PlayerNames(match.players)
    if game.phase is Phase.FINISHED:
        result = sentences(text("Last game:"), verdicts.winners(scoring.standings(game), names))
    else:
        result = sentences(
            text("Last game: ended early."), verdicts.leaders(scoring.standings(game), names)
        )
    return [
        result,
        text("Its cluesomes:{clues}", clues=entries(_cluesomes(game, names) or [_NONE])),
        text("Best-loved wrong answers:{answers}", answers=entries(_best_loved(game) or [_NONE])),
    ]


def _cluesomes(game: Game, names: PlayerNames) -> list[Text]:
    cluesomes = [c for c in game.clues if scoring.outcome(game, c) is scoring.Outcome.CLUESOME]
    rows = [
        text(
            '"{clue}" for *{slip}* ({giver})',
            clue=shortened(clue.text, 80),
            slip=scoring.verdict(game, clue).slip or "",
            giver=names[clue.giver],
        )
        for clue in cluesomes[:_RECAP_ENTRIES]
    ]
    if len(cluesomes) > _RECAP_ENTRIES:
        rows.append(text("and {count} more", count=len(cluesomes) - _RECAP_ENTRIES))
    return rows


def _best_loved(game: Game) -> list[Text]:
    clues = [scoring.verdict(game, clue) for clue in _worth_searching(game.clues)]
    groups = [
        (group, clue.slip or "")
        for clue in clues
        for group in scoring.alike(answer for answer in clue.answers if not answer.right)
    ]
    groups.sort(key=lambda entry: -len(entry[0]))
    return [
        text("{answer} for *{slip}* ({count})", answer=group[0].text, slip=slip, count=len(group))
        for group, slip in groups[:_RECAP_ENTRIES]
    ]


def _worth_searching(clues: Sequence[Clue]) -> list[Clue]:
    """The clues with most identical wrong answers, as searching a whole long game is slow."""

    def most_typed_alike(number: int) -> int:
        wrong = [answer.text.lower() for answer in clues[number].answers if not answer.right]
        return max(Counter(wrong).values(), default=0)

    best = heapq.nlargest(_RECAP_CLUES_SEARCHED, range(len(clues)), key=most_typed_alike)
    return [clues[number] for number in sorted(best)]
