"""What the table is told of each public event."""

from cluesome_chat.game import events, scoring
from cluesome_chat.game.state import Game
from cluesome_chat.wording import lobby, prompts, verdicts
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.text import counted, text


def announce(event: events.PublicEvent, game: Game, names: PlayerNames) -> Outgoing:
    match event:
        case events.SeatChanged():
            return lobby.seat_changed(event, game, names)
        case events.SettingChanged(key, value):
            return Outgoing([lobby.setting_changed(key, value, game)], topic=key)
        case events.DeckSuggested():
            return Outgoing([lobby.deck_suggested(game, names)], Kind.HINT)
        case events.StartsSoon(seconds):
            return Outgoing([lobby.starts_soon(seconds, game, names)], topic="starts")
        case events.ClosesSoon(seconds):
            return Outgoing([lobby.closes_soon(seconds, game)])
        case events.SlowWritersNamed(writers):
            return Outgoing([lobby.slow_writers(writers, game, names)], Kind.HINT)
        case events.CircleFormed(circle):
            return Outgoing(lobby.circle(circle, game, names), Kind.TURN)
        case events.SlipsWanted():
            return Outgoing([prompts.slips_wanted(event, game, names)], Kind.TURN)
        case events.RoundAdded(rounds):
            line = counted("The game now has {count} rounds, and the scores carry on.", rounds)
            return Outgoing([line], topic="rounds")
        case events.TurnCalled():
            return Outgoing([prompts.turn_called(event, game, names)], Kind.TURN)
        case events.Picked():
            return Outgoing([prompts.picked(event, game, names)], Kind.TURN, topic="picked")
        case events.GiverNudged():
            return Outgoing([prompts.nudge(event, game, names)], Kind.HINT)
        case events.GiverAbsent(giver):
            return Outgoing([prompts.giver_absent(giver, names)], Kind.HINT)
        case events.StopAwaited(giver):
            line = text(
                "{giver}, when your clue is complete, say stop.", giver=names.mention(giver)
            )
            return Outgoing([line], Kind.HINT)
        case events.Prompted(number):
            lines = prompts.prompt(event, game, names)
            return Outgoing(lines, Kind.TURN, prompt=number, notify=True, topic="prompt")
        case events.LastCall(missing):
            return Outgoing([prompts.last_call(missing, names)], Kind.HINT)
        case events.ResendAsked(missing):
            return Outgoing([prompts.resend(missing, names)], Kind.REVEAL)
        case events.Go(number):
            return Outgoing([text("*Go!*")], Kind.REVEAL, prompt=number, notify=True)
        case events.JudgeAwaited(judge):
            return Outgoing([prompts.judge_awaited(judge, names)], Kind.HINT)
        case events.Revealed(verdict):
            whole, *shorter = verdicts.reveal_forms(verdict, names, scoring.standings(game))
            return Outgoing(whole, Kind.REVEAL, shorter=shorter)
        case events.OnlookersRight(onlookers):
            return Outgoing([verdicts.onlookers_right(onlookers)], Kind.TURN)
        case events.Ruled():
            kind = Kind.REPLY if game.running else Kind.TURN
            return Outgoing(verdicts.ruled(event, names, scoring.standings(game)), kind)
        case events.Interrupted(slip):
            line = text(
                "The countdown was interrupted, so the clue is void. It was *{slip}*.", slip=slip
            )
            return Outgoing([line], Kind.TURN)
        case events.ClueCancelled():
            line = text("That shows the slip, so the clue that was running is cancelled, unscored.")
            return Outgoing([line], Kind.TURN)
        case events.GiverGoesOn():
            return Outgoing([prompts.giver_goes_on(event, game, names)], Kind.TURN)
        case events.SkipVoted():
            return Outgoing([prompts.skip_votes(event)], Kind.HINT, topic="skip")
        case events.TurnEnded():
            return Outgoing([prompts.turn_ended(event, names)], Kind.TURN)
        case events.SlipShown(slip):
            return Outgoing([text("The slip was *{slip}*.", slip=slip)], Kind.TURN)
        case events.Paused():
            return Outgoing([prompts.paused(event, game, names)], Kind.TURN)
        case events.Resumed():
            return Outgoing([text("Play goes on.")], Kind.TURN)
        case events.GameOver():
            lines = verdicts.game_over(event, game, names)
            if event.scores:
                return Outgoing(lines, Kind.TURN)
            return Outgoing(lines, topic="lobby")
