"""House slips, onlookers, added rounds, and the other ways to get a game going."""

import pytest

from cluesome_chat import languages
from cluesome_chat.game import events
from cluesome_chat.game.matching import key
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.game.settings import LONGEST_SLIP
from cluesome_chat.wording import help, history, replies, stats
from cluesome_chat.wording.copies import READ_RECEIPTS
from cluesome_chat.wording.lobby import unusual_settings
from cluesome_chat.wording.verdicts import onlookers_right
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation, words


def test_the_house_deck_has_about_600_different_slips():
    assert 580 < len(set(map(key, languages.deck("en")))) == len(languages.deck("en"))
    assert all(0 < len(slip) <= LONGEST_SLIP and "\n" not in slip for slip in languages.deck("en"))


def test_house_slips():
    sim = Simulation(deal="deck").start(4)
    assert all(len(sim.game.hand(seat)) == 4 for seat in range(4))
    giver = sim.giver
    sim.clue()
    solver = sim.guessers[0]
    assert len(sim.guessers) == 3
    sim.answer(1)
    assert sim.scores == {giver: 2, solver: 2}
    assert sim.export()["games"][0]["clues"][0]["author"] == "(house)"
    sim.say("Late", "!join")
    assert sim.hand("Late")[3] in sim.told("Late")
    assert sim.finish().game.turns_called == 5


def test_a_table_sees_no_house_slip_twice_until_its_deck_is_spent():
    deck = [f"slip {number}" for number in range(40)]
    sim = Simulation(deal="deck", deck=deck)
    games = []
    for _ in range(3):
        sim.crash()
        sim.boot()
        games.append([slip.text for slip in sim.start(4).game.slips])
        sim.say("Ada", "!end")
    assert sorted([*games[0], *games[1], *games[2][:8]]) == sorted(deck)
    assert len(set(games[2])) == 16
    game = sim.start(20).game
    assert all(len({game.slips[slip].text for slip in game.hand(seat)}) == 4 for seat in range(20))


def test_only_its_giver_may_accept_a_near_miss_of_a_secret_house_slip():
    sim = Simulation(deal="deck").start(5)
    giver = sim.giver
    sim.clue()
    host, near, far, _ = sim.guessers
    sim.say(sim.host, f"!host {host}")
    sim.whisper(near, sim.slip + "s")
    sim.whisper(far, "zzz qqq")
    sim.wait(45)
    assert words(Reason.GIVER_ONLY) in sim.say(host, f"!accept {near}")
    assert words(Reason.NOT_NEAR) in sim.say(giver, f"!accept {far}")
    assert words(Reason.NOT_NEAR) not in sim.room
    assert "Cluesome!" in sim.whisper(giver, f"!accept {near}")
    assert words(Reason.OWN_CLUE, host) in sim.say(giver, f"!reject {near}")
    assert "Too hard" in sim.say(host, f"!reject {near}")


def test_four_who_wait_for_a_fifth_are_told_of_the_deck_once():
    sim = Simulation().sit(NAMES[:4])
    assert sim.wait(21).events(events.DeckSuggested)
    sim.say("Dot", "!leave")
    sim.say("Dot", "!join")
    assert sim.wait(600) == ""
    assert "!start" in sim.say("Ada", "!set deal deck")
    assert "Turn 1 of 4" in sim.say("Ada", "!start")
    assert Simulation().sit(NAMES[:5]).wait(600) == ""


def test_fill_completes_a_writers_four():
    sim = Simulation().sit(NAMES[1:5])
    sim.say("Ada", "!join")
    sim.whisper("Ada", "kazoo")
    sim.say("Ada", "!fill")
    assert words(Reason.NOTHING_TO_FILL) in sim.say("Ada", "!fill")
    own, *filled = sim.undealt("Ada")
    assert (own, len(set(filled) & set(languages.deck("en")))) == ("kazoo", 3)
    assert all(slip in sim.told("Ada") and slip not in sim.room for slip in filled)
    sim.whisper("Ada", "!fix 2 oboe")
    assert sim.undealt("Ada")[1] == "oboe"


