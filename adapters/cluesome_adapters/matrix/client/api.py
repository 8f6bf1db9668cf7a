"""Requests to the homeserver, with every failure raised and none retried."""

import asyncio
import json
import os
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp

from cluesome_adapters.matrix.client.json_fields import Json, number, table, text
from cluesome_chat.adapter import Fatal, Throttled
from cluesome_common.network import is_loopback, tls_context

WELL_KNOWN = "/.well-known/matrix/client"
MOST_MEGABYTES = 64


class ApiError(Exception):
    """The server understood a request and said no."""

    def __init__(self, status: int, reply: Json) -> None:
        self.status, self.reply, self.code = status, reply, text(reply, "errcode")
        reason = " ".join(text(reply, "error").split())[:200].rstrip(".")
        super().__init__(reason or self.code or f"status {status}")

    @property
    def is_suspension(self) -> bool:
        return self.code == "M_USER_SUSPENDED"


class LoggedOut(ConnectionError):
    """The access token is no longer good."""

    def __init__(self, url: str, *, keeps_device: bool) -> None:
        super().__init__(f"{url} no longer accepts the access token")
        self.keeps_device = keeps_device


REQUEST_ERRORS = (OSError, ApiError, Throttled)
"""Background jobs catch these and go on. A real outage ends the sync loop, and so all jobs."""


def path(*parts: str) -> str:
    return "/".join(quote(part, safe="") for part in parts)


class Homeserver:
    """An endpoint is under the client API's version 3, unless it starts with a slash."""

    def __init__(self, ca_file: Path | None = None) -> None:
        self.url = ""
        self.token = ""
        try:
            tls = tls_context(ca_file) if ca_file else True
        except OSError as error:
            raise Fatal(f"cannot use {ca_file}: {error}. Give a PEM file as ca_file.") from None
        self._http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=tls), cookie_jar=aiohttp.DummyCookieJar()
        )
        # aiohttp's own `trust_env` would also send the passwords in ~/.netrc.
        self._proxies = getproxies()

    async def aclose(self) -> None:
        await self._http.close()

    async def get(
        self, endpoint: str, query: Mapping[str, str] | None = None, seconds: float = 20
    ) -> Json:
        return await self._request("GET", endpoint, seconds, query=query)

    async def put(self, endpoint: str, body: Json, seconds: float = 20) -> Json:
        return await self._request("PUT", endpoint, seconds, aiohttp.JsonPayload(body))

    async def post(self, endpoint: str, body: Json, seconds: float = 20) -> Json:
        return await self._request("POST", endpoint, seconds, aiohttp.JsonPayload(body))

    async def upload(self, content: bytes, media_type: str) -> str:
        """Returns the file's mxc:// address."""
        body = aiohttp.BytesPayload(content, content_type=media_type)
        return text(
            await self._request("POST", "/_matrix/media/v3/upload", 60, body), "content_uri"
        )

    async def _request(
        self,
        method: str,
        endpoint: str,
        seconds: float,
        body: aiohttp.Payload | None = None,
        query: Mapping[str, str] | None = None,
    ) -> Json:
        if self._http.closed:
            raise ConnectionError(f"the connection to {self.url} is closed")
        if not endpoint.startswith("/"):
            endpoint = f"/_matrix/client/v3/{endpoint}"
        proxy = self._proxy()
        try:
            async with (
                asyncio.timeout(seconds),
                self._http.request(
                    method,
                    self.url + endpoint,
                    params=query,
                    data=body,
                    headers={"Authorization": f"Bearer {self.token}"} if self.token else {},
                    # Any other redirect could carry the password to another host.
                    allow_redirects=endpoint == WELL_KNOWN,
                    proxy=proxy,
                ) as response,
            ):
                content = await self._read(response)
        except TimeoutError:
            raise ConnectionError(f"{self.url} did not answer in {seconds:g} seconds") from None
        except aiohttp.ClientError as error:
            route = " through the proxy" if proxy else ""
            raise ConnectionError(f"cannot reach {self.url}{route}: {_cause(error)}") from None
        if response.history and any(
            step.url.scheme != "https" for step in (*response.history, response)
        ):
            raise ConnectionError(f"{self.url} redirects to an address without TLS")
        return self._interpret(response, content)

    def _proxy(self) -> str | None:
        url = urlsplit(self.url)
        proxy = self._proxies.get(url.scheme)
        if not proxy or is_loopback(url.hostname or "") or proxy_bypass(url.netloc):
            return None
        if "://" not in proxy:
            return f"http://{proxy}"
        if not proxy.lower().startswith(("http://", "https://")):
            raise Fatal(f"{url.scheme.upper()}_PROXY must name an HTTP proxy, as http://host:port.")
        return proxy

    async def _read(self, response: aiohttp.ClientResponse) -> bytearray:
        content = bytearray()
        async for chunk in response.content.iter_any():
            content += chunk
            if len(content) > MOST_MEGABYTES * 1_000_000:
                raise ConnectionError(
                    f"{self.url} sent a response of over {MOST_MEGABYTES} MB. "
                    "If the bot's account is in very large rooms, take it out of them"
                )
        return content

    def _interpret(self, response: aiohttp.ClientResponse, content: bytearray) -> Json:
        status = response.status
        try:
            reply = json.loads(content)
        except (ValueError, RecursionError):
            reply = None
        if status == 429:
            header = response.headers.get("Retry-After", "")
            fallback = 1000 * int(header) if header.isdecimal() else 5000
            raise Throttled(max(number(reply, "retry_after_ms", default=fallback), 50) / 1000)
        if status >= 500:
            raise ConnectionError(f"{self.url} failed: {ApiError(status, table(reply))}")
        if status == 200 and isinstance(reply, list):  # A room's state is the one bare list.
            return {"items": reply}
        if not isinstance(reply, dict):
            raise ConnectionError(f"{self.url} does not answer as a homeserver (status {status})")
        if text(reply, "errcode") == "M_UNKNOWN_TOKEN":
            raise LoggedOut(self.url, keeps_device=reply.get("soft_logout") is True)
        if status != 200:
            raise ApiError(status, reply)
        return reply


def _cause(error: aiohttp.ClientError) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            f"its TLS certificate is not trusted ({error.certificate_error}). "
            "If a private authority signed it, name that in ca_file"
        )
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"the proxy answered with status {error.status}"
    if isinstance(error, aiohttp.ClientSSLError):
        return "the TLS handshake failed"
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno) if error.errno > 0 else str(error.strerror)
    # Other errors can print the request, whose headers hold the token.
    return f"the connection broke ({type(error).__name__})"
