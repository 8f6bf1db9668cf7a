"""What the table is told of each public event."""

from typing import assert_never

from cluesome_chat.game import events
from cluesome_chat.game.state import Game
from cluesome_chat.wording import clues, lobby, prompts, verdicts
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.outgoing import Outgoing, Priority
from cluesome_chat.wording.text import text

Copied = events.Prompted | events.Revealed | events.Ruled | events.GameOver


def announce(event: events.PublicEvent, game: Game, names: PlayerNames) -> Outgoing:
    match event:
        case events.SeatChanged():
            return lobby.seat_changed(event, game, names)
        case events.SettingChanged(key, value):
            return Outgoing([lobby.setting_changed(key, value)], topic=key)
        case events.DeckSuggested():
            return Outgoing([lobby.deck_suggested(game, names)], perishable=True)
        case events.SlowWritersNamed(writers):
            return Outgoing([lobby.slow_writers(writers, game, names)], perishable=True)
        case events.CircleFormed(circle):
            return Outgoing(lobby.circle(circle, game, names), Priority.TURN)
        case events.SlipsWanted():
            return Outgoing([prompts.slips_wanted(event, game, names)], Priority.TURN)
        case events.RoundAdded(rounds):
            line = text("The game now has {rounds} rounds, and the scores carry on.", rounds=rounds)
            return Outgoing([line], topic="rounds")
        case events.TurnCalled():
            return Outgoing([prompts.turn_called(event, names)], Priority.TURN)
        case events.Picked():
            return Outgoing([prompts.picked(event, names)], Priority.TURN, topic="picked")
        case events.GiverNudged():
            return Outgoing([prompts.nudge(event, game, names)], perishable=True)
        case events.StopAwaited(giver):
            line = text(
                "{giver}, when your clue is complete, say stop.", giver=names.mention(giver)
            )
            return Outgoing([line], perishable=True)
        case events.Prompted(number):
            lines = prompts.prompt(event, game, names)
            return Outgoing(lines, Priority.TURN, prompt=number, notify=True, topic="prompt")
        case events.LastCall(missing):
            return Outgoing([prompts.last_call(missing, names)], perishable=True, lasts=4)
        case events.ResendAsked(missing):
            return Outgoing([prompts.resend(missing, names)], Priority.REVEAL)
        case events.Go(number):
            return Outgoing([text("*Go!*")], Priority.REVEAL, prompt=number, notify=True)
        case events.Revealed(verdict):
            whole, *shorter = verdicts.reveal_forms(verdict, names)
            return Outgoing(whole, Priority.REVEAL, shorter=shorter)
        case events.OnlookersRight(onlookers):
            return Outgoing([verdicts.onlookers_right(onlookers)], Priority.TURN)
        case events.Ruled():
            priority = Priority.REPLY if game.running else Priority.TURN
            return Outgoing(verdicts.ruled(event, names), priority)
        case events.Interrupted(slip):
            line = text(
                "The countdown was interrupted, so the clue is void. It was *{slip}*.", slip=slip
            )
            return Outgoing([line], Priority.TURN)
        case events.ClueCancelled():
            line = text("That shows the slip, so the clue that was running is cancelled, unscored.")
            return Outgoing([line], Priority.TURN)
        case events.GiverGoesOn():
            return Outgoing([prompts.giver_goes_on(event, names)], Priority.TURN)
        case events.SkipVoted():
            return Outgoing([prompts.skip_votes(event)], topic="skip", perishable=True)
        case events.TurnEnded():
            return Outgoing([prompts.turn_ended(event, names)], Priority.TURN)
        case events.SlipShown(slip):
            return Outgoing([text("The slip was *{slip}*.", slip=slip)], Priority.TURN)
        case events.Paused():
            return Outgoing([prompts.paused(event, game, names)], Priority.TURN)
        case events.Resumed():
            return Outgoing([text("Play goes on.")], Priority.TURN)
        case events.GameOver():
            lines = verdicts.game_over(event, game, names)
            if event.scores:
                return Outgoing(lines, Priority.TURN)
            return Outgoing(lines, topic="lobby")
        case _:
            assert_never(event)


def copy_for_guessers(event: Copied, game: Game, names: PlayerNames) -> Outgoing:
    """A prompt or a result for the direct room, so that nobody need switch rooms twice a clue."""
    if isinstance(event, events.Prompted):
        line = prompts.prompt_copy(event, names)
        if clues.needs_the_original(event.clue):
            return Outgoing([line, prompts.SEE_THE_ROOM], Priority.LOW, notify=True, extra=True)
        return Outgoing([line], Priority.LOW, extra=True)
    return Outgoing(announce(event, game, names).lines, Priority.LOW, extra=True)
