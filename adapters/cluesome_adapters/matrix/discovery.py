"""From a server's name to the address of its client API."""

import logging

from cluesome_adapters.matrix.api import REQUEST_ERRORS, WELL_KNOWN, Homeserver
from cluesome_adapters.matrix.json_fields import Json, text, texts
from cluesome_adapters.matrix.room import server_name
from cluesome_adapters.matrix.settings import Settings

log = logging.getLogger(__name__)

_SECONDS = 10


async def locate(server: Homeserver, settings: Settings, saved: Json) -> None:
    """Set `server.url`. `saved` is the stored login."""
    if "://" in settings.homeserver:
        server.url = settings.homeserver
        return
    server.url = f"https://{settings.homeserver or server_name(settings.user)}"
    # A host that the operator named is used as it is, even if it advertises another address.
    if settings.homeserver and await _is_homeserver(server):
        return
    try:
        server.url = await _advertised_url(server)
    except REQUEST_ERRORS as error:
        if not settings.homeserver and await _is_homeserver(server):
            return
        if not text(saved, "url").startswith("https://"):
            raise ConnectionError(
                f"{server.url} is not a homeserver, and its {WELL_KNOWN} names none: {error}"
            ) from None
        # The website that holds that file can be down while the homeserver is up.
        log.info("cannot look up the homeserver (%s): trying %s as before", error, saved["url"])
        server.url = saved["url"]


async def _advertised_url(server: Homeserver) -> str:
    url = text(await server.get(WELL_KNOWN, seconds=_SECONDS), "m.homeserver", "base_url")
    if not url.startswith("https://"):
        raise ConnectionError(f"the base_url there is {url!r}, which does not start with https://")
    return url.rstrip("/")


async def _is_homeserver(server: Homeserver) -> bool:
    try:
        reply = await server.get("/_matrix/client/versions", seconds=_SECONDS)
    except REQUEST_ERRORS:
        return False
    return bool(texts(reply, "versions"))
