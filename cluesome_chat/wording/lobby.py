"""What is said as people gather, come and go."""

from collections.abc import Mapping, Sequence

from cluesome_chat.game import events, settings, slips
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.state import Game
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.outgoing import Kind, Outgoing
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
        line = text(" said ready, leaving {count} to wait for.", count=len(slips.writers(game)))
    elif event.how == "joined" and game.phase is Phase.LOBBY:
        line = text(" joined, making {count}.", count=len(game.seniority))
    elif event.how == "joined" and game.honor:
        return Outgoing([text("{name} joined, and can guess from now on.", name=name)])
    elif event.how == "joined":
        line = text("{name} joined, can guess from now on, and gives last.", name=name)
        return Outgoing([line])
    else:
        topic = "host" if event.how == "host" else f"seat {event.seat}"
        return Outgoing([text(_SEAT_NEWS[event.how], name=name)], topic=topic)
    subjects = (names.each([event.seat]),)
    return Outgoing([line], Kind.NEWS, subjects=subjects, topic=event.how)


def _opened(name: str, game: Game) -> Text:
    opened = text('{name} opened a game. To play, type "join".', name=name)
    picking = text("On your turn, you will pick a slip [in private](contact).")
    if game.from_deck:
        return sentences(opened, picking)
    if game.honor:
        thinking = text("Then think of four words, phrases or names to pass on.")
        return sentences(opened, thinking, picking)
    how = text(
        "Then send me four words, phrases or names [in private](contact), like: {examples}",
        examples=_EXAMPLE_SLIPS,
    )
    return sentences(opened, how)


def welcome(game: Game) -> Text:
    """For someone who has never played, as they sit down."""
    if game.phase is Phase.LOBBY and game.honor:
        first = text("Think of four words, phrases or names. I will say whom to send them to.")
    elif game.phase is Phase.LOBBY and game.collects_slips:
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
        text("Welcome. The aim is a clue that somebody gets but most people miss."),
        text("This game uses my slips, so you write none.") if game.from_deck else (),
        first,
    )


def ready_to_start(game: Game, names: PlayerNames) -> Outgoing:
    if not game.collects_slips:
        template = "{count} are seated. {host}, once all are in, type !start."
    else:
        template = "All {count} are ready. {host}, type !start."
    line = text(template, count=len(game.present), host=names.mention(game.host))
    return Outgoing([line], Kind.HINT, topic="joined")


def again(game: Game, names: PlayerNames, mention: bool) -> Text:
    players = names.mention(*game.seniority) if mention else names.each(game.seniority)
    slips_wanted = text("Send me four slips [in private](contact), with ; between them.")
    return sentences(
        text("A new game for {players}.", players=players),
        slips_wanted if slips.writers(game) else (),
        text('Others may type "join".'),
    )


def subscribers_called(mentions: Sequence[Text], seated: int) -> Text:
    if seated == 1:
        return text("You asked to be told, {people}.", people=listed(mentions))
    template = "There are {count} at the table. You asked to be told, {people}."
    return text(template, count=seated, people=listed(mentions))


def deck_suggested(game: Game, names: PlayerNames) -> Text:
    return text(
        "A game needs a fifth player, unless it uses my slips in place of yours. "
        "To play with four, {host} can type !set deal deck",
        host=names[game.host],
    )


def slow_writers(writers: Sequence[SeatId], game: Game, names: PlayerNames) -> Text:
    if game.honor:
        waiting = text("Still waiting for {writers} to say ready.", writers=names.mention(*writers))
    else:
        template = "Still waiting for slips from {writers}, who can type !fill if stuck."
        waiting = text(template, writers=names.mention(*writers))
    return sentences(waiting, text("Another !start goes on without them."))


def unusual_settings(changed: Mapping[str, str | int]) -> Text:
    each = (own(f"{key} {value}") for key, value in changed.items())
    return text("Settings changed for this game: {settings}.", settings=listed(each))


def seat_handed_over(newcomer: str, player: str) -> Text:
    return text("{newcomer} now has {player}'s seat and score.", newcomer=newcomer, player=player)


def setting_changed(key: str, value: str | int) -> Text:
    news = text("The setting {key} is now {value}.", key=own(key), value=own(str(value)))
    if (key, value) == ("deal", "deck"):
        return sentences(news, text("I supply the slips, so nobody need write any."))
    if (key, value) != ("deal", "bot"):
        return news
    return sentences(news, text("Send me four slips [in private](contact), with ; between them."))


def circle(seats: Sequence[SeatId], game: Game, names: PlayerNames) -> list[Text]:
    lines = [text("*The circle:* {players}.", players=names.each(seats))]
    # With no author sitting out, a clue has one more guesser.
    if len(seats) < settings.BEST_SIZES.start - (1 if game.from_deck else 0):
        note = "The game is best with 7 or more; with {count}, successes are hard to come by."
        lines.append(text(note, count=len(seats)))
    elif len(seats) > settings.BEST_SIZES[-1]:
        note = "The game is best with up to 20; with {count}, expect a long round."
        lines.append(text(note, count=len(seats)))
    return lines
