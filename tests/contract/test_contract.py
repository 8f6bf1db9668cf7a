"""What the runtime relies on from every adapter."""

import re

import pytest

from cluesome_chat.adapter import Span
from cluesome_chat.runtime.config.file import ConfigError, ConfigFile
from cluesome_chat.runtime.config.options import TableOptions
from tests.support.clients import until
from tests.support.link import RecordingLink, message

pytestmark = pytest.mark.server


def texts(client, private):
    return [line.text for line in client.lines if line.private == private]


async def test_a_room_is_joined_with_its_members_before_anything_is_heard(venue, monkeypatch):
    joined_by_then = []

    def heard(link, heard):
        joined_by_then.append(heard.room in link.rooms)
        link.messages.append(heard)

    monkeypatch.setattr(RecordingLink, "heard", heard)
    early = await venue.early_comers()
    for client in early:
        await client.say("before the bot came")
    async with venue.running() as link:
        members = link.rooms[venue.room]
        await venue.arrive(link, "Ada")
    names = {member.name for member in members}
    assert names - {"Owner"} == {client.name for client in early}  # A Matrix room has an owner.
    assert all(venue.room in member.rooms for member in members)
    assert joined_by_then == [True]


async def test_a_person_has_one_id_in_the_room_and_in_private(venue, link):
    ada, bo = await venue.arrive(link, "Ada"), await venue.arrive(link, "Bo")
    await ada.say("aloud, café ☕")
    await ada.whisper("aside, café ☕")
    aloud, aside = await link.hears("aloud, café ☕"), await link.hears("aside, café ☕")
    assert (aloud.room, aside.room) == (venue.room, None)
    assert aloud.person.id == aside.person.id == ada.person.id != bo.person.id
    assert aloud.person.name == aside.person.name == "Ada"
    assert aloud.person.rooms == aside.person.rooms == {venue.room}
    assert not aloud.person.moderates


async def test_the_bot_does_not_hear_itself(venue, link):
    ada = await venue.arrive(link, "Ada")
    await venue.say(message("to all", room=venue.room))
    await venue.say(message("to one", person=ada.person.id))
    await ada.expect("to all")
    await ada.expect("to one", private=True)
    await ada.say("after all")
    await link.hears("after all")
    await ada.whisper("after one")
    await link.hears("after one")
    assert [heard.text for heard in link.messages] == ["Ada is here", "after all", "after one"]


async def test_messages_arrive_in_order_and_private_ones_reach_one_person(venue, link):
    clients = [await venue.arrive(link, name) for name in ("Ada", "Bo")]
    for client in clients:  # Until a direct chat is open, messages may be held and merged.
        await client.whisper(f"hello from {client.name}")
        await link.hears(f"hello from {client.name}")
    for number in range(4):
        await venue.say(message(f"all {number}", room=venue.room))
        for client in clients:
            await venue.say(message(f"{client.name} {number}", person=client.person.id))
    await venue.say(message("all 4", room=venue.room))
    for client in clients:
        await client.expect("all 4")
        await client.expect(f"{client.name} 3", private=True)
        assert texts(client, private=False) == [f"all {number}" for number in range(5)]
        assert texts(client, private=True) == [f"{client.name} {number}" for number in range(4)]


async def test_a_long_message_is_split_and_loses_nothing(venue, link):
    ada = await venue.arrive(link, "Ada")
    # Too long for a Matrix event, in characters of one to four bytes.
    words = " ".join(f"{number}é語🎲" for number in range(1500))
    long = message(Span("quote", words), room=venue.room)
    assert len(venue.adapter.split(long)) > 1
    await venue.say(long)
    await venue.say(message("the end", room=venue.room))
    await ada.expect("the end")
    # An adapter may mark where a part begins, and break at a space.
    assert re.sub(r"[\s…»]", "", ada.seen) == f"{words}the end".replace(" ", "")


async def test_a_quote_stays_inert(venue, link):
    ada = await venue.arrive(link, "Ada")
    quotes = ["one\r\nQUIT :two", "\x01ACTION three\x01 \x1b[2J\x02", "<b>four</b> @room Ada"]
    for quote in quotes:
        await venue.say(message("Clue: ", Span("quote", quote), room=venue.room))
    await venue.say(message("the end", room=venue.room))
    await ada.expect("the end")
    assert re.search(r"(?s)one.*QUIT :two.*ACTION three.*<b>four</b> @room Ada", ada.seen)
    assert venue.live_markup(ada) == []


async def test_a_span_of_an_unknown_kind_is_shown_as_a_quote(venue, link):
    ada = await venue.arrive(link, "Ada")
    await venue.say(message("Clue: ", Span("novel", "<b>one</b>\x02"), room=venue.room))
    await ada.expect("Clue: <b>one</b>")
    assert venue.live_markup(ada) == []


async def test_leaving_is_seen(venue, link):
    ada = await venue.arrive(link, "Ada")
    link.sightings.clear()
    await venue.leave(ada)
    gone = await until(lambda: [p for p, _ in link.sightings if venue.room not in p.rooms])
    assert {person.id for person in gone} == {ada.person.id}


async def test_a_ping_returns_and_is_not_heard(venue, link):
    await venue.adapter.ping()
    await venue.arrive(link, "Ada")
    assert [heard.text for heard in link.messages] == ["Ada is here"]


async def test_a_quiet_room_is_heard_again_after_a_restart(venue):
    async with venue.running() as link:
        await venue.adapter.ping()
    async with venue.running() as link:
        assert (await venue.arrive(link, "Ada")).person.rooms == {venue.room}


async def test_a_lost_server_raises_oserror_and_run_works_again(venue):
    async with venue.outage() as error:
        assert isinstance(error, OSError)
    async with venue.running() as link:
        ada = await venue.arrive(link, "Ada")
        await venue.say(message("back again", room=venue.room))
        assert (await ada.expect("back")).text == "back again"


@pytest.mark.parametrize("nonsense", [-1.5, "", "? ?", [[]], {"a": []}], ids=repr)
def test_bad_config_is_reported_and_not_raised(adapter_class, nonsense, tmp_path):
    empty = TableOptions(ConfigFile(tmp_path / "config.toml", ""), (), {})
    adapter_class(empty)
    source = ConfigFile(tmp_path / "config.toml", "")
    adapter = adapter_class(TableOptions(source, (), dict.fromkeys(empty.values, nonsense)))
    assert all(isinstance(room, str) for room in adapter.rooms)
    with pytest.raises(ConfigError, match=r"port|homeserver"):
        source.raise_problems()
