"""Playing without commands, in forms beyond the table of cases."""

import pytest

from cluesome_chat.adapter import Span
from tests.support.script import NAMES
from tests.support.simulation import Simulation


def cluing(**settings):
    night = Simulation(**settings).start(8)
    night.pick()
    return night, night.giver


def test_a_lone_join_works_only_in_an_open_lobby():
    night = Simulation()
    assert night.say("Ada", "join") == ""
    night.say("Ada", "!join")
    assert "Bo joined" in night.say("Bo", "Join!")
    assert "already have a seat" in night.whisper("Bo", "join")
    assert (night.say("Bo", "join"), night.game.slips) == ("", ())
    assert night.start(5).say("Zed", "join") == ""


def test_small_talk_in_the_lobby_is_told_what_to_do_next():
    night = Simulation()
    night.say("Ada", "!join")
    assert "Send me 4 words" in night.whisper("Ada", "hello?")
    assert "Got all 4" in night.whisper("Ada", "- cat\n- dog\n- emu\n- fox")
    assert night.whisper("Ada", "thanks!") == ""
    assert "type !start" in night.whisper("Ada", "what now")
    assert len(night.game.slips) == 4


def test_drop():
    night = Simulation().sit(["Ada"])
    assert "Got 3 of 4: 1 Ada apple; 3 Ada cocoa; 4" in night.whisper("Ada", "!drop 2")
    assert "no slip with that number" in night.whisper("Ada", "!drop 2")
    assert "2 kazoo" in night.whisper("Ada", "kazoo")
    assert "Got 2 of 4" in night.whisper("Ada", "!drop 1 and 3")
    assert "Send me 4 slips" in night.whisper("Ada", "!drop ALL.")
    assert "dealt and cannot change" in night.start(5).whisper("Ada", "!drop 1")


def test_only_a_plain_list_of_four_waits_for_its_confirmation_under_a_tight_limit():
    night = Simulation(pace=(5, 0.5))
    for name in NAMES[:12]:
        night.say(name, "!join")
    night.whisper("Ada", "cat; dog; emu; fox")
    night.whisper("Bo", "cat, dog, emu, fox")
    night.wait(60)
    assert [sent.to for sent in night.sent if "Got all 4" in sent.text] == ["Bo", "Ada"]


def test_a_list_after_the_deal_is_slips_except_while_they_can_answer():
    night = Simulation().start(7)
    night.say("Late", "!join")
    assert "Kept: 1 one; 2 two." in night.whisper("Late", "one; two")
    night.clue()
    assert "looks like a list" in night.whisper("Late", "three\nfour")
    assert "Dealt: five; six." in night.whisper(night.author, "five; six")
    assert "three" not in night.wait(30)
    assert "No clock" in night.whisper("Late", "igloo\nbet")


def test_a_pick_ahead_needs_the_word_pick_and_leaves_the_answer_alone():
    night, _ = cluing()
    night.clue()
    guesser = night.guessers[0]
    assert "Got it: 2" in night.whisper(guesser, "2")
    assert "Noted for your turn" in night.whisper(guesser, "Pick #3")
    for inexact in ("pick axe", "pick 7", "pick 2, a cold home"):
        assert "still 2" in night.whisper(guesser, inexact)
    assert "1984 (no bet), in place of 2" in night.whisper(guesser, "I'll go with 1984")
    assert "pick axe (bet), in place of" in night.whisper(guesser, "pick axe bet")
    night.answer(0)
    assert '"pick 2"' in night.whisper(guesser, "2")


def test_a_slips_text_picks_it_in_private_only():
    night = Simulation().start(5)
    text = night.game.slips[night.game.hand(night.game.turn.giver)[2]].text
    assert night.say(night.giver, text) == night.say(night.giver, "no such slip")
    assert night.say(night.giver, f"!pick {text}") == night.say(night.giver, "!pick no such slip")
    assert "is cluing" in night.say(night.giver, "3")
    assert night.slip == text


