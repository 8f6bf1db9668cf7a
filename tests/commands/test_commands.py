"""Commands: how they are recognized, refused and taught."""

import pytest

from cluesome_adapters.irc import wire
from cluesome_chat.commands.registry import COMMANDS
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.wording import help
from cluesome_chat.wording.refusals import refusal
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation

PHRASES = ["The circle:", "is cluing", "Answer now", "Go!", "Cluesome!", "Success:", "Too hard:"]
PHRASES += ["Too easy:", "Game over"]


def test_commands_work_in_any_case_after_an_address_and_in_private():
    night = Simulation()
    night.say("Ada", "!JOIN")
    night.say("Bo", "join", addressed=True)
    night.say("Cy", "!join", addressed=True)
    night.whisper("Dot", "!join")
    night.say("Eve", "join us, Fay")
    assert [player.name for player in night.match.players] == NAMES[:4]


def test_a_mistyped_command_is_no_slip_and_is_ignored_in_the_room():
    night = Simulation().sit(["Ada"])
    before = night.game
    assert night.whisper("Ada", "!pcik 1") == "I have no such command. Did you mean !pick?"
    assert night.say("Ada", "!weather") == ""
    assert night.game is before


def test_the_prefix_is_used_in_commands_and_in_the_bots_words_but_not_in_players():
    night = Simulation(prefix="@")
    assert night.say("Ada", "!join") == ""
    assert "opened a game" in night.say("Ada", "@join")
    assert "@status" in night.say("Ada", "@help")
    assert "1 !bang" in night.whisper("Ada", "!bang")


@pytest.mark.parametrize("phase", ["none", "lobby", "picking", "answering", "over"])
def test_a_stranger_changes_nothing_and_is_always_answered_briefly(phase):
    night = Simulation()
    {
        "none": lambda: None,
        "lobby": lambda: night.sit(NAMES[:5]),
        "picking": lambda: night.start(5),
        "answering": lambda: night.start(5).clue(),
        "over": lambda: night.start(5).finish(),
    }[phase]()
    before = night.bot.moderator.match_at("net/#room")
    for number, command in enumerate(help.ENTRIES.values()):
        if command.name != "join":
            for text in {f"!{command.name}", f"!{command.example or command.name}"}:
                said = night.say(f"Stranger{number}", text)
                assert said, text
                assert "went wrong" not in said
                assert not [phrase for phrase in PHRASES if phrase in said]
    assert night.bot.moderator.match_at("net/#room") == before


def test_a_command_with_words_it_does_not_take_changes_nothing():
    night = Simulation().start(5)
    before = night.game
    for text in ("end of the day, this is fun", "!leave Cy", "!skip Bo", "!pause it"):
        assert "by itself" in night.say("Ada", text, addressed=True)
    assert night.game is before


def test_a_giver_who_comes_back_gets_their_hand_and_one_who_does_not_is_named():
    night = Simulation().start(6)
    night.disconnect(night.giver)
    assert "To pick one" in night.reconnect(night.giver)
    last = night.who(night.game.circle[-1])
    night.disconnect(last)
    assert f"{last} is away and misses their turn.\nGame over" in night.finish().room


def test_someone_who_joined_afresh_by_mistake_can_have_their_old_seat():
    night = Simulation().start(6)
    night.disconnect("Bo")
    assert "!seat" in night.whisper("Bo_", "!hand")
    night.say("Bo_", "!join")
    night.say("Bo_", "!leave")
    assert "Your hand" in night.say("Ada", "!seat Bo_ Bo")
    assert night.match.seat_of("net/Bo_") == 1


def test_the_wait_on_the_host_starts_afresh_with_each_step():
    night = Simulation(deal="honor").sit(NAMES[:5])
    night.wait(130)
    night.say("Bo", "!start")
    assert "Message one slip to each" in night.whisper("Bo", "!hand")
    assert "for the host" in night.say("Bo", "!start now")


def test_a_line_typed_before_go_has_gone_out_does_not_count():
    night = Simulation(reveal="countdown").start(5)
    night.clue()
    night.adapters["net"].delay = 2
    night.wait(31)
    night.say(night.guessers[0], "hmm, tricky")
    night.wait(2)
    night.say(night.guessers[0], night.slip)
    assert "Cluesome!" in night.wait(7)


