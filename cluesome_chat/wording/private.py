"""What one player is told of each private event."""

from attrs import evolve

from cluesome_chat.game import events
from cluesome_chat.game.state import Game
from cluesome_chat.wording import hands, judging, prompts, receipts
from cluesome_chat.wording.deals import deal_of
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.modes import mode_of
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.text import sentences, text
from cluesome_chat.wording.times import time_left


def whisper(event: events.PrivateEvent, game: Game, names: PlayerNames) -> Outgoing:
    message = _worded(event, game, names)
    # In a slow game nobody watches the room, so no private message may be dropped.
    if game.pace.in_private and message.perishable:
        return evolve(message, kind=Kind.NOTE)
    return message


def _worded(event: events.PrivateEvent, game: Game, names: PlayerNames) -> Outgoing:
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
        case events.SlipsOwed(_, holders):
            return deal_of(game).slips_owed(len(holders), names.each(holders))
        case events.SlipInPlay(_, giver, slip):
            return deal_of(game).slip_in_play(names[giver], slip)
        case events.Noted():
            return Outgoing([hands.noted(event, game)], topic="noted")
        case events.ClueSent():
            return Outgoing([prompts.clue_sent(event, names)], Kind.NOTE, notify=True, topic="clue")
        case events.LineKept():
            return receipts.line_kept(event, game)
        case events.ToldWhereToAnswer():
            return Outgoing([mode_of(game).where_answers_go], Kind.HINT)
        case events.Asked():
            return judging.question(event, names)
        case events.RulingTaken():
            return Outgoing([text("Thank you, I have your ruling.")], Kind.RECEIPT, topic="judge")
        case events.Repeated():
            return _repeated(event, game, names)


def _repeated(event: events.Repeated, game: Game, names: PlayerNames) -> Outgoing:
    messages = [_worded(told, game, names) for told in event.told]
    lines = [line for message in messages for line in message.lines]
    topic = messages[0].topic if len(messages) == 1 else ""
    if not event.seconds:
        is_urgent = any(message.urgent for message in messages)
        return Outgoing(lines, Kind.TURN if is_urgent else Kind.REPLY, topic=topic)
    says_time = isinstance(event.told[0], events.ClueSent)
    reminder = sentences(text("A reminder."), () if says_time else time_left(event.seconds))
    return Outgoing([reminder, *lines], Kind.NOTE, notify=True, topic=topic)
