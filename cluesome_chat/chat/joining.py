"""Commands that open a game or change who sits at it."""

from attrs import evolve

from cluesome_chat.adapter import Person, Span
from cluesome_chat.chat import presence
from cluesome_chat.chat.names import Hint, find, labels, split_off
from cluesome_chat.chat.party import Party
from cluesome_chat.chat.request import Misuse, Request, as_player
from cluesome_chat.chat.scene import Scene
from cluesome_chat.chat.speech import listed, text
from cluesome_chat.chat.whispers import welcome
from cluesome_chat.game import seating, slips
from cluesome_chat.game.refusals import Refused
from cluesome_chat.game.settings import Settings
from cluesome_chat.game.state import Game

NOTIFY_SECONDS = 3600


def join(request: Request) -> None:
    scene = request.scene
    if _sits_elsewhere(scene, request.person):
        raise Hint("You have a seat at another table; send me !leave in private first.")
    opening = not scene.running
    if opening:
        _open(scene, scene.table.settings)
    _sit(scene, request.person)
    if opening:
        _mention_subscribers(scene)


def again(request: Request) -> None:
    scene = request.scene
    if scene.running:
        raise Hint("This game is still on; !again opens the next once it is over.")
    last = scene.current
    if not request.has_host_powers:
        host = scene.voice.names[last.game.host]
        raise Hint("That is for the host, {}; you can open a game with !join.", host)
    ids = dict.fromkeys(last.players[seat].id for seat in last.game.seniority)
    host_first = sorted(ids, key=lambda player: player != request.person.id)
    here = filter(None, (presence.at_table(scene, player) for player in host_first))
    people = [person for person in here if not _sits_elsewhere(scene, person)]
    if not people:
        raise Hint("None of the last game's players is here; type !join to open a game.")
    _open(scene, last.game.settings if last.rooms == scene.table.rooms else scene.table.settings)
    for person in people:
        _sit(scene, person)
    scene.drop_announcements()
    how = "" if scene.game.honor else " Send me four new slips [in private], with ; between them."
    players = scene.voice.call(*scene.game.seniority)
    scene.announce(text(f"A new game for {{}}.{how} Others may !join.", players))
    _mention_subscribers(scene)


def leave(request: Request) -> None:
    request.scene.play(seating.leave, request.seat)


def kick(request: Request) -> None:
    request.scene.play(seating.leave, request.named_seat(), kicked=True)


def host(request: Request) -> None:
    request.scene.play(seating.make_host, request.named_seat())


def seat(request: Request) -> None:
    scene = request.scene
    if " " not in request.one_line:
        raise Misuse
    here = [p for p in scene.world.people.values() if presence.at_table(scene, p.id)]
    index, seat_name = split_off(request.one_line, labels([as_player(person) for person in here]))
    person, names = here[index], scene.voice.names
    number = find(seat_name, names)
    given_up = scene.current.seat_of(person.id)
    if person.id in scene.world.seated_at:
        raise Hint("{} already has a seat, so cannot be given another.", person.name)
    if given_up is not None and scene.game.seats[given_up].kicked:
        raise Hint("{} was removed from this game.", person.name)
    scene.play(seating.hand_over, number)
    if given_up is not None:  # One person, one seat.
        scene.set_player(given_up, evolve(scene.current.players[given_up], id=""))
    scene.set_player(number, as_player(person))
    scene.announce(text("{} now has {}'s seat and score.", person.name, names[number]))
    if scene.game.hand(number):
        scene.play(slips.show_hand, number)


def _sits_elsewhere(scene: Scene, person: Person) -> bool:
    return scene.world.seated_at.get(person.id, scene.table.name) != scene.table.name


def _open(scene: Scene, settings: Settings) -> None:
    world, table = scene.world, scene.table
    # The id is public and the seed is not, so they are drawn apart.
    game = Game(settings, seed=world.draw(), active_at=scene.now)
    scene.party = Party(f"{world.draw():016x}", table.name, table.rooms, scene.now, game)
    presence.reconcile(scene)


def _sit(scene: Scene, person: Person) -> None:
    before, archive = scene.current, scene.world.archive
    if (taken := before.seat_of(person.id)) is not None:
        scene.play(seating.join, taken)
        return
    number, player = len(before.players), as_player(person)
    player = evolve(player, first_game=not archive.has_played(player))
    scene.update(players=(*before.players, player))
    try:
        scene.play(seating.join, number)
    except Refused:
        scene.party = before
        raise
    if (pocket := archive.pocket(person.id)) and not scene.game.honor:
        scene.play(slips.write, number, pocket)
    elif player.first_game:
        scene.say(welcome(number, scene.voice))


def _mention_subscribers(scene: Scene) -> None:
    due = []
    for subscriber, last in scene.world.archive.subscribers(scene.table.name).items():
        person = presence.at_table(scene, subscriber)
        if (
            person
            and scene.now - last >= NOTIFY_SECONDS
            and scene.current.seat_of(person.id) is None
        ):
            scene.subscriptions[subscriber] = scene.now
            due.append(Span("mention", person.name, subscriber))
    if due:
        scene.announce(text("You asked to be told, {}.", listed(due)))
