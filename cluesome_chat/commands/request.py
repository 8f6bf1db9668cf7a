"""A message being handled: its sender's seat and powers, and the ways to reply."""

from attrs import Factory, define, evolve

from cluesome_chat.game.ids import SeatId
from cluesome_chat.match import Match
from cluesome_chat.meaning.situation import Situation, Typed
from cluesome_chat.reading import keywords
from cluesome_chat.reading.names import Names
from cluesome_chat.reading.vocabulary import Vocabulary, vocabulary
from cluesome_chat.tables.members import Incoming, Member
from cluesome_chat.tables.transaction import CommandError, Transaction
from cluesome_chat.wording import replies
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.text import Text


class UsageError(Exception):
    """A command's argument is not of the form that it takes."""


@define
class Request:
    tx: Transaction
    message: Incoming
    typed: Typed = Factory(Typed)  # For a command, its argument.

    @property
    def situation(self) -> Situation:
        tx = self.tx
        return Situation(self.message, self.typed, tx.after, self.words, tx.state.prefix, tx.now)

    @property
    def words(self) -> Vocabulary:
        return vocabulary(self.tx.language)

    @property
    def argument(self) -> str:
        return self.typed.text.replace("\n", " ")

    @property
    def with_ids(self) -> str:
        return self.typed.with_ids.replace("\n", " ")

    @property
    def sender(self) -> Member:
        return self.message.sender

    @property
    def private(self) -> bool:
        return self.message.room is None

    @property
    def seat_if_any(self) -> SeatId | None:
        return self.tx.after.taken_seat_of(self.sender.id) if self.tx.after else None

    @property
    def seat(self) -> SeatId:
        if (seat := self.seat_if_any) is None:
            raise CommandError(replies.no_seat(self.tx.game))
        return seat

    @property
    def has_host_powers(self) -> bool:
        return self.has_host_powers_in(self.tx.match)

    def has_host_powers_in(self, match: Match) -> bool:
        moderates = not self.sender.moderates.isdisjoint(self.tx.table.rooms)
        return moderates or match.taken_seat_of(self.sender.id) == match.game.host

    def require_host_powers(self) -> None:
        if not self.has_host_powers:
            raise CommandError(replies.host_only(self.tx.names[self.tx.game.host]))

    def seat_named(self, typed: str) -> SeatId:
        return SeatId(find(typed, Names(self.tx.match.players)))

    def reply(self, *lines: Text, topic: str = "", kind: Kind = Kind.REPLY) -> None:
        """Reply in the room, or in private if the message was private."""
        reply = Outgoing(lines, kind, topic=topic, thread=self.message.thread)
        if self.message.room is None:
            self.tx.say_to(self.sender.id, reply)
        else:
            self.tx.say(evolve(reply, rooms=(self.message.room,)))

    def reply_by_name(self, line: Text) -> None:
        self.reply(line if self.private else replies.to_person(self.sender.name, line))

    def whisper(self, *lines: Text, topic: str = "") -> None:
        self.tx.say_to(self.sender.id, Outgoing(lines, topic=topic))


def find(typed: str, among: Names) -> int:
    found = among.fitting(typed)
    if not found:
        raise CommandError(replies.unknown_name(typed))
    if len(found) > 1:
        raise CommandError(replies.ambiguous_name([among.labels[place] for place in found]))
    return found[0]


def number(word: str) -> int:
    if (value := keywords.number(word)) is None:
        raise UsageError
    return value