def test_every_refusal_has_its_sentence():
    assert all(refusal(reason) for reason in Reason)


def test_help_fits_three_irc_lines_and_names_every_command():
    said = Simulation().say("Ada", "!help all")
    assert len(wire.split(said, 350)) <= 3
    assert all(f"!{name}" in said for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_gives_an_example(name):
    assert f"Example: !{name}" in Simulation().whisper("Ada", f"!help !{name}")


def test_names_that_fit_nobody_or_two_people_change_nothing():
    night = Simulation()
    for person, name in [("a", "Ada"), ("b", "Sam Hill"), ("c", "Sam Lee"), ("d", "Ada")]:
        night.change(person, name=name)
        night.say(person, "!join")
    before = night.game
    assert "nobody here called Zed" in night.say("a", "!kick Zed")
    assert "Sam Hill or Sam Lee" in night.say("a", "!kick sam")
    assert "Ada (1) or Ada (4)" in night.say("a", "!host ada")
    assert night.game is before
    assert "Sam Lee was removed" in night.say("a", "!kick @lee")
    assert "Ada (4) is the host" in night.say("a", "!host Ada (4)")


def test_set():
    night = Simulation().sit(NAMES[:5])
    assert "Did you mean rounds?" in night.say("Ada", "!set round 2")
    assert "from 1 to 600" in night.say("Ada", "!set answer_seconds soon")
    assert "bot, honor or deck" in night.say("Ada", "!set deal 3")
    assert "for the host" in night.say("Bo", "!set rounds 2")
    night.say("Ada", "!set HALF = success")
    night.say("Ada", "!start")
    assert "only answer_seconds" in night.say("Ada", "!set rounds 2")
    night.clue()
    night.say("Ada", "!set answer_seconds 45")
    night.whisper(night.guessers[0], "yurt")
    assert "Too hard" in night.wait(30)
    assert "within 45 seconds" in night.clue()
    assert (night.game.settings.half, night.game.settings.rounds) == ("success", 1)


def test_status_says_what_the_game_waits_for_and_from_whom():
    night = Simulation().sit(NAMES[:4])
    night.say("Eve", "!join")
    assert "Waiting for slips from Eve." in night.say("Zed", "!status")
    night.sit(["Eve"]).say("Ada", "!start")
    assert f"Waiting for {night.giver} to pick" in night.say("Zed", "!status")
    night.clue()
    first, *rest = night.guessers
    night.whisper(first, "yurt")
    assert f"answers from {', '.join(rest)}.\n30 seconds left." in night.say("Zed", "!status")
    last_call = f"10 seconds. Nothing yet from {', '.join(rest)}."
    assert night.wait(20) == f"{last_call} If you are stumped, send me the word pass."


def test_a_pick_and_a_clue_prepared_ahead_are_released_by_stop():
    night = Simulation().start(8)
    second = night.who(night.game.queue[0])
    assert "pick ahead" in night.say(second, "!pick 2")
    assert "Pick a slip first" in night.whisper(second, "!clue too soon")
    room = night.room
    night.whisper(second, "!pick 1")
    night.whisper(second, "!clue for the first")
    night.whisper(second, "!pick 3")
    night.whisper(second, "!clue for the third")
    assert night.room == room
    assert f"{second} is cluing" in night.play(1)
    assert "third" not in night.room
    assert f"Your slip for this turn is {night.slip}." in night.told(second)
    assert '"for the third" (' in night.say(second, "stop")
    assert night.game.slips[night.game.turn.slip].number == 3


def test_a_pause_keeps_answers_and_resuming_gives_a_full_clock():
    night = Simulation().start(8)
    night.clue()
    night.whisper(night.guessers[0], night.slip)
    night.wait(25)
    night.say(night.host, "!pause")
    assert night.wait(100) == ""
    assert "Answer now" in night.say(night.host, "!resume")
    assert "Cluesome!" not in night.wait(29)
    assert "Cluesome!" in night.wait(2)


def test_again_seats_those_still_here():
    night = Simulation().start(6).finish()
    night.disconnect("Fay")
    assert "for the host" in night.say("Bo", "!again")
    assert night.say("Ada", "!again").startswith("A new game for Ada, Bo, Cy, Dot, Eve.")
    assert (night.game.phase, night.scores, night.game.slips) == (Phase.LOBBY, {}, ())


def test_a_first_timer_is_taught_and_a_regular_is_not():
    night = Simulation().start(5).finish()
    for lesson in ("Welcome.", "New? Right scores", "Tip:"):
        assert lesson in night.told("Ada") + night.room
    assert night.room.count("New?") == 1
    night.sent.clear()
    night.sit([*NAMES[:5], "Nell"]).say("Ada", "!start")
    night.finish()
    assert {s.to for s in night.sent if "Welcome." in s.text or "Tip:" in s.text} == {"Nell"}
    assert night.room.count("New?") == 1


def test_only_those_who_must_act_are_mentioned():
    night = Simulation().start(8)
    night.play(1)
    reveal = next(sent.message for sent in night.sent if "Cluesome!" in sent.text)
    mentioned = [span.person for line in reveal.lines for span in line if span.kind == "mention"]
    assert mentioned == [night.giver]


def test_edits_and_deletions_touch_only_the_present_answer():
    night = Simulation().start(8)
    night.clue()
    editor, deleter, other, *_ = night.guessers
    night.whisper(editor, "yurt", id="1")
    night.whisper(deleter, night.slip, id="2")
    night.whisper(editor, f"!bet {night.slip}", id="3", replaces="1")
    night.whisper(other, "", id="4", replaces="1")
    assert "withdrawn" in night.whisper(deleter, "", id="5", replaces="2")
    assert f"Right: {editor} (bet).\nNo answer" in night.wait(30)
    night.clue()
    night.whisper(editor, night.slip, id="6", replaces="1")
    assert night.game.running.answers == ()


def test_the_honor_deal():
    night = Simulation(deal="honor").sit(NAMES[:6])
    assert "not to me" in night.whisper("Ada", "tuba")
    assert "then say ready" in night.say("Ada", "!start")
    circle = [night.who(seat) for seat in night.game.circle]
    assert f"each of {', '.join(circle[1:5])}," in night.told(circle[0])
    assert ["Turn 1" in night.say(name, "!ready") for name in circle] == [False] * 5 + [True]
    giver, author = circle[0], circle[-1]
    assert "in private" in night.say(giver, f"!pick {author} tuba")
    assert "no such slip" in night.whisper(giver, f"!pick {circle[1]} tuba")
    night.whisper(giver, f"!pick {author} piece of cake")
    assert "typed it as: piece of cake" in night.told(author)
    night.say("Late", "!join")
    assert "(3 words)" in night.clue()
    assert "Late" in night.guessers
    night.answer(1)
    assert ": Late" not in night.finish().room.replace("No answer: Late", "")


def test_the_countdown():
    night = Simulation(reveal="countdown").start(8)
    assert "Answer now" not in night.clue()
    early, twice, editor, *_ = night.guessers
    slip = night.slip
    night.say(early, slip)
    assert "said go" in night.whisper(early, slip)
    assert night.wait(30) == "Go!"
    night.say(twice, f"{slip} (bet)")
    night.say(twice, "yurt")
    night.say(editor, "zoo", id="1")
    night.say(editor, slip, id="2", replaces="1")
    assert night.wait(4.9) == ""
    assert f"Right: {twice} (bet).\nWrong: zoo ({editor})." in night.wait(0.2)
    night.clue()
    night.wait(30)
    assert ["Too hard" in night.say(name, "yurt") for name in night.guessers] == [False] * 5 + [
        True
    ]


@pytest.mark.parametrize("interruption", ["pause", "outage", "restart"])
def test_an_interruption_after_go_voids_the_clue(interruption):
    night = Simulation(reveal="countdown").start(8)
    night.clue()
    night.wait(30)
    night.say(night.guessers[0], night.slip)
    if interruption == "pause":
        night.say(night.host, "!pause")
    elif interruption == "outage":
        night.do(lambda: night.adapters["net"].link.parted(ROOM))
    else:
        night.crash()
        night.boot()
    assert (night.game.clues[0].ruling, night.scores) == ("void", {})
