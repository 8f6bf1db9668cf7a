"""Answers that take a while to arrive, or that the network may drop."""

import pytest

from tests.support.simulation import Simulation


def lagging(lag, **settings):
    """A clue has just been prompted, and the guesser who is returned has this lag."""
    night = Simulation(**settings).start(8)
    night.clue()
    far = night.guessers[0]
    night.adapters["net"].lags[far] = lag
    return night, far


def reveal_time(night):
    def when(*phrases):
        return next(s.at for s in night.sent if any(phrase in s.text for phrase in phrases))

    return round(when("Cluesome!", "Too hard:") - when("Answer now", "Go!"), 1)


@pytest.mark.parametrize(("lag", "revealed_at"), [(0, 30), (1, 33), (3, 37), (8, 40)])
def test_slow_links(lag, revealed_at):
    night, _ = lagging(lag)
    night.wait(50)
    assert reveal_time(night) == revealed_at


def test_the_reveal_does_not_wait_for_a_slow_link_that_has_answered():
    night, far = lagging(3)
    night.wait(10)
    night.whisper(far, night.slip, age=3)
    night.wait(30)
    assert reveal_time(night) == 30


@pytest.mark.parametrize("lag", [1, 3, 4.5, 8])
@pytest.mark.parametrize(("thinking", "counts"), [(29.5, True), (30.5, False)])
def test_the_clock_is_as_long_for_a_guesser_with_steady_lag(lag, thinking, counts):
    night, far = lagging(lag)
    night.whisper(night.guessers[1], "yurt")
    slip = night.slip
    night.wait(lag + thinking + lag)
    said = night.whisper(far, f"{slip} bet", age=lag)
    night.wait(5)
    assert night.scores.get(far) == (3 if counts else None)
    assert ("too late" in said or "No clock" in said) != counts


def test_the_wait_is_not_for_those_without_lag():
    night, _ = lagging(4)
    near = night.guessers[1]
    night.wait(31)
    assert "too late" in night.whisper(near, night.slip)


@pytest.mark.parametrize(("delay", "counts"), [(14, True), (16, False)])
def test_delayed_answers(delay, counts):
    night, far = lagging(0)
    night.whisper(night.guessers[1], "yurt")
    slip = night.slip
    night.wait(25 + delay)
    night.clue("the next clue for the same slip")
    said = night.whisper(far, f"{slip} bet", age=delay)
    if counts:
        assert "sent in time but delayed" in said
        assert "is cancelled" in said
        assert (len(night.game.clues), night.scores[far], night.game.turns_called) == (1, 3, 2)
    else:
        assert said == "That came too late for its clue, so it does not count."
        assert night.game.running.answers == ()


def test_an_answer_sent_after_the_reveal_does_not_count_whatever_the_lag():
    night, far = lagging(8)
    slip = night.slip
    night.answer(2)
    before = night.scores
    night.wait(8)
    assert "No clock" in night.whisper(night.who(night.game.clues[0].guessers[-1]), slip, age=8)
    assert "No clock" in night.whisper(far, "bet", age=8) or night.giver == far
    assert night.scores == before


def test_an_answer_that_crossed_with_the_reveal_is_never_wrong_on_the_next_clue():
    night, far = lagging(8)
    night.wait(40.1)
    night.clue("again")
    night.wait(9)
    assert "meant for the last clue" in night.whisper(far, "yurt bet", age=8)
    night.wait(40)
    assert night.game.clues[1].answers == ()


def test_a_bet_that_follows_its_answer_past_the_reveal_still_counts():
    night, far = lagging(0)
    night.wait(29)
    night.whisper(far, night.slip)
    night.wait(3)
    assert f"Right: {far} (bet)." in night.whisper(far, "bet", age=2.5)


@pytest.mark.parametrize("new_lobby", [False, True])
def test_a_delayed_answer_corrects_the_final_result(new_lobby):
    night = Simulation(max_clues=1).start(5)
    for _ in range(4):
        night.play(1)
    night.clue()
    slip, far = night.slip, night.guessers[0]
    assert "Game over" in night.wait(33)
    if new_lobby:
        night.say("Zed", "!join")
    assert "changes the final result" in night.whisper(far, f"!bet {slip}", age=5)
    assert night.export()["games"][0]["clues"][-1]["outcome"] == "cluesome"


@pytest.mark.parametrize("known", [False, True])
def test_a_countdown_with_lag(known):
    night, far = lagging(2 if known else 0, reveal="countdown")
    slip = night.slip
    night.wait(30 + 2 + 2.5 + 2)
    night.say(far, f"{slip} bet", age=2)
    night.wait(5)
    assert night.scores[far] == 3
    assert ("delayed" in night.room) != known


def test_talk_from_before_go_that_arrives_after_it_is_no_answer():
    night, far = lagging(3, reveal="countdown")
    night.wait(31)
    assert night.say(far, "this is a tough clue", age=3) == ""
    night.wait(5)
    night.say(far, night.slip, age=3)
    assert f"Right: {far}." in night.wait(10) + night.room


def test_where_messages_are_dropped_the_silent_are_asked_to_send_again():
    night, dropped = lagging(0)
    night.adapters["net"].lossy = {dropped, night.guessers[1]}
    night.whisper(night.guessers[1], "yurt")
    assert f"Nothing came from {dropped}. This network drops" in night.wait(32)
    night.whisper(dropped, night.slip)
    assert f"Right: {dropped}." in night.wait(2.6)
