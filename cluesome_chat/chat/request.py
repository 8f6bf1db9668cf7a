"""Someone's message to the bot, with who they are at this table."""

from typing import Any

from attrs import define

from cluesome_chat.adapter import Heard, Person
from cluesome_chat.chat.names import Hint, find
from cluesome_chat.chat.party import Player
from cluesome_chat.chat.scene import Scene
from cluesome_chat.chat.speech import Say, Text, text


class Misuse(Exception):
    """A command's argument is not of the form that it takes."""


@define
class Request:
    scene: Scene
    heard: Heard
    argument: str = ""

    @property
    def person(self) -> Person:
        return self.heard.person

    @property
    def private(self) -> bool:
        return self.heard.room is None

    @property
    def seat_if_any(self) -> int | None:
        party = self.scene.party
        seat = party.seat_of(self.person.id) if party else None
        return None if seat is None or self.scene.game.seats[seat].left else seat

    @property
    def seat(self) -> int:
        if (seat := self.seat_if_any) is None:
            game = self.scene.game
            if all(game.seats[other].connected for other in game.seniority):
                raise Hint("You have no seat in this game; type !join to take one.")
            raise Hint("You have no seat; !join, or ask the host to !seat you if you had one.")
        return seat

    @property
    def has_host_powers(self) -> bool:
        moderates = not self.person.moderates.isdisjoint(self.scene.table.rooms)
        return moderates or self.seat_if_any == self.scene.game.host

    @property
    def one_line(self) -> str:
        return self.argument.replace("\n", " ")

    def named_seat(self) -> int:
        return find(self.one_line, self.scene.voice.names)

    def reply(self, *lines: Text, **details: Any) -> None:
        """Answer where they spoke."""
        if self.heard.room is None:
            self.whisper(*lines, **details)
        else:
            self.scene.say(Say(lines=lines, rooms=(self.heard.room,), **details))

    def whisper(self, *lines: Text, **details: Any) -> None:
        self.scene.say(Say(lines=lines, person=self.person.id, **details))

    def tell(self, line: Text) -> None:
        """Reply to them in particular."""
        self.reply(line if self.private else text("{}: {}", self.person.name, line))


def as_player(person: Person, *, first_game: bool = False) -> Player:
    return Player(person.id, person.name, person.verified, person.note, first_game)


def number(word: str) -> int:
    if not word.isdecimal() or len(word) > 6:
        raise Misuse
    return int(word)
