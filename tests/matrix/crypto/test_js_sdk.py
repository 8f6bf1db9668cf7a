"""The library under Element Web, set to exclude devices that are not cross-signed."""

import asyncio
import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.matrix.client.test_stored import restore
from tests.support.clients import until
from tests.support.link import message

pytestmark = pytest.mark.server

FOLDER = Path(__file__).parents[1] / "js"


@pytest.fixture
async def element(venue):
    if not (FOLDER / "node_modules" / ".package-lock.json").exists():
        flags = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts"]
        subprocess.run(["npm", "install", *flags], cwd=FOLDER, check=True, timeout=600)
    account = venue.network.account("Ada")
    await account.call("POST", f"join/{venue.room}")
    child = await asyncio.create_subprocess_exec(
        *("node", FOLDER / "player.js", account.url, account.user_id, account.device_id),
        env=os.environ | {"TOKEN": account.token},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    yield Element(account.user_id, child)
    if child.returncode is None:
        child.kill()
    await child.communicate()


class Element:
    def __init__(self, user_id, child):
        self.user_id, self._child = user_id, child

    def send(self, room_id, body, only_verified=False):
        order = {"room": room_id, "body": body, "onlyVerified": only_verified}
        self._child.stdin.write(json.dumps(order).encode() + b"\n")

    async def room_of(self, body):
        """Wait for a message. One that fails to decrypt is reported again if it later succeeds."""
        async with asyncio.timeout(60):
            while (report := json.loads(await self._child.stdout.readline()))["body"] != body:
                print(report)
        return report.get("room")


async def test_a_strict_client_and_a_released_device_read_each_other_across_a_restart(
    venue, element
):
    restore("1-session", venue.data)
    venue.store_token(await venue.network.bot_account.log_in(device_id="DEVICE"))
    await element.room_of("ready")
    for word in "lighthouse", "okra":
        async with venue.running() as link:
            await venue.announce(f"public {word}")
            assert await element.room_of(f"public {word}") == venue.room_id
            await venue.adapter.send(message(f"private {word}", person=element.user_id))
            direct = await element.room_of(f"private {word}")
            element.send(venue.room_id, f"said {word}")
            element.send(direct, f"whispered {word}")
            assert (await link.hears(f"said {word}")).room == venue.room
            assert (await link.hears(f"whispered {word}")).room is None
    assert await venue.devices() == {"DEVICE"}


async def test_someone_who_withholds_keys_is_told_which_setting_to_change(venue, element):
    await element.room_of("ready")
    async with venue.running() as link:
        await venue.announce("hello")
        await element.room_of("hello")
        element.send(venue.room_id, "zoo", only_verified=True)
        ((person, advice, room),) = await until(lambda: link.advice, 60)
    assert (person.id, room) == (element.user_id, venue.room)
    assert "verified users" in advice
