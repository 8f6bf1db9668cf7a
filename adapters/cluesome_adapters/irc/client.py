"""One socket to a server: connecting, keeping alive, and the one place that sends."""

import asyncio
import logging
import ssl
from collections.abc import Callable

from irc.client_aio import AioConnection, AioReactor
from irc.connection import AioFactory
from jaraco.stream.buffer import LenientDecodingLineBuffer

from cluesome_adapters.irc import wire
from cluesome_adapters.irc.features import Features
from cluesome_adapters.irc.settings import Settings
from cluesome_chat.adapter import Fatal

# At DEBUG the library logs raw lines, and so passwords and slips.
logging.getLogger("irc").setLevel(logging.INFO)

QUIET_SECONDS = 60
PING_SECONDS = 10
_CONNECT_SECONDS = 20
_LONGEST_LINE = 16384


class _Connection(AioConnection):  # type: ignore[misc]
    """The library's connection, without its event layer.

    That layer drops the connection on a line it cannot parse, and unquotes line ends inside text.
    """

    buffer_class = LenientDecodingLineBuffer
    buffer: LenientDecodingLineBuffer

    def __init__(self, reactor: AioReactor, lines: asyncio.Queue[str | None]) -> None:
        super().__init__(reactor)
        self._lines = lines

    def process_data(self, new_data: bytes) -> None:
        self.buffer.feed(new_data)
        for line in self.buffer:
            self._lines.put_nowait(line)
        if len(self.buffer) > _LONGEST_LINE:
            self.buffer = self.buffer_class()

    def send_raw(self, string: str) -> None:
        line = wire.without_controls(string).encode()[: wire.MOST_BYTES].decode(errors="ignore")
        if not self.transport.is_closing():
            super().send_raw(line)

    def disconnect(self, message: str = "") -> None:
        self._lines.put_nowait(None)


class Client:
    def __init__(self, settings: Settings, nick: str, charge: Callable[[], None]) -> None:
        self.settings = settings
        self.nick = nick
        self.mask = "u" * 11 + "@" + "h" * 63  # The longest it may be, until the server shows it.
        self.features = Features()
        self.capabilities: set[str] = set()
        self._charge = charge
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._pong = asyncio.Event()
        self._connection = _Connection(AioReactor(on_connect=self._greet), self._lines)

    async def connect(self) -> None:
        settings = self.settings
        address = f"{settings.host}:{settings.port}"
        try:
            factory = AioFactory(ssl=settings.tls_context())
            async with asyncio.timeout(_CONNECT_SECONDS):
                await self._connection.connect(
                    *(settings.host, settings.port, self.nick),
                    username="cluesome",
                    ircname=settings.realname,
                    connect_factory=factory,
                )
        except ssl.SSLCertVerificationError as error:
            mend = "Check host, or name the authority that signed it in ca_file."
            raise Fatal(
                f"{address}'s certificate is refused: {error.verify_message}. {mend}"
            ) from None
        except ssl.SSLError as error:
            mend = "Check that port is the server's TLS port, and that any ca_file is PEM."
            raise Fatal(f"TLS with {address} failed: {error.reason}. {mend}") from None
        except OSError as error:
            cause = str(error) or "no answer"
            raise ConnectionError(
                f"cannot reach {address}: {cause}. Check host, port and tls."
            ) from None

    def close(self, farewell: str) -> None:
        if self._connection.connected:
            self.send(f"QUIT :{farewell}")
            self._connection.transport.close()

    def send(self, line: str) -> None:
        self._connection.send_raw(line)

    def is_me(self, nick: str) -> bool:
        return self.features.fold(nick) == self.features.fold(self.nick)

    def take_back_nick(self) -> None:
        if not self.is_me(self.settings.nick):
            self._charge()
            self.send(f"NICK {self.settings.nick}")

    def room_for_text(self, target: str) -> int:
        """How many bytes of text survive once the server has put our name in front."""
        return wire.MOST_BYTES - len(f":{self.nick}!{self.mask} PRIVMSG {target} :".encode())

    async def ping(self) -> None:
        self._send_ping()
        try:
            await asyncio.wait_for(self._pong.wait(), PING_SECONDS)
        except TimeoutError:
            raise ConnectionError("the server has stopped answering") from None

    async def next_line(self) -> wire.Line:
        while True:
            raw = await self._next_raw() if self._lines.empty() else self._lines.get_nowait()
            if raw is None:
                raise ConnectionError("the server closed the connection")
            line = wire.parse(raw)
            if line is None:
                continue
            if line.command == "PING":
                self.send(f"PONG :{line.param(-1)}")
            elif line.command == "PONG":
                self._pong.set()
            elif line.command == "ERROR":
                raise ConnectionError(f"the server closed the connection: {line.param(-1)}")
            else:
                return line

    async def _next_raw(self) -> str | None:
        try:
            async with asyncio.timeout(QUIET_SECONDS):
                return await self._lines.get()
        except TimeoutError:
            self._send_ping()
        try:
            async with asyncio.timeout(PING_SECONDS):
                return await self._lines.get()
        except TimeoutError:
            raise ConnectionError("the server has stopped answering") from None

    def _send_ping(self) -> None:
        self._pong.clear()
        self._charge()
        self.send("PING :cluesome")

    def _greet(self, *_: object) -> None:
        """Runs before the library sends NICK, which makes the server wait for CAP END."""
        self.send("CAP LS 302")
        if self.settings.password:
            self.send(f"PASS :{self.settings.password}")
