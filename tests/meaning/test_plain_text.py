"""Playing without commands, in forms beyond the table of cases."""

import pytest

from cluesome_chat.adapter import Span
from cluesome_chat.game import events
from cluesome_chat.game.matching import word_count
from cluesome_chat.game.refusals import Reason
from cluesome_chat.wording import replies, status
from cluesome_chat.wording.labels import labels
from tests.support.script import NAMES
from tests.support.simulation import Simulation, words


def cluing(**settings):
    sim = Simulation(**settings).start(8)
    sim.pick()
    return sim, sim.giver


def taken_as(said):
    (line,) = said.events(events.LineKept)
    return line.kind


def test_a_lone_join_works_while_a_game_is_on():
    sim = Simulation()
    assert sim.say("Ada", "join") == ""
    sim.say("Ada", "!join")
    sim.say("Bo", "Join!")
    assert words(Reason.SEATED) in sim.whisper("Bo", "join")
    assert (sim.say("Bo", "join"), sim.game.slips) == ("", ())
    sim.start(5).say("Yan", "join")
    sim.clue()
    sim.whisper("Zed", sim.slip)
    sim.whisper("Zed", "join")
    sim.wait(30)
    assert (sim.present, sim.solvers) == ([*NAMES[:5], "Yan", "Zed"], {"Zed": False})


def test_small_talk_in_the_lobby_is_told_what_to_do_next():
    sim = Simulation()
    sim.say("Ada", "!join")
    assert sim.whisper("Ada", "!help").splitlines()[0] in sim.whisper("Ada", "hello?")
    sim.whisper("Ada", "- cat\n- dog\n- emu\n- fox")
    assert sim.whisper("Ada", "thanks!") == ""
    assert sim.whisper("Ada", "!help").splitlines()[0] == sim.whisper("Ada", "what now")
    assert sim.undealt("Ada") == ["cat", "dog", "emu", "fox"]


def test_drop():
    sim = Simulation().sit(["Ada"])
    sim.whisper("Ada", "!drop 2")
    assert words(Reason.NO_SUCH_SLIP) in sim.whisper("Ada", "!drop 2")
    sim.whisper("Ada", "kazoo")
    sim.whisper("Ada", "!drop 1 and 3")
    assert sim.undealt("Ada") == ["kazoo", "Ada dates"]
    sim.whisper("Ada", "!drop ALL.")
    assert sim.undealt("Ada") == []
    assert words(Reason.SLIP_DEALT) in sim.start(5).whisper("Ada", "!drop 1")


def test_only_a_plain_list_of_four_waits_for_its_confirmation_under_a_tight_limit():
    sim = Simulation(limit=(5, 0.5))
    for name in NAMES[:12]:
        sim.say(name, "!join")
    sim.whisper("Ada", "cat; dog; emu; fox")
    sim.whisper("Bo", "cat, dog, emu, fox")
    sim.wait(60)
    assert [sent.to for sent in sim.sent if "emu" in sent.text] == ["Bo", "Ada"]


def test_a_list_after_the_deal_is_slips_except_while_they_can_answer():
    sim = Simulation().start(7)
    sim.say("Late", "!join")
    sim.whisper("Late", "one; two")
    sim.clue()
    assert taken_as(sim.whisper("Late", "three\nfour\nten")) == "list"
    assert sim.undealt("Late") == ["one", "two"]
    (kept,) = sim.whisper(sim.author, "five; six; seven").events(events.SlipsKept)
    assert kept.dealt == ("five", "six", "seven")
    assert "four" not in sim.wait(30)
    assert words(Reason.TOO_LATE) in sim.whisper("Late", "igloo\nbet")


def test_a_pick_ahead_needs_the_word_pick_and_leaves_the_answer_alone():
    sim, _ = cluing()
    sim.clue()
    guesser = sim.guessers[0]
    sim.whisper(guesser, "2")
    assert sim.whisper(guesser, "Pick #3").events(events.Noted)[0].slip == sim.hand(guesser)[2]
    lines = {"pick 7": "2", "pick 2, a hut": "2", "maybe 1984": "1984", "pick axe": "pick axe"}
    for line, held in lines.items():
        assert held in sim.whisper(guesser, line)
        assert sim.held == {guesser: (held, False)}
    sim.answer(0)
    sim.wait(15)
    assert sim.whisper(guesser, "2") not in ("", words(Reason.NO_CLOCK), words(Reason.TOO_LATE))


