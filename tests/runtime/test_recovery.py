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
    night = Simulation().start(8)
    night.clue()
    night.whisper(night.guessers[0], night.slip)
    night.wait(29)
    night.crash()
    night.wait(5000)
    assert night.boot().startswith("I am back.\nAnswer now")
    assert "Cluesome!" not in night.wait(29.9)
    assert "Cluesome!" in night.wait(0.2)


def test_the_last_verdict_is_repeated_but_scores_once():
    night = Simulation().start(8)
    night.play(1)
    scores = night.scores
    night.crash()
    said = night.boot()
    assert all(phrase in said for phrase in ("Cluesome!", "Turn 2 of 8", "Your hand"))
    assert night.scores == scores


def test_the_end_is_repeated_only_while_it_may_have_been_missed():
    night = Simulation().start(5).finish()
    night.crash()
    assert "Game over" in night.boot()
    night.wait(121)
    night.crash()
    assert night.boot() == ""


def test_a_message_delivered_again_is_not_played_again():
    night = Simulation().start(8)
    night.pick()
    night.say(night.giver, "a line", id="$1")
    night.crash()
    night.boot()
    night.say(night.giver, "a line", id="$1")
    assert [line.text for line in night.game.turn.lines] == ["a line"]


def test_a_dead_connection_is_not_taken_for_silence():
    night = Simulation().start(8)
    night.clue()
    night.whisper(night.guessers[0], "yurt")
    night.adapters["net"].stalled = True
    assert "I am back.\nAnswer now" in night.wait(45)
    assert night.game.clues == ()
    assert not any(seat.silent_clues for seat in night.game.seats)


def test_reconnecting_backs_off_with_jitter():
    night, attempts = Simulation(), []
    night.crash()

    async def refuse(link):
        attempts.append(asyncio.get_running_loop().time())
        raise ConnectionRefusedError

    night.adapters["net"].run = refuse
    night.boot()
    night.wait(600)
    pauses = [later - earlier for earlier, later in itertools.pairwise(attempts)]
    for number, pause in enumerate(pauses):
        assert 0.5 <= pause / min(2**number, 60) <= 1
    assert len(set(pauses)) == len(pauses) > 10


def test_a_disk_that_cannot_be_written_takes_no_move_and_loses_none():
    night = Simulation().start(8)
    night.clue()
    first, second, *_ = night.guessers
    night.whisper(first, night.slip)
    night.db.execute("PRAGMA query_only = ON")
    assert "not taken" in night.whisper(second, night.slip)
    assert "Turn 1 of 8" in night.say(second, "!status")
    said = night.wait(200)
    assert (said.count("cannot write"), said.count("Cluesome!")) == (1, 0)
    night.db.execute("PRAGMA query_only = OFF")
    assert "Answer now" in night.wait(5)
    assert f"Right: {first}." in night.wait(30)


def test_a_disk_that_fails_after_the_game_is_mentioned_once():
    night = Simulation().start(5).finish()
    night.db.execute("PRAGMA query_only = ON")
    assert len(night.wait(600).splitlines()) == 1


def test_one_games_failure_stays_there_and_logs_no_secret(monkeypatch, capsys):
    night = Simulation(rooms=(ROOM, "#other")).start(8)
    night.clue()
    before = night.game

    def fail(play, seat, text, *rest):
        raise ValueError(text)

    monkeypatch.setattr(guessing, "answer", fail)
    monkeypatch.setattr(logging.root, "handlers", [])
    logs.set_up("debug")
    assert "not taken" in night.whisper(night.guessers[0], "my secret answer")
    assert night.game is before
    assert "Zed opened" in night.say("Zed", "!join", "#other")
    logged = capsys.readouterr().err
    assert "ValueError at test_recovery.py" in logged
    assert "secret" not in logged


@pytest.mark.parametrize("restart", [False, True])
def test_a_new_config_waits_for_the_running_game_to_end(restart):
    night = Simulation(rooms=(ROOM, "#other")).start(5)
    old = night.config
    linked = Table("linked", ("net/#room", "net/#other"), Settings(answer_seconds=9))
    night.config = evolve(old, tables=(linked,))
    if restart:
        night.crash()
        night.boot()
    else:
        night.loop.run_until_complete(night.bot.configure(night.config))
    night.config = old
    assert "within 30 seconds" in night.clue()
    night.say(night.host, "!end")
    assert night.told("#other") == ""
    night.say("Ada", "!join")
    assert "Ada opened" in night.told("#other")
    assert night.bot.moderator.match_at("linked").game.settings.answer_seconds == 9


def suspend(night, seconds, waiting=lambda: None):
    """The clock moves on while nothing runs. Input that `waiting` delivers comes first after."""

    def stand_still():
        night.loop._clock.skipped += seconds
        waiting()

    return night.do(stand_still)


@pytest.mark.parametrize("seconds", [6, 110, 600, 5000])
def test_a_giver_has_a_full_clock_after_the_process_was_suspended(seconds):
    night = Simulation().start(8)
    giver = night.giver
    night.wait(5)
    assert "I am back" in suspend(night, seconds)
    night.wait(119)
    assert night.giver == giver
    night.wait(2)
    assert night.giver != giver


def test_an_answer_sent_to_a_suspended_process_counts_and_so_do_later_ones():
    night = Simulation().start(8)
    night.clue()
    first, second, *_ = night.guessers
    answer = Heard(person=night.person(first), text=night.slip, room=None)
    said = suspend(night, 60, lambda: night.adapters["net"].link.heard(answer))
    assert said.index("I am back") < said.index("Got it")
    night.wait(25)
    night.whisper(second, night.slip)
    night.wait(10)
    assert [answer.right for answer in night.game.clues[0].answers] == [True, True]


def test_a_lobby_outlasts_a_suspension_and_an_idle_bot_does_not_watch_for_one():
    night = Simulation().sit(["Ada"])
    suspend(night, 5000)
    assert "I am back" not in night.wait(3500)
    assert not night.game.over
    assert "lobby is closed" in night.wait(500)
    assert [handle for handle in night.loop._scheduled if not handle.cancelled()] == []
