"""One test for each of our rulings, named as in docs/rules.md."""

import re

import pytest

from cluesome_chat.game.phases import Phase
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation


def bystander(night, *others):
    return next(n for n in NAMES if n not in (night.host, night.giver, *others))


def with_neutral_host(night):
    """Pick, and hand the host's job to someone who neither gives nor wrote the slip."""
    night.pick()
    night.say(night.host, f"!host {night.who(night.game.circle[2])}")
    return night


@pytest.mark.parametrize(("half", "verdict"), [("too_easy", "Too easy:"), ("success", "Success:")])
def test_exactly_half_right(half, verdict):
    assert f"{verdict} 3 of 6." in Simulation(half=half).start(8).play(3)


def test_table_size():
    night = Simulation().sit(NAMES[:4])
    assert "at least 5" in night.say("Ada", "!start")
    assert "best with 7 or more" in night.sit(["Eve"]).say("Ada", "!start")
    leaver = bystander(night)
    assert "paused until there are three guessers" in night.say(leaver, "!leave")
    assert night.wait(600) == ""
    assert "Play goes on.\nTurn 1 of 5" in night.say(leaver, "!join")

    assert "best with" not in Simulation().start(7).room
    crowd = Simulation().sit([f"P{number}" for number in range(50)])
    assert "full at 50" in crowd.say("Extra", "!join")
    assert len(crowd.match.players) == 50
    assert "best with up to 20" in crowd.say("P0", "!start")


def test_who_counts_as_a_guesser():
    night = Simulation().start(8)
    night.pick()
    away = bystander(night, night.author)
    night.disconnect(away)
    assert "of 5" in night.clue()
    night.reconnect(away)
    right, passer, leaver, *_ = night.guessers
    assert "not guessing" in night.whisper(night.author, night.slip)
    assert "Got it" in night.whisper(away, "yurt")
    night.whisper(right, night.slip)
    night.whisper(passer, "!bet zoo")
    night.whisper(passer, "!pass")
    night.say(leaver, "!leave")
    night.wait(30)
    assert len(night.game.clues[0].guessers) == 6
    assert passer not in night.scores


def test_authors_point():
    night = Simulation().start(8)
    night.pick()
    author = night.author
    assert night.scores == {}
    night.play(0)
    assert night.scores[author] == 1
    night.play(2)
    assert night.scores[author] == 1


def test_failed_clues():
    night = Simulation().start(8)
    night.clue()
    first, *_, last = night.guessers
    night.answer(5, wrong="!bet yurt")
    assert (night.scores[first], night.scores[last]) == (1, -1)
    night.clue()
    loser = night.guessers[0]
    before = night.scores.get(loser, 0)
    assert "Too hard:" in night.answer(0, wrong="!bet yurt")
    assert night.scores.get(loser, 0) == before - 1


def test_exact():
    night = Simulation().start(8)
    night.clue()
    exact, plural, *_ = night.guessers
    night.whisper(exact, f"  {night.slip.upper().replace(' ', '-')}! ")
    night.whisper(plural, night.slip + "s")
    assert f"Right: {exact}.\nWrong: " in night.wait(30)


def test_slips():
    night = Simulation()
    night.say("Ada", "!join")
    night.say("Bo", "!join")
    assert "Got 2 of 4: 1 eats, shoots; 2 tuba." in night.whisper("Ada", "eats, shoots\ntuba;")
    assert "already have that slip" in night.whisper("Ada", "TUBA")
    assert "80 characters" in night.whisper("Ada", "x" * 81)
    assert night.whisper("Bo", "tuba").startswith("Got 1 of 4: 1 tuba.\nSend me 3 slips")
    assert "3 a;b" in night.whisper("Ada", "!slip a;b")
    assert "Got all 4 and 1 spare" in night.whisper("Ada", f"{'x' * 80}; extra")
    assert "2 oboe" in night.whisper("Ada", "!fix 2 oboe")
    night.sit(NAMES[2:8]).say("Ada", "!start now")
    assert [night.game.slips[slip].text for slip in night.game.undealt(0)] == ["extra"]
    assert "dealt and cannot change" in night.whisper("Ada", "!fix 2 flute")
    night.clue()
    night.whisper(night.guessers[0], "yurt")
    before = night.game
    assert "still yurt" in night.whisper(night.guessers[0], "one; two")
    assert "80 characters" in night.whisper(night.guessers[0], "y" * 81)
    assert night.game is before


