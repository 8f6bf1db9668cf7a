"""What an adapter implements and exchanges. This is the package's one public module.

An adapter is a subclass of `Adapter`, named in the entry-point group `cluesome_chat.adapters`.
It is built from `Options`, reports what it hears through a `Link`, and sends each `Message` it is
given. Pacing, reconnecting and storing games are the runtime's work.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, Protocol

from attrs import frozen

__all__ = [
    "Adapter",
    "Fatal",
    "Finding",
    "Heard",
    "Link",
    "Message",
    "Options",
    "Person",
    "Span",
    "Throttled",
]


@frozen(kw_only=True)
class Person:
    """Someone on the network, as the adapter knows them now."""

    id: str
    """Stable across renames and restarts, and never given to anyone else. Seats follow it."""
    name: str
    """For show only."""
    rooms: frozenset[str] = frozenset()
    """The configured rooms they are in. A player who is in none counts as disconnected."""
    moderates: frozenset[str] = frozenset()
    """The rooms in which they have the host's powers, as a room operator or a configured admin."""
    verified: bool = False
    """True when the network vouches for `id`. Only such people can keep slips for later."""
    note: str = ""
    """The adapter's own memo. It is stored with their seat and comes back in `Adapter.seat`."""
    reachable: bool = True
    """False once it is known that they get no private message. Their seat then counts as away."""


@frozen
class Span:
    """A piece of a line. Show a kind that you do not know as you would a quote.

    - `text` is the bot's own words, and `strong` those it stresses.
    - `quote` is a player's text or name, which must stay inert, and `key` a quote to stress.
    - `mention` is the name of someone who must act, with their id in `person`.
    - `contact` is the words "in private", to which an adapter may add how that is done.
    - `entry` is the punctuation round the entries of a list that ends the line. An adapter that can
      lay out a list may drop it, and start a new entry there.
    - `spoiler` is text that its sender hid. It occurs only in `Heard.spans`.
    """

    kind: Literal["text", "strong", "quote", "key", "mention", "contact", "entry", "spoiler"]
    text: str
    person: str = ""


@frozen(kw_only=True)
class Heard:
    """One live message from a person, without the network's formatting."""

    person: Person
    text: str
    room: str | None = None
    """None for a private message."""
    addressed: bool = False
    """True when it began with the bot's name, which `text` leaves out."""
    id: str = ""
    """The network's id for it, if there is one. A move is never made twice for one id."""
    replaces: str = ""
    """The id of the message that this one edits or, with empty text, deletes."""
    kind: Literal["text", "action", "picture"] = "text"
    """An action is a `/me` line. A picture or a sticker has its caption, if any, in `text`."""
    spans: tuple[Span, ...] = ()
    """`text` cut into quotes, mentions and spoilers, if it holds a mention or a spoiler."""
    thread: str = ""
    """The thread that it is in, if any. A reply carries it back in `Message.thread`."""
    age: float = 0
    """How many seconds ago it was sent, allowing for a sender's clock that is wrong."""


@frozen(kw_only=True)
class Message:
    """Something for the bot to say, either in `room` or privately to the id in `person`."""

    lines: tuple[tuple[Span, ...], ...]
    room: str | None = None
    person: str | None = None
    notify: bool = False
    """True when somebody must act on it."""
    id: str = ""
    """Unique to this part, and the same on every retry."""
    thread: str = ""
    """The `Heard.thread` of the message that it answers."""
    urgent: bool = False
    """True when a game waits for it, as for a giver's hand, a prompt or a judge's question."""
    alerts: tuple[str, ...] = ()
    """The ids of the people whose phones should sound for it, whether or not it names them."""

    @property
    def text(self) -> str:
        """The message as plain text, with a newline between lines."""
        return "\n".join("".join(span.text for span in line) for line in self.lines)


@frozen
class Finding:
    """One line of `check --connect`. The text of a failure includes the fix."""

    ok: bool
    text: str


class Fatal(Exception):
    """A failure that the operator must fix, such as a wrong password. It is not retried."""


