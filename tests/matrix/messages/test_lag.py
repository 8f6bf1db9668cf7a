"""Games through the installed command, with guessers on a second Synapse."""

import asyncio
import contextlib
import re
import time

import pytest

from cluesome_chat.game.settings import GO_SECONDS
from tests.support.federation import EVENTS, Federation
from tests.support.processes import UNTHROTTLED, Bot
from tests.support.script import NAMES, fill_lobby

pytestmark = pytest.mark.server

REVEALS = ["sealed", "countdown"]


class Table:
    """Five local players at their first turn. Those from afar come later, so they only guess."""

    def __init__(self, bot, locals_, afar, reveal):
        self.bot, self.locals, self.afar = bot, locals_, afar
        self.host, self.is_sealed = locals_[0], reveal == "sealed"

    async def start(self):
        await fill_lobby(self.locals, every=20)
        await self.host.say("!start")
        called = await self.host.expect("Turn 1 of")
        name = re.search(r"Turn 1 of \d+: (\w+)", called.text)[1]
        self.giver = next(client for client in self.locals if client.name == name)
        hand = await self.giver.expect("Your hand.*To pick one", private=True)
        self.slip, author = re.search(r"1 (secret \w+ \d) \((\w+)\)", hand.text).groups()
        self.guessers = [client for client in self.locals if client.name not in (name, author)]
        await self.giver.whisper("!pick 1")
        await self.host.expect("sits out")

    async def seat_those_afar(self):
        for client in self.afar:
            await client.say("!join")
            await self.host.expect(f"{client.name} joined")
            await client.whisper("!status")
            await client.expect("Turn 1", private=True, seconds=60)

    async def call_for_answers(self):
        """Returns when the call reached the bot's own server. Local guessers all miss."""
        await self.giver.say("!clue first")
        call = await self.host.expect("Answer now" if self.is_sealed else "^Go!")
        self._missing = asyncio.gather(*(self.answer(client, "miss") for client in self.guessers))
        return call.at

    async def answer(self, client, text):
        await (client.whisper if self.is_sealed else client.say)(text)

    async def answers_from_afar(self):
        """For each clue that was played, their answers as (player, is right, is a bet)."""
        await self._missing
        await self.host.say("!end")
        await self.host.expect("Game over")
        (game,) = await asyncio.to_thread(self.bot.games)
        names = [client.name for client in self.afar]
        return [
            [(a["player"], a["correct"], a["bet"]) for a in clue["answers"] if a["player"] in names]
            for clue in game["clues"]
        ]


@contextlib.asynccontextmanager
async def table_on(federation, folder, reveal, names_afar, encrypted=False):
    # A countdown's answers have GO_SECONDS, whatever the time to think.
    game = {"reveal": reveal, "answer_seconds": GO_SECONDS if reveal == "sealed" else 1}
    async with federation.network(encrypted) as network:
        room = await network.room()
        connection = network.connection(room, **UNTHROTTLED)
        with Bot(folder / "bot", game=game, connections={"net": connection}) as bot:
            await bot.ready()
            locals_ = await network.clients(NAMES[:5], room)
            afar = await network.clients(names_afar, room, federation.remote)
            table = Table(bot, locals_, afar, reveal)
            await table.start()
            await table.seat_those_afar()
            yield table


@pytest.mark.parametrize("reveal", REVEALS)
async def test_under_steady_lag_the_clock_runs_from_the_calls_arrival(federation, tmp_path, reveal):
    async with table_on(federation, tmp_path, reveal, ["Zed"]) as table:
        (zed,) = table.afar
        federation.to_home.lag = federation.to_remote.lag = 4
        await zed.say("!scores")
        await table.host.expect("Scores")
        called_at = await table.call_for_answers()
        # By now the bot's clock has run out, but Zed's has only just begun.
        await asyncio.sleep(called_at + GO_SECONDS + 0.2 - time.monotonic())
        await table.answer(zed, f"{table.slip} bet")
        await table.host.expect(r"Right: Zed \(bet\)")
        assert await table.answers_from_afar() == [[("Zed", True, True)]]


@pytest.mark.parametrize("reveal", REVEALS)
async def test_under_sudden_lag_an_answer_joins_its_own_clue(federation, tmp_path, reveal):
    encrypted = reveal == "sealed"
    async with table_on(federation, tmp_path, reveal, ["Zed", "Yan"], encrypted) as table:
        zed, yan = table.afar
        federation.to_home.hung = EVENTS
        await table.call_for_answers()
        await table.answer(zed, f"{table.slip} bet")
        # The log is quicker than a client, and there are only ten seconds for the next steps.
        await table.bot.logged("clue revealed")
        await table.answer(yan, f"!bet {table.slip}")
        await table.giver.say("!clue second")
        federation.reset()
        await table.host.expect("Too hard.*No answer: Zed, Yan")
        await table.host.expect(r"Zed's answer was sent in time.*Right: Zed \(bet\)")
        assert table.bot.log.count("Prompted") == 2
        await yan.expect(
            "too late|No clock|before my prompt|Wait until I say go", private=table.is_sealed
        )
        assert await table.answers_from_afar() == [[("Zed", True, True)]]


@pytest.mark.parametrize(("seconds", "reveal"), [(60, "sealed"), (-60, "countdown")])
async def test_a_clock_that_is_a_minute_wrong_loses_nothing(tmp_path, seconds, reveal):
    with Federation(tmp_path, remote_clock=seconds).running() as federation:
        async with table_on(federation, tmp_path, reveal, ["Zed"]) as table:
            (zed,) = table.afar
            before = time.time()
            event_id = await zed.say("good luck")
            event = await zed.account.call("GET", f"rooms/{zed.room_id}/event/{event_id}")
            assert before - 1 < event["origin_server_ts"] / 1000 - seconds < time.time()

            await table.call_for_answers()
            await table.answer(zed, table.slip)
            await table.host.expect("Right: Zed")
            assert await table.answers_from_afar() == [[("Zed", True, False)]]