@pytest.mark.parametrize("verified", [True, False])
@pytest.mark.parametrize("played", [True, False])
def test_slips_that_nobody_else_saw_are_still_there_after_again(verified, played):
    sim = Simulation()
    sim.change("Bo", verified=verified)
    sim.sit(NAMES[:5]).whisper("Bo", "spare")
    if played:
        sim.say("Ada", "!start")
        sim.play(1)
    sim.say("Ada", "!end")
    expected = ["spare"] if played else ["Bo apple", "Bo bread", "Bo cocoa", "Bo dates", "spare"]
    assert list(sim.store.pocket("net/Bo")) == (expected if verified else [])
    sim.say("Ada", "!again")
    assert sim.undealt("Bo") == expected
    sim.whisper("Bo", "!drop all")
    assert sim.store.pocket("net/Bo") == ()


def test_onlookers():
    sim = Simulation().start(6)
    sim.clue()
    slip = sim.slip
    assert sim.whisper("Zed", f"maybe {slip}") == sim.whisper("Yan", "zeppelin")
    sim.whisper("Zed", "thanks")
    assert ("Too hard:" in sim.answer(0), sim.tally) == (True, (0, 4))
    assert "Zed" not in sim.room
    sim.clue()
    for name in ("Wim", "Vic", "Uma"):
        sim.whisper(name, f"!bet {slip}")
    said = sim.answer(1)
    assert "Cluesome!" in said
    assert words(onlookers_right(["Zed", "Wim", "Vic", "Uma"])) in said
    assert not {"zeppelin", "Zed"} & set(str(sim.export()).replace("'", " ").split())


def test_someone_who_has_had_a_seat_is_no_onlooker_and_nobody_is_in_a_countdown():
    sim = Simulation().start(6)
    sim.clue()
    sim.say(sim.author, "!leave")
    assert words(replies.no_seat(sim.game)) in sim.whisper(sim.author, sim.slip)
    countdown = Simulation(reveal="countdown").start(5)
    countdown.clue()
    assert words(replies.no_seat(countdown.game)) in countdown.whisper("Zed", countdown.slip)


def test_onlookers_crowd_out_no_player():
    def receipts_and_reveal(onlookers):
        sim = Simulation(limit=(5, 0.5)).start(8)
        sim.wait(60)
        sim.clue()
        for number in range(onlookers):
            sim.whisper(f"Onlooker{number}", "zeppelin")
        sim.wait(10)
        for guesser in sim.guessers[1:]:
            sim.whisper(guesser, "yurt")
        sim.wait(21)
        return [(sent.to, sent.text) for sent in sim.sent if "Onlooker" not in sent.to]

    assert sorted(receipts_and_reveal(60)) == sorted(receipts_and_reveal(0))


def test_more_adds_a_round_during_a_game_or_after_it():
    sim = Simulation(deal="deck").start(4)
    assert words(replies.host_only("Ada")) in sim.say("Bo", "!more")
    assert events.RoundAdded(2) in sim.say("Ada", "!more").happened
    assert sum(sim.finish().scores.values()) == 8 * 4
    sim.wait(600)
    assert "Turn 9 of 12" in sim.say("Ada", "!more")
    assert words(stats.NO_GAMES["all"]) in sim.say("Ada", "!stats")
    sim.crash()
    sim.boot()
    assert sum(sim.finish().scores.values()) == 12 * 4
    assert {record.games for record in sim.store.stats("net/#room", "all", 0)} == {1}
    sim.say("Ada", "!again")
    assert "Turn 1 of 4" in sim.say("Ada", "!start")


def test_more_leaves_out_whoever_has_gone_to_another_table():
    sim = Simulation(rooms=(ROOM, "#other"), deal="deck").start(5).finish()
    sim.change("Eve", rooms=frozenset([ROOM, "#other"]))
    sim.say("Eve", "!join", "#other")
    assert "Turn 6 of 9" in sim.say("Ada", "!more")
    sim.finish().wait(3600)
    assert words(Reason.LONG_OVER) in sim.say("Ada", "!more")


