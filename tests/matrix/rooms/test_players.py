from cluesome_adapters.matrix.rooms.players import Players
from cluesome_chat.adapter import Person


def test_a_slow_seat_counts_again_once_the_live_game_is_over():
    players = Players()
    for game in "#slow", "#live", "#slow":
        players.seat(game, [Person(id="@ada:x", name="Ada", rooms=frozenset([game]))])
    assert players.seats == {"@ada:x": "#live"}
    players.seat("#live", [])
    assert players.seats == {"@ada:x": "#slow"}
