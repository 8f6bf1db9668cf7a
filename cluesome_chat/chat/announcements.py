"""What the table is told of each public event."""

from collections.abc import Iterable
from typing import Any

from cluesome_chat.chat import verdicts
from cluesome_chat.chat.speech import Pace, Say, Text, counted, text
from cluesome_chat.chat.voice import EXAMPLE_SLIPS, Voice
from cluesome_chat.game import events, scoring, settings, slips
from cluesome_chat.game.state import Game, Phase

_SEAT_NEWS = {
    "returned": "{} is back in their seat.",
    "left": "{} left the game.",
    "kicked": "{} was removed from the game.",
    "idle": "{} counts as away until they speak.",
    "awake": "{} is back.",
    "host": "{} is the host now.",
}
_TURN_ENDS = {
    "passed": "{} passes.",
    "skipped": "{}'s turn is skipped.",
    "left": "That ends {}'s turn.",
    "postponed": "{} ran out of time and moves to the end of the round.",
    "idle": "{} ran out of time again and loses the turn.",
    "away": "{} is away and misses their turn.",
    "no_slip": "{} has no slip left to clue.",
    "max_clues": "{} has used all the clues that a turn allows.",
}
_RULINGS = {
    "accept": "{}'s answer is accepted, so the clue is scored afresh.",
    "reject": "{}'s answer is rejected after all, so the clue is scored afresh.",
    "foul": "{}'s clue is ruled out.",
    "void": "{}'s clue is ruled out.",
}


def announce(event: events.Event, voice: Voice) -> Say:
    name, call, game = voice.name, voice.call, voice.game
    match event:
        case events.SeatChanged():
            return _seat_changed(event, voice)
        case events.SettingChanged(key, value):
            news = text(f"The setting {key} is now {value}.")
            if (key, value) == ("deal", "bot"):
                news += text(" Send me four slips [in private], with ; between them.")
            return _say(news, pace=Pace.REPLY, topic=key)
        case events.CircleFormed(circle):
            return _say(text("*The circle:* {}.", voice.each(circle)), *_size_note(len(circle)))
        case events.SlipsWanted(number, writers):
            return _say(_slips_wanted(number, call(*writers), game))
        case events.SparesWanted(holder):
            wanted = "{} needs slips to clue. If you have a spare, send me !slip TEXT [in private]."
            return _say(text(wanted, name(holder)), pace=Pace.REPLY)
        case events.TurnCalled(number, total, giver, next_giver):
            line = text(f"*Turn {number} of {total}:* {{}}.", call(giver))
            return _say(
                line if next_giver is None else line + text(" {} is next.", name(next_giver))
            )
        case events.Picked():
            return _say(_picked(event, voice), topic="picked")
        case events.GiverNudged(giver, seconds):
            step = "give your clue and say stop" if game.phase is Phase.CLUING else "!pick a slip"
            nudge = text(
                f"{{}}, you have {{}} left to {step}.", call(giver), counted(seconds, "second")
            )
            return _say(nudge, pace=Pace.REPLY, perishable=True)
        case events.Prompted():
            return _say(*_prompt(event, voice), prompt=event.number, notify=True, topic="prompt")
        case events.LastCall(missing):
            line = text(
                "{} seconds. Nothing yet from {}.", settings.LAST_CALL_SECONDS, call(*missing)
            )
            return _say(line, pace=Pace.REPLY, perishable=True, lasts=4)
        case events.Go(number):
            return _say(text("*Go!*"), pace=Pace.REVEAL, prompt=number, notify=True)
        case events.Revealed(verdict):
            return _say(*verdicts.reveal(verdict, voice.names), pace=Pace.REVEAL)
        case events.Ruled(ruling, about, verdict):
            lines = text(_RULINGS[ruling], name(about)), *verdicts.reveal(verdict, voice.names)
            return _say(*lines, pace=Pace.REPLY if game.running else Pace.TURN)
        case events.Voided("silence", slip):
            line = text("Nobody answered, so the clue is void. It was {}.", slip)
            pause = text("Play is paused. {}, type !resume when all are back.", call(game.host))
            return _say(line, *[pause] * game.paused, pace=Pace.REVEAL)
        case events.Voided(_, slip):
            return _say(
                text("The countdown was interrupted, so the clue is void. It was {}.", slip)
            )
        case events.GiverGoesOn(giver, True):
            return _say(text("{}, another clue for the same slip, or !pass.", call(giver)))
        case events.GiverGoesOn(giver, False):
            return _say(text("{}, !pick a new slip.", call(giver)))
        case events.SkipVoted(votes, needed):
            tally = text("Votes to !skip this turn: {} of the {} needed.", votes, needed)
            if votes >= needed:
                tally = text("This clue is the last of the turn.")
            return _say(tally, pace=Pace.REPLY, topic="skip", perishable=True)
        case events.TurnEnded(giver, cause):
            return _say(text(_TURN_ENDS[cause], name(giver)))
        case events.SlipShown(slip):
            return _say(text("The slip was {}.", slip))
        case events.Paused("asked"):
            return _say(text("Play is paused until {} types !resume.", name(game.host)))
        case events.Paused():
            return _say(text("Play is paused until there are three guessers. Anyone may !join."))
        case events.Resumed():
            return _say(text("Play goes on."))
        case events.GameOver() if not event.scores:
            return _say(*game_over(event, voice), pace=Pace.REPLY, topic="lobby")
        case events.GameOver():
            return _say(*game_over(event, voice))
    raise NotImplementedError(type(event).__name__)