@pytest.mark.parametrize("stop", ["stop", "STOP!", "Stop.", "!stop"])
def test_the_clue(stop):
    night = Simulation().start(8)
    giver = night.giver
    night.say(giver, "chatter before the pick")
    night.pick()
    assert "Give your clue" in night.say(giver, stop)
    assert night.say(giver, "first") + night.say(giver, "do not stop") == ""
    assert night.say(bystander(night), "stop") == ""
    assert "1,000 characters" in night.say(giver, "x" * 1000)
    assert '"first / do not stop" (2 words)' in night.say(giver, stop)


def test_the_clock():
    night = Simulation().start(8)
    night.pick()
    night.adapters["net"].delay = 7
    night.clue()
    assert night.whisper(night.guessers[0], "!bet too soon") == ""
    assert night.game.running.answers == ()
    assert "before my prompt" in night.wait(7.1)
    night.adapters["net"].delay = 0
    early, late, *_ = night.guessers
    night.whisper(early, "yurt")
    assert "Too hard" not in night.wait(29.8)
    assert "Too hard" in night.wait(0.2)
    assert "No clock is running" in night.whisper(late, night.slip)
    night.clue()
    assert night.game.running.answers == ()
    for guesser in night.guessers:
        night.whisper(guesser, "!pass")
    assert "Too hard" in night.wait(3)


def test_changing_an_answer():
    night = Simulation().start(8)
    night.clue()
    changer, empty, *_ = night.guessers
    night.whisper(changer, "!bet yurt")
    night.whisper(changer, night.slip)
    assert "no answer yet" in night.whisper(empty, "!bet")
    night.wait(30)
    assert night.scores[changer] == 2
    assert empty not in night.scores


@pytest.mark.parametrize(
    "messages", [["!bet zoo"], ["zoo !BET"], ["zoo(bet)"], ["zoo", "!bet"], ["zoo", "bet"]]
)
def test_betting(messages):
    night = Simulation().start(5)
    night.clue()
    for message in messages:
        night.whisper(night.guessers[0], message)
    (answer,) = night.game.running.answers
    assert (answer.text, answer.bet) == ("zoo", True)


def test_too_hard():
    night = Simulation().start(8)
    night.clue()
    slip, near = night.slip, night.slip[:-1]
    night.answer(0, wrong=near)
    assert f"Too hard: 0 of 6.\nGuesses: {near} (" in night.room
    assert slip not in night.room
    assert "close" not in night.room
    assert "Near" not in night.room
    assert night.export()["games"][0]["clues"][0]["slip"] is None
    assert "clued this slip already" in night.whisper(night.giver, "!pick 2")


def test_endless_turns():
    night = Simulation(max_clues=5).start(8)
    assert "Try one clue first" in night.say(night.giver, "!pass")
    night.play(0)
    slip = night.slip
    assert f"The slip was {slip}.\nTurn 2" in night.say(night.giver, "!pass")
    night.pick()
    slip = night.slip
    assert "Turn 3" in night.say(night.giver, "!leave")
    assert slip not in night.room
    voters = [night.who(seat) for seat in night.game.present if seat != night.game.host]
    assert [night.say(v, "!skip").count("Turn 4") for v in voters[:4]] == [0, 0, 0, 1]
    assert ["Turn 5" in night.play(5) for _ in range(4)] == [False, False, False, True]
    assert ["Turn 6" in night.play(0) for _ in range(5)] == [False] * 4 + [True]


