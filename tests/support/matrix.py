"""A Synapse on loopback, and people who talk to the bot through it."""

import asyncio
import base64
import functools
import hmac
import json
import logging
import os
import sys
import time
import urllib.request
import uuid
from typing import NamedTuple
from urllib.parse import quote

import aiohttp
import nio
from nio.store import SqliteMemoryStore

from tests.support.clients import Client, until
from tests.support.processes import Process, fill_config, free_port

PASSWORD = "correct horse battery"
ENCRYPTION = {"type": "m.room.encryption", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}
OUTAGES = (OSError, aiohttp.ClientError)
# Logging every request would cost Synapse time that the tests need.
LOG_CONFIG = {
    "version": 1,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"level": "WARNING", "handlers": ["console"]},
}

for chatty in "nio", "peewee":
    logging.getLogger(chatty).setLevel(logging.CRITICAL + 1)


def unique(prefix):
    return f"{prefix}{uuid.uuid4().hex[:10]}"


class Account(NamedTuple):
    """A login, for plain requests that need no encryption."""

    url: str
    user_id: str = ""
    device_id: str = ""
    token: str = ""

    def request(self, method, path, body=None):
        """A path that does not start with a slash is under the client API."""
        path = path if path.startswith("/") else f"/_matrix/client/v3/{path}"
        request = urllib.request.Request(
            self.url + quote(path, safe="/?=&"),
            None if method == "GET" else json.dumps(body or {}).encode(),
            {"Authorization": f"Bearer {self.token}"} if self.token else {},
            method=method,
        )
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(request, timeout=60) as response:
            return json.load(response)

    async def log_in(self, **fields):
        """Log in again by password, and return the new token."""
        identifier = {"type": "m.id.user", "user": self.user_id}
        body = {"type": "m.login.password", "identifier": identifier, "password": PASSWORD}
        return (await Account(self.url).call("POST", "login", body | fields))["access_token"]

    async def call(self, method, path, body=None):
        return await asyncio.to_thread(self.request, method, path, body)


class Synapse(Process):
    def __init__(self, folder, stock_limits=False):
        folder.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "synapse.app.homeserver", "-c", "homeserver.yaml"]
        super().__init__(folder, command, free_port())
        self.url = f"http://127.0.0.1:{self.port}"
        self.name, self.stock_limits = "localhost", stock_limits
        config = fill_config("synapse.yaml", PORT=self.port)
        (folder / "homeserver.yaml").write_text(
            config.partition("# Cut from here")[0] if stock_limits else config
        )
        (folder / "log.yaml").write_text(json.dumps(LOG_CONFIG))
        seed = base64.b64encode(os.urandom(32)).decode().rstrip("=")
        (folder / "signing.key").write_text(f"ed25519 a_test {seed}\n")

    def register(self, name, admin=False):
        """A new account with this display name."""
        path, username = "/_synapse/admin/v1/register", unique("admin" if admin else "u")
        nonce = Account(self.url).request("GET", path)["nonce"]
        signed = "\0".join([nonce, username, PASSWORD, "admin" if admin else "notadmin"])
        mac = hmac.new(b"test-only", signed.encode(), "sha1").hexdigest()
        body = {"username": username, "password": PASSWORD, "displayname": name, "admin": admin}
        reply = Account(self.url).request("POST", path, body | {"nonce": nonce, "mac": mac})
        return Account(self.url, reply["user_id"], reply["device_id"], reply["access_token"])

    @functools.cached_property
    def admin(self):
        return self.register("Admin", admin=True)

    def override_ratelimit(self, user_id):
        limits = {"messages_per_second": 0, "burst_count": 0}
        self.admin.request("POST", f"/_synapse/admin/v1/users/{user_id}/override_ratelimit", limits)


class MatrixNetwork:
    """One bot account on a Synapse, with its rooms and players."""

    def __init__(self, synapse, encrypted=True):
        self.server, self.encrypted = synapse, encrypted
        self.homeserver = synapse.url
        """The address that the bot is given."""
        self.bot_account = synapse.register("Cluesome")
        self.bot = self.bot_account.user_id
        self.owner = self.account("Owner")
        self.room_ids = {}
        self._clients = []

    def account(self, name, server=None):
        """A person whom their server, which is the bot's by default, never throttles."""
        server = server or self.server
        account = server.register(name)
        if server.stock_limits:
            server.override_ratelimit(account.user_id)
        return account

    async def room(self, **settings):
        name = unique("game")
        body = {
            "preset": "public_chat",
            "room_alias_name": name,
            "initial_state": [ENCRYPTION] if self.encrypted else [],
        }
        reply = await self.owner.call("POST", "createRoom", body | settings)
        alias = f"#{name}:{self.server.name}"
        self.room_ids[alias] = reply["room_id"]
        return alias

    def connection(self, room, **keys):
        return {
            "adapter": "matrix",
            "homeserver": self.homeserver,
            "user": self.bot,
            "password": PASSWORD,
            "rooms": [room],
            "spare_rooms": 0,  # Making twenty would cost each test seconds.
        } | keys

    async def clients(self, names, room, server=None):
        clients = [MatrixClient(name, self, server or self.server) for name in names]
        self._clients += clients
        for client in clients:
            await client.connect(room)
        return clients

    async def close(self):
        await asyncio.gather(*(client.close() for client in self._clients))