def test_the_honor_deal_needs_no_commands():
    night = Simulation(deal="honor").sit(NAMES[:5])
    night.say("Ada", "!start")
    assert "Turn 1" in [night.say(name, "Ready!") for name in NAMES[:5]][-1]
    author = night.who(night.game.circle[-1])
    assert "its author and its text" in night.whisper(night.giver, "piece of cake")
    assert "Pick a slip first" in night.say(night.giver, f"{author} piece of cake")
    night.whisper(night.giver, f"{author}'s piece of cake")
    assert (night.author, night.slip) == (author, "piece of cake")


def test_the_author_is_told_which_slip_is_in_play():
    night, giver = cluing()
    assert f"{giver} picked your slip {night.slip}." in night.told(night.author)


def test_forgotten_stop():
    night, giver = cluing()
    night.say(giver, "hmm")
    assert night.wait(20) == ""
    night.say(giver, "first")
    night.wait(10)
    night.say(giver, "second")
    assert night.wait(14) == ""
    assert night.wait(2) == f"{giver}, when your clue is complete, say stop."
    night.say(giver, "third")
    said = night.wait(75)
    assert '"first / second / third"' in said
    assert "is complete" not in said


def test_small_talk_alone_is_a_clue_only_if_they_say_stop():
    night, giver = cluing()
    night.say(giver, "hello")
    assert '"hello"' in night.say(giver, "stop")
    night.answer(0)
    night.say(giver, "hang on")
    assert "ran out of time" in night.wait(121)


def test_room_chatter_is_not_added_to_a_prepared_clue():
    night, giver = cluing()
    night.whisper(giver, "!clue A cold home")
    night.say(giver, "this one is good")
    assert '"A cold home" (' in night.say(giver, "stop")


def test_the_repeat_follows_edits_and_hides_what_the_original_hid():
    night, giver = cluing()
    night.say(giver, "deleted\nboth lines", id="1")
    night.say(giver, "a cold hmoe", id="2")
    night.say(giver, "aside", id="3", thread="t")
    spans = (Span("quote", "not "), Span("spoiler", "yurt"))
    night.say(giver, "not yurt", id="4", spans=spans)
    night.say(giver, "brr", id="5", kind="picture")
    night.say(giver, "", id="6", kind="picture")
    night.say(giver, "", id="7", replaces="1")
    night.say(night.author, "not theirs to edit", id="8", replaces="2")
    said = night.say(giver, "a cold home. Stop", id="9", replaces="2")
    assert '"a cold home. / not [spoiler] / [the picture above: brr] / [the picture above]"' in said


def test_a_spoiler_is_an_answer_and_a_picture_is_not():
    night, _ = cluing()
    night.clue()
    guesser = night.guessers[0]
    night.whisper(guesser, night.slip, spans=(Span("spoiler", night.slip),))
    assert "changed nothing" in night.whisper(guesser, "a cat", kind="picture")
    assert f"Right: {guesser}." in night.wait(30)


def test_a_command_is_answered_in_its_thread():
    night = Simulation()
    night.say("Ada", "!status", thread="t")
    assert night.sent[-1].message.thread == "t"


def test_a_receipt_names_the_old_answer_the_new_and_the_bet():
    night, _ = cluing()
    night.clue()
    say = lambda text: night.whisper(night.guessers[0], text)  # noqa: E731
    assert say("igloo bet") == "Got it: igloo (bet)"
    held = "Your answer is still igloo (bet). To change it, send another"
    held += ", or !answer and its exact text."
    assert [say(talk) for talk in ("thanks", "no idea", "did you get that?")] == [held] * 3
    assert say("yurt") == "Got it: yurt (no bet), in place of igloo (bet)."
    assert say("bet") == "Got it: your answer is now yurt (bet)."
    assert say("!pass") == "You pass, in place of yurt (bet)."


@pytest.mark.parametrize(("talk", "closes"), [("no idea", True), ("?", True), ("hmm", False)])
def test_only_giving_up_lets_the_clock_close_early(talk, closes):
    night, _ = cluing()
    night.clue()
    for guesser in night.guessers:
        night.whisper(guesser, talk)
    assert ("Too hard" in night.wait(3)) == closes
    assert talk not in night.room.partition("Too hard")[2] + night.wait(30).partition("Too hard")[2]


def test_talking_keeps_a_stumped_player_from_being_away():
    night, _ = cluing()
    for _ in range(3):
        night.clue()
        stumped, *others = night.guessers
        for other in others:
            night.whisper(other, "yurt")
        night.wait(30)
        night.say(stumped, "that was hard")
    assert f"{stumped} counts as away" not in night.room


