"""What one player is told of each private event."""

from typing import assert_never

from cluesome_chat.game import events
from cluesome_chat.game.state import Game
from cluesome_chat.wording import hands, receipts
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.text import counted, entries, text

_MOST_NEAR_MISSES = 5


def whisper(event: events.PrivateEvent, game: Game, names: PlayerNames) -> Outgoing:
    match event:
        case events.SlipsKept():
            lines = hands.slips_kept(event, game)
            if event.routine:
                return Outgoing(lines, Kind.NEWS, topic="slips")
            return Outgoing(lines, topic="" if event.refused else "slips")
        case events.HandShown():
            is_giver = event.must_pick or event.picked is not None
            kind = Kind.TURN if is_giver else Kind.NOTE
            lines = hands.hand(event, game, names)
            return Outgoing(lines, kind, topic="hand", notify=is_giver)
        case events.SlipsOwed():
            lines = [hands.slips_owed(event, game, names)]
            if game.honor:
                return Outgoing(lines, Kind.NEWS, topic="owed")
            return Outgoing(lines)
        case events.SlipInPlay():
            lines = [hands.slip_in_play(event, game, names)]
            if game.honor:  # They must be able to object to what the giver typed.
                return Outgoing(lines, Kind.TURN, topic="in play")
            return Outgoing(lines, Kind.NEWS, topic="in play")
        case events.Noted():
            return Outgoing([hands.noted(event, game)], topic="noted")
        case events.AnswerKept():
            return receipts.kept(event)
        case events.AnswerUnchanged(_, answer):
            return receipts.reply(receipts.unchanged(answer))
        case events.NoAnswerYet(_, sent):
            return receipts.reply(receipts.no_answer_yet(sent, game))
        case events.AnswerWithdrawn():
            return receipts.reply(text("Your answer is withdrawn."))
        case events.ToldWhereToAnswer():
            line = text("Answers go here, in private. One that is said in the room does not count.")
            if game.countdown:
                line = text("Answers go in the room, and count only once I have said go.")
            return Outgoing([line], Kind.HINT, notify=True)
        case events.NearMisses(_, answers):
            shown = answers[:_MOST_NEAR_MISSES]
            near = (text("{said} ({by})", said=said, by=names[by]) for by, said in shown)
            guessers = names.each(by for by, _ in shown)
            lines = [
                text("Near the slip:{answers}", answers=entries(near)),
                counted("To count them as right, type !accept {names}", len(shown), names=guessers),
            ]
            return Outgoing(lines)
        case _:
            assert_never(event)
