import asyncio
import time

import pytest

from cluesome_chat.adapter import Span
from tests.matrix.venue import edit, texts, write
from tests.support.clients import until
from tests.support.link import message
from tests.support.matrix import unique

pytestmark = pytest.mark.server


async def test_a_burst_of_thirty_loses_nothing(venue):
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        words = [f"word {n}" for n in range(30)]
        await asyncio.gather(*map(ada.say, words))
        await venue.adapter.ping()
        assert sorted(texts(link)) == sorted(words)


async def test_old_history_is_not_heard(plain_venue):
    venue = plain_venue
    (ada,) = await venue.players("Ada")
    await ada.say("before the bot joined")
    async with venue.running() as link:
        await ada.say("live")
        await link.hears("live")
        assert texts(link) == ["live"]
    await ada.say("before its data was lost")
    venue.data = venue.folder / "other"
    async with venue.running() as link:
        await venue.adapter.ping()
        assert texts(link) == []


async def test_a_restart_neither_skips_nor_doubles(venue):
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        await venue.exchange(link, ada)
    # More than one sync holds, with the private ones in between.
    missed = [f"missed {n}" for n in range(64)]
    for n, word in enumerate(missed):
        await (ada.whisper if n % 16 == 5 else ada.say)(word)
    for expected in missed, []:
        async with venue.running() as link:
            await venue.adapter.ping()
            assert texts(link) == expected


async def test_edits_redactions_and_replies(venue):
    ada, bo = await venue.players("Ada", "Bo")
    async with venue.running() as link:
        first = await ada.say("zo")
        await bo.send(bo.room_id, edit(first, "forged"))
        second = await ada.send(ada.room_id, edit(first, "zoo"))
        await ada.send(ada.room_id, {"msgtype": "m.notice", "body": "notice"})
        reply = {
            "msgtype": "m.text",
            "body": f"> <{ada.user_id}> zoo\n\nCluesome: one\ntwo",
            "m.relates_to": {"m.in_reply_to": {"event_id": first}},
        }
        third = await bo.send(bo.room_id, reply)
        redaction = await venue.owner.call("PUT", f"rooms/{ada.room_id}/redact/{first}/t")
        await link.hears("")
    assert [(h.person.name, h.text, h.id, h.replaces, h.addressed) for h in link.messages] == [
        ("Ada", "zo", first, "", False),
        ("Ada", "zoo", second, first, False),
        ("Bo", "one\ntwo", third, "", True),
        ("Ada", "", redaction["event_id"], first, False),
    ]


async def test_actions_pictures_and_stickers_are_heard_as_such(venue):
    (ada,) = await venue.players("Ada")
    picture = {"msgtype": "m.image", "url": "mxc://localhost/a", "body": "igloo.png"}
    async with venue.running() as link:
        await ada.send(ada.room_id, {"msgtype": "m.emote", "body": "shivers"})
        await ada.send(ada.room_id, picture)
        await ada.send(ada.room_id, picture | {"filename": "igloo.png", "body": "my home"})
        await ada.send(ada.room_id, {"url": "mxc://localhost/b", "body": "Penguin"}, "m.sticker")
        await write(venue.owner, venue.room_id, "plain")
        await link.hears("plain")
    assert [(heard.kind, heard.text) for heard in link.messages] == [
        ("action", "shivers"),
        ("picture", ""),
        ("picture", "my home"),
        ("picture", "Penguin"),
        ("text", "plain"),
    ]


async def test_a_thread_is_heard_and_answered_in(venue):
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        root = await ada.say("root")
        in_thread = {"m.relates_to": {"rel_type": "m.thread", "event_id": root}}
        asked = await ada.send(ada.room_id, {"msgtype": "m.text", "body": "!scres"} | in_thread)
        await ada.send(ada.room_id, edit(asked, "!scores"))
        await link.hears("!scores")
        assert [heard.thread for heard in link.messages] == ["", root, root]

        await venue.announce("here", thread=root)
        await ada.expect("here")
        endpoint = f"/_matrix/client/v1/rooms/{ada.room_id}/relations/{root}/m.thread"
        replies = (await ada.account.call("GET", endpoint))["chunk"]
        assert [event["sender"] for event in replies] == [venue.bot, ada.user_id]

        await ada.whisper("hello")
        await link.hears("hello")
        await venue.adapter.send(message("aside", person=ada.user_id, thread=root))
        await ada.expect("aside", private=True)
        assert "m.relates_to" not in ada.contents[-1]


