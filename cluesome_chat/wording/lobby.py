"""What is said as people gather, come and go."""

from collections.abc import Sequence

from cluesome_chat.game import events, settings, slips
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.state import Game
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.outgoing import Outgoing, Priority
from cluesome_chat.wording.text import Text, listed, own, sentences, text

_EXAMPLE_SLIPS = text("igloo; piece of cake; Marie Curie; tuba")
_SEAT_NEWS = {
    "returned": "{name} is back in their seat.",
    "left": "{name} left the game.",
    "kicked": "{name} was removed from the game.",
    "idle": "{name} counts as away until they speak.",
    "awake": "{name} is back.",
    "host": "{name} is the host now.",
}


def seat_changed(event: events.SeatChanged, game: Game, names: PlayerNames) -> Outgoing:
    name = names[event.seat]
    if event.how == "opened":
        return Outgoing([_opened(name, game)], topic="lobby")
    if event.how == "ready":
        line = text(": ready. {count} to go.", count=len(slips.writers(game)))
    elif event.how == "joined" and game.phase is Phase.LOBBY:
        line = text(" joined, making {count}.", count=len(game.seniority))
    elif event.how == "joined" and game.honor:
        return Outgoing([text("{name} joined, guesses from the next clue.", name=name)])
    elif event.how == "joined":
        line = text("{name} joined, guesses from the next clue, and gives last.", name=name)
        return Outgoing([line])
    else:
        topic = "host" if event.how == "host" else f"seat {event.seat}"
        return Outgoing([text(_SEAT_NEWS[event.how], name=name)], topic=topic)
    subjects = (names.each([event.seat]),)
    return Outgoing([line], Priority.LOW, subjects=subjects, topic=event.how, perishable=True)


def _opened(name: str, game: Game) -> Text:
    if game.honor:
        return text(
            "{name} opened a game. Type !join, then think of four words, phrases or names to pass "
            "to other players.",
            name=name,
        )
    return text(
        "{name} opened a game. Type !join, then send me four words, phrases or names "
        "[in private](contact), like: {examples}",
        name=name,
        examples=_EXAMPLE_SLIPS,
    )


def welcome(game: Game) -> Text:
    """For someone who has never played, as they sit down."""
    if game.phase is Phase.LOBBY and game.honor:
        first = text("Think of four words, phrases or names. I will say whom to send them to.")
    elif game.phase is Phase.LOBBY:
        first = text(
            "Reply here with four words, phrases or names for others to clue, and keep them "
            "secret. Like this: {examples}",
            examples=_EXAMPLE_SLIPS,
        )
    elif game.countdown:
        first = text("After each clue, type your guess in the room on my signal.")
    else:
        first = text("After each clue, type your guess here.")
    return sentences(
        text("Welcome. The aim is a clue that somebody gets but most people miss."), first
    )


def ready_to_start(game: Game, names: PlayerNames) -> Outgoing:
    if game.honor:
        template = "{count} are seated. {host}, type !start once all are in."
    else:
        template = "All {count} are ready. {host}, type !start."
    line = text(template, count=len(game.present), host=names.mention(game.host))
    return Outgoing([line], topic="joined", perishable=True)


def again(game: Game, names: PlayerNames) -> Text:
    slips_wanted = text("Send me four new slips [in private](contact), with ; between them.")
    return sentences(
        text("A new game for {players}.", players=names.mention(*game.seniority)),
        () if game.honor else slips_wanted,
        text("Others may !join."),
    )


def subscribers_called(mentions: Sequence[Text]) -> Text:
    return text("You asked to be told, {people}.", people=listed(mentions))


def seat_handed_over(newcomer: str, player: str) -> Text:
    return text("{newcomer} now has {player}'s seat and score.", newcomer=newcomer, player=player)


def setting_changed(key: str, value: str | int) -> Text:
    news = text("The setting {key} is now {value}.", key=own(key), value=own(str(value)))
    if (key, value) != ("deal", "bot"):
        return news
    return sentences(news, text("Send me four slips [in private](contact), with ; between them."))


def circle(seats: Sequence[SeatId], names: PlayerNames) -> list[Text]:
    lines = [text("*The circle:* {players}.", players=names.each(seats))]
    if len(seats) < settings.BEST_SIZES.start:
        note = "The game is best with 7 or more; with {count}, successes are hard to come by."
        lines.append(text(note, count=len(seats)))
    elif len(seats) not in settings.BEST_SIZES:
        note = "The game is best with up to 20; with {count}, expect a long round."
        lines.append(text(note, count=len(seats)))
    return lines
