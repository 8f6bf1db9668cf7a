"""Spare rooms, invites to them, and people who do not come."""

import asyncio
import re
from urllib.error import HTTPError
from urllib.parse import quote, unquote

import pytest

from cluesome_adapters.matrix.client.api import Homeserver
from cluesome_adapters.matrix.direct import inviting
from cluesome_chat.adapter import Span, Throttled
from tests.matrix.venue import Venue, write
from tests.support.clients import until
from tests.support.link import RecordingLink, message, running
from tests.support.matrix import MatrixNetwork

pytestmark = pytest.mark.server


async def eventually(ask):
    async with asyncio.timeout(60):
        while not (answer := await ask()):
            await asyncio.sleep(0.1)
    return answer


async def invites(account):
    """What each invite shows before it is accepted, by room and then by event type."""
    # A new filter each time, or Synapse would answer from its cache.
    uncached = f'{{"presence":{{"not_types":["{asyncio.get_running_loop().time()}"]}}}}'
    batch = await account.call("GET", f"sync?filter={uncached}")
    return {
        room_id: {event["type"]: event["content"] for event in news["invite_state"]["events"]}
        for room_id, news in batch.get("rooms", {}).get("invite", {}).items()
    }


async def has_rooms(venue, count):
    async def ask():
        rooms = await venue.bot_rooms() - {venue.room_id}
        return len(rooms) == count and rooms

    return await eventually(ask)


def reachable(link):
    return [(person.name, person.reachable) for person, _ in link.sightings]


async def test_spare_rooms_are_made_between_games_and_each_serves_one_person(venue):
    ada, bo = await venue.lurker("Ada"), await venue.lurker("Bo")
    async with venue.running(spare_rooms=2) as link:
        spares = await has_rooms(venue, 2)
        venue.seat(link, "Ada")
        (first,) = await eventually(lambda: invites(ada))
        await ada.call("POST", f"rooms/{first}/leave")
        await until(lambda: link.advice)
        assert reachable(link) == [("Ada", False)]
        advice = link.advice[0][1]
        assert advice.endswith(f"please open one: https://matrix.to/#/{venue.bot}")
        venue.seat(link, "Ada", "Bo")
        (second,) = await eventually(lambda: invites(bo))
        assert {first, second} == spares
        assert await has_rooms(venue, 1) == {second}
        assert await invites(ada) == {}

        venue.seat(link)
        restocked = await has_rooms(venue, 3)
        assert reachable(link)[-1] == ("Ada", True)
    venue.data = venue.folder / "empty"
    async with venue.running(spare_rooms=2) as link:
        await venue.adapter.ping()
        assert link.spent == 0
    assert await has_rooms(venue, 3) == restocked


async def test_a_subscriber_is_invited_ahead_and_once_with_the_welcome(venue):
    async def has_left(room_id):
        return room_id not in await venue.bot_rooms()

    ada = await venue.lurker("Ada")
    async with venue.running(spare_rooms=1):
        await has_rooms(venue, 1)
        venue.adapter.expect(ada.user_id)
        ((room_id, shown),) = (await eventually(lambda: invites(ada))).items()
        await ada.call("POST", f"rooms/{room_id}/leave")
        await eventually(lambda: has_left(room_id))
    invite, game = shown["m.room.member"], f"https://matrix.to/#/{quote(venue.room, safe=':')}"
    assert invite["is_direct"] and "m.room.encryption" in shown
    reason, topic = invite["reason"], shown["m.room.topic"]["topic"]
    assert "four words" in reason and "http" not in reason
    assert "four words" in topic and game in topic
    async with venue.running() as link:
        venue.adapter.expect(ada.user_id)
        await venue.adapter.ping()
        assert link.spent == 0


