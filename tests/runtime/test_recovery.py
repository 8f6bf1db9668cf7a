"""Restarts, outages and failures, with a fake clock."""

import asyncio
import itertools
import logging

import pytest
from attrs import evolve

from cluesome_chat.adapter import Heard
from cluesome_chat.game import guessing
from cluesome_chat.game.settings import Settings
from cluesome_chat.match import Table
from cluesome_chat.runtime import logs
from tests.support.simulation import ROOM, Simulation


def test_a_running_clue_keeps_its_answers_and_gets_a_full_clock():
    sim = Simulation().start(8)
    sim.clue()
    sim.whisper(sim.guessers[0], sim.slip)
    sim.wait(29)
    sim.crash()
    sim.wait(5000)
    assert sim.boot().startswith("I am back.\nAnswer now")
    assert "Cluesome!" not in sim.wait(29.9)
    assert "Cluesome!" in sim.wait(0.2)


def test_the_last_verdict_is_repeated_but_scores_once():
    sim = Simulation().start(8)
    sim.play(1)
    scores = sim.scores
    sim.crash()
    said = sim.boot()
    assert all(phrase in said for phrase in ("Cluesome!", "Turn 2 of 8", "Your hand"))
    assert sim.scores == scores


def test_the_end_is_repeated_only_while_it_may_have_been_missed():
    sim = Simulation().start(5).finish()
    sim.crash()
    assert "Game over" in sim.boot()
    sim.wait(121)
    sim.crash()
    assert sim.boot() == ""


def test_a_message_delivered_again_is_not_played_again():
    sim = Simulation().start(8)
    sim.pick()
    sim.say(sim.giver, "a line", id="$1")
    sim.crash()
    sim.boot()
    sim.say(sim.giver, "a line", id="$1")
    assert [line.text for line in sim.game.turn.lines] == ["a line"]


def test_a_dead_connection_is_not_taken_for_silence():
    sim = Simulation().start(8)
    sim.clue()
    sim.whisper(sim.guessers[0], "yurt")
    sim.adapters["net"].stalled = True
    assert "I am back.\nAnswer now" in sim.wait(45)
    assert sim.game.clues == ()
    assert not any(seat.silent_clues for seat in sim.game.seats)


def test_a_dead_link_is_not_taken_for_a_latecomers_silence_in_a_countdown():
    sim = Simulation(reveal="countdown").start(8)
    sim.clue()
    guessers = sim.guessers
    sim.say("Late", "!join")
    for name in guessers:
        sim.say(name, "!away")
    sim.wait(30)
    sim.adapters["net"].stalled = True
    sim.wait(20)
    assert [clue.ruling for clue in sim.game.clues] == ["void"]


def test_reconnecting_backs_off_with_jitter():
    sim, attempts = Simulation(), []
    sim.crash()

    async def refuse(link):
        attempts.append(asyncio.get_running_loop().time())
        raise ConnectionRefusedError

    sim.adapters["net"].run = refuse
    sim.boot()
    sim.wait(600)
    pauses = [later - earlier for earlier, later in itertools.pairwise(attempts)]
    for number, pause in enumerate(pauses):
        assert 0.5 <= pause / min(2**number, 60) <= 1
    assert len(set(pauses)) == len(pauses) > 10


def test_a_disk_that_cannot_be_written_takes_no_move_and_loses_none():
    sim = Simulation().start(8)
    sim.clue()
    first, second, *_ = sim.guessers
    sim.whisper(first, sim.slip)
    sim.db.execute("PRAGMA query_only = ON")
    assert "not taken" in sim.whisper(second, sim.slip)
    assert "Turn 1 of 8" in sim.say(second, "!status")
    said = sim.wait(200)
    assert (said.count("cannot write"), said.count("Cluesome!")) == (1, 0)
    sim.db.execute("PRAGMA query_only = OFF")
    assert "Answer now" in sim.wait(5)
    assert f"Right: {first}." in sim.wait(30)


def test_a_disk_that_fails_after_the_game_is_mentioned_once():
    sim = Simulation().start(5).finish()
    sim.db.execute("PRAGMA query_only = ON")
    assert len(sim.wait(600).splitlines()) == 1