class Throttled(Exception):
    """The server refused a message for now. It is offered again after `seconds`."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


class Options(Protocol):
    """A connection's table in the config file.

    Reading never raises: a missing or bad value is recorded for the operator, and a stand-in is
    returned so that one run finds every problem. A key that nobody reads is reported as unknown.
    """

    def text(self, key: str, default: str | None = None) -> str:
        """A string, required unless there is a default."""

    def texts(self, key: str, *, required: bool = False) -> tuple[str, ...]:
        """A list of strings."""

    def integer(self, key: str, default: int, low: int, high: int) -> int:
        """A whole number from `low` to `high`."""

    def flag(self, key: str, default: bool) -> bool:
        """True or false."""

    def path(self, key: str) -> Path | None:
        """An existing file, relative to the config file."""

    def secret(self, key: str) -> str:
        """The value of `key`, `key_env` or `key_file`; empty if none of them is there."""

    def secrets(self, key: str) -> Mapping[str, str]:
        """A table of secrets by name, given in the same three ways."""

    def secret_lines(self, key: str) -> tuple[str, ...]:
        """A list of secrets, given in the same three ways. A variable or a file has one a line."""

    def unencrypted(self, key: str, host: str) -> None:
        """Declare that `key` sends credentials to `host` in the clear, which needs an opt-in."""

    def problem(self, key: str, cause: str) -> None:
        """Record what is wrong with `key` and how to fix it."""


class Link(Protocol):
    """How an adapter reaches the bot. Call it from the event loop that runs the adapter."""

    @property
    def data_dir(self) -> Path:
        """This connection's own folder, which the adapter creates if it needs one.

        `backup` copies it while the bot runs, so keep SQLite databases there, or files that are
        replaced whole.
        """

    def joined(self, room: str, members: Sequence[Person]) -> None:
        """The bot can hear and speak in `room`. Its game carries on from where it stood."""

    def parted(self, room: str) -> None:
        """The bot is cut off from `room`, whose clocks stop. The end of `run` implies this."""

    def heard(self, message: Heard) -> None:
        """Someone spoke. Their move is on disk when this returns."""

    def seen(self, person: Person, *, was: str = "") -> None:
        """Someone's name or rooms changed. `was` is their old id, if they have just logged in."""

    def advise(self, person: Person, text: str, *, room: str | None = None) -> None:
        """Tell someone of a network problem, in `room` or privately. Quick repeats are dropped."""

    def translate(self, sentence: str, *, room: str = "", person: str = "") -> str:
        """A sentence in the language of that room or id. One with no translation stays as it is."""

    async def reserve(self) -> None:
        """Wait for, and spend, one send of the rate limit on a request of the adapter's own."""

    def charge(self) -> None:
        """Spend one send of the rate limit on a request that could not wait."""


class Adapter(ABC):
    """One connection to one network. Only `__init__`, `run` and `send` must be written."""

    rooms: Sequence[str]
    """The rooms to play in, spelled as in the config. `Link` and `Message` use these names."""
    send_burst: int = 10
    """How many messages the network takes at once, unless the config says otherwise."""
    send_rate: float = 1.0
    """How many a second it takes after that, unless the config says otherwise."""
    direct_rooms: bool = False
    """True where private talk has a room of its own, which the adapter opens with a welcome.

    In a game that collects slips, the bot then leaves out its own welcome. Where the rate limit
    allows, it copies each clue and result there.
    """

    @abstractmethod
    def __init__(self, options: Options) -> None:
        """Read and check the config, without connecting to anything."""

    @abstractmethod
    async def run(self, link: Link) -> None:
        """Connect and listen until cancelled.

        Raise `OSError` when the connection is lost, and it is run again after a pause. Raise
        `Fatal` when trying again cannot help. Returning ends the connection for good.
        """

    @abstractmethod
    async def send(self, message: Message) -> None:
        """Send one part from `split`. Calls overlap only for different destinations.

        Raise `Throttled` to be offered it again, or `OSError` to reconnect. If the person cannot
        be reached, use `Link.advise` and return.
        """

    def split(self, message: Message) -> Sequence[Message]:
        """Cut a message into parts that each fit, and spend, one send."""
        return [message]

    def cost(self, message: Message) -> float:
        """How many sends of the rate limit one part from `split` spends."""
        return 1

    def delay(self, message: Message) -> float:
        """How many seconds until the network would take this part, apart from the rate limit.

        Other messages go ahead meanwhile, and one that the game overtakes is dropped. With
        `math.inf`, it is left out. The bot asks often, so answer quickly and change nothing.
        """
        return 0

    def lag(self, person: str) -> float:
        """How many seconds a message now takes between the bot and this id, one way.

        Judge it from earlier messages, not from the one that `Link.heard` is being given.
        """
        return 0

    def may_lose(self, person: str) -> bool:
        """Whether the network may drop this id's messages unseen, so that silence proves little."""
        return False

    def expect(self, person: str) -> None:
        """Learn that this id means to play some day, so that what they need can be made ready."""
        return

    def seat(self, room: str, players: Sequence[Person]) -> None:
        """Learn who on this network has a seat in the game in `room`, host first.

        It is called before `run` and on every change. A player's `rooms` is empty once they have
        disconnected or given up the seat, which is still theirs to come back to. While the bot is
        cut off, they count as connected if they were when it began.
        """
        return

    def acknowledge(self, message: Heard) -> bool:
        """Mark a message as taken without spending a send, or return False to have it worded."""
        return False

    async def ping(self) -> None:
        """Return once the server has answered, or raise `OSError`.

        The bot asks just before a clock ends, so that a dead connection is not taken for silence.
        """
        return

    async def check(self, data_dir: Path) -> Sequence[Finding]:
        """Try the connection for `check --connect`, without disturbing a running bot."""
        return [Finding(True, "this adapter has no connection test")]
