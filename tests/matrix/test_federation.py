"""One server's trouble stays there."""

import asyncio

import pytest

from cluesome_adapters.matrix import devices, direct_rooms
from tests.matrix.venue import Venue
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
    monkeypatch.setattr(direct_rooms, "CREATE_SECONDS", 2)
    (ada,) = await venue.players("Ada")
    (bo,) = await venue.players("Bo", server=federation.remote)
    async with venue.running() as link:
        federation.to_remote.hung = "/_matrix/federation/v2/invite/"
        people = {person.name: person for person in link.rooms[venue.room]}
        venue.adapter.seat(venue.room, [people["Bo"], people["Ada"]])
        await until(lambda: ada.direct_id, 20)
        await venue.tell(bo, "okra")
        assert len(await venue.bot_rooms()) == 3
        federation.reset()
        await bo.expect("okra", private=True)
    assert await venue.bot_rooms() == {venue.room_id, ada.direct_id, bo.direct_id}