async def test_a_lost_invite_is_repeated_and_its_room_goes_to_nobody_else(plain_venue, monkeypatch):
    monkeypatch.setattr(inviting, "RETRY_SECONDS", 0.1)
    venue, put, lost = plain_venue, Homeserver.put, []
    ada, bo = await venue.lurker("Ada"), await venue.lurker("Bo")

    async def lose_adas_invites(server, endpoint, *details):
        if unquote(endpoint).endswith(ada.user_id):
            lost.append(unquote(endpoint).split("/")[1])
            raise ConnectionError("no answer")
        return await put(server, endpoint, *details)

    monkeypatch.setattr(Homeserver, "put", lose_adas_invites)
    async with venue.running(spare_rooms=1) as link:
        await has_rooms(venue, 1)
        venue.seat(link, "Ada")
        await until(lambda: len(lost) >= 2)
    monkeypatch.undo()
    async with venue.running() as link:
        venue.seat(link, "Bo", "Ada")
        (adas,) = await eventually(lambda: invites(ada))
        (bos,) = await eventually(lambda: invites(bo))
    assert set(lost) == {adas} != {bos}


async def test_a_player_who_ignores_the_invite_is_told_once_and_is_away_until_they_accept(
    plain_venue, monkeypatch
):
    monkeypatch.setattr(inviting, "ACCEPT_SECONDS", 0.2)
    venue = plain_venue
    ada = await venue.lurker("Ada")
    async with venue.running() as link:
        venue.seat(link, "Ada")
        await until(lambda: link.sightings)
        assert reachable(link) == [("Ada", False)]
        person, advice, room = link.advice[-1]
        assert "Accept my invite" in advice and room == venue.room
        assert advice.endswith(f"https://matrix.to/#/{venue.bot}") and "bridge" not in advice
    monkeypatch.setattr(inviting, "ACCEPT_SECONDS", 0)
    venue.adapter = venue.build()
    venue.adapter.seat(venue.room, [person])
    async with running(venue.adapter, venue.data) as link:
        assert venue.adapter.cost(message("held", person=ada.user_id)) == 0
        (room_id,) = await invites(ada)
        await ada.call("POST", f"join/{room_id}")
        await until(lambda: link.sightings)
        assert (reachable(link), link.advice) == ([("Ada", True)], [])
        assert venue.adapter.cost(message("sent", person=ada.user_id)) == 1


@pytest.mark.parametrize(
    ("encrypted", "kind"), [(False, "m.room.message"), (True, "m.room.encrypted")]
)
async def test_a_client_without_keys_is_heard_and_at_a_plain_table_can_read(
    synapse, tmp_path, encrypted, kind
):
    async with Venue(MatrixNetwork(synapse, encrypted), tmp_path) as venue:
        ada = await venue.lurker("Ada")
        async with venue.running() as link:
            venue.seat(link, "Ada")
            (room_id,) = await eventually(lambda: invites(ada))
            await ada.call("POST", f"join/{room_id}")
            await write(ada, room_id, "igloo")
            assert (await link.hears("igloo")).room is None
            await venue.tell(ada, "okra")
            (event,) = (await ada.call("GET", f"rooms/{room_id}/messages?dir=b&limit=1"))["chunk"]
            assert event["type"] == kind
            with pytest.raises(HTTPError, match="403"):
                await ada.call("POST", f"rooms/{room_id}/invite", {"user_id": venue.owner.user_id})


async def test_the_first_news_after_a_newcomer_sits_says_to_accept_the_invite(plain_venue):
    venue = plain_venue
    (bo,) = await venue.players("Bo")
    await venue.lurker("Ada")
    async with venue.running() as link:
        venue.seat(link, "Ada")
        for news in "Ada joined.", "Turn 1":
            await venue.announce(news)
        await bo.expect("^Ada joined.\nIf you are new here, accept my invite")
        await bo.expect("^Turn 1$")


async def test_the_room_is_told_to_accept_until_all_have(venue):
    ada, bo = await venue.players("Ada", "Bo")
    contact = Span("contact", "in private")
    async with venue.running() as link:
        venue.seat(link, "Ada")
        await venue.announce(contact)
        await ada.expect("^in private\nIf you are new here, accept my invite")
        venue.seat(link, "Ada", "Bo")
        for player in ada, bo:
            await venue.tell(player, "Pick")
            await player.expect("^Pick$", private=True)
        await venue.announce(contact)
        assert (await ada.expect("in private")).text == f"in private ({venue.bot})"


