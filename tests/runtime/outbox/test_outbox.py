"""Who gets the rate limit when it is short, and what is left unsaid. The outbox is used alone."""

import asyncio
import functools
import logging

import pytest
from attrs import evolve

from cluesome_chat.adapter import Message, Span
from cluesome_chat.runtime import fast_forward
from cluesome_chat.runtime.outbox.outbox import Outbox
from cluesome_chat.runtime.outbox.queued import Queued
from cluesome_chat.runtime.outbox.rate_limit import RateLimit
from cluesome_chat.wording.outgoing import Kind, Outgoing
from tests.support.simulation import MemoryAdapter

REVEAL, TURN, REPLY, HINT, RECEIPT, NEWS, NOTE, EXTRA = Kind


def on_fake_clock(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        fast_forward.run(test(*args, **kwargs))

    return run


def lines(*texts):
    return [(Span("text", text),) for text in texts]


class Network:
    """Matrix's default limit. A part holds `lines_a_part` lines."""

    def __init__(self, burst=10, available=0, lines_a_part=1):
        self._log, self._lines_a_part = [], lines_a_part
        self.adapter = MemoryAdapter("net", self._log)
        self.limit = RateLimit(burst, 0.2, asyncio.get_running_loop().time)
        self.limit.spend(burst - available)
        self.outbox = Outbox("net", self.adapter, self.limit, self._render, pytest.fail)

    def _render(self, message, destination):
        whole, size = message.whole_lines(), self._lines_a_part
        starts = range(0, len(whole), size)
        return [Message(lines=whole[at : at + size], room=destination) for at in starts]

    def post(self, text, kind, to="#a", table=None, asker=None, **details):
        message = Outgoing(lines(*text.split()), kind, **details)
        message = evolve(message, rooms=(to,)) if to[0] == "#" else evolve(message, person=to)
        self.outbox.post(Queued(message, to, table or to, asker))

    def keep_busy(self, count=40):
        for number in range(count):
            self.post("turn", TURN, f"#busy{number}")

    @property
    def sent(self):
        return {sent.text: round(sent.at, 1) for sent in self._log}

    async def after(self, seconds):
        await asyncio.sleep(seconds + 0.01)
        return [sent.text for sent in self._log]


@on_fake_clock
async def test_tables_take_turns():
    net = Network()
    for text in "a1", "a2", "a3", "b1", "b2", "c1":
        net.post(text, TURN, f"#{text[0]}")
    assert await net.after(30) == ["a1", "b1", "c1", "a2", "b2", "a3"]


@on_fake_clock
async def test_a_lone_command_goes_before_anothers_second():
    net = Network()
    for text in "Ada1", "Ada2", "Ada3", "Bo1":
        net.post(text, REPLY, text[:-1], "#a", asker=text[:-1])
    assert await net.after(30) == ["Ada1", "Bo1", "Ada2", "Ada3"]


@on_fake_clock
async def test_busy_games_leave_one_send_in_six_for_replies():
    net = Network()
    net.keep_busy()
    net.post("receipt", RECEIPT, "Ada")
    net.post("first", REPLY, "Cy")
    net.post("second", REPLY, "Dot")
    net.post("welcome", NOTE, "Eve")
    await net.after(200)
    assert net.sent == {"first": 30, "second": 60, "turn": 200}


@on_fake_clock
async def test_nothing_overdue_takes_a_reveals_place():
    net = Network()
    net.post("reply", REPLY, "Ada")
    for number in range(9):
        net.post("reveal", REVEAL, f"#room{number}")
    assert await net.after(45) == ["reveal"] * 9


@on_fake_clock
async def test_updates_to_a_reply_keep_its_age():
    net = Network()
    net.keep_busy()
    for count in range(3):
        net.post(f"status{count}", REPLY, topic="status")
        await net.after(9)
    await net.after(10)
    assert net.sent["status2"] == 30


@on_fake_clock
async def test_the_adapters_requests_go_before_news_but_the_room_hears_something():
    net = Network()
    net.post("slips", NOTE, "Ada")
    net.post("joined", NEWS, asker="Bo")
    for _ in range(50):
        await net.outbox.reserve()
    assert net.sent == {"joined": 40}
    assert await net.after(15) == ["joined", "slips"]


@on_fake_clock
async def test_an_extra_is_dropped_where_a_note_waits():
    net = Network(available=4)
    net.post("aside", EXTRA, "Ada")
    net.post("hand", NOTE, "Bo")
    assert await net.after(60) == ["hand"]


@pytest.mark.parametrize("kind", [TURN, REPLY, NOTE])
@on_fake_clock
async def test_a_noisy_person_gets_only_what_would_go_to_waste(kind):
    net = Network(available=10)
    for number in range(150):
        net.post(f"noise{number}", kind, "#noisy", asker="Pest")
        await net.after(1)
    assert net.limit.available() >= 9
    net.post("welcome", NOTE, "Ada")
    assert (await net.after(5))[-1] == "welcome"
    assert len(net.sent) > 15


@on_fake_clock
async def test_a_noisy_person_is_forgiven_however_much_they_asked():
    net = Network()
    for _ in range(500):
        net.post("noise", REPLY, "Pest", asker="Pest")
    await net.after(200)
    net.limit.spend(7)
    net.post("forgiven", REPLY, "Pest", asker="Pest")
    assert "forgiven" in await net.after(0)


@on_fake_clock
async def test_a_noisy_persons_news_comes_late_but_is_neither_lost_nor_merged():
    net = Network(lines_a_part=2)
    net.post("picked", TURN)
    net.keep_busy()
    for _ in range(8):
        net.post("status", REPLY, "Pest", asker="Pest", topic="status")
    net.post("ready", REPLY, asker="Pest", topic="lobby")
    await net.after(250)
    assert (net.sent["picked"], net.sent["ready"]) == (5, 60)


@on_fake_clock
async def test_the_others_hands_are_not_counted_against_the_host():
    net = Network()
    hands = [f"hand{number}" for number in range(20)]
    for hand in hands:
        net.post(hand, NOTE, hand, "#a", asker="Host")
    assert await net.after(120) == hands


@on_fake_clock
async def test_noise_does_not_demote_a_reply_that_another_waits_for():
    net = Network()
    net.post("rules", REPLY, asker="Ada", topic="rules")
    for _ in range(20):
        net.post("rules", REPLY, asker="Pest", topic="rules")
    assert await net.after(15) == ["rules"]


@on_fake_clock
async def test_a_chatty_givers_prompt_is_on_time_and_a_games_messages_keep_their_order():
    net = Network(burst=15, available=15)
    for _ in range(20):
        net.post("status", REPLY, "Ada", asker="Ada", topic="status")
    for number in range(13):
        net.post(f"host{number}", TURN, asker="Host")
    net.post("prompt", TURN, asker="Ada", prompt=1)
    moves = [text for text in await net.after(0) if text != "status"]
    assert moves == [*(f"host{number}" for number in range(13)), "prompt"]


@pytest.mark.parametrize(
    ("available", "sent"),
    [(1, ["help\npicked\nprompt"]), (10, ["help", "picked", "prompt", "threaded"])],
)
@on_fake_clock
async def test_messages_are_merged_only_if_they_would_wait(available, sent):
    net = Network(available=available, lines_a_part=4)
    net.post("help", REPLY)
    net.post("picked", TURN)
    net.post("prompt", TURN)
    net.post("threaded", REPLY, thread="$thread")
    assert await net.after(0) == sent


@on_fake_clock
async def test_a_merged_or_superseded_message_counts_as_sent_only_when_it_is():
    net, calls = Network(lines_a_part=4), []
    net.adapter.send_seconds = 1
    net.post("picked", TURN)
    net.post("receipt", NEWS, "Ada", "#a")
    prompt = Outgoing(lines("old"), TURN, rooms=("#a",), topic="prompt")
    callbacks = {"after_part": [calls.append], "when_gone": [lambda: calls.append("gone")]}
    net.outbox.post(Queued(prompt, "#a", "#a", **callbacks))
    net.post("prompt", TURN, topic="prompt")
    assert (await net.after(5), calls) == ([], [])
    assert (await net.after(60), calls) == (["picked\nprompt"], [True, "gone"])


@on_fake_clock
async def test_merging_adds_no_part_and_revives_nothing_stale():
    net = Network(available=1, lines_a_part=2)
    net.post("nudge", HINT)
    net.post("prompt", TURN)
    net.post("two lines", REPLY)
    assert await net.after(60) == ["prompt", "two\nlines"]


@pytest.mark.parametrize(("available", "first"), [(4, "whole"), (3, "cut"), (1, "brief")])
@on_fake_clock
async def test_a_reveal_takes_the_longest_form_that_is_on_time(available, first):
    net = Network(available=available)
    shorter = [lines("cut", "x", "points"), lines("brief", "points"), lines("bare", "points")]
    net.post("whole x y points", REVEAL, shorter=shorter)
    sent = await net.after(5)
    assert (sent[0], sent[-1]) == (first, "points")


@on_fake_clock
async def test_a_part_spends_what_the_adapter_says_it_costs():
    net = Network()
    net.adapter.cost = lambda part: len(part.text)
    net.post("abc d", TURN)
    await net.after(20)
    assert net.sent == {"abc": 15, "d": 20}


@pytest.mark.parametrize(("burst", "sent"), [(10, ["hand"]), (100, ["hand", "copy"])])
@on_fake_clock
async def test_an_extra_needs_plenty_to_spare_and_goes_last(burst, sent):
    net = Network(burst, available=burst)
    net.post("copy", EXTRA, "Ada")
    net.post("hand", TURN, "Ada")
    assert await net.after(60) == sent


@pytest.mark.parametrize(
    ("game", "reply_at", "note_at"),
    [(None, 15, 20), ({}, 20, 30), ({"prompt": 1}, 40, 50)],
    ids=["no game", "between clues", "during a clue"],
)
@on_fake_clock
async def test_sends_are_kept_for_what_a_game_needs_next(game, reply_at, note_at):
    net = Network()
    net.adapter.cost = lambda part: 5 if len(part.text) > 100 else 1
    if game is not None:
        net.post("turn", TURN, **game)
    net.post("reply", REPLY, "Ada")
    net.post("note", NOTE, "Bo")
    await net.after(100)
    assert (net.sent["reply"], net.sent["note"]) == (reply_at, note_at)


@on_fake_clock
async def test_nothing_takes_the_sends_that_the_rest_of_a_reveal_needs():
    net = Network(available=2)
    net.adapter.send_seconds = 1
    net.post("verdict points", REVEAL)
    net.post("hand", TURN, "Ada")
    await net.after(10)
    assert net.sent == {"verdict": 1, "points": 2, "hand": 6}


@on_fake_clock
async def test_only_a_few_messages_that_can_wait_are_with_the_server_at_once():
    net = Network(burst=100, available=100)
    net.adapter.send_seconds = 1
    for name in "ABCD":
        net.post(name, NOTE, name)
    net.post("hand", TURN, "Giver")
    await net.after(0.5)
    net.post("prompt", TURN)
    await net.after(5)
    assert net.sent == {"hand": 1, "A": 1, "B": 1, "prompt": 1.5, "C": 2, "D": 2}


@on_fake_clock
async def test_a_chatty_givers_pick_is_not_taken_for_noise():
    net = Network(available=1)
    for _ in range(20):
        net.post("status", REPLY, "Ada", asker="Ada", topic="status")
    net.post("picked", TURN, asker="Ada")
    assert await net.after(0) == ["picked"]


@on_fake_clock
async def test_the_log_says_once_in_a_while_that_games_wait(caplog):
    net = Network()
    net.keep_busy(130)
    with caplog.at_level(logging.WARNING):
        await net.after(650)
    first, _ = caplog.messages
    assert first.startswith("net: a game waited 10 s for the rate limit, and 128 messages are")
