"""Answering CTCP VERSION and PING, which networks use to tell what a client is."""

import asyncio
import re
from importlib.metadata import version

from cluesome_adapters.irc.session.client import Client
from cluesome_chat.adapter import Link

_PAUSE_SECONDS = 10
# Only what looks like a time stamp is echoed, so that nobody can put words in the bot's mouth.
_PING = re.compile(r"PING( [\d .-]{1,40})?", re.ASCII)


class CtcpReplies:
    def __init__(self, client: Client, link: Link) -> None:
        self._client, self._link = client, link
        self._waiting: asyncio.Queue[tuple[str, str]] = asyncio.Queue(maxsize=2)

    def asked(self, nick: str, query: str) -> None:
        if self._waiting.full():
            return
        if query == "VERSION":
            self._waiting.put_nowait((nick, f"VERSION cluesome-chat {version('cluesome-chat')}"))
        elif _PING.fullmatch(query):
            self._waiting.put_nowait((nick, query))

    async def keep_answering(self) -> None:
        """Two at a time and then a pause, so that a flood of queries takes little from a game."""
        while True:
            for _ in range(2):
                nick, reply = await self._waiting.get()
                await self._link.reserve()
                self._client.send_ctcp_reply(nick, reply)
            await asyncio.sleep(_PAUSE_SECONDS)
