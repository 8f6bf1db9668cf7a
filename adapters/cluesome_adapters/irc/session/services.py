"""NickServ, and telling services and bouncers from people."""

import asyncio
import re

from cluesome_adapters.irc.protocol import wire
from cluesome_adapters.irc.protocol.features import Family
from cluesome_adapters.irc.protocol.numerics import Numeric
from cluesome_adapters.irc.session.client import Client
from cluesome_chat.adapter import Fatal

IDENTIFY_SECONDS = 15
REGAIN_SECONDS = 3
_NICK_RETRY_SECONDS = 60
_SERVICE = re.compile(r"(?i)(nick|chan|memo|host|oper|bot|sasl|help|hist|group|stat)serv")
# What Atheme, Anope, Ergo and OFTC's services say. Not all of them also send a numeric.
_ACCEPTED = re.compile(
    r"(?i)you('re| are) (now|already|successfully) (identified|logged in)|password accepted"
)
_REFUSED = re.compile(
    r"(?i)invalid password|password incorrect|(identify|authentication) failed"
    r"|(?<!your nickname )(is not|isn't) (a )?registered"  # But not a greeting to a spare nick.
)
_DOWN = "NickServ does not answer, so the network's services may be down."


def is_from_bouncer(line: wire.Line) -> bool:
    """ZNC speaks as *status and the like, and soju as BouncerServ. No person can pose as either."""
    return line.nick.startswith("*") or line.mask == "BouncerServ@BouncerServ"


def is_from_person(line: wire.Line) -> bool:
    automatic = is_from_bouncer(line) or line.mask.endswith("@znc.in")
    return bool(line.mask) and not automatic and not _SERVICE.fullmatch(line.nick)


async def identify(client: Client) -> bool:
    """Log in to NickServ. Returns False if it answered in words that we do not know."""
    if client.me.account:  # By SASL or by a certificate.
        return True
    client.send_now(f"PRIVMSG NickServ :IDENTIFY {_identify_arguments(client)}")
    answered = False
    try:
        async with asyncio.timeout(IDENTIFY_SECONDS):
            while not client.me.account:
                line = await client.next_line()
                absent = line.command in (Numeric.ERR_NOSUCHNICK, Numeric.ERR_SERVICESDOWN)
                if absent:
                    raise ConnectionError(_DOWN)
                if line.command in ("NOTICE", "PRIVMSG") and line.nick.lower() == "nickserv":
                    answered = True
                    _read_verdict(client, wire.plain(line.param(1)))
    except TimeoutError:
        if not answered:
            raise ConnectionError(_DOWN) from None
    return bool(client.me.account)


def _identify_arguments(client: Client) -> str:
    nick, password = client.settings.nick, client.settings.nickserv_password
    if client.has_own_nick:
        return password  # The one form that all services take.
    return f"{password} {nick}" if client.features.family is Family.OFTC else f"{nick} {password}"


def _read_verdict(client: Client, text: str) -> None:
    nick = client.settings.nick
    if _ACCEPTED.search(text):
        client.me.account = nick
    elif _REFUSED.search(text):
        fix = "Check that the nick is registered, and nickserv_password."
        raise Fatal(f"NickServ refused the login as {nick}. {fix}")


async def regain_nick(client: Client) -> None:
    """Have services free our nick from our own dead connection, which would swallow answers."""
    # Some services lack REGAIN. GHOST only disconnects the holder, so NICK must follow.
    for command in ("REGAIN", "GHOST"):
        if client.has_own_nick:
            return
        client.send_now(f"PRIVMSG NickServ :{command} {client.settings.nick}")
        await asyncio.sleep(REGAIN_SECONDS)
    client.take_back_nick()


async def keep_nick(client: Client) -> None:
    while True:
        await asyncio.sleep(_NICK_RETRY_SECONDS)
        client.take_back_nick()
