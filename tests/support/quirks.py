"""A proxy in front of Synapse with the known differences of Continuwuity, Tuwunel and Dendrite.

They were read in those servers' source. None of the three is run.
"""

import re

import aiohttp
from aiohttp import web
from yarl import URL

from tests.support.processes import free_port

EMPTY_SYNC_SECONDS = 5
STATE_INVITE = re.compile(r"/rooms/[^/]+/state/m\.room\.member/@[^:]+:(.+)")


class Quirks:
    """Give `url` to the bot as its homeserver."""

    def __init__(self, synapse):
        self.synapse, self.port = synapse, free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    async def __aenter__(self):
        self._http = aiohttp.ClientSession()
        self._runner = web.ServerRunner(web.Server(self._answer, handler_cancellation=True))
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        return self

    async def __aexit__(self, *error):
        await self._http.close()
        await self._runner.cleanup()

    async def _answer(self, request):
        invite = STATE_INVITE.search(request.path)
        if request.method == "PUT" and invite and invite[1] != self.synapse.name:
            # All three accept an invite that is put as state, and never tell the other server.
            return web.json_response({"event_id": "$lost"})
        url = URL(self.synapse.url + request.raw_path, encoded=True)
        forward = self._sync if "since" in request.query else self._forward
        try:
            status, reply = await forward(request, url)
        except aiohttp.ClientError:
            return web.Response(status=502)
        return web.json_response(reply, status=status)

    async def _sync(self, request, url):
        # Tuwunel holds a sync with nothing new, whatever its timeout.
        timeout = max(int(url.query.get("timeout", 0)), 1000 * EMPTY_SYNC_SECONDS)
        status, reply = await self._forward(request, url.update_query(timeout=timeout))
        if "full_state" in url.query and "rooms" in reply:
            # Continuwuity and Tuwunel leave out a room that has no new events.
            joined = reply["rooms"].get("join", {})
            busy = {id_: news for id_, news in joined.items() if news["timeline"]["events"]}
            reply["rooms"]["join"] = busy
        return status, reply

    async def _forward(self, request, url):
        wanted = ("Authorization", "Content-Type")
        headers = {name: request.headers[name] for name in wanted if name in request.headers}
        body = await request.read()
        async with self._http.request(request.method, url, data=body, headers=headers) as reply:
            return reply.status, await reply.json()
