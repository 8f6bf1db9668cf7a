"""What the tests on real IRC servers share."""

import pytest

from cluesome_adapters.irc.adapter import IrcAdapter
from cluesome_chat.adapter import Fatal
from tests.support.irc import ROOM
from tests.support.link import build, running


def adapter_for(network, folder, **keys):
    table = network.connection(ROOM, **keys)
    del table["adapter"]
    return build(IrcAdapter, table, folder)


async def refusal(adapter, folder, kind=Fatal):
    """What `check` says of an adapter that cannot run. Both must give the same fix."""
    with pytest.raises(kind) as error:
        async with running(adapter, folder):
            pass
    (failure,) = (finding for finding in await adapter.check(folder) if not finding.ok)
    assert failure.text.split(". ")[-1] == str(error.value).split(". ")[-1]
    return failure.text


async def play_to_the_end(script, bot):
    scores = await script.play()
    (game,) = bot.games()
    assert {player["name"]: player["score"] for player in game["players"]} == scores
    assert "secret" not in bot.log
