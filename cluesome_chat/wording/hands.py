"""What a player is told of the slips that they wrote, and of those in their hand."""

from collections.abc import Iterable

from cluesome_chat.game import cluing, events, slips
from cluesome_chat.game.ids import SlipId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.settings import HAND_SIZE
from cluesome_chat.game.state import Game, Slip
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.refusals import refusal
from cluesome_chat.wording.text import (
    Field,
    Text,
    counted,
    entries,
    listed,
    plural,
    sentences,
    shortened,
    text,
)


def numbered(items: Iterable[tuple[int, Field]]) -> Text:
    return entries(text("*{number}* {item}", number=number, item=item) for number, item in items)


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


def slips_owed(event: events.SlipsOwed, game: Game, names: PlayerNames) -> Text:
    if game.honor:
        return counted(
            "Message one slip to each of {holders}, then say ready.",
            len(event.holders),
            holders=names.each(event.holders),
        )
    return plural(
        "I still need {count} slip from you. Send it as !slip TEXT, or type !fill.",
        "I still need {count} slips from you. Send each as !slip TEXT, or type !fill.",
        len(event.holders),
    )


def slip_in_play(event: events.SlipInPlay, game: Game, names: PlayerNames) -> Text:
    giver, slip = names[event.giver], event.text
    if game.honor:
        return text("{giver} picked your slip, and typed it as: *{slip}*", giver=giver, slip=slip)
    return text(
        "{giver} picked your slip *{slip}*. Keep it secret, and sit this one out.",
        giver=giver,
        slip=slip,
    )


def slip_being_clued(game: Game, picked: SlipId, names: PlayerNames) -> Text:
    slip = game.slips[picked]
    if game.pace.in_private:
        return text("Your slip is *{slip}*, so send me !clue and your clue.", slip=slip.text)
    line = text(
        "Your slip is *{slip}*, so give its clue in the room, then say stop.", slip=slip.text
    )
    if not game.honor or slip.author is None or game.was_clued(picked):
        return line
    how = text('To correct it, send "pick {author}" and its text.', author=names[slip.author])
    return sentences(line, how)


def pick_receipt(game: Game, picked: SlipId, names: PlayerNames) -> Outgoing:
    """The room has been told, so under a tight limit a read receipt or nothing will do."""
    lines = [slip_being_clued(game, picked, names)]
    return Outgoing(lines, Kind.REPLY if game.pace.in_private else Kind.RECEIPT, topic="picked")


def noted(event: events.Noted, game: Game) -> Text:
    slip, clue = event.slip, event.clue
    if clue and game.running and game.is_giver(event.seat):
        return text("Your clue for *{slip}* has gone out.", slip=slip)
    if clue and game.pace.in_private:
        return text(
            'Your clue for *{slip}* is ready: "{clue}". It goes out by itself on your turn.',
            slip=slip,
            clue=clue,
        )
    if clue and game.is_giver(event.seat):
        return text(
            'Your clue for *{slip}* is ready: "{clue}". To give it, say stop.', slip=slip, clue=clue
        )
    if clue:
        return text(
            'Your clue for *{slip}* is ready: "{clue}". On your turn, say stop.',
            slip=slip,
            clue=clue,
        )
    return text(
        "Noted for your turn: *{slip}*. To prepare the clue too, send !clue and your clue.",
        slip=slip,
    )


def hand(event: events.HandShown, game: Game, names: PlayerNames) -> list[Text]:
    seat = event.seat
    if not event.slips:
        return [text("You hold no slips.")]
    if game.honor:
        authors = names.each(slip.author for slip in event.slips if slip.author is not None)
        lines = [counted("You hold slips from {authors}.", len(event.slips), authors=authors)]
    else:
        cards = numbered((slip.number, _card(slip, names)) for slip in event.slips)
        lines = [text("Your hand:{slips}", slips=cards)]
    if event.must_pick:
        lines.append(how_to_pick(game))
        if names.is_new(seat) and all(clue.giver != seat for clue in game.clues):
            lines.append(text("Tip: you want few to get it, and exactly one scores best."))
    elif event.picked and game.pace.in_private:
        line = text(
            "It is your turn, and your slip is *{slip}*, so send me !clue and your clue.",
            slip=event.picked.text,
        )
        lines.append(line)
    elif event.picked:
        lines.append(text("It is your turn, and your slip is *{slip}*.", slip=event.picked.text))
    elif cluing.has_turn_to_come(game, seat):
        lines.append(how_to_pick_ahead(game, event.slips[0].number))
    return lines


def how_to_pick(game: Game) -> Text:
    if game.honor:
        return text("To pick one, reply with its author and its text, like: Ada piece of cake")
    return text("To pick one, reply with its number.")


def how_to_pick_ahead(game: Game, number: int) -> Text:
    if game.honor:
        return text('To get ready for your turn, send a pick like "pick Ada piece of cake".')
    return text(
        'To get ready for your turn, send a pick like "pick {number}", then !clue and your clue.',
        number=number,
    )


def _card(slip: Slip, names: PlayerNames) -> Field:
    if slip.author is None:
        return slip.text
    return text("{slip} ({author})", slip=slip.text, author=names[slip.author])
