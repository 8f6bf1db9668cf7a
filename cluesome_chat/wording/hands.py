"""What a player is told of the slips that they wrote, and of those in their hand."""

from cluesome_chat.game import cluing, events, slips
from cluesome_chat.game.ids import SlipId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.settings import HAND_SIZE
from cluesome_chat.game.state import Game
from cluesome_chat.wording.deals import deal_of
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.modes import mode_of
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.refusals import refusal
from cluesome_chat.wording.text import (
    Text,
    counted,
    listed,
    numbered,
    plural,
    sentences,
    shortened,
    text,
)


def slips_kept(event: events.SlipsKept, game: Game) -> list[Text]:
    lines = []
    for reason in dict.fromkeys(reason for _, reason in event.refused):
        first, *others = (slip for slip, its_reason in event.refused if its_reason is reason)
        slip = shortened(first, 30)
        not_taken = text('I did not take "{slip}".', slip=slip)
        if others:
            not_taken = counted('I did not take "{slip}" and {count} more.', len(others), slip=slip)
        lines.append(sentences(not_taken, refusal(reason)))
    if event.dealt:
        lines.append(counted("Dealt: {slips}.", len(event.dealt), slips=listed(event.dealt, "; ")))
    owed = slips.owed(game, event.seat)
    if event.undealt:
        lines.append(_undealt(event, game))
    if owed:
        lines.append(slips_wanted(owed))
    elif event.undealt:
        how = text(
            "To change one, send !fix {number} and its new text. !drop {number} removes it.",
            number=event.undealt[0][0],
        )
        lines.append(how)
    return lines or [text("You have no slip waiting to be dealt.")]


def slips_wanted(count: int) -> Text:
    return plural(
        "Send me {count} more slip, or type !fill and I will supply it.",
        "Send me {count} slips to make up your four, with ; between them. "
        "If you are stuck, type !fill.",
        count,
    )


def _undealt(event: events.SlipsKept, game: Game) -> Text:
    count, kept = len(event.undealt), numbered(event.undealt)
    if game.phase is not Phase.LOBBY:
        return counted("Kept:{slips}", count, slips=kept)
    if count < HAND_SIZE:
        return text("Got {count} of 4:{slips}", count=count, slips=kept)
    if count == HAND_SIZE:
        return text("Got all 4:{slips}", slips=kept)
    return plural(
        "Got all 4 and {count} spare:{slips}",
        "Got all 4 and {count} spares:{slips}",
        count - HAND_SIZE,
        slips=kept,
    )


def slip_being_clued(game: Game, picked: SlipId, names: PlayerNames) -> Text:
    slip = game.slips[picked]
    line = mode_of(game).your_slip(slip.text)
    if slip.author is None or game.was_clued(picked):
        return line
    return sentences(line, deal_of(game).how_to_correct(names[slip.author]))


def pick_receipt(game: Game, picked: SlipId, names: PlayerNames) -> Outgoing:
    """Confirm a pick. The room has been told too, so a tight rate limit may drop this."""
    lines = [slip_being_clued(game, picked, names)]
    return Outgoing(lines, Kind.REPLY if game.pace.in_private else Kind.RECEIPT, topic="picked")


def noted(event: events.Noted, game: Game) -> Text:
    slip, clue = event.slip, event.clue
    if clue and game.running and game.is_giver(event.seat):
        return text("Your clue for *{slip}* has gone out.", slip=slip)
    if clue:
        return mode_of(game).clue_ready(slip, clue, game.is_giver(event.seat))
    return text(
        "Noted for your turn: *{slip}*. To prepare the clue too, send !clue and your clue.",
        slip=slip,
    )


def hand(event: events.HandShown, game: Game, names: PlayerNames) -> list[Text]:
    seat, deal = event.seat, deal_of(game)
    if not event.slips:
        return [text("You hold no slips.")]
    lines = [deal.hand(event.slips, names)]
    if event.must_pick:
        lines.append(deal.how_to_pick)
        if names.is_new(seat) and all(clue.giver != seat for clue in game.clues):
            lines.append(text("Tip: you want few to get it, and exactly one scores best."))
    elif event.picked:
        lines.append(mode_of(game).your_turn(event.picked.text))
    elif cluing.has_turn_to_come(game, seat):
        lines.append(deal.how_to_pick_ahead(event.slips[0].number))
    return lines
