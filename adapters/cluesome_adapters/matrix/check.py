"""`check --connect`. It neither syncs nor changes keys, so a running bot is not disturbed."""

import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from cluesome_adapters.matrix.account.discovery import locate
from cluesome_adapters.matrix.account.login import REPLACED_DEVICE, TAKEN_DEVICE, log_in, resume
from cluesome_adapters.matrix.account.signing import FOREIGN_KEYS, NEEDS_PASSWORD, PublishedKeys
from cluesome_adapters.matrix.client.api import REQUEST_ERRORS, ApiError, Homeserver, path
from cluesome_adapters.matrix.client.ids import server_name
from cluesome_adapters.matrix.client.json_fields import tables, texts
from cluesome_adapters.matrix.client.settings import Settings
from cluesome_adapters.matrix.client.store import FILE, Damaged, peek, verify
from cluesome_adapters.matrix.crypto.olm import fingerprint_of
from cluesome_adapters.matrix.rooms.joining import explain, join, resolve
from cluesome_adapters.matrix.rooms.room import Room
from cluesome_chat.adapter import Fatal, Finding

_MOST_UPGRADES = 20
_OAUTH_METADATA = (
    "/_matrix/client/v1/auth_metadata",
    "/_matrix/client/unstable/org.matrix.msc2965/auth_metadata",
)
# How the Matrix Authentication Service marks the tokens that it gives to chat apps.
_SHORT_LIVED_PREFIX = "mat_"


async def check(settings: Settings, folder: Path) -> list[Finding]:
    findings = []
    try:
        verify(folder)
        async with contextlib.aclosing(Homeserver(settings.ca_file)) as server:
            async for finding in _Check(server, settings, folder).findings():
                findings.append(finding)
    except Fatal as error:
        findings.append(Finding(False, str(error)))
    except REQUEST_ERRORS as error:
        findings.append(Finding(False, f"the check was cut short: {error}. Try again."))
    return findings


class _Check:
    def __init__(self, server: Homeserver, settings: Settings, folder: Path) -> None:
        self._server, self._settings, self._folder = server, settings, folder
        self._user = settings.user

    async def findings(self) -> AsyncIterator[Finding]:
        server, settings, saved = self._server, self._settings, peek(self._folder, "login")
        try:
            await locate(server, settings, saved)
        except REQUEST_ERRORS as error:
            yield Finding(False, f"{error}. Check homeserver, and that the server is up.")
            return
        how = "over verified TLS" if server.url.startswith("https") else "without TLS"
        yield Finding(True, f"reached {server.url} {how}")
        device_id, has_expired = await resume(server, settings, saved)
        async with contextlib.nullcontext() if device_id else self._temporary_login():
            yield await self._check_account()
            for name in settings.rooms:
                yield await self._check_room(name)
            if has_expired:
                device_id = peek(self._folder, "device").get("id", "")
            published = await PublishedKeys.fetch(server, self._user)
            yield self._check_device(published, device_id)
            yield await self._check_signing(published, device_id)

    @contextlib.asynccontextmanager
    async def _temporary_login(self) -> AsyncIterator[None]:
        token = self._server.token
        await log_in(self._server, self._settings)
        try:
            yield
        finally:
            with contextlib.suppress(*REQUEST_ERRORS):
                await self._server.post("logout", {})
            self._server.token = token

    async def _check_account(self) -> Finding:
        if await self._is_suspended():
            return Finding(
                False,
                f"{self._user} is suspended and cannot speak. Ask the server's admin to lift that.",
            )
        if self._server.token.startswith(_SHORT_LIVED_PREFIX) and not self._settings.password:
            return Finding(
                False,
                "the access token is a chat app's, and expires within minutes. Give the password, "
                "or a token from mas-cli manage issue-compatibility-token.",
            )
        return Finding(True, f"logged in as {self._user}")

    async def _is_suspended(self) -> bool:
        # A suspended account may join nothing. With no such room, asking leaves no trace.
        try:
            await self._server.post(path("join", f"!none:{server_name(self._user)}"), {})
        except ApiError as refusal:
            return refusal.is_suspension
        return False

    async def _check_room(self, name: str) -> Finding:
        try:
            room = await self._enter(name)
        except REQUEST_ERRORS as error:
            return Finding(False, f"cannot join {name}: {explain(error, self._user, name)}")
        if room.is_space:
            return Finding(False, f"{name} is a space, which has no chat. Give one of its rooms.")
        if not room.may_speak(self._user):
            return Finding(
                False, f"{self._user} may not speak in {name}. Raise its power level there."
            )
        return Finding(True, f"joined {name}, which is {'' if room.encrypted else 'not '}encrypted")

    async def _enter(self, name: str) -> Room:
        """Join the room and read its state. Only a join shows whether the bot is let in."""
        joined = texts(await self._server.get("joined_rooms"), "joined_rooms")
        room_id, servers = peek(self._folder, "room").get(name) or (name, [])
        if name.startswith("#"):
            room_id, servers = await resolve(self._server, name)
        for _ in range(_MOST_UPGRADES):
            if room_id not in joined:
                await join(self._server, room_id, servers)
            room = Room(room_id)
            for event in tables(await self._server.get(path("rooms", room_id, "state")), "items"):
                room.apply(event)
            if not room.successor:
                return room
            room_id, servers = room.successor
        raise ConnectionError("its upgrades go round in a circle")

    def _check_device(self, published: PublishedKeys, device_id: str) -> Finding:
        fingerprint, stored = published.fingerprint(device_id), peek(self._folder, "device")
        if fingerprint and stored.get("id") == device_id:
            try:
                is_ours = fingerprint == fingerprint_of(stored["account"])
            except ValueError:
                raise Damaged(self._folder / FILE, "the device's keys cannot be read") from None
            if not is_ours:
                return Finding(False, REPLACED_DEVICE.format(device_id))
            return Finding(True, f"encryption is set up, on device {device_id}")
        if fingerprint and not self._settings.password:
            return Finding(False, TAKEN_DEVICE)
        return Finding(True, "encryption will be set up when the bot starts")

    async def _check_signing(self, published: PublishedKeys, device_id: str) -> Finding:
        if published.is_signed(device_id):
            return Finding(True, "the bot's device is cross-signed")
        if not published.is_foreign(peek(self._folder, "seed")):
            return Finding(True, "the bot will cross-sign its device when it starts")
        if not self._settings.replace_cross_signing:
            return Finding(False, f"{self._user} {FOREIGN_KEYS}")
        if await self._uses_oauth():
            return Finding(
                False,
                "replacing the cross-signing keys takes approval in a browser. "
                "Start the bot, and open the address that it logs.",
            )
        if not self._settings.password:
            return Finding(False, NEEDS_PASSWORD)
        # A stored token may have outlived the password.
        async with self._temporary_login():
            return Finding(True, "the bot will replace the cross-signing keys when it starts")

    async def _uses_oauth(self) -> bool:
        for endpoint in _OAUTH_METADATA:
            with contextlib.suppress(*REQUEST_ERRORS):
                await self._server.get(endpoint)
                return True
        return False
