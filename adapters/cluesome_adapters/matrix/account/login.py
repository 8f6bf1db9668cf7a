"""Getting a token, and a device whose keys on the server are the ones in the store."""

import logging
from typing import NamedTuple

from cluesome_adapters.matrix.account.profile import update_profile
from cluesome_adapters.matrix.account.signing import PublishedKeys, cross_sign, password_proof
from cluesome_adapters.matrix.client.api import ApiError, Homeserver, LoggedOut, path
from cluesome_adapters.matrix.client.json_fields import Json, number, text
from cluesome_adapters.matrix.client.settings import Settings
from cluesome_adapters.matrix.client.store import FILE, Store
from cluesome_adapters.matrix.crypto.encryption import Encryption
from cluesome_chat.adapter import Fatal, Throttled

log = logging.getLogger(__name__)

REVOKED = (
    "the access token is wrong, has expired or was revoked. "
    "Give a new access_token that does not expire, or a password."
)
REPLACED_DEVICE = "another client has replaced the keys of device {}. Log it out."
TAKEN_DEVICE = (
    "the access token belongs to a device whose encryption keys are kept elsewhere, or were lost. "
    "Give a password, or the token of a fresh login that no other client has used."
)


class TokenState(NamedTuple):
    device_id: str = ""
    """The device of a token that still works."""
    has_expired: bool = False
    """True if the token only ran out, so that its device and keys are still on the server."""


async def sign_in(server: Homeserver, store: Store, settings: Settings) -> Encryption:
    device_id, has_expired = await resume(server, settings, store.all("login"))
    if has_expired and (stored_device := store.get("device", "id")):
        device_id = await log_in(server, settings, stored_device)
        store.put("login", "token", server.token)
        log.info("logged in again as %s, on device %s", settings.user, device_id)
    encryption = await _reuse_device(server, store, settings, device_id) if device_id else None
    store.put("login", "user", settings.user)
    store.put("login", "found", {settings.address: server.url})
    if encryption is None:
        device_id = await log_in(server, settings)
        store.put("login", "token", server.token)
        encryption = Encryption(server, store, settings.user, device_id)
        await encryption.publish_device()
        log.info("logged in as %s, on the new device %s", settings.user, device_id)
    await cross_sign(server, store, settings, device_id)
    await update_profile(server, store, settings)
    return encryption


async def resume(server: Homeserver, settings: Settings, saved: Json) -> TokenState:
    """Try the stored token and then the configured one, and leave a working one on `server`."""
    if saved.get("user", settings.user) != settings.user:
        raise Fatal(
            f"this connection's {FILE} belongs to {saved['user']}, not {settings.user}. "
            "Move it away, or rename the connection."
        )
    own_token = saved.get("token") if settings.password else None
    for token in filter(None, [own_token, settings.access_token]):
        server.token = token
        try:
            return TokenState(_device_of(await server.get("account/whoami"), settings))
        except LoggedOut as logout:
            if logout.keeps_device:
                return TokenState(has_expired=True)
    return TokenState()


async def log_in(server: Homeserver, settings: Settings, device_id: str = "") -> str:
    """Log in by password, and return the device, which is a new one unless it is given."""
    if not settings.password:
        raise Fatal(f"cannot log in as {settings.user}: {REVOKED}")
    server.token = ""
    request = password_proof(settings) | {"initial_device_display_name": "Cluesome bot"}
    if device_id:
        request["device_id"] = device_id
    try:
        reply = await server.post("login", request)
    except ApiError as refusal:
        fix = "Check homeserver, or give an access_token if it takes no passwords."
        if refusal.code == "M_FORBIDDEN":
            fix = "Correct the user or the password."
        raise Fatal(f"cannot log in as {settings.user}: {refusal}. {fix}") from None
    except Throttled as throttled:
        raise ConnectionError(
            f"{server.url} allows no more logins for {throttled.seconds:.0f} seconds"
        ) from None
    server.token = text(reply, "access_token")
    return _device_of(reply, settings)


async def record_revision(server: Homeserver, store: Store, user: str, keys: Encryption) -> int:
    """Store the keys' revision on the server, so that a restored backup is recognised."""
    revision = keys.revision
    store.commit()
    await server.put(_revision_path(user), {"device_id": keys.device_id, "revision": revision})
    return revision


def _revision_path(user: str) -> str:
    return path("user", user, "account_data", "chat.cluesome.keys")


def _device_of(reply: Json, settings: Settings) -> str:
    if (user := text(reply, "user_id")) != settings.user:
        raise Fatal(f"these credentials are for {user}, not {settings.user}. Correct user.")
    if not text(reply, "device_id"):
        raise Fatal("the access token has no device, so it cannot encrypt. Give a login's token.")
    return text(reply, "device_id")


async def _reuse_device(
    server: Homeserver, store: Store, settings: Settings, device_id: str
) -> Encryption | None:
    """Go on with this device. None if its keys are lost or old, so that a new one is needed."""
    fingerprint = (await PublishedKeys.fetch(server, settings.user)).fingerprint(device_id)
    if fingerprint and store.get("device", "id") != device_id:
        if not settings.password:
            raise Fatal(TAKEN_DEVICE)
        return None
    encryption = Encryption(server, store, settings.user, device_id)
    if not fingerprint:
        await encryption.publish_device()
    elif fingerprint != encryption.fingerprint:
        raise Fatal(REPLACED_DEVICE.format(device_id))
    elif await _is_out_of_date(server, settings.user, encryption):
        # What was said since the backup belongs to a game that has been rolled back.
        store.clear("sync")
        if not settings.password:
            log.warning("the stored keys are old, so some messages may be lost. Give a new token.")
            return encryption
        log.warning("the stored keys are old, as after restoring a backup: changing device")
        if server.token != settings.access_token:
            await server.post("logout", {})
        return None
    return encryption


async def _is_out_of_date(server: Homeserver, user: str, encryption: Encryption) -> bool:
    try:
        noted = await server.get(_revision_path(user))
    except ApiError:
        return False
    is_ours = text(noted, "device_id") == encryption.device_id
    return is_ours and number(noted, "revision") > encryption.revision