def test_late_countdown_answer():
    night = Simulation(reveal="countdown").start(8)
    slow = night.who(night.game.queue[0])
    night.whisper(slow, "!pick 2")
    night.clue()
    night.wait(30)
    night.say(next(name for name in night.guessers if name != slow), night.slip)
    assert f"{slow} is cluing" in night.wait(5.1)
    assert "late answer" in night.say(slow, "my guess")
    night.wait(3)
    night.say(slow, "my clue")
    assert '"my clue"' in night.say(slow, "stop")


def test_appeals_on_a_secret_slip():
    night, giver = cluing()
    night.clue()
    author, (one, two, *_) = night.author, night.guessers
    night.whisper(one, night.slip + "s")
    night.whisper(two, "the " + night.slip)
    night.wait(30)
    night.clue("a second clue")
    night.whisper(one, "!bet yurt")
    said = night.say(author, f"!accept {one} and {two}")
    assert (said.count("Success: 2 of 6."), "is cancelled" in said) == (1, True)
    assert night.scores == {giver: -1, author: 1, one: 1, two: 1}


def test_any_two_people_can_be_told_apart():
    night = Simulation()
    people = {
        "@a:x": "Bo",
        "@b:x": "@Bo",
        "@c:x": "Cy",
        "@d:x": "Cy",
        "@e:x": "Cy (3)",
        "@f:x": "@a:x",
    }
    for person, name in people.items():
        night.change(person, name=name)
        night.say(person, "!join")
    labels = night.say("@a:x", "!status").partition(": ")[2].partition(".\n")[0].split(", ")
    for person, label in zip(people, labels, strict=True):
        night.say(night.host, f"!host {label}")
        assert night.host == person
    night.say(night.host, "!host @A:x")
    assert night.host == "@a:x"
    night.say(
        night.host, "!host Bo", spans=(Span("quote", "!host "), Span("mention", "Bo", "@d:x"))
    )
    assert night.host == "@d:x"


def test_help_fits_the_moment():
    night = Simulation()
    assert "Type !join" in night.say("Ada", "how do I play?", addressed=True)
    assert night.say("Ada", "how do I play?") + night.say("Ada", "nice bot", addressed=True) == ""
    night.say("Ada", "!join")
    assert "!fill" in night.whisper("Ada", "!help")
    night.start(5)
    assert "replying with its number" in night.whisper(night.giver, "!help")
    night.clue()
    guesser = next(name for name in night.guessers if name != night.host)
    said = night.whisper(guesser, "!help")
    assert "add the word bet" in said
    assert not any(f"!{name}" in said for name in ("fill", "start", "pause", "join"))


@pytest.mark.parametrize(("slip", "answer"), [("Pizza 🍕", "pizza"), ("Pizza", "🍕 pizza 🇮🇹")])
def test_an_emoji_beside_words_is_neither_matched_nor_counted(slip, answer):
    night = Simulation().start_with_slip(slip)
    night.whisper(night.guessers[0], answer)
    assert "(1 word)" in night.room
    assert "Cluesome!" in night.wait(30)


def test_an_answer_that_holds_the_whole_slip_is_offered_and_accepted_in_plain_words():
    night = Simulation().start_with_slip("Cleopatra")
    author, (one, two, _) = night.author, night.guessers
    night.whisper(one, "surely Cleopatra of Egypt")
    night.whisper(two, "Cleopatra and Mark Antony")
    assert f"type !accept {one}, {two}" in night.wait(30)
    assert "Too easy: 2 of 3." in night.whisper(author, f"accept {one}, {two}")


def test_a_list_sent_again_with_separators_replaces_the_first_try():
    night = Simulation()
    night.say("Ada", "!join woohoo")
    for talk in ("do they have to be nouns?", "no that was a question"):
        assert "did not take that as a slip" in night.whisper("Ada", talk)
    night.whisper("Ada", "dog cat emu fox")
    assert night.whisper("Ada", "dog; cat; emu; fox").startswith("Got all 4: 1 dog; 2 cat;")
    assert "4 grey area." in night.whisper("Ada", "fix 4 grey area")
    assert "Who's Afraid of Virginia Woolf?\n" in night.whisper(
        "Ada", "Who's Afraid of Virginia Woolf?"
    )


