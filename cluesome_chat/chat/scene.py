"""One input at one table: all that it changes and all that is said, before any of it is kept."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from attrs import Factory, define, evolve

from cluesome_chat.adapter import Person
from cluesome_chat.chat.announcements import announce, readiness
from cluesome_chat.chat.names import Hint
from cluesome_chat.chat.party import Archive, Party, Player, Table
from cluesome_chat.chat.speech import Pace, Say, Text
from cluesome_chat.chat.status import NO_GAME
from cluesome_chat.chat.voice import Voice
from cluesome_chat.chat.whispers import whisper
from cluesome_chat.game import events, flow
from cluesome_chat.game.play import Play, replaced
from cluesome_chat.game.state import Game

P = ParamSpec("P")


@define
class World:
    """What is true beyond any one table. Scenes only read it."""

    archive: Archive
    draw: Callable[[], int]
    prefix: str = "!"
    parties: dict[str, Party] = Factory(dict)  # Each table's latest, whether or not it is over.
    people: dict[str, Person] = Factory(dict)  # Everyone in a room that the bot is in.
    rooms_up: set[str] = Factory(set)
    seated_at: dict[str, str] = Factory(dict)  # The table of each player in a running game.


@define
class Scene:
    world: World
    table: Table
    now: float
    before: Party | None
    party: Party | None
    pockets: dict[str, tuple[str, ...]] = Factory(dict)
    subscriptions: dict[str, float | None] = Factory(dict)  # None unsubscribes.
    forgotten: Player | None = None
    happened: list[events.Event] = Factory(list)
    _says: list[Say] = Factory(list)

    @property
    def running(self) -> bool:
        return self.party is not None and not self.party.game.over

    @property
    def current(self) -> Party:
        if self.party is None:
            raise Hint(NO_GAME)
        return self.party

    @property
    def game(self) -> Game:
        return self.current.game

    @property
    def voice(self) -> Voice:
        return Voice(self.current)

    @property
    def rooms_up(self) -> list[str]:
        """The table's rooms that the bot can reach."""
        return [room for room in self.table.rooms if room in self.world.rooms_up]

    @property
    def lost_rooms(self) -> list[str]:
        """The rooms that the game waits for."""
        up, excused = self.world.rooms_up, self.current.excused
        return [room for room in self.table.rooms if room not in up and room not in excused]

    def play(
        self, rule: Callable[Concatenate[Play, P], None], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Apply a rule, and word each event for its audience and nobody else."""
        game, happened = flow.step(self.game, self.now, rule, *args, **kwargs)
        if game is not self.game:
            self.update(game=game)
        self.happened += happened
        voice = self.voice
        for event in happened:
            if isinstance(event, events.Private):
                self.say(whisper(event, voice))
            else:
                self.say(announce(event, voice))

    def update(self, **changes: Any) -> None:
        self.party = evolve(self.current, **changes)

    def set_player(self, seat: int, player: Player) -> None:
        self.update(players=replaced(self.current.players, seat, player))

    def say(self, say: Say) -> None:
        """With neither rooms nor a person, it is for the whole table."""
        self._says.append(say)

    def announce(self, *lines: Text, pace: Pace = Pace.REPLY) -> None:
        self.say(Say(lines=lines, pace=pace))

    def drop_announcements(self) -> None:
        self._says = [say for say in self._says if say.person is not None]

    def hurry(self) -> None:
        """Someone asked for what has been said so far, so it cannot wait for spare allowance."""
        self._says = [evolve(say, pace=Pace.REPLY) for say in self._says]

    def says(self) -> list[Say]:
        """Everything for the whole table goes out as one message, since messages are scarce."""
        private = [say for say in self._says if say.person is not None]
        replies = [say for say in self._says if say.person is None and say.rooms]
        public = [say for say in self._says if say.person is None and not say.rooms]
        if self.before and self.party and self.party is not self.before:
            public += filter(None, [readiness(self.before.game, self.voice)])
        if not public:
            return [*replies, *private]
        merged = public[0]
        if len(public) > 1:
            merged = Say(
                lines=tuple(line for say in public for line in say.whole_lines()),
                pace=min(say.pace for say in public),
                notify=any(say.notify for say in public),
                prompt=max(say.prompt for say in public),
                perishable=all(say.perishable for say in public),
            )
        return [*replies, evolve(merged, rooms=self.table.rooms), *private]