def test_a_slips_text_picks_it_in_private_only():
    sim = Simulation().start(5)
    text = sim.hand(sim.giver)[2]
    assert sim.say(sim.giver, text) == sim.say(sim.giver, "no such slip")
    assert sim.say(sim.giver, f"!pick {text}") == sim.say(sim.giver, "!pick no such slip")
    assert "is cluing" in sim.say(sim.giver, "3")
    assert sim.slip == text


def test_the_honor_deal_needs_no_commands():
    sim = Simulation(deal="honor").sit(NAMES[:5])
    sim.say("Ada", "!start")
    assert "Turn 1" in [sim.say(name, "Ready!") for name in NAMES[:5]][-1]
    author = sim.who(sim.game.circle[-1])
    assert sim.whisper(sim.giver, "piece of cake") == sim.whisper(sim.giver, "what now") != ""
    assert words(replies.PICK_BEFORE_CLUE) in sim.say(sim.giver, f"{author} piece of cake")
    sim.whisper(sim.giver, f"{author}'s piece of cake")
    assert (sim.author, sim.slip) == (author, "piece of cake")


def test_the_author_is_told_which_slip_is_in_play():
    sim = Simulation().start(8)
    sim.sent.clear()
    sim.pick()
    assert sim.slip in sim.told(sim.author)


def test_forgotten_stop():
    sim, giver = cluing()
    sim.say(giver, "hmm")
    assert sim.wait(20) == ""
    sim.say(giver, "first")
    sim.wait(10)
    sim.say(giver, "second")
    assert sim.wait(14) == ""
    assert sim.wait(2).events(events.StopAwaited)
    sim.say(giver, "third")
    said = sim.wait(75)
    assert sim.game.running.text == "hmm / first / second / third"
    assert not said.events(events.StopAwaited)


def test_small_talk_alone_is_a_clue_only_if_they_say_stop():
    sim, giver = cluing()
    sim.say(giver, "hello")
    assert sim.say(giver, "stop").events(events.Prompted)[0].clue == "hello"
    sim.answer(0)
    sim.say(giver, "hang on")
    assert sim.wait(121).events(events.TurnEnded)[0].cause == "postponed"


def test_room_chatter_is_not_added_to_a_prepared_clue():
    sim, giver = cluing()
    sim.whisper(giver, "!clue A cold home")
    sim.say(giver, "this one is good")
    assert sim.say(giver, "stop").events(events.Prompted)[0].clue == "A cold home"


def test_the_repeat_follows_edits_and_hides_what_the_original_hid():
    sim, giver = cluing()
    sim.say(giver, "deleted\nboth lines", id="1")
    sim.say(giver, "a cold hmoe", id="2")
    sim.say(giver, "aside", id="3", thread="t")
    spans = (Span("quote", "not "), Span("spoiler", "yurt"))
    sim.say(giver, "not yurt", id="4", spans=spans)
    sim.say(giver, "brr", id="5", kind="picture")
    sim.say(giver, "", id="6", kind="picture")
    sim.say(giver, "", id="7", replaces="1")
    sim.say(sim.author, "not theirs to edit", id="8", replaces="2")
    sim.say(giver, "a cold home. Stop", id="9", replaces="2")
    clue = "a cold home. / not [spoiler] / [the picture above: brr] / [the picture above]"
    assert sim.game.running.text == clue


def test_a_spoiler_is_an_answer_and_a_picture_is_not():
    sim, _ = cluing()
    sim.clue()
    guesser = sim.guessers[0]
    sim.whisper(guesser, sim.slip, spans=(Span("spoiler", sim.slip),))
    assert words(replies.TEXT_ONLY) in sim.whisper(guesser, "a cat", kind="picture")
    assert sim.held == {guesser: (sim.slip, False)}


