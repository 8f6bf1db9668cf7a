"""The season: standings for a month, a year and all time. The fake clock starts on 15 January."""

import re

import pytest

from tests.support.script import NAMES
from tests.support.simulation import Simulation

DAY = 86_400


def table_in(said):
    rows = re.findall(r"(\d+)\. (\w+) \((-?\d+) points?, (\d+) games?", said)
    return [(int(rank), name, int(points), int(games)) for rank, name, points, games in rows]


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
    table = table_in(sim.say("Zed", "!stats"))
    assert [rank for rank, *_ in table] == [1, 1, 3, 4, 4]
    assert {name: points for _, name, points, _ in table if points} == scores


def test_the_asker_is_told_their_place_even_below_the_leaders():
    sim = Simulation()
    scores = one_cluesome(sim, 12)
    last = max(set(NAMES[:12]) - set(scores))
    said = sim.say(last, "!stats")
    assert last not in [name for _, name, *_ in table_in(said)]
    assert f"{last}, you are number 4 of 12" in said
    assert "Zed, you have no place" in sim.say("Zed", "!stats")


def test_each_period_counts_only_the_games_that_ended_in_it():
    def games(period):
        return {count for *_, count in table_in(sim.say("Zed", f"!stats {period}"))}

    sim = Simulation()
    one_cluesome(sim)
    sim.bot._epoch += 365 * DAY
    assert (games("month"), games("year"), games("all")) == (set(), set(), {1})
    one_cluesome(sim)
    sim.bot._epoch += 30 * DAY
    scores = one_cluesome(sim)
    assert (games("This Month!"), games("year"), games("all time"), games("")) == (
        {1},
        {2},
        {3},
        {3},
    )
    assert {row[1]: row[2] for row in table_in(sim.say("Zed", "!stats month")) if row[2]} == scores
    assert "this year: " in (said := sim.say("Zed", "!stats ada this year"))
    assert "2 games" in said


def test_points_follow_an_appeal_after_the_end():
    sim = Simulation().start(5).finish()
    before = sim.scores
    sim.say(sim.who(sim.game.slips[sim.game.clues[-1].slip].author), "!foul")
    assert sim.scores != before
    for period in ("month", "year", "all"):
        table = table_in(sim.say("Zed", f"!stats {period}"))
        assert {name: points for _, name, points, _ in table if points} == sim.scores


@pytest.mark.parametrize(("name", "typed"), [("Ada", "Ada"), ("Year", "Year all")])
def test_one_persons_record(name, typed):
    sim = Simulation()
    sim.change("Ada", name=name)
    points = sim.start(5).finish().scores["Ada"]
    said = sim.say("Zed", f"!stats {typed}")
    assert re.fullmatch(rf"{name} .*: {points} points, 1 game, . wins?, 1 cluesome\.", said)