async def test_a_players_first_message_links_back_as_each_call_does(venue):
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        venue.seat(link, "Ada")
        for words, is_call in ("Got all 4", False), ("Your hand", False), ("Pick", True):
            await venue.adapter.send(message(words, person=ada.user_id, notify=is_call))
            await ada.expect(words, private=True)
    game = quote(venue.room, safe=":")
    assert [game in content["formatted_body"] for content in ada.contents] == [True, False, True]


async def test_a_newcomer_who_accepts_much_later_is_told_what_to_send_once(plain_venue):
    venue = plain_venue
    ada = await venue.lurker("Ada")

    async def messages():
        events = (await ada.call("GET", f"rooms/{room_id}/messages?dir=b"))["chunk"]
        return [event["content"] for event in events if event["type"] == "m.room.message"]

    async with venue.running() as link:
        venue.seat(link, "Ada")
        (room_id,) = await eventually(lambda: invites(ada))
    await ada.call("POST", f"join/{room_id}")
    for sends in 1, 0:
        async with venue.running() as link:
            venue.seat(link, "Ada")
            (welcome,) = await eventually(messages)
            await venue.adapter.ping()
            assert link.spent == sends
    assert welcome["body"].startswith("Send me four words")


async def test_all_that_a_newcomer_reads_is_in_their_tables_language(plain_venue, monkeypatch):
    def translate(link, sentence, *, room="", person=""):
        assert room == venue.room
        return re.sub(r"(?<![{\w])\w+", "ø", sentence)

    async def last_words():
        (event,) = (await ada.call("GET", f"rooms/{room_id}/messages?dir=b&limit=1"))["chunk"]
        return event["content"].get("formatted_body")

    venue = plain_venue
    monkeypatch.setattr(inviting, "ACCEPT_SECONDS", 0.2)
    monkeypatch.setattr(inviting, "QUIET_SECONDS", 0)
    (bo,) = await venue.players("Bo")
    ada = await venue.lurker("Ada")
    async with venue.running(spare_rooms=1) as link:
        await has_rooms(venue, 1)  # Its topic is in English, so Ada needs another.
        monkeypatch.setattr(RecordingLink, "translate", translate)
        venue.seat(link, "Ada")
        ((room_id, shown),) = (await eventually(lambda: invites(ada))).items()
        await venue.announce("1")
        await venue.announce(Span("contact", "2"))
        await until(lambda: link.sightings and len(bo.contents) == 2)
        await ada.call("POST", f"join/{room_id}")
        read = [await eventually(last_words), shown["m.room.topic"]["topic"], link.advice[-1][1]]
    for words in read + [content["body"] for content in bo.contents]:
        assert "ø" in words and not re.search(
            "[a-z]", re.sub(r"<a.*</a>|<br>|https:\S+", "", words)
        )


async def use_up_room_creations(account):
    made = 0
    async with asyncio.timeout(60):
        while made < 10:
            try:
                await account.call("POST", "createRoom")
                made += 1
            except HTTPError:  # Each also spends the rate limit for messages.
                await asyncio.sleep(0.5)


async def test_with_no_room_to_be_had_a_local_player_gets_a_link_at_once_and_others_later(
    stock_federation, tmp_path, monkeypatch
):
    monkeypatch.setattr(inviting, "ACCEPT_SECONDS", 10)
    async with stock_federation.network(False) as network, Venue(network, tmp_path) as venue:
        (ada,) = await venue.players("Ada")
        await venue.lurker("Bo", stock_federation.remote)
        async with venue.running() as link:
            await use_up_room_creations(network.bot_account)
            venue.seat(link, "Ada", "Bo")
            await venue.tell(ada, "lighthouse")
            await until(lambda: len(link.advice) == 3)
            links = [(person.name, "matrix.to" in words) for person, words, _ in link.advice]
            assert (sorted(links[:2]), links[2]) == ([("Ada", True), ("Bo", False)], ("Bo", True))
            assert link.sightings == []
            await ada.open_direct()
            await ada.expect("lighthouse", private=True, seconds=60)
            with pytest.raises(Throttled):
                for _ in range(30):
                    await venue.announce("chatter")