def test_one_games_failure_stays_there_and_logs_no_secret(monkeypatch, capsys):
    sim = Simulation(rooms=(ROOM, "#other")).start(8)
    sim.clue()
    before = sim.game

    def fail(play, seat, text, *rest):
        raise ValueError(text)

    monkeypatch.setattr(guessing, "answer", fail)
    monkeypatch.setattr(logging.root, "handlers", [])
    logs.set_up("debug")
    assert "not taken" in sim.whisper(sim.guessers[0], "my secret answer")
    assert sim.game is before
    assert "Zed opened" in sim.say("Zed", "!join", "#other")
    logged = capsys.readouterr().err
    assert "ValueError at test_recovery.py" in logged
    assert "secret" not in logged


@pytest.mark.parametrize("restart", [False, True])
def test_a_new_config_waits_for_the_running_game_to_end(restart):
    sim = Simulation(rooms=(ROOM, "#other")).start(5)
    old = sim.config
    linked = Table("linked", ("net/#room", "net/#other"), Settings(answer_seconds=9))
    sim.config = evolve(old, tables=(linked,))
    if restart:
        sim.crash()
        sim.boot()
    else:
        sim.loop.run_until_complete(sim.bot.configure(sim.config))
    sim.config = old
    assert "within 30 seconds" in sim.clue()
    sim.say(sim.host, "!end")
    assert sim.told("#other") == ""
    sim.say("Ada", "!join")
    assert "Ada opened" in sim.told("#other")
    assert sim.bot.moderator.match_at("linked").game.settings.answer_seconds == 9


def suspend(sim, seconds, waiting=lambda: None):
    """The clock moves on while nothing runs. Input that `waiting` delivers comes first after."""

    def stand_still():
        sim.loop._clock.skipped += seconds
        waiting()

    return sim.do(stand_still)


@pytest.mark.parametrize("seconds", [6, 110, 600, 5000])
def test_a_giver_has_a_full_clock_after_the_process_was_suspended(seconds):
    sim = Simulation().start(8)
    giver = sim.giver
    sim.wait(5)
    assert "I am back" in suspend(sim, seconds)
    sim.wait(119)
    assert sim.giver == giver
    sim.wait(2)
    assert sim.giver != giver


@pytest.mark.parametrize("after", [0, 0.5, 1, 1.5])
def test_a_suspension_of_over_five_seconds_is_noticed_whenever_it_begins(after):
    sim = Simulation().start(8)
    sim.wait(after)
    assert "I am back" in suspend(sim, 5.1)


def test_an_answer_sent_to_a_suspended_process_counts_and_so_do_later_ones():
    sim = Simulation().start(8)
    sim.clue()
    first, second, *_ = sim.guessers
    answer = Heard(person=sim.person(first), text=sim.slip, room=None)
    said = suspend(sim, 60, lambda: sim.adapters["net"].link.heard(answer))
    assert said.index("I am back") < said.index("Got it")
    sim.wait(25)
    sim.whisper(second, sim.slip)
    sim.wait(10)
    assert [answer.right for answer in sim.game.clues[0].answers] == [True, True]


def test_a_lobby_outlasts_a_suspension_and_an_idle_bot_does_not_watch_for_one():
    sim = Simulation().sit(["Ada"])
    suspend(sim, 5000)
    assert "I am back" not in sim.wait(3500)
    assert not sim.game.over
    assert "lobby is closed" in sim.wait(500)
    assert [handle for handle in sim.loop._scheduled if not handle.cancelled()] == []


@pytest.mark.parametrize(("seconds", "is_open"), [(200, True), (3600, False)])
def test_an_outage_of_under_an_hour_does_not_use_up_the_last_appeal(seconds, is_open):
    sim = Simulation().start(5)
    sim.play(1)
    clue = sim.game.clues[0]
    author, wrong = sim.who(sim.game.slips[clue.slip].author), sim.who(clue.answers[1].seat)
    sim.say(sim.host, "!end")
    sim.do(lambda: sim.adapters["net"].link.parted(ROOM), seconds)
    sim.do(sim.adapters["net"].rejoin, 100)
    assert ("changes the final result" in sim.say(author, f"!accept {wrong}")) == is_open


def test_nothing_wakes_the_bot_until_a_deadline_is_near():
    sim = Simulation(clue_seconds=3600).start(5)
    sim.wait(5)
    wake_ups = [handle.when() for handle in sim.loop._scheduled if not handle.cancelled()]
    assert min(wake_ups) - sim.loop.time() > 1000
