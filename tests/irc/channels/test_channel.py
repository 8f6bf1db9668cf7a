"""Getting into a channel and holding its game, on scripted servers."""

import asyncio

import pytest

from tests.irc.scripted import ERGO, INSPIRCD, OFTC, SOLANUM, ScriptedServer
from tests.support.clients import until
from tests.support.link import RecordingLink


@pytest.mark.parametrize("numeric", ["404", "415", "439", "477", "707"])
async def test_a_lost_channel_line_holds_the_game(numeric, tmp_path):
    server = ScriptedServer()
    async with server.playing(tmp_path) as link:
        await server.tell(f":s {numeric} Cluesome #game :Cannot send message to channel")
        assert "#game" not in link.rooms


@pytest.mark.parametrize(
    ("software", "harmless", "muting", "lifting"),
    [
        (SOLANUM, "+z", "+m", "-m"),
        (SOLANUM, "+zq bo!*@*", "+q $~a", "+v Cluesome"),
        (OFTC, "+z", "+q clue*!*@*", "-q clue*!*@*"),
        (INSPIRCD, "+v Cluesome", "+U", "+h Cluesome"),
        (ERGO, "+n", "+U", "+o Cluesome"),
    ],
)
async def test_op_moderation_holds_the_game(software, harmless, muting, lifting, tmp_path):
    server = ScriptedServer(software)
    async with server.playing(tmp_path) as link:
        for modes, plays in ((harmless, True), (muting, False), (lifting, True)):
            await server.tell(f":op!o@h MODE #game {modes}")
            assert ("#game" in link.rooms) == plays


async def test_a_forward_is_left_and_an_invite_is_followed(tmp_path):
    server = ScriptedServer(SOLANUM)
    usual = server.replies
    server.replies = usual | {
        "JOIN": ":s 470 Cluesome #game #away :Forwarding\n:Cluesome!c@h JOIN #away",
        "WHO #game": ":s 315 Cluesome #game :end",
    }
    async with server.listening(tmp_path) as adapter:
        link = RecordingLink(tmp_path)
        task = asyncio.create_task(adapter.run(link))
        await until(lambda: server.sent("PART #away"))
        server.replies = usual
        await server.tell(":op!o@h INVITE Cluesome :#away")
        assert server.sent("JOIN") == ["JOIN #game"]
        await server.tell(":op!o@h INVITE Cluesome :#GAME")
        assert "#game" in link.rooms
        task.cancel()
        await asyncio.wait([task])
