"""The words on a table's results page."""

from cluesome_chat.game.phases import Phase
from cluesome_chat.game.state import Game
from cluesome_chat.wording.text import Text, own, plural, text

STANDINGS = text("Standings")
ALL_TIME = text("All time")
EARLIER_GAMES = text("Earlier games")
CHART = text("Each player's score after each turn")
PLAYER = text("Player")
POINTS = text("Points")
GAMES = text("Games")
WINS = text("Wins")


def title(room: str) -> Text:
    return text("Cluesome in {room}", room=room) if room else own("Cluesome")


def game_heading(game: Game, started: str) -> Text:
    if not game.over:
        return text("Game of {date}, still on", date=started)
    if game.phase is Phase.FINISHED:
        return text("Game of {date}", date=started)
    return text("Game of {date}, ended early", date=started)


def clues_heading(count: int) -> Text:
    return plural("{count} clue", "{count} clues", count)


def clue(giver: str, words: str) -> Text:
    return text('{giver}: *"{clue}"*', giver=giver, clue=words)


def slip_source(author: str | None) -> Text:
    if author is None:
        return text("The slip came from the deck.")
    return text("{author} wrote the slip.", author=author)
