"""One test for each of our rulings, named as in docs/rules.md."""

import re

import pytest

from cluesome_chat.game import events
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.wording import replies
from cluesome_chat.wording.times import time_left
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation, words


def bystander(sim, *others):
    return next(n for n in NAMES if n not in (sim.host, sim.giver, *others))


def with_neutral_host(sim):
    """Pick, and hand the host's job to someone who neither gives nor wrote the slip."""
    sim.pick()
    sim.say(sim.host, f"!host {sim.who(sim.game.circle[2])}")
    return sim


@pytest.mark.parametrize(("half", "verdict"), [("too_easy", "Too easy:"), ("success", "Success:")])
def test_exactly_half_right(half, verdict):
    sim = Simulation(half=half).start(8)
    assert (verdict in sim.play(3), sim.tally) == (True, (3, 6))


def test_table_size():
    sim = Simulation().sit(NAMES[:4])
    assert words(Reason.TOO_FEW) in sim.say("Ada", "!start")
    assert "The circle" in sim.sit(["Eve"]).say("Ada", "!start")
    leaver = bystander(sim)
    assert sim.say(leaver, "!leave").events(events.Paused) == [events.Paused("short")]
    assert sim.wait(600) == ""
    assert "Turn 1 of 5" in sim.say(leaver, "!join")

    crowd = Simulation().sit([f"P{number}" for number in range(50)])
    assert words(Reason.TABLE_FULL) in crowd.say("Extra", "!join")
    assert len(crowd.match.players) == 50
    assert "The circle" in crowd.say("P0", "!start")


def test_who_counts_as_a_guesser():
    sim = Simulation().start(8)
    sim.pick()
    away = bystander(sim, sim.author)
    sim.disconnect(away)
    assert len(sim.clue().events(events.Prompted)[0].guessers) == 5
    sim.reconnect(away)
    right, passer, leaver, *_ = sim.guessers
    assert words(Reason.NOT_GUESSER) in sim.whisper(sim.author, sim.slip)
    assert "yurt" in sim.whisper(away, "yurt")
    sim.whisper(right, sim.slip)
    sim.whisper(passer, "!bet zoo")
    sim.whisper(passer, "!pass")
    sim.say(leaver, "!leave")
    sim.wait(30)
    assert len(sim.game.clues[0].guessers) == 6
    assert passer not in sim.scores


def test_authors_point():
    sim = Simulation().start(8)
    sim.pick()
    author = sim.author
    assert sim.scores == {}
    sim.play(0)
    assert sim.scores[author] == 1
    sim.play(2)
    assert sim.scores[author] == 1


def test_failed_clues():
    sim = Simulation().start(8)
    sim.clue()
    first, *_, last = sim.guessers
    sim.answer(5, wrong="!bet yurt")
    assert (sim.scores[first], sim.scores[last]) == (1, -1)
    sim.clue()
    loser = sim.guessers[0]
    before = sim.scores.get(loser, 0)
    assert "Too hard:" in sim.answer(0, wrong="!bet yurt")
    assert sim.scores.get(loser, 0) == before - 1


def test_exact():
    sim = Simulation().start(8)
    sim.clue()
    exact, plural, *_ = sim.guessers
    sim.whisper(exact, f"  {sim.slip.upper().replace(' ', '-')}! ")
    sim.whisper(plural, sim.slip + "s")
    assert ("Cluesome!" in sim.wait(45), sim.solvers) == (True, {exact: False})