def test_a_command_is_answered_in_its_thread():
    sim = Simulation()
    sim.say("Ada", "!status", thread="t")
    assert sim.sent[-1].message.thread == "t"


@pytest.mark.parametrize(("talk", "closes"), [("no idea", True), ("?", True), ("hmm", False)])
def test_only_giving_up_lets_the_clock_close_early(talk, closes):
    sim, _ = cluing()
    sim.clue()
    for guesser in sim.guessers:
        sim.whisper(guesser, talk)
    assert ("Too hard" in sim.wait(3)) == closes
    assert talk not in sim.room.partition("Too hard")[2] + sim.wait(30).partition("Too hard")[2]


def test_talking_keeps_a_stumped_player_from_being_away():
    sim, _ = cluing()
    for _ in range(3):
        sim.clue()
        stumped, *others = sim.guessers
        for other in others:
            sim.whisper(other, "yurt")
        sim.wait(30)
        assert stumped in sim.present
        sim.say(stumped, "that was hard")


def test_appeals_on_a_secret_slip():
    sim, giver = cluing()
    sim.clue()
    author, (one, two, *_) = sim.author, sim.guessers
    sim.whisper(one, sim.slip + "s")
    sim.whisper(two, "the " + sim.slip)
    sim.wait(45)
    sim.clue("a second clue")
    sim.whisper(one, "!bet yurt")
    said = sim.say(author, f"!accept {one} and {two}")
    assert (said.count("Success:"), len(said.events(events.ClueCancelled))) == (1, 1)
    assert sim.scores == {giver: -1, author: 1, one: 1, two: 1}


def test_any_two_people_can_be_told_apart():
    sim = Simulation()
    people = {
        "@a:x": "Bo",
        "@b:x": "@Bo",
        "@c:x": "Cy",
        "@d:x": "Cy",
        "@e:x": "Cy (3)",
        "@f:x": "@a:x",
    }
    for person, name in people.items():
        sim.change(person, name=name)
        sim.say(person, "!join")
    for person, label in zip(people, labels(sim.match.players), strict=True):
        assert label in sim.say("@a:x", "!status")
        sim.say(sim.host, f"!host {label}")
        assert sim.host == person
    sim.say(sim.host, "!host @A:x")
    assert sim.host == "@a:x"
    sim.say(sim.host, "!host Bo", spans=(Span("quote", "!host "), Span("mention", "Bo", "@d:x")))
    assert sim.host == "@d:x"


def test_a_question_is_answered_only_if_it_is_put_to_the_bot():
    sim = Simulation()
    assert words(status.NO_GAME) in sim.say("Ada", "how do I play?", addressed=True)
    assert sim.say("Ada", "how do I play?") + sim.say("Ada", "nice bot", addressed=True) == ""


@pytest.mark.parametrize(("slip", "answer"), [("Pizza 🍕", "pizza"), ("Pizza", "🍕 pizza 🇮🇹")])
def test_an_emoji_beside_words_is_neither_matched_nor_counted(slip, answer):
    sim = Simulation().start_with_slip(slip)
    sim.whisper(sim.guessers[0], answer)
    assert word_count(sim.slip) == 1
    assert "Cluesome!" in sim.wait(30)


def test_an_answer_that_holds_the_whole_slip_is_offered_and_accepted_in_plain_words():
    sim = Simulation().start_with_slip("Cleopatra")
    author, (one, two, _) = sim.author, sim.guessers
    sim.whisper(one, "surely Cleopatra of Egypt")
    sim.whisper(two, "Cleopatra and Mark Antony")
    sim.wait(30)
    assert ("Too easy:" in sim.whisper(author, f"accept {one}, {two}"), sim.tally) == (True, (2, 3))


