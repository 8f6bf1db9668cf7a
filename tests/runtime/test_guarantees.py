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
    sim, pings = Simulation().start(5), []

    async def ping():
        pings.append(asyncio.get_running_loop().time())

    sim.adapters["net"].ping = ping
    sim.clue()
    sim.whisper(sim.guessers[0], sim.slip)
    sim.wait(31)
    revealed = next(sent.at for sent in sim.sent if "Cluesome!" in sent.text)
    assert revealed - pings[-1] == pytest.approx(2)


def test_other_talk_in_the_room_is_not_stored():
    sim = Simulation().start(5)
    sim.pick()
    for who in (sim.author, "Zed"):
        sim.say(who, "idle chatter", id=f"${who}")
    sim.clue()
    sim.say(sim.guessers[0], "idle chatter")
    stored = "".join(sim.db.iterdump())
    assert ("a hint" in stored, "chatter" in stored, "Zed" in stored) == (True, False, False)


def test_an_export_holds_only_what_the_room_was_shown():
    sim = Simulation().start(5)
    sim.clue()
    first, second, third = sim.guessers
    sim.whisper(first, "fridge")
    sim.whisper(second, "!pass")
    sim.wait(31)
    sim.clue("another")
    sim.whisper(third, "sealed")
    (game,) = sim.export()["games"]
    (clue,) = game["clues"]
    assert (game["state"], clue["outcome"], clue["slip"]) == ("playing", "too_hard", None)
    assert clue["answers"] == [{"player": first, "text": "fridge", "bet": False, "correct": False}]
    assert "sealed" not in str(game) and sim.slip not in str(game)


def test_a_clue_may_have_1000_characters():
    sim = Simulation().start(5)
    assert "1,000 characters" in sim.clue("x" * 1001)
    assert "Answer now" in sim.clue("x" * 1000)


def test_a_private_message_may_have_2000_characters():
    sim = Simulation()
    assert "No game is on" in sim.whisper("Ada", "!status".ljust(2000))
    assert "2000 characters" in sim.whisper("Ada", "!status".ljust(2001))
    assert "2000 characters" in sim.whisper("Bo", "ﷺ" * 112)  # Each stands for 18.


def test_a_pocket_holds_12_slips():
    sim = Simulation()
    said = [sim.whisper("Ada", f"!slip number {number}") for number in range(13)]
    assert "at most 12" in said[-1]
    assert len(sim.store.pocket("net/Ada")) == 12


def test_one_person_may_send_40_messages_at_once_and_then_4_a_second():
    sim = Simulation()

    def answered():
        return sum("No game is on" in sim.whisper("Ada", "!status") for _ in range(45))

    assert answered() == 40
    sim.wait(1)
    assert answered() == 4


def blocked():
    """The rate limit is used up, so every reply waits."""
    sim = Simulation(limit=(1, 0.01)).sit(["Ada"])
    return sim, sim.bot.connections["net"].outbox


def test_8_replies_may_wait_because_of_one_person():
    sim, outbox = blocked()
    before = outbox.backlog()
    for name in list(COMMANDS)[:20]:  # Replies that are alike would wait as one.
        sim.whisper("Bo", f"!help {name}")
    assert outbox.backlog() - before == 8 + 1  # And the one refusal.


def test_only_players_are_heard_past_200_waiting_and_others_are_not_refused_past_400():
    sim, outbox = blocked()
    room_for = 200 - outbox.backlog()
    for number in range(450):
        sim.whisper(f"Stranger{number}", "!notify")
    assert outbox.backlog() == 400
    assert len(sim.store.subscribers("net/#room")) == room_for
    sim.whisper("Ada", "!fix 1 heard")
    assert sim.game.slips[0].text == "heard"


def test_50_seats_may_be_taken_and_200_used(monkeypatch):
    sim = Simulation()
    said = [sim.say(f"Player{number}", "!join") for number in range(51)]
    assert ("full" in said[49], "full" in said[50]) == (False, True)
    assert seating.MOST_SEATS == 200
    monkeypatch.setattr(seating, "MOST_SEATS", 6)
    sim = Simulation().start(5)
    assert "full" not in sim.say("Yan", "!join")
    sim.say("Yan", "!leave")
    assert "full" in sim.say("Zed", "!join")