def readiness(before: Game, voice: Voice) -> Say | None:
    """Tell the host when the lobby becomes ready to start."""
    game = voice.game
    if not _could_start(game):
        return None
    if _could_start(before) and (game.honor or len(before.present) >= len(game.present)):
        return None
    news = "{} are seated. {}, type !start once all are in."
    line = text(
        news if game.honor else "All {} are ready. {}, type !start.",
        len(game.present),
        voice.call(game.host),
    )
    return _say(line, pace=Pace.REPLY, topic="joined", perishable=True)


def game_over(event: events.GameOver, voice: Voice) -> list[Text]:
    scores, names = event.scores, voice.names
    why = " after an hour without a move" if event.cause == "deserted" else ""
    if not scores:
        return [text(f"*Game over*: the lobby is closed{why}. Type !join to open another.")]
    if voice.game.phase is Phase.ABANDONED:
        result = text("Scores: {}.", verdicts.standings(scores, names))
    else:
        winners = scoring.winners(scores)
        rest = {seat: score for seat, score in scores.items() if seat not in winners}
        result = verdicts.winners(scores, names)
        result += text(" {}.", verdicts.standings(rest, names)) if rest else ()
    if event.cause == "corrected":
        return [text("That changes the final result. {}", result)]
    return [text(f"*Game over*{why}. {{}}", result), text("Type !again for another.")]


def _say(*lines: Text, pace: Pace = Pace.TURN, **details: Any) -> Say:
    return Say(lines=lines, pace=pace, **details)


def _could_start(game: Game) -> bool:
    return game.enough_in_lobby and not slips.writers(game)


def _seat_changed(event: events.SeatChanged, voice: Voice) -> Say:
    game, name = voice.game, voice.name(event.seat)
    if event.how == "opened":
        if game.honor:
            how = "think of four words, phrases or names to pass to other players."
        else:
            how = f"send me four words, phrases or names [in private], like: {EXAMPLE_SLIPS}"
        return _say(
            text(f"{{}} opened a game. Type !join, then {how}", name),
            pace=Pace.REPLY,
            topic="lobby",
        )
    if event.how == "ready":
        line = text(": ready. {} to go.", len(slips.writers(game)))
    elif event.how == "joined" and game.phase is Phase.LOBBY:
        line = text(" joined, making {}.", len(game.seniority))
    elif event.how == "joined":
        role = "" if game.honor else ", and gives last"
        return _say(text(f"{{}} joined, guesses from the next clue{role}.", name), pace=Pace.REPLY)
    else:
        topic = "host" if event.how == "host" else f"seat {event.seat}"
        return _say(text(_SEAT_NEWS[event.how], name), pace=Pace.REPLY, topic=topic)
    return _say(line, subjects=(name,), pace=Pace.SPARE, topic=event.how, perishable=True)


def _size_note(size: int) -> Iterable[Text]:
    if size < settings.BEST_SIZES.start:
        yield text("The game is best with 7 or more; with {}, successes are hard to come by.", size)
    elif size not in settings.BEST_SIZES:
        yield text("The game is best with up to 20; with {}, expect a long round.", size)


def _slips_wanted(number: int, writers: Text, game: Game) -> Text:
    if number == 1:
        return text(
            "Message one of your four slips, at random, to each of the next four people in the "
            "circle, then type !ready."
        )
    how = (
        "send a new one to its holder, then type !ready"
        if game.honor
        else "send me !slip TEXT [in private]"
    )
    seconds = game.settings.clue_seconds
    limit = f" You have {seconds} seconds." if seconds else ""
    return text(
        f"Round {number}. {{}}: for each slip of yours that was used, {how}.{limit}", writers
    )


def _picked(event: events.Picked, voice: Voice) -> Text:
    giver, author = voice.name(event.giver), voice.name(event.author)
    line = text(
        "{} is cluing {}'s slip, so {} sits out. {}, ",
        giver,
        author,
        author,
        voice.call(event.giver),
    )
    if event.clue_so_far:
        return line + text('so far I have "{}". Add to it, or say stop.', event.clue_so_far)
    if event.prepared:
        return line + text("say stop to give the clue you prepared.")
    return line + text("give your clue here, then say stop.")


def _prompt(event: events.Prompted, voice: Voice) -> Iterable[Text]:
    game = voice.game
    seconds, words = counted(event.seconds, "second"), counted(event.words, "word")
    aim = {1: "exactly 1", 2: "1 or 2"}.get(event.most_right, f"1 to {event.most_right}")
    if game.countdown:
        yield text(
            'Think for {}, and type it here only when I say go: "{}" ({}).',
            seconds,
            event.clue,
            words,
        )
    else:
        yield text('*Answer now*, [in private], within {}: "{}" ({}).', seconds, event.clue, words)
    yield text(f"{{}} needs {aim} of {{}}.", voice.name(event.giver), len(event.guessers))
    practised = {seat for clue in game.clues for seat in clue.guessers}
    first_timers = set(event.guessers).intersection(game.latecomers) if practised else game.players
    if any(voice.is_new(seat) and seat not in practised for seat in first_timers):
        yield text("New? Right scores 1. If sure, add !bet: right scores 2, wrong costs 1.")
