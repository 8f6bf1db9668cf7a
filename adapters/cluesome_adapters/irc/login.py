"""From an open socket to a registered client: capabilities, SASL and a free nick."""

import asyncio
import base64
import random
import re

from cluesome_adapters.irc.client import Client
from cluesome_adapters.irc.wire import Line
from cluesome_chat.adapter import Fatal

_WANTED = {
    "account-notify",
    "account-tag",
    "batch",
    "chghost",
    "extended-join",
    "multi-prefix",
    "server-time",
}
_SECONDS = 45
_SASL_CHUNK = 400
_WRONG_PASSWORD = "the server refused the connection's password. Check password."
_NO_SASL = "the server offers no SASL login now. Check its services, or remove sasl_user."


async def register(client: Client) -> Line:
    """Returns the server's welcome, once it has also said what it supports."""
    try:
        async with asyncio.timeout(_SECONDS):
            welcome = await _negotiate(client)
            while (line := await client.next_line()).command not in ("376", "422"):
                if line.command == "005":
                    client.features.load(line.params[1:-1])
    except TimeoutError:
        raise ConnectionError("the server did not let us in. Check port and tls.") from None
    except ConnectionError as error:
        if re.search("(?i)password|access denied", str(error)):
            raise Fatal(f"{error}. Check password.") from None
        raise
    return welcome


async def _negotiate(client: Client) -> Line:
    settings, first_choice = client.settings, client.nick
    offered: set[str] = set()
    logged_in = not settings.sasl_user
    while True:
        line = await client.next_line()
        match line.command, line.param(1):
            case "CAP", "LS":
                offered.update(word.partition("=")[0] for word in line.param(-1).split())
                if line.param(2) != "*":
                    _request(client, offered)
            case "CAP", "ACK" | "NAK":
                client.capabilities.update(line.param(-1).split() * (line.param(1) == "ACK"))
                client.send("AUTHENTICATE PLAIN" if "sasl" in client.capabilities else "CAP END")
            case "AUTHENTICATE", _:
                _authenticate(client)
            case "903", _:
                logged_in = True
                client.send("CAP END")
            case "902" | "904" | "905" | "906", _:
                mend = "Check sasl_user and sasl_password."
                raise Fatal(f"SASL login as {settings.sasl_user} failed. {mend}")
            case "464", _:
                raise Fatal(_WRONG_PASSWORD)
            case "432", _ if client.nick == first_choice:
                raise Fatal(f"the nick {client.nick} is refused: {line.param(-1)}. Change nick.")
            case "432" | "433" | "436" | "437", _:
                shorter = f"{first_choice[:7]}{random.randrange(100)}"
                client.nick = f"{first_choice}_" if client.nick == first_choice else shorter
                client.send(f"NICK {client.nick}")
            case "001", _:
                if not logged_in:
                    raise Fatal(_NO_SASL)
                client.nick = line.param(0)
                return line


def _request(client: Client, offered: set[str]) -> None:
    if client.settings.sasl_user and "sasl" not in offered:
        raise Fatal(_NO_SASL)
    wanted = sorted(offered & _WANTED) + ["sasl"] * bool(client.settings.sasl_user)
    client.send(f"CAP REQ :{' '.join(wanted)}" if wanted else "CAP END")


def _authenticate(client: Client) -> None:
    settings = client.settings
    secret = base64.b64encode(f"\0{settings.sasl_user}\0{settings.sasl_password}".encode()).decode()
    # A last chunk that is full must be followed by an empty one, written "+".
    for start in range(0, len(secret) + 1, _SASL_CHUNK):
        client.send(f"AUTHENTICATE {secret[start : start + _SASL_CHUNK] or '+'}")
