"""Clues and results in guessers' direct rooms, at Synapse's default limit unless it is lifted."""

import pytest

from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation

STOCK, LIFTED = (10, 0.2), (1000, 1000)


def table(players, limit=STOCK, **settings):
    sim = Simulation(limit=limit, **settings)
    sim.adapters["net"].direct_rooms = True
    sim.adapters["net"].acknowledge = lambda heard: True
    sim.sit(NAMES[:players]).wait(300)
    sim.say("Ada", "!start")
    sim.wait(30)
    return sim


def give_clue(sim):
    """The messages that the next five seconds bring."""
    mark = len(sim.sent)
    sim.clue()
    sim.wait(5)
    return sim.sent[mark:]


def copies(sent):
    return {each.to: each.text for each in sent if "'s clue is" in each.text}


def alerted(sent):
    return sorted(person for each in sent for person in each.message.alerts)


def test_seven_players_get_each_clue_with_the_last_result_and_then_the_ending():
    sim, last_slip = table(7), None
    while not sim.game.over:
        sent = give_clue(sim)
        assert sorted(copies(sent)) == alerted(sent) == sorted(sim.guessers)
        for copy in copies(sent).values():
            assert (f"It was {last_slip}" in copy) == bool(last_slip)
        last_slip = sim.slip
        sim.answer(1)
        sim.wait(47)
    assert "watch this room" not in sim.room
    for name in NAMES[:7]:
        assert last_slip in sim.told(name).partition("Game over")[0].rpartition("Cluesome!")[2]
        assert "Game over" in sim.told(name)


def test_a_copy_keeps_a_slip_secret_after_a_clue_that_was_too_hard():
    sim = table(7)
    sim.play(0)
    sim.wait(55)
    copy = copies(give_clue(sim))[sim.guessers[0]]
    assert "Too hard" in copy
    assert sim.slip not in copy


def test_a_large_table_is_alerted_in_the_room_and_told_once_to_watch_it():
    sim = table(12)
    for _ in range(3):
        sent = give_clue(sim)
        assert (copies(sent), alerted(sent)) == ({}, sorted(sim.guessers))
        sim.answer(1)
        sim.wait(60)
    assert sim.room.count("watch this room") == 1


def test_at_a_fast_pace_copies_give_way_to_the_game():
    sim, counts = table(7), []
    for _ in range(6):
        sent = give_clue(sim)
        assert "Answer now" in sent[0].text + sent[1].text
        counts.append(len(copies(sent)))
        assert "Cluesome!" in sim.answer(1)
        sim.wait(15)
    assert set(counts) == {0, 5}


def test_copies_give_way_to_another_game_on_the_account():
    sim = table(7, rooms=(ROOM, "#other"))
    for name in NAMES[10:14]:
        sim.change(name, rooms=frozenset(["#other"]))
        sim.say(name, "!join", "#other")
    sim.say(NAMES[10], "!set deal deck", "#other")
    sim.say(NAMES[10], "!start", "#other")
    sim.wait(100)
    assert "Turn 1" in sim.told("#other")
    assert not copies(give_clue(sim))


def test_with_the_limit_lifted_a_result_comes_at_once_and_only_once():
    sim = table(20, LIFTED)
    give_clue(sim)
    guessers = set(sim.guessers)
    sim.answer(1)
    assert len(copies(give_clue(sim))) == 18
    assert {sim.told(name).count("Cluesome!") for name in guessers - {sim.giver}} == {1}


@pytest.mark.parametrize("limit", [STOCK, LIFTED])
def test_a_turn_alerts_its_giver_once(limit):
    sim = table(7, limit)
    give_clue(sim)
    mark = len(sim.sent)
    sim.answer(1)
    sim.wait(10)
    sim.pick()
    sim.wait(10)
    assert alerted(sim.sent[mark:]) == [sim.giver]
