"""What the game waits for, and from whom."""

from collections.abc import Sequence

from cluesome_chat.chat.speech import Text, counted, listed, text
from cluesome_chat.chat.voice import Voice
from cluesome_chat.game import flow, settings, slips, turns
from cluesome_chat.game.state import Phase

NO_GAME = "No game is on. Type !join in the room to open one."


def status(voice: Voice, now: float, lost_rooms: Sequence[str]) -> list[Text]:
    game = voice.game
    lines = []
    if game.phase is Phase.LOBBY:
        lines.append(text("In the lobby: {}.", voice.each(game.seniority) or text("nobody")))
    elif game.turn:
        giver = voice.name(game.turn.giver)
        lines.append(text("Turn {} of {}: {}.", game.turns_called, turns.total_turns(game), giver))
    lines.append(cut_off(voice, lost_rooms) if lost_rooms else _waiting_for(voice, now))
    if game.deadline is not None:
        lines.append(text("{} left.", counted(max(0, round(game.deadline - now)), "second")))
    if away := tuple(seat for seat in game.seniority if not game.seats[seat].present):
        lines.append(text("Away: {}.", voice.each(away)))
    return lines


def cut_off(voice: Voice, lost_rooms: Sequence[str]) -> Text:
    line = text("I am cut off from {}, so play is paused.", listed(lost_rooms))
    if len(lost_rooms) + len(voice.party.excused) >= len(voice.party.rooms):
        return line
    return line + text(" Type !resume to go on without them.")


def _waiting_for(voice: Voice, now: float) -> Text:
    game = voice.game
    host = text("any player") if flow.anyone_may_act_for_host(game, now) else voice.name(game.host)
    writers = voice.each(slips.writers(game))
    missing = settings.FEWEST_PLAYERS - len(game.present)
    if game.paused:
        return text("Paused, waiting for {} to !resume.", host)
    if game.short:
        return text("Paused, waiting for three guessers. Anyone may !join.")
    if game.phase is Phase.LOBBY and missing > 0:
        wanted = text("Waiting for {} to !join", counted(missing, "more player"))
        return wanted + (text(", and for slips from {}.", writers) if writers else text("."))
    if writers:
        return text(f"Waiting for {'!ready' if game.honor else 'slips'} from {{}}.", writers)
    if game.turn is None:
        return text("Waiting for {} to !start.", host)
    if game.running and game.countdown:
        return text('The clue is "{}". Answer here only when I say go.', game.running.text)
    if game.running:
        waiting = voice.each(game.unanswered()) or text("nobody")
        return text('The clue is "{}". Waiting for answers from {}.', game.running.text, waiting)
    step = "!pick a slip" if game.phase is Phase.PICKING else "give a clue and say stop"
    return text(f"Waiting for {{}} to {step}.", voice.name(game.turn.giver))
