"""What outlasts a game: pockets, recaps, mentions, and forgetting."""

from cluesome_chat.game.refusals import Reason
from cluesome_chat.runtime.storage import database
from cluesome_chat.wording import history, replies
from tests.support.script import NAMES
from tests.support.simulation import Simulation, words


def test_a_pocket_makes_a_regular_ready_and_empties_when_dealt():
    sim = Simulation()
    for slip in ("one", "two", "three", "four", "five", "six"):
        sim.whisper("Ada", f"!slip {slip}")
    assert words(Reason.SLIP_REPEATED) in sim.whisper("Ada", "!slip ONE")
    kept = ["one", "three", "four", "five", "six"]
    assert words(history.pocket(kept)[0]) in sim.whisper("Ada", "!pocket remove 2")
    assert words(history.NOT_IN_POCKET) in sim.whisper("Ada", "!pocket remove 9")
    sim.say("Ada", "!pocket")
    assert "three" not in sim.room
    assert ("six" in sim.say("Ada", "!join"), sim.undealt("Ada")) == (True, kept)
    sim.say("Ada", "!end")
    assert len(sim.store.pocket("net/Ada")) == 5
    sim.say("Ada", "!join")
    assert "The circle" in sim.sit(NAMES[1:5]).say("Ada", "!start")
    assert sim.store.pocket("net/Ada") == ("six",)


def test_a_guest_is_told_that_a_pocket_needs_an_account():
    sim = Simulation()
    sim.change("Ada", verified=False)
    assert words(history.POCKET_NEEDS_ACCOUNT) in sim.whisper("Ada", "!slip tuba")
    assert sim.store.pocket("net/Ada") == ()


def test_only_slips_shown_in_an_earlier_game_get_a_note():
    sim = Simulation().start(5)
    sim.clue()
    shown = sim.slip
    sim.answer(1)
    assert words(history.seen_before([shown])) not in sim.whisper(sim.giver, f"!slip {shown}")
    sim.finish()
    unseen = next(s.text for s in sim.game.slips if not s.shown_in_round and s.text != shown)
    sim.say("Zed", "!join")
    assert words(history.seen_before([unseen])) not in sim.whisper("Zed", unseen)
    assert words(history.seen_before([shown.upper()])) in sim.whisper("Zed", shown.upper())


def test_notify_mentions_at_most_once_an_hour():
    sim = Simulation()

    def open_and_close():
        return sim.say("Ada", "!join") + sim.say("Ada", "!end")

    sim.say("Zed", "!notify")
    assert "Zed" in open_and_close()
    sim.say("Zed", "!notify on")
    sim.wait(3500)
    assert "Zed" not in open_and_close()
    sim.wait(101)
    assert "Zed" in open_and_close()
    sim.say("Zed", "!notify off")
    sim.wait(4000)
    assert "Zed" not in open_and_close()


def test_a_guest_is_forgotten_by_the_name_that_their_history_goes_by():
    sim = Simulation()
    sim.change("Bo", verified=False)
    sim.start(5).finish()
    sim.change("another host", name="bo", verified=False)
    sim.whisper("another host", "!forget confirm")
    assert words(replies.unknown_name("Bo")) in sim.say("Ada", "!stats Bo")
    assert "(forgotten)" in str(sim.export())


def test_forget_leaves_no_trace_in_the_files_and_keeps_the_scores(tmp_path):
    with database.for_running(tmp_path) as db:
        sim = Simulation(db=db)
        sim.whisper("Zebedee", "!slip pocketed")
        sim.say("Zebedee", "!notify")
        for name in ("Zebedee", *NAMES[:4]):
            sim.say(name, "!join")
            sim.whisper(name, "a; b; c; d")
        sim.say("Zebedee", "!start")
        sim.say("Zebedee", "!leave")
        assert words(history.FORGET_LATER) in sim.whisper("Zebedee", "!forget confirm")
        sim.say("Zebedee", "!join")
        scores = [player["score"] for player in sim.finish().export()["games"][0]["players"]]
        sim.whisper("Zebedee", "!slip another")
        assert words(history.FORGET_CONFIRM) in sim.whisper("Zebedee", "!forget")
        assert "Zebedee" in str(sim.export())
        sim.whisper("Zebedee", "!forget confirm")
        assert not [path for path in tmp_path.iterdir() if b"Zebedee" in path.read_bytes()]
        sim.wait(200)
        assert "Zebedee" not in sim.say("Ada", "!scores") + sim.say("Ada", "!stats")
        assert "Zebedee" not in str(sim.export())
        assert [player["score"] for player in sim.export()["games"][0]["players"]] == scores
        sim.close()