def test_slips():
    sim = Simulation()
    sim.say("Ada", "!join")
    sim.say("Bo", "!join")
    sim.whisper("Ada", "eats, shoots\ntuba;")
    assert words(Reason.SLIP_REPEATED) in sim.whisper("Ada", "TUBA")
    assert words(Reason.SLIP_TOO_LONG) in sim.whisper("Ada", "x" * 81)
    sim.whisper("Bo", "tuba")
    assert (sim.undealt("Ada"), sim.undealt("Bo")) == (["eats, shoots", "tuba"], ["tuba"])
    for message in "!slip a;b", f"{'x' * 80}; extra", "!fix 2 oboe":
        sim.whisper("Ada", message)
    assert sim.undealt("Ada") == ["eats, shoots", "oboe", "a;b", "x" * 80, "extra"]
    sim.sit(NAMES[2:8]).say("Ada", "!start now")
    assert sim.undealt("Ada") == ["extra"]
    assert words(Reason.SLIP_DEALT) in sim.whisper("Ada", "!fix 2 flute")
    sim.clue()
    sim.whisper(sim.guessers[0], "yurt")
    assert "yurt" in sim.whisper(sim.guessers[0], "one; two; three")
    assert sim.held == {sim.guessers[0]: ("yurt", False)}
    before = sim.game
    assert words(Reason.ANSWER_TOO_LONG) in sim.whisper(sim.guessers[0], "y" * 81)
    assert sim.game is before


@pytest.mark.parametrize("stop", ["stop", "STOP!", "Stop.", "!stop"])
def test_the_clue(stop):
    sim = Simulation().start(8)
    giver = sim.giver
    sim.say(giver, "chatter before the pick")
    sim.pick()
    assert words(Reason.CLUE_FIRST) in sim.say(giver, stop)
    assert sim.say(giver, "first") == ""
    assert sim.say(giver, "do not stop").events(events.StopAwaited)
    assert sim.say(bystander(sim), "stop") == ""
    assert words(Reason.CLUE_TOO_LONG) in sim.say(giver, "x" * 1000)
    assert "Answer now" in sim.say(giver, stop)
    assert sim.game.running.text == "first / do not stop"


def test_the_clock():
    sim = Simulation().start(8)
    sim.pick()
    sim.adapters["net"].send_seconds = 7
    sim.clue()
    sim.wait(7.1)
    sim.adapters["net"].send_seconds = 0
    early, late, *_ = sim.guessers
    sim.whisper(early, "yurt")
    assert "Too hard" not in sim.wait(29.8)
    assert "Too hard" in sim.wait(0.2)
    assert words(Reason.TOO_LATE) in sim.whisper(late, sim.slip)
    sim.clue()
    assert sim.held == {}
    for guesser in sim.guessers:
        sim.whisper(guesser, "!pass")
    assert "Too hard" in sim.wait(3)


def test_changing_an_answer():
    sim = Simulation().start(8)
    sim.clue()
    changer, empty, *_ = sim.guessers
    sim.whisper(changer, "!bet yurt")
    sim.whisper(changer, sim.slip)
    assert sim.whisper(empty, "!bet").events(events.LineKept)[0].answer is None
    sim.wait(30)
    assert sim.scores[changer] == 2
    assert empty not in sim.scores


@pytest.mark.parametrize(
    "messages", [["!bet zoo"], ["zoo !BET"], ["zoo(bet)"], ["zoo", "!bet"], ["zoo", "bet"]]
)
def test_betting(messages):
    sim = Simulation().start(5)
    sim.clue()
    for message in messages:
        sim.whisper(sim.guessers[0], message)
    assert sim.held == {sim.guessers[0]: ("zoo", True)}


def test_too_hard():
    sim = Simulation().start(8)
    sim.clue()
    slip = sim.slip
    assert re.search("(?s)Too hard:.*yurt", sim.answer(0))
    assert slip not in sim.room
    assert sim.export()["games"][0]["clues"][0]["slip"] is None
    assert words(Reason.SAME_SLIP) in sim.whisper(sim.giver, "!pick 2")


