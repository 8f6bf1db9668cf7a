"""One server's trouble stays there."""

import asyncio

import pytest

from cluesome_adapters.matrix.crypto import devices
from cluesome_adapters.matrix.direct import inviting
from tests.matrix.venue import Venue, texts
from tests.support.clients import until
from tests.support.federation import EVENTS, EVERYTHING

pytestmark = pytest.mark.server


@pytest.fixture
async def venue(federation, tmp_path):
    async with federation.network() as network, Venue(network, tmp_path) as opened:
        yield opened


async def test_events_wait_at_a_proxy_in_either_direction(venue, federation):
    (bo,) = await venue.players("Bo", server=federation.remote)
    async with venue.running() as link:
        await venue.exchange(link, bo)
        federation.to_home.hung = federation.to_remote.hung = EVENTS
        await bo.say("coming")
        await venue.announce("going")
        await venue.adapter.ping()
        assert "coming" not in [heard.text for heard in link.messages]
        federation.to_home.hung = None
        await link.hears("coming")
        assert "going" not in bo.seen
        federation.to_remote.hung = None
        await bo.expect("going")


async def test_a_hanging_server_is_waited_for_once_and_catches_up(venue, federation, monkeypatch):
    (ada,) = await venue.players("Ada")
    (lurker,) = await venue.players("Lurker", server=federation.remote)
    async with venue.running() as link:
        federation.to_remote.hung = EVERYTHING
        # Synapse gives up after 30 seconds, so these limits hold even on a loaded machine.
        await asyncio.wait_for(venue.announce("first"), 20)
        monkeypatch.setattr(devices, "WAIT_SECONDS", 600)
        await asyncio.wait_for(venue.announce("second"), 20)
        await ada.expect("first")
        await venue.exchange(link, ada)
        federation.reset()
        await lurker.expect("first")
        await lurker.expect("second")


async def test_a_stuck_invite_makes_one_room_and_holds_up_nobody(venue, federation, monkeypatch):
    monkeypatch.setattr(inviting, "INVITE_SECONDS", 2)
    (ada,) = await venue.players("Ada")
    (bo,) = await venue.players("Bo", server=federation.remote)
    async with venue.running() as link:
        federation.to_remote.hung = "/_matrix/federation/v2/invite/"
        venue.seat(link, "Bo", "Ada")
        await until(lambda: ada.direct_id, 20)
        await venue.tell(bo, "okra")
        assert len(await venue.bot_rooms()) == 3
        federation.reset()
        await bo.expect("okra", private=True)
    assert await venue.bot_rooms() == {venue.room_id, ada.direct_id, bo.direct_id}


async def test_what_a_remote_player_writes_before_the_bot_joins_is_heard_once(venue, federation):
    (bo,) = await venue.players("Bo", server=federation.remote)
    async with venue.running() as link:
        await bo.say("hello")
        await link.hears("hello")
        federation.to_remote.hung = "/_matrix/federation/v1/make_join/"
        direct = await bo.open_direct()
        for slip in "igloo", "tuba":
            await bo.send(direct, {"msgtype": "m.text", "body": slip})
        federation.reset()
        await link.hears("igloo")
        await link.hears("tuba")
        await bo.whisper("okra")
        await link.hears("okra")
    assert sorted(texts(link)) == ["hello", "igloo", "okra", "tuba"]


async def test_check_says_how_to_reach_a_remote_room_given_by_id(venue, federation):
    owner = venue.network.account("Bo", federation.remote)
    settings = {"preset": "public_chat", "room_version": "12"}
    room_id = (await owner.call("POST", "createRoom", settings))["room_id"]
    (failure,) = await venue.findings(ok=False, rooms=[room_id])
    assert "#address" in failure and f"invite {venue.bot}" in failure
    await owner.call("POST", f"rooms/{room_id}/invite", {"user_id": venue.bot})
    assert await venue.findings(ok=False, rooms=[room_id]) == []


async def test_the_server_is_found_from_the_user_and_trusted_through_ca_file(venue, federation):
    keys = {"homeserver": None, "ca_file": str(federation.folder / "ca.pem")}
    (ada,) = await venue.players("Ada")
    async with venue.running(**keys) as link:
        await venue.exchange(link, ada)
    reached = f"reached https://{federation.home.name} over verified TLS"
    assert reached in await venue.findings(ok=True, **keys)
    (failure,) = await venue.findings(ok=False, homeserver=None)
    assert "ca_file" in failure
