"""The whole bot under a rate limit, mostly IRC's default and with its line lengths."""

import math
from itertools import chain, combinations, repeat
from unittest.mock import AsyncMock, Mock

import pytest
from attrs import evolve

from cluesome_adapters.irc.protocol import wire
from cluesome_chat.adapter import Span, Throttled
from cluesome_chat.wording.outgoing import Kind, Outgoing
from cluesome_chat.wording.text import own
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation


def irc_lines(message):
    return [evolve(message, lines=((Span("text", p),),)) for p in wire.split(message.text, 440)]


def when(sim, phrase):
    return [sent.at for sent in sim.sent if phrase in sent.text][-1]


def test_twenty_players_never_wait_and_the_pace_is_never_exceeded():
    sim = Simulation(limit=(5, 0.5), split=irc_lines).sit(NAMES)
    sim.wait(100)
    sim.say("Ada", "!start")
    assert "To pick one" in sim.told(sim.giver)
    for turn in range(2, 6):
        sim.wait(6)
        assert "is cluing" in sim.pick()
        sim.wait(6)
        assert "Answer now" in sim.clue()
        sim.wait(25)
        for number, name in enumerate(sim.guessers[1:]):
            sim.whisper(name, f"wrong ans {number:02}" if number else sim.slip)
            sim.wait(0.28)
        sim.wait(1)
        deadline = when(sim, "Answer now") + 30
        assert abs(when(sim, f"Turn {turn} of") - deadline) < 0.001
        assert abs(when(sim, "To pick one") - deadline) < 0.001
    times = [sent.at for sent in sim.sent]
    for (first, start), (last, end) in combinations(enumerate(times), 2):
        assert last - first + 1 <= 5 + 0.5 * (end - start) + 0.001


def test_go_is_as_punctual_as_a_reveal_in_a_chatty_room():
    sim = Simulation(limit=(5, 0.5), split=irc_lines, reveal="countdown").start(20)
    sim.wait(50)
    sim.clue()
    for second in range(31):
        sim.say(NAMES[second % 20], "!rules")
        sim.wait(1)
    assert round(when(sim, "Go!") - when(sim, "Think for"), 2) == 30


def test_other_hands_follow_in_turn_order_and_stale_receipts_are_dropped():
    sim = Simulation(limit=(5, 0.5)).start(8)
    sim.wait(60)
    hands = [sent.to for sent in sim.sent if "Your hand" in sent.text]
    assert hands == [sim.who(seat) for seat in sim.game.circle]
    assert not [s for s in sim.sent if "Got all" in s.text and s.at > when(sim, "The circle")]


def test_opening_and_closing_lobbies_next_door_keeps_no_table_waiting():
    sim = Simulation(rooms=(ROOM, "#other"), limit=(5, 0.5)).start(8)
    sim.change("Pest", rooms=frozenset(["#other"]))
    for _ in range(40):
        sim.say("Pest", "!join", "#other")
        sim.say("Pest", "!end", "#other")
        sim.wait(1)
    assert "is cluing" in sim.pick()
    assert "Answer now" in sim.clue()


def test_answers_count_from_a_prompts_first_part_and_the_clock_from_its_last():
    sim = Simulation(limit=(1, 0.5), split=irc_lines).start(5)
    sim.pick()
    sim.wait(50)
    assert "Answer now" in sim.clue("long " * 190)
    sim.whisper(sim.guessers[0], sim.slip)
    sim.wait(40)
    assert round(when(sim, "Cluesome!") - when(sim, "needs exactly 1")) == 30
    assert len({sent.message.id for sent in sim.sent}) == len(sim.sent)


def test_joins_are_merged_when_the_rate_limit_is_short():
    sim = Simulation(limit=(5, 0.5))
    for name in NAMES[:6]:
        sim.say(name, "!join")
    sim.wait(30)
    assert "Cy, Dot, Eve, Fay joined, making 6." in sim.room
    sim.sit(NAMES[:8]).wait(60)
    assert sim.room.endswith("\nAll 8 are ready. Ada, type !start.")


def test_a_busy_lobby_still_hears_from_the_bot():
    sim = Simulation(limit=(10, 0.2))
    link = sim.adapters["net"].link

    async def open_direct_rooms():
        for _ in range(20):
            await link.reserve()

    sim.do(lambda: sim.loop.create_task(open_direct_rooms()))
    sim.sit(["Ada", "Bo"])
    assert "Bo joined" in sim.wait(35)
    sim.wait(100)


def test_a_throttled_message_is_retried_in_order_with_the_same_id():
    sim = Simulation()
    adapter, attempts = sim.adapters["net"], []
    deliver = adapter.send

    async def send(message):
        attempts.append(message.id)
        if len(attempts) == 1:
            raise Throttled(5)
        await deliver(message)

    adapter.send = send
    assert sim.say("Ada", "!rules") + sim.say("Ada", "!status") + sim.wait(4.9) == ""
    assert sim.wait(0.2).startswith("Each player writes")
    assert attempts[0] == attempts[1] != attempts[2]