@pytest.mark.parametrize("by_host", [False, True])
def test_a_skip_during_a_clue_ends_the_turn_at_its_reveal(by_host):
    night = Simulation().start(8)
    night.clue()
    giver, author, slip = night.giver, night.author, night.slip
    others = [name for name in NAMES[:8] if name != night.host]
    replies = [night.say(name, "!skip") for name in ([night.host] if by_host else others[:5])]
    assert ["last of the turn" in reply for reply in replies[-2:]] in ([True], [False, True])
    night.whisper(night.guessers[0], "yurt")
    assert re.search(f"(?s)Too hard.*skipped.*The slip was {slip}.*Turn 2", night.wait(30))
    assert night.scores == {giver: -1, author: 1}


def test_typos_and_appeals():
    night = with_neutral_host(Simulation().start(8))
    night.clue()
    giver, author, typo = night.giver, night.author, night.slip[:-1]
    one, two, *_ = (name for name in night.guessers if name != night.host)
    night.whisper(one, typo)
    night.whisper(two, f"!bet {typo.upper()}")
    night.wait(30)
    assert [sent.to for sent in night.sent if "!accept" in sent.text] == [author]
    assert "only its author" in night.say(night.host, f"!accept {one}")
    assert "Success: 2 of 6." in night.say(author, f"!accept {one}")
    assert night.scores == {giver: -1, author: 1, one: 1, two: 2}
    assert night.game.turns_called == 2
    assert "Too hard:" in night.say(night.host, f"!reject {two}")
    assert night.scores == {giver: -1, author: 1, two: -1}
    assert night.game.turns_called == 2


def test_typos_and_appeals_after_the_turn_has_passed_change_only_points():
    night = Simulation().start(8)
    night.clue()
    author, guessers = night.author, night.guessers
    for name, answer in zip(guessers, [night.slip, "typo", "typo", "typo"], strict=False):
        night.whisper(name, answer)
    night.wait(30)
    assert "Too easy: 4 of 6." in night.say(author, f"!accept {guessers[1]}")
    assert night.game.turns_called == 2


def test_typos_and_appeals_return_a_slip_picked_since():
    night = Simulation().start(8)
    night.clue()
    author, giver, (lone, *crowd) = night.author, night.game.turn.giver, night.guessers
    night.whisper(lone, "one typo")
    for name in crowd:
        night.whisper(name, "another")
    night.wait(3)
    assert "pick a new slip" in night.say(author, f"!accept {crowd[0]}")
    night.pick()
    night.say(author, f"!accept {lone}")
    assert "Cluesome!" in night.say(author, f"!reject {crowd[0]}")
    assert (night.game.turns_called, len(night.game.hand(giver))) == (2, 3)


def test_fouls():
    night = Simulation().start(8)
    night.clue()
    giver, author, slip = night.giver, night.author, night.slip
    night.whisper(night.guessers[0], "!bet unseen")
    assert "another clue for the same slip" in night.say(author, "!foul")
    assert night.scores == {giver: -1, author: 1}
    assert slip not in night.room
    night.clue()
    assert f"It was {slip}.\n{giver}, pick a new slip." in night.say(author, "!void")
    assert night.scores == {giver: -1, author: 1}
    assert "unseen" not in night.room + str(night.export())
    night.pick()
    second_author = night.author
    night.play(1)
    night.say(second_author, "!foul")
    assert night.scores == {giver: -2, author: 1, second_author: 1}
    assert night.game.turns_called == 2


def test_limits_on_rulings():
    night = with_neutral_host(Simulation().start(8))
    giver, author, host = night.giver, night.author, night.host
    night.play(0)
    night.clue()
    assert "own clue" in night.say(giver, "!void")
    night.answer(1)
    loser = night.who(night.game.clues[-1].answers[-1].seat)
    night.say(host, f"!host {loser}")
    assert "own answer" in night.say(loser, f"!accept {loser}")
    assert "author or the host" in night.say(bystander(night, author, giver), "!foul")
    night.clue()
    assert "is accepted" in night.say(author, f"!accept {loser}")
    night.answer(1)
    night.finish()
    last_author = night.who(night.game.slips[night.game.clues[-1].slip].author)
    night.wait(100)
    night.say("Newcomer", "!join")
    assert "changes the final result" in night.say(last_author, "!foul")
    night.wait(20)
    night.say(last_author, "!void")
    assert night.export()["games"][0]["clues"][-1]["outcome"] == "foul"
    assert night.game.phase is Phase.LOBBY


