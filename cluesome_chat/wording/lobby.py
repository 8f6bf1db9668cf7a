"""What is said as people gather, come and go."""

from collections.abc import Mapping, Sequence

from cluesome_chat.game import events, settings, slips
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.state import Game
from cluesome_chat.match import HOUSE_DECK_NAME
from cluesome_chat.wording.deals import deal_of
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.modes import mode_of
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.text import Field, Text, counted, listed, own, sentences, text
from cluesome_chat.wording.times import time_left

LIVE_GAME_FIRST = text(
    "Your private messages go to your live game until it ends; then I will say what this one needs."
)


def seat_changed(event: events.SeatChanged, game: Game, names: PlayerNames) -> Outgoing:
    name, subjects = names[event.seat], (names.each([event.seat]),)
    match event.how:
        case "opened":
            return Outgoing([_opened(name, game)], topic="lobby")
        case "ready":
            left = len(slips.writers(game))
            line = counted("{names} said ready, leaving {left} to wait for.", 1, left=left)
            return Outgoing([line], Kind.NEWS, subjects=subjects, topic="ready")
        case "joined" if game.phase is Phase.LOBBY:
            line = counted("{names} joined, making {total}.", 1, total=len(game.seniority))
            return Outgoing([line], Kind.NEWS, subjects=subjects, topic="joined")
        case "joined" if event.seat not in game.givers:
            return Outgoing([text("{name} joined, and can guess from now on.", name=name)])
        case "joined":
            line = text("{name} joined, can guess from now on, and gives last.", name=name)
            return Outgoing([line])
        case "returned":
            line = text("{name} is back in their seat.", name=name)
        case "left":
            line = text("{name} left the game.", name=name)
        case "kicked":
            line = text("{name} was removed from the game.", name=name)
        case "idle":
            line = text("{name} counts as away until they speak.", name=name)
        case "awake":
            line = text("{name} is back.", name=name)
        case "host":
            return Outgoing([text("{name} is the host now.", name=name)], topic="host")
    return Outgoing([line], topic=f"seat {event.seat}")


def _opened(name: str, game: Game) -> Text:
    opened = text('{name} opened a game. To play, type "join".', name=name)
    return sentences(opened, mode_of(game).introduction, deal_of(game).after_joining)


def welcome(game: Game) -> Text:
    """For someone who has never played, as they sit down."""
    deal = deal_of(game)
    what_to_write = deal.what_to_write if game.phase is Phase.LOBBY else ()
    return sentences(
        text("Welcome. The aim is a clue that somebody gets but most people miss."),
        deal.note_to_newcomer,
        what_to_write or mode_of(game).how_to_guess,
    )


def ready_to_start(game: Game, names: PlayerNames) -> Outgoing:
    count, host = len(game.present), names.mention(game.host)
    if game.collects_slips:
        line = counted("All {count} are ready. {host}, type !start.", count, host=host)
    else:
        line = counted(
            "{count} are seated. {host}, once all are in, type !start.", count, host=host
        )
    return Outgoing([line], Kind.HINT, topic="joined")


def starts_soon(seconds: float, game: Game, names: PlayerNames) -> Text:
    line = text(
        "Enough are ready, so the game will start by itself, or sooner if {host} types !start. "
        'Until then, others may type "join".',
        host=names[game.host],
    )
    return sentences(line, time_left(seconds))


def closes_soon(seconds: float, game: Game) -> Text:
    if game.phase is Phase.LOBBY:
        line = text("All is quiet, so I will close this lobby unless a player speaks.")
    else:
        line = text("All is quiet, so I will end this game unless a player speaks.")
    return sentences(line, time_left(seconds))


def again(game: Game, names: PlayerNames, mention: bool) -> Text:
    players = names.mention(*game.seniority) if mention else names.each(game.seniority)
    return sentences(
        text("A new game for {players}.", players=players),
        deal_of(game).on_being_chosen if slips.writers(game) else (),
        text('Others may type "join".'),
    )


def subscribers_called(mentions: Sequence[Text], seated: int) -> Text:
    return sentences(
        counted("There are {count} at the table.", seated) if seated > 1 else (),
        counted("You asked to be told, {people}.", len(mentions), people=listed(mentions)),
    )


def deck_suggested(game: Game, names: PlayerNames) -> Text:
    return text(
        "A game needs a fifth player, unless it uses my slips in place of yours. "
        "To play with four, {host} can type !set deal deck",
        host=names[game.host],
    )


def slow_writers(writers: Sequence[SeatId], game: Game, names: PlayerNames) -> Text:
    waiting = deal_of(game).still_waiting_for(len(writers), names.mention(*writers))
    return sentences(waiting, text("Another !start goes on without them."))


def unusual_settings(changed: Mapping[str, str | int]) -> Text:
    each = (listed([own(key), _value(key, value)], " ") for key, value in changed.items())
    return counted(
        "Settings changed for this game: {settings}.", len(changed), settings=listed(each)
    )


def seat_handed_over(newcomer: str, player: str) -> Text:
    return text("{newcomer} now has {player}'s seat and score.", newcomer=newcomer, player=player)


def setting_changed(key: str, value: str | int, game: Game) -> Text:
    news = text("The setting {key} is now {value}.", key=own(key), value=_value(key, value))
    if key == "deal":
        return sentences(news, deal_of(game).on_being_chosen)
    if key == "deck" and not game.from_deck:
        return sentences(news, text("To deal every hand from it, type !set deal deck"))
    return sentences(news, mode_of(game).introduction if key == "pace" else ())


def _value(key: str, value: str | int) -> Field:
    """A deck's name comes from a file, so it is quoted like a player's text."""
    return (value or HOUSE_DECK_NAME) if key == "deck" else own(str(value))


def circle(seats: Sequence[SeatId], game: Game, names: PlayerNames) -> list[Text]:
    lines = [text("*The circle:* {players}.", players=names.each(seats))]
    # With no author sitting out, a clue has one more guesser.
    if len(seats) < settings.BEST_SIZES.start - (1 if game.from_deck else 0):
        note = counted(
            "The game is best with 7 or more; with {count}, successes are hard to come by.",
            len(seats),
        )
        lines.append(note)
    elif len(seats) > settings.BEST_SIZES[-1]:
        note = counted(
            "The game is best with up to 20; with {count}, expect a long round.", len(seats)
        )
        lines.append(note)
    return lines
