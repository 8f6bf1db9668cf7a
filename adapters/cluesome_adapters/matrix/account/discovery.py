"""From a server's name to the address of its client API."""

import logging
from urllib.parse import urlsplit

from cluesome_adapters.matrix.client.api import REQUEST_ERRORS, WELL_KNOWN, ApiError, Homeserver
from cluesome_adapters.matrix.client.json_fields import Json, text, texts
from cluesome_adapters.matrix.client.settings import Settings

log = logging.getLogger(__name__)

_SECONDS = 10


async def locate(server: Homeserver, settings: Settings, saved: Json) -> None:
    """Point `server` at a homeserver that answers. `saved` is the stored login."""
    server.url = settings.address
    written = urlsplit(settings.address)
    if written.scheme == "https" and not written.path:
        server.url = await _discover(server, settings, saved)
    await _require_homeserver(server)


async def _discover(server: Homeserver, settings: Settings, saved: Json) -> str:
    # A homeserver that the operator named is used as it is, even if it advertises another address.
    if settings.homeserver and await _is_homeserver(server):
        return server.url
    try:
        url = text(await server.get(WELL_KNOWN, seconds=_SECONDS), "m.homeserver", "base_url")
    except REQUEST_ERRORS as error:
        log.debug("cannot read %s: %s", WELL_KNOWN, error)
        url = ""
    if url and not url.startswith("https://"):
        raise ConnectionError(f"{server.url}{WELL_KNOWN} gives {url!r}, which is not https")
    if url or await _is_homeserver(server):
        return url.rstrip("/") or server.url
    # The website that holds the file can be down while the homeserver is up.
    return text(saved, "found", settings.address) or server.url


async def _is_homeserver(server: Homeserver) -> bool:
    try:
        await _require_homeserver(server)
    except REQUEST_ERRORS:
        return False
    return True


async def _require_homeserver(server: Homeserver) -> None:
    """Raise unless it is a homeserver, so that the password never goes to a mere website."""
    try:
        reply = await server.get("/_matrix/client/versions", seconds=_SECONDS)
    except ApiError:
        reply = {}
    if not texts(reply, "versions"):
        raise ConnectionError(f"{server.url} does not answer as a homeserver")
