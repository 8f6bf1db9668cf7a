"""A message, with all that its meaning depends on."""

from functools import cached_property

from attrs import frozen

from cluesome_chat.game import guessing, onlookers, timing
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.phases import Phase
from cluesome_chat.match import Match
from cluesome_chat.reading.cleaning import clean, cut
from cluesome_chat.reading.names import Names
from cluesome_chat.reading.vocabulary import Vocabulary
from cluesome_chat.tables.members import Incoming
from cluesome_chat.wording import clues

LONGEST_MESSAGE = 2000


@frozen
class Typed:
    """A message, or a command's argument, in the three forms that are needed of it."""

    text: str = ""
    with_ids: str = ""  # Each mention is its target's id.
    without_spoilers: str = ""  # For repeating in the room.


def typed_in(message: Incoming) -> Typed:
    text, spans = _cleaned(message.text), message.spans[:LONGEST_MESSAGE]
    if not spans:
        return Typed(text, text, text)
    with_ids = "".join(f" {span.person} " if span.person else span.text for span in spans)
    hidden = "".join(clues.SPOILER if span.kind == "spoiler" else span.text for span in spans)
    return Typed(text, _cleaned(with_ids), _cleaned(hidden))


def _cleaned(text: str) -> str:
    return clean(cut(text, LONGEST_MESSAGE))


@frozen(slots=False)
class Situation:
    message: Incoming
    typed: Typed
    match: Match | None  # The table's latest, which may be over.
    words: Vocabulary
    prefix: str
    now: float

    @property
    def text(self) -> str:
        return self.typed.text

    @property
    def private(self) -> bool:
        return self.message.room is None

    @cached_property
    def seat(self) -> SeatId | None:
        return self.match.taken_seat_of(self.message.sender.id) if self.match else None

    @cached_property
    def names(self) -> Names:
        return Names(self.match.players if self.match else ())

    @property
    def is_onlooker(self) -> bool:
        """Whether they may guess for fun. A leaver may not, as they may know the slip."""
        if self.match is None or self.match.seat_of(self.message.sender.id) is not None:
            return False
        return self.private and onlookers.may_guess(self.match.game)

    @property
    def has_open_paper(self) -> bool:
        """They are guessing, on a clue that is being typed or whose clock has not closed."""
        if self.match is None or self.seat is None:
            return False
        game = self.match.game
        is_guessing = game.may_guess(self.seat, game.running) and game.phase is not Phase.JUDGING
        return is_guessing or guessing.takes_early_guess(game, self.seat)

    @property
    def may_be_answer(self) -> bool:
        return self.has_open_paper or self.is_for_closed_clue

    @property
    def is_for_closed_clue(self) -> bool:
        if self.match is None or self.seat is None:
            return False
        return timing.is_for_closed_clue(self.match.game, self.seat, self.now, self.message.age)