async def test_namesakes_are_told_apart_while_both_are_present(plain_venue):
    venue = plain_venue
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        assert {person.name for person in link.rooms[venue.room]} == {"Ada", "Owner"}

        async def sightings():
            await venue.adapter.ping()
            seen, link.sightings = link.sightings, []
            return {(person.id, person.name, bool(person.rooms)) for person, _ in seen}

        (twin,) = await venue.players("ADA")
        assert await sightings() == {
            (ada.user_id, f"Ada ({ada.user_id})", True),
            (twin.user_id, f"ADA ({twin.user_id})", True),
        }
        renaming = {"membership": "join", "displayname": "Bo"}
        member = f"rooms/{venue.room_id}/state/m.room.member/{twin.user_id}"
        await twin.account.call("PUT", member, renaming)
        assert await sightings() == {(ada.user_id, "Ada", True), (twin.user_id, "Bo", True)}
        await twin.account.call("POST", f"rooms/{venue.room_id}/leave")
        assert await sightings() == {(twin.user_id, "Bo", False)}


@pytest.mark.parametrize("version", ["10", "12"])
async def test_creators_moderators_and_admins_have_the_hosts_powers(plain_venue, version):
    venue = plain_venue
    venue.room = await venue.network.room(room_version=version)
    ada, bo = await venue.players("Ada", "Bo")
    async with venue.running(admins=[bo.user_id]) as link:
        powerful = {person.name for person in link.rooms[venue.room] if person.moderates}
        assert powerful == {"Owner", "Bo"}
        endpoint = f"rooms/{ada.room_id}/state/m.room.power_levels"
        levels = await venue.owner.call("GET", endpoint)
        levels["users"][ada.user_id] = 50
        await venue.owner.call("PUT", endpoint, levels)
        ((person, _),) = await until(lambda: link.sightings)
        assert (person.name, person.moderates) == ("Ada", {venue.room})


async def test_an_answer_is_acknowledged_with_a_read_receipt(plain_venue):
    venue = plain_venue
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        event_id = await ada.whisper("zoo")
        spent = link.spent
        assert venue.adapter.acknowledge(await link.hears("zoo"))
        deadline, receipts, since = time.monotonic() + 30, [], ""
        while not receipts and time.monotonic() < deadline:
            batch = await ada.account.call("GET", f"sync?timeout=1000{since}")
            since = f"&since={batch['next_batch']}"
            room = batch.get("rooms", {}).get("join", {}).get(ada.direct_id, {})
            receipts = room.get("ephemeral", {}).get("events", [])
        assert venue.bot in receipts[0]["content"][event_id]["m.read"]
        assert link.spent == spent


async def test_malformed_events_are_passed_over(plain_venue):
    venue = plain_venue
    async with venue.running() as link:
        for kind, content in [
            ("m.room.encrypted", {"ciphertext": [], "session_id": 3}),
            ("m.room.message", {"msgtype": "m.text", "body": "x", "m.relates_to": {"a": []}}),
        ]:
            endpoint = f"rooms/{venue.room_id}/send/{kind}/{unique('t')}"
            await venue.owner.call("PUT", endpoint, content)
        await write(venue.owner, venue.room_id, "still here", formatted_body=7)
        await link.hears("still here")
        assert texts(link) == ["x", "still here"]


async def test_a_huge_message_arrives_whole_and_a_retry_arrives_once(venue):
    (ada,) = await venue.players("Ada")
    async with venue.running():
        huge = venue.adapter.split(message(Span("quote", "灯" * 9000), room=venue.room))
        for part in [*huge, huge[-1]]:
            await venue.adapter.send(part)
        await venue.announce("end")
        await ada.expect("end")
    assert "".join(line.text for line in ada.lines) == "灯" * 9000 + "end"
