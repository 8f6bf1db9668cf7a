"""Two Synapses that federate with each other, through proxies that can be slow or hang."""

import asyncio
import contextlib
import ssl
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import aiohttp
from aiohttp import web
from yarl import URL

from tests.support.matrix import MatrixNetwork, Synapse
from tests.support.processes import fill_config, free_port

EVENTS = "/_matrix/federation/v1/send/"
EVERYTHING = "/"
WRONG_CLOCK = """
import runpy, time
right = time.time
time.time = lambda: right() + {seconds}
runpy.run_module("synapse.app.homeserver", run_name="__main__")
"""


def make_certificate(folder):
    """A TLS server's context for localhost. Clients can trust the authority in `ca.pem`."""
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    for command in (
        f"{make} -subj /CN=home-made -keyout ca.key -out ca.pem",
        f"{make} -subj /CN=localhost -addext subjectAltName=DNS:localhost "
        "-CA ca.pem -CAkey ca.key -keyout key.pem -out cert.pem",
    ):
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return context


class Front:
    """The TLS proxy through which requests reach one Synapse."""

    def __init__(self):
        self.port = free_port()
        self.reset()

    def reset(self):
        self.lag = 0
        """Seconds by which each batch of events on its way to this server is delayed."""
        self.hung = None
        """Requests whose path starts with this wait until it is None again."""

    async def start(self, target, context):
        self._target, self._http = target, aiohttp.ClientSession(auto_decompress=False)
        self._runner = web.ServerRunner(web.Server(self._forward), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, ssl_context=context).start()

    async def stop(self):
        await self._runner.cleanup()
        await self._http.close()

    async def _forward(self, request):
        body = await request.read()
        if request.path.startswith(EVENTS):
            await asyncio.sleep(self.lag)
        while self.hung and request.path.startswith(self.hung):
            await asyncio.sleep(0.05)
        url = URL(self._target + request.raw_path, encoded=True)
        wanted = ("Authorization", "Content-Type")
        headers = {name: request.headers[name] for name in wanted if name in request.headers}
        try:
            async with self._http.request(request.method, url, data=body, headers=headers) as reply:
                content = await reply.read()
        except aiohttp.ClientError:
            return web.Response(status=502)
        return web.Response(status=reply.status, body=content, content_type=reply.content_type)


class Federation:
    """The bot's server, `home`, and another, `remote`.

    `to_home` and `to_remote` are their proxies. Synapse sends a server one batch of events at a
    time, so an event that just misses a batch is delayed by up to twice the `lag`.
    """

    def __init__(self, folder, stock_limits=False, remote_clock=0):
        """The clock of `remote` is fast by `remote_clock` seconds."""
        self.folder = folder
        self.to_home, self.to_remote = Front(), Front()
        self.home = self._synapse("home", self.to_home, self.to_remote, stock_limits)
        self.remote = self._synapse("remote", self.to_remote, self.to_home, stock_limits)
        if remote_clock:
            self.remote.command[1:3] = ["-c", WRONG_CLOCK.format(seconds=remote_clock)]

    def _synapse(self, name, front, other, stock_limits):
        server = Synapse(self.folder / name, stock_limits)
        config = fill_config(
            "federation.yaml", PORT=server.port, FRONT=front.port, OTHER=other.port
        )
        (server.folder / "federation.yaml").write_text(config)
        server.command += ["-c", "federation.yaml"]
        server.name = f"localhost:{front.port}"
        return server

    def reset(self):
        self.to_home.reset()
        self.to_remote.reset()

    @contextlib.asynccontextmanager
    async def network(self, encrypted=True):
        """A new bot on `home`. Pass `server=remote` to `account` or `clients` for people afar."""
        network = MatrixNetwork(self.home, encrypted)
        try:
            yield network
        finally:
            self.reset()
            await network.close()

    @contextlib.contextmanager
    def running(self):
        # The proxies have a loop of their own, since they outlive each test's.
        loop = asyncio.new_event_loop()
        thread = threading.Thread(target=loop.run_forever, daemon=True)

        def run(coroutine):
            return asyncio.run_coroutine_threadsafe(coroutine, loop).result()

        context = make_certificate(self.folder)
        with contextlib.ExitStack() as stack:
            thread.start()
            stack.callback(loop.close)
            stack.callback(thread.join)
            stack.callback(loop.call_soon_threadsafe, loop.stop)
            for front, server in (self.to_home, self.home), (self.to_remote, self.remote):
                run(front.start(server.url, context))
                stack.callback(lambda front=front: run(front.stop()))
                stack.callback(server.stop)
            with ThreadPoolExecutor() as pool:
                list(pool.map(Synapse.start, [self.home, self.remote]))
            yield self
