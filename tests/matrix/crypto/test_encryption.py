import asyncio
import logging
import shutil
import sqlite3
from contextlib import closing

import pytest

from cluesome_adapters.matrix.client.store import FILE, peek
from cluesome_adapters.matrix.messages import inbox
from tests.matrix.venue import texts
from tests.support.clients import until
from tests.support.matrix import PASSWORD, unique

pytestmark = pytest.mark.server


async def say_without_the_key(player, text):
    """Speak under a room key that the bot lacks. Returns the request that would hand it over."""
    olm, room_id = player.nio.olm, player.room_id
    ((_, parcel),) = olm.share_group_session_parallel(room_id, [player.network.bot], True)
    olm.outbound_group_sessions[room_id].shared = True
    await player.say(text)
    return "PUT", f"sendToDevice/m.room.encrypted/{unique('t')}", parcel


async def test_a_message_is_read_when_its_key_comes_late_even_across_a_restart(venue, monkeypatch):
    monkeypatch.setattr(inbox, "KEY_WAIT_SECONDS", 60)
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        await ada.say("hello")
        hand_over = await say_without_the_key(ada, "zoo")
        await venue.adapter.ping()
        assert len(link.messages) == 1
    async with venue.running() as link:
        await ada.account.call(*hand_over)
        await link.hears("zoo")
        assert link.advice == []


async def test_a_player_is_told_when_the_key_never_comes(venue, monkeypatch):
    monkeypatch.setattr(inbox, "KEY_WAIT_SECONDS", 0.5)
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        await ada.say("hello")
        await say_without_the_key(ada, "zoo")
        ((person, advice, room),) = await until(lambda: link.advice)
        assert (person.id, room) == (ada.user_id, venue.room)
        assert "could not decrypt" in advice and "restart your app" in advice


async def test_a_backlog_is_read_though_its_keys_take_several_syncs(venue, monkeypatch):
    monkeypatch.setattr(inbox, "KEY_WAIT_SECONDS", 0)
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        await venue.exchange(link, ada)
    # Synapse gives 100 messages to a device in one sync, and these are ahead of the keys.
    for _ in range(250):
        filler = {"messages": {venue.bot: {"*": {}}}}
        await ada.account.call("PUT", f"sendToDevice/filler/{unique('t')}", filler)
    ada.nio.invalidate_outbound_session(ada.direct_id)
    answers = [f"answer {number}" for number in range(110)]
    for answer in answers:
        await ada.whisper(answer)
    async with venue.running() as link:
        await link.hears(answers[-1])
        assert (texts(link), link.advice) == (answers, [])
    assert link.messages[0].age > link.messages[-1].age > 0


async def test_an_answer_in_a_chat_opened_while_the_bot_was_stopped_is_read(venue):
    (ada,) = await venue.players("Ada")
    async with venue.running():
        pass
    await ada.send(await ada.open_direct(), {"msgtype": "m.text", "body": "igloo"})
    async with venue.running() as link:
        assert (await link.hears("igloo")).room is None


async def test_the_fallback_key_serves_once_all_others_are_taken_until_they_are_refilled(venue):
    async with venue.running():
        (device,) = await venue.devices()
    claim = {"one_time_keys": {venue.bot: {device: "signed_curve25519"}}}

    async def take_one():
        reply = await venue.owner.call("POST", "keys/claim", claim)
        (key,) = reply["one_time_keys"][venue.bot][device].values()
        return key

    for _ in range(50):
        assert "fallback" not in await take_one()
    assert (await take_one())["fallback"]
    (ada,) = await venue.players("Ada")
    await ada.say("by the fallback key")
    async with venue.running() as link:
        await link.hears("by the fallback key")
        async with asyncio.timeout(30):
            while "fallback" in await take_one():
                await asyncio.sleep(0.1)
        await venue.exchange(link, *await venue.players("Bo"))


async def test_keys_go_to_a_newcomer_and_not_to_someone_who_left(venue):
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        await venue.announce("first")
        (bo,) = await venue.players("Bo")
        await bo.say("!join")
        await link.hears("!join")
        await venue.announce("second")
        await bo.expect("second")
        await bo.account.call("POST", f"rooms/{venue.room_id}/leave")
        await venue.adapter.ping()
        await venue.announce("third")
        await ada.expect("third")
        page = await ada.account.call("GET", f"rooms/{venue.room_id}/messages?dir=b&limit=1")
    held_by_bo = {session.id for session in bo.nio.olm.inbound_group_store}
    assert page["chunk"][0]["content"]["session_id"] not in held_by_bo


@pytest.mark.parametrize("played_on", [False, True])
async def test_a_restored_backup_works(venue, played_on):
    ada, bo = await venue.players("Ada", "Bo")
    backup = venue.folder / "backup"
    backup.mkdir()

    def back_up():
        with (
            closing(sqlite3.connect(venue.data / FILE)) as source,
            closing(sqlite3.connect(backup / FILE)) as copy,
        ):
            source.backup(copy)

    async with venue.running() as link:
        await venue.exchange(link, ada)
        await venue.adapter.ping()
        back_up()
        if played_on:
            await venue.exchange(link, bo)
    before = await venue.devices()
    shutil.rmtree(venue.data)
    backup.rename(venue.data)
    async with venue.running() as link:
        await venue.exchange(link, ada)
        await venue.exchange(link, bo)
    after = await venue.devices()
    assert len(after) == 1
    assert (after != before) == played_on


async def test_a_store_that_cannot_be_written_stops_nothing(venue, caplog):
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        with closing(sqlite3.connect(venue.data / FILE)) as db:
            db.execute(
                "CREATE TRIGGER full INSERT ON records BEGIN SELECT RAISE(FAIL, 'full'); END"
            )
            await venue.exchange(link, ada)
            db.execute("DROP TRIGGER full")
        assert caplog.text.count(f"cannot write {FILE}") == 1
    device = await venue.devices()
    async with venue.running() as link:
        await venue.exchange(link, ada)
        assert len(link.messages) == 2
    assert await venue.devices() == device


async def test_foreign_cross_signing_keys_are_replaced_only_on_request(venue, caplog):
    async def master_key():
        reply = await venue.owner.call("POST", "keys/query", {"device_keys": {venue.bot: []}})
        return reply["master_keys"][venue.bot]["keys"]

    async with venue.running():
        foreign = await master_key()
    venue.data = venue.folder / "second"
    async with venue.running():
        assert await master_key() == foreign
        assert "replace_cross_signing = true" in caplog.text
        *_, finding = await venue.build().check(venue.data)
        assert not finding.ok and "replace_cross_signing = true" in finding.text
    async with venue.running(replace_cross_signing=True):
        assert await master_key() != foreign
        *_, finding = await venue.build().check(venue.data)
        assert finding.text == "the bot's device is cross-signed"


async def test_secrets_stay_out_of_the_log_and_the_files_are_private(venue, caplog):
    caplog.set_level(logging.DEBUG)
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        await venue.tell(ada, "lighthouse")
        await ada.expect("lighthouse", private=True)
        await ada.send(ada.direct_id, {"msgtype": "m.text", "body": ["okra"]})
        await ada.whisper("okra")
        await link.hears("okra")
        modes = {path.stat().st_mode & 0o777 for path in venue.data.iterdir()}
    assert (venue.data.stat().st_mode & 0o777, modes) == (0o700, {0o600})
    for secret in "lighthouse", "okra", PASSWORD, peek(venue.data, "login")["token"]:
        assert secret not in caplog.text
