"""Answering CTCP VERSION and PING, which networks use to tell what a client is."""

import re
from importlib.metadata import version

from cachetools import TTLCache

from cluesome_adapters.irc.session.client import Client

# Only what looks like a time stamp is echoed, so that nobody can put words in the bot's mouth.
_PING = re.compile(r"PING( [\d .-]{1,40})?", re.ASCII)


class CtcpReplies:
    def __init__(self, client: Client) -> None:
        self._client = client
        # Two in 10 seconds, so that a flood of queries takes little from a game.
        self._recent: TTLCache[object, None] = TTLCache(maxsize=2, ttl=10)

    def asked(self, nick: str, query: str) -> None:
        is_known = query == "VERSION" or _PING.fullmatch(query)
        if is_known and len(self._recent) < self._recent.maxsize:
            self._recent[object()] = None
            about = f" cluesome-chat {version('cluesome-chat')}" if query == "VERSION" else ""
            self._client.send_later(f"NOTICE {nick} :", ctcp=query + about)