@pytest.mark.parametrize(("burst", "worded"), [(10, False), (100, True)])
def test_a_receipt_is_acknowledged_for_free_and_worded_only_with_plenty_to_spare(burst, worded):
    sim = Simulation(limit=(burst, 1000)).start(5)
    sim.clue()
    sim.wait(1)
    acknowledged = []
    sim.adapters["net"].acknowledge = lambda heard: not acknowledged.append(heard.text)
    sim.whisper(sim.guessers[0], "zoo")
    sim.wait(5)
    assert ("zoo" in sim.told(sim.guessers[0]), acknowledged) == (worded, ["zoo"])


def test_long_answers_are_cut_so_that_the_points_are_on_time():
    sim = Simulation(limit=(5, 0.5), split=irc_lines).start(20)
    sim.wait(60)
    sim.clue()
    sim.whisper(sim.guessers[0], sim.slip)
    for number, name in enumerate(sim.guessers[2:]):
        sim.whisper(name, chr(0x4E00 + number) * 80)
    reveal = sim.wait(31)
    assert "丁丁丁" in reveal
    assert round(when(sim, "Points:") - when(sim, "Answer now"), 2) == 30


@pytest.mark.parametrize(("burst", "pings"), [(1, 0), (10, 1)])
def test_a_short_limit_is_not_spent_on_a_ping_if_somebody_is_about_to_speak(burst, pings):
    sim = Simulation(limit=(burst, 1000)).start(5)
    sim.wait(1)
    sim.clue()
    sim.adapters["net"].ping = ping = AsyncMock()
    sim.wait(29)
    sim.say("Onlooker", "hello")
    sim.wait(1.1)
    assert (ping.call_count, sim.game.running) == (pings, None)


def test_an_adapter_whose_cost_fails_is_restarted():
    sim = Simulation().sit(["Ada"])
    sim.adapters["net"].cost = Mock(side_effect=chain([ConnectionError()], repeat(1)))
    assert sim.say("Ada", "!rules") == ""
    assert "Ada" in sim.wait(2)


def test_advice_is_merged_and_not_repeated():
    sim = Simulation()
    link = sim.adapters["net"].link

    def advise():
        for name in ("Ada", "Bo"):
            link.advise(sim.person(name), "message me first.", room=ROOM)

    assert sim.do(advise) == "Ada, Bo: message me first."
    assert sim.do(advise) == ""


def test_a_long_queue_that_the_limit_covers_is_all_sent_with_the_game_first():
    sim = Simulation().start(5)
    sim.pick()
    sim.adapters["net"].send_seconds = 0.1
    for number in range(90):
        sim.whisper(f"Stranger{number}", "!rules")
    assert "Answer now" in sim.clue() + sim.wait(0.11)
    sim.wait(5)
    assert sum("Each player writes" in sent.text for sent in sim.sent) == 90


def test_a_message_that_the_adapter_delays_holds_up_no_other():
    sim = Simulation()
    sim.adapters["net"].closed_until["Ada"] = 20
    assert sim.whisper("Ada", "!rules") == ""
    assert sim.whisper("Bo", "!rules")
    assert sim.wait(19.9) == ""
    assert sim.wait(0.2) == sim.told("Ada") == sim.told("Bo")


def test_a_message_that_the_adapter_can_never_send_is_left_out():
    sim = Simulation()
    sim.adapters["net"].closed_until["Ada"] = math.inf
    sim.whisper("Ada", "!rules")
    sim.adapters["net"].closed_until.clear()
    sim.whisper("Ada", "!status")
    assert "Each player writes" not in sim.told("Ada")


def test_what_a_game_waits_for_is_marked_urgent():
    sim = Simulation().start(5)
    sim.play(1)
    urgent = "\n".join(sent.text for sent in sim.sent if sent.message.urgent)
    assert all(phrase in urgent for phrase in ("To pick one", "Answer now", "Cluesome!"))
    assert "Got it" not in urgent


@pytest.mark.parametrize(("closed_until", "times"), [(3, [3]), (math.inf, [])])
def test_a_private_prompt_is_reported_once_it_has_been_sent(closed_until, times):
    sim, reported = Simulation(), []
    sim.adapters["net"].closed_until["Ada"] = closed_until
    sim.bot.moderator.prompt_sent = lambda *_: reported.append(round(sim.loop.time())) or []
    question = Outgoing([own("Right?")], Kind.TURN, person="net/Ada", prompt=1)
    sim.do(lambda: sim.bot._speak(sim.config.tables[0], [question]), 10)
    assert reported == times
