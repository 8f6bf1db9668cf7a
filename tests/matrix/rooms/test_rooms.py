import asyncio
import contextlib

import pytest

from tests.matrix.venue import texts, write
from tests.support.clients import until
from tests.support.link import RecordingLink

pytestmark = pytest.mark.server


async def test_a_kick_parts_the_room_until_the_bot_is_back(plain_venue):
    venue = plain_venue
    room, bot = f"rooms/{venue.room_id}", {"user_id": venue.bot}
    async with venue.running() as link:
        await venue.owner.call("POST", f"{room}/ban", bot)
        await until(lambda: not link.rooms)
        await write(venue.owner, venue.room_id, "behind its back")
        await venue.owner.call("POST", f"{room}/unban", bot)
        await until(lambda: link.rooms)
        await write(venue.owner, venue.room_id, "welcome back")
        await link.hears("welcome back")
        assert texts(link) == ["welcome back"]
        assert link.sightings == []


async def test_a_room_in_which_the_bot_is_muted_counts_as_parted(plain_venue, caplog):
    venue = plain_venue
    endpoint = f"rooms/{venue.room_id}/state/m.room.power_levels"
    levels = await venue.owner.call("GET", endpoint)
    async with venue.running() as link:
        await venue.owner.call("PUT", endpoint, levels | {"events_default": 50})
        await until(lambda: not link.rooms and "raise the power level" in caplog.text)
        await venue.owner.call("PUT", endpoint, levels)
        await until(lambda: link.rooms)
        await write(venue.owner, venue.room_id, "speak up")
        await link.hears("speak up")
    assert "removed from" not in caplog.text


@pytest.mark.parametrize("by_id", [False, True])
async def test_an_upgrade_is_followed_under_the_configured_name(plain_venue, by_id):
    venue = plain_venue
    name = venue.room_id if by_id else venue.room
    async with venue.running(rooms=[name]) as link:
        before = link.rooms[name]
        upgrade = f"rooms/{venue.room_id}/upgrade"
        new_id = (await venue.owner.call("POST", upgrade, {"new_version": "12"}))[
            "replacement_room"
        ]
        await until(lambda: link.rooms.get(name, before) is not before)
    await write(venue.owner, new_id, "new room")
    async with venue.running(rooms=[name]) as link:
        assert (await link.hears("new room")).room == name


async def test_rooms_that_cannot_be_joined_are_named_while_the_rest_go_on(plain_venue, caplog):
    venue = plain_venue
    closed = await venue.network.room(preset="private_chat")
    adapter = venue.build(rooms=["#nowhere:localhost", closed, venue.room])
    link = RecordingLink(venue.data)
    task = asyncio.create_task(adapter.run(link))
    try:
        await until(lambda: "cannot join #nowhere:localhost" in caplog.text)
        await until(lambda: f"cannot join {closed}" in caplog.text and link.rooms)
        assert list(link.rooms) == [venue.room]
        assert f"Invite {venue.bot}" in caplog.text
        invite = f"rooms/{venue.network.room_ids[closed]}/invite"
        await venue.owner.call("POST", invite, {"user_id": venue.bot})
        await until(lambda: closed in link.rooms)
    finally:
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task