def test_the_lobby_warns_of_slips_in_the_room_and_takes_the_hosts_plain_start():
    night = Simulation().sit(NAMES[:5])
    night.say("Fay", "!join")
    assert "Everyone can read" in night.say("Fay", "dog; cat; emu; fox")
    assert night.say("Bo", "start") + night.say("Ada", "start?") == ""
    assert "waiting for slips from Fay" in night.say("Ada", "Start")


@pytest.mark.parametrize(
    "form",
    [
        "{} gave me tiger",
        "{} - tiger",
        "tiger from {}",
        "{}'s: tiger",
        "{} wrote tiger",
        "{}'s slip: tiger",
    ],
)
def test_an_honor_pick_keeps_only_the_slip(form):
    night = Simulation(deal="honor").start(5)
    night.whisper(night.giver, form.format(night.who(night.game.circle[-1])))
    night.whisper(night.giver, f"{night.author} wrote a hard one")
    assert night.slip == "tiger"


def test_those_who_are_early_are_told_what_to_do():
    night = Simulation().start(5)
    giver, waiting = night.giver, night.who(night.game.queue[0])
    assert "Pick a slip first" in night.say(giver, "round with cheese")
    assert "so give its clue in the room" in night.whisper(giver, "4")
    night.whisper(giver, "actually 2")
    assert f"Your slip is {night.slip}," in night.whisper(giver, "round with cheese")
    assert night.game.slips[night.game.turn.slip].number == 2
    assert "send it again once I start the clock" in night.whisper(waiting, "pizza")
    assert '"midnight coach"' in night.whisper(waiting, "pick 3 !clue midnight coach")
    assert "put !clue before it" in night.whisper(waiting, "a coach that turns orange")


def test_talk_before_go_is_told_once_when_answers_count():
    night, _ = cluing(reveal="countdown")
    night.clue()
    assert [bool(night.say(night.guessers[0], "ghost")) for _ in range(2)] == [True, False]


def test_an_answer_that_begins_like_a_pick_counts_if_it_is_the_slip():
    night = Simulation().start_with_slip("Pick Me Up")
    night.whisper(night.guessers[0], "pick me up")
    night.whisper(night.guessers[1], "pick umbrela")
    said = night.wait(30)
    assert ("Cluesome!" in said, "umbrela" in said) == (True, False)


def test_a_slow_writers_list_in_any_form_is_slips_and_is_never_published():
    night = Simulation().sit(NAMES[:6])
    night.say("Gus", "!join")
    night.say("Ada", "!start now")
    while "Gus" not in (night.clue(), night.guessers)[1]:
        night.answer(1)
    night.whisper("Gus", "1. cat 2. dog 3. emu 4. fox")
    assert "emu" not in night.wait(30)
    night.whisper("Gus", "cat, dog, emu, fox")
    assert len(night.game.written_by(6)) == 4


def test_talk_and_late_answers_between_rounds_are_no_slips():
    night = Simulation(rounds=2).start(5)
    for _ in range(5):
        night.play(1)
    for said in ("that was fun", "what was the clue?", "igloo bet", "kazoo"):
        night.whisper("Ada", said)
    assert [night.game.slips[slip].text for slip in night.game.undealt(0)] == ["kazoo"]


def test_ok_does_not_erase_a_guess_that_read_like_talk():
    night = Simulation().start_with_slip("I Am Legend")
    assert "it counts" in night.whisper(night.guessers[0], "i am legend")
    night.whisper(night.guessers[0], "ok")
    assert "Cluesome!" in night.wait(30)


def test_a_pick_and_a_clue_in_one_message_and_a_pick_that_comes_too_late():
    night = Simulation().start(5)
    giver, waiting = night.giver, night.who(night.game.queue[0])
    assert '"for later"' in night.whisper(waiting, "!pick 2 !clue for later")
    assert '"A cold home" (' in night.say(giver, "2 !clue A cold home")
    night.whisper(night.guessers[0], "yurt")
    assert "now yurt (bet)" in night.whisper(night.guessers[0], "!bet please")
    night.wait(30)
    assert "clued this slip already" in night.say(giver, "pick 3")
