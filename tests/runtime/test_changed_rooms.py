"""What becomes of a running game when the config takes its rooms away."""

import pytest
from attrs import evolve

from cluesome_chat.game.settings import Settings
from cluesome_chat.match import Table
from cluesome_chat.runtime.config.loading import ConnectionConfig
from tests.support.script import NAMES
from tests.support.simulation import ROOM, MemoryAdapter, Simulation

either_way = pytest.mark.parametrize("restart", [False, True], ids=["reload", "restart"])


def change_to(sim, restart, rooms, table=None):
    """Leaves one connection for `rooms`, with everyone on it. Returns what the bot then said."""
    name = rooms[0].partition("/")[0]
    adapter = MemoryAdapter(name, sim.sent, [room.partition("/")[2] for room in rooms])
    adapter.people = sim.adapters.get(name, next(iter(sim.adapters.values()))).people
    sim.adapters, sim.homes = {name: adapter}, {}
    sim.config = evolve(
        sim.config,
        connections={name: ConnectionConfig(adapter, 1000, 1000, {"rooms": rooms})},
        tables=tuple(Table(table or room, (room,), Settings()) for room in rooms),
    )
    if restart:
        sim.crash()
        return sim.boot()
    return sim.do(lambda: sim.loop.create_task(sim.bot.configure(sim.config)), 3)


def scores(game):
    return {player["name"]: player["score"] for player in game["players"] if player["score"]}


@either_way
def test_removing_a_room_closes_its_game_and_frees_its_players(restart, caplog):
    sim = Simulation(rooms=(ROOM, "#other")).start(5)
    sim.play(1)
    sim.clue()
    earned = sim.scores
    said = change_to(sim, restart, ["net/#other"])
    assert ("had to close the game" in said, "scores" in said) == (not restart, not restart)
    assert "net/#room: its game is closed" in caplog.text
    (game,) = sim.export()["games"]
    assert (game["state"], scores(game)) == ("abandoned", earned)
    assert "forgotten you" in sim.whisper("Bo", "!forget confirm")
    sim.change("Ada", rooms=frozenset(["#other"]))
    assert "Ada opened" in sim.say("Ada", "!join", "#other")


@either_way
@pytest.mark.parametrize("started", [False, True])
def test_renaming_a_connection_closes_its_game_and_tells_the_room_once(restart, started):
    sim = Simulation().start(5) if started else Simulation().sit(["Ada"])
    if started:
        sim.play(1)
    assert change_to(sim, restart, ["renamed/#room"]).count("had to close the game") == 1
    assert [game["state"] for game in sim.export()["games"]] == (["abandoned"] if started else [])
    assert sim.do(sim.adapters["renamed"].rejoin) == ""
    assert "Ada opened" in sim.say("Ada", "!join")


@either_way
def test_a_linked_table_whose_rooms_all_change_starts_afresh(restart):
    sim = Simulation(networks=("one", "two")).start(5)
    assert "Game over" in change_to(sim, restart, ["renamed/#room"], table="linked")
    assert "Ada opened" in sim.say("Ada", "!join")


@either_way
@pytest.mark.parametrize("cut_off_first", [False, True])
def test_a_linked_game_finishes_in_the_rooms_that_it_still_has(restart, cut_off_first):
    sim = Simulation(networks=("one", "two"))
    sim.homes = dict.fromkeys(NAMES[5:7], "two")
    sim.start(7)
    if cut_off_first:
        sim.do(lambda: sim.adapters["two"].link.parted(ROOM))
    # The connection that stays is unchanged, so that a reload does not reconnect it.
    sim.bot.connections["one"].config.values["rooms"] = ["one/#room"]
    staying = sim.adapters["one"]
    change_to(sim, restart, ["one/#room"], table="linked")
    if not restart:
        sim.adapters = {"one": staying}
    assert [seat.connected for seat in sim.game.seats] == [True] * 5 + [False] * 2
    assert not sim.game.stalled
    assert [game["state"] for game in sim.finish().export()["games"]] == ["finished"]


def test_a_game_that_could_not_be_closed_is_closed_once_the_disk_works():
    sim = Simulation().start(5)
    sim.play(1)
    sim.db.execute("PRAGMA query_only = ON")
    change_to(sim, False, ["net/#other"])
    assert [game["state"] for game in sim.export()["games"]] == ["playing"]
    sim.db.execute("PRAGMA query_only = OFF")
    sim.wait(10)
    assert [game["state"] for game in sim.export()["games"]] == ["abandoned"]