def test_a_list_sent_again_with_separators_replaces_the_first_try():
    sim = Simulation()
    sim.say("Ada", "!join woohoo")
    assert words(replies.not_a_slip(())) in sim.whisper("Ada", "do they have to be nouns?")
    sim.whisper("Ada", "dog cat emu fox")
    sim.whisper("Ada", "dog, cat, emu")
    sim.whisper("Ada", "dog; cat; emu; fox")
    sim.whisper("Ada", "fix 4 grey area")
    sim.whisper("Ada", title := "Who's Afraid of Virginia Woolf?")
    assert sim.undealt("Ada") == ["dog", "cat", "emu", "grey area", title]


def test_the_lobby_warns_of_slips_in_the_room_and_takes_the_hosts_plain_start():
    sim = Simulation().sit(NAMES[:5])
    sim.say("Fay", "!join")
    assert sim.say("Fay", "hi all, sorry I'm late, traffic, you know") == ""
    assert words(replies.SLIPS_IN_THE_ROOM) in sim.say("Fay", "dog; cat; emu; fox")
    assert sim.say("Bo", "start") + sim.say("Ada", "start?") == ""
    assert sim.say("Ada", "Start").events(events.SlowWritersNamed)[0].writers == (5,)


@pytest.mark.parametrize(
    "form",
    [
        "{} gave me tiger",
        "{} - tiger",
        "tiger from {}",
        "{}'s: tiger",
        "{} wrote tiger",
        "{}'s slip: tiger",
        "{}'s slip is tiger",
        "{} sent tiger",
    ],
)
def test_an_honor_pick_keeps_only_the_slip(form):
    sim = Simulation(deal="honor").start(5)
    sim.whisper(sim.giver, form.format(sim.who(sim.game.circle[-1])))
    assert "tiger" in sim.whisper(sim.giver, f"{sim.author} wrote a hard one")
    assert sim.slip == "tiger"


def test_those_who_are_early_are_told_what_to_do():
    sim = Simulation().start(5)
    giver, waiting = sim.giver, sim.who(sim.game.queue[0])
    assert words(replies.PICK_BEFORE_CLUE) in sim.say(giver, "round with cheese")
    assert sim.hand(giver)[3] in sim.whisper(giver, "4")
    sim.whisper(giver, "actually 2")
    assert sim.slip in sim.whisper(giver, "round with cheese")
    assert sim.game.slips[sim.game.turn.slip].number == 2
    assert words(Reason.NO_CLOCK) in sim.whisper(waiting, "pizza")
    assert "midnight coach" in sim.whisper(waiting, "pick 3 !clue midnight coach")
    assert words(replies.HOW_TO_PREPARE) in sim.whisper(waiting, "a coach that turns orange")


def test_talk_before_go_is_told_once_when_answers_count():
    sim, _ = cluing(reveal="countdown")
    sim.clue()
    assert [bool(sim.say(sim.guessers[0], "ghost")) for _ in range(2)] == [True, False]


def test_an_answer_that_begins_like_a_pick_counts_if_it_is_the_slip():
    sim = Simulation().start_with_slip("Pick Me Up")
    sim.whisper(sim.guessers[0], "pick me up")
    assert "Cluesome!" in sim.wait(30)


def test_a_slow_writers_list_in_any_form_is_slips_and_is_never_published():
    sim = Simulation().sit(NAMES[:6])
    sim.say("Gus", "!join")
    sim.say("Ada", "!start now")
    while "Gus" not in (sim.clue(), sim.guessers)[1]:
        sim.answer(1)
    for listing in "1. cat 2. dog 3. emu 4. fox", "cat, dog, emu, fox":
        assert taken_as(sim.whisper("Gus", listing)) == "list"
    assert taken_as(sim.whisper("Gus", "igloo")) == "answer"
    assert "emu" not in sim.wait(30)
    assert words(replies.LATE_ANSWER_OR_SLIP) in sim.whisper("Gus", "cat")
    sim.whisper("Gus", "cat, dog, emu, fox")
    assert len(sim.game.written_by(6)) == 4


def test_slips_sent_during_a_clue_before_joining_are_not_published_as_an_answer():
    sim = Simulation().start(5)
    sim.clue()
    sim.whisper("Zed", "cat; dog; emu; fox")
    assert taken_as(sim.say("Zed", "join")) == "list"
    assert "Too hard" in sim.wait(30)
    assert "emu" not in sim.room