def test_limits_on_rulings_keep_a_void_off_the_wrong_clue():
    night = Simulation().start(8)
    night.pick()
    first_giver, first_author = night.giver, night.author
    night.play(1)
    scores = night.scores
    night.say(night.host, f"!host {night.giver}")
    night.pick()
    night.say(night.giver, "half a clue")
    assert night.author != first_author
    for unsure in (night.host, first_author):
        assert f"type !void {first_giver}" in night.say(unsure, "!void")
    assert "pick a new slip" in night.say(night.author, "!void")
    assert night.scores == scores
    night.pick()
    author, giver = night.author, night.giver
    night.play(1)
    night.clue()
    assert f"{giver}'s clue is ruled out" in night.say(author, f"!void {giver}")
    assert (night.scores, night.game.running.giver) == (scores, night.game.circle[2])


def test_answer_said_in_the_room():
    night = Simulation().start(8)
    night.clue()
    guesser, room = night.guessers[0], night.room
    assert night.say(guesser, night.slip) == night.say(night.guessers[1], "lovely weather")
    assert "Answers go here" in night.told(guesser)
    assert night.say(guesser, night.slip) == ""
    assert night.say(guesser, f"!bet {night.slip}") == night.say(guesser, "!bet yurt")
    assert (night.room, night.game.running.answers) == (room, ())


def test_idle_giver():
    night = Simulation().start(8)
    idler = night.giver
    assert f"{idler}, you have 60 seconds" in night.wait(60)
    assert "moves to the end of the round.\nTurn 1 of 8" in night.wait(60)
    for _ in range(7):
        night.play(1)
    assert night.giver == idler
    assert "loses the turn.\nGame over" in night.wait(120)
    assert Simulation(clue_seconds=0).start(8).wait(3000) == ""


def test_idle_guesser():
    night = Simulation().start(8)
    night.pick()
    idler = bystander(night, night.author)
    for _ in range(2):
        night.clue()
        for guesser in set(night.guessers) - {idler}:
            night.whisper(guesser, "yurt")
        said = night.wait(30)
    assert f"{idler} counts as away" in said
    assert "of 5" in night.clue()
    assert f"{idler} is back." in night.whisper(idler, night.slip)
    assert f"Right: {idler}." in night.wait(30)


def test_total_silence():
    night = Simulation().start(8)
    night.clue()
    assert "Too hard: 0 of 6." in night.wait(30)
    assert not night.game.paused
    night.clue()
    assert re.search("(?s)Too hard: 0 of 6.*play is paused", night.wait(30))
    assert (night.game.paused, len(night.game.present)) == (True, 8)
    assert night.slip not in night.room


def test_slow_writer():
    night = Simulation().sit(NAMES[:7])
    night.say("Hal", "!join")
    night.whisper("Hal", "only one")
    assert "slips from Hal" in night.say("Ada", "!start")
    assert "The circle" in night.say("Ada", "!start")
    assert "3 slips from you" in night.told("Hal")
    assert sorted(len(night.game.hand(seat)) for seat in range(8)) == [3] * 3 + [4] * 5
    for slip in ("two", "three", "four"):
        assert night.whisper("Hal", f"!slip {slip}").count("Your hand") == 1
        assert night.told("Hal").endswith(f"Dealt: {slip}.")
    assert all(len(night.game.hand(seat)) == 4 for seat in range(8))


def test_latecomer():
    night = Simulation().start(7)
    night.clue()
    assert "gives last" in night.say("Late", "!join")
    night.whisper("Late", "!slip my own")
    for number in range(5):
        night.whisper("Bo", f"!slip spare {number}")
    assert [night.game.slips[s].author for s in night.game.hand(7)] == [1] * 4
    night.say("Later", "!join")
    night.say("Latest", "!join")
    night.answer(1)
    night.clue()
    assert "Late" in night.guessers
    night.answer(1)
    night.finish()
    assert "Turn 8 of 10: Late." in night.room
    assert "Latest is cluing a house slip." in night.room


