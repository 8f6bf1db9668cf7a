"""What outlasts a game: pockets, recaps, statistics, mentions, and forgetting."""

from cluesome_chat.runtime.storage import database
from tests.support.script import NAMES
from tests.support.simulation import Simulation


def test_a_pocket_makes_a_regular_ready_and_empties_when_dealt():
    night = Simulation()
    for slip in ("one", "two", "three", "four", "five", "six"):
        night.whisper("Ada", f"!slip {slip}")
    assert "already have" in night.whisper("Ada", "!slip ONE")
    assert "1 one; 2 three;" in night.whisper("Ada", "!pocket remove 2")
    assert "no slip with that number" in night.whisper("Ada", "!pocket remove 9")
    night.say("Ada", "!pocket")
    assert "three" not in night.room
    assert "Got all 4 and 1 spare" in night.say("Ada", "!join")
    night.say("Ada", "!end")
    assert len(night.store.pocket("net/Ada")) == 5
    night.say("Ada", "!join")
    assert "The circle" in night.sit(NAMES[1:5]).say("Ada", "!start")
    assert night.store.pocket("net/Ada") == ("six",)


def test_a_guest_is_told_that_a_pocket_needs_an_account():
    night = Simulation()
    night.change("Ada", verified=False)
    assert "services account" in night.whisper("Ada", "!slip tuba")
    assert night.store.pocket("net/Ada") == ()


def test_only_slips_shown_in_an_earlier_game_get_a_note():
    night = Simulation().start(5)
    night.clue()
    shown = night.slip
    night.answer(1)
    assert "earlier game" not in night.whisper(night.giver, f"!slip {shown}")
    night.finish()
    unseen = next(s.text for s in night.game.slips if not s.shown_in_round and s.text != shown)
    night.say("Zed", "!join")
    assert "earlier game" not in night.whisper("Zed", unseen)
    assert f"saw {shown.upper()} in an earlier game" in night.whisper("Zed", shown.upper())


def test_recap_and_stats():
    night = Simulation()
    assert "no finished game" in night.say("Ada", "!recap")
    night.start(5).clue("a cold home")
    giver, slip = night.giver, night.slip
    night.answer(1, wrong="fridge")
    for _ in range(4):
        night.say(night.host, "!skip")
    winners = [name for name, score in night.scores.items() if score == 2]
    night.say("Ada", "!again")
    recap = night.say("Zed", "!recap")
    assert f'"a cold home" for {slip} ({giver})' in recap
    assert f"fridge for {slip} (2)" in recap
    assert night.say("Zed", f"!stats {giver}").endswith(f"{giver}: 1 game, 1 win, 1 cluesome.")
    leaders = night.say("Zed", "!stats")
    assert leaders.startswith(f"Leaders: {giver} (")
    assert leaders.count("1 win,") == len(winners) == 2


def test_notify_mentions_at_most_once_an_hour():
    night = Simulation()

    def open_and_close():
        return night.say("Ada", "!join") + night.say("Ada", "!end")

    night.say("Zed", "!notify")
    assert "told, Zed" in open_and_close()
    night.say("Zed", "!notify on")
    night.wait(3500)
    assert "Zed" not in open_and_close()
    night.wait(101)
    assert "told, Zed" in open_and_close()
    night.say("Zed", "!notify off")
    night.wait(4000)
    assert "Zed" not in open_and_close()


def test_a_guest_is_forgotten_by_the_name_that_their_history_goes_by():
    night = Simulation()
    night.change("Bo", verified=False)
    night.start(5).finish()
    night.change("another host", name="bo", verified=False)
    night.whisper("another host", "!forget confirm")
    assert "nobody here called Bo" in night.say("Ada", "!stats Bo")
    assert "(forgotten)" in str(night.export())


def test_forget_leaves_no_trace_in_the_files_and_keeps_the_scores(tmp_path):
    with database.for_running(tmp_path) as db:
        night = Simulation(db=db)
        night.whisper("Zebedee", "!slip pocketed")
        night.say("Zebedee", "!notify")
        for name in ("Zebedee", *NAMES[:4]):
            night.say(name, "!join")
            night.whisper(name, "a; b; c; d")
        night.say("Zebedee", "!start")
        night.say("Zebedee", "!leave")
        assert "still on" in night.whisper("Zebedee", "!forget confirm")
        night.say("Zebedee", "!join")
        scores = [player["score"] for player in night.finish().export()["games"][0]["players"]]
        night.whisper("Zebedee", "!slip another")
        assert "!forget confirm" in night.whisper("Zebedee", "!forget")
        assert "Zebedee" in str(night.export())
        night.whisper("Zebedee", "!forget confirm")
        assert not [path for path in tmp_path.iterdir() if b"Zebedee" in path.read_bytes()]
        night.wait(200)
        assert "Zebedee" not in night.say("Ada", "!scores") + night.say("Ada", "!stats")
        assert "Zebedee" not in str(night.export())
        assert [player["score"] for player in night.export()["games"][0]["players"]] == scores
        night.close()
