"""Passing the messages in a sync to the bot, each once and in the order they were sent."""

import heapq
import logging
import time
from functools import partial
from itertools import groupby
from typing import NamedTuple

from attrs import evolve
from cachetools import FIFOCache

from cluesome_adapters.matrix.client.ids import localpart
from cluesome_adapters.matrix.client.json_fields import Json, table, tables, text
from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.crypto.decryption import Decryption
from cluesome_adapters.matrix.messages.reading import read
from cluesome_adapters.matrix.messages.timing import Timing
from cluesome_adapters.matrix.rooms.room import Room
from cluesome_adapters.matrix.rooms.roster import Roster
from cluesome_chat.adapter import Heard, Link

log = logging.getLogger(__name__)

MESSAGE_TYPES = ("m.room.message", "m.sticker", "m.room.encrypted", "m.room.redaction")
KEY_WAIT_SECONDS = 5
_MOST_UNDECRYPTED = 1000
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
        self.origins = FIFOCache[str, Origin](_MOST_REMEMBERED)
        """The latest events, by id."""
        self.undecrypted: dict[str, Json] = store.all("locked")
        """Events that are waiting for their key, by id."""
        self._onlookers_told: set[str] = set()
        self._is_live = False
        """False during a connection's first sync, which holds what the bot missed."""

    def take(self, batch: Json, gaps: dict[str, list[Json]], *, is_history: bool = False) -> None:
        """Handle a sync. `gaps` holds, by room, the events that its timelines left out."""
        joined, left = table(batch, "rooms", "join"), table(batch, "rooms", "leave")
        now, earlier_state, timelines = time.time(), [], []
        for room_id, news in (left | joined).items():
            state, live = self._divide(room_id, news, gaps.get(room_id, []), is_history)
            earlier_state += [(room_id, event) for event in state]
            timelines.append([(room_id, event) for event in live])
        if earlier_state:
            self._roster.apply(earlier_state)
        # After a long absence, the keys that have piled up take several syncs to come.
        self._retry_undecrypted(may_give_up=not tables(batch, "to_device", "events"))

        def sent_at(entry: tuple[str, Json]) -> float:
            return self._timing.sent_at(entry[1], now, is_live=self._is_live)

        # A merge keeps each room's own order, whatever the stamps say.
        merged = heapq.merge(*timelines, key=sent_at)
        for is_state, entries in groupby(merged, lambda entry: "state_key" in entry[1]):
            if is_state:
                self._roster.apply(entries)
                continue
            for room_id, event in entries:
                if room := self._roster.rooms.get(room_id):
                    self._receive(room, event, sent_at((room_id, event)))
        for room_id in left.keys() - joined.keys():
            self._roster.remove(room_id)
        if self._is_live:  # Only now, since a message must not excuse its own lateness.
            events = (e for news in joined.values() for e in tables(news, "timeline", "events"))
            self._timing.note_arrivals((e for e in events if "state_key" not in e), now)
        self._is_live = True

    def _divide(
        self, room_id: str, news: object, gap: list[Json], is_history: bool
    ) -> tuple[list[Json], list[Json]]:
        """A room's state up to where the bot starts to listen, and the events from there on."""
        timeline = tables(news, "timeline", "events")
        events = gap + timeline
        start = len(events) if is_history else self._first_to_hear(room_id, events)
        # The state that comes with a sync already reflects the gap.
        gap, past = gap[start:], timeline[: max(start - len(gap), 0)]
        live = [event for event in gap if "state_key" not in event] + timeline[len(past) :]
        if gap and room_id not in self._roster.rooms and not self._roster.is_game(room_id):
            # What was fetched from before the bot's join can precede its own sender's join.
            live.sort(key=lambda event: "state_key" not in event)
        return tables(news, "state", "events") + past, live

    def _first_to_hear(self, room_id: str, events: list[Json]) -> int:
        """The index of the first event to hear. In a direct room it can precede the bot's join."""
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

    def _receive(self, room: Room, event: Json, sent_at: float) -> None:
        event_id, sender = text(event, "event_id"), text(event, "sender")
        if sender in ("", self._roster.bot) or not event_id or event_id in self.origins:
            return
        if not self._is_for_the_bot(room, sender):
            return
        thread = _related(table(event, "content"), "m.thread")
        self.origins[event_id] = Origin(room.id, sender, thread)
        if event.get("type") != "m.room.encrypted":
            self._deliver(room, event, sent_at)
        elif clear := self._decryption.decrypt(room.id, event):
            self._deliver(room, clear, sent_at)
        elif text(event, "content", "ciphertext"):  # A deleted event has none.
            self._await_key(room, event, sent_at)

    def _is_for_the_bot(self, room: Room, sender: str) -> bool:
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
        if parsed := read(content, bot, bot_names, self._roster.display_names(room)):
            heard = evolve(heard, text=parsed.text, kind=parsed.kind, spans=parsed.spans)
            self._link.heard(
                evolve(heard, addressed=parsed.addressed, replaces=edited, thread=origin.thread)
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

    def _retry_undecrypted(self, *, may_give_up: bool) -> None:
        for event_id, waiting in list(self.undecrypted.items()):
            room, event = self._roster.rooms.get(waiting["room_id"]), waiting["event"]
            waited = time.time() - waiting["since"]
            if not room or not self._is_for_the_bot(room, event["sender"]):
                self._stop_waiting(event_id)
            elif clear := self._decryption.decrypt(room.id, event):
                self._stop_waiting(event_id)
                # Release 1.0 stored only when it came.
                self._deliver(room, clear, waiting.get("sent_at") or waiting["since"])
            elif (may_give_up and waited > KEY_WAIT_SECONDS) or self._decryption.withheld_code(
                event
            ):
                self._give_up(event_id)

    def _give_up(self, event_id: str) -> None:
        # Drop it for good, since decrypted later it could override the message sent in its place.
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
        code = self._decryption.withheld_code(waiting["event"])
        advice = _decryption_advice(self._link, code, game or "", sender)
        self._link.advise(self._roster.person(sender, room), advice, room=game)


def _decryption_advice(link: Link, withheld_code: str, room: str, person: str) -> str:
    translate = partial(link.translate, room=room, person=person)
    if withheld_code == "m.unverified":
        return translate(
            "I cannot read your messages, because your app sends its keys only to verified "
            'sessions. Turn off "In encrypted rooms, only send messages to verified users", or '
            "the like, in its security settings, and send your message again."
        )
    if withheld_code == "m.blacklisted":
        return translate(
            "I cannot read your messages, because your app has blocked my session. "
            "Unblock it in my profile, and send your message again."
        )
    return translate(
        "I could not decrypt your message. Please send it again. "
        "If that fails too, first restart your app or, in Element, send /discardsession."
    )


def _related(content: Json, relation: str) -> str:
    """The event that this one edits, or the root of its thread."""
    is_related = text(content, "m.relates_to", "rel_type") == relation
    return text(content, "m.relates_to", "event_id")[:_LONGEST_ID] if is_related else ""
