from attrs import evolve

from tests.game.table import GIVER, GUESSERS, START, lobby, started


def test_everyone_but_the_giver_and_the_author_may_guess():
    game = started().clue().game
    assert tuple(seat for seat in range(7) if game.may_guess(seat, game.running)) == GUESSERS
    assert game.guessers(GIVER, game.turn.slip) == game.unanswered() == GUESSERS


def test_between_clues_nobody_may_guess_and_nobody_is_waited_for():
    game = started().game
    assert not game.may_guess(1, game.running)
    assert game.unanswered() == ()


def test_a_finished_game_counts_however_little_was_played():
    table = started()
    table.skip(7)
    assert evolve(table.game, half_played=False).counts_for_stats


def test_the_time_left_runs_down_to_nothing_and_is_nothing_with_no_time_limit():
    game = started().game
    assert [game.seconds_left(START + seconds) for seconds in (100, 200)] == [20, 0]
    assert started(clue_seconds=0).game.seconds_left(START) == lobby().game.seconds_left(START) == 0
