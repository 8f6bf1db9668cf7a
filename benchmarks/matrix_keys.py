"""Sharing a room key: with a member's server hanging, and in a very large room."""

import asyncio
import time
from contextlib import closing

from benchmarks.report import Row, duration, within
from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.crypto.encryption import Encryption
from tests.matrix.venue import Venue
from tests.support.federation import EVERYTHING, Federation
from tests.support.key_server import KeyServer, Login, encrypted_room

BOT = "@bot:home"
DEVICES_EACH = 3


async def with_a_hanging_server(folder):
    """How long a first and a second message take to reach a player."""
    with Federation(folder).running() as federation:
        async with federation.network() as network, Venue(network, folder) as venue:
            (ada,) = await venue.players("Ada")
            await venue.players("Lurker", server=federation.remote)
            async with venue.running():
                federation.to_remote.hung = EVERYTHING
                seconds = []
                for word in "first", "second":
                    began = time.monotonic()
                    await venue.announce(word)
                    seconds.append((await ada.expect(word)).at - began)
    return seconds


async def first_message(folder, members):
    """The CPU time that it takes, and the longest that another task waits meanwhile."""
    server, users = KeyServer(), {f"@u{number}:home" for number in range(members)}
    for user in users:
        for number in range(DEVICES_EACH):
            server.add_silent_device(user, f"D{number}")
    with closing(Store()) as store:
        store.open(folder / str(members))
        keys = Encryption(Login(server, BOT, "BOT"), store, BOT, "BOT")
        cpu, stall = time.process_time(), 0
        writing = asyncio.create_task(keys.encrypt(encrypted_room(), users, {}))
        while not writing.done():
            began = time.monotonic()
            await asyncio.sleep(0.001)
            stall = max(stall, time.monotonic() - began)
        assert writing.result() and len(server.mail) == members * DEVICES_EACH
        return time.process_time() - cpu, stall


async def measure(folder, members=2000):
    first, second = await with_a_hanging_server(folder)
    half_cpu, _ = await first_message(folder, members // 2)
    cpu, stall = await first_message(folder, members)
    return [
        within("A member's server hangs: first message", first, 5)._replace(
            beside=f"second message: {duration(second)}"
        ),
        Row(
            f"{members:,} members: CPU for the first message",
            duration(cpu),
            f"{members // 2:,} members: {duration(half_cpu)}",
        ),
        within(f"{members:,} members: longest stall", stall, 0.2),
    ]
