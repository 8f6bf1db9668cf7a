import asyncio
import signal
from contextlib import closing

import pytest

from cluesome_adapters.matrix.client.store import Store, peek
from cluesome_adapters.matrix.crypto.encryption import Encryption
from cluesome_adapters.matrix.messages import sync
from cluesome_chat.adapter import Fatal
from tests.matrix.venue import Venue, texts
from tests.support.link import RecordingLink, running
from tests.support.matrix import MatrixNetwork, Synapse
from tests.support.processes import free_port

pytestmark = pytest.mark.server


async def attempt(venue, **keys):
    await asyncio.wait_for(venue.build(**keys).run(RecordingLink(venue.data)), 30)


async def test_a_wrong_password_is_fatal(venue):
    with pytest.raises(Fatal, match="Correct the user or the password"):
        await attempt(venue, password="wrong")


async def test_an_unreachable_server_is_named(venue):
    url = f"http://127.0.0.1:{free_port()}"
    with pytest.raises(ConnectionError, match=f"cannot reach {url}: Connection refused"):
        await attempt(venue, homeserver=f"{url}/")


async def test_an_access_token_works_until_it_is_revoked(venue):
    account = venue.network.bot_account
    keys = {"password": None, "access_token": account.token}
    (ada,) = await venue.players("Ada")
    async with venue.running(**keys) as link:
        await venue.exchange(link, ada)
    async with running(venue.build(**keys), venue.data) as link:
        await account.call("POST", "logout")
        await ada.say("wake up")
        with pytest.raises(Fatal, match="revoked"):
            await asyncio.wait_for(link.task, 60)
    with pytest.raises(Fatal, match="revoked"):
        await attempt(venue, **keys)


async def test_a_token_whose_keys_are_lost_or_that_is_anothers_is_fatal(venue):
    keys = {"password": None, "access_token": venue.network.bot_account.token}
    async with venue.running(**keys):
        venue.data = venue.folder / "empty"
    with pytest.raises(Fatal, match="fresh login"):
        await attempt(venue, **keys)
    with pytest.raises(Fatal, match=f"are for {venue.owner.user_id}"):
        await attempt(venue, password=None, access_token=venue.owner.token)


async def test_the_password_is_used_once_and_again_after_a_revocation(venue):
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        await venue.exchange(link, ada)
    (device,) = await venue.devices()
    async with running(venue.build(password="no longer needed"), venue.data):
        assert await venue.devices() == {device}
    async with running(venue.adapter, venue.data) as link:
        token = peek(venue.data, "login")["token"]
        await venue.network.bot_account._replace(token=token).call("POST", "logout")
        await ada.say("wake up")
        with pytest.raises(ConnectionError, match="no longer accepts the access token"):
            await asyncio.wait_for(link.task, 60)
    async with running(venue.adapter, venue.data) as link:
        await venue.exchange(link, ada)
    assert device not in await venue.devices()


async def test_a_frozen_server_and_a_restarted_one_are_noticed(tmp_path, monkeypatch):
    with Synapse(tmp_path / "synapse") as server:
        async with Venue(MatrixNetwork(server), tmp_path) as venue:
            (ada,) = await venue.players("Ada")
            venue.adapter = venue.build()
            async with running(venue.adapter, venue.data) as link:
                await venue.exchange(link, ada)
                with monkeypatch.context() as patch:
                    patch.setattr(sync, "GRACE_SECONDS", 3)
                    patch.setattr(sync, "POLL_SECONDS", 1)
                    await venue.adapter.ping()  # The next poll is a short one.
                    server.child.send_signal(signal.SIGSTOP)
                    try:
                        with pytest.raises(ConnectionError, match="did not answer"):
                            await venue.adapter.ping()
                        with pytest.raises(ConnectionError, match="did not answer"):
                            await asyncio.wait_for(link.task, 30)
                    finally:
                        server.child.send_signal(signal.SIGCONT)
            async with running(venue.adapter, venue.data) as link:
                await asyncio.to_thread(server.stop)
                with pytest.raises(ConnectionError, match=server.url):
                    await asyncio.wait_for(link.task, 30)
            with pytest.raises(ConnectionError):
                await venue.announce("into the void")
            await asyncio.gather(asyncio.to_thread(server.start), ada.whisper("meanwhile"))
            async with running(venue.adapter, venue.data) as link:
                await venue.exchange(link, ada)
                assert texts(link)[:-2] == ["meanwhile"]


async def test_check_leaves_no_device_or_file_and_does_not_disturb_a_running_bot(venue):
    async def device_count():
        return len((await venue.network.bot_account.call("GET", "devices"))["devices"])

    findings = await venue.build().check(venue.data)
    assert [finding.ok for finding in findings] == [True] * 5
    assert (await device_count(), venue.data.exists()) == (1, False)
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        findings = await venue.build().check(venue.data)
        await venue.exchange(link, ada)
    assert [finding.text for finding in findings] == [
        f"reached {venue.network.server.url} without TLS",
        f"logged in as {venue.bot}",
        f"joined {venue.room}, which is encrypted",
        f"encryption is set up, on device {min(await venue.devices())}",
        "the bot's device is cross-signed",
    ]
    assert await device_count() == 2


async def test_check_gives_the_fix_for_each_failure(plain_venue):
    venue = plain_venue

    async def failures(**keys):
        return await venue.findings(ok=False, **keys)

    closed = await venue.network.room(preset="private_chat")
    muted = await venue.network.room(power_level_content_override={"events_default": 50})
    unknown, refusing, silent = await failures(rooms=["#no:localhost", closed, muted, venue.room])
    assert "#no:localhost" in unknown and "spelling" in unknown
    assert closed in refusing and f"Invite {venue.bot}" in refusing
    assert muted in silent and "power level" in silent
    assert "password" in min(await failures(password="wrong"))
    assert "Check homeserver" in min(await failures(homeserver=f"127.0.0.1:{free_port()}"))
    assert "Check homeserver" in min(await failures(homeserver=f"{venue.network.server.url}/x"))


async def test_check_knows_a_space_an_upgrade_and_a_room_that_the_bot_made(plain_venue):
    venue = plain_venue
    space = await venue.network.room(creation_content={"type": "m.space"})
    muting = {"room_version": "12", "power_level_content_override": {"events_default": 50}}
    own = (await venue.network.bot_account.call("POST", "createRoom", muting))["room_id"]
    closed = (await venue.owner.call("POST", "createRoom"))["room_id"]
    assert await venue.findings(ok=False, rooms=[venue.room, own]) == []
    tombstone = f"rooms/{venue.room_id}/state/m.room.tombstone"
    await venue.owner.call("PUT", tombstone, {"replacement_room": closed, "body": "moved"})
    no_chat, moved = await venue.findings(ok=False, rooms=[space, venue.room])
    assert f"{space} is a space" in no_chat
    assert f"Invite {venue.bot}" in moved


async def test_check_sees_that_another_client_took_over_the_device(venue):
    async with venue.running():
        (device,) = await venue.devices()
    with closing(store := Store()):
        store.open(venue.data)
        store.clear("device")
        Encryption(None, store, venue.bot, device)
    assert "replaced the keys" in (await venue.findings(ok=False))[0]
    with pytest.raises(Fatal, match="replaced the keys"):
        await attempt(venue)
