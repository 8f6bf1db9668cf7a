"""Where messages go and what they cost, on scripted servers."""

import pytest

from cluesome_adapters.irc import listener
from tests.irc.scripted import ERGO, IRCU, SOLANUM, ScriptedServer
from tests.support.clients import until
from tests.support.link import message


@pytest.mark.parametrize("numeric", ["707", "439"])
async def test_a_limit_on_targets_gets_advice_only_if_it_keeps_someone_from_acting(
    numeric, tmp_path
):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        for nick, must_act in (("ada", False), ("bo", True)):
            await server.adapter.send(message("x", person=server.people[nick].id, notify=must_act))
            await server.tell(f":s {numeric} Cluesome {nick} :Targets changing too fast")
        ((person, advice, room),) = link.advice
        assert (person.name, "Send me !hand" in advice, room) == ("bo", True, "#game")


@pytest.mark.parametrize(("software", "loses"), [(SOLANUM, True), (IRCU, False), (ERGO, False)])
async def test_only_solanum_may_lose_messages_and_only_without_voice(software, loses, tmp_path):
    server = ScriptedServer(software)
    async with server.playing(tmp_path):
        await server.tell(":op!o@h MODE #game +v ada")
        assert not server.adapter.may_lose(server.people["ada"].id)
        assert server.adapter.may_lose(server.people["bo"].id) == loses


async def test_ircu_charges_by_length_and_takes_cprivmsg_from_an_op(tmp_path):
    server = ScriptedServer(IRCU)
    async with server.playing(tmp_path):
        adapter, hand = server.adapter, message("hand", person=server.people["ada"].id)
        costs = [adapter.cost(message("x" * n, room="#game")) for n in (104, 105, 400)]
        assert costs == [1, 1.5, 2.5]
        await adapter.send(hand)
        await server.tell(":op!o@h MODE #game +o Cluesome")
        await adapter.send(hand)
        await server.tell()
        assert server.sent(("PRIVMSG", "CPRIVMSG", "MODE #game +v")) == [
            "PRIVMSG ada :hand",
            "CPRIVMSG ada #game :hand",
        ]


@pytest.mark.parametrize(("reason", "cost"), [("Excess Flood", 2), ("Ping timeout", 1)])
async def test_a_flood_kill_halves_the_pace(reason, cost, tmp_path, caplog):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        server.send(f"ERROR :Closing Link: Cluesome by s ({reason})")
        await until(link.task.done)
    assert server.adapter.cost(message("x", room="#game")) == cost
    assert ("Lower send_rate" in caplog.text) == (cost > 1)


@pytest.mark.parametrize(("lines", "cost"), [(8, 2), (7, 1)])
async def test_a_hang_up_in_a_long_burst_is_taken_for_a_flood_kill(lines, cost, tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        for _ in range(lines):
            await server.adapter.send(message("x", room="#game"))
        server.hang_up()
        await until(link.task.done)
    assert server.adapter.cost(message("x", room="#game")) == cost


async def test_a_nick_outside_the_channel_is_soon_trusted_with_no_secret(tmp_path, monkeypatch):
    monkeypatch.setattr(listener, "_VISITOR_WITH_SECRETS_SECONDS", 0)
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        await server.tell(":ada!ada@h PART #game")
        for sender in ":ada!ada@h", "@account=Dot :dot!dot@h", ":zed!zed@h":
            await server.tell(f"{sender} PRIVMSG Cluesome :!hand")
            await server.adapter.send(message("reply", person=link.messages[-1].person.id))
        await server.tell()
        assert server.sent("PRIVMSG") == ["PRIVMSG zed :reply"]
