"""Other people's devices: asking the server for them, and opening an Olm session with each.

Synapse holds such a request for 30 seconds if another server hangs, whatever timeout it is given.
So other servers are asked in the background, apart from each other and from the bot's own.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Collection, Iterable

from cluesome_adapters.matrix.client.api import REQUEST_ERRORS, Homeserver
from cluesome_adapters.matrix.client.ids import server_name
from cluesome_adapters.matrix.client.json_fields import Json, table
from cluesome_adapters.matrix.client.signal import Signal
from cluesome_adapters.matrix.client.store import Damaged, Store
from cluesome_adapters.matrix.crypto.olm import ONE_TIME_KEY, Device, Olm
from cluesome_common.backoff import Backoff

log = logging.getLogger(__name__)

WAIT_SECONDS = 3
"""How long a message waits for the keys of someone on another server."""
RETRY_SECONDS = 60
_REQUEST_SECONDS = 90
# Synapse answers ten key queries for a device at a time, and queues the rest.
_MOST_GROUPS = 6
_USERS_PER_REQUEST = 100


class Devices:
    def __init__(self, server: Homeserver, store: Store, olm: Olm) -> None:
        self._server, self._store, self._olm = server, store, olm
        self.answered = Signal()
        """Fires when a request to another server ends, or its back-off does."""
        self._devices: dict[str, list[Device]] = {}
        self._changes: Counter[str] = Counter()
        self._changes_when_asked: dict[str, int] = {}
        self._next_claim: dict[Device, float] = {}
        self._asking: dict[str, float] = {}
        """The servers now being asked, and until when each is worth waiting for."""
        self._failing: dict[str, Backoff] = {}
        """The servers that failed last time, and when each may be asked again."""
        self._tasks: set[asyncio.Task[None]] = set()

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def of(self, user: str) -> list[Device]:
        return self._devices.get(user, [])

    def note_change(self, user: str) -> None:
        self._changes[user] += 1

    def pending(self, users: Iterable[str]) -> list[str]:
        """Those whose devices are not up to date, or not all ready to be written to."""
        return [user for user in users if self._is_stale(user) or self._sessionless(user)]

    async def learn(self, users: Collection[str]) -> None:
        """Make these people's devices ready. Those on a slow server are left `pending`."""
        home = server_name(self._olm.user)
        remote = [user for user in users if server_name(user) != home]
        deadline = time.monotonic() + WAIT_SECONDS
        self._ask_in_background(self.pending(remote))
        await self._ask(self.pending(user for user in users if server_name(user) == home))
        while pending := self.pending(remote):
            self._ask_in_background(pending)
            expected = max(self._asking.get(server_name(user), 0) for user in pending)
            seconds = min(expected, deadline) - time.monotonic()
            if seconds <= 0:
                return
            await self.answered.after(self.answered.count, seconds)

    def _is_stale(self, user: str) -> bool:
        return self._changes_when_asked.get(user) != self._changes[user]

    def _sessionless(self, user: str) -> list[Device]:
        now = time.monotonic()
        return [
            device
            for device in self.of(user)
            if self._olm.needs_session(device) and self._next_claim.get(device, 0) <= now
        ]

    def _ask_in_background(self, users: list[str]) -> None:
        now = time.monotonic()
        idle = set(map(server_name, users)) - self._asking.keys()
        healthy = sorted(idle - self._failing.keys())
        failing = [name for name in idle.difference(healthy) if self._failing[name].ends_at <= now]
        self._asking |= dict.fromkeys(healthy, now + WAIT_SECONDS) | dict.fromkeys(failing, now)
        groups = [healthy[start::_MOST_GROUPS] for start in range(_MOST_GROUPS)] + [failing]
        for servers in map(set, filter(None, groups)):
            theirs = [user for user in users if server_name(user) in servers]
            task = asyncio.create_task(self._ask_servers(servers, theirs))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _ask_servers(self, servers: set[str], users: list[str]) -> None:
        try:
            failed = await self._ask(users)
        except REQUEST_ERRORS:
            failed = servers
        except Damaged:
            return  # The sync loop meets it at its next commit, and ends the connection.
        for name in servers:
            del self._asking[name]
            if name not in failed:
                self._failing.pop(name, None)
                continue
            if name not in self._failing:
                log.warning("cannot get keys from %s: its users cannot read the bot yet", name)
            pause = self._failing.setdefault(name, Backoff(RETRY_SECONDS)).next_pause()
            asyncio.get_running_loop().call_later(pause, self.answered.fire)
        self.answered.fire()

    async def _ask(self, users: list[str]) -> set[str]:
        """Fetch these users' devices and open Olm sessions. Return the servers that failed."""
        failed: set[str] = set()
        for start in range(0, len(users), _USERS_PER_REQUEST):
            some = users[start : start + _USERS_PER_REQUEST]
            failed |= await self._query(list(filter(self._is_stale, _outside(failed, some))))
            failed |= await self._claim(_outside(failed, some))
        return failed

    async def _query(self, users: list[str]) -> set[str]:
        if not users:
            return set()
        # Noted first, so that a change which comes while the request is out is not missed.
        changes = {user: self._changes[user] for user in users}
        request: Json = {"device_keys": {user: [] for user in users}}
        reply = await self._server.post("keys/query", request, _REQUEST_SECONDS)
        failed = set(table(reply, "failures"))
        for user in users:
            if server_name(user) not in failed:
                self._devices[user] = await self._verify(user, table(reply, "device_keys", user))
                self._changes_when_asked[user] = changes[user]
        return failed

    async def _verify(self, user: str, listed: Json) -> list[Device]:
        devices = []
        for device_id in listed:
            if device := self._olm.add_device(user, device_id, table(listed, device_id)):
                devices.append(device)
            await asyncio.sleep(0)  # A large room takes seconds, and other tables must go on.
        return devices

    async def _claim(self, users: list[str]) -> set[str]:
        devices = [device for user in users for device in self._sessionless(user)]
        if not devices:
            return set()
        wanted: Json = {}
        for device in devices:
            wanted.setdefault(device.user, {})[device.id] = ONE_TIME_KEY
        reply = await self._server.post("keys/claim", {"one_time_keys": wanted}, _REQUEST_SECONDS)
        failed = set(table(reply, "failures"))
        for device in devices:
            if server_name(device.user) not in failed and self._olm.needs_session(device):
                self._open_session(device, table(reply, "one_time_keys", device.user, device.id))
            await asyncio.sleep(0)
        self._store.commit()  # Else a large room's sessions would pile up for one long write.
        return failed

    def _open_session(self, device: Device, keys: Json) -> None:
        if not any(self._olm.open_session(device, table(keys, key_id)) for key_id in keys):
            log.info("device %r of %s has no usable key", device.id, device.user)
            self._next_claim[device] = time.monotonic() + RETRY_SECONDS


def _outside(servers: set[str], users: list[str]) -> list[str]:
    return [user for user in users if server_name(user) not in servers]
