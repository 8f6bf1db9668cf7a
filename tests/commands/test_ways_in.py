"""House slips, onlookers, added rounds, and the other ways to get a game going."""

import pytest

from cluesome_chat.game.matching import key
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.settings import LONGEST_SLIP
from cluesome_chat.wording.house_deck import HOUSE_DECK
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation


def test_the_house_deck_has_about_600_different_slips():
    assert 580 < len(set(map(key, HOUSE_DECK))) == len(HOUSE_DECK)
    assert all(0 < len(slip) <= LONGEST_SLIP and "\n" not in slip for slip in HOUSE_DECK)


def test_house_slips():
    night = Simulation(deal="deck").start(4)
    assert all(len(night.game.hand(seat)) == 4 for seat in range(4))
    giver = night.giver
    night.clue()
    solver = night.guessers[0]
    assert len(night.guessers) == 3
    night.answer(1)
    assert night.scores == {giver: 2, solver: 2}
    assert night.export()["games"][0]["clues"][0]["author"] == "(house)"
    assert "Your hand" in night.say("Late", "!join")
    assert night.finish().game.turns_called == 5


def test_a_table_sees_no_house_slip_twice_until_its_deck_is_spent():
    deck = [f"slip {number}" for number in range(40)]
    night = Simulation(deal="deck", deck=deck)
    games = []
    for _ in range(3):
        night.crash()
        night.boot()
        games.append([slip.text for slip in night.start(4).game.slips])
        night.say("Ada", "!end")
    assert sorted([*games[0], *games[1], *games[2][:8]]) == sorted(deck)
    assert len(set(games[2])) == 16
    game = night.start(20).game
    assert all(len({game.slips[slip].text for slip in game.hand(seat)}) == 4 for seat in range(20))


def test_only_its_giver_may_accept_a_near_miss_of_a_secret_house_slip():
    night = Simulation(deal="deck").start(5)
    giver = night.giver
    night.clue()
    host, near, far, _ = night.guessers
    night.say(night.host, f"!host {host}")
    night.whisper(near, night.slip + "s")
    night.whisper(far, "zzz qqq")
    night.wait(30)
    assert [sent.to for sent in night.sent if "Near the slip" in sent.text] == [giver]
    assert "only its giver" in night.say(host, f"!accept {near}")
    assert "named as near" in night.say(giver, f"!accept {far}")
    assert "named as near" not in night.room
    assert "Cluesome!" in night.whisper(giver, f"!accept {near}")
    assert "own clue" in night.say(giver, f"!reject {near}")
    assert "Too hard" in night.say(host, f"!reject {near}")


def test_four_who_wait_for_a_fifth_are_told_of_the_deck_once():
    night = Simulation().sit(NAMES[:4])
    assert "Ada can type !set deal deck" in night.wait(21)
    night.say("Dot", "!leave")
    night.say("Dot", "!join")
    assert night.wait(600) == ""
    assert "4 are seated" in night.say("Ada", "!set deal deck")
    assert "Turn 1 of 4" in night.say("Ada", "!start")
    assert Simulation().sit(NAMES[:5]).wait(600) == ""


def test_fill_completes_a_writers_four():
    night = Simulation().sit(NAMES[1:5])
    night.say("Ada", "!join")
    night.whisper("Ada", "kazoo")
    assert "Got all 4: 1 kazoo; 2 " in night.say("Ada", "!fill")
    assert "nothing to fill" in night.say("Ada", "!fill")
    filled = [night.game.slips[slip].text for slip in night.game.undealt(4)][1:]
    assert set(filled) <= set(HOUSE_DECK)
    assert not any(f" {slip};" in night.room for slip in filled)
    assert "2 oboe" in night.whisper("Ada", "!fix 2 oboe")


@pytest.mark.parametrize("verified", [True, False])
@pytest.mark.parametrize("played", [True, False])
def test_slips_that_nobody_else_saw_are_still_there_after_again(verified, played):
    night = Simulation()
    night.change("Bo", verified=verified)
    night.sit(NAMES[:5]).whisper("Bo", "spare")
    if played:
        night.say("Ada", "!start")
        night.play(1)
    night.say("Ada", "!end")
    expected = ["spare"] if played else ["Bo apple", "Bo bread", "Bo cocoa", "Bo dates", "spare"]
    assert list(night.store.pocket("net/Bo")) == (expected if verified else [])
    night.say("Ada", "!again")
    assert [night.game.slips[slip].text for slip in night.game.undealt(1)] == expected
    night.whisper("Bo", "!drop all")
    assert night.store.pocket("net/Bo") == ()


def test_onlookers_guess_along_and_are_named_only_once_the_slip_is_shown():
    night = Simulation().start(6)
    night.clue()
    slip = night.slip
    assert night.whisper("Zed", f"maybe {slip}") == night.whisper("Yan", "zeppelin")
    night.whisper("Zed", "thanks")
    assert "Too hard: 0 of 4." in night.answer(0)
    assert "Zed" not in night.room
    night.clue()
    for name in ("Wim", "Vic", "Uma"):
        night.whisper(name, f"!bet {slip}")
    said = night.answer(1)
    assert "Cluesome!" in said
    assert "Among those watching, Zed, Wim, Vic and 1 more got it. To score, type !join." in said
    assert not {"zeppelin", "Zed"} & set(str(night.export()).replace("'", " ").split())


def test_someone_who_has_had_a_seat_is_no_onlooker_and_nobody_is_in_a_countdown():
    night = Simulation().start(6)
    night.clue()
    night.say(night.author, "!leave")
    assert "no seat" in night.whisper(night.author, night.slip)
    countdown = Simulation(reveal="countdown").start(5)
    countdown.clue()
    assert "no seat" in countdown.whisper("Zed", countdown.slip)


