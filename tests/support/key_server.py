"""A homeserver's key endpoints in memory, for encryption at any scale and with any timing."""

import asyncio
import json
from collections import defaultdict

from nio import Api
from nio.crypto import OlmAccount

from cluesome_adapters.matrix.client.ids import server_name
from cluesome_adapters.matrix.rooms.room import Room


def encrypted_room(room_id="!room", **settings):
    room = Room(room_id)
    room.apply({"type": "m.room.encryption", "state_key": "", "content": settings})
    return room


class KeyServer:
    def __init__(self):
        self.devices = defaultdict(dict)
        self.one_time_keys = defaultdict(dict)
        self.fallback_keys = {}
        self.mail = defaultdict(list)
        """To-device events, by user and device."""
        self.hanging = set()
        """A request that names a user on one of these servers waits until it is taken out."""
        self.failing = set()

    def add_silent_device(self, user, device_id, owner=None):
        """A device with real keys, which never reads its mail. They may name another `owner`."""
        account = OlmAccount()
        account.generate_one_time_keys(1)

        def signed(value):
            signature = account.sign(Api.to_canonical_json(value))
            return value | {"signatures": {user: {f"ed25519:{device_id}": signature}}}

        keys = {f"{kind}:{device_id}": key for kind, key in account.identity_keys.items()}
        identity = {"user_id": owner or user, "device_id": device_id, "keys": keys}
        self.devices[user][device_id] = signed(identity)
        for key_id, key in account.one_time_keys["curve25519"].items():
            self.one_time_keys[user, device_id][key_id] = signed({"key": key})


class Login:
    """Stands in for `Homeserver` on one device."""

    def __init__(self, server, user, device_id):
        self._server, self._user, self._device_id = server, user, device_id

    async def put(self, endpoint, body):
        for user, contents in body["messages"].items():
            for device_id, content in contents.items():
                event = {"type": "m.room.encrypted", "sender": self._user, "content": content}
                self._server.mail[user, device_id].append(event)

    async def post(self, endpoint, body, seconds=None):
        if endpoint == "keys/upload":
            return self._upload(body)
        ((field, wanted),) = body.items()
        servers = set(map(server_name, wanted))
        while servers & self._server.hanging:
            await asyncio.sleep(0.01)
        failed = servers & self._server.failing
        found = {
            user: self._server.devices[user] if field == "device_keys" else self._claim(user, ids)
            for user, ids in wanted.items()
            if server_name(user) not in failed
        }
        text = json.dumps({field: found, "failures": {name: {} for name in failed}})
        await asyncio.sleep(0)
        return json.loads(text)

    def _upload(self, body):
        server, own = self._server, (self._user, self._device_id)
        if "device_keys" in body:
            server.devices[self._user][self._device_id] = body["device_keys"]
        if "fallback_keys" in body:
            server.fallback_keys[own] = body["fallback_keys"]
        server.one_time_keys[own] |= body.get("one_time_keys", {})
        return {"one_time_key_counts": {"signed_curve25519": len(server.one_time_keys[own])}}

    def _claim(self, user, device_ids):
        stocks = {device: self._server.one_time_keys[user, device] for device in device_ids}
        return {device: dict([keys.popitem()]) for device, keys in stocks.items() if keys}
