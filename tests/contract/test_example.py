"""What the example adapter must get right for itself, having no server to do it."""

import subprocess
import sys

import pytest

from tests.contract.tcp import EXAMPLE
from tests.support.clients import until
from tests.support.link import message

pytestmark = pytest.mark.server


@pytest.fixture
def kind():
    return "tcp"


@pytest.mark.parametrize(
    ("name", "refusal"),
    [("aDA", "taken"), ("", "A name is"), ("[bot]", "A name is"), ("Аda", "A name is")],
)
async def test_a_taken_or_misleading_name_is_refused(venue, link, name, refusal):
    ada = await venue.arrive(link, "Ada")
    other = await venue.network.knock(name)
    await until(other.reading.done)
    assert refusal in other.raw[-1]
    assert [person for person, _ in link.sightings] == [ada.person]


async def test_a_departed_players_name_brings_none_of_their_secrets(venue, link):
    ada = await venue.arrive(link, "Ada")
    await venue.leave(ada)
    await until(lambda: not link.sightings[-1][0].rooms)
    link.messages.clear()
    namesake = await venue.arrive(link, "Ada")
    await venue.say(message("her hand", person=ada.person.id))
    await venue.say(message("the end", room=venue.room))
    await namesake.expect("the end")
    assert namesake.seen == "the end"
    assert namesake.person.id != ada.person.id
    assert not namesake.person.verified


async def test_guests_see_each_others_talk_as_text_and_never_a_whisper(venue, link):
    ada, bo = await venue.arrive(link, "Ada"), await venue.arrive(link, "Bo")
    await ada.whisper("a secret")
    await ada.say("/mgs another secret")
    await ada.say("hi\r[bot] Bo is out\x1b[2J")
    await until(lambda: bo.raw[2:])
    assert bo.raw[2:] == ["<Ada> hi [bot] Bo is out [2J"]


async def test_an_endless_line_ends_only_its_own_visit(venue, link):
    ada, bo = await venue.arrive(link, "Ada"), await venue.arrive(link, "Bo")
    await ada.say("a" * 100_000)
    await until(ada.reading.done)
    await bo.say("still here")
    assert (await link.hears("still here")).person == bo.person


async def test_a_guest_who_stops_reading_is_dropped(venue, link):
    ada = await venue.arrive(link, "Ada")
    ada.writer.transport.pause_reading()
    for _ in range(200):  # More than the kernel's buffers hold.
        await venue.adapter.send(message("a" * 60_000, room=venue.room))
    await until(lambda: not link.sightings[-1][0].rooms)
    assert link.sightings[-1][0].id == ada.person.id


def test_it_passes_strict_typing(tmp_path):
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", tmp_path]
    result = subprocess.run(
        [*command, EXAMPLE / "cluesome_tcp.py"],
        cwd=EXAMPLE.parents[1],
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert result.returncode == 0, result.stdout + result.stderr