def test_onlookers_crowd_out_no_player():
    def receipts_and_reveal(onlookers):
        night = Simulation(pace=(5, 0.5)).start(8)
        night.wait(60)
        night.clue()
        for number in range(onlookers):
            night.whisper(f"Onlooker{number}", "zeppelin")
        night.wait(10)
        for guesser in night.guessers[1:]:
            night.whisper(guesser, "yurt")
        night.wait(21)
        return [(sent.to, sent.text) for sent in night.sent if "Onlooker" not in sent.to]

    assert sorted(receipts_and_reveal(60)) == sorted(receipts_and_reveal(0))


def test_more_adds_a_round_during_a_game_or_after_it():
    night = Simulation(deal="deck").start(4)
    assert "for the host" in night.say("Bo", "!more")
    assert "now has 2 rounds" in night.say("Ada", "!more")
    assert sum(night.finish().scores.values()) == 8 * 4
    night.wait(600)
    assert "Turn 9 of 12" in night.say("Ada", "!more")
    assert "no finished game" in night.say("Ada", "!stats")
    night.crash()
    night.boot()
    assert sum(night.finish().scores.values()) == 12 * 4
    assert ": 1 game," in night.say("Ada", "!stats Ada")
    night.say("Ada", "!again")
    assert "Turn 1 of 4" in night.say("Ada", "!start")


def test_more_leaves_out_whoever_has_gone_to_another_table():
    night = Simulation(rooms=(ROOM, "#other"), deal="deck").start(5).finish()
    night.change("Eve", rooms=frozenset([ROOM, "#other"]))
    night.say("Eve", "!join", "#other")
    assert "Turn 6 of 9" in night.say("Ada", "!more")
    night.finish().wait(3600)
    assert "over for too long" in night.say("Ada", "!more")


@pytest.mark.parametrize(("turns", "counts"), [(2, False), (3, True)])
def test_end_names_the_leader_and_half_a_game_counts(turns, counts):
    night = Simulation().start(6)
    for _ in range(turns):
        night.play(1)
    assert " lead" in night.say("Ada", "!end")
    assert ("Leaders:" in night.say("Ada", "!stats")) == counts


def test_notify_can_wait_for_a_number_of_players():
    night = Simulation()
    assert "when 5 are seated" in night.say("Zed", "!notify 5")
    assert "like this" in night.say("Zed", "!notify 500")
    assert "told, Zed" not in night.sit(NAMES[:4]).room
    assert "There are 5 at the table. You asked to be told, Zed." in night.say("Eve", "!join")
    assert "Zed" not in night.say("Fay", "!join")


def test_changed_settings():
    night = Simulation().sit(["Zed"])
    night.say("Zed", "!set rounds 3")
    night.say("Zed", "!leave")
    night.sit(NAMES[:5]).say("Ada", "!set answer_seconds ４５.")
    assert "Settings changed for this game: answer_seconds 45." in night.say("Ada", "!start")
    assert "Settings changed" not in Simulation(rounds=2).start(5).room


def test_someone_whom_the_bot_cannot_reach_holds_nothing_up():
    night = Simulation().sit(NAMES[:5])
    night.say("Bridged", "!join")
    assert "All 5 are ready" in night.change("Bridged", reachable=False)
    assert "The circle" in night.say("Ada", "!start")
    assert night.finish().game.phase is Phase.FINISHED


def test_where_private_talk_has_its_own_room():
    night = Simulation()
    expected = []
    night.adapters["net"].direct_rooms, night.adapters["net"].expect = True, expected.append
    night.say("Zed", "!notify")
    night.start(5).clue("A cold home")
    guesser = night.guessers[0]
    night.answer(1)
    assert "Cluesome!" not in night.told(night.giver)
    night.play(1)
    assert "Welcome" not in night.told(guesser)
    assert '"A cold home" (2 words). Reply within 30 seconds.' in night.told(guesser)
    assert "Cluesome!" in night.told(guesser)
    assert (night.room.count("mark it as read"), expected[0]) == (1, "Zed")


def test_an_onlooker_who_joins_in_time_scores_with_their_guess():
    night = Simulation(rooms=(ROOM, "#other")).start(6)
    night.clue()
    night.change("Zed", rooms=frozenset([ROOM, "#other"]))
    night.whisper("Zed", f"!bet {night.slip}")
    night.say("Zed", "!join")
    said = night.wait(30)
    assert ("Right: Zed (bet)." in said, "watching" in said) == (True, False)


def test_more_works_whenever_it_is_offered_and_says_what_stands_in_its_way():
    night = Simulation(deal="deck").start(4)
    night.play(1)
    night.say("Ada", "!pause")
    assert "!more" in night.wait(3601)
    night.say("Zed", "!join")
    assert "close the lobby" in night.say("Ada", "!more")
    night.say("Zed", "!end")
    assert "now has 2 rounds" in night.say("Ada", "!more")
    night.say("Ada", "!end")
    night.whisper("Bo", "!forget confirm")
    assert "forgotten one" in night.say("Ada", "!more")


def test_slips_that_were_dealt_at_another_table_do_not_return_to_the_pocket():
    night = Simulation(rooms=(ROOM, "#other"))
    night.change("Ada", rooms=frozenset([ROOM, "#other"]))
    night.say("Ada", "!join", "#other")
    night.whisper("Ada", "one; two; three; four")
    night.say("Ada", "!leave", "#other")
    assert "Got all 4" in night.say("Ada", "!join")
    night.sit(NAMES[1:5]).say("Ada", "!start")
    night.wait(3 * 3600)
    assert night.store.pocket("net/Ada") == ()
