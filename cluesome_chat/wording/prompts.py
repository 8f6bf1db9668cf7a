"""What the room is told as a turn goes along."""

from collections.abc import Sequence

from cluesome_chat.game import events, settings
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.state import Game
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.text import Text, sentences, text

_TURN_ENDS: dict[events.TurnEnd, str] = {
    "passed": "{giver} passes.",
    "skipped": "{giver}'s turn is skipped.",
    "left": "That ends {giver}'s turn.",
    "postponed": "{giver} ran out of time and moves to the end of the round.",
    "idle": "{giver} ran out of time again and loses the turn.",
    "away": "{giver} is away and misses their turn.",
    "no_slip": "{giver} has no slip left to clue.",
    "max_clues": "{giver} has used all the clues that a turn allows.",
}


def slips_wanted(event: events.SlipsWanted, game: Game, names: PlayerNames) -> Text:
    if event.round == 1:
        return text(
            "Think of four slips: words, phrases or names. Message one, at random, to each of the "
            "next four people in the circle, then say ready."
        )
    if game.honor:
        template = (
            "Round {round}. {writers}: for each slip of yours that was used, send a new one to its "
            "holder, then say ready."
        )
    else:
        template = (
            "Round {round}. {writers}: for each slip of yours that was used, send me a new one "
            "[in private](contact), or type !fill."
        )
    seconds = game.settings.clue_seconds
    return sentences(
        text(template, round=event.round, writers=names.mention(*event.writers)),
        text("You have {seconds:second|seconds}.", seconds=seconds) if seconds else (),
    )


def turn_called(event: events.TurnCalled, names: PlayerNames) -> Text:
    line = text(
        "*Turn {number} of {total}:* {giver}.",
        number=event.number,
        total=event.total,
        giver=names.mention(event.giver),
    )
    if event.next_giver is None:
        return line
    return sentences(line, text("{name} is next.", name=names[event.next_giver]))


def picked(event: events.Picked, names: PlayerNames) -> Text:
    if event.author is None:
        news = text("{giver} is cluing a house slip.", giver=names[event.giver])
    else:
        news = text(
            "{giver} is cluing {author}'s slip, so {author} sits out.",
            giver=names[event.giver],
            author=names[event.author],
        )
    if event.clue_so_far:
        next_step = '{giver}, so far I have "{clue}". Add to it, or say stop.'
    elif event.prepared:
        next_step = "{giver}, say stop to give the clue you prepared."
    else:
        next_step = "{giver}, give your clue here, then say stop."
    return sentences(
        news, text(next_step, giver=names.mention(event.giver), clue=event.clue_so_far)
    )


def nudge(event: events.GiverNudged, game: Game, names: PlayerNames) -> Text:
    if game.phase is Phase.CLUING:
        template = "{giver}, you have {seconds:second|seconds} left to give your clue and say stop."
    else:
        template = (
            "{giver}, you have {seconds:second|seconds} left to pick a slip from the hand I sent."
        )
    return text(template, giver=names.mention(event.giver), seconds=event.seconds)


def prompt(event: events.Prompted, game: Game, names: PlayerNames) -> list[Text]:
    if game.countdown:
        call = (
            "Think for {seconds:second|seconds}, and type it here only when I say go: "
            '"*{clue}*" ({words:word|words}).'
        )
    else:
        call = (
            "*Answer now*, [in private](contact), within {seconds:second|seconds}: "
            '"*{clue}*" ({words:word|words}).'
        )
    aim = {
        1: "{giver} needs exactly 1 of {guessers}.",
        2: "{giver} needs 1 or 2 of {guessers}.",
    }.get(event.most_right, "{giver} needs 1 to {most} of {guessers}.")
    lines = [
        text(call, seconds=event.seconds, clue=event.clue, words=event.words),
        text(aim, giver=names[event.giver], most=event.most_right, guessers=len(event.guessers)),
    ]
    if has_first_timer(event, game, names):
        lines.append(
            text("New? Right scores 1. If sure, add the word bet: right scores 2, wrong costs 1.")
        )
        if game.countdown:
            lines.append(text("Only your first line counts, so put any bet on it."))
    return lines


def prompt_copy(event: events.Prompted, names: PlayerNames) -> Text:
    return text(
        '{giver}\'s clue is "*{clue}*" ({words:word|words}). '
        "Reply within {seconds:second|seconds}.",
        giver=names[event.giver],
        clue=event.clue,
        words=event.words,
        seconds=event.seconds,
    )


def last_call(missing: Sequence[SeatId], names: PlayerNames) -> Text:
    return text(
        "{seconds} seconds. Nothing yet from {missing}. If you are stumped, send me the word pass.",
        seconds=settings.LAST_CALL_SECONDS,
        missing=names.mention(*missing),
    )


def resend(missing: Sequence[SeatId], names: PlayerNames) -> Text:
    return text(
        "Nothing came from {missing}. This network drops messages, so if you answered, send it "
        "again at once.",
        missing=names.mention(*missing),
    )


def has_first_timer(event: events.Prompted, game: Game, names: PlayerNames) -> bool:
    """The first prompt teaches everyone in the room, and a later one only latecomers."""
    practised = {seat for clue in game.clues for seat in clue.guessers}
    untaught = set(event.guessers).intersection(game.latecomers) if practised else game.players
    return any(names.is_new(seat) and seat not in practised for seat in untaught)


def giver_goes_on(event: events.GiverGoesOn, names: PlayerNames) -> Text:
    giver = names.mention(event.giver)
    if event.same_slip:
        return text(
            "{giver}, give another clue for the same slip and say stop, or type !pass.", giver=giver
        )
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
    return text(_TURN_ENDS[event.cause], giver=names[event.giver])


def paused(event: events.Paused, game: Game, names: PlayerNames) -> Text:
    if event.cause == "asked":
        return text("Play is paused until {host} types !resume.", host=names[game.host])
    if event.cause == "silence":
        template = (
            "Nobody has answered twice running, so play is paused. {host}, to go on, type !resume."
        )
        return text(template, host=names.mention(game.host))
    return text("Play is paused until there are three guessers. Anyone may !join.")
