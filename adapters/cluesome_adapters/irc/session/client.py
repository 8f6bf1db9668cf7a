"""One socket to a server: connecting, sending, keep-alive, and the bot's own nick and account.

The `irc` package only takes lines apart for us. Its client is slow to import, disconnects on lines
that it cannot parse, and unquotes line ends inside text.
"""

import asyncio
import contextlib
import ssl
import time
from collections import deque
from collections.abc import Awaitable, Callable

from cluesome_adapters.irc.protocol import wire
from cluesome_adapters.irc.protocol.features import Features
from cluesome_adapters.irc.protocol.member import Member
from cluesome_adapters.irc.protocol.numerics import Numeric
from cluesome_adapters.irc.protocol.settings import Settings
from cluesome_chat.adapter import Fatal

QUIET_SECONDS = 60
PING_SECONDS = 10
ECHO_SECONDS = 5  # Long, since a ping sent to a server that holds our lines back adds to its lag.
_MOST_PING_WAITS = 6
_LONG_BURST, _BURST_SECONDS = 8, 2  # More messages in that time than the default pace allows.
CAPABILITIES = {
    "account-notify",
    "account-tag",
    "batch",
    "chghost",
    "echo-message",
    "extended-join",
    "multi-prefix",
    "server-time",
}
_CONNECT_SECONDS = 20
_LONGEST_MASK = "u" * 11 + "@" + "h" * 63


class ClosedByServer(ConnectionError):
    """The server gave a reason and hung up."""


