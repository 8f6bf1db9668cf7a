"""Synapse behind a proxy that imitates Continuwuity, Tuwunel and Dendrite.

The tests in tests/contract also run through it.
"""

import pytest

from cluesome_adapters.matrix.client.api import Homeserver
from cluesome_chat.adapter import Throttled
from tests.matrix.direct.test_inviting import eventually, has_rooms, invites
from tests.matrix.venue import Venue
from tests.support import quirks
from tests.support.quirks import Quirks

pytestmark = pytest.mark.server


@pytest.fixture
async def venue(federation, tmp_path):
    async with (
        federation.network() as network,
        Quirks(federation.home) as proxy,
        Venue(network, tmp_path) as opened,
    ):
        network.homeserver = proxy.url
        yield opened


async def test_quiet_rooms_are_known_after_a_restart_and_a_ping_is_not_held(venue, monkeypatch):
    monkeypatch.setattr(quirks, "EMPTY_SYNC_SECONDS", 600)
    (ada,) = await venue.players("Ada")
    for _ in range(2):
        async with venue.running() as link:
            await venue.exchange(link, ada)
            await venue.adapter.ping()
    assert await venue.bot_rooms() == {venue.room_id, ada.direct_id}


@pytest.mark.parametrize("may_create", [True, False])
async def test_an_invite_reaches_another_server_and_is_direct_if_a_room_can_be_made(
    venue, federation, monkeypatch, may_create
):
    async def limit_new_rooms(server, endpoint, *details, post=Homeserver.post):
        if endpoint == "createRoom" and not may_create:
            raise Throttled(60)
        return await post(server, endpoint, *details)

    bo = await venue.lurker("Bo", federation.remote)
    async with venue.running(spare_rooms=1) as link:
        spares = await has_rooms(venue, 1)
        monkeypatch.setattr(Homeserver, "post", limit_new_rooms)
        link.spent = 0
        venue.seat(link, "Bo")
        ((room_id, shown),) = (await eventually(lambda: invites(bo))).items()
        assert link.spent == 1
    assert shown["m.room.member"].get("is_direct", False) == may_create == (room_id not in spares)
    assert "four words" in shown["m.room.topic"]["topic"]
