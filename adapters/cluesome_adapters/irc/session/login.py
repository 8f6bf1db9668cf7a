"""From an open socket to a registered client: capabilities, SASL, a free nick and user modes."""

import asyncio
import base64
import random
import re

from cluesome_adapters.irc.protocol.numerics import Numeric
from cluesome_adapters.irc.protocol.settings import Settings
from cluesome_adapters.irc.protocol.wire import Line
from cluesome_adapters.irc.session.client import (
    CAPABILITIES,
    Client,
    ClosedByServer,
    capability_names,
)
from cluesome_chat.adapter import Fatal

_SECONDS = 45
_SASL_CHUNK = 400
_WRONG_PASSWORD = "the server refused the connection's password. Check password."
_NO_SASL = (
    "the server offers no SASL login now, so its services may be down. "
    "If it never does, remove sasl_user, or use nickserv_password."
)
_NO_WELCOME = "the server did not let us in. Check port and tls, and that any bouncer is connected."
_NICK_UNAVAILABLE = (
    Numeric.ERR_ERRONEUSNICKNAME,
    Numeric.ERR_NICKNAMEINUSE,
    Numeric.ERR_NICKCOLLISION,
    Numeric.ERR_UNAVAILRESOURCE,
)


async def register(client: Client) -> Line:
    """Returns the server's welcome, once it has also said what it supports."""
    try:
        async with asyncio.timeout(_SECONDS):
            welcome = line = await _Registration(client).until_welcome()
            while line.command not in (Numeric.RPL_ENDOFMOTD, Numeric.ERR_NOMOTD):
                line = await client.next_line()
    except TimeoutError:
        raise ConnectionError(_NO_WELCOME) from None
    except ClosedByServer as error:
        if re.search("(?i)password|access denied", str(error)):
            raise Fatal(f"{error}. Check password.") from None
        raise
    return welcome


def user_mode_command(client: Client) -> str:
    """The MODE line that marks us as a bot and unblocks private messages, or "" if none is due."""
    features = client.features
    modes = ""
    if bot_mode := features.tokens.get("BOT"):
        modes += f"+{bot_mode}"
    if features.blocking_user_modes:
        modes += f"-{features.blocking_user_modes}"
    modes += client.settings.user_modes  # Last, so that the operator's choice wins.
    return f"MODE {client.me.nick} {modes}" if modes else ""


class _Registration:
    def __init__(self, client: Client) -> None:
        self._client, self._settings = client, client.settings
        self._first_nick = client.me.nick
        self._offered: set[str] = set()
        self._awaiting_capabilities = False
        self._sent_credentials = False
        self._needs_login = bool(self._settings.sasl_user)

    async def until_welcome(self) -> Line:
        self._client.send("CAP LS 302")  # First, so that the server waits for CAP END.
        if self._settings.password:
            self._client.send(f"PASS :{self._settings.password}")
        self._client.send(f"NICK {self._first_nick}")
        self._client.send(f"USER {self._settings.username} 0 * :{self._settings.realname}")
        while (line := await self._client.next_line()).command != Numeric.RPL_WELCOME:
            self._handle(line)
        if self._needs_login:
            raise ConnectionError(_NO_SASL)
        return line

    def _handle(self, line: Line) -> None:
        match line.command:
            case "CAP" if line.param(1) == "LS":
                self._offered |= capability_names(line)
                if line.param(2) != "*":  # A star means that the list goes on.
                    self._request_capabilities()
            case "CAP" if line.param(1) in ("ACK", "NAK") and self._awaiting_capabilities:
                self._awaiting_capabilities = False
                self._begin_sasl_or_end()
            case "AUTHENTICATE":
                self._send_credentials()
            case Numeric.RPL_SASLSUCCESS:
                self._needs_login = False
                self._client.send("CAP END")
            case Numeric.ERR_SASLFAIL if not self._sent_credentials:
                raise ConnectionError(_NO_SASL)
            case Numeric.ERR_SASLABORTED:
                raise ConnectionError(_NO_SASL)
            case Numeric.ERR_SASLFAIL | Numeric.ERR_SASLTOOLONG | Numeric.ERR_NICKLOCKED:
                raise Fatal(_sasl_refusal(self._settings))
            case Numeric.ERR_PASSWDMISMATCH:
                raise Fatal(_WRONG_PASSWORD)
            case Numeric.ERR_ERRONEUSNICKNAME if self._client.me.nick == self._first_nick:
                cause = line.param(-1)
                raise Fatal(f"the nick {self._first_nick} is refused: {cause}. Change nick.")
            case command if command in _NICK_UNAVAILABLE:
                self._try_another_nick()

    def _request_capabilities(self) -> None:
        wanted = self._offered & CAPABILITIES
        if self._needs_login:
            if "sasl" not in self._offered:
                raise ConnectionError(_NO_SASL)
            wanted.add("sasl")
        self._awaiting_capabilities = bool(wanted)
        self._client.send(f"CAP REQ :{' '.join(sorted(wanted))}" if wanted else "CAP END")

    def _begin_sasl_or_end(self) -> None:
        if "sasl" in self._client.capabilities:
            mechanism = "PLAIN" if self._settings.sasl_password else "EXTERNAL"
            self._client.send(f"AUTHENTICATE {mechanism}")
        else:
            self._client.send("CAP END")

    def _send_credentials(self) -> None:
        user, password = self._settings.sasl_user, self._settings.sasl_password
        # A certificate names its own account, and Atheme 7.2 refuses it if we name one too.
        credentials = f"\0{user}\0{password}" if password else ""
        encoded = base64.b64encode(credentials.encode()).decode()
        # A last chunk that is full must be followed by an empty one, written "+".
        for start in range(0, len(encoded) + 1, _SASL_CHUNK):
            self._client.send(f"AUTHENTICATE {encoded[start : start + _SASL_CHUNK] or '+'}")
        self._sent_credentials = True

    def _try_another_nick(self) -> None:
        me = self._client.me
        if me.nick == self._first_nick:
            me.nick = f"{self._first_nick}_"
        else:
            me.nick = f"{self._first_nick[:7]}{random.randrange(100)}"
        self._client.send(f"NICK {me.nick}")


def _sasl_refusal(settings: Settings) -> str:
    if settings.sasl_password:
        fix = "Check sasl_user and sasl_password."
    else:
        fix = "Add client_cert's fingerprint to that account."
    return f"SASL login as {settings.sasl_user} failed. {fix}"
