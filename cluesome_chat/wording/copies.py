"""What guessers with a direct room are told there, and about it."""

from cluesome_chat.game import events, scoring
from cluesome_chat.game.state import Game
from cluesome_chat.wording import clues, prompts, verdicts
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.text import Text, text

READ_RECEIPTS = text("When I have your answer, I mark it as read.")
WATCH_THE_ROOM = text("I cannot always copy the clue to your direct chat, so watch this room.")
SEE_THE_ROOM = text("Part of it can be seen only in the game room.")


def clue(event: events.Prompted, names: PlayerNames) -> list[Text]:
    line = prompts.clue_sent(event, names)
    return [line, SEE_THE_ROOM] if clues.needs_the_original(event.clue) else [line]


def last_result(game: Game, names: PlayerNames) -> list[Text]:
    if not game.clues:
        return []
    return verdicts.reveal(scoring.verdict(game, game.clues[-1]), names, scoring.standings(game))