def test_endless_turns():
    sim = Simulation(max_clues=5).start(8)
    assert words(Reason.PASS_TOO_SOON) in sim.say(sim.giver, "!pass")
    sim.play(0)
    slip = sim.slip
    assert re.search(f"(?s){slip}.*Turn 2", sim.say(sim.giver, "!pass"))
    sim.pick()
    slip = sim.slip
    assert "Turn 3" in sim.say(sim.giver, "!leave")
    assert slip not in sim.room
    voters = [name for name in sim.present if name != sim.host]
    assert [sim.say(v, "!skip").count("Turn 4") for v in voters[:4]] == [0, 0, 0, 1]
    assert ["Turn 5" in sim.play(5) for _ in range(4)] == [False, False, False, True]
    assert ["Turn 6" in sim.play(0) for _ in range(5)] == [False] * 4 + [True]


@pytest.mark.parametrize("by_host", [False, True])
def test_a_skip_during_a_clue_ends_the_turn_at_its_reveal(by_host):
    sim = Simulation().start(8)
    sim.clue()
    giver, author, slip = sim.giver, sim.author, sim.slip
    others = [name for name in NAMES[:8] if name != sim.host]
    said = [sim.say(name, "!skip") for name in ([sim.host] if by_host else others[:5])]
    votes = [vote for reply in said[-2:] for vote in reply.events(events.SkipVoted)]
    assert [vote.votes >= vote.needed for vote in votes] in ([True], [False, True])
    sim.whisper(sim.guessers[0], "yurt")
    assert re.search(f"(?s)Too hard.*{slip}.*Turn 2", sim.wait(30))
    assert sim.scores == {giver: -1, author: 1}


def test_typos_and_appeals():
    sim = with_neutral_host(Simulation().start(8))
    sim.clue()
    giver, author, typo = sim.giver, sim.author, sim.slip[:-1]
    one, two, *_ = (name for name in sim.guessers if name != sim.host)
    sim.whisper(one, typo)
    sim.whisper(two, f"!bet {typo.upper()}")
    assert "Too hard:" in sim.wait(45)
    assert words(Reason.AUTHOR_ONLY) in sim.say(sim.host, f"!accept {one}")
    assert "Success:" in sim.say(author, f"!accept {one}")
    assert sim.scores == {giver: -1, author: 1, one: 1, two: 2}
    assert sim.game.turns_called == 2
    assert "Too hard:" in sim.say(sim.host, f"!reject {two}")
    assert sim.scores == {giver: -1, author: 1, two: -1}
    assert sim.game.turns_called == 2


def test_typos_and_appeals_after_the_turn_has_passed_change_only_points():
    sim = Simulation().start(8)
    sim.clue()
    author, guessers = sim.author, sim.guessers
    for name, answer in zip(guessers, [sim.slip, "typo", "typo", "typo"], strict=False):
        sim.whisper(name, answer)
    sim.wait(30)
    assert "Too easy:" in sim.say(author, f"!accept {guessers[1]}")
    assert (sim.tally, sim.game.turns_called) == ((4, 6), 2)


def test_typos_and_appeals_return_a_slip_picked_since():
    sim = Simulation().start(8)
    sim.clue()
    author, giver, (lone, *crowd) = sim.author, sim.game.turn.giver, sim.guessers
    sim.whisper(lone, "one typo")
    for name in crowd:
        sim.whisper(name, "another")
    sim.wait(3)
    sim.say(author, f"!accept {crowd[0]}")
    assert (sim.game.turn.giver, sim.game.phase) == (giver, Phase.PICKING)
    sim.pick()
    sim.say(author, f"!accept {lone}")
    assert "Cluesome!" in sim.say(author, f"!reject {crowd[0]}")
    assert (sim.game.turns_called, len(sim.game.hand(giver))) == (2, 3)


