"""What one player is told of each private event."""

from collections.abc import Iterable
from typing import assert_never

from cluesome_chat.game import events, slips
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.settings import HAND_SIZE
from cluesome_chat.game.state import Game
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.outgoing import Outgoing, Priority
from cluesome_chat.wording.refusals import refusal
from cluesome_chat.wording.text import Field, Text, entries, listed, sentences, shortened, text


def whisper(event: events.PrivateEvent, game: Game, names: PlayerNames) -> Outgoing:
    match event:
        case events.SlipsKept():
            lines = _slips_kept(event, game)
            if event.understood_four:
                return Outgoing(lines, Priority.LOW, topic="slips", perishable=True)
            return Outgoing(lines, topic="" if event.refused else "slips")
        case events.HandShown():
            priority = Priority.TURN if event.must_pick or event.picked else Priority.LOW
            lines = _hand(event, game, names)
            return Outgoing(lines, priority, topic="hand", notify=event.must_pick)
        case events.SlipsOwed(_, holders):
            if game.honor:
                line = text(
                    "Message one slip to each of {holders}, then type !ready.",
                    holders=names.each(holders),
                )
                return Outgoing([line], Priority.LOW, topic="owed", perishable=True)
            line = text(
                "I still need {count:more slip|more slips} from you. "
                "From now on, send each as !slip TEXT.",
                count=len(holders),
            )
            return Outgoing([line])
        case events.SlipNamed(_, giver, slip):
            line = text(
                "{giver} picked your slip, and typed it as: {slip}", giver=names[giver], slip=slip
            )
            return Outgoing([line], Priority.TURN, topic="named")
        case events.Noted(_, slip, clue):
            if clue:
                template = 'Your clue for {slip} is ready: "{clue}". On your turn, say stop.'
            else:
                template = "Noted for your turn: {slip}. To prepare its clue too: !clue TEXT"
            return Outgoing([text(template, slip=slip, clue=clue)], topic="noted")
        case events.AnswerKept(_, answer, bet):
            template = "Got it: {answer} (bet)" if bet else "Got it: {answer}"
            line = text(template, answer=answer) if answer else text("You pass.")
            return Outgoing([line], Priority.LOW, topic="answer", perishable=True, receipt=True)
        case events.AnswerWithdrawn():
            return Outgoing([text("Your answer is withdrawn.")], topic="answer", perishable=True)
        case events.NearMisses(_, answers):
            near = (text("{said} ({by})", said=said, by=names[by]) for by, said in answers[:5])
            line = text(
                "Near your slip: {answers}. To count one, type !accept {name}",
                answers=listed(near, "; "),
                name=names[answers[0][0]],
            )
            return Outgoing([line])
        case _:
            assert_never(event)


def numbered(entries: Iterable[tuple[int, Field]]) -> Text:
    return listed((text("{number} {entry}", number=n, entry=entry) for n, entry in entries), "; ")


def _slips_kept(event: events.SlipsKept, game: Game) -> list[Text]:
    lines = []
    for reason in dict.fromkeys(reason for _, reason in event.refused):
        first, *others = (slip for slip, its_reason in event.refused if its_reason is reason)
        template = (
            'I did not take "{slip}" and {count} more.' if others else 'I did not take "{slip}".'
        )
        not_taken = text(template, slip=shortened(first, 31), count=len(others))
        lines.append(sentences(not_taken, refusal(reason)))
    if event.dealt:
        lines.append(text("Dealt: {slips}.", slips=listed(event.dealt, "; ")))
    if held := _slips_held(event, game):
        lines.append(held)
    return lines


def _slips_held(event: events.SlipsKept, game: Game) -> Text:
    count, owed, kept = len(event.undealt), slips.owed(game, event.seat), numbered(event.undealt)
    if owed and game.phase is not Phase.LOBBY:
        return text("Kept. Send {owed:more slip|more slips} with !slip TEXT.", owed=owed)
    if not count:
        return text("Send {owed} slips, with ; between them.", owed=owed) if owed else ()
    if owed > 1:
        template = "Got {count} of 4: {slips}. Send {owed} more slips, with ; between them."
    elif owed:
        template = "Got {count} of 4: {slips}. Send 1 more slip."
    elif game.phase is not Phase.LOBBY:
        template = "Kept: {slips}. To change one: !fix {first} new text"
    elif count > HAND_SIZE:
        template = (
            "Got all 4 and {spares:spare|spares}: {slips}. To change one: !fix {first} new text"
        )
    else:
        template = "Got all 4: {slips}. To change one: !fix {first} new text"
    first, spares = event.undealt[0][0], count - HAND_SIZE
    return text(template, count=count, slips=kept, owed=owed, first=first, spares=spares)


def _hand(event: events.HandShown, game: Game, names: PlayerNames) -> list[Text]:
    seat, hand = event.seat, event.slips
    if not hand:
        return [text("You hold no slips.")]
    if game.honor:
        shown = text("You hold slips from {authors}.", authors=names.each(s.author for s in hand))
        how = text("!pick {author} and that slip's text", author=names[hand[0].author])
    else:
        cards = ((s.number, text("*{slip}* ({by})", slip=s.text, by=names[s.author])) for s in hand)
        shown = text(
            "Your hand:{slips}", slips=entries(text("{n} {card}", n=n, card=c) for n, c in cards)
        )
        how = text("!pick {number}", number=hand[0].number)
    advice: Text = ()
    if event.must_pick:
        advice = text("Choose with {how}", how=how)
    elif event.picked:
        advice = text("Your slip for this turn is {slip}.", slip=event.picked.text)
    elif seat in game.queue:
        advice = text("To choose ahead of your turn: {how}", how=how)
    lines = [shown, advice] if advice else [shown]
    if event.must_pick and names.is_new(seat) and all(clue.giver != seat for clue in game.clues):
        lines.append(
            text("Tip: clue it in the room so that few get it. Exactly one right scores best.")
        )
    return lines
