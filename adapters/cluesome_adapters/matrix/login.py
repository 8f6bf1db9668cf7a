"""Getting a token, and a device whose keys on the server are the ones in the store."""

import contextlib
import logging

from cluesome_adapters.matrix.api import Homeserver, LoggedOut, Refused, path
from cluesome_adapters.matrix.encryption import Encryption
from cluesome_adapters.matrix.json_fields import Json, number, text
from cluesome_adapters.matrix.settings import Settings
from cluesome_adapters.matrix.signing import PublishedKeys, cross_sign, password_proof
from cluesome_adapters.matrix.store import FILE, Store
from cluesome_chat.adapter import Fatal, Throttled

log = logging.getLogger(__name__)

REVOKED = "the access token is wrong or was revoked. Give a new access_token, or a password."
TAKEN_DEVICE = (
    "the access token belongs to a device whose encryption keys are kept elsewhere, or were lost. "
    "Give a password, or the token of a fresh login that no other client has used."
)


async def sign_in(server: Homeserver, store: Store, settings: Settings) -> Encryption:
    encryption = None
    if device_id := await resume(server, settings, store.all("login")):
        encryption = await _adopt(server, store, settings, device_id)
    store.put("login", "user", settings.user)
    if encryption is None:
        device_id = await log_in(server, settings)
        store.put("login", "token", server.token)
        encryption = Encryption(server, store, settings.user, device_id)
        await encryption.publish_device()
        log.info("logged in as %s, on the new device %s", settings.user, device_id)
    await cross_sign(server, store, settings, device_id)
    return encryption


async def resume(server: Homeserver, settings: Settings, saved: Json) -> str:
    """Take up a token that still works, and return its device, or "" if there is none."""
    if saved.get("user", settings.user) != settings.user:
        raise Fatal(
            f"this connection's {FILE} belongs to {saved['user']}, not {settings.user}. "
            "Move it away, or rename the connection."
        )
    own_token = saved.get("token") if settings.password else None
    for token in filter(None, [own_token, settings.access_token]):
        server.token = token
        with contextlib.suppress(LoggedOut):
            return _device_of(await server.get("account/whoami"), settings)
    server.token = ""
    return ""


async def log_in(server: Homeserver, settings: Settings) -> str:
    """Log in by password, and return the new device."""
    if not settings.password:
        raise Fatal(f"cannot log in as {settings.user}: {REVOKED}")
    server.token = ""
    request = password_proof(settings) | {"initial_device_display_name": "Cluesome bot"}
    try:
        reply = await server.post("login", request)
    except Refused as refusal:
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
    """Note on the server how far the keys have moved, by which a restored backup knows its age."""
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


async def _adopt(
    server: Homeserver, store: Store, settings: Settings, device_id: str
) -> Encryption | None:
    """Carry on as an existing device, unless only a new one would be able to decrypt."""
    fingerprint = (await PublishedKeys.fetch(server, settings.user)).fingerprint(device_id)
    if fingerprint and store.get("device", "id") != device_id:
        if not settings.password:
            raise Fatal(TAKEN_DEVICE)
        return None
    encryption = Encryption(server, store, settings.user, device_id)
    if not fingerprint:
        await encryption.publish_device()
    elif fingerprint != encryption.fingerprint:
        raise Fatal(f"another client has replaced the keys of device {device_id}. Log it out.")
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
    except Refused:
        return False
    is_ours = text(noted, "device_id") == encryption.device_id
    return is_ours and number(noted, "revision") > encryption.revision