def test_fouls():
    sim = Simulation().start(8)
    sim.clue()
    giver, author, slip = sim.giver, sim.author, sim.slip
    sim.whisper(sim.guessers[0], "!bet unseen")
    assert sim.say(author, "!foul").events(events.GiverGoesOn)[0].same_slip
    assert sim.scores == {giver: -1, author: 1}
    assert slip not in sim.room
    sim.clue()
    assert (slip in sim.say(author, "!void"), sim.giver, sim.game.turn.slip) == (True, giver, None)
    assert sim.scores == {giver: -1, author: 1}
    assert "unseen" not in sim.room + str(sim.export())
    sim.pick()
    second_author = sim.author
    sim.play(1)
    sim.say(second_author, "!foul")
    assert sim.scores == {giver: -2, author: 1, second_author: 1}
    assert sim.game.turns_called == 2


def test_limits_on_rulings():
    sim = with_neutral_host(Simulation().start(8))
    giver, author, host = sim.giver, sim.author, sim.host
    sim.play(0)
    sim.clue()
    assert words(Reason.OWN_CLUE, author) in sim.say(giver, "!void")
    sim.answer(1)
    loser = sim.who(sim.game.clues[-1].answers[-1].seat)
    sim.say(host, f"!host {loser}")
    assert words(Reason.OWN_ANSWER) in sim.say(loser, f"!accept {loser}")
    assert words(Reason.NOT_JUDGE, author) in sim.say(bystander(sim, author, giver), "!foul")
    sim.clue()
    assert sim.say(author, f"!accept {loser}").events(events.Ruled)[0].ruling == "accept"
    sim.answer(1)
    sim.finish()
    last_author = sim.who(sim.game.slips[sim.game.clues[-1].slip].author)
    sim.wait(100)
    sim.say("Newcomer", "!join")
    assert sim.say(last_author, "!foul").events(events.GameOver)[0].cause == "corrected"
    sim.wait(20)
    sim.say(last_author, "!void")
    assert sim.export()["games"][0]["clues"][-1]["outcome"] == "foul"
    assert sim.game.phase is Phase.LOBBY


def test_limits_on_rulings_keep_a_void_off_the_wrong_clue():
    sim = Simulation().start(8)
    sim.pick()
    first_giver, first_author = sim.giver, sim.author
    sim.play(1)
    scores = sim.scores
    sim.say(sim.host, f"!host {sim.giver}")
    sim.pick()
    sim.say(sim.giver, "half a clue")
    assert sim.author != first_author
    for unsure in (sim.host, first_author):
        assert words(Reason.WHICH_CLUE, first_giver) in sim.say(unsure, "!void")
    sim.say(sim.author, "!void")
    assert (sim.scores, sim.game.phase) == (scores, Phase.PICKING)
    sim.pick()
    author, giver = sim.author, sim.giver
    sim.play(1)
    sim.clue()
    assert sim.say(author, f"!void {giver}").events(events.Ruled)[0].about == (sim.seat(giver),)
    assert (sim.scores, sim.game.running.giver) == (scores, sim.game.circle[2])


def test_answer_said_in_the_room():
    sim = Simulation().start(8)
    sim.clue()
    guesser, room = sim.guessers[0], sim.room
    assert sim.say(guesser, sim.slip) == sim.say(sim.guessers[1], "lovely weather") != ""
    assert sim.say(guesser, sim.slip) == ""
    assert sim.say(guesser, f"!bet {sim.slip}") == sim.say(guesser, "!bet yurt")
    assert (sim.room, sim.held) == (room, {})


def test_idle_giver():
    sim = Simulation().start(8)
    idler = sim.giver
    assert sim.wait(60).events(events.GiverNudged)[0].seconds == 60
    assert ("Turn 1 of 8" in sim.wait(60), sim.who(sim.game.queue[-1])) == (True, idler)
    for _ in range(7):
        sim.play(1)
    assert sim.giver == idler
    assert "Game over" in sim.wait(120)
    assert Simulation(clue_seconds=0).start(8).wait(3000) == ""


