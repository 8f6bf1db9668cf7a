"""The promises of docs/guarantees.md that no test of a feature holds, at their stated figures."""

import asyncio

import pytest

from cluesome_chat.commands.registry import COMMANDS
from cluesome_chat.game import seating
from cluesome_chat.runtime.storage import database
from tests.support.simulation import Simulation


def test_a_commit_waits_for_the_disk(tmp_path):
    with database.for_running(tmp_path) as db:
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL


def test_the_connection_is_checked_two_seconds_before_a_clock_ends():
    night, pings = Simulation().start(5), []

    async def ping():
        pings.append(asyncio.get_running_loop().time())

    night.adapters["net"].ping = ping
    night.clue()
    night.whisper(night.guessers[0], night.slip)
    night.wait(31)
    revealed = next(sent.at for sent in night.sent if "Cluesome!" in sent.text)
    assert revealed - pings[-1] == pytest.approx(2)


def test_other_talk_in_the_room_is_not_stored():
    night = Simulation().start(5)
    night.pick()
    for who in (night.author, "Zed"):
        night.say(who, "idle chatter", id=f"${who}")
    night.clue()
    night.say(night.guessers[0], "idle chatter")
    stored = "".join(night.db.iterdump())
    assert ("a hint" in stored, "chatter" in stored, "Zed" in stored) == (True, False, False)


def test_an_export_holds_only_what_the_room_was_shown():
    night = Simulation().start(5)
    night.clue()
    first, second, third = night.guessers
    night.whisper(first, "fridge")
    night.whisper(second, "!pass")
    night.wait(31)
    night.clue("another")
    night.whisper(third, "sealed")
    (game,) = night.export()["games"]
    (clue,) = game["clues"]
    assert (game["state"], clue["outcome"], clue["slip"]) == ("playing", "too_hard", None)
    assert clue["answers"] == [{"player": first, "text": "fridge", "bet": False, "correct": False}]
    assert "sealed" not in str(game) and night.slip not in str(game)


def test_a_clue_may_have_1000_characters():
    night = Simulation().start(5)
    assert "1,000 characters" in night.clue("x" * 1001)
    assert "Answer now" in night.clue("x" * 1000)


def test_a_private_message_may_have_2000_characters():
    night = Simulation()
    assert "No game is on" in night.whisper("Ada", "!status".ljust(2000))
    assert "2000 characters" in night.whisper("Ada", "!status".ljust(2001))


def test_a_pocket_holds_12_slips():
    night = Simulation()
    said = [night.whisper("Ada", f"!slip number {number}") for number in range(13)]
    assert "at most 12" in said[-1]
    assert len(night.store.pocket("net/Ada")) == 12


def test_one_person_may_send_40_messages_at_once_and_then_4_a_second():
    night = Simulation()

    def answered():
        return sum("No game is on" in night.whisper("Ada", "!status") for _ in range(45))

    assert answered() == 40
    night.wait(1)
    assert answered() == 4


def blocked():
    """The rate limit is used up, so every reply waits."""
    night = Simulation(pace=(1, 0.01)).sit(["Ada"])
    return night, night.bot.connections["net"].outbox


def test_8_replies_may_wait_because_of_one_person():
    night, outbox = blocked()
    before = outbox.backlog()
    for name in list(COMMANDS)[:20]:  # Replies that are alike would wait as one.
        night.whisper("Bo", f"!help {name}")
    assert outbox.backlog() - before == 8 + 1  # And the one refusal.


def test_only_players_are_heard_past_200_waiting_and_others_are_not_refused_past_400():
    night, outbox = blocked()
    room_for = 200 - outbox.backlog()
    for number in range(450):
        night.whisper(f"Stranger{number}", "!notify")
    assert outbox.backlog() == 400
    assert len(night.store.subscribers("net/#room")) == room_for
    night.whisper("Ada", "!fix 1 heard")
    assert night.game.slips[0].text == "heard"


def test_50_seats_may_be_taken_and_200_used(monkeypatch):
    night = Simulation()
    said = [night.say(f"Player{number}", "!join") for number in range(51)]
    assert ("full" in said[49], "full" in said[50]) == (False, True)
    assert seating.MOST_SEATS == 200
    monkeypatch.setattr(seating, "MOST_SEATS", 6)
    night = Simulation().start(5)
    assert "full" not in night.say("Yan", "!join")
    night.say("Yan", "!leave")
    assert "full" in night.say("Zed", "!join")