class MatrixClient(Client):
    """A player. To spare the CPU it syncs, and shares keys, with nobody but the bot."""

    def __init__(self, name, network, server):
        super().__init__(name)
        self.network, self.server = network, server
        self.room_id = self.direct_id = self.nio = self._listening = None
        self.contents = []
        """The content of each message from the bot, in step with `lines`."""
        self._event_ids = set()
        self._undecrypted = []
        self._patient_until = 0
        """After `!join`, it waits a while for the bot's invite before it opens a chat itself."""
        self._opening, self._keys = asyncio.Lock(), asyncio.Lock()

    async def connect(self, room):
        self.account = await asyncio.to_thread(self.network.account, self.name, self.server)
        self.user_id = self.account.user_id
        config = nio.AsyncClientConfig(
            store=SqliteMemoryStore, encryption_enabled=self.network.encrypted, max_timeouts=0
        )
        self.nio = nio.AsyncClient(self.server.url, config=config)
        self.nio.restore_login(self.user_id, self.account.device_id, self.account.token)
        await self._exchange_keys()
        self.room_id = (await self.account.call("POST", f"join/{room}"))["room_id"]
        while self.room_id not in self.nio.rooms:
            await self._sync()
        self._listening = asyncio.create_task(self._listen())

    async def say(self, text):
        if text == "!join":
            self._patient_until = time.monotonic() + 15
        return await self.send(self.room_id, {"msgtype": "m.text", "body": text})

    async def whisper(self, text):
        async with self._opening:
            await until(lambda: self.direct_id or time.monotonic() > self._patient_until)
            if self.direct_id is None:
                await self.open_direct()
            room_id, bot = self.direct_id, self.network.bot
            await until(
                lambda: (
                    (room := self.nio.rooms.get(room_id))
                    and bot in room.users.keys() - room.invited_users.keys()
                ),
                300,
                lambda: f"{self.name}: the bot did not join the direct room",
            )
        return await self.send(room_id, {"msgtype": "m.text", "body": text})

    async def open_direct(self):
        """Invite the bot to a new direct room, without waiting for it to come."""
        reply = await self._retry(
            lambda: self.nio.room_create(
                is_direct=True,
                preset=nio.RoomPreset.trusted_private_chat,
                invite=[self.network.bot],
                initial_state=[ENCRYPTION] if self.network.encrypted else [],
            )
        )
        self.direct_id = reply.room_id
        return reply.room_id

    async def send(self, room_id, content, kind="m.room.message"):
        room = await until(lambda: self.nio.rooms.get(room_id))
        transaction = unique("t")

        async def attempt():
            # Else nio fetches every member, and opens a session with each.
            room.members_synced = True
            if room.encrypted and self.nio.olm:
                room.add_member(self.network.bot, None, None)
                if not any(self.nio.device_store.active_user_devices(self.network.bot)):
                    self.nio.olm.add_changed_users({self.network.bot})
                await self._exchange_keys()
            return await self.nio.room_send(
                room_id, kind, content, transaction, ignore_unverified_devices=True
            )

        return (await self._retry(attempt)).event_id

    async def close(self):
        listening, self._listening = self._listening, None
        try:
            if listening and not listening.cancel():
                listening.result()
        finally:
            await asyncio.gather(*filter(None, [listening]), return_exceptions=True)
            if self.nio:
                await self.nio.close()

    async def _retry(self, request, passing=()):
        """Repeat a request through outages, and through refusals with a `passing` status."""
        deadline = time.monotonic() + 120
        while True:
            try:
                reply = await request()
            except OUTAGES as error:
                reply = error
            else:
                if not isinstance(reply, nio.ErrorResponse):
                    return reply
                status = reply.transport_response.status
                assert status >= 500 or status in passing, f"{self.name}: {reply}"
            assert time.monotonic() < deadline, f"{self.name}: {reply!r}"
            await asyncio.sleep(0.3)

    async def _exchange_keys(self):
        async with self._keys:
            if self.nio.should_upload_keys:
                await self._retry(self.nio.keys_upload)
            if self.nio.should_query_keys:
                await self._retry(self.nio.keys_query)

    async def _sync(self):
        nothing = {"not_types": ["*"]}
        senders = [self.network.bot, self.network.owner.user_id, self.user_id]
        wanted = {
            "presence": nothing,
            "account_data": nothing,
            "room": {
                "state": {"senders": senders},
                "timeline": {"senders": senders, "limit": 200},
                "ephemeral": nothing,
                "account_data": nothing,
            },
        }
        return await self._retry(lambda: self.nio.sync(30_000, wanted))

    async def _listen(self):
        while True:
            rooms = (await self._sync()).rooms
            events = [
                (event, room_id)
                for room_id, room in rooms.join.items()
                for event in room.timeline.events
            ]
            events += self._undecrypted
            self._undecrypted = []
            for event, room_id in sorted(events, key=lambda pair: pair[0].server_timestamp):
                self._read_event(event, room_id)
            for room_id in rooms.invite:
                if self.nio.invited_rooms[room_id].inviter == self.network.bot:
                    self.direct_id = room_id
                    # An invite reaches another server a moment before its own has stored it.
                    await self._retry(functools.partial(self.nio.join, room_id), passing=[403])

    def _read_event(self, event, room_id):
        is_message = isinstance(event, nio.RoomMessage | nio.MegolmEvent)
        if not is_message or event.sender != self.network.bot or event.event_id in self._event_ids:
            return
        if isinstance(event, nio.MegolmEvent):
            try:
                event = self.nio.decrypt_event(event)
            except nio.EncryptionError:  # Like a real client, it tries again when keys come.
                self._undecrypted.append((event, room_id))
                return
        self._event_ids.add(event.event_id)
        assert event.decrypted or not self.network.encrypted
        self.contents.append(event.source["content"])
        self.receive(event.body, room_id != self.room_id)
