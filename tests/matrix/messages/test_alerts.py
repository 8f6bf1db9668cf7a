"""What makes a phone sound, by the word of Synapse's default push rules."""

import pytest

from cluesome_chat.adapter import Span
from tests.support.link import message

pytestmark = pytest.mark.server


@pytest.mark.parametrize("encrypted", [True, False])
async def test_only_a_message_with_alerts_is_pushed(venue, encrypted):
    venue.network.encrypted = encrypted
    venue.room = await venue.network.room()
    (ada,) = await venue.players("Ada")
    name, alerts = Span("mention", "Ada", ada.user_id), (ada.user_id,)

    async def pushed():
        notifications = (await ada.account.call("GET", "notifications"))["notifications"]
        return [each for each in notifications if each["event"]["type"] != "m.room.member"]

    async with venue.running() as link:
        await venue.exchange(link, ada)
        for place in {"room": venue.room}, {"person": ada.user_id}:
            await venue.adapter.send(message(name, " scores", notify=True, **place))
            await venue.adapter.send(message("Answer now", alerts=alerts, **place))
        await ada.expect("Answer now", private=True)
    assert sorted(each["room_id"] for each in await pushed()) == sorted(
        [ada.room_id, ada.direct_id]
    )
    calls = [content["body"] for content in ada.contents if content["m.mentions"]]
    assert calls == ["Answer now"] * 2