@pytest.mark.parametrize(("turns", "counts"), [(2, False), (3, True)])
def test_half_a_game_counts(turns, counts):
    sim = Simulation().start(6)
    for _ in range(turns):
        sim.play(1)
    sim.say("Ada", "!end")
    assert bool(sim.store.stats("net/#room", "all", 0)) == counts


def test_notify_can_wait_for_a_number_of_players():
    sim = Simulation()
    assert words(history.notify_on(5)) in sim.say("Zed", "!notify 5")
    assert words(help.ENTRIES["notify"]) in sim.say("Zed", "!notify 500")
    sim.sent.clear()
    assert "Zed" not in sim.sit(NAMES[:4]).room
    assert "Zed" in sim.say("Eve", "!join")
    assert "Zed" not in sim.say("Fay", "!join")


def test_changed_settings():
    sim = Simulation().sit(["Zed"])
    sim.say("Zed", "!set rounds 3")
    sim.say("Zed", "!leave")
    sim.sit(NAMES[:5]).say("Ada", "!set answer_seconds ４５.")
    assert words(unusual_settings({"answer_seconds": 45})) in sim.say("Ada", "!start")
    assert words(unusual_settings({"rounds": 2})) not in Simulation(rounds=2).start(5).room


def test_someone_whom_the_bot_cannot_reach_holds_nothing_up():
    sim = Simulation().sit(NAMES[:5])
    sim.say("Bridged", "!join")
    assert "!start" in sim.change("Bridged", reachable=False)
    assert "The circle" in sim.say("Ada", "!start")
    assert sim.finish().game.phase is Phase.FINISHED


def test_where_private_talk_has_its_own_room():
    sim = Simulation()
    expected = []
    sim.adapters["net"].direct_rooms, sim.adapters["net"].expect = True, expected.append
    sim.say("Zed", "!notify")
    sim.start(5).clue("A cold home")
    guesser = sim.guessers[0]
    sim.answer(1)
    assert "Cluesome!" not in sim.told(sim.giver)
    sim.play(1)
    assert f"{guesser} apple" in sim.told(guesser).splitlines()[0]  # No welcome came before it.
    assert "A cold home" in sim.told(guesser)
    assert "Cluesome!" in sim.told(guesser)
    assert (sim.room.count(words(READ_RECEIPTS)), expected[0]) == (1, "Zed")


def test_an_onlooker_who_joins_in_time_scores_with_their_guess():
    sim = Simulation(rooms=(ROOM, "#other")).start(6)
    sim.clue()
    sim.change("Zed", rooms=frozenset([ROOM, "#other"]))
    sim.whisper("Zed", f"!bet {sim.slip}")
    sim.say("Zed", "!join")
    said = sim.wait(30)
    assert (sim.solvers, said.events(events.OnlookersRight)) == ({"Zed": True}, [])


def test_more_works_whenever_it_is_offered_and_says_what_stands_in_its_way():
    sim = Simulation(deal="deck").start(4)
    sim.play(1)
    sim.say("Ada", "!pause")
    assert "!more" in sim.wait(3601)
    sim.say("Zed", "!join")
    assert words(replies.MORE_IN_LOBBY) in sim.say("Ada", "!more")
    sim.say("Zed", "!end")
    assert "Turn 2 of 4" in sim.say("Ada", "!more")
    sim.say("Ada", "!end")
    sim.whisper("Bo", "!forget confirm")
    assert words(replies.MORE_AFTER_FORGETTING) in sim.say("Ada", "!more")


def test_slips_that_were_dealt_at_another_table_do_not_return_to_the_pocket():
    sim = Simulation(rooms=(ROOM, "#other"))
    sim.change("Ada", rooms=frozenset([ROOM, "#other"]))
    sim.say("Ada", "!join", "#other")
    sim.whisper("Ada", "one; two; three; four")
    sim.say("Ada", "!leave", "#other")
    sim.say("Ada", "!join")
    assert sim.undealt("Ada") == ["one", "two", "three", "four"]
    sim.sit(NAMES[1:5]).say("Ada", "!start")
    sim.wait(3 * 3600)
    assert sim.store.pocket("net/Ada") == ()
