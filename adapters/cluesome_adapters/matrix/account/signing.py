"""Cross-signing the bot's own device, which nio does not do.

Clients flag the messages of an unsigned device, and strict ones exchange no keys with it.
"""

import base64
import json
import logging
import secrets

from Crypto.Signature import eddsa

from cluesome_adapters.matrix.client.api import ApiError, Homeserver
from cluesome_adapters.matrix.client.json_fields import Json, table, text
from cluesome_adapters.matrix.client.settings import Settings
from cluesome_adapters.matrix.client.store import Store

log = logging.getLogger(__name__)

USAGES = ("master", "self_signing", "user_signing")
FOREIGN_KEYS = (
    "has cross-signing keys that this bot did not make, so strict clients will not talk to it. "
    "To replace them, set replace_cross_signing = true."
)
NEEDS_PASSWORD = "replacing the cross-signing keys takes the account's password. Give it."


class PublishedKeys:
    """What the server shows everyone of the bot's account."""

    def __init__(self, user: str, reply: Json) -> None:
        self._user, self._reply = user, reply

    @classmethod
    async def fetch(cls, server: Homeserver, user: str) -> "PublishedKeys":
        return cls(user, await server.post("keys/query", {"device_keys": {user: []}}))

    def device(self, device_id: str) -> Json:
        return table(self._reply, "device_keys", self._user, device_id)

    def fingerprint(self, device_id: str) -> str:
        return text(self.device(device_id), "keys", f"ed25519:{device_id}")

    def key(self, usage: str) -> str:
        keys = table(self._reply, f"{usage}_keys", self._user, "keys")
        return text(next(iter(keys.values()), ""))

    def is_signed(self, device_id: str) -> bool:
        signatures = table(self.device(device_id), "signatures", self._user)
        return f"ed25519:{self.key('self_signing')}" in signatures

    def is_foreign(self, seeds: dict[str, str]) -> bool:
        return self.key("master") not in ("", seeds and public_key(seeds["master"]))


async def cross_sign(server: Homeserver, store: Store, settings: Settings, device_id: str) -> None:
    user = settings.user
    published = await PublishedKeys.fetch(server, user)
    if published.is_signed(device_id):
        return
    seeds = store.all("seed") or {usage: secrets.token_hex(32) for usage in USAGES}
    if published.is_foreign(seeds) and not settings.replace_cross_signing:
        log.warning("%s %s", user, FOREIGN_KEYS)
        return
    for usage, seed in seeds.items():
        store.put("seed", usage, seed)
    store.commit()
    try:
        if published.key("self_signing") != public_key(seeds["self_signing"]):
            await _upload_identity(server, settings, seeds)
        device = _signed(published.device(device_id), user, seeds["self_signing"])
        reply = await server.post("keys/signatures/upload", {user: {device_id: device}})
        if failure := table(reply, "failures", user, device_id):
            raise ApiError(200, failure)
    except ApiError as refusal:
        cause = _explain(refusal, settings)
        log.warning("cannot cross-sign %s, so strict clients will not talk to it: %s", user, cause)
    else:
        log.info("cross-signed device %s of %s", device_id, user)


def password_proof(settings: Settings) -> Json:
    identifier = {"type": "m.id.user", "user": settings.user}
    return {"type": "m.login.password", "identifier": identifier, "password": settings.password}


async def _upload_identity(server: Homeserver, settings: Settings, seeds: dict[str, str]) -> None:
    keys = {}
    for usage, seed in seeds.items():
        public = public_key(seed)
        key = {"user_id": settings.user, "usage": [usage], "keys": {f"ed25519:{public}": public}}
        keys[f"{usage}_key"] = _signed(key, settings.user, seeds["master"])
    try:
        await server.post("keys/device_signing/upload", keys)
    except ApiError as refusal:
        if refusal.status != 401 or _approval_url(refusal) or not settings.password:
            raise
        proof = password_proof(settings) | {"session": text(refusal.reply, "session")}
        await server.post("keys/device_signing/upload", keys | {"auth": proof})


def _approval_url(refusal: ApiError) -> str:
    """Where an OAuth server, such as the Matrix Authentication Service, lets keys be replaced."""
    stages = table(refusal.reply, "params")
    return text(stages, "m.oauth", "url") or text(stages, "org.matrix.cross_signing_reset", "url")


def _explain(refusal: ApiError, settings: Settings) -> str:
    if url := _approval_url(refusal):
        return f"open {url} as the bot's account, approve the reset, and restart the bot at once."
    if refusal.status == 401 and not settings.password:
        return NEEDS_PASSWORD
    return f"{refusal}."


def public_key(seed: str) -> str:
    key = eddsa.import_private_key(bytes.fromhex(seed))
    return _base64(key.public_key().export_key(format="raw"))


def _signed(value: Json, user: str, seed: str) -> Json:
    bare = {key: item for key, item in value.items() if key not in ("signatures", "unsigned")}
    canonical = json.dumps(bare, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    signer = eddsa.new(eddsa.import_private_key(bytes.fromhex(seed)), "rfc8032")
    signature = _base64(signer.sign(canonical.encode()))
    return bare | {"signatures": {user: {f"ed25519:{public_key(seed)}": signature}}}


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode().rstrip("=")
