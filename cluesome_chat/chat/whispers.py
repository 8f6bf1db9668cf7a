"""What one player is told of each private event."""

from collections.abc import Iterable
from typing import Any

from cluesome_chat.chat.hints import HINTS
from cluesome_chat.chat.speech import Pace, Say, Text, counted, listed, text
from cluesome_chat.chat.voice import EXAMPLE_SLIPS, Voice
from cluesome_chat.game import events, slips
from cluesome_chat.game.settings import HAND_SIZE
from cluesome_chat.game.state import Phase


def whisper(event: events.Private, voice: Voice) -> Say:
    def say(*lines: Text, **details: Any) -> Say:
        return Say(lines=lines, person=voice.party.players[event.seat].id, **details)

    match event:
        case events.SlipsKept(understood_four=True):
            return say(*_slips_kept(event, voice), topic="slips", pace=Pace.SPARE, perishable=True)
        case events.SlipsKept():
            return say(*_slips_kept(event, voice), topic="" if event.refused else "slips")
        case events.HandShown():
            pace = Pace.TURN if event.must_pick or event.picked else Pace.SPARE
            return say(*_hand(event, voice), topic="hand", pace=pace, notify=event.must_pick)
        case events.SlipsOwed(_, holders) if not voice.game.honor:
            owed = counted(len(holders), "more slip")
            return say(
                text("I still need {} from you. From now on, send each as !slip TEXT.", owed)
            )
        case events.SlipsOwed(_, holders):
            line = text("Message one slip to each of {}, then type !ready.", voice.each(holders))
            return say(line, pace=Pace.SPARE, topic="owed", perishable=True)
        case events.SlipNamed(_, giver, slip):
            line = text("{} picked your slip, and typed it as: {}", voice.name(giver), slip)
            return say(line, pace=Pace.TURN, topic="named")
        case events.Noted(_, slip, ""):
            line = text("Noted for your turn: {}. To prepare its clue too: !clue TEXT", slip)
            return say(line, topic="noted")
        case events.Noted(_, slip, clue):
            line = text('Your clue for {} is ready: "{}". On your turn, say stop.', slip, clue)
            return say(line, topic="noted")
        case events.AnswerKept(_, answer, bet):
            line = text("Got it: {}" + " (bet)" * bet, answer) if answer else text("You pass.")
            return say(line, pace=Pace.SPARE, topic="answer", perishable=True, receipt=True)
        case events.AnswerWithdrawn():
            return say(text("Your answer is withdrawn."), topic="answer", perishable=True)
        case events.NearMisses(_, answers):
            near = listed((text("{} ({})", said, voice.name(by)) for by, said in answers[:5]), "; ")
            first = voice.name(answers[0][0])
            return say(text("Near your slip: {}. To count one, type !accept {}", near, first))
    raise NotImplementedError(type(event).__name__)


def welcome(seat: int, voice: Voice) -> Say:
    """For someone who has never played, as they sit down."""
    game = voice.game
    if game.phase is Phase.LOBBY and not game.honor:
        first = (
            "Reply here with four words, phrases or names for others to clue, and keep them "
            f"secret. Like this: {EXAMPLE_SLIPS}"
        )
    elif game.phase is Phase.LOBBY:
        first = "Think of four words, phrases or names. I will say whom to send them to."
    else:
        where = "in the room on my signal" if game.countdown else "here"
        first = f"After each clue, type your guess {where}."
    line = text(f"Welcome. The aim is a clue that somebody gets but most people miss. {first}")
    person = voice.party.players[seat].id
    return Say(lines=(line,), person=person, pace=Pace.SPARE, topic="slips", perishable=True)


def numbered(entries: Iterable[tuple[int, str | Text]]) -> Text:
    return listed((text("{} {}", number, entry) for number, entry in entries), "; ")


def _slips_kept(event: events.SlipsKept, voice: Voice) -> Iterable[Text]:
    for why in dict.fromkeys(why for _, why in event.refused):
        first = next(slip for slip, reason in event.refused if reason is why)
        others = sum(reason is why for _, reason in event.refused) - 1
        more = f" and {others} more" if others else ""
        yield text(
            f'I did not take "{{}}"{more}. {HINTS[why]}', first[:30] + "…" * (len(first) > 30)
        )
    if event.dealt:
        yield text("Dealt: {}.", listed(event.dealt, "; "))
    game, count = voice.game, len(event.undealt)
    owed = slips.owed(game, event.seat)
    kept = numbered(event.undealt)
    if owed and game.phase is Phase.LOBBY:
        so_far = text("Got {} of {}: {}. ", count, HAND_SIZE, kept) if count else ()
        yield so_far + text(
            "Send {}, with ; between them." if owed > 1 else "Send {}.",
            counted(owed, "more slip" if count else "slip"),
        )
    elif owed:
        yield text("Kept. Send {} with !slip TEXT.", counted(owed, "more slip"))
    elif count:
        spares = text(" and {}", counted(count - HAND_SIZE, "spare")) if count > HAND_SIZE else ()
        lead = (
            text("Got all {}{}", HAND_SIZE, spares) if game.phase is Phase.LOBBY else text("Kept")
        )
        yield text("{}: {}. To change one: !fix {} new text", lead, kept, event.undealt[0][0])


def _hand(event: events.HandShown, voice: Voice) -> Iterable[Text]:
    game, seat, hand = voice.game, event.seat, event.slips
    if not hand:
        yield text("You hold no slips.")
        return
    if game.honor:
        shown = text("You hold slips from {}.", voice.each(tuple(slip.author for slip in hand)))
        how = text("!pick {} and that slip's text", voice.name(hand[0].author))
    else:
        cards = ((s.number, text("{} ({})", s.text, voice.name(s.author))) for s in hand)
        shown, how = text("Your hand: {}.", numbered(cards)), text("!pick {}", hand[0].number)
    if event.must_pick:
        yield shown + text(" Choose with {}", how)
    elif event.picked:
        yield shown + text(" Your slip for this turn is {}.", event.picked.text)
    elif seat in game.queue:
        yield shown + text(" To choose ahead of your turn: {}", how)
    else:
        yield shown
    if event.must_pick and voice.is_new(seat) and all(clue.giver != seat for clue in game.clues):
        yield text("Tip: clue it in the room so that few get it. Exactly one right scores best.")
