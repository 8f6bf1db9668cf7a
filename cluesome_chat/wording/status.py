"""What the game waits for, and from whom, and what is said round an outage."""

from collections.abc import Sequence

from cluesome_chat.game import hosting, judging, slips, turns
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.state import Game
from cluesome_chat.ids import RoomId
from cluesome_chat.match import Match
from cluesome_chat.wording import prompts
from cluesome_chat.wording.deals import deal_of
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.modes import mode_of
from cluesome_chat.wording.text import Text, counted, listed, plural, sentences, text
from cluesome_chat.wording.times import time_left

NO_GAME = text("No game is on. Type !join in the room to open one.")
CLOSED = text("*Game over*: my operator changed my rooms, so I had to close the game here.")
BACK = text("I am back.")
LAST_CLUE_AGAIN = text("The last clue, in case you missed it:")
GOING_ON_WITHOUT = text("Play goes on without those who are cut off.")


def status(match: Match, now: float, lost_rooms: Sequence[RoomId]) -> list[Text]:
    game, names = match.game, PlayerNames(match.players)
    lines = []
    if game.phase is Phase.LOBBY:
        line = text("In the lobby: {players}.", players=names.each(game.seniority))
        lines.append(line if game.seniority else text("In the lobby: nobody."))
    elif game.turn:
        line = text(
            "Turn {number} of {total}: {giver}.",
            number=game.turns_called,
            total=turns.total_turns(game),
            giver=names[game.turn.giver],
        )
        lines.append(line)
    lines.append(cut_off(match, lost_rooms) if lost_rooms else _waiting_for(game, names, now))
    if game.deadline is not None:
        lines.append(time_left(game.deadline - now))
    present = game.present
    if away := [seat for seat in game.seniority if seat not in present]:
        lines.append(counted("Away: {players}.", len(away), players=names.each(away)))
    return lines


def cut_off(match: Match, lost_rooms: Sequence[RoomId]) -> Text:
    line = text("I am cut off from {rooms}, so play is paused.", rooms=listed(lost_rooms))
    if len(lost_rooms) + len(match.excused) >= len(match.rooms):
        return line
    return sentences(line, counted("Type !resume to go on without them.", len(lost_rooms)))


def _waiting_for(game: Game, names: PlayerNames, now: float) -> Text:
    host, anyone = names[game.host], hosting.anyone_may_act(game, now)
    writing = slips.writers(game)
    writers = names.each(writing)
    missing = game.fewest_players - len(game.present) if game.phase is Phase.LOBBY else 0
    if game.paused and anyone:
        return text("Paused, waiting for any player to !resume.")
    if game.paused:
        return text("Paused, waiting for {host} to !resume.", host=host)
    if game.short:
        return text("Paused, waiting for three guessers. Anyone may !join.")
    if missing > 0 and writers:
        return plural(
            "Waiting for {count} more player to !join, and for slips from {writers}.",
            "Waiting for {count} more players to !join, and for slips from {writers}.",
            missing,
            writers=writers,
        )
    if missing > 0:
        return plural(
            "Waiting for {count} more player to !join.",
            "Waiting for {count} more players to !join.",
            missing,
        )
    if writers:
        return deal_of(game).waiting_for(len(writing), writers)
    if game.turn is None and anyone:
        return text("Waiting for any player to !start.")
    if game.turn is None:
        return text("Waiting for {host} to !start.", host=host)
    if game.running and game.phase is Phase.JUDGING:
        return prompts.judge_awaited(judging.judge_of(game, game.running), names)
    if game.running:
        return mode_of(game).waiting_for_answers(game.running.text, names.each(game.unanswered()))
    if game.phase is Phase.PICKING:
        return text("Waiting for {giver} to pick a slip.", giver=names[game.turn.giver])
    return text("Waiting for {giver} to give a clue.", giver=names[game.turn.giver])