def test_idle_guesser():
    sim = Simulation().start(8)
    sim.pick()
    idler = bystander(sim, sim.author)
    for _ in range(2):
        sim.clue()
        for guesser in set(sim.guessers) - {idler}:
            sim.whisper(guesser, "yurt")
        said = sim.wait(30)
    assert events.SeatChanged(sim.seat(idler), "idle") in said.happened
    assert len(sim.clue().events(events.Prompted)[0].guessers) == 5
    assert events.SeatChanged(sim.seat(idler), "awake") in sim.whisper(idler, sim.slip).happened
    assert ("Cluesome!" in sim.wait(30), sim.solvers) == (True, {idler: False})


def test_total_silence():
    sim = Simulation().start(8)
    sim.clue()
    assert ("Too hard:" in sim.wait(30), sim.tally) == (True, (0, 6))
    assert not sim.game.paused
    sim.clue()
    assert ("Too hard:" in sim.wait(30), sim.tally) == (True, (0, 6))
    assert (sim.game.paused, len(sim.game.present)) == (True, 8)
    assert sim.slip not in sim.room


def test_slow_writer():
    sim = Simulation().sit(NAMES[:7])
    sim.say("Hal", "!join")
    sim.whisper("Hal", "only one")
    assert sim.say("Ada", "!start").events(events.SlowWritersNamed)[0].writers == (7,)
    (owed,) = sim.say("Ada", "!start").events(events.SlipsOwed)
    assert (owed.seat, len(owed.holders)) == (7, 3)
    assert sorted(len(sim.game.hand(seat)) for seat in range(8)) == [3] * 3 + [4] * 5
    for slip in ("two", "three", "four"):
        said = sim.whisper("Hal", f"!slip {slip}")
        assert len(said.events(events.HandShown)) == 1
        assert said.events(events.SlipsKept)[0].dealt == (slip,)
    assert all(len(sim.game.hand(seat)) == 4 for seat in range(8))


def test_appeals_on_a_house_slip_that_is_shown():
    sim = Simulation(deal="deck").start(5)
    giver = sim.giver
    sim.say(sim.host, f"!host {giver}")
    sim.clue()
    ruler, far, right, _ = sim.guessers
    sim.whisper(right, sim.slip)
    sim.whisper(far, "zzz qqq bet")
    sim.wait(30)
    assert words(Reason.OWN_CLUE, ruler) in sim.say(giver, f"!accept {far}")
    sim.say(ruler, f"!accept {far}")
    assert sim.scores[far] == 2


def test_latecomer():
    sim = Simulation().start(7)
    sim.clue()
    sim.say("Late", "!join")
    sim.whisper("Late", "!slip my own")
    for number in range(5):
        sim.whisper("Bo", f"!slip spare {number}")
    assert [sim.game.slips[s].author for s in sim.game.hand(7)] == [1] * 4
    sim.say("Later", "!join")
    sim.say("Latest", "!join")
    assert "Cluesome!" not in sim.answer(1)
    sim.wait(30)
    sim.clue()
    assert "Late" in sim.guessers
    sim.answer(1)
    sim.finish()
    assert "Turn 8 of 10: Late" in sim.room
    last = sim.export()["games"][0]["clues"][-1]
    assert (last["giver"], last["author"]) == ("Latest", "(house)")


def test_leaver():
    sim = Simulation().start(8)
    sim.play(1)
    leaver = next(n for n, score in sim.scores.items() if score == 2 and n != sim.host)
    seat = NAMES.index(leaver)
    hand = sim.game.hand(seat)
    sim.say(leaver, "!leave")
    assert events.SeatChanged(seat, "returned") in sim.say(leaver, "!join").happened
    assert (sim.scores[leaver], sim.game.hand(seat)) == (2, hand)
    sim.say("Stranger", "hello")
    host, other = sim.host, bystander(sim, leaver)
    assert words(Reason.SEAT_IN_USE) in sim.say(host, f"!seat Stranger {leaver}")
    sim.disconnect(leaver)
    assert words(replies.already_seated(other)) in sim.say(host, f"!seat {other} {leaver}")
    assert leaver in sim.say(host, f"!seat Stranger {leaver}")
    assert sim.scores["Stranger"] == 2
    assert sim.hand("Stranger")[0] in sim.told("Stranger")
    sim.say(host, "!kick stranger")
    assert words(Reason.KICKED) in sim.say("Stranger", "!join")


