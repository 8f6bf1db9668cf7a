import pytest

from cluesome_chat.game import hosting, rulings, scoring
from cluesome_chat.game.scoring import Outcome, Verdict
from cluesome_chat.game.state import Answer
from tests.game.table import AUTHOR, GIVER, GUESSERS, lobby, started
from tests.support.cases import rows


@pytest.mark.parametrize("bet", [False, True])
@pytest.mark.parametrize("row", rows("scoring.tsv"), ids=lambda row: " ".join(row.values()))
def test_the_table_of_scores(row, bet):
    author, right = int(row["guessers"]) + 1, int(row["right"])
    table = started(author + 1)
    if row["first clue for the slip"] == "no":
        table.play(right=0)
    table.clue()
    expected = {GIVER: int(row["giver"]), author: int(row["author"])}
    for seat in range(1, author):
        table.answer(seat, table.slip if seat <= right else "yurt", bet)
        column = f"{'right' if seat <= right else 'wrong'} {'with bet' if bet else 'answer'}"
        expected[seat] = int(row[column])
    table.wait(3)
    assert table.verdict.outcome.value == row["outcome"]
    assert table.verdict.points == {seat: points for seat, points in expected.items() if points}


@pytest.mark.parametrize(
    ("guessers", "right", "outcome"),
    [(4, 2, Outcome.SUCCESS), (4, 3, Outcome.TOO_EASY), (5, 3, Outcome.TOO_EASY)],
)
def test_a_table_may_count_exactly_half_as_a_success(guessers, right, outcome):
    table = started(guessers + 2, half="success")
    table.play(right)
    assert table.verdict.outcome is outcome


def test_a_verdict_shows_the_slip_and_every_answer_but_no_pass():
    table = started().clue()
    slip = table.slip
    table.play(right=1, wrong=["yurt"])
    answers = (Answer(1, slip, exact=True), Answer(2, "yurt"))
    points = {GIVER: 2, AUTHOR: 1, 1: 2}
    assert table.verdict == Verdict(
        GIVER, AUTHOR, "a clue", slip, Outcome.CLUESOME, GUESSERS, answers, False, points
    )


def test_a_clue_that_was_too_hard_shows_its_guesses_and_not_its_slip():
    table = started()
    table.play(wrong=["yurt"])
    assert (table.verdict.slip, table.verdict.answers) == (None, (Answer(1, "yurt"),))


def test_a_house_slip_earns_no_authors_point():
    table = started(4, deal="deck")
    table.play(right=1)
    assert table.verdict.points == {GIVER: 2, 1: 2}


@pytest.mark.parametrize(("ruling", "points"), [("foul", {GIVER: -1, AUTHOR: 1}), ("void", {})])
def test_answers_score_nothing_on_a_clue_that_is_struck(ruling, points):
    table = started()
    table.play(right=1)
    (ruled,) = table.do(rulings.strike, AUTHOR, False, ruling, None)
    assert (ruled.verdict.outcome.value, ruled.verdict.points) == (ruling, points)


def test_players_with_equal_scores_are_listed_by_seat_and_not_by_the_circle():
    table = lobby()
    table.do(hosting.start, at_once=True)
    assert list(scoring.standings(table.game)) == list(range(7)) != list(table.game.circle)


@pytest.mark.parametrize(("half", "most"), [("too_easy", [1, 1, 2]), ("success", [1, 2, 2])])
def test_the_most_who_may_be_right_of_three_four_and_five(half, most):
    game = lobby(half=half).game
    assert [scoring.most_right_for_success(game, guessers) for guessers in (3, 4, 5)] == most


def test_standings_add_up_every_clue_and_run_from_the_highest_then_by_seat():
    table = started()
    table.play(right=0)
    table.play(right=2)
    assert list(scoring.standings(table.game).items()) == [
        (1, 1), (2, 1), (AUTHOR, 1), (3, 0), (4, 0), (5, 0), (GIVER, -2),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("scores", "winners"), [({0: 1, 1: 3, 2: 3}, [1, 2]), ({0: -2, 1: -1}, [1]), ({}, [])]
)
def test_a_tie_shares_the_win(scores, winners):
    assert scoring.winners(scores) == winners


def test_answers_that_say_the_same_are_grouped_with_the_most_popular_first():
    yurt, tuba, tuba_too = Answer(1, "yurt"), Answer(2, "tuba"), Answer(3, "Tuba!")
    assert scoring.alike([yurt, tuba, tuba_too]) == [[tuba, tuba_too], [yurt]]
