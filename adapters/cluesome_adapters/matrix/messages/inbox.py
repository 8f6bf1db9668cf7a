"""From the rooms in a sync to what the bot hears: each live message once, in order."""

import heapq
import logging
import time
from typing import NamedTuple

from attrs import evolve

from cluesome_adapters.matrix.client.ids import localpart
from cluesome_adapters.matrix.client.json_fields import Json, table, tables, text
from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.crypto.decryption import Decryption
from cluesome_adapters.matrix.messages.reading import read
from cluesome_adapters.matrix.messages.timing import Timing, age
from cluesome_adapters.matrix.rooms.room import Room
from cluesome_adapters.matrix.rooms.roster import Roster
from cluesome_chat.adapter import Heard, Link

log = logging.getLogger(__name__)

MESSAGE_TYPES = ("m.room.message", "m.sticker", "m.room.encrypted", "m.room.redaction")
OLDEST_SECONDS = 3600
KEY_WAIT_SECONDS = 5
UNREADABLE = (
    "I could not decrypt your message. Please send it again. "
    "If that fails too, first restart your app or, in Element, send /discardsession."
)
_WITHHELD = {
    "m.unverified": (
        "I cannot read your messages, because your app sends its keys only to verified sessions. "
        'Turn off "Never send encrypted messages to unverified sessions" in its security '
        "settings, for this room or for all, and send your message again."
    ),
    "m.blacklisted": (
        "I cannot read your messages, because your app has blocked my session. "
        "Unblock it in my profile, and send your message again."
    ),
}
_MOST_UNDECRYPTED = 100
_MOST_REMEMBERED = 5000
_LONGEST_ID = 255


class Origin(NamedTuple):
    room_id: str
    sender: str
    thread: str