def test_leaver():
    night = Simulation().start(8)
    night.play(1)
    leaver = next(n for n, score in night.scores.items() if score == 2 and n != night.host)
    seat = NAMES.index(leaver)
    hand = night.game.hand(seat)
    night.say(leaver, "!leave")
    assert "back in their seat" in night.say(leaver, "!join")
    assert (night.scores[leaver], night.game.hand(seat)) == (2, hand)
    night.say("Stranger", "hello")
    host, other = night.host, bystander(night, leaver)
    assert "disconnected" in night.say(host, f"!seat Stranger {leaver}")
    night.disconnect(leaver)
    assert "already has a seat" in night.say(host, f"!seat {other} {leaver}")
    assert f"Stranger now has {leaver}'s seat" in night.say(host, f"!seat Stranger {leaver}")
    assert night.scores["Stranger"] == 2
    assert "Your hand" in night.told("Stranger")
    night.say(host, "!kick stranger")
    assert "were removed" in night.say("Stranger", "!join")


def test_host():
    night = Simulation().sit(NAMES[:8])
    assert "for the host, Ada" in night.say("Cy", "!start")
    assert "Bo is the host now" in night.say("Ada", "!leave")
    night.say("Ada", "!join")
    assert "Cy is the host now" in night.disconnect("Bo")
    night.wait(120)
    assert "for the host" in night.say("Stranger", "!start")
    assert "The circle" in night.say("Dot", "!start")
    night.change("Op", moderates=frozenset([ROOM]))
    assert "paused" in night.say("Op", "!pause")
    night.wait(119)
    assert "for the host" in night.say("Dot", "!resume")
    night.wait(1)
    assert "any player to !resume" in night.say("Dot", "!status")
    assert "Play goes on" in night.say("Dot", "!resume")


def test_abandoned_game():
    lobby = Simulation().sit(NAMES[:3])
    assert lobby.wait(3599) == ""
    assert "lobby is closed" in lobby.wait(2)
    night = Simulation().start(8)
    night.play(1)
    night.say(night.host, "!pause")
    assert "Game over after an hour" in night.wait(3601)
    (game,) = night.export()["games"]
    assert (game["state"], game["players"][0]["score"]) == ("abandoned", 2)


def test_more_rounds():
    night = Simulation(rounds=3).start(5)
    assert "Turn 1 of 15" in night.room
    for _ in range(5):
        said = night.play(1)
    assert "Round 2." in said
    scores = night.scores
    for name in NAMES[:5]:
        said = night.whisper(name, "!slip fresh")
    assert "Turn 6 of 15" in said
    assert night.scores == scores
    assert all(len(night.game.hand(seat)) == 4 for seat in range(5))
    for _ in range(5):
        night.play(1)
    assert "Turn 11 of 15" in night.wait(120)
    assert all(len(night.game.hand(seat)) == 3 for seat in range(5))


def test_ties():
    night = Simulation().start(5)
    for _ in range(5):
        night.clue()
        slip, next_seat = night.slip, night.game.circle.index(night.game.turn.giver) + 1
        night.whisper(night.who(night.game.circle[next_seat % 5]), slip)
        said = night.wait(30)
        for name in NAMES[:5]:
            night.say(name, "still here")
    assert "Game over. Ada, Bo, Cy, Dot and Eve share the win with 5." in said


def test_several_games():
    night = Simulation(rooms=(ROOM, "#other")).start(5)
    for name in ("Ada", "Zed"):
        night.change(name, rooms=frozenset([ROOM, "#other"]))
    assert "another table" in night.say("Ada", "!join", "#other")
    assert "in the room" in night.whisper("Zed", "!join")
    assert "Zed opened a game" in night.say("Zed", "!join", "#other")
    assert "Got 1 of 4" in night.whisper("Zed", "tuba")
    night.whisper("Ada", "!leave")
    assert "Ada joined" in night.say("Ada", "!join", "#other")
    assert [game["state"] for game in night.export()["games"]] == ["playing", "lobby"]
