"""Answers that take a while to arrive, or that the network may drop."""

import pytest

from cluesome_chat.game import events
from cluesome_chat.game.refusals import Reason
from tests.support.simulation import Simulation, words


def lagging(lag, **settings):
    """A clue has just been prompted, and the guesser who is returned has this lag."""
    sim = Simulation(**settings).start(8)
    sim.clue()
    far = sim.guessers[0]
    sim.adapters["net"].lags[far] = lag
    return sim, far


def reveal_time(sim):
    def when(*phrases):
        return next(s.at for s in sim.sent if any(phrase in s.text for phrase in phrases))

    return round(when("Cluesome!", "Too hard:") - when("Answer now", "Go!"), 1)


@pytest.mark.parametrize(("lag", "revealed_at"), [(0, 30), (1, 33), (3, 37), (8, 40)])
def test_slow_links(lag, revealed_at):
    sim, _ = lagging(lag)
    sim.wait(50)
    assert reveal_time(sim) == revealed_at


def test_the_reveal_does_not_wait_for_a_slow_link_that_has_answered():
    sim, far = lagging(3)
    sim.wait(10)
    sim.whisper(far, sim.slip, age=3)
    sim.wait(30)
    assert reveal_time(sim) == 30


@pytest.mark.parametrize("lag", [1, 3, 4.5, 8])
@pytest.mark.parametrize(("thinking", "counts"), [(29.5, True), (31.5, False)])
def test_the_clock_is_as_long_for_a_guesser_with_steady_lag(lag, thinking, counts):
    sim, far = lagging(lag)
    sim.whisper(sim.guessers[1], "yurt")
    slip = sim.slip
    sim.wait(lag + thinking + lag)
    said = sim.whisper(far, f"{slip} bet", age=lag)
    sim.wait(5)
    assert sim.scores.get(far) == (3 if counts else None)
    assert (said in (words(Reason.TOO_LATE), words(Reason.NO_CLOCK))) != counts


def test_the_wait_is_not_for_those_without_lag():
    sim, _ = lagging(4)
    near = sim.guessers[1]
    sim.wait(31)
    assert words(Reason.TOO_LATE) in sim.whisper(near, sim.slip)


@pytest.mark.parametrize(("delay", "counts"), [(14, True), (16, False)])
def test_delayed_answers(delay, counts):
    sim, far = lagging(0)
    sim.whisper(sim.guessers[1], "yurt")
    slip = sim.slip
    sim.wait(25 + delay)
    sim.whisper(far, f"{slip} bet", age=delay)
    assert (sim.scores.get(far), sim.game.turns_called) == ((3, 2) if counts else (None, 1))


def test_a_delayed_answer_that_shows_the_slip_cancels_its_next_clue():
    sim, far = lagging(0)
    slip = sim.slip
    sim.wait(35)
    sim.clue("the next clue for the same slip")
    sim.whisper(far, slip, age=10)
    assert (len(sim.game.clues), sim.scores[far], sim.game.running) == (1, 2, None)


def test_an_answer_sent_after_the_reveal_does_not_count_whatever_the_lag():
    sim, _ = lagging(0)
    slip, far = sim.slip, sim.guessers[-1]
    sim.adapters["net"].lags[far] = 8
    sim.answer(2)
    before = sim.scores
    sim.wait(8)
    assert words(Reason.TOO_LATE) in sim.whisper(far, slip, age=8)
    assert sim.scores == before


def test_a_bet_that_follows_its_answer_past_the_reveal_still_counts():
    sim, far = lagging(0)
    sim.wait(29)
    sim.whisper(far, sim.slip)
    sim.wait(3)
    sim.whisper(far, "bet", age=2.5)
    assert sim.scores[far] == 3


@pytest.mark.parametrize("new_lobby", [False, True])
def test_a_delayed_answer_corrects_the_final_result(new_lobby):
    sim = Simulation(max_clues=1).start(5)
    for _ in range(4):
        sim.play(1)
    sim.clue()
    slip, far = sim.slip, sim.guessers[0]
    assert "Game over" in sim.wait(33)
    if new_lobby:
        sim.say("Zed", "!join")
    assert sim.whisper(far, f"!bet {slip}", age=5).events(events.GameOver)[0].cause == "corrected"
    assert sim.export()["games"][0]["clues"][-1]["outcome"] == "cluesome"


@pytest.mark.parametrize("known", [False, True])
def test_a_countdown_with_lag(known):
    sim, far = lagging(2 if known else 0, reveal="countdown")
    slip = sim.slip
    sim.wait(30 + 2 + 2.5 + 2)
    said = sim.say(far, f"{slip} bet", age=2)
    sim.wait(5)
    assert sim.scores[far] == 3
    assert [ruled.ruling for ruled in said.events(events.Ruled)] == ([] if known else ["late"])


def test_where_messages_are_dropped_the_silent_are_asked_to_send_again():
    sim, dropped = lagging(0)
    sim.adapters["net"].lossy = {dropped, sim.guessers[1]}
    sim.whisper(sim.guessers[1], "yurt")
    assert sim.wait(32).events(events.ResendAsked)[0].missing == (sim.seat(dropped),)
    sim.whisper(dropped, sim.slip)
    assert ("Cluesome!" in sim.wait(2.6), sim.solvers) == (True, {dropped: False})
