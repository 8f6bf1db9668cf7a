"""Keeping a game in step with who, and which rooms, the bot can reach."""

from cluesome_chat.adapter import Person
from cluesome_chat.chat import verdicts
from cluesome_chat.chat.announcements import game_over
from cluesome_chat.chat.party import connection_of
from cluesome_chat.chat.request import as_player
from cluesome_chat.chat.scene import Scene
from cluesome_chat.chat.speech import Pace, Say, text
from cluesome_chat.chat.status import cut_off, status
from cluesome_chat.game import events, flow, scoring, seating
from cluesome_chat.game.state import Phase


def at_table(scene: Scene, person_id: str) -> Person | None:
    person = scene.world.people.get(person_id)
    return person if person and not person.rooms.isdisjoint(scene.rooms_up) else None


def follow(scene: Scene, person: Person, was: str = "") -> None:
    """A seat takes its player's new name and, if they have logged in, their new id."""
    party = scene.current
    seat = party.seat_of(person.id)
    if seat is None and was and person.id not in scene.world.seated_at:
        seat = party.seat_of(was)
    if seat is not None:
        player = as_player(person, first_game=party.players[seat].first_game)
        if player != party.players[seat]:
            scene.set_player(seat, player)


def person_moved(scene: Scene, person: Person, was: str) -> None:
    seated = any(scene.current.seat_of(key) is not None for key in (person.id, was) if key)
    if scene.running and seated:
        follow(scene, person, was)
        reconcile(scene)


def reconcile(scene: Scene) -> None:
    """Mark seats as connected or not, and hold the clocks while a room is cut off."""
    lost = scene.lost_rooms
    # Nothing is known of people on a network that is cut off, so their seats stay as they were.
    unknown = {connection_of(room) for room in lost}
    connected = {}
    for seat, player in enumerate(scene.current.players):
        if person := at_table(scene, player.id):
            follow(scene, person)
        if person or connection_of(player.id) not in unknown:
            connected[seat] = person is not None
    scene.play(seating.set_connected, connected)
    if scene.running:
        scene.play(flow.hold, bool(lost))


def room_lost(scene: Scene) -> None:
    if scene.running:
        if scene.game.under_way and scene.lost_rooms and scene.rooms_up:
            scene.announce(cut_off(scene.voice, scene.lost_rooms), pace=Pace.TURN)
        reconcile(scene)


def room_back(scene: Scene, room: str) -> None:
    """Nothing said since the last sign of life is sure to have arrived, so say where we stand."""
    party, game, voice = scene.current, scene.game, scene.voice
    if game.over and game.deadline is None and room not in party.excused:
        return
    lines = [text("I am back.")]
    # A giver who has gone on to another clue must have seen the verdict, if in the same room.
    if game.clues and not (game.running and len(party.rooms) == 1):
        lines.append(text("The last clue, in case you missed it:"))
        lines += verdicts.reveal(scoring.verdict(game, game.clues[-1]), voice.names)
    if game.over:
        scores = scoring.standings(game) if game.circle else {}
        lines += game_over(events.GameOver("finished", scores), voice)
    scene.say(Say(lines=tuple(lines), rooms=(room,), pace=Pace.TURN))
    if room in party.excused:
        scene.update(excused=tuple(other for other in party.excused if other != room))
    if scene.running:
        scene.play(flow.hold, True)
    if scene.running:
        reconcile(scene)
    if scene.running and (scene.game.stalled or scene.game.phase is Phase.LOBBY):
        scene.announce(*status(scene.voice, scene.now, scene.lost_rooms), pace=Pace.TURN)


def start_over(scene: Scene) -> None:
    """After a failure, treat the time since as an outage."""
    if not scene.running:
        scene.play(flow.tick)
        return
    room_lost(scene)
    for room in scene.rooms_up:
        room_back(scene, room)


def go_on_without(scene: Scene) -> None:
    scene.announce(text("Play goes on without those who are cut off."), pace=Pace.TURN)
    scene.update(excused=(*scene.current.excused, *scene.lost_rooms))
    reconcile(scene)