class Client:
    def __init__(self, settings: Settings, nick: str, charge: Callable[[], None]) -> None:
        self.settings = settings
        self.me = Member(nick, _LONGEST_MASK)  # Until the server shows the real one.
        self.features = Features()
        self.capabilities: set[str] = set()
        self._charge = charge
        self._later: asyncio.Queue[tuple[str, str]] = asyncio.Queue()
        self._waiting: set[tuple[str, str]] = set()  # What is in `_later`, to find repeats.
        self._pings: deque[asyncio.Event] = deque()  # Those not yet answered, oldest first.
        self._echoes: dict[tuple[str, str], asyncio.Event] = {}  # By target and text.
        self._heard_at = 0.0
        self._messages_sent_at: deque[float] = deque(maxlen=_LONG_BURST)
        self._reader: asyncio.StreamReader
        self._writer: asyncio.StreamWriter | None = None

    async def connect(self) -> None:
        settings = self.settings
        address = f"{settings.host}:{settings.port}"
        local = (settings.bind_address, 0) if settings.bind_address else None
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                self._reader, self._writer = await asyncio.open_connection(
                    settings.host, settings.port, ssl=settings.tls_context(), local_addr=local
                )
        except ssl.SSLCertVerificationError as error:
            fix = "Check host, or name the authority that signed it in ca_file."
            raise Fatal(
                f"{address}'s certificate is refused: {error.verify_message}. {fix}"
            ) from None
        except ssl.SSLError as error:
            fix = "Check that port is the server's TLS port."
            raise Fatal(f"TLS with {address} failed: {error.reason}. {fix}") from None
        except OSError as error:
            cause = str(error) or "no answer"
            keys = "host, port, tls and bind_address" if local else "host, port and tls"
            raise ConnectionError(f"cannot reach {address}: {cause}. Check {keys}.") from None

    def close(self, farewell: str) -> None:
        if self._writer:
            self.send(f"QUIT :{farewell}")
            self._writer.close()

    def send(self, line: str, ctcp: str = "") -> None:
        """Send a line at once. The caller must count it against the rate limit."""
        if self._writer and not self._writer.is_closing():
            self._writer.write(wire.encode(line, ctcp))
        if line.startswith("PRIVMSG "):
            self._messages_sent_at.append(time.monotonic())

    @property
    def is_in_long_burst(self) -> bool:
        sent_at = self._messages_sent_at
        return len(sent_at) == _LONG_BURST and time.monotonic() - sent_at[0] < _BURST_SECONDS

    def send_now(self, line: str) -> None:
        """Send a line that cannot wait, and count it against the rate limit."""
        self._charge()
        self.send(line)

    def send_later(self, line: str, ctcp: str = "") -> None:
        """Send a line when the rate limit allows, unless the same one is already waiting."""
        if (line, ctcp) not in self._waiting:
            self._waiting.add((line, ctcp))
            self._later.put_nowait((line, ctcp))

    async def keep_sending(self, reserve: Callable[[], Awaitable[None]]) -> None:
        while entry := await self._later.get():
            await reserve()
            self._waiting.remove(entry)
            self.send(*entry)

    def is_me(self, nick: str) -> bool:
        return self.features.fold(nick) == self.features.fold(self.me.nick)

    @property
    def has_own_nick(self) -> bool:
        return self.is_me(self.settings.nick)

    def take_back_nick(self) -> None:
        if not self.has_own_nick:
            self.send_now(f"NICK {self.settings.nick}")

    def bytes_for_text(self, target: str) -> int:
        """How many bytes of text survive once the server has put our name in front."""
        return wire.MOST_BYTES - len(f":{self.me.nick}!{self.me.mask} PRIVMSG {target} :".encode())

    async def ping(self, answered: asyncio.Event | None = None) -> None:
        """Return once the server has dealt with all that we have sent, or raise `ConnectionError`.

        We send ISON, because a bouncer answers PING itself even while its network is down.
        A caller that learns the same in another way can set `answered` to end the wait.
        """
        answered = answered or asyncio.Event()
        self._pings.append(answered)
        self.send_now(f"ISON {self.me.nick}")
        for _ in range(_MOST_PING_WAITS):
            heard_at = self._heard_at
            if await is_set_within(PING_SECONDS, answered):
                return
            # A server that still sends us lines is alive, and only holding ours back.
            if self._heard_at == heard_at:
                break
        raise ConnectionError("the server has stopped answering")

    async def confirm(self, target: str, text: str) -> None:
        """Return once the server has passed on or refused the message that we have just sent."""
        key = self.features.fold(target), text
        self._echoes[key] = confirmed = asyncio.Event()
        if "echo-message" in self.capabilities:  # An echo costs nothing, unlike a ping.
            await is_set_within(ECHO_SECONDS, confirmed)
        if not confirmed.is_set():
            await self.ping(confirmed)
        del self._echoes[key]

    async def keep_alive(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            quiet_for = loop.time() - self._heard_at
            if quiet_for < QUIET_SECONDS:
                await asyncio.sleep(QUIET_SECONDS - quiet_for)
            else:
                await self.ping()

    async def next_line(self) -> wire.Line:
        while True:
            try:
                line = wire.parse(wire.decode(await self._reader.readuntil()))
            except asyncio.IncompleteReadError:
                raise ConnectionError("the server closed the connection") from None
            except asyncio.LimitOverrunError:
                raise ConnectionError("the server sent a line longer than IRC allows") from None
            if line is None:
                continue
            if line.command == "PING":
                self.send(f"PONG :{line.param(-1)}")
            elif line.command == "ERROR":
                raise ClosedByServer(f"the server closed the connection: {line.param(-1)}")
            elif not line.mask and line.param(-1) == "Disconnected from upstream network":
                raise ConnectionError("the bouncer has lost its network")  # As soju words it.
            else:
                self._heard_at = asyncio.get_running_loop().time()
                self._follow(line)
                return line

    def _follow(self, line: wire.Line) -> None:
        """Track our nick, mask and account and the server's features, from the first line on."""
        about_me = self.is_me(line.nick)
        match line.command:
            case Numeric.RPL_WELCOME:
                self.me.nick = line.param(0)
            case "NICK" if about_me and line.param(0):
                self.me.nick = line.param(0)
            case "JOIN" if about_me and line.mask:
                self.me.mask = line.mask
            case "CHGHOST" if about_me:
                self.me.mask = f"{line.param(0)}@{line.param(1)}"
            case Numeric.RPL_VISIBLEHOST:
                user, _, host = line.param(1).rpartition("@")
                self.me.mask = f"{user or self.me.mask.partition('@')[0]}@{host}"
            case Numeric.RPL_LOGGEDIN:
                self.me.account = line.param(2)
            case Numeric.RPL_LOGGEDOUT:
                self.me.account = ""
            case Numeric.RPL_MYINFO:
                self.features.load_server_info(version=line.param(2), user_modes=line.param(3))
            case Numeric.RPL_ISUPPORT:
                self.features.load(line.params[1:-1])
            case "PRIVMSG" if about_me:
                target = self.features.fold(line.param(0))
                if confirmed := self._echoes.get((target, line.param(1))):
                    confirmed.set()
            case _ if self._pings and answers_ping(line):
                self._pings.popleft().set()
            case "CAP":
                self._follow_capabilities(line.param(1), capability_names(line))

    def _follow_capabilities(self, subcommand: str, names: set[str]) -> None:
        if subcommand == "ACK":
            self.capabilities |= names
        elif subcommand == "DEL":
            self.capabilities -= names
        elif subcommand == "NEW" and (wanted := (names & CAPABILITIES) - self.capabilities):
            self.send_now(f"CAP REQ :{' '.join(sorted(wanted))}")


async def is_set_within(seconds: float | None, event: asyncio.Event) -> bool:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()


def answers_ping(line: wire.Line) -> bool:
    is_unknown = line.command == Numeric.ERR_UNKNOWNCOMMAND and line.param(1) == "ISON"
    return is_unknown or line.command == Numeric.RPL_ISON


def capability_names(line: wire.Line) -> set[str]:
    return {word.partition("=")[0] for word in line.param(-1).split()}