def test_talk_and_late_answers_between_rounds_are_no_slips():
    sim = Simulation(rounds=2).start(5)
    for _ in range(5):
        sim.play(1)
    for said in ("good game", "how do I bet?", "igloo bet", "kazoo"):
        sim.whisper("Ada", said)
    assert sim.undealt("Ada") == ["kazoo"]


def test_a_pick_and_a_clue_in_one_message_and_a_pick_that_comes_too_late():
    sim = Simulation().start(5)
    giver, waiting = sim.giver, sim.who(sim.game.queue[0])
    assert "for later" in sim.whisper(waiting, "!pick 2 !clue for later")
    assert sim.say(giver, "2 !clue A cold home").events(events.Prompted)[0].clue == "A cold home"
    sim.whisper(sim.guessers[0], "yurt")
    sim.whisper(sim.guessers[0], "!bet please")
    assert sim.held == {sim.guessers[0]: ("please", True)}
    sim.wait(30)
    assert words(Reason.SAME_SLIP) in sim.say(giver, "pick 3")


def test_preparing_a_turn_during_the_clock_publishes_nothing_and_keeps_the_answer():
    sim = Simulation().start(7)
    sim.clue()
    one, two, *_ = sim.guessers
    own_slip = sim.hand(one)[0]
    sim.whisper(one, f"pick {own_slip}x", id="1")
    sim.whisper(one, f"pick {own_slip}", id="2", replaces="1")
    for said in sim.slip, "pick 2", "clue A cold home":
        sim.whisper(two, said)
    assert sim.held[two] == (sim.slip, False)
    sim.whisper(two, sim.slip)
    sim.wait(30)
    assert (own_slip in sim.room, "cold home" in sim.room, sim.scores[two]) == (False, False, 2)


def test_an_answer_just_after_a_rounds_last_reveal_is_no_slip():
    sim = Simulation(rounds=2).start(5)
    for _ in range(4):
        sim.play(1)
    sim.clue()
    slip, (right, late, _) = sim.slip, sim.guessers
    sim.whisper(right, slip)
    sim.wait(30.5)
    assert words(replies.LATE_ANSWER_OR_SLIP) in sim.whisper(late, slip)
    assert words(replies.LATE_ANSWER_OR_SLIP) in sim.whisper(right, slip)
    assert sim.whisper(right, "kazoo").events(events.SlipsKept)
    sim.wait(10)
    assert sim.whisper(late, "tuba").events(events.SlipsKept)


def test_a_giver_may_pass_in_the_room_after_a_clue_unless_it_is_part_of_the_next():
    sim, giver = cluing()
    assert sim.say(giver, "pass") == ""
    sim.play(0)
    assert sim.say(giver, "mountain") + sim.say(giver, "pass") == ""
    sim.play(0)
    assert sim.say(giver, "___ Pass") == ""
    sim.play(0)
    assert sim.say(giver, "I pass").events(events.TurnEnded)[0].cause == "passed"


def test_a_row_of_faces_is_a_clue_and_a_stock_question_to_the_bot_is_not():
    sim, giver = cluing()
    assert "!hand" in sim.say(giver, "what do I do now?", addressed=True)
    for line in "😂😂", "🙈🙉🙊":
        sim.say(giver, line)
    sim.say(giver, "what am I?", addressed=True)
    assert sim.say(giver, "stop").events(events.Prompted)[0].clue == "😂😂 / 🙈🙉🙊 / what am I?"


@pytest.mark.parametrize(("said", "points"), [("hand grenade", 2), ("bet on hand grenade", 3)])
def test_after_go_a_line_to_the_bot_is_an_answer_even_if_it_opens_like_a_command(said, points):
    sim = Simulation(reveal="countdown").start_with_slip("hand grenade")
    guesser = sim.guessers[0]
    sim.wait(30)
    assert sim.giver in sim.say(guesser, "scores", addressed=True)
    sim.say(guesser, said, addressed=True)
    sim.wait(5)
    assert sim.scores[guesser] == points
