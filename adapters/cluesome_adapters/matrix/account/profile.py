"""Giving the bot's account the display name and the avatar that the config asks for."""

import hashlib
import logging
from pathlib import Path

from cluesome_adapters.matrix.client.api import REQUEST_ERRORS, ApiError, Homeserver, path
from cluesome_adapters.matrix.client.json_fields import text
from cluesome_adapters.matrix.client.settings import Settings, media_type
from cluesome_adapters.matrix.client.store import Store

log = logging.getLogger(__name__)


async def update_profile(server: Homeserver, store: Store, settings: Settings) -> None:
    """Set the display name and avatar. A failure is only logged, since play does not need them."""
    try:
        await _set(server, settings.user, "displayname", settings.display_name)
    except REQUEST_ERRORS as error:
        log.warning("cannot set the bot's display name: %s", error)
    try:
        avatar = settings.avatar
        address = await _upload_once(server, store, avatar) if isinstance(avatar, Path) else avatar
        await _set(server, settings.user, "avatar_url", address)
    except REQUEST_ERRORS as error:
        log.warning("cannot set the bot's avatar: %s", error)


async def _set(server: Homeserver, user: str, field: str, value: str) -> None:
    if not value:
        return
    endpoint = path("profile", user, field)
    try:
        current = text(await server.get(endpoint), field)
    except ApiError:  # How some servers say that it is not set.
        current = ""
    # Setting it can put an event into every room of the bot's, even if it is the same.
    if current != value:
        await server.put(endpoint, {field: value})


async def _upload_once(server: Homeserver, store: Store, file: Path) -> str:
    content = file.read_bytes()
    digest = hashlib.sha256(content).hexdigest()
    if not store.get("avatar", digest):
        store.put("avatar", digest, await server.upload(content, media_type(file)))
    return str(store.get("avatar", digest))