class Inbox:
    def __init__(
        self, roster: Roster, decryption: Decryption, timing: Timing, store: Store, link: Link
    ) -> None:
        self._roster, self._decryption, self._timing = roster, decryption, timing
        self._store, self._link = store, link
        self.origins: dict[str, Origin] = {}
        """The latest events, by id."""
        self.undecrypted: dict[str, Json] = store.all("locked")
        """Events that are waiting for their key, by id."""
        self._onlookers_told: set[str] = set()
        self._is_stale = True
        self._is_catching_up = True

    def take(self, batch: Json, gaps: dict[str, list[Json]], *, is_history: bool = False) -> None:
        """Handle a sync. `gaps` holds, by room, the events that its timelines left out."""
        left = table(batch, "rooms", "leave")
        timelines = [
            self._open(room_id, news, gaps.get(room_id, []), is_history)
            for room_id, news in (left | table(batch, "rooms", "join")).items()
        ]
        now = time.time()
        # What waited for the bot to come back is old, but says nothing of anyone's lag.
        arrivals = set() if self._is_catching_up else self._note_arrivals(batch, now)
        self._is_catching_up = False
        self._retry_undecrypted()

        def sent_at(entry: tuple[Room, Json]) -> float:
            return self._timing.sent_at(entry[1], now)

        # A merge keeps each room's own order, whatever the stamps say.
        for room, event in heapq.merge(*timelines, key=sent_at):
            if "state_key" in event:
                room.apply(event)
                self._is_stale = True
            else:
                self._receive(room, event, self._timing.sent_at(event, now))
                # Only now, since a message must not excuse its own lateness.
                if text(event, "event_id") in arrivals:
                    self._timing.note_lag(event, now)
        for room_id in left.keys() - table(batch, "rooms", "join").keys():
            del self._roster.rooms[room_id]
            self._is_stale = True
        self._refresh()

    def _note_arrivals(self, batch: Json, now: float) -> set[str]:
        """Learn about clocks from the messages in the timelines, and return their ids."""
        arrivals = set()
        for news in table(batch, "rooms", "join").values():
            for event in tables(news, "timeline", "events"):
                if "state_key" not in event and age(event, now) <= OLDEST_SECONDS:
                    self._timing.note_arrival(event, now)
                    arrivals.add(text(event, "event_id"))
            self._timing.note_receipts(news, now)
        return arrivals

    def _open(
        self, room_id: str, news: object, gap: list[Json], is_history: bool
    ) -> list[tuple[Room, Json]]:
        """Bring a room up to where its live events start, and return those."""
        is_new = room_id not in self._roster.rooms
        room = self._roster.rooms.setdefault(room_id, Room(room_id))
        timeline = tables(news, "timeline", "events")
        events = gap + timeline
        start = len(events) if is_history else self._start_of_stay(room_id, events)
        # The state that comes with a sync already reflects the gap.
        gap, past = gap[start:], timeline[: max(start - len(gap), 0)]
        for event in tables(news, "state", "events") + past:
            room.apply(event)
            self._is_stale = True
        live = [event for event in gap if "state_key" not in event] + timeline[len(past) :]
        if is_new and gap and not self._roster.is_game(room_id):
            # What was fetched from before the bot's join can precede its own sender's join.
            live.sort(key=lambda event: "state_key" not in event)
        return [(room, event) for event in live]

    def _start_of_stay(self, room_id: str, events: list[Json]) -> int:
        """A game room is live from the bot's join, but people write in a direct room before it."""
        start, is_game = 0, self._roster.is_game(room_id)
        last_departure = 0
        for index, event in enumerate(events, 1):
            if event.get("type") == "m.room.member" and event.get("state_key") == self._roster.bot:
                membership = text(event, "content", "membership")
                before = text(event, "unsigned", "prev_content", "membership")
                if membership in ("leave", "ban"):
                    last_departure = index
                elif membership == "join" and before != "join":
                    start = index if is_game else last_departure
        return start

    def _refresh(self) -> None:
        if self._is_stale:
            self._is_stale = False
            self._roster.refresh()

    def _receive(self, room: Room, event: Json, sent_at: float) -> None:
        event_id, sender = text(event, "event_id"), text(event, "sender")
        if sender in ("", self._roster.bot) or not event_id or event_id in self.origins:
            return
        if age(event, time.time()) > OLDEST_SECONDS or not self._is_for_the_bot(room, sender):
            return
        thread = _related(table(event, "content"), "m.thread")
        self.origins[event_id] = Origin(room.id, sender, thread)
        if len(self.origins) > _MOST_REMEMBERED:
            del self.origins[next(iter(self.origins))]
        if event.get("type") != "m.room.encrypted":
            self._deliver(room, event, sent_at)
        elif clear := self._decryption.decrypt(room.id, event):
            self._deliver(room, clear, sent_at)
        elif text(event, "content", "ciphertext"):  # A deleted event has none.
            self._await_key(room, event, sent_at)

    def _is_for_the_bot(self, room: Room, sender: str) -> bool:
        self._refresh()
        if self._roster.game_name(room):
            return True
        if self._roster.partner(room) == sender:
            self._roster.use(sender, room)
            return True
        return self._roster.usual_room(sender) is room

    def _deliver(self, room: Room, event: Json, sent_at: float) -> None:
        heard = Heard(
            person=self._roster.person(text(event, "sender"), room),
            text="",
            room=self._roster.game_name(room),
            id=text(event, "event_id"),
            age=max(0, time.time() - sent_at),
        )
        content = table(event, "content")
        if event.get("type") == "m.room.redaction":
            self._deliver_deletion(room, heard, text(event, "redacts") or text(content, "redacts"))
        elif event.get("type") == "m.sticker":
            self._deliver_message(room, heard, content | {"msgtype": "m.sticker"})
        elif event.get("type") == "m.room.message":
            self._deliver_message(room, heard, content)

    def _deliver_deletion(self, room: Room, heard: Heard, deleted: str) -> None:
        origin = self.origins.get(deleted)
        if not deleted or (origin and origin.room_id != room.id):
            return
        self._stop_waiting(deleted)
        # A line that a moderator has removed is as gone as one that its sender took back.
        if origin and room.is_moderator(heard.person.id):
            heard = evolve(heard, person=self._roster.person(origin.sender, room))
        self._link.heard(evolve(heard, replaces=deleted))

    def _deliver_message(self, room: Room, heard: Heard, content: Json) -> None:
        origin = Origin(room.id, heard.person.id, _related(content, "m.thread"))
        if edited := _related(content, "m.replace"):
            origin = self.origins.get(edited, origin)
            if (origin.room_id, origin.sender) != (room.id, heard.person.id):
                return
            content = table(content, "m.new_content")
        bot = self._roster.bot
        bot_names = [room.joined[bot], localpart(bot)] if heard.room else []
        if reading := read(content, bot, bot_names, self._roster.display_names(room)):
            heard = evolve(heard, text=reading.text, kind=reading.kind, spans=reading.spans)
            self._link.heard(
                evolve(heard, addressed=reading.addressed, replaces=edited, thread=origin.thread)
            )

    def _await_key(self, room: Room, event: Json, sent_at: float) -> None:
        event_id = text(event, "event_id")
        kept = {key: text(event, key) for key in ("event_id", "sender")}
        self.undecrypted[event_id] = {
            "room_id": room.id,
            "event": kept | {"content": event["content"]},
            "since": time.time(),
            "sent_at": sent_at,
        }
        self._store.put("locked", event_id, self.undecrypted[event_id])
        if len(self.undecrypted) > _MOST_UNDECRYPTED:
            self._give_up(next(iter(self.undecrypted)))

    def _stop_waiting(self, event_id: str) -> None:
        if self.undecrypted.pop(event_id, None):
            self._store.put("locked", event_id, None)

    def _retry_undecrypted(self) -> None:
        for event_id, waiting in list(self.undecrypted.items()):
            room, event = self._roster.rooms.get(waiting["room_id"]), waiting["event"]
            waited = time.time() - waiting["since"]
            if (
                not room
                or waited > OLDEST_SECONDS
                or not self._is_for_the_bot(room, event["sender"])
            ):
                self._stop_waiting(event_id)
            elif clear := self._decryption.decrypt(room.id, event):
                self._stop_waiting(event_id)
                # Release 1.0 stored only when it came.
                self._deliver(room, clear, waiting.get("sent_at") or waiting["since"])
            elif waited > KEY_WAIT_SECONDS or self._decryption.withheld_code(event):
                self._give_up(event_id)

    def _give_up(self, event_id: str) -> None:
        # It is dropped for good: read later, it could overrule what they send in its place.
        waiting = self.undecrypted[event_id]
        self._stop_waiting(event_id)
        room, sender = self._roster.rooms.get(waiting["room_id"]), waiting["event"]["sender"]
        game = self._roster.game_name(room) if room else None
        if game and sender not in self._roster.seats:
            # Someone who only chats in the room need not be interrupted at every line.
            if sender in self._onlookers_told:
                return
            self._onlookers_told.add(sender)
        log.warning("cannot decrypt a message from %s: they sent no key that fits it", sender)
        advice = _WITHHELD.get(self._decryption.withheld_code(waiting["event"]), UNREADABLE)
        self._link.advise(self._roster.person(sender, room), advice, room=game)


def _related(content: Json, relation: str) -> str:
    """The event that this one edits, or the root of its thread."""
    is_related = text(content, "m.relates_to", "rel_type") == relation
    return text(content, "m.relates_to", "event_id")[:_LONGEST_ID] if is_related else ""
