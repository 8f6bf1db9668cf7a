"""One room's state, as far as the bot cares."""

import re
import unicodedata
from collections import Counter

from cluesome_adapters.matrix.client.ids import localpart, server_name
from cluesome_adapters.matrix.client.json_fields import Json, number, table, text, texts

STATE_TYPES = (
    "m.room.member",
    "m.room.create",
    "m.room.power_levels",
    "m.room.encryption",
    "m.room.join_rules",
    "m.room.canonical_alias",
    "m.room.tombstone",
    "m.room.topic",
)
SPARE_MARK = "cluesome.direct_room"
"""A key in the `m.room.create` of each direct room that the bot makes.

Its value is the id of the person that the room was made for, or `true` for a spare one.
"""
_MODERATOR = 50
LONGEST_NAME = 256  # As on Synapse. Other servers allow 65,000 bytes.
_ROTATION_MESSAGES = 100
_ROTATION_MILLISECONDS = 7 * 24 * 3600 * 1000
_VERSIONS_WITH_PLAIN_CREATORS = {str(version) for version in range(1, 12)}


class Room:
    def __init__(self, room_id: str) -> None:
        self.id = room_id
        self.joined: dict[str, str] = {}
        """Display names by user id."""
        self.invited: set[str] = set()
        self.was_left = False
        """Whether anyone has left it, or declined to come."""
        self._name_counts: Counter[str] = Counter()
        self._state: dict[str, Json] = {}

    def apply(self, event: Json) -> None:
        kind = text(event, "type")
        if kind == "m.room.member" and text(event, "state_key"):
            self._apply_member(text(event, "state_key"), table(event, "content"))
        elif kind in STATE_TYPES and event.get("state_key") == "":
            self._state[kind] = event

    @property
    def members(self) -> set[str]:
        return self.joined.keys() | self.invited

    @property
    def encrypted(self) -> bool:
        return "m.room.encryption" in self._state

    @property
    def is_space(self) -> bool:
        return text(self._content("m.room.create"), "type") == "m.space"

    @property
    def rotation_messages(self) -> int:
        """How many messages may be sent under one key."""
        settings = self._content("m.room.encryption")
        return number(settings, "rotation_period_msgs", default=_ROTATION_MESSAGES)

    @property
    def rotation_seconds(self) -> float:
        """For how long one key may be used."""
        settings = self._content("m.room.encryption")
        return number(settings, "rotation_period_ms", default=_ROTATION_MILLISECONDS) / 1000

    @property
    def successor(self) -> tuple[str, list[str]] | None:
        """The room that replaced this one, and a server through which to join it."""
        tombstone = self._state.get("m.room.tombstone")
        room_id = text(tombstone, "content", "replacement_room")
        return (room_id, [server_name(text(tombstone, "sender"))]) if room_id else None

    @property
    def could_be_direct(self) -> bool:
        return not (
            self.successor
            or text(self._content("m.room.canonical_alias"), "alias")
            or text(self._content("m.room.join_rules"), "join_rule") == "public"
        )

    @property
    def topic(self) -> str:
        return text(self._content("m.room.topic"), "topic")

    @property
    def made_for(self) -> str:
        return text(self._content("m.room.create"), SPARE_MARK)

    def is_unused_spare(self, bot: str) -> bool:
        """Whether the bot made it as a direct room, and nobody was ever invited to it."""
        create = self._state.get("m.room.create")
        is_ours = text(create, "sender") == bot and SPARE_MARK in table(create, "content")
        return is_ours and self.members == {bot} and not self.was_left

    def name_of(self, user: str) -> str:
        name = self.joined[user]
        # A name with a user id in it could pass for someone else's qualified name.
        is_ambiguous = self._name_counts[_likeness(name)] > 1 or re.search(r"@\S+:\S", name)
        return f"{name} ({user})" if is_ambiguous else name

    def is_moderator(self, user: str) -> bool:
        return self._power(user) >= _MODERATOR

    def may_speak(self, user: str) -> bool:
        levels = self._content("m.room.power_levels")
        kind = "m.room.encrypted" if self.encrypted else "m.room.message"
        needed = _level(table(levels, "events"), kind, _level(levels, "events_default", 0))
        return self._power(user) >= needed

    def _power(self, user: str) -> float:
        create, levels = self._content("m.room.create"), self._content("m.room.power_levels")
        is_creator = user == text(self._state, "m.room.create", "sender")
        if (text(create, "room_version") or "1") not in _VERSIONS_WITH_PLAIN_CREATORS:
            if is_creator or user in texts(create, "additional_creators"):
                return float("inf")
        elif is_creator and not levels:
            return 100
        return _level(table(levels, "users"), user, _level(levels, "users_default", 0))

    def _content(self, kind: str) -> Json:
        return table(self._state, kind, "content")

    def _apply_member(self, user: str, content: Json) -> None:
        self.invited.discard(user)
        if user in self.joined:
            likeness = _likeness(self.joined.pop(user))
            self._name_counts[likeness] -= 1
            if not self._name_counts[likeness]:
                del self._name_counts[likeness]
        membership = text(content, "membership")
        if membership == "join":
            name = " ".join(text(content, "displayname")[:LONGEST_NAME].split())
            self.joined[user] = name if _likeness(name) else localpart(user)
            self._name_counts[_likeness(self.joined[user])] += 1
        elif membership == "invite":
            self.invited.add(user)
        else:
            self.was_left = True


def _level(levels: Json, key: str, default: int) -> int:
    """A power level, which rooms before version 10 may give as a string, or before 6 as a float."""
    try:
        return int(levels[key])
    except (KeyError, TypeError, ValueError, OverflowError):
        return default


def _likeness(name: str) -> str:
    """Normalize a name, so that names which look alike compare equal."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in folded if letter.isprintable() and letter != " ")
