import asyncio

import pytest

from cluesome_adapters.matrix.client.api import ApiError
from cluesome_adapters.matrix.rooms import joining
from tests.matrix.venue import Venue, texts, write
from tests.support.clients import until
from tests.support.matrix import MatrixNetwork

pytestmark = pytest.mark.server


async def test_a_direct_room_is_reused_after_a_restart_and_found_after_data_loss(venue):
    (ada,) = await venue.players("Ada")
    for folder in "data", "data", "empty":
        venue.data = venue.folder / folder
        async with venue.running() as link:
            await venue.exchange(link, ada)
        assert await venue.bot_rooms() == {venue.room_id, ada.direct_id}
    assert ada.nio.rooms[ada.direct_id].encrypted


async def test_a_seat_brings_a_direct_room_before_it_is_needed(venue):
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        venue.seat(link, "Ada")
        await until(lambda: ada.direct_id)
        await venue.exchange(link, ada)
    assert len(await venue.bot_rooms()) == 2


@pytest.mark.parametrize("encrypted", [True, False])
async def test_a_third_member_gets_no_secret(synapse, tmp_path, encrypted):
    async with Venue(MatrixNetwork(synapse, encrypted), tmp_path) as venue:
        ada, eve = await venue.players("Ada", "Eve")
        async with venue.running() as link:
            await ada.whisper("only in a room of my own can I invite anyone")
            await venue.exchange(link, ada)
            direct, third = f"rooms/{ada.direct_id}", {"user_id": eve.user_id}
            await ada.account.call("POST", f"{direct}/invite", third)
            await venue.tell(ada, "lighthouse")
            await eve.account.call("POST", f"{direct}/join")
            await venue.tell(ada, "okra")
            history = await eve.account.call("GET", f"{direct}/messages?dir=b&limit=2")
            assert [event["type"] for event in history["chunk"]] == ["m.room.member"] * 2
            person, advice, room = link.advice[0]
            assert (person.id, room) == (ada.user_id, venue.room)
            assert "Remove anyone else" in advice

            await eve.account.call("POST", f"{direct}/leave")
            await ada.expect("lighthouse\nokra", private=True)


async def test_what_is_written_before_the_bot_accepts_is_heard(venue):
    (ada,) = await venue.players("Ada")
    async with venue.running():
        pass
    await ada.send(await ada.open_direct(), {"msgtype": "m.text", "body": "igloo"})
    async with venue.running() as link:
        heard = await link.hears("igloo")
    assert (heard.room, heard.person.name, heard.person.rooms) == (None, "Ada", {venue.room})


async def test_a_join_that_outruns_its_invite_is_tried_again(plain_venue, monkeypatch):
    (ada,) = await plain_venue.players("Ada")

    async def refuse_once(*details):
        monkeypatch.undo()
        raise ApiError(403, {"error": "You are not invited to this room."})

    async with plain_venue.running() as link:
        monkeypatch.setattr(joining, "join", refuse_once)
        await write(ada.account, await ada.open_direct(), "igloo")
        await link.hears("igloo")


async def test_an_abandoned_direct_room_is_left_and_replaced(plain_venue):
    venue = plain_venue
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        await ada.whisper("hello")
        first = ada.direct_id
        await ada.account.call("POST", f"rooms/{first}/leave")
        await venue.exchange(link, ada)
        async with asyncio.timeout(30):
            while first in await venue.bot_rooms():
                await asyncio.sleep(0.1)
    assert await venue.bot_rooms() == {venue.room_id, ada.direct_id}


async def test_only_direct_invites_and_those_of_admins_are_accepted(plain_venue):
    venue = plain_venue
    stranger, admin = venue.network.account("Stranger"), venue.network.account("Admin")

    async def invite(account, **settings):
        reply = await account.call("POST", "createRoom", {"invite": [venue.bot]} | settings)
        return reply["room_id"]

    async with venue.running(admins=[admin.user_id]) as link:
        await invite(stranger, preset="public_chat")
        group = await invite(admin, preset="public_chat")
        await write(admin, group, "not a game room")
        direct = await invite(stranger, is_direct=True)
        await write(stranger, direct, "hello")
        assert (await link.hears("hello")).person.rooms == frozenset()
        assert texts(link) == ["hello"]
    assert await venue.bot_rooms() == {venue.room_id, group, direct}
