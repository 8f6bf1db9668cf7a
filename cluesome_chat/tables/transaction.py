"""A transaction: the changes and messages of one input at one table, before they are committed."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from attrs import Factory, define, evolve

from cluesome_chat.game import events, flow, hosting, rulings, settings
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.pace import Pace, pace_of
from cluesome_chat.game.state import Game
from cluesome_chat.game.step import Context, Step, replaced
from cluesome_chat.ids import PersonId, RoomId
from cluesome_chat.match import Match, Player, Subscription, Table
from cluesome_chat.tables.copies import with_copies
from cluesome_chat.tables.deck import DeckDraws
from cluesome_chat.tables.state import ModeratorState
from cluesome_chat.wording import lobby, verdicts
from cluesome_chat.wording.announcements import announce
from cluesome_chat.wording.labels import PlayerNames
from cluesome_chat.wording.outgoing import Kind, Outgoing, merged
from cluesome_chat.wording.private import whisper
from cluesome_chat.wording.status import NO_GAME
from cluesome_chat.wording.text import Text

P = ParamSpec("P")


class CommandError(Exception):
    """A message cannot be carried out as typed. It holds the one sentence that says why."""

    def __init__(self, reply: Text) -> None:
        self.reply = reply


@define
class Transaction:
    state: ModeratorState
    table: Table
    now: float
    before: Match | None
    after: Match | None
    sender: PersonId | None = None  # None if no player asked for it.
    pockets: dict[PersonId, tuple[str, ...]] = Factory(dict)
    subscriptions: dict[PersonId, Subscription | None] = Factory(dict)  # None unsubscribes.
    forgotten: Player | None = None
    deck: DeckDraws = Factory(DeckDraws)
    happened: list[events.Event] = Factory(list)
    _said: list[Outgoing] = Factory(list)

    @property
    def running(self) -> bool:
        return self.after is not None and not self.after.game.over

    @property
    def changes_anything(self) -> bool:
        others = self.pockets or self.subscriptions or self.forgotten
        return self.after is not self.before or bool(others)

    @property
    def match(self) -> Match:
        if self.after is None:
            raise CommandError(NO_GAME)
        return self.after

    @match.setter
    def match(self, match: Match) -> None:
        self.after = match

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def names(self) -> PlayerNames:
        return PlayerNames(self.match.players)

    @property
    def language(self) -> str:
        return self._settings.language

    @property
    def pace(self) -> Pace:
        return pace_of(self._settings)

    @property
    def _settings(self) -> settings.Settings:
        """Those of the game that is on or has only just ended, or else the table's."""
        is_recent = self.running or (self.after and rulings.appeals_are_open(self.game, self.now))
        return self.game.settings if is_recent else self.table.settings

    @property
    def rooms_up(self) -> list[RoomId]:
        """The table's rooms that the bot can reach."""
        return [room for room in self.table.rooms if room in self.state.rooms_up]

    @property
    def lost_rooms(self) -> list[RoomId]:
        """The rooms that the game waits for."""
        up, excused = self.state.rooms_up, self.match.excused
        return [room for room in self.table.rooms if room not in up and room not in excused]

    def apply(
        self, rule: Callable[Concatenate[Step, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Apply a rule, and word each event for its audience and nobody else."""
        happened, names = self.apply_silently(rule, *args, **kwargs), self.names
        for event in happened:
            if not isinstance(event, events.PrivateEvent):
                self._announce_event(event, announce(event, self.game, names))
            elif self._can_be_told(event.seat):
                self.say_to(self.match.players[event.seat].id, whisper(event, self.game, names))

    def apply_silently(
        self, rule: Callable[Concatenate[Step, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> list[events.Event]:
        game, happened = flow.step(self.game, self._context(), rule, *args, **kwargs)
        self.set_game(game)
        self.happened += happened
        return happened

    def _can_be_told(self, seat: SeatId) -> bool:
        """Whether to message this seat. A slow game waits for an offline or busy player."""
        is_there = self.game.seats[seat].connected or self.match.players[seat].id == self.sender
        return is_there or not self.game.pace.in_private

    def _announce_event(self, event: events.PublicEvent, message: Outgoing) -> None:
        """Say it, with copies for direct rooms and anything that the table's config adds."""
        messages = [message]
        if not self.game.pace.in_private:
            self.match, messages = with_copies(event, message, self.match, self.state.networks)
        self._said += messages
        if isinstance(event, events.CircleFormed) and (
            unusual := settings.differences(self.game.settings, self.table.settings)
        ):
            self.announce(lobby.unusual_settings(unusual), kind=Kind.TURN)
        is_end = isinstance(event, events.GameOver) and event.cause != "corrected"
        if is_end and self.game.clues and self.table.results_url:
            self.announce(verdicts.results_link(self.table.results_url), kind=Kind.TURN)

    def discard(self) -> None:
        """Drop all that has been changed and said so far."""
        self.after, self.forgotten, self.deck = self.before, None, DeckDraws()
        self.pockets, self.subscriptions, self.happened, self._said = {}, {}, [], []

    def _context(self) -> Context:
        networks, match = self.state.networks, self.match
        return Context(
            now=self.now,
            lag=lambda seat: networks.lag(match.players[seat].id),
            may_lose=lambda seat: networks.may_lose(match.players[seat].id),
            house_slip=lambda avoid: self.deck.draw(self.state, self.table, match, avoid),
        )

    def set_game(self, game: Game) -> None:
        if game is not self.game:
            self.match = evolve(self.match, game=game)

    def set_player(self, seat: SeatId, player: Player) -> None:
        self.match = evolve(self.match, players=replaced(self.match.players, seat, player))

    def say(self, message: Outgoing) -> None:
        """With neither rooms nor a person, it is for the whole table."""
        self._said.append(message)

    def say_to(self, person: PersonId, message: Outgoing) -> None:
        self.say(evolve(message, person=person))

    def announce(self, *lines: Text, kind: Kind = Kind.REPLY) -> None:
        self.say(Outgoing(lines, kind))

    def outgoing(self) -> list[Outgoing]:
        """All to be sent. What is for the whole table is one message, as sends are scarce."""
        private = [said for said in self._said if said.person is not None]
        replies = [said for said in self._said if said.person is None and said.rooms]
        public = [said for said in self._said if said.person is None and not said.rooms]
        if (
            self.before
            and self.after is not self.before
            and not self.game.pace.lobby.seconds
            and hosting.became_ready(self.before.game, self.game)
        ):
            public.append(lobby.ready_to_start(self.game, self.names))
        to_table = [evolve(merged(public), rooms=self.table.rooms)] if public else []
        return [evolve(said, language=self.language) for said in (*replies, *to_table, *private)]
