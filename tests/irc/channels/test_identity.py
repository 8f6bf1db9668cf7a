"""Whom a seat follows, through the installed command on real servers."""

import signal

import pytest

from tests.irc.helpers import adapter_for
from tests.support.clients import until
from tests.support.irc import ROOM, bot_on
from tests.support.link import running

pytestmark = pytest.mark.server


async def sit(client):
    await client.say("!join")
    await client.whisper(f"tuba of {client.name}")
    await client.expect("Got 1 of 4", private=True)


async def holds_slip_of(client, name):
    await client.whisper("!hand")
    return f"tuba of {name}" in (await client.expect("tuba|no seat", private=True)).text


async def test_a_guests_seat_follows_nick_changes_and_a_lone_user_at_host(irc, tmp_path):
    with bot_on(irc, tmp_path) as bot:
        await bot.ready()
        (ada,) = await irc.clients(["Ada"], ROOM)
        await sit(ada)
        ada.send("NICK Adele")
        assert await holds_slip_of(ada, "Ada")
        await ada.close()
        (thief,) = await irc.clients(["Adele"], ROOM, user="thief")
        assert not await holds_slip_of(thief, "Ada")
        (back,) = await irc.clients(["Ada_"], ROOM, user="ada")
        assert await holds_slip_of(back, "Ada")
        assert "tuba" not in thief.seen


async def test_a_shared_user_at_host_proves_nothing_and_the_host_may_hand_over(irc, tmp_path):
    with bot_on(irc, tmp_path) as bot:
        await bot.ready()
        ada, bo = await irc.clients(["Ada", "Bo"], ROOM, user="webchat")
        await sit(ada)
        await sit(bo)
        await bo.close()
        (someone,) = await irc.clients(["Bo"], ROOM, user="webchat")
        assert not await holds_slip_of(someone, "Bo")
        await ada.say("!seat Bo Bo")
        await ada.expect("now has Bo's seat")
        assert await holds_slip_of(someone, "Bo")


async def test_after_a_restart_it_checks_who_holds_each_nick(irc, tmp_path):
    with bot_on(irc, tmp_path) as bot:
        await bot.ready()
        sharers = await irc.clients(["Ada", "Bo", "Cy"], ROOM, user="webchat")
        loners = await irc.clients(["Dot", "Eve"], ROOM)
        for client in (*sharers, *loners):
            await sit(client)
        bot.stop(signal.SIGKILL)
        loners[0].send("NICK Dorothy")
        await loners[1].close()
        (thief,) = await irc.clients(["Eve"], ROOM, user="thief")
        bot.start()
        await thief.expect("^Eve: I am holding")
        assert not await holds_slip_of(thief, "Eve")
        (eve,) = await irc.clients(["Eve_"], ROOM, user="eve")
        await thief.expect("I am back")
        assert await holds_slip_of(eve, "Eve")
        assert await holds_slip_of(sharers[1], "Bo")
        assert await holds_slip_of(loners[0], "Dot")
        assert not await holds_slip_of(thief, "Eve")


async def test_guests_who_are_never_connected_together_keep_their_ids(irc, tmp_path):
    async def visit(link, name):
        """Join and quit. The seat is stored as the game would store it."""
        link.sightings.clear()
        (client,) = await irc.clients([name], ROOM)
        await client.close()
        await until(lambda: len(link.sightings) == 2)
        (arrived, _), (seats[name], _) = link.sightings
        adapter.seat(ROOM, list(seats.values()))
        assert (arrived.rooms, seats[name].rooms) == ({ROOM}, set())
        return arrived.id

    seats, rounds = {}, []
    for visits in (2, 1):  # With a restart between them.
        adapter = adapter_for(irc, tmp_path)
        adapter.seat(ROOM, list(seats.values()))
        async with running(adapter, tmp_path) as link:
            for _ in range(visits):
                rounds.append([await visit(link, name) for name in ("Ada", "Bo")])
            assert link.advice == []
    assert rounds == [["ada!~ada@127.0.0.1", "bo!~bo@127.0.0.1"]] * 3


async def test_a_seat_follows_the_account(irc_with_services, tmp_path):
    network = irc_with_services
    await network.register("Alice", "Boss")
    with bot_on(network, tmp_path, admins=["boss"]) as bot:
        await bot.ready()
        (guest,) = await network.clients(["Ada"], ROOM)
        await sit(guest)
        guest.send("PRIVMSG NickServ :IDENTIFY Alice secret-Alice")
        await guest.expect_raw(" 900 ")
        (phone,) = await network.clients(["Phone"], ROOM, account="Alice")
        assert await holds_slip_of(phone, "Ada")
        await guest.close()
        (imposter,) = await network.clients(["Boss"], ROOM, user="ada")
        assert not await holds_slip_of(imposter, "Ada")
        bot.stop()
        bot.start()
        await phone.expect("I am back")
        assert await holds_slip_of(phone, "Ada")
        await imposter.say("!end")
        await imposter.expect("for the host")
        (admin,) = await network.clients(["Whoever"], ROOM, account="Boss")
        await admin.say("!end")
        await admin.expect("Game over")