def test_host():
    sim = Simulation().sit(NAMES[:8])
    assert words(replies.host_only_for_now("Ada")) in sim.say("Cy", "!start")
    assert ("Bo" in sim.say("Ada", "!leave"), sim.host) == (True, "Bo")
    sim.say("Ada", "!join")
    assert ("Cy" in sim.disconnect("Bo"), sim.host) == (True, "Cy")
    sim.wait(120)
    assert words(replies.host_only_for_now("Cy")) in sim.say("Stranger", "!start")
    assert "The circle" in sim.say("Dot", "!start")
    sim.change("Op", moderates=frozenset([ROOM]))
    assert sim.say("Op", "!pause").events(events.Paused)
    sim.wait(119)
    assert words(replies.host_only_for_now("Cy")) in sim.say("Dot", "!resume")
    sim.wait(1)
    assert sim.say("Dot", "!resume").events(events.Resumed)


def test_abandoned_game():
    lobby = Simulation().sit(NAMES[:3])
    assert lobby.wait(3299) == ""
    assert words(time_left(300)) in lobby.wait(2)
    assert "Game over" in lobby.wait(300)
    sim = Simulation().start(8)
    sim.play(1)
    sim.say(sim.host, "!pause")
    assert words(time_left(300)) in sim.wait(3301)
    sim.say("Bo", "still here")
    assert "Game over" not in sim.wait(3599)
    assert "Game over" in sim.wait(2)
    (game,) = sim.export()["games"]
    assert (game["state"], game["players"][0]["score"]) == ("abandoned", 2)


def test_more_rounds():
    sim = Simulation(rounds=3).start(5)
    assert "Turn 1 of 15" in sim.room
    for _ in range(5):
        sim.play(1)
    assert (sim.game.round, sim.game.phase) == (2, Phase.WRITING)
    scores = sim.scores
    for name in NAMES[:5]:
        said = sim.whisper(name, "!slip fresh")
    assert "Turn 6 of 15" in said
    assert sim.scores == scores
    assert all(len(sim.game.hand(seat)) == 4 for seat in range(5))
    for _ in range(5):
        sim.play(1)
    assert "Turn 11 of 15" in sim.wait(120)
    assert all(len(sim.game.hand(seat)) == 3 for seat in range(5))


def test_ties():
    sim = Simulation().start(5)
    for _ in range(5):
        sim.clue()
        slip, next_seat = sim.slip, sim.game.circle.index(sim.game.turn.giver) + 1
        sim.whisper(sim.who(sim.game.circle[next_seat % 5]), slip)
        said = sim.wait(30)
        for name in NAMES[:5]:
            sim.say(name, "still here")
    assert ("Game over" in said, sim.scores) == (True, dict.fromkeys(NAMES[:5], 5))
    assert [record.wins for record in sim.store.stats("net/#room", "all", 0)] == [1] * 5


def test_several_games():
    sim = Simulation(rooms=(ROOM, "#other")).start(5)
    for name in ("Ada", "Zed"):
        sim.change(name, rooms=frozenset([ROOM, "#other"]))
    assert words(replies.SEATED_ELSEWHERE) in sim.say("Ada", "!join", "#other")
    assert words(replies.SAY_IT_IN_THE_ROOM) in sim.whisper("Zed", "!join")
    sim.say("Zed", "!join", "#other")
    sim.whisper("Zed", "tuba")
    sim.whisper("Ada", "!leave")
    sim.say("Ada", "!join", "#other")
    other = sim.bot.moderator.match_at("net/#other")
    assert (other.seated, other.game.slips[0].text) == (["net/Zed", "net/Ada"], "tuba")
    assert [game["state"] for game in sim.export()["games"]] == ["playing", "lobby"]
