"""Someone's message to the bot, with who they are at this table."""

from collections.abc import Sequence

from attrs import define, evolve

from cluesome_chat.game.ids import SeatId
from cluesome_chat.match import Match, Player
from cluesome_chat.reading import keywords, names
from cluesome_chat.tables.members import Incoming, Member
from cluesome_chat.tables.transaction import CommandError, Transaction
from cluesome_chat.wording import replies
from cluesome_chat.wording.labels import labels
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.text import Text


class UsageError(Exception):
    """A command's argument is not of the form that it takes."""


@define
class Request:
    tx: Transaction
    message: Incoming
    command: str | None = None
    argument: str = ""  # For plain text, all of it.
    with_ids: str = ""  # The argument on one line, with each mention as its target's id.
    without_spoilers: str = ""  # The argument, fit to be repeated in the room.

    @property
    def sender(self) -> Member:
        return self.message.sender

    @property
    def private(self) -> bool:
        return self.message.room is None

    @property
    def seat_if_any(self) -> SeatId | None:
        match = self.tx.after
        seat = match.seat_of(self.sender.id) if match else None
        return None if seat is None or self.tx.game.seats[seat].left else seat

    @property
    def seat(self) -> SeatId:
        if (seat := self.seat_if_any) is None:
            game = self.tx.game
            if all(game.seats[other].connected for other in game.seniority):
                raise CommandError(replies.NO_SEAT)
            raise CommandError(replies.NO_SEAT_BUT_MAYBE_HAD)
        return seat

    @property
    def has_host_powers(self) -> bool:
        return self.has_host_powers_in(self.tx.match)

    def has_host_powers_in(self, match: Match) -> bool:
        moderates = not self.sender.moderates.isdisjoint(self.tx.table.rooms)
        is_host = match.seat_of(self.sender.id) == match.game.host
        return moderates or (is_host and not match.game.seats[match.game.host].left)

    def require_host_powers(self) -> None:
        if not self.has_host_powers:
            raise CommandError(replies.host_only(self.tx.names[self.tx.game.host]))

    @property
    def players(self) -> list[names.Named]:
        return named(self.tx.match.players)

    @property
    def one_line(self) -> str:
        return self.argument.replace("\n", " ")

    def seat_named(self, typed: str) -> SeatId:
        return SeatId(find(typed, self.players))

    def reply(self, *lines: Text, topic: str = "", kind: Kind = Kind.REPLY) -> None:
        """Answer where they spoke."""
        reply = Outgoing(lines, kind, topic=topic, thread=self.message.thread)
        if self.message.room is None:
            self.tx.say_to(self.sender.id, reply)
        else:
            self.tx.say(evolve(reply, rooms=(self.message.room,)))

    def reply_by_name(self, line: Text) -> None:
        self.reply(line if self.private else replies.to_person(self.sender.name, line))

    def whisper(self, *lines: Text, topic: str = "") -> None:
        self.tx.say_to(self.sender.id, Outgoing(lines, topic=topic))


def named(players: Sequence[Player]) -> list[names.Named]:
    return [names.Named(label, p.id) for label, p in zip(labels(players), players, strict=True)]


def find(typed: str, among: Sequence[names.Named]) -> int:
    found = names.fitting(typed, among)
    if not found:
        raise CommandError(replies.unknown_name(typed))
    if len(found) > 1:
        raise CommandError(replies.ambiguous_name([among[index].label for index in found]))
    return found[0]


def number(word: str) -> int:
    if (value := keywords.number(word)) is None:
        raise UsageError
    return value
