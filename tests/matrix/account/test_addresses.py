"""Finding and reaching the homeserver, on a scripted website and proxy: Synapse is neither."""

import asyncio
import contextlib
import ssl
from contextlib import aclosing

import pytest
from aiohttp import web

from cluesome_adapters.matrix.account.discovery import locate
from cluesome_adapters.matrix.client import api
from cluesome_adapters.matrix.client.api import WELL_KNOWN, Homeserver
from cluesome_chat.adapter import Fatal
from tests.matrix.test_offline import configure
from tests.support.federation import make_certificate
from tests.support.processes import free_port

pytestmark = pytest.mark.server

VERSIONS = "/_matrix/client/versions"
SUPPORTED = {"versions": ["v1.1"]}


def advert(url):
    return {"m.homeserver": {"base_url": url}}


class Website:
    def __init__(self, folder):
        self.port = free_port()
        self.name, self.ca_file = f"localhost:{self.port}", folder / "ca.pem"
        self.url = f"https://{self.name}"
        self.api = f"{self.url}/api"
        self.pages = {f"/api{VERSIONS}": SUPPORTED}
        """By path, a JSON body or an address to redirect to."""

    async def answer(self, request):
        page = self.pages.get(request.path)
        if isinstance(page, str):
            raise web.HTTPFound(page)
        response = web.json_response(page) if page else web.Response(status=404, text="<html>")
        response.enable_compression()
        return response

    async def locate(self, saved=None, **keys):
        settings, problems = configure(**{"homeserver": "", "user": f"@bot:{self.name}"} | keys)
        assert problems == []
        async with aclosing(Homeserver(self.ca_file)) as server:
            await locate(server, settings, saved or {})
        return server.url

    async def get(self, endpoint, url=None):
        async with aclosing(Homeserver(self.ca_file)) as server:
            server.url = url or self.url
            return await server.get(endpoint)


@pytest.fixture
async def site(tmp_path):
    site = Website(tmp_path)
    runner = web.ServerRunner(web.Server(site.answer))
    await runner.setup()
    await web.TCPSite(
        runner, "127.0.0.1", site.port, ssl_context=make_certificate(tmp_path)
    ).start()
    site.plain_port = free_port()
    await web.TCPSite(runner, "127.0.0.1", site.plain_port).start()
    yield site
    await runner.cleanup()


async def test_a_server_name_leads_to_the_advertised_address(site):
    site.pages |= {WELL_KNOWN: "/moved", "/moved": advert(f"{site.api}/")}
    assert await site.locate() == site.api
    assert await site.locate(homeserver=site.name, user="@bot:other") == site.api
    assert await site.locate(homeserver=site.url) == site.api


async def test_a_host_that_is_a_homeserver_needs_no_advert_and_if_named_outranks_one(site):
    site.pages[VERSIONS] = SUPPORTED
    assert await site.locate() == site.url
    site.pages[WELL_KNOWN] = advert(site.api)
    assert await site.locate() == site.api
    assert await site.locate(homeserver=site.name) == site.url


async def test_while_the_website_is_down_the_address_that_it_last_gave_serves(site):
    assert await site.locate({"found": {site.url: site.api}}) == site.api
    with pytest.raises(ConnectionError, match=f"{site.url} does not answer as a homeserver"):
        await site.locate({"found": {"https://localhost/other": site.api}})


async def test_discovery_never_leaves_tls(site):
    plain = f"http://127.0.0.1:{site.plain_port}"
    site.pages[WELL_KNOWN] = advert(f"{plain}/api")
    with pytest.raises(ConnectionError, match="not https"):
        await site.locate()
    site.pages |= {WELL_KNOWN: f"{plain}/moved", "/moved": advert(site.api)}
    with pytest.raises(ConnectionError, match="does not answer as a homeserver"):
        await site.locate()


async def test_no_other_redirect_is_followed(site):
    site.pages = {VERSIONS: "/moved", "/moved": SUPPORTED}
    with pytest.raises(ConnectionError, match="status 302"):
        await site.get(VERSIONS)


async def test_a_private_authority_is_trusted_only_through_ca_file(site):
    site.ca_file = None
    with pytest.raises(ConnectionError, match=r"not trusted.*ca_file"):
        await site.get(VERSIONS)
    site.ca_file = __file__
    with pytest.raises(Fatal, match="PEM"):
        await site.get(VERSIONS)


async def test_a_home_made_authority_is_trusted_under_newer_pythons_defaults(site, monkeypatch):
    def as_since_3_13(create=ssl.create_default_context, **options):
        context = create(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_since_3_13)
    assert await site.get(f"/api{VERSIONS}") == SUPPORTED


async def test_a_response_is_capped_by_its_unpacked_size(site, monkeypatch):
    monkeypatch.setattr(api, "MOST_MEGABYTES", 1)
    site.pages = {"/fits": {"a": "a" * 999_000}, "/huge": {"a": "a" * 1_001_000}}
    assert await site.get("/fits") == site.pages["/fits"]
    with pytest.raises(ConnectionError, match="over 1 MB"):
        await site.get("/huge")


async def test_the_proxy_variables_are_followed(site, monkeypatch):
    requests = []

    async def pipe(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(data)

    async def tunnel(reader, writer):
        requests.append((await reader.readuntil(b"\r\n\r\n")).decode())
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", site.port)
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    async def is_proxied(**variables):
        requests.clear()
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        assert await site.get("/page") == {"a": 1}
        return bool(requests)

    site.pages, port = {"/page": {"a": 1}}, free_port()
    for name in "https_proxy", "no_proxy", "NO_PROXY":
        monkeypatch.delenv(name, raising=False)
    async with await asyncio.start_server(tunnel, "127.0.0.1", port):
        assert not await is_proxied(HTTPS_PROXY=f"http://ada:secret@127.0.0.1:{port}")
        monkeypatch.setattr(api, "is_loopback", lambda host: False)
        assert await is_proxied()
        assert requests[0].startswith(f"CONNECT {site.name} ")
        assert "Proxy-Authorization: Basic" in requests[0]
        assert await is_proxied(HTTPS_PROXY=f"127.0.0.1:{port}")
        with pytest.raises(Fatal, match="HTTPS_PROXY must name an HTTP proxy"):
            await is_proxied(HTTPS_PROXY=f"socks5://127.0.0.1:{port}")
        assert not await is_proxied(NO_PROXY="localhost")
