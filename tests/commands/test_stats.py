"""The season: standings for a month, a year and all time. The fake clock starts on 15 January."""

import pytest

from cluesome_chat.wording import stats
from tests.support.script import NAMES
from tests.support.simulation import Simulation, words

DAY = 86_400


def standings(sim, period="all"):
    return sim.store.stats("net/#room", period, sim.bot.now())


def points(sim, period="all"):
    return {row.player.name: row.points for row in standings(sim, period) if row.points}


def one_cluesome(sim, players=5):
    """The giver and the solver get 2, and the author 1."""
    sim.start(players).play(1)
    for _ in range(players - 1):
        sim.wait(5)
        sim.say(sim.host, "!skip")
    assert sim.game.over
    return sim.scores


def test_players_are_ranked_by_points_and_equal_points_share_a_rank():
    sim = Simulation()
    scores = one_cluesome(sim)
    assert [row.rank for row in standings(sim)] == [1, 1, 3, 4, 4]
    assert points(sim) == scores


def test_the_asker_is_told_their_place_even_below_the_leaders():
    sim = Simulation()
    scores = one_cluesome(sim, 12)
    last = max(set(NAMES[:12]) - set(scores))
    leaders, place = sim.say(last, "!stats").splitlines()
    (own,) = [row for row in standings(sim) if row.player.name == last]
    assert (last in leaders, own.rank, place) == (False, 4, words(stats.own_place(last, own, 12)))
    assert words(stats.own_place("Zed", None, 12)) in sim.say("Zed", "!stats")


def test_each_period_counts_only_the_games_that_ended_in_it():
    def games(period):
        return {row.games for row in standings(sim, period)}

    sim = Simulation()
    one_cluesome(sim)
    sim.bot._epoch += 365 * DAY
    assert (games("month"), games("year"), games("all")) == (set(), set(), {1})
    one_cluesome(sim)
    sim.bot._epoch += 30 * DAY
    scores = one_cluesome(sim)
    assert (games("month"), games("year"), games("all")) == ({1}, {2}, {3})
    assert points(sim, "month") == scores
    periods = {"This Month!": "month", "year": "year", "all time": "all", "": "all"}
    for typed, period in periods.items():
        rows = standings(sim, period)
        leaders = stats.leaders(period, [row.player.name for row in rows], rows)
        assert words(leaders) in sim.say("Zed", f"!stats {typed}")


def test_points_follow_an_appeal_after_the_end():
    sim = Simulation().start(5).finish()
    before = sim.scores
    sim.say(sim.who(sim.game.slips[sim.game.clues[-1].slip].author), "!foul")
    assert sim.scores != before
    for period in ("month", "year", "all"):
        assert points(sim, period) == sim.scores


@pytest.mark.parametrize(
    ("name", "typed", "period"), [("Ada", "ada this year", "year"), ("Year", "Year all", "all")]
)
def test_one_persons_record(name, typed, period):
    sim = Simulation()
    sim.change("Ada", name=name)
    score = sim.start(5).finish().scores["Ada"]
    (own,) = [row for row in standings(sim) if row.player.name == name]
    assert (own.points, own.games, own.cluesomes) == (score, 1, 1)
    assert sim.say("Zed", f"!stats {typed}") == words(stats.one_record(period, name, own))
