"""Requests to the homeserver, with every failure raised.

nio's client is not used for these: it returns errors, retries out of sight, and logs the events
that fail its schemas. nio does the encryption.
"""

import asyncio
import json
import os
from collections.abc import Mapping
from urllib.parse import quote

import aiohttp

from cluesome_adapters.matrix.json_fields import Json, number, table, text
from cluesome_chat.adapter import Throttled


class Refused(Exception):
    """The server understood a request and said no."""

    def __init__(self, status: int, reply: Json) -> None:
        self.status, self.reply, self.code = status, reply, text(reply, "errcode")
        reason = " ".join(text(reply, "error").split())[:200].rstrip(".")
        super().__init__(reason or self.code or f"status {status}")


class LoggedOut(ConnectionError):
    """The access token is no longer good."""


class TimedOut(ConnectionError):
    """No answer came in time. The server may still carry the request out."""


class ServerFault(ConnectionError):
    """The server failed at a request, perhaps because another server did."""


REQUEST_ERRORS = (OSError, Refused, Throttled)
"""What a background job outlives. A real outage ends the sync loop, and the jobs with it."""


def path(*parts: str) -> str:
    return "/".join(quote(part, safe="") for part in parts)


class Homeserver:
    def __init__(self, url: str) -> None:
        self.url = url
        self.token = ""
        self._http = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())

    async def aclose(self) -> None:
        await self._http.close()

    async def get(
        self, endpoint: str, query: Mapping[str, str] | None = None, seconds: float = 20
    ) -> Json:
        return await self._request("GET", endpoint, None, query, seconds)

    async def put(self, endpoint: str, body: Json) -> Json:
        return await self._request("PUT", endpoint, body, None, 20)

    async def post(self, endpoint: str, body: Json, seconds: float = 20) -> Json:
        return await self._request("POST", endpoint, body, None, seconds)

    async def _request(
        self,
        method: str,
        endpoint: str,
        body: Json | None,
        query: Mapping[str, str] | None,
        seconds: float,
    ) -> Json:
        if self._http.closed:
            raise ConnectionError(f"the connection to {self.url} is closed")
        try:
            async with (
                asyncio.timeout(seconds),
                self._http.request(
                    method,
                    f"{self.url}/_matrix/client/v3/{endpoint}",
                    params=query,
                    json=body,
                    headers={"Authorization": f"Bearer {self.token}"} if self.token else {},
                    # A redirect could carry the password to another host.
                    allow_redirects=False,
                ) as response,
            ):
                content = await response.read()
        except TimeoutError:
            raise TimedOut(f"{self.url} did not answer in {seconds:g} seconds") from None
        except aiohttp.ClientError as error:
            raise ConnectionError(f"cannot reach {self.url}: {_cause(error)}") from None
        return self._interpret(response, content)

    def _interpret(self, response: aiohttp.ClientResponse, content: bytes) -> Json:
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
            raise ServerFault(f"{self.url} failed: {Refused(status, table(reply))}")
        if not isinstance(reply, dict):
            raise ConnectionError(f"{self.url} does not answer as a homeserver (status {status})")
        if text(reply, "errcode") == "M_UNKNOWN_TOKEN":
            raise LoggedOut(f"{self.url} no longer accepts the access token")
        if status != 200:
            raise Refused(status, reply)
        return reply


def _cause(error: aiohttp.ClientError) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return f"its TLS certificate is not trusted ({error.certificate_error})"
    if isinstance(error, aiohttp.ClientSSLError):
        return "the TLS handshake failed"
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno) if error.errno > 0 else str(error.strerror)
    # Other errors can print the request, whose headers hold the token.
    return f"the connection broke ({type(error).__name__})"
