"""`check --connect`. It neither syncs nor loads keys, so a running bot is not disturbed."""

import contextlib
from pathlib import Path

from cluesome_adapters.matrix.api import REQUEST_ERRORS, Homeserver, Refused, path
from cluesome_adapters.matrix.joining import explain, join, resolve
from cluesome_adapters.matrix.json_fields import texts
from cluesome_adapters.matrix.login import TAKEN_DEVICE, log_in, resume
from cluesome_adapters.matrix.room import STATE_TYPES, Room
from cluesome_adapters.matrix.settings import Settings
from cluesome_adapters.matrix.signing import FOREIGN_KEYS, PublishedKeys
from cluesome_adapters.matrix.store import peek
from cluesome_chat.adapter import Fatal, Finding


async def check(settings: Settings, folder: Path) -> list[Finding]:
    findings = []
    async with contextlib.aclosing(Homeserver(settings.homeserver)) as server:
        try:
            await server.get("login")
        except REQUEST_ERRORS as error:
            return [Finding(False, f"{error}. Check homeserver, and that the server is up.")]
        how = "over verified TLS" if server.url.startswith("https") else "without TLS"
        findings.append(Finding(True, f"reached {server.url} {how}"))
        own_device = visiting_device = ""
        try:
            own_device = await resume(server, settings, peek(folder, "login"))
            visiting_device = "" if own_device else await log_in(server, settings)
            findings.append(Finding(True, f"logged in as {settings.user}"))
            for name in settings.rooms:
                findings.append(await _check_room(server, settings.user, name, folder))
            findings += await _check_keys(server, settings, own_device, folder)
        except Fatal as error:
            findings.append(Finding(False, str(error)))
        except REQUEST_ERRORS as error:
            findings.append(Finding(False, f"the check was cut short: {error}. Try again."))
        finally:
            if visiting_device:
                with contextlib.suppress(*REQUEST_ERRORS):
                    await server.post("logout", {})
    return findings


async def _check_room(server: Homeserver, user: str, name: str, folder: Path) -> Finding:
    try:
        joined = texts(await server.get("joined_rooms"), "joined_rooms")
        room_id, servers = peek(folder, "room").get(name) or (name, [])
        if name.startswith("#"):
            room_id, servers = await resolve(server, name)
        # Only a join shows whether the bot is let in, and it would join on starting anyway.
        if room_id not in joined:
            await join(server, room_id, servers)
        room = await _fetch_room(server, room_id)
    except REQUEST_ERRORS as error:
        return Finding(False, f"cannot join {name}: {explain(error, user, name)}")
    if room.successor:
        return Finding(True, f"{name} was upgraded, and the bot will follow it")
    if not room.may_speak(user):
        return Finding(False, f"{user} may not speak in {name}. Raise its power level there.")
    return Finding(True, f"joined {name}, which is {'' if room.encrypted else 'not '}encrypted")


async def _fetch_room(server: Homeserver, room_id: str) -> Room:
    room = Room(room_id)
    for kind in STATE_TYPES:
        with contextlib.suppress(Refused):
            content = await server.get(path("rooms", room_id, "state", kind, ""))
            room.apply({"type": kind, "state_key": "", "content": content})
    return room


async def _check_keys(
    server: Homeserver, settings: Settings, device_id: str, folder: Path
) -> list[Finding]:
    published = await PublishedKeys.fetch(server, settings.user)
    has_keys = bool(published.fingerprint(device_id))
    if has_keys and peek(folder, "device").get("id") == device_id:
        encryption = Finding(True, f"encryption is set up, on device {device_id}")
    elif has_keys and not settings.password:
        encryption = Finding(False, TAKEN_DEVICE)
    else:
        encryption = Finding(True, "encryption will be set up when the bot starts")
    if published.is_signed(device_id):
        signing = Finding(True, "the bot's device is cross-signed")
    elif not published.is_foreign(peek(folder, "seed")):
        signing = Finding(True, "the bot will cross-sign its device when it starts")
    elif settings.replace_cross_signing and settings.password:
        signing = Finding(True, "the bot will replace the cross-signing keys when it starts")
    else:
        signing = Finding(False, f"{settings.user} {FOREIGN_KEYS}")
    return [encryption, signing]
