"""The least that a bot on the `irc` library can do: irc_echo.py PORT NICK CHANNEL"""

import asyncio
import sys

from irc.client_aio import AioReactor


async def main(port, nick, channel):
    reactor = AioReactor(loop=asyncio.get_running_loop())
    reactor.add_global_handler("welcome", lambda server, _: server.join(channel))
    reactor.add_global_handler(
        "privmsg", lambda server, event: server.privmsg(event.source.nick, event.arguments[0])
    )
    await reactor.server().connect("127.0.0.1", int(port), nick)
    await asyncio.Event().wait()


asyncio.run(main(*sys.argv[1:]))
