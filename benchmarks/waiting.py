"""All waiting on the bot in a whole round under the default send limits, on a simulated clock.

Waiting is the time from a turn's call to the giver's hand, from "stop" to the prompt, and from
the deadline to the reveal's last line. The rest of the round is the players' own time.
"""

import asyncio

from benchmarks import reveal
from benchmarks.bots import ROOM
from benchmarks.game import Game
from benchmarks.players import Player
from benchmarks.report import Row
from benchmarks.simulated import InstantIrc, InstantMatrix
from cluesome_chat.runtime import fast_forward
from tests.support.script import NAMES

MOST_SHARE = 0.01
QUIET_SECONDS = 600  # Before each night, so that it starts with its whole burst.


async def two_nights(kind):
    """Each night's lobby and game. On the second, nobody is a newcomer."""
    network, nights = kind({ROOM: NAMES}), []
    async with network.with_bot():
        for _ in range(2):
            await asyncio.sleep(QUIET_SECONDS)
            game = Game([Player(client) for client in network.clients.values()], answers_from=2)
            lobby = await game.fill_lobby()
            await game.play()
            assert not game.lost_answers
            nights.append((lobby, game))
    return nights


def seconds_waited(game):
    return sum(game.hand_waits + game.prompt_waits + game.reveal_waits)


def round_row(where, nights):
    game = max((game for _, game in nights), key=seconds_waited)
    waited, length = seconds_waited(game), game.last_reveal_at - game.first_turn_at
    return Row(
        f"{where}, simulated: all waiting in a round",
        f"{waited:.1f} s, {waited / length:.2%}",
        f"the round: {length:.0f} s",
        target=f"≤ {MOST_SHARE:.0%}",
        met=waited / length <= MOST_SHARE,
    )


async def measure(folder):
    irc = await asyncio.to_thread(fast_forward.run, two_nights(InstantIrc))
    matrix = await asyncio.to_thread(fast_forward.run, two_nights(InstantMatrix))
    # Matrix's first night turns on opening direct rooms, so first_night measures it on Synapse.
    return [
        round_row("IRC", irc),
        round_row("Matrix", matrix),
        reveal.lobby_row("IRC, simulated, first night", irc[0][0]),
        reveal.lobby_row("IRC, simulated, later nights", irc[1][0]),
        reveal.lobby_row("Matrix, simulated, later nights", matrix[1][0]),
    ]
