"""What becomes of a running game when the config takes its rooms away."""

import pytest
from attrs import evolve

from cluesome_chat.game.settings import Settings
from cluesome_chat.match import Table
from cluesome_chat.runtime.config.loading import ConnectionConfig
from tests.support.script import NAMES
from tests.support.simulation import ROOM, MemoryAdapter, Simulation

either_way = pytest.mark.parametrize("restart", [False, True], ids=["reload", "restart"])


def change_to(night, restart, rooms, table=None):
    """Leaves one connection for `rooms`, with everyone on it. Returns what the bot then said."""
    name = rooms[0].partition("/")[0]
    adapter = MemoryAdapter(name, night.sent, [room.partition("/")[2] for room in rooms])
    adapter.people = night.adapters.get(name, next(iter(night.adapters.values()))).people
    night.adapters, night.homes = {name: adapter}, {}
    night.config = evolve(
        night.config,
        connections={name: ConnectionConfig(adapter, 1000, 1000, {"rooms": rooms})},
        tables=tuple(Table(table or room, (room,), Settings()) for room in rooms),
    )
    if restart:
        night.crash()
        return night.boot()
    return night.do(lambda: night.loop.create_task(night.bot.configure(night.config)), 3)


def scores(game):
    return {player["name"]: player["score"] for player in game["players"] if player["score"]}


@either_way
def test_removing_a_room_closes_its_game_and_frees_its_players(restart, caplog):
    night = Simulation(rooms=(ROOM, "#other")).start(5)
    night.play(1)
    night.clue()
    earned = night.scores
    said = change_to(night, restart, ["net/#other"])
    assert ("had to close the game" in said, "scores" in said) == (not restart, not restart)
    assert "net/#room: its game is closed" in caplog.text
    (game,) = night.export()["games"]
    assert (game["state"], scores(game)) == ("abandoned", earned)
    assert "forgotten you" in night.whisper("Bo", "!forget confirm")
    night.change("Ada", rooms=frozenset(["#other"]))
    assert "Ada opened" in night.say("Ada", "!join", "#other")


@either_way
@pytest.mark.parametrize("started", [False, True])
def test_renaming_a_connection_closes_its_game_and_tells_the_room_once(restart, started):
    night = Simulation().start(5) if started else Simulation().sit(["Ada"])
    if started:
        night.play(1)
    assert change_to(night, restart, ["renamed/#room"]).count("had to close the game") == 1
    assert [game["state"] for game in night.export()["games"]] == (["abandoned"] if started else [])
    assert night.do(night.adapters["renamed"].rejoin) == ""
    assert "Ada opened" in night.say("Ada", "!join")


@either_way
def test_a_linked_table_whose_rooms_all_change_starts_afresh(restart):
    night = Simulation(networks=("one", "two")).start(5)
    assert "Game over" in change_to(night, restart, ["renamed/#room"], table="linked")
    assert "Ada opened" in night.say("Ada", "!join")


@either_way
@pytest.mark.parametrize("cut_off_first", [False, True])
def test_a_linked_game_finishes_in_the_rooms_that_it_still_has(restart, cut_off_first):
    night = Simulation(networks=("one", "two"))
    night.homes = dict.fromkeys(NAMES[5:7], "two")
    night.start(7)
    if cut_off_first:
        night.do(lambda: night.adapters["two"].link.parted(ROOM))
    # The connection that stays is unchanged, so that a reload does not reconnect it.
    night.bot.connections["one"].config.values["rooms"] = ["one/#room"]
    staying = night.adapters["one"]
    change_to(night, restart, ["one/#room"], table="linked")
    if not restart:
        night.adapters = {"one": staying}
    assert [seat.connected for seat in night.game.seats] == [True] * 5 + [False] * 2
    assert not night.game.stalled
    assert [game["state"] for game in night.finish().export()["games"]] == ["finished"]


def test_a_game_that_could_not_be_closed_is_closed_once_the_disk_works():
    night = Simulation().start(5)
    night.play(1)
    night.db.execute("PRAGMA query_only = ON")
    change_to(night, False, ["net/#other"])
    assert [game["state"] for game in night.export()["games"]] == ["playing"]
    night.db.execute("PRAGMA query_only = OFF")
    night.wait(10)
    assert [game["state"] for game in night.export()["games"]] == ["abandoned"]
