"""Behind ZNC, whose own link to the server fails."""

import asyncio

import pytest
from attrs import evolve

from tests.irc.helpers import adapter_for, play_to_the_end
from tests.support.clients import until
from tests.support.irc import BOT, ROOM, Znc, bot_on
from tests.support.link import message, running
from tests.support.proxy import Proxy
from tests.support.script import NAMES, Script

pytestmark = pytest.mark.server


@pytest.fixture
async def znc(irc, tmp_path):
    async with Proxy(irc.server.port) as proxy:
        with Znc(tmp_path / "znc", proxy.port) as bouncer:
            bouncer.proxy = proxy
            bouncer.keys = {"port": bouncer.port, "password": bouncer.password}
            yield bouncer


async def test_a_whole_game_with_a_silent_outage_in_a_clue(irc, znc, tmp_path):
    outage_began, outage_over = asyncio.Event(), asyncio.Event()

    async def outage():
        znc.proxy.stall()
        await bot.logged("stopped answering")
        await znc.tell_status("Jump")
        outage_over.set()

    async def before_answering(client, clue):
        if not outage_began.is_set():
            outage_began.set()
            script.run(outage())
        return True

    with bot_on(irc, tmp_path, game={"answer_seconds": 10}, **znc.keys) as bot:
        await bot.ready()
        clients = await irc.clients(NAMES[:5], ROOM)
        script = Script(clients, lossy=clients)
        script.before_answering = before_answering
        await play_to_the_end(script, bot)
    assert outage_over.is_set()


async def test_whoever_takes_a_nick_during_an_outage_is_sent_nothing(irc, znc, tmp_path):
    ada, bo = await irc.clients(["Ada", "Bo"], ROOM)
    adapter = adapter_for(irc, tmp_path, **znc.keys)
    async with running(adapter, tmp_path) as link:
        seats = {person.name: person for person in link.rooms[ROOM]}
        adapter.seat(ROOM, [seats["Ada"]])
        znc.proxy.stall()
        await ada.close()
        (thief,) = await irc.clients(["Ada"], ROOM, user="thief")
        await znc.tell_status("Jump")
        with pytest.raises(ConnectionError, match="bouncer"):
            await asyncio.wait_for(link.task, 30)
    await thief.expect_raw(f":{BOT}_?!.* JOIN")
    adapter.seat(ROOM, [evolve(seats["Ada"], rooms=frozenset())])  # So that none is waited for.
    async with running(adapter, tmp_path):
        for person in (seats["Ada"], seats["Bo"]):
            await adapter.send(message("hand", person=person.id))
        await bo.expect("hand", private=True)
        assert thief.lines == []


async def test_an_outage_that_the_bouncer_reports_is_noticed_at_once(irc, znc, tmp_path):
    async with running(adapter_for(irc, tmp_path, **znc.keys), tmp_path) as link:
        await asyncio.to_thread(irc.server.stop)
        with pytest.raises(ConnectionError, match="the bouncer says"):
            await asyncio.wait_for(link.task, 30)


async def test_check_passes_and_leaves_a_running_bot_alone(irc, znc, tmp_path):
    (ada,) = await irc.clients(["Ada"], ROOM)
    adapter = adapter_for(irc, tmp_path, **znc.keys)
    async with running(adapter, tmp_path) as link:
        findings = await adapter.check(tmp_path)
        assert [finding for finding in findings if not finding.ok] == []
        await ada.whisper("still there?")
        await until(lambda: link.messages)
        assert [heard.text for heard in link.messages] == ["still there?"]
        assert ROOM in link.rooms
