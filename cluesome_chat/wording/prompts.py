"""What the room is told as a turn goes along."""

from collections.abc import Sequence

from cluesome_chat.game import events, settings
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.state import Game
from cluesome_chat.wording.deals import deal_of
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.modes import mode_of
from cluesome_chat.wording.text import Text, counted, plural, sentences, text
from cluesome_chat.wording.times import time_left


def slips_wanted(event: events.SlipsWanted, game: Game, names: PlayerNames) -> Text:
    if event.round == 1:
        return text(
            "Think of four slips: words, phrases or names. Message one, at random, to each of the "
            "next four people in the circle, then say ready."
        )
    wanted = deal_of(game).replacements_wanted(len(event.writers), names.mention(*event.writers))
    seconds = game.pace.writing.seconds
    opening = text("Round {round}.", round=event.round)
    return sentences(opening, wanted, time_left(seconds) if seconds else ())


def turn_called(event: events.TurnCalled, game: Game, names: PlayerNames) -> Text:
    must_act = not game.running  # Otherwise a clue that they prepared has gone out by itself.
    line = text(
        "*Turn {number} of {total}:* {giver}.",
        number=event.number,
        total=event.total,
        giver=names.mention(event.giver) if must_act else names[event.giver],
    )
    if event.next_giver is None:
        return line
    return sentences(line, text("{name} is next.", name=names[event.next_giver]))


def picked(event: events.Picked, game: Game, names: PlayerNames) -> Text:
    if event.author is None:
        news = text("{giver} is cluing a house slip.", giver=names[event.giver])
    else:
        news = text(
            "{giver} is cluing {author}'s slip, so {author} sits out.",
            giver=names[event.giver],
            author=names[event.author],
        )
    return sentences(news, mode_of(game).call_for_clue(event, names.mention(event.giver)))


def nudge(event: events.GiverNudged, game: Game, names: PlayerNames) -> Text:
    """Remind the giver, without a mention, as their phone has already sounded for this turn."""
    giver = names[event.giver]
    if game.phase is Phase.CLUING:
        step = text("{giver}, give your clue and say stop.", giver=giver)
    else:
        step = text("{giver}, pick a slip from the hand that I sent you.", giver=giver)
    return sentences(step, time_left(event.seconds))


def giver_absent(giver: SeatId, names: PlayerNames) -> Text:
    line = text("{giver} is away, so I will go on without them.", giver=names[giver])
    return sentences(line, time_left(settings.ABSENT_GIVER_SECONDS))


def prompt(event: events.Prompted, game: Game, names: PlayerNames) -> list[Text]:
    call = mode_of(game).call_for_answers(_clue(event), round(event.seconds))
    lines = [call, _aim(names[event.giver], event.most_right, len(event.guessers))]
    if has_first_timer(event, game, names):
        lines.append(
            text("New? Right scores 1. If sure, add the word bet: right scores 2, wrong costs 1.")
        )
        if note := mode_of(game).note_on_betting:
            lines.append(note)
    return lines


def _clue(event: events.Prompted | events.ClueSent) -> Text:
    return plural(
        '"*{clue}*" (the answer has {count} word)',
        '"*{clue}*" (the answer has {count} words)',
        event.words,
        clue=event.clue,
    )


def _aim(giver: str, most: int, guessers: int) -> Text:
    if most == 1:
        return text("{giver} needs exactly 1 of {total}.", giver=giver, total=guessers)
    if most == 2:
        return text("{giver} needs 1 or 2 of {total}.", giver=giver, total=guessers)
    return text("{giver} needs 1 to {most} of {total}.", giver=giver, most=most, total=guessers)


def clue_sent(event: events.Prompted | events.ClueSent, names: PlayerNames) -> Text:
    return sentences(
        text("{giver}'s clue is {clue}.", giver=names[event.giver], clue=_clue(event)),
        text("Send your guess here, or say pass."),
        time_left(event.seconds),
    )


def last_call(missing: Sequence[SeatId], names: PlayerNames) -> Text:
    """Warn the silent guessers, without a mention, as their phones have already sounded."""
    nothing = counted(
        "Nothing yet from {missing}. If you are stumped, send me the word pass.",
        len(missing),
        missing=names.each(missing),
    )
    return sentences(time_left(settings.LAST_CALL_SECONDS), nothing)


def resend(missing: Sequence[SeatId], names: PlayerNames) -> Text:
    return counted(
        "Nothing came from {missing}. This network drops messages, so if you answered, send it "
        "again at once.",
        len(missing),
        missing=names.mention(*missing),
    )


def judge_awaited(judge: SeatId, names: PlayerNames) -> Text:
    return text("I am asking {judge} about a close answer.", judge=names[judge])


def has_first_timer(event: events.Prompted, game: Game, names: PlayerNames) -> bool:
    """Whether to explain betting: on the first clue, and on a new latecomer's first."""
    practised = {seat for clue in game.clues for seat in clue.guessers}
    untaught = set(event.guessers).intersection(game.latecomers) if practised else game.players
    return any(names.is_new(seat) and seat not in practised for seat in untaught)


def giver_goes_on(event: events.GiverGoesOn, game: Game, names: PlayerNames) -> Text:
    giver = names.mention(event.giver)
    if event.same_slip:
        return mode_of(game).call_for_another_clue(giver)
    return text("{giver}, pick a new slip.", giver=giver)


def skip_votes(event: events.SkipVoted) -> Text:
    if event.votes >= event.needed:
        return text("This clue is the last of the turn.")
    return text(
        "Votes to !skip this turn: {votes} of the {needed} needed.",
        votes=event.votes,
        needed=event.needed,
    )


def turn_ended(event: events.TurnEnded, names: PlayerNames) -> Text:
    giver = names[event.giver]
    match event.cause:
        case "passed":
            return text("{giver} passes.", giver=giver)
        case "skipped":
            return text("{giver}'s turn is skipped.", giver=giver)
        case "left":
            return text("That ends {giver}'s turn.", giver=giver)
        case "postponed":
            return text("{giver} ran out of time and moves to the end of the round.", giver=giver)
        case "stepped_away":
            return text("{giver} is away and moves to the end of the round.", giver=giver)
        case "idle":
            return text("{giver} ran out of time again and loses the turn.", giver=giver)
        case "away":
            return text("{giver} is away and misses their turn.", giver=giver)
        case "no_slip":
            return text("{giver} has no slip left to clue.", giver=giver)
        case "max_clues":
            return text("{giver} has used all the clues that a turn allows.", giver=giver)


def paused(event: events.Paused, game: Game, names: PlayerNames) -> Text:
    if event.cause == "asked":
        return text("Play is paused until {host} types !resume.", host=names[game.host])
    if event.cause == "deserted":
        return text(
            "Nobody has made a move for a long time, so play is paused. To go on, type !resume."
        )
    if event.cause == "silence":
        return text(
            "Nobody has answered twice running, so play is paused. {host}, to go on, type !resume.",
            host=names.mention(game.host),
        )
    return text("Play is paused until there are three guessers. Anyone may !join.")
