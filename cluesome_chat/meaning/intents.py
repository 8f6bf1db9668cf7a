"""Everything that a message can mean."""

from attrs import Factory, frozen

from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.state import ClueLine, PaperLine
from cluesome_chat.meaning.situation import Typed
from cluesome_chat.reading.slips import SlipList
from cluesome_chat.wording.text import Text


@frozen
class Command:
    """A command, known or not, or plain text that stands for one, like "join"."""

    name: str
    argument: Typed = Factory(Typed)


@frozen
class Slips:
    listing: SlipList


@frozen
class Pick:
    choice: int | tuple[SeatId, str]  # The slip's number or, in the honor deal, author and text.
    clue: str = ""


@frozen
class ClueLines:
    """What the giver typed in the room. In an edit, these replace that message's lines."""

    lines: tuple[ClueLine, ...]
    says_stop: bool = False
    ends_in_stop: bool = False  # As in "at a red light you stop", which may mean either.


@frozen
class PrivateClue:
    """A whole clue that ended in "stop", which has been taken off."""

    text: str
    is_certain: bool  # False if "stop" may belong to the clue, as in "you must stop".


@frozen
class Guess:
    """A line for their paper. In an edit it replaces that message's line, and None deletes it."""

    line: PaperLine | None


@frozen
class TooLate:
    """An answer to the clue that has just been revealed."""


@frozen
class Ruling:
    """The judge's reply: the places of the entries that count."""

    chosen: tuple[int, ...]


@frozen
class Unclear:
    """A message that is no move, with a reply that says what they can do."""

    reply: Text
    in_private: bool = False


@frozen
class Talk:
    """A seated player spoke, which shows that they are there."""


Intent = (
    Command | Slips | Pick | ClueLines | PrivateClue | Guess | TooLate | Ruling | Unclear | Talk
)
