"""The whole bot under a rate limit, mostly IRC's default and with its line lengths."""

from itertools import chain, combinations, repeat
from unittest.mock import AsyncMock, Mock

import pytest
from attrs import evolve

from cluesome_adapters.irc import wire
from cluesome_chat.adapter import Span, Throttled
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation


def irc_lines(message):
    return [evolve(message, lines=((Span("text", p),),)) for p in wire.split(message.text, 440)]


def when(night, phrase):
    return [sent.at for sent in night.sent if phrase in sent.text][-1]


def test_twenty_players_never_wait_and_the_pace_is_never_exceeded():
    night = Simulation(pace=(5, 0.5), split=irc_lines).sit(NAMES)
    night.wait(100)
    night.say("Ada", "!start")
    assert "To pick one" in night.told(night.giver)
    for turn in range(2, 6):
        night.wait(6)
        assert "is cluing" in night.pick()
        night.wait(6)
        assert "Answer now" in night.clue()
        night.wait(25)
        for number, name in enumerate(night.guessers[1:]):
            night.whisper(name, f"wrong ans {number:02}" if number else night.slip)
            night.wait(0.28)
        night.wait(1)
        deadline = when(night, "Answer now") + 30
        assert abs(when(night, f"Turn {turn} of") - deadline) < 0.001
        assert abs(when(night, "To pick one") - deadline) < 0.001
    times = [sent.at for sent in night.sent]
    for (first, start), (last, end) in combinations(enumerate(times), 2):
        assert last - first + 1 <= 5 + 0.5 * (end - start) + 0.001


def test_go_is_as_punctual_as_a_reveal_in_a_chatty_room():
    night = Simulation(pace=(5, 0.5), split=irc_lines, reveal="countdown").start(20)
    night.wait(50)
    night.clue()
    for second in range(31):
        night.say(NAMES[second % 20], "!rules")
        night.wait(1)
    assert round(when(night, "Go!") - when(night, "Think for"), 2) == 30


def test_other_hands_follow_in_turn_order_and_stale_receipts_are_dropped():
    night = Simulation(pace=(5, 0.5)).start(8)
    night.wait(60)
    hands = [sent.to for sent in night.sent if "Your hand" in sent.text]
    assert hands == [night.who(seat) for seat in night.game.circle]
    assert not [s for s in night.sent if "Got all" in s.text and s.at > when(night, "The circle")]


def test_opening_and_closing_lobbies_next_door_keeps_no_table_waiting():
    night = Simulation(rooms=(ROOM, "#other"), pace=(5, 0.5)).start(8)
    night.change("Pest", rooms=frozenset(["#other"]))
    for _ in range(40):
        night.say("Pest", "!join", "#other")
        night.say("Pest", "!end", "#other")
        night.wait(1)
    assert "is cluing" in night.pick()
    assert "Answer now" in night.clue()


def test_answers_count_from_a_prompts_first_part_and_the_clock_from_its_last():
    night = Simulation(pace=(1, 0.5), split=irc_lines).start(5)
    night.pick()
    night.wait(50)
    assert "Answer now" in night.clue("long " * 190)
    night.whisper(night.guessers[0], night.slip)
    night.wait(40)
    assert round(when(night, "Cluesome!") - when(night, "needs exactly 1")) == 30
    assert len({sent.message.id for sent in night.sent}) == len(night.sent)


def test_joins_are_merged_when_the_rate_limit_is_short():
    night = Simulation(pace=(5, 0.5))
    for name in NAMES[:6]:
        night.say(name, "!join")
    night.wait(30)
    assert "Bo, Cy, Dot, Eve, Fay joined, making 6." in night.room
    night.sit(NAMES[:8]).wait(60)
    assert night.room.endswith("\nAll 8 are ready. Ada, type !start.")


def test_a_busy_lobby_still_hears_from_the_bot():
    night = Simulation(pace=(10, 0.2))
    link = night.adapters["net"].link

    async def open_direct_rooms():
        for _ in range(20):
            await link.reserve()

    night.do(lambda: night.loop.create_task(open_direct_rooms()))
    night.sit(["Ada", "Bo"])
    assert "Bo joined" in night.wait(35)
    night.wait(100)


def test_a_throttled_message_is_retried_in_order_with_the_same_id():
    night = Simulation()
    adapter, attempts = night.adapters["net"], []
    deliver = adapter.send

    async def send(message):
        attempts.append(message.id)
        if len(attempts) == 1:
            raise Throttled(5)
        await deliver(message)

    adapter.send = send
    assert night.say("Ada", "!rules") + night.say("Ada", "!status") + night.wait(4.9) == ""
    assert night.wait(0.2).startswith("Each player writes")
    assert attempts[0] == attempts[1] != attempts[2]


@pytest.mark.parametrize(("burst", "worded"), [(10, False), (100, True)])
def test_a_receipt_is_acknowledged_for_free_and_worded_only_with_plenty_to_spare(burst, worded):
    night = Simulation(pace=(burst, 1000)).start(5)
    night.clue()
    night.wait(1)
    acknowledged = []
    night.adapters["net"].acknowledge = lambda heard: not acknowledged.append(heard.text)
    night.whisper(night.guessers[0], "zoo")
    night.wait(5)
    assert ("zoo" in night.told(night.guessers[0]), acknowledged) == (worded, ["zoo"])


def test_long_answers_are_cut_so_that_the_points_are_on_time():
    night = Simulation(pace=(5, 0.5), split=irc_lines).start(20)
    night.wait(60)
    night.clue()
    night.whisper(night.guessers[0], night.slip)
    for number, name in enumerate(night.guessers[2:]):
        night.whisper(name, chr(0x4E00 + number) * 80)
    reveal = night.wait(31)
    assert "丁丁丁" in reveal
    assert round(when(night, "Points:") - when(night, "Answer now"), 2) == 30


@pytest.mark.parametrize(("burst", "pings"), [(1, 0), (10, 1)])
def test_a_short_limit_is_not_spent_on_a_ping_if_somebody_is_about_to_speak(burst, pings):
    night = Simulation(pace=(burst, 1000)).start(5)
    night.wait(1)
    night.clue()
    night.adapters["net"].ping = ping = AsyncMock()
    night.wait(29)
    night.say("Onlooker", "hello")
    night.wait(1.1)
    assert (ping.call_count, night.game.running) == (pings, None)


def test_an_adapter_whose_cost_fails_is_restarted():
    night = Simulation().sit(["Ada"])
    night.adapters["net"].cost = Mock(side_effect=chain([ConnectionError()], repeat(1)))
    assert night.say("Ada", "!rules") == ""
    assert "Ada" in night.wait(2)


def test_advice_is_merged_and_not_repeated():
    night = Simulation()
    link = night.adapters["net"].link

    def advise():
        for name in ("Ada", "Bo"):
            link.advise(night.person(name), "message me first.", room=ROOM)

    assert night.do(advise) == "Ada, Bo: message me first."
    assert night.do(advise) == ""
