"""What the room is told of turns, reveals and results."""

from cluesome_chat.game import events
from cluesome_chat.wording.announcements import announce
from cluesome_chat.wording.labels import PlayerNames
from tests.support.simulation import Simulation, words


def test_an_event_is_told_with_whom_it_is_about():
    sim = Simulation().start(5)
    sim.play(1)
    for event, news in [
        (events.SeatChanged(1, "joined"), "Bo joined, can guess from now on, and gives last."),
        (events.SeatChanged(1, "idle"), "Bo counts as away"),
        (events.DeckSuggested(), "Ada can type !set deal deck"),
        (events.SlowWritersNamed((1,)), "slips from Bo"),
        (events.CircleFormed(range(5)), "best with 7 or more"),
        (events.CircleFormed([0] * 21), "best with up to 20"),
        (events.StopAwaited(1), "Bo, when your clue is complete, say stop."),
        (events.ResendAsked((1,)), "Nothing came from Bo. This network drops"),
        (events.JudgeAwaited(1), "asking Bo"),
        (events.GiverGoesOn(1, same_slip=True), "Bo, give another clue for the same slip"),
        (events.GiverGoesOn(1, same_slip=False), "Bo, pick a new slip."),
        (events.SlipShown("tuba"), "The slip was tuba."),
        (events.SkipVoted(4, needed=4), "last of the turn"),
        (events.TurnEnded(1, "away"), "Bo is away and misses their turn."),
        (events.TurnEnded(1, "postponed"), "Bo ran out of time and moves to the end"),
        (events.OnlookersRight(tuple("WXYZ")), "W, X, Y and 1 more got it. To score, type !join."),
        (events.GameOver("ended", {0: 2, 1: 2}), "Ada and Bo share the lead with 2."),
    ]:
        lines = announce(event, sim.game, PlayerNames(sim.match.players)).lines
        assert news in "\n".join(map(words, lines))
    assert "best with" not in Simulation().start(7).room


def test_a_shared_win():
    sim, tie = Simulation().start(5).finish(), dict.fromkeys(range(5), 5)
    message = announce(events.GameOver("finished", tie), sim.game, PlayerNames(sim.match.players))
    assert words(message.lines[0]) == "Game over. Ada, Bo, Cy, Dot and Eve share the win with 5."


def test_the_prompt_and_the_reveal():
    sim = Simulation().start_with_slip("ice house", players=12)
    giver, judge, (bold, plain, near, wrong, *silent) = sim.giver, sim.judge, sim.guessers
    assert f'30 seconds: "a hint" (the answer has 2 words).\n{giver} needs 1 to 4 of 10' in sim.room
    for name, line in (bold, "ice house bet"), (plain, "ice house"), (near, "ice hous"):
        sim.whisper(name, line)
    sim.whisper(wrong, "zoo")
    said = sim.wait(30)
    assert f"Success: 2 of 10. It was ice house.\nRight: {bold} (bet), {plain}.\nWrong: " in said
    assert f"zoo ({wrong}).\nNo answer: {', '.join(silent)}.\nPoints: {bold} +2 making 2" in said
    sim.whisper(judge, "yes")  # The outcome stands, so it takes one line.
    assert sim.room.endswith(f"is next.\nAccepted: ice hous ({near}). Points: {near} +1 making 1.")


def test_totals_the_recap_and_the_standings():
    sim = Simulation().start(5)
    assert "no finished game" in sim.say("Ada", "!recap")
    assert "Too hard: 0 of 3.\nGuesses: yurt (" in sim.play(0)
    sim.clue("a cold home")
    giver, slip, solver = sim.giver, sim.slip, sim.guessers[0]
    assert f"{giver} +2 making 1" in sim.answer(1, wrong="fridge")
    assert f"Game over. {solver} wins with 2." in [sim.say("Ada", "!skip") for _ in range(4)][-1]
    sim.say("Ada", "!again")
    recap, totals = sim.say("Zed", "!recap"), "2 points, 1 game, 1 win"
    assert f'"a cold home" for {slip} ({giver})' in recap
    assert f"fridge for {slip} (2)" in recap
    said = sim.say(solver, "!stats")
    assert f"1. {solver} ({totals})" in said
    assert f"{solver}, you are number 1 of 5 ({totals})" in said
    assert f"this year: {totals}, 0 cluesomes." in sim.say("Zed", f"!stats {solver} year")
